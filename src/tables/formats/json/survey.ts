// The first pass over a JSON file's records, which finds its columns and how each record becomes a row.
import { LagoaError } from '../../../platform/errors.js'
import { judgeHeader, positionalNames } from '../header-or-data.js'
import type { ReadOptions } from '../read-options.js'
import { cellText, type SourceRow } from '../row-table.js'
import type { Doubt } from '../table.js'
import { cellOf, KeyColumns } from './columns.js'
import type { Outline } from './outline.js'
import type { JsonRecord } from './records.js'
import { JsonObject, type JsonValue, jsonText } from './value.js'

export interface Survey {
  readonly headers: readonly string[]
  /** How many records at the start are titles, and the number of the one that is the header. */
  readonly preamble: number
  readonly headerRow?: number
  readonly doubts: readonly Doubt[]
  rowOf(record: JsonRecord): SourceRow
}

const KINDS = ['an object', 'a list', 'a plain value'] as const
type Kind = (typeof KINDS)[number]
const HEAD_RECORDS = 30

const kindOf = (value: JsonValue): Kind => KINDS[value instanceof JsonObject ? 0 : Array.isArray(value) ? 1 : 2]

/** IBGE's SIDRA starts a reply with a record whose values are the labels of its keys. */
function isSidraLabels(value: JsonObject): boolean {
  return value.get('V') === 'Valor' && value.keys.some((key) => /^(D\d|N)[CN]$/.test(key))
}

interface Lists {
  /** The first records. */
  readonly head: JsonValue[]
  shortest: number
  longest: number
}

function listHeader(
  lists: Lists,
  outline: Outline,
  { headerRow, columns }: ReadOptions,
  label: string,
): Omit<Survey, 'rowOf'> {
  const rows = lists.head.map((value) => (Array.isArray(value) ? value.map((cell) => cellText(cellOf(cell))) : []))
  const [first = [], ...rest] = rows
  const stated = columns ?? outline.names
  const verdict = judgeHeader(first, rest)
  const isText =
    Array.isArray(lists.head[0]) && lists.head[0].every((cell) => typeof cell === 'string' || cell === null)
  const row = headerRow ?? Number(!stated && isText && verdict.isHeader)
  if (row > rows.length)
    throw new LagoaError(`${label} has no record ${row} to be its header`, { code: 'contract-violation' })
  const names = stated ?? rows[row - 1] ?? []
  const headers = positionalNames(Math.max(lists.longest, names.length)).map((name, at) => names[at] || name)
  const doubts: Doubt[] = []
  if (headerRow === undefined && !stated && !(row === 1 && verdict.isSure)) {
    const choice = row
      ? 'taken for the header. If it is data, set headerRow to 0'
      : 'kept as a row. If it is the header, set headerRow to 1'
    doubts.push({ kind: 'doubtful-header', message: `${label}: its first list was ${choice}` })
  }
  if (lists.shortest < headers.length) {
    const message = `${label}: it has ${headers.length} columns, and lists of as few as ${lists.shortest} values were completed with nulls`
    doubts.push({ kind: 'doubtful-shape', message })
  }
  return { headers, preamble: Math.max(0, row - 1), headerRow: row, doubts }
}

export async function survey(
  batches: AsyncIterable<readonly JsonRecord[]>,
  outline: Outline,
  options: ReadOptions,
  label: string,
): Promise<Survey> {
  const keys = new KeyColumns(label)
  const lists: Lists = { head: [], shortest: Infinity, longest: 0 }
  const counts = { 'an object': 0, 'a list': 0, 'a plain value': 0 }
  for await (const batch of batches) {
    for (const record of batch) {
      const value = 'value' in record ? record.value : null
      if (lists.head.length < HEAD_RECORDS + (options.headerRow ?? 0)) lists.head.push(value)
      if (value !== null) counts[kindOf(value)]++
      if (value instanceof JsonObject) keys.add(value)
      else if (Array.isArray(value)) {
        lists.shortest = Math.min(lists.shortest, value.length)
        lists.longest = Math.max(lists.longest, value.length)
      }
    }
  }
  const kind = KINDS.reduce((most, other) => (counts[other] > counts[most] ? other : most))
  const found =
    kind === 'a list'
      ? listHeader(lists, outline, options, label)
      : { headers: kind === 'an object' ? keys.settle() : ['value'], preamble: 0, doubts: [] }
  if (found.headers.length === 0) {
    throw new LagoaError(`${label} holds no records${outline.path && ` at ${JSON.stringify(outline.path)}`}`, {
      code: 'contract-violation',
      hint: 'Check that the request had results. jsonPath names the keys that lead to the records, as in "result.records".',
    })
  }
  const notes = [
    outline.doubt,
    outline.records === 'columns' && lists.head.length === 1 && 'its one object was read as one row',
    keys.repeatedKey !== undefined &&
      `an object repeats the key ${JSON.stringify(keys.repeatedKey)}, so each repeat has a column of its own`,
  ].filter(Boolean)
  return {
    ...found,
    doubts: [
      ...found.doubts,
      ...notes.map((note): Doubt => ({ kind: 'doubtful-shape', message: `${label}: ${note}` })),
    ],
    rowOf(record) {
      if (record.line > (options.lastRow ?? Infinity)) return { line: record.line, dropped: 'after_last_row' }
      if (!('value' in record)) return record
      const { line, value } = record
      if (kindOf(value) !== kind)
        return { line, rejected: `${kindOf(value)} instead of ${kind}`, text: jsonText(value) }
      if (!(value instanceof JsonObject))
        return { line, cells: Array.isArray(value) ? value.map(cellOf) : [cellOf(value)] }
      return isSidraLabels(value) ? { line, dropped: 'label_record' } : { line, cells: keys.cells(value) }
    },
  }
}
