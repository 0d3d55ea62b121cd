// A FeatureCollection, a Feature or a bare geometry; or any number of them, in an array or one after another.

import { DAMAGED_FILE_HINT, errorOf, msg } from '../../../../platform/index.js'
import type { Cell } from '../../cells.js'
import { withinExcerpt } from '../../excerpt.js'
import { JsonReader } from '../../json/reader.js'
import { JsonNumber, JsonObject, type JsonValue, jsonText } from '../../json/value.js'
import type { Doubt, Table } from '../../table.js'
import {
  type Feature,
  featureTable,
  ID_COLUMN,
  measuresDoubts,
  type ReplyCounts,
  replyDoubts,
} from '../feature-table.js'
import { type Field, FieldNames } from '../field-names.js'
import { Placer } from '../placer.js'
import { surveyed, type TextInput } from '../two-passes.js'
import { geometryOf } from './geometry.js'

/** A feature's members that hold no data of their own. Any other becomes a column. */
const STRUCTURE = new Set(['type', 'id', 'geometry', 'properties', 'bbox', 'crs', 'geometry_name'])
const RECORD_SEPARATOR = '\x1e'

/** `collection` counts from 0. Its other members, the envelope, come after its features. */
type Step =
  | { readonly collection?: number; readonly features: readonly JsonValue[] }
  | { readonly collection: number; readonly envelope: JsonObject }

async function* spaced(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const piece of pieces) yield piece.replaceAll(RECORD_SEPARATOR, ' ')
}

async function* walk(pieces: AsyncIterable<string>, label: string): AsyncGenerator<Step> {
  const reader = new JsonReader(spaced(pieces), label)
  let collections = 0
  function* held(values: readonly JsonValue[]): Generator<Step> {
    let features: JsonValue[] = []
    for (const value of values) {
      const inner = value instanceof JsonObject && value.get('features')
      if (!Array.isArray(inner)) features.push(value)
      else {
        const collection = collections++
        yield* [{ features }, { collection, features: inner }, { collection, envelope: value as JsonObject }]
        features = []
      }
    }
    yield { features }
  }
  for (let kind = await reader.peek(); kind === 'object' || kind === 'array'; kind = await reader.peek()) {
    if (kind === 'array') {
      for await (const items of reader.items()) yield* held(items.map(({ value }) => value))
      continue
    }
    const envelope = new JsonObject()
    let collection: number | undefined
    for await (const key of reader.keys()) {
      if (key === 'features' && (await reader.peek()) === 'array') {
        collection ??= collections++
        for await (const items of reader.items()) yield { collection, features: items.map(({ value }) => value) }
      } else {
        envelope.keys.push(key)
        envelope.values.push(await reader.value())
      }
    }
    if (collection !== undefined) yield { collection, envelope }
    else {
      yield { features: [envelope] }
      break
    }
  }
  for await (const items of reader.sequence()) yield* held(items.map(({ value }) => value))
}

function cellOf(value: JsonValue): Cell {
  if (typeof value === 'boolean') return { kind: 'boolean', text: String(value) }
  return value instanceof JsonObject || Array.isArray(value) ? jsonText(value) : value
}

/** The `crs` member of GeoJSON before RFC 7946. */
function crsOf(value: JsonValue | undefined): string | undefined {
  const crs = value instanceof JsonObject ? value.get('crs') : undefined
  if (!(crs instanceof JsonObject)) return typeof crs === 'string' ? crs : undefined
  const properties = crs.get('properties')
  const name =
    properties instanceof JsonObject
      ? (properties.get('name') ?? properties.get('code') ?? properties.get('href'))
      : undefined
  return typeof name === 'string' ? name : jsonText(name ?? crs)
}

