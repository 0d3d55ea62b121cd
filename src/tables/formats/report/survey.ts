// A pass over the tables of a file that finds all that is not data in them.

import { checkStop, errorOf, msg } from '../../../platform/index.js'
import type { SourceRow } from '../cells.js'
import { recordError } from '../delimited/faults.js'
import type { OpenedTable } from '../open-tables.js'
import type { ReadOptions } from '../read-options.js'
import type { Doubt, Grid, Table } from '../table.js'
import { type Block, Body } from './body.js'
import { amountsOf, filledIn, hasPlainEnds, isSymbol, type Row, textOf, unguarded, withoutFootnote } from './cells.js'
import { type Frame, frameOf } from './frame.js'
import { Outline } from './outline.js'
import { Fingerprint, repeatsAmong, summariesAmong } from './repeats.js'
import { Signatures } from './signatures.js'
import { SummaryRows } from './summary-rows.js'

/** How to get a plain table out of a report. */
export interface Report {
  readonly frame: Frame
  /** By line, the rule that leaves a row out. */
  readonly dropped: ReadonlyMap<number, string>
  readonly blocks: readonly Block[]
  readonly notes: readonly string[]
  /** By column. */
  readonly columns: readonly ColumnFindings[]
  /** `-` is zero, and `X`, `..` and `...` are no value. */
  readonly hasLegend: boolean
  /** The file's other tables have all its rows. */
  readonly isRepeat: boolean
  readonly doubts: readonly Doubt[]
  /** Its reader gives the same rows. */
  readonly isPlain: boolean
  /** The last rows of a long table, if leaving them out is all that it takes to make it plain. */
  readonly tail?: readonly SourceRow[]
}

export interface ColumnFindings {
  filled: number
  /** Numbers and symbols with a footnote's mark. */
  marked: number
  guarded: number
  /** A guard keeps it from being taken for a number. */
  isText: boolean
}

export interface SurveyRequest {
  readonly read: ReadOptions
  /** Look only at the first megabytes of each table. */
  readonly isSample?: boolean
  /** The names that all the tables have, if one of them may repeat others. */
  readonly sharedNames?: ReadonlySet<string>
}

const SAMPLE_CELLS = 500_000
/** Past the rows that a reader takes as its sample. */
const LONG_TABLE = 1000
const MOST_TAIL_ROWS = 100
const SPREADSHEET_DIGITS = 15
const ZERO_LEGEND = /^["“(]?[-–]["”)]?[\s:=]+.{0,40}\bzero\b/im

/** A separator too many or too few at the end of a line is harmless, unless the row's values may have moved. */
export function fitsFrame({ cells }: Row, { names, measures, isFull, publisher }: Frame): boolean {
  if (cells.length === names.length) return true
  if (cells.length < names.length) return names.slice(cells.length).every((name) => name.trim() === '')
  if (cells.slice(names.length).some(textOf)) return false
  const isInPlace = (at: number): boolean => !measures[at] || !textOf(cells[at]) || amountsOf(cells[at]) !== undefined
  return publisher !== undefined || (Boolean(isFull.at(-1)) && names.every((_, at) => isInPlace(at)))
}

