// Makes a table of a surveyed sheet: its columns, and an account of every row below the header.

import { about, errorOf, LagoaError, msg } from '../../../platform/index.js'
import type { Cell, NativeCell, SourceRow } from '../cells.js'
import { comparable, headerIn, isEmptyRow, isRuler } from '../filler-rows.js'
import { withoutRaisedMarks } from '../raised-marks.js'
import type { ReadOptions } from '../read-options.js'
import { startsNote } from '../report/body.js'
import { isStatisticLabel } from '../report/statistics.js'
import { isPlainTotalLabel } from '../report/total-labels.js'
import type { RowSource } from '../row-table.js'
import type { Detected, Doubt } from '../table.js'
import { FlawTally } from './flaws.js'
import { findSheetHeader, type SheetHeader } from './header.js'
import { MergedLabels, rangeOf } from './merged-labels.js'
import type { Survey } from './survey.js'
import { ColumnUnits } from './units.js'
import {
  columnLetters,
  type Flaw,
  isFilled,
  type Merge,
  type SheetCell,
  type SheetRow,
  shownText,
  type Workbook,
} from './workbook.js'

const ROWS_PER_BATCH = 4096

export interface SheetClues {
  readonly label: string
  readonly read: ReadOptions
  readonly isKnown: (header: string) => boolean
  /** A cell that shows 15% is 15, as it is in text, and not 0.15, a word has no footnote's mark, and a merged label is in all its rows. */
  readonly asShown?: boolean
  readonly hasResults?: Workbook['hasResults']
}

/** The sheet's columns that have a name or a value. A name that only spreads over an empty column makes none. */
function usedColumns({ head, laterValues }: Survey, { top, names }: SheetHeader, lastRow: number): number[] {
  const rows = head.filter(({ line }) => line >= top && line <= lastRow)
  const width = Math.max(laterValues.length, ...rows.map(({ cells }) => cells.length))
  const hasLaterValue = (column: number): boolean => (laterValues[column] ?? Number.NaN) <= lastRow
  return Array.from({ length: Math.max(width, names.length) }, (_, column) => column).filter(
    (column) => hasLaterValue(column) || rows.some(({ cells }) => isFilled(cells[column])),
  )
}

/** Declared names count from the first column in use, empty ones included, as the fields of a text file do. */
function declaredColumns(used: readonly number[], names: readonly string[], label: string): number[] {
  const [first = 0, last = 0] = [used[0], used.at(-1)]
  if (used.length === names.length) return [...used]
  if (last - first < names.length) return names.map((_, at) => first + at)
  const [from, to] = [columnLetters(first), columnLetters(last)]
  throw errorOf('contract-violation', 'sheet.undeclared-columns', { file: label, from, to, count: names.length })
}

function mergeDoubts([first, ...others]: readonly Merge[], label: string): Doubt[] {
  if (!first) return []
  return [
    {
      kind: 'doubtful-cells',
      ...msg('sheet.merged-rows', { file: label, range: rangeOf(first), more: others.length }),
    },
  ]
}

const isNumber = (cell: SheetCell): cell is NativeCell => typeof cell === 'object' && cell.kind === 'number'

const unmarked = (cell: SheetCell): SheetCell => (typeof cell === 'string' ? withoutRaisedMarks(cell) : cell)
const withoutMarks = (row: SheetRow): SheetRow =>
  row.cells.some((cell) => unmarked(cell) !== cell) ? { ...row, cells: row.cells.map(unmarked) } : row

