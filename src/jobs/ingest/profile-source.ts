// Profiles a source as plain tables, which is fast. Only where that shows signs of a report is it surveyed, row by row.

import { MOST_REPORT_ROWS, type ProfiledTable, type ProfileRequest, profileTables } from '../../lake/index.js'
import { errorOf, LagoaError, sumOf } from '../../platform/index.js'
import {
  type Encoding,
  type Frame,
  frameOf,
  isCountry,
  isLone,
  isStatisticLabel,
  isSymbol,
  isValue,
  MOST_GROUPED_CELLS,
  mayBeTotalLabel,
  normalizeHeader,
  type Reject,
  type Report,
  type Shape,
  summariesAmong,
  surveyTables,
  type Table,
  WrongEncoding,
} from '../../tables/index.js'

export interface ProfiledSource {
  readonly tables: readonly ProfiledTable[]
  readonly reports?: readonly (Report | undefined)[]
}

const FOOTNOTED = /\S\s*(\(9+\)|\*|[¹²³])$|^\(9+\)\s*[09]/

class IsReport extends Error {}

function hasReportSigns(
  { columns, lastRows, detected, rows }: ProfiledTable,
  frame: Frame | undefined,
  rejects: readonly Reject[],
): boolean {
  const last = lastRows.at(-1)?.cells ?? []
  const separator = detected?.separator ?? ';'
  // A large table is not read again for a company called TOTAL, or for `m³`.
  const isSmall = rows * columns.size <= MOST_GROUPED_CELLS
  const mayHaveSubtotals =
    frame !== undefined &&
    (frame.mayHaveGroups || last.some((text, at) => text === '' && frame.isLabel[at] && frame.isFull[at]))
  const isFootnoted = ({ text, example }: Shape): boolean =>
    FOOTNOTED.test(text) && (isSmall || isValue(example) || isSymbol(example))
  return (
    [...columns.values()].some(
      ({ profile }) => profile.hasReportSigns || (isSmall && profile.hasTotalLabel) || profile.shapes.some(isFootnoted),
    ) ||
    (last.length > 1 &&
      (isLone({ line: 0, cells: last }) ||
        (last[0] === '' && (rows <= MOST_REPORT_ROWS || lastRows.at(-2)?.cells[0] !== '')))) ||
    last.some(mayBeTotalLabel) ||
    (last.filter((text) => text !== '' && !isValue(text)).length === 1 && last.some(isStatisticLabel)) ||
    (isSmall && (last.some(isCountry) || mayHaveSubtotals)) ||
    rejects.some(({ text }) => text.endsWith(separator) || !text.includes(separator) || /^"?\p{L}+:/u.test(text))
  )
}

function mayRepeat(tables: readonly ProfiledTable[]): boolean {
  const [all, sizes] = [sumOf(tables, ({ rows }) => rows), new Set(tables.map(({ rows }) => rows))]
  return (
    tables.length > 1 &&
    (sizes.size < tables.length ||
      tables.some(({ rows }) => 2 * rows === all) ||
      summariesAmong(tables.map(({ member }) => member)).includes(true))
  )
}

async function survey({ open, read = {}, sample }: ProfileRequest): Promise<(Report | undefined)[]> {
  const headers: string[][] = []
  for await (const { table } of open({ headsOnly: true }))
    headers.push(table.columns.map(({ header }) => normalizeHeader(header)))
  const shared =
    headers.length > 1 && !sample
      ? headers[0]?.filter((name) => headers.every((names) => names.includes(name)))
      : undefined
  const encodings = new Map<number, Encoding>()
  for (;;) {
    let position = -1
    async function* counted(): ReturnType<typeof open> {
      for await (const opened of open({ encodings })) {
        position++
        yield opened
      }
    }
    try {
      return await surveyTables(counted(), { read, isSample: sample, sharedNames: shared && new Set(shared) })
    } catch (error) {
      if (!(error instanceof WrongEncoding) || encodings.has(position)) throw error
      encodings.set(position, error.encoding)
    }
  }
}

export async function profileSource(request: ProfileRequest): Promise<ProfiledSource> {
  const { read = {} } = request
  if (read.asWritten) return { tables: (await profileTables(request)).tables }
  let hasGrid = false
  const frames = new Map<string, Frame | undefined>()
  const onTable = (table: Table): void => {
    hasGrid ||= table.grid !== undefined
    if (read.long && !table.grid) throw errorOf('usage', 'ingest.long-unfit', { label: table.label })
    if (read.long) throw new IsReport()
    if (frames.set(table.label, frameOf(table, read)).get(table.label)?.isReport) throw new IsReport()
  }
  // Notes make a table look cut off, or ragged throughout.
  const plain = await profileTables({ ...request, onTable }).catch((error: unknown) => {
    const mayBeReport =
      hasGrid && error instanceof LagoaError && /^(delimited.cut-record|convert.no-good-row)$/.test(error.id ?? '')
    if (!mayBeReport && !(error instanceof IsReport)) throw error
  })
  const isSuspect = (table: ProfiledTable): boolean =>
    hasReportSigns(table, frames.get(table.label), plain?.rejects ?? []) || table.hasBlocks
  if (plain && !(hasGrid && (plain.tables.some(isSuspect) || mayRepeat(plain.tables)))) return { tables: plain.tables }
  const reports = await survey(request)
  const isPlain = plain && reports.every((report) => report?.isPlain ?? true)
  const { tables } = isPlain
    ? plain
    : await profileTables({ ...request, open: (options) => request.open({ ...options, reports }) })
  return {
    reports: isPlain ? undefined : reports,
    tables: tables.map((table, at) => {
      const { notes = [], doubts = [], isRepeat = false } = reports[at] ?? {}
      return { ...table, notes, isRepeat, warnings: [...table.warnings, ...doubts] }
    }),
  }
}