function addFindings(columns: readonly ColumnFindings[], { cells }: Row): void {
  for (let at = 0; at < columns.length; at++) {
    const cell = cells[at]
    const found = columns[at] as ColumnFindings
    if (!cell) continue
    found.filled++
    if (typeof cell !== 'string' || hasPlainEnds(cell)) continue
    if (
      /[)*¹²³⁰⁴-⁹]\s*$|^[(¹²³⁴-⁹]/.test(cell) &&
      withoutFootnote(cell.trim()) !== cell.trim() &&
      (amountsOf(cell) || isSymbol(cell.trim()))
    )
      found.marked++
    if (!/^[=']/.test(cell) || unguarded(cell) === cell) continue
    found.guarded++
    found.isText ||= cell.replace(/\D/g, '').length <= SPREADSHEET_DIGITS
  }
}

/** The rows at the end that are no data, if all that are dropped, blank or of another width lie among them. */
function tailOf(last: readonly SourceRow[], dropped: Report['dropped'], oddLine: number): SourceRow[] | undefined {
  const tail = last.slice(last.findLastIndex((row) => !('dropped' in row) && !dropped.has(row.line)) + 1)
  const start = tail[0]?.line ?? 0
  const hasAll = oddLine >= start && tail.filter(({ line }) => dropped.has(line)).length === dropped.size
  return hasAll && start > LONG_TABLE ? tail : undefined
}

async function surveyTable(table: Table, frame: Frame, request: SurveyRequest, print?: Fingerprint): Promise<Report> {
  const { label } = table
  const columns = frame.names.map((): ColumnFindings => ({ filled: 0, marked: 0, guarded: 0, isText: false }))
  const [totals, outline] = [new SummaryRows(frame), frame.publisher === 'tabnet' ? new Outline() : undefined]
  let [firstLine, cutLine, mended, cells] = [undefined as number | undefined, 0, 0, 0]
  let [oddLine, last] = [Infinity, [] as readonly SourceRow[]]
  const onData = (row: Row): void => {
    if (!fitsFrame(row, frame)) return
    if (row.cells.length !== columns.length) mended++
    addFindings(columns, row)
    totals.add(row)
    outline?.add(row)
    print?.add(row)
  }
  const body = new Body(frame, label, request.read.lastRow !== undefined, { onData, onBlock: () => totals.endBlock() })
  const signatures = new Signatures(body)
  for await (const rows of (table.grid as Grid).rows(columns.length)) {
    checkStop()
    for (const row of rows) {
      if (row.line <= frame.bottom) continue
      if (!('cells' in row) || row.cells.length !== columns.length) oddLine = Math.min(oddLine, row.line)
      if ('rejected' in row) continue
      if ('cells' in row) {
        firstLine ??= row.line
        if (row.isCut) cutLine = row.line
        signatures.add(row)
      } else if (row.dropped === 'repeated_header') {
        signatures.release()
        body.addHeader(row.line)
      } else signatures.addBlank()
    }
    last = last.concat(rows).slice(-MOST_TAIL_ROWS)
    cells += rows.length * columns.length
    if (request.isSample && cells > SAMPLE_CELLS) break
  }
  const signed = signatures.close()
  const blocks = body.close(firstLine)
  body.addNotes(signed)
  const { dropped } = body
  if (cutLine && !dropped.has(cutLine)) throw recordError(label, cutLine, { kind: 'cut-off', lines: 1 })
  outline?.close()
  const found = totals.close()
  const { keepTotals, dropTotals } = request.read
  const doubtful = [...found.doubtful, ...(outline?.doubtful ?? [])]
  const rows = new Set([
    ...found.rows,
    ...(outline?.totals ?? []),
    ...(dropTotals ? doubtful.concat(found.unchecked, found.strays) : []),
  ])
  for (const row of rows) print?.add(row, -1)
  for (const { line } of keepTotals ? [] : rows) dropped.set(line, 'total_row')
  const about = (row: Row): { label: string; line: number; shown: string } => ({
    ...{ label, line: row.line },
    shown: JSON.stringify(filledIn(row).slice(0, 4).join(' | ')),
  })
  const likely = found.likely ?? outline?.likely
  // The end of a sample cuts rows off from their total.
  const mayStop = !keepTotals && !(request.isSample && cells > SAMPLE_CELLS)
  if (found.group && mayStop && !outline) throw errorOf('ambiguous-source', 'layout.nested-rows', about(found.group))
  if (found.unchecked[0] && mayStop && !dropTotals)
    throw errorOf('ambiguous-source', 'layout.many-totals', {
      ...about(found.unchecked[0]),
      count: found.unchecked.length,
    })
  if (likely && mayStop && !dropTotals) throw errorOf('ambiguous-source', 'layout.unproved-total', about(likely))
  if (found.strays[0] && mayStop && !dropTotals)
    throw errorOf('ambiguous-source', 'layout.under-total', about(found.strays[0]))
  const kept = keepTotals ? undefined : (found.firm ?? (dropTotals ? undefined : doubtful[0]))
  const doubts: Doubt[] = kept ? [{ kind: 'total-row', ...msg('layout.false-total', about(kept)) }] : []
  const notes = [...body.notes]
  const hasLegend = frame.publisher !== undefined || notes.some((note) => ZERO_LEGEND.test(note))
  const isAltered = frame.isReport || request.read.long || columns.some(({ marked, guarded }) => marked + guarded > 0)
  const isPlain = !isAltered && dropped.size + mended === 0
  const tail = isAltered || request.isSample || request.read.lastRow ? undefined : tailOf(last, dropped, oddLine)
  return { frame, dropped, blocks, notes, columns, hasLegend, isRepeat: false, doubts, isPlain, tail }
}

/** One for each table, in order. A format with no room for titles and notes has none. */
export async function surveyTables(
  tables: AsyncIterable<OpenedTable>,
  request: SurveyRequest,
): Promise<(Report | undefined)[]> {
  const { read, sharedNames } = request
  const found: { label: string; report?: Report; print?: Fingerprint }[] = []
  for await (const { table, member } of tables) {
    const frame = frameOf(table, read)
    const print = frame && sharedNames && new Fingerprint(member, frame.names, sharedNames)
    found.push({ label: table.label, print, report: frame && (await surveyTable(table, frame, request, print)) })
  }
  const repeats = repeatsAmong(found.map(({ print }) => print))
  const summaries = summariesAmong(found.map(({ print }) => print?.member))
  return found.map(({ label, report, print }, at) => {
    if (!report || read.keepTotals) return report
    if (repeats[at]) return { ...report, isRepeat: true, isPlain: false, tail: undefined, doubts: [] }
    if (!print || !summaries[at] || summaries.filter(Boolean).length > 1) return report
    return { ...report, doubts: [...report.doubts, { kind: 'total-row', ...msg('layout.false-summary', { label }) }] }
  })
}