export function sheetSource(
  written: Survey,
  sheetRows: AsyncIterable<readonly SheetRow[]>,
  clues: SheetClues,
  origin: Pick<Detected, 'format' | 'sheet'>,
): RowSource & { readonly rows: AsyncGenerator<readonly SourceRow[]> } {
  const { label, read } = clues
  const lastRow = read.lastRow ?? Number.POSITIVE_INFINITY
  const survey = clues.asShown ? { ...written, head: written.head.map(withoutMarks) } : written
  const header = findSheetHeader(survey, read, clues.isKnown)
  const used = usedColumns(survey, header, lastRow)
  if (lastRow < header.bottom)
    throw errorOf('usage', 'sheet.last-row-in-header', { file: label, lastRow, bottom: header.bottom })
  if (used.length === 0 || (header.top > 0 && !header.names.some(Boolean))) {
    const message =
      used.length === 0 && read.lastRow
        ? msg('sheet.nothing-up-to', { file: label, row: lastRow })
        : msg('sheet.nothing-in-header', { file: label, row: header.top })
    throw new LagoaError(message, { code: 'usage', hint: msg('sheet.nothing-hint') })
  }
  const places = read.columns ? declaredColumns(used, read.columns, label) : used
  const names = read.columns ?? places.map((column) => header.names[column] ?? '')
  const flaws = new FlawTally()
  const merged = new MergedLabels(
    survey.merges.filter(({ top, bottom }) => top > header.bottom && bottom > top && top < lastRow),
    clues.asShown ? new Map(places.map((column, at) => [column, names[at] ?? ''])) : undefined,
    clues,
  )
  let hasSubtotals = false

  const starts = new Set(header.top > 0 ? names.map(comparable) : [])
  function fillerRule({ line, cells }: SheetRow): string | undefined {
    const first = cells.find(Boolean)
    if (typeof first !== 'string' || places.length === 1) return undefined
    if (/[\p{L}\d]/u.test(first) && !starts.has(comparable(first))) return undefined
    const texts = places.map((column) => shownText(cells[column]))
    const isUnderNames = header.top > 0 && line === header.bottom + 1
    const below = (): string[][] => head.slice(1).map((row) => Array.from(row.cells, shownText))
    if (isEmptyRow(texts, places.length) || (isUnderNames && isRuler(texts, below))) return 'empty_row'
    const found = header.top > 0 && headerIn(texts, names)
    if (found === 'reordered') throw errorOf('ambiguous-source', 'read.reordered-header', { label, line })
    return found ? 'repeated_header' : undefined
  }
  const head = survey.head.filter(({ line }) => line > header.bottom)
  const units = (clues.asShown ? places : []).map(
    (column) => new ColumnUnits(column, head.map(({ cells }) => cells[column]).filter(isNumber)),
  )
  const valuesOf = ({ line, cells }: SheetRow): Cell[] =>
    places.map((column, at) => {
      const cell = cells[column]
      if (isNumber(cell)) {
        if (cell.isSubtotal) hasSubtotals = true
        return units[at]?.add(cell, line) ?? cell
      }
      if (typeof cell !== 'object' || cell.kind !== 'flawed') return cell
      flaws.add(cell, line, column)
      return cell.value
    })

  const uncomputed = (): Flaw[] =>
    !clues.asShown ? [] : clues.hasResults?.() ? ['no-result'] : ['no-result', 'stale-result']
  const isUncomputed = (cell: SheetCell): boolean =>
    typeof cell === 'object' && cell.kind === 'flawed' && uncomputed().includes(cell.flaw)

  function sourceRowOf(row: SheetRow): SourceRow {
    const { line } = row
    if (line > lastRow) return { line, dropped: 'after_last_row' }
    const dropped = fillerRule(row)
    if (dropped) return { line, dropped }
    if (row.cells.some(isUncomputed)) {
      // Neither a total nor a note needs its result.
      const cells = places.map((column) => (isUncomputed(row.cells[column]) ? '' : shownText(row.cells[column]).trim()))
      const [name = '', ...others] = cells.filter(Boolean)
      if (!read.keepTotals && others.length === 0 && (isPlainTotalLabel(name) || isStatisticLabel(name)))
        return { line, dropped: 'total_row', text: cells.join(';') }
      if (startsNote({ line, cells })) return { line, cells }
    }
    return { line, cells: valuesOf(merged.fill(row)) }
  }

  /** Blank rows count only up to the last row with a value: below it, a sheet is blank without end. */
  async function* rows(): AsyncGenerator<readonly SourceRow[]> {
    let next = header.bottom + 1
    for await (const some of sheetRows) {
      const batch: SourceRow[] = []
      for (const row of clues.asShown ? some.map(withoutMarks) : some) {
        const { line } = row
        if (line <= header.bottom || !row.cells.some(isFilled)) continue
        for (; next < line; next++) {
          const dropped = next > lastRow ? 'after_last_row' : 'empty_row'
          if (batch.push({ line: next, dropped }) >= ROWS_PER_BATCH) yield batch.splice(0)
        }
        next++
        batch.push(sourceRowOf(row))
      }
      yield batch
    }
    flaws.refuse(uncomputed(), label)
  }

  return {
    label,
    columns: names.map((name) => ({ header: name })),
    preamble: Math.max(0, header.top - 1),
    detected: {
      ...origin,
      titles: survey.head
        .filter(({ line }) => line < header.top)
        .map(({ cells }) => cells.filter(isFilled).map(shownText).join(' ')),
      headerRow: header.top,
      ...(header.top > 0 && { headerRows: header.bottom - header.top + 1 }),
    },
    rows: rows(),
    top: {
      header: [header.top, header.bottom],
      rows: survey.head
        .filter(({ line }) => line <= header.bottom)
        .map(({ line, cells }) => ({ line, cells: places.map((column) => shownText(cells[column])) })),
    },
    hasSubtotals: () => hasSubtotals,
    shownUnit: (at) => units[at]?.shown,
    doubts: () => [
      ...header.doubts.map((doubt) => ({ kind: 'doubtful-header', ...about(label, doubt) }) as const),
      ...mergeDoubts(merged.unfilled, label),
      ...flaws.doubts(label),
    ],
  }
}
