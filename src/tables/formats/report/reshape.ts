// The plain table that a survey found in a report.

import { errorOf, msg, sumOf } from '../../../platform/index.js'
import { type Cell, cellText, type SourceRow } from '../cells.js'
import { firstLines } from '../delimited/last-row.js'
import { wrongWidth } from '../load-report.js'
import type { OpenedTable } from '../open-tables.js'
import { withoutRaisedMarks } from '../raised-marks.js'
import type { ReadOptions } from '../read-options.js'
import { notesOn, rowTable } from '../row-table.js'
import { stackedUnit } from '../shown-unit.js'
import type { Doubt, Grid, SourceColumn, Table } from '../table.js'
import { amountsOf, hasPlainEnds, isSymbol, plainUnit, type Row, textOf, unguarded, withoutFootnote } from './cells.js'
import { gatheredBy, lengthened, lengthening } from './long.js'
import { fitsFrame, type Report } from './survey.js'
import { isTotalLabel } from './total-labels.js'

const LEGEND_NULLS = ['X', 'x', '..', '...']
const ZERO: Cell = { kind: 'number', text: '0' }
const TRAILING_MARKS = /(?<!\s)(\s*\(\d\d?\)){1,99}$/

type Cleaner = (cell: Cell, column: number) => Cell

/** A mark is a footnote's where the notes explain it, or where few numbers have one: `45(12)` may be a count and its share. */
function cleanerOf({ frame, columns, notes, hasLegend }: Report): Cleaner | undefined {
  const explained = new Set(notes.flatMap((note) => note.match(/(?<=^|\s)\(\d\d?\)/g) ?? []))
  const raised = new Set(notes.flatMap((note) => note.match(/(?<=^|\s)[¹²³⁰⁴-⁹]+/g) ?? []))
  if (!hasLegend && explained.size + raised.size + sumOf(columns, ({ marked, guarded }) => marked + guarded) === 0)
    return undefined
  const withoutExplained = (text: string): string => {
    const marks = explained.size > 0 ? TRAILING_MARKS.exec(text)?.[0].match(/\(\d+\)/g) : undefined
    return marks?.every((mark) => explained.has(mark)) ? text.replace(TRAILING_MARKS, '') || text : text
  }
  return (cell, column) => {
    if (typeof cell !== 'string' || (raised.size === 0 && hasPlainEnds(cell))) return cell
    const { marked = 0, filled = 0, guarded = 0 } = columns[column] ?? {}
    if (guarded > 0) return unguarded(cell)
    const text = cell.trim()
    if (frame.measures[column] && (explained.has(text) || raised.has(text))) return undefined
    if (hasLegend && frame.measures[column] && text === '-') return ZERO
    const isFootnoted = marked > 0 && frame.measures[column] && (2 * marked <= filled || notes.length > 0)
    if (isFootnoted && (amountsOf(text) || isSymbol(text))) return withoutFootnote(text)
    const bare = raised.size > 0 ? withoutRaisedMarks(cell, raised) : cell
    return text.endsWith(')') ? withoutExplained(bare.trim()) : bare
  }
}

/** Of columns that become one. */
function refuseOtherUnits(label: string, columns: readonly SourceColumn[]): void {
  const [first, ...others] = columns.flatMap(({ header, unit }) => (unit ? { header, unit } : []))
  const odd = first && others.find(({ unit }) => plainUnit(unit) !== plainUnit(first.unit))
  if (odd)
    throw errorOf('ambiguous-source', 'layout.other-units', {
      label,
      ...odd,
      other: first.header,
      otherUnit: first.unit,
    })
}

