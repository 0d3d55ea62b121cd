// Counts and sums by the categories of a view, a dataset or a DEF.

import { errorOf, inRun, type Message, msg, someOf, type Warned, warned } from '../../platform/index.js'
import type { QueryValue } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { lateNotices } from '../views/months.js'
import { checkUnmixed, mixedError, mixedIn } from './apart.js'
import { Axis, type Line } from './axis.js'
import { FilesHeld, isYearAxis } from './files-held.js'
import { gapsOf } from './gaps.js'
import { checkMonths } from './part-years.js'
import { isCoded, type Measure, type Request, requestOf, stopped, type TabOptions, type Variable } from './request.js'
import { subjectOf } from './subject.js'
import { Cell } from './sums.js'
import { appliesTo, axesOf, guardsOf, isElsewhere, isFigure, namesShown, tableGuards, tableSql } from './table-sql.js'
import { checkHeld, elsewhereNotices } from './unheld.js'
import { type Interval, replicatesOf } from './weights.js'

export type Intervals = readonly (Interval | null)[]

export interface Tabulation extends Warned {
  /** The variables whose labels start each row. */
  readonly labels: readonly string[]
  /** The categories of the column variable, or else the measures. */
  readonly columns: readonly string[]
  /** A cell is null where no file is of its period and state, all its values are blank, or a published figure or a user's amount has no record. */
  readonly rows: readonly (readonly (string | number | boolean | null)[])[]
  /** One for each column. It counts each record once, and is null where the rows do not add up, like stocks of different periods. */
  readonly total: readonly (string | number | null)[]
  /** In a survey: the 95% interval of each cell of `rows`, after its labels, and of `total`. */
  readonly intervals?: { readonly rows: readonly Intervals[]; readonly total: Intervals }
  /** A query with a row for each cell, less the subtotals. */
  readonly sql: string
}

const MOST_CELLS = 5_000_000

function refuseUnsound(request: Request, found: readonly QueryValue[][]): void {
  const coded = [...axesOf(request).filter(isCoded), ...request.choices.map(({ variable }) => variable)]
  const start = 2 * (axesOf(request).length + request.measures.length) + 1
  for (const [at, { name, steps }] of coded.entries()) {
    const flaw = found.map((row) => steps.flaws[-Number(row[start + at]) - 1]).find(Boolean)
    if (flaw) throw stopped(name, flaw)
  }
  for (const [at, guard] of guardsOf(request).entries()) {
    const values = new Set(found.flatMap((row) => row.slice(start + coded.length + 2 * at).slice(0, 2)))
    values.delete(null)
    if (values.size <= 1) continue
    throw mixedError(
      request,
      guard,
      [...values].sort((a, b) => Number(a) - Number(b) || (String(a) < String(b) ? -1 : 1)),
    )
  }
}

const product = (lists: readonly Line[][]): Line[][] =>
  lists.reduce<Line[][]>((all, lines) => all.flatMap((some) => lines.map((line) => [...some, line])), [[]])

/** With what only the page shows. */
export interface FullTabulation extends Tabulation {
  /** Each row over all its columns. Undefined without a column variable, or where its categories do not add up. */
  readonly rowTotals?: readonly (string | number | null)[]
  readonly grandTotal?: string | number | null
  /** The measures whose cells a chart may not pile up. */
  readonly unsummed: readonly Measure[]
}

const ALL_COLUMNS = Symbol()

