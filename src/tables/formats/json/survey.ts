// The first pass over a JSON file's records, which finds its columns and how each record becomes a row.

import { about, errorOf, LagoaError, type Message, msg } from '../../../platform/index.js'
import { cellText, type SourceRow } from '../cells.js'
import { judgeHeader, positionalNames } from '../header-or-data.js'
import type { ReadOptions } from '../read-options.js'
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

const KINDS = ['object', 'list', 'plain'] as const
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
  if (row > rows.length) throw errorOf('contract-violation', 'json.no-header-record', { file: label, row })
  const names = stated ?? rows[row - 1] ?? []
  const headers = positionalNames(Math.max(lists.longest, names.length)).map((name, at) => names[at] || name)
  const doubts: Doubt[] = []
  if (headerRow === undefined && !stated && !(row === 1 && verdict.isSure)) {
    doubts.push({
      kind: 'doubtful-header',
      ...msg(row ? 'json.first-list-header' : 'json.first-list-row', { file: label }),
    })
  }
  if (lists.shortest < headers.length) {
    const message = msg('json.short-lists', { file: label, columns: headers.length, shortest: lists.shortest })
    doubts.push({ kind: 'doubtful-shape', ...message })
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
  const counts = { object: 0, list: 0, plain: 0 }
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
    kind === 'list'
      ? listHeader(lists, outline, options, label)
      : { headers: kind === 'object' ? keys.settle() : ['value'], preamble: 0, doubts: [] }
  if (found.headers.length === 0) {
    const message = outline.path
      ? msg('json.no-records-at', { file: label, path: JSON.stringify(outline.path) })
      : msg('json.no-records', { file: label })
    throw new LagoaError(message, { code: 'contract-violation', hint: msg('json.no-records-hint') })
  }
  const notes = [
    outline.doubt,
    outline.records === 'columns' && lists.head.length === 1 && msg('json.one-object'),
    keys.repeatedKey !== undefined && msg('json.repeated-key', { key: JSON.stringify(keys.repeatedKey) }),
  ]
  const misfits = KINDS.map((other) => msg('json.other-kind', { found: other, kind }))
  return {
    ...found,
    doubts: [
      ...found.doubts,
      ...notes.flatMap((note): Doubt[] => (note ? [{ kind: 'doubtful-shape', ...about(label, note) }] : [])),
    ],
    rowOf(record) {
      if (record.line > (options.lastRow ?? Infinity)) return { line: record.line, dropped: 'after_last_row' }
      if (!('value' in record)) return record
      const { line, value } = record
      if (kindOf(value) !== kind)
        return { line, rejected: misfits[KINDS.indexOf(kindOf(value))] as Message, text: jsonText(value) }
      if (!(value instanceof JsonObject))
        return { line, cells: Array.isArray(value) ? value.map(cellOf) : [cellOf(value)] }
      return isSidraLabels(value) ? { line, dropped: 'label_record' } : { line, cells: keys.cells(value) }
    },
  }
}