async function reshape(table: Table, report: Report, read: ReadOptions, headerOnly?: boolean): Promise<Table> {
  const { frame, blocks, dropped, isRepeat, tail } = report
  const { label, detected, layout } = table
  const cleaner = cleanerOf(report)
  const clean = cleaner ?? ((cell) => cell)
  const kept = [...frame.names.keys()].filter((at) => frame.names[at]?.trim() || report.columns[at]?.filled)
  const own = kept.map(
    (at): SourceColumn => ({
      header: cellText(clean(frame.names[at], -1)),
      ...(frame.measures[at] && frame.units[at] && !isSymbol(frame.units[at]) && { unit: frame.units[at] }),
      ...(report.columns[at]?.isText && { isText: true }),
      ...(report.hasLegend && frame.measures[at] && { nullTokens: LEGEND_NULLS }),
    }),
  )
  const long = read.long ? lengthening(own.map(({ header }) => header)) : undefined
  const gathered = long ? gatheredBy(long) : own.map((_, at) => [at])
  for (const columns of gathered)
    refuseOtherUnits(
      label,
      columns.flatMap((at) => own[at] ?? []),
    )
  const labels = [...new Set(blocks.flatMap((block) => Object.keys(block.labels)))].filter(
    (name) => frame.publisher === 'sidra' || blocks.some((block) => block.labels[name]),
  )
  const shown = ({ cells }: Row): string => cells.map(cellText).join(detected?.separator ?? ';')
  const keepsCells = !cleaner && !long && labels.length === 0 && kept.length === frame.names.length
  let block = 0
  // The labels that a total holds for the blank cells below it, which would leave with it.
  let merged: readonly Cell[] = []

  function rowsOf(row: SourceRow): SourceRow[] {
    const { line } = row
    if (line <= frame.bottom) return line === frame.unitLine ? [{ line, dropped: 'unit_row' }] : []
    if (!('cells' in row)) return [row]
    const rule = dropped.get(line) ?? (isRepeat ? 'repeated_table' : undefined)
    if (rule === 'total_row') merged = row.cells
    if (rule) return [{ line, dropped: rule, text: rule === 'repeated_header' ? undefined : shown(row) }]
    if (!fitsFrame(row, frame))
      return [{ line, rejected: wrongWidth(row.cells.length, frame.names.length), text: shown(row) }]
    while ((blocks[block + 1]?.line ?? Infinity) < line) block++
    const stays = (cell: Cell, at: number): boolean =>
      !frame.measures[at] && !textOf(row.cells[at]) && Boolean(cell) && !isTotalLabel(textOf(cell))
    merged = merged.some(stays) ? merged.map((cell, at) => (stays(cell, at) ? cell : undefined)) : []
    if (keepsCells && merged.length === 0 && row.cells.length === kept.length) return [row]
    const same = labels.map((name) => blocks[block]?.labels[name])
    const cells = kept.map((at) => clean(merged[at] || row.cells[at], at))
    return (long ? lengthened(cells, long) : [cells]).map((each) => ({
      line,
      cells: same.length > 0 ? [...same, ...each] : each,
    }))
  }

  async function* rows(): AsyncGenerator<SourceRow[]> {
    for await (const some of (table.grid as Grid).rows(frame.names.length)) {
      // Several times faster than flatMap.
      const batch: SourceRow[] = []
      for (const row of some) for (const each of rowsOf(row)) batch.push(each)
      yield batch
    }
  }

  if (
    read.long &&
    !long &&
    !headerOnly &&
    !own.some(({ header }) => /^(ano|m[eê]s|data|trimestre)$/i.test(header.trim()))
  )
    throw errorOf('usage', 'layout.no-periods', { label })
  const isReframed = frame.bottom !== table.grid?.header[1] || frame.publisher !== undefined
  const isSure =
    isReframed || (frame.top > 0 && frame.names.some((name, at) => frame.measures[at] && name && !amountsOf(name)))
  const leftOut: Doubt[] = long?.leftOut.length
    ? [{ kind: 'total-row', ...msg('layout.total-columns', { label, columns: long.leftOut }) }]
    : []
  const doubts = (): Doubt[] => [
    ...(table.doubts?.() ?? []).filter(({ kind }) => !isSure || kind !== 'doubtful-header'),
    ...leftOut,
  ]
  // The kernel reads text many times faster than `rows` does.
  if (tail?.[0] && !cleaner && labels.length === 0 && layout.kind === 'delimited') {
    const [lines, rest] = [tail[0].line - table.firstLine, notesOn(tail.flatMap(rowsOf))]
    const blocks: Table['blocks'] = (...asked) =>
      firstLines(table.blocks(...asked), layout.dialect.newline, lines, rest)
    return {
      ...table,
      blocks,
      doubts,
      get detected() {
        return table.detected
      },
    }
  }
  return rowTable(
    {
      label,
      columns: [
        ...labels.map((header) => ({ header })),
        // Each new column is like the first of those that it gathers.
        ...gathered.map(([from = -1], at) => ({ ...own[from], header: long?.names[at] ?? own[from]?.header ?? '' })),
      ],
      preamble: frame.top === table.grid?.header[0] && frame.publisher !== 'sidra' ? table.preamble : frame.top - 1,
      detected: detected && {
        ...detected,
        titles: frame.titles,
        ...(isReframed && { headerRow: frame.top, headerRows: frame.bottom - frame.top + 1 }),
      },
      rows: rows(),
      shownUnit: (column) =>
        stackedUnit(gathered[column - labels.length]?.map((at) => table.shownUnit?.(kept[at] ?? -1)) ?? []),
      doubts,
    },
    headerOnly,
  )
}

/** `reports` are by position among the tables. */
export async function* reshaped(
  tables: AsyncIterable<OpenedTable>,
  reports: readonly (Report | undefined)[],
  { read, headsOnly }: { readonly read: ReadOptions; readonly headsOnly?: boolean },
): AsyncGenerator<OpenedTable> {
  let position = 0
  for await (const { table, member } of tables) {
    const report = reports[position++]
    yield { member, table: report && !report.isPlain ? await reshape(table, report, read, headsOnly) : table }
  }
}