export async function tabulation(request: Request, withEmpty: boolean, held: FilesHeld): Promise<FullTabulation> {
  const { subject, measures } = request
  const notices = await gapsOf(request)
  await held.readLastMonth()
  const found = await allRows(tableSql(request, false), {
    lakeDir: subject.lakeDir,
    isExact: true,
    onNotice: (notice) => notices.push(notice),
  })
  refuseUnsound(request, found)
  const mixed = await mixedIn(request)

  const axes = axesOf(request).map((variable) => new Axis(variable, request))
  const across = request.column && axes.at(-1)
  const ids = new Map<Line, number>()
  const idOf = (line: Line): number => ids.get(line) ?? ids.set(line, ids.size).size - 1
  const table = new Map<string, { lines: Line[]; cells: Map<unknown, Cell> }>()
  const [totals, leftOut] = [new Map<unknown, Cell>(), new Cell()]
  const sumsAt = 2 * axes.length
  const hasReplicates = replicatesOf(subject).length > 0
  for (const row of found) {
    const first = row[sumsAt + 2 * measures.length] ?? null
    const lines = axes.map((axis, at) => axis.lineOf(row[2 * at] ?? null, row[2 * at + 1] ?? null, first))
    if (lines.includes(undefined)) {
      leftOut.add(row[sumsAt] ?? null, 0)
      continue
    }
    const column = across && (lines.pop() as Line)
    if (column) column.isUsed = true
    const targets = product((lines as Line[]).map((line) => [...Axis.withParents(line)])).map((some) => {
      for (const line of some) line.isUsed = true
      const key = String(some.map(idOf))
      return (table.get(key) ?? table.set(key, { lines: some, cells: new Map() }).get(key))?.cells as Map<unknown, Cell>
    })
    for (const cells of lines.some((line) => line?.isApart) ? targets : [...targets, totals]) {
      for (const [at, measure] of measures.entries()) {
        const replicates = hasReplicates ? (row.at(at - measures.length) as QueryValue[][]) : undefined
        for (const key of column ? [column, ...(column.isApart ? [] : [ALL_COLUMNS])] : [measure]) {
          const cell = cells.get(key) ?? new Cell()
          cells.set(key, cell)
          cell.add(row[sumsAt + 2 * at] ?? null, row[sumsAt + 2 * at + 1] ?? null, replicates)
        }
      }
    }
  }

  const columns =
    across?.lines(withEmpty).map((line) => ({ key: line, name: String(line.label).trim(), measure: measures[0] })) ??
    measures.map((measure) => ({ key: measure, name: measure.name, measure }))
  const down = axes.filter((axis) => axis !== across).map((axis) => axis.lines(withEmpty))
  const size = withEmpty ? down.reduce((count, lines) => count * lines.length, 1) : table.size
  if (size * columns.length > MOST_CELLS) throw errorOf('limit-exceeded', 'tab.too-large', { most: MOST_CELLS })
  const places = new Map(down.flatMap((lines) => lines.map((line, at) => [line, at] as const)))
  const byPlace = (a: Line[], b: Line[]): number => {
    const at = a.findIndex((line, place) => line !== b[place])
    return at < 0 ? 0 : Number(places.get(a[at] as Line)) - Number(places.get(b[at] as Line))
  }
  const rows = withEmpty ? product(down) : Array.from(table.values(), ({ lines }) => lines).sort(byPlace)
  const isUnheld = (lines: readonly (Line | undefined)[]): boolean =>
    held.isKnown &&
    !held.covers(Object.fromEntries(axes.flatMap((axis, at) => (lines[at] ? axis.labelsOf(lines[at]) : []))))
  const valueIn = (
    cells: ReadonlyMap<unknown, Cell> | undefined,
    key: unknown,
    lines: readonly Line[],
    measure = measures[0],
  ): string | number | null => {
    // Nothing says that the rows of a user's table are events, so a sum of none is not known to be 0.
    if (!cells?.has(key) && measure?.of !== undefined && (!held.isKnown || isFigure(request, measure))) return null
    const value = (cells?.get(key) ?? new Cell()).value(measure?.count !== undefined)
    // With no variable, the query gives a row even where it finds none.
    const isEmpty = axes.length > 0 ? !cells?.has(key) : value === 0
    return isEmpty && isUnheld([...down.map((_, at) => lines[at]), key === ALL_COLUMNS ? undefined : (key as Line)])
      ? null
      : value
  }
  const valuesIn = (cells: ReadonlyMap<unknown, Cell> | undefined, lines: readonly Line[] = []): Tabulation['total'] =>
    columns.map(({ key, measure }) => valueIn(cells, key, lines, measure))
  const isApart = (variable: Variable, measure = measures[0] as Measure): boolean =>
    tableGuards(request).some(
      (guard) => namesShown([variable]).includes(guard.column ?? '') && appliesTo(guard, measure),
    )
  const hasTotal = (measure = measures[0] as Measure): boolean =>
    !mixed.totals.has(measure) &&
    !request.rows.some((variable, at) => isApart(variable, measure) && Number(down[at]?.length) > 1)
  const intervalsIn = (cells: ReadonlyMap<unknown, Cell> | undefined): Intervals =>
    columns.map(({ key, measure }) => cells?.get(key)?.interval(measure?.count !== undefined) ?? null)
  const cellsOf = (lines: readonly Line[]): Map<unknown, Cell> | undefined => table.get(String(lines.map(idOf)))?.cells
  const intervals = intervalsIn(totals).some(Boolean)
    ? { rows: rows.map((lines) => intervalsIn(cellsOf(lines))), total: intervalsIn(hasTotal() ? totals : undefined) }
    : undefined
  if (subject.view?.replicates && !intervals) notices.push(msg('tab.no-replicates'))
  const strayYears = axes
    .flatMap((axis) => (held.isKnown && isYearAxis(axis.variable.name) ? axis.lines(false) : []))
    .flatMap(({ label }) => (Number(label) && !held.covers({ ano: label }) ? String(label) : []))
  const isSaid = notices.some(({ id }) => id === 'view.only-corrections')
  if (strayYears.length > 0 && !isSaid) notices.push(msg('tab.stray-years', { years: someOf(strayYears, 12) }))
  const dated = [...axesOf(request).map(({ name }) => name), ...request.filters.map(({ column }) => column)]
  if (subject.view?.lateMonths && dated.some((name) => /^(ano|mes|data)$/.test(name)))
    notices.push(
      ...lateNotices(
        subject.view,
        subject.parts(),
        held.files.map(({ year }) => year),
      ),
    )
  if (subject.view && isElsewhere(request)) notices.push(...elsewhereNotices(subject.view, held.files))
  const lost = Number(leftOut.value(false))
  if (lost !== 0) notices.push(msg('tab.left-out', { amount: lost, measure: measures[0]?.name ?? '' }))
  if (request.filters.length + request.choices.length > 0 && !found.some((row) => row[sumsAt]))
    notices.push(msg('tab.no-rows'))
  return {
    labels: request.rows.map((variable) => variable.name),
    columns: columns.map((column) => column.name),
    rows: rows.map((lines) => [
      ...(lines.length > 0 ? lines.map(({ label }) => label) : ['Total']),
      ...valuesIn(cellsOf(lines), lines),
    ]),
    total: valuesIn(totals).map((value, at) => (hasTotal(columns[at]?.measure) ? value : null)),
    ...(intervals && { intervals }),
    ...(across &&
      !isApart(across.variable) &&
      !mixed.rowTotals && {
        rowTotals: rows.map((lines) => valueIn(cellsOf(lines), ALL_COLUMNS, lines)),
        grandTotal: hasTotal() && !mixed.grandTotal ? valueIn(totals, ALL_COLUMNS, []) : null,
      }),
    unsummed: measures.filter((measure) => mixed.totals.has(measure) || (mixed.grandTotal && across)),
    sql: tableSql(request, true),
    ...warned(notices),
  }
}

/** It fails where a figure would be a part of what was asked for, and tells of those that are empty. */
export const checkWhole = async (request: Request, held: FilesHeld): Promise<Message[]> => [
  ...checkHeld(request, held),
  ...(await checkMonths(request, held)),
]

/** A table of a ready view (`br.obitos`) or of a dataset (`datasus/sih-rd`). */
export const tabulate = (name: string, options: TabOptions = {}): Promise<Tabulation> =>
  inRun(options, async () => {
    const request = await requestOf(await subjectOf(name, options), options)
    const held = new FilesHeld(request)
    const unheld = await checkWhole(request, held)
    const {
      rowTotals: _,
      grandTotal: __,
      unsummed: ___,
      ...table
    } = await tabulation(request, options.allRows ?? false, held)
    return { ...table, ...warned([...table.warningMessages, ...unheld]) }
  })

/** Its `sql`, without running it. That of a table that would be refused is refused too. */
export const tabulationSql = (name: string, options: TabOptions = {}): Promise<string> =>
  inRun(options, async () => {
    const request = await requestOf(await subjectOf(name, options), options)
    await checkWhole(request, new FilesHeld(request))
    await checkUnmixed(request)
    return tableSql(request, true)
  })
