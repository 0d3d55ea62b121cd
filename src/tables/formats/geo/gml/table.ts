import { msg } from '../../../../platform/index.js'
import { withinExcerpt } from '../../excerpt.js'
import type { Doubt, Table } from '../../table.js'
import { type Feature, featureTable, ID_COLUMN, type Located, replyDoubts } from '../feature-table.js'
import { type Field, FieldNames } from '../field-names.js'
import type { Geometry } from '../geometry.js'
import { Placer } from '../placer.js'
import { surveyed, type TextInput } from '../two-passes.js'
import { type Element, type Envelope, featureElements, isLink } from './document.js'
import { geometryOf, isGeometry, srsNameOf } from './geometry.js'

const TYPE_COLUMN = 'feature_type'

interface Content {
  readonly fields: Field[]
  /** By the name of their property. */
  readonly geometries: Map<string, Element[]>
  /** Of the feature's bounding box. */
  srsName?: string
}

/** A nested property is named by its path, and one that repeats becomes a JSON list. */
function contentOf(feature: Element): Content {
  const content: Content = { fields: [], geometries: new Map() }
  const values = new Map<string, (string | null)[]>()
  const add = <Value>(map: Map<string, Value[]>, name: string, value: Value): void => {
    if (!map.get(name)?.push(value)) map.set(name, [value])
  }
  const visit = (element: Element, path: string): void => {
    const { attributes, children, text } = element
    if (children.length === 0 ? text !== '' || !attributes.href : text.trim() !== '') add(values, path, text || null)
    for (const name in attributes) if (name !== 'nil') add(values, `${path}_${name}`, attributes[name] as string)
    for (const child of children) {
      if (isGeometry(child)) add(content.geometries, path, child)
      else visit(child, `${path}_${child.name}`)
    }
  }
  for (const property of feature.children) {
    if (property.name === 'boundedBy') content.srsName = property.children[0]?.attributes.srsName
    else if (isGeometry(property)) add(content.geometries, property.name, property)
    else visit(property, property.name)
  }
  for (const [name, list] of values) content.fields.push([name, list.length > 1 ? JSON.stringify(list) : list[0]])
  for (const [name, value] of Object.entries(feature.attributes))
    content.fields.push([name === 'id' || name === 'fid' ? ID_COLUMN : name, value])
  return content
}

interface Survey {
  readonly names: FieldNames
  /** Columns that hold a value, or that never held a geometry. */
  readonly kept: readonly number[]
  /** For each type of feature, the property that most often has a geometry. */
  readonly mainGeometry: ReadonlyMap<string, string | undefined>
  readonly otherGeometries: readonly string[]
  readonly envelope: Envelope
  readonly declared: string | undefined
  readonly doubts: Doubt[]
}

async function survey(pieces: AsyncIterable<string>, label: string): Promise<Survey> {
  const names = new FieldNames(label)
  const envelope: Envelope = {}
  const uses = new Map<string, Map<string, number>>()
  const filled = new Set<number>()
  let declared: string | undefined
  let count = 0
  for await (const features of withinExcerpt(featureElements(pieces, label, envelope))) {
    count += features.length
    for (const feature of features.filter((each) => !isLink(each))) {
      const { fields, geometries, srsName } = contentOf(feature)
      names.cellsOf(fields).forEach((cell, at) => void (typeof cell === 'string' && cell.trim() && filled.add(at)))
      const counts = uses.get(feature.name) ?? new Map<string, number>()
      uses.set(feature.name, counts)
      for (const [name, [geometry]] of geometries) {
        counts.set(name, (counts.get(name) ?? 0) + 1)
        declared ??=
          geometry && (geometry.attributes.srsName ?? geometry.children[0]?.children[0]?.attributes.srsName ?? srsName)
      }
    }
  }
  const ranked = [...uses].map(
    ([type, counts]) => [type, [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name)] as const,
  )
  const geometryNames = new Set(ranked.flatMap(([, each]) => each))
  return {
    names,
    kept: names.headers.flatMap((header, at) => (filled.has(at) || !geometryNames.has(header) ? [at] : [])),
    mainGeometry: new Map(ranked.map(([type, [main]]) => [type, main])),
    otherGeometries: [...new Set(ranked.flatMap(([, each]) => each.slice(1)))],
    envelope,
    declared: declared ?? envelope.srsName,
    doubts: replyDoubts(label, count, [envelope.counts ?? {}]),
  }
}

const usesGml3 = (element: Element): boolean => /^pos(List)?$/.test(element.name) || element.children.some(usesGml3)

function locate(
  elements: readonly Element[] | undefined,
  inherited: string | undefined,
  envelope: Envelope,
): Located | undefined {
  if (!elements) return undefined
  const whole = { ...(elements[0] as Element), attributes: {}, children: [...elements] }
  const name = srsNameOf(whole) ?? inherited
  const parts = elements.map((element) => geometryOf(element))
  const geometry: Geometry = parts.length === 1 ? (parts[0] as Geometry) : { type: 'GeometryCollection', parts }
  // In GML 3, MapServer follows EPSG's order of axes even under the short name.
  const isEpsgOrder = envelope.isMapServer && usesGml3(whole)
  return { geometry, crsName: isEpsgOrder ? name?.replace(/^EPSG:/i, 'urn:ogc:def:crs:EPSG::') : name }
}

export async function openGml(input: TextInput): Promise<Table> {
  const { label } = input
  const found = await surveyed(input, (pieces) => survey(pieces, label))
  const { names, kept, mainGeometry, otherGeometries, envelope, declared } = found.survey
  const hasTypes = mainGeometry.size > 1

  function featureOf(element: Element): Feature {
    if (isLink(element)) return { rejected: msg('gml.linked-feature'), text: element.attributes.href ?? '' }
    const { fields, geometries, srsName = envelope.srsName } = contentOf(element)
    const cells = names.cellsOf(fields)
    const main = mainGeometry.get(element.name)
    const properties = [main, ...otherGeometries.map((name) => (name === main ? undefined : name))]
    return {
      cells: [...kept.map((at) => cells[at]), ...(hasTypes ? [element.name] : [])],
      locate: () => properties.map((name) => locate(geometries.get(name ?? ''), srsName, envelope)),
    }
  }

  async function* features(): AsyncGenerator<Feature[]> {
    for await (const elements of withinExcerpt(featureElements(found.pieces, label))) yield elements.map(featureOf)
  }

  const headers = [...kept.map((at) => names.headers[at] as string), ...(hasTypes ? [TYPE_COLUMN] : [])]
  return featureTable(
    {
      label,
      format: 'gml',
      attributes: headers.map((header) => ({ header })),
      otherGeometries: otherGeometries.map((name) =>
        name.toLowerCase() === 'geom' ? 'geom_2_wkb' : `${name.toLowerCase()}_wkb`,
      ),
      placer: new Placer(label, { declared, chosen: input.read.crs, followsAxisOrder: true }),
      features: features(),
      doubts: () => [...found.doubts, ...found.survey.doubts],
    },
    input.headsOnly,
  )
}
