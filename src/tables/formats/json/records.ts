// The records of a JSON text, wherever its outline puts them.
import type { Message } from '../../../platform/index.js'
import { normalizeHeader } from '../../columnar/names.js'
import type { Outline } from './outline.js'
import type { JsonReader } from './reader.js'
import { CarriedKeys, JsonObject, type JsonValue } from './value.js'

/** `line` is the text's line for top-level values, and the record's number for the items of a list. */
export type JsonRecord = { readonly line: number } & (
  | { readonly value: JsonValue }
  | { readonly rejected: Message; readonly text: string }
)

/** What is left of a path below a key, which may itself hold dots. */
function below(path: string, key: string): string | undefined {
  return path === key ? '' : path.startsWith(`${key}.`) ? path.slice(key.length + 1) : undefined
}

/** A longer list is a table of its own, which each record would repeat. */
const MOST_ITEMS_CARRIED = 10

/** What the items above a record say beside the path, each under the name of its list. It tells their records apart. */
type Parents = readonly (readonly [list: string, keys: CarriedKeys])[]

interface Place {
  readonly path: string
  /** The keys that led to the value at hand. */
  readonly trail: readonly string[]
  readonly parents: Parents
}

export const topOf = (path: string): Place => ({ path, trail: ['root'], parents: [] })

const under = (place: Place, key: string, path: string): Place => ({ ...place, path, trail: [...place.trail, key] })

/** It depends on the path alone, so that a column means the same in every row and file, whatever keys the records have. */
function nameOfList({ trail }: Place): string {
  const names = trail.map(normalizeHeader)
  const count = names.filter((name) => name === names.at(-1)).length
  return `above.${trail.at(-1)}${count > 1 ? `.${count}` : ''}`
}

export function recordsIn(item: JsonValue, place: Place): JsonValue[] {
  if (!(item instanceof JsonObject) || place.path === '') return recordsAt(item, place)
  const others = new CarriedKeys()
  for (const [at, key] of item.keys.entries()) {
    const value = item.values[at] as JsonValue
    const isTable = Array.isArray(value) && value.length > MOST_ITEMS_CARRIED
    if (below(place.path, key) === undefined && !isTable) others.add(key, value)
  }
  return recordsAt(
    item,
    others.keys.length > 0 ? { ...place, parents: [...place.parents, [nameOfList(place), others]] } : place,
  )
}

/** A path passes through every item of a list, unless it numbers one. */
function inItem(item: JsonValue, index: number, place: Place): JsonValue[] {
  if (!/^\d+(\.|$)/.test(place.path)) return recordsIn(item, place)
  const path = below(place.path, String(index))
  return path === undefined ? [] : recordsAt(item, { ...place, path })
}

function recordsAt(value: JsonValue, place: Place): JsonValue[] {
  if (place.path === '') {
    const records = Array.isArray(value) ? value : value === null ? [] : [value]
    for (const [list, keys] of place.parents)
      for (const record of records) if (record instanceof JsonObject) record.add(list, keys)
    return records
  }
  if (Array.isArray(value)) return value.flatMap((item, index) => inItem(item, index, place))
  if (!(value instanceof JsonObject)) return []
  return value.keys.flatMap((key, at) => {
    const path = below(place.path, key)
    return path === undefined ? [] : recordsAt(value.values[at] as JsonValue, under(place, key, path))
  })
}

async function* streamAt(reader: JsonReader, place: Place): AsyncGenerator<JsonValue[]> {
  const { path } = place
  const kind = await reader.peek()
  if (kind === 'array') {
    let index = 0
    for await (const items of reader.items())
      yield path === '' ? items.map(({ value }) => value) : items.flatMap(({ value }) => inItem(value, index++, place))
  } else if (kind === 'object' && path !== '') {
    for await (const key of reader.keys()) {
      const rest = below(path, key)
      if (rest === undefined) await reader.skip()
      else yield* streamAt(reader, under(place, key, rest))
    }
  } else yield recordsAt(await reader.value(), place)
}

/** Rows out of `{"a":[1,2]}` or `{"a":{"0":1,"1":2}}`. The object itself where its columns do not line up. */
function transposed(table: JsonObject): JsonObject[] {
  const shapes = table.values.map((column) =>
    column instanceof JsonObject ? column.keys.join() : (column as JsonValue[]).length,
  )
  const columns = table.values.map((column) => (column instanceof JsonObject ? column.values : (column as JsonValue[])))
  if (new Set(shapes).size !== 1) return [table]
  const [first] = table.values
  // Row labels other than 0, 1, 2… are data, such as years.
  const labels =
    first instanceof JsonObject && first.keys.some((key, at) => key !== String(at)) ? first.keys : undefined
  return (columns[0] ?? []).map((_, index) => {
    const row = new JsonObject()
    if (labels) row.add('index', labels[index] as string)
    for (const [at, key] of table.keys.entries()) row.add(key, columns[at]?.[index] as JsonValue)
    return row
  })
}

export async function* documentRecords(
  reader: JsonReader,
  { records, path, isOneALine }: Outline,
): AsyncGenerator<JsonRecord[]> {
  let line = 0
  const numbered = (values: JsonValue[]): JsonRecord[] => values.map((value) => ({ value, line: ++line }))
  if (records === 'values') yield* reader.sequence()
  else if (records === 'columns') yield numbered(transposed((await reader.value()) as JsonObject))
  else if (isOneALine)
    while ((await reader.peek()) !== 'end') yield numbered(recordsIn(await reader.value(), topOf(path)))
  else
    while ((await reader.peek()) !== 'end')
      for await (const values of streamAt(reader, topOf(path))) yield numbered(values)
}
