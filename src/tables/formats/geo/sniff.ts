// Tells GeoJSON from other JSON, and GML from other XML, by how they start.
import type { ByteStream } from '../byte-stream.js'
import { JsonFault, JsonParser } from '../json/parser.js'
import type { JsonValue } from '../json/value.js'

const FIRST_BYTES = 512
const HEAD_BYTES = 1 << 16
const CLOSE_OBJECT = 0x7d
const GEOMETRY_TYPE = /^((Multi)?(Point|LineString|Polygon)|GeometryCollection)$/
const XML_ROOT = /<(?![?!])(?:[\w.-]+:)?([\w.-]+)([^>]*)/

/** The members of the first object. One that the head cuts short is undefined. */
function firstMembers(head: string): Map<string, JsonValue | undefined> {
  const members = new Map<string, JsonValue | undefined>()
  const parser = new JsonParser()
  parser.text = head
  parser.at = head.indexOf('{')
  try {
    for (let more = parser.opens(CLOSE_OBJECT); more; more = parser.continues(CLOSE_OBJECT)) {
      const key = parser.key()
      members.set(key, undefined).set(key, parser.value())
    }
  } catch (fault) {
    if (!(fault instanceof JsonFault)) throw fault
  }
  return members
}

function isGeoJson(head: string): boolean {
  const members = firstMembers(head)
  const type = members.get('type')
  if (type === 'FeatureCollection') return true
  if (type === 'Feature') return members.has('geometry') || members.has('properties')
  if (members.has('type'))
    return GEOMETRY_TYPE.test(String(type)) && (members.has('coordinates') || members.has('geometries'))
  // Where keys are sorted, `type` comes after all the coordinates.
  const isCut = (key: string): boolean => members.has(key) && members.get(key) === undefined
  return (members.has('features') || isCut('geometry')) && /"geometry"\s*:\s*\{[^{]*"coordinates"\s*:\s*\[/.test(head)
}

function isGml(head: string): boolean {
  const [, root = '', attributes = ''] = XML_ROOT.exec(head.replace(/<!--[\s\S]*?-->/g, '')) ?? []
  if (/^(FeatureCollection|(Service)?ExceptionReport)$/.test(root)) return true
  return root !== 'schema' && !/^MD_|Capabilities$/.test(root) && attributes.includes('http://www.opengis.net/gml')
}

export async function sniffVectorText(text: ByteStream, label: string): Promise<'geojson' | 'gml' | undefined> {
  const start = (await text.peek(FIRST_BYTES)).toString('latin1').replaceAll('\x1e', '')
  const isJson = /^\s*(\[\s*)?\{/.test(start)
  if (!isJson && !/^\s*</.test(start)) return undefined
  const head = (await text.peek(HEAD_BYTES)).toString('latin1')
  if (isJson) return /\.geojson[ls]?$/i.test(label) || isGeoJson(head) ? 'geojson' : undefined
  return isGml(head) ? 'gml' : undefined
}