function contentOf(feature: JsonValue): { fields: Field[]; geometry: JsonValue | undefined } | undefined {
  if (!(feature instanceof JsonObject)) return undefined
  const has = (key: string): boolean => feature.keys.includes(key)
  const isFeature = feature.get('type') === 'Feature' || has('geometry')
  if (!isFeature && !has('coordinates') && !has('geometries')) return undefined
  const fields: Field[] = []
  const add = ({ keys, values }: JsonObject, isField: (key: string) => boolean): void => {
    for (const [at, key] of keys.entries()) if (isField(key)) fields.push([key, cellOf(values[at] as JsonValue)])
  }
  const properties = feature.get('properties') ?? []
  if (properties instanceof JsonObject) add(properties, () => true)
  // PHP writes an empty object as an empty array.
  else if (jsonText(properties) !== '[]') fields.push(['properties', cellOf(properties)])
  add(feature, (key) => !STRUCTURE.has(key) && (isFeature || (key !== 'coordinates' && key !== 'geometries')))
  if (has('id')) fields.push([ID_COLUMN, cellOf(feature.get('id') as JsonValue)])
  return { fields, geometry: isFeature ? feature.get('geometry') : feature }
}

function countsOf(envelope: JsonObject): ReplyCounts {
  const count = (key: string): number | undefined => {
    const value = envelope.get(key)
    return value instanceof JsonNumber ? Number(value.text) : undefined
  }
  const links = envelope.get('links')
  const linksToPage =
    Array.isArray(links) &&
    links.some((link) => link instanceof JsonObject && /^(next|prev(ious)?)$/.test(String(link.get('rel'))))
  const isCut = [envelope, envelope.get('properties')].some(
    (each) => each instanceof JsonObject && each.get('exceededTransferLimit') === true,
  )
  return {
    matched: count('numberMatched') ?? count('totalFeatures'),
    returned: count('numberReturned'),
    hasOtherPages: linksToPage || isCut,
  }
}

interface Survey {
  readonly names: FieldNames
  /** By collection. */
  readonly systems: (string | undefined)[]
  /** The first that is named anywhere. */
  readonly declared: string | undefined
  readonly doubts: Doubt[]
}

async function survey(pieces: AsyncIterable<string>, label: string): Promise<Survey> {
  const names = new FieldNames(label)
  const systems: Survey['systems'] = []
  const replies: ReplyCounts[] = []
  let declared: string | undefined
  let [count, usable, first] = [0, 0, '']
  for await (const step of withinExcerpt(walk(pieces, label))) {
    if ('envelope' in step) {
      systems[step.collection] = crsOf(step.envelope)
      replies.push(countsOf(step.envelope))
      continue
    }
    for (const feature of step.features) {
      const content = contentOf(feature)
      if (count++ === 0 && !content) first = jsonText(feature).slice(0, 300)
      if (!content) continue
      usable++
      names.cellsOf(content.fields)
      declared ??= crsOf(content.geometry) ?? crsOf(feature)
    }
  }
  if (count > 0 && usable === 0)
    throw errorOf('unsupported-format', 'geojson.no-features', { file: label, start: first }, DAMAGED_FILE_HINT)
  return { names, systems, declared: systems.find(Boolean) ?? declared, doubts: replyDoubts(label, count, replies) }
}

export async function openGeoJson(input: TextInput): Promise<Table> {
  const { label } = input
  const found = await surveyed(input, (pieces) => survey(pieces, label))
  const { names, systems, declared } = found.survey
  const implied = 'EPSG:4326'
  let measured = 0

  function featureOf(value: JsonValue, collectionCrs: string | undefined): Feature {
    const content = contentOf(value)
    if (!content) return { rejected: msg('geojson.not-a-feature'), text: jsonText(value) }
    const { fields, geometry } = content
    return {
      cells: names.cellsOf(fields),
      locate() {
        if (geometry === null || geometry === undefined) return [undefined]
        let hasMeasures = false
        const parsed = geometryOf(geometry, () => {
          hasMeasures = true
        })
        if (hasMeasures) measured++
        return [{ geometry: parsed, crsName: crsOf(geometry) ?? crsOf(value) ?? collectionCrs ?? implied }]
      },
    }
  }

  async function* features(): AsyncGenerator<Feature[]> {
    for await (const step of withinExcerpt(walk(found.pieces, label)))
      if ('features' in step) yield step.features.map((value) => featureOf(value, systems[step.collection ?? -1]))
  }

  return featureTable(
    {
      label,
      format: 'geojson',
      attributes: names.headers.map((header) => ({ header })),
      placer: new Placer(label, { declared, implied, chosen: input.read.crs }),
      features: features(),
      doubts: () => [...found.doubts, ...found.survey.doubts, ...measuresDoubts(label, measured)],
    },
    input.headsOnly,
  )
}
