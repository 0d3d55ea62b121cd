// The rows that a figure must not add up: a total and its parts, two units, one stock twice.

import { allOf, errorOf, type LagoaError, type Message, msg, shellWord } from '../../platform/index.js'
import type { QueryValue } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { clashSql, type Guard } from '../sums/guards.js'
import { isCoded, type Measure, type Request, type Variable } from './request.js'
import { sqlName } from './subject.js'
import { appliesTo, axesOf, guardsOf } from './table-sql.js'

/** The figures that would mix rows, and so are left empty. */
export interface Mixed {
  /** Of each column, over the rows. */
  readonly totals: ReadonlySet<Measure>
  readonly rowTotals: boolean
  readonly grandTotal: boolean
}

const MIXED = {
  figures: 'tab.mixed-figures',
  periods: 'tab.mixed-periods',
  units: 'tab.mixed-units',
  codes: 'tab.mixed-codes',
} as const

const word = (text: string): string => (/^[\p{L}\d.,-]+$/u.test(text) ? text : shellWord(text))

/** Showing the column loses no rows, so it comes first. Only the latest period or revision is a value worth naming. */
function hintOf(name: string, guard: Guard, last: QueryValue | undefined, { filters }: Request): Message {
  const { why, totals, isNeverFiltered } = guard
  if (totals) return msg('tab.without-or-show', { name, example: word(`${name}!=${totals.join()}`) })
  if (isNeverFiltered) return msg('tab.show-apart', { name })
  // A second `=` filter would add to the first.
  if (filters.some(({ column, isOpen }) => column === name && !isOpen)) return msg('tab.show-or-replace', { name })
  return why === 'periods' || why === 'codes'
    ? msg('tab.fix-or-show', { name, example: `${name}=${word(String(last))}` })
    : msg('tab.show-or-choose', { name })
}

/** `ends` are the least and the greatest of the values that were mixed. */
export function mixedError(request: Request, guard: Guard, ends: readonly QueryValue[], measure = ''): LagoaError {
  const { column: name, why, per = [] } = guard
  if (!name) return errorOf('usage', 'tab.no-sum', { name: measure })
  const hint = hintOf(name, guard, ends.at(-1), request)
  return why === 'repeats'
    ? errorOf('usage', 'tab.mixed-repeats', { name, keys: allOf(per) }, hint)
    : errorOf('usage', MIXED[why], { name }, hint)
}

interface Check {
  readonly guard: Guard
  readonly measure?: Measure
  /** One figure has the rows that agree in these. */
  readonly by: readonly Variable[]
}

/** It gives one row, after its number, if some figure mixes rows. */
function checkSql({ guard, measure, by }: Check, at: number, { subject, filters }: Request): string {
  const shown = by.flatMap((each) => (isCoded(each) ? [] : [each.name, each.identity ?? []].flat()))
  const conditions = [...filters.map(({ sql }) => sql), ...(measure?.of ? [`${sqlName(measure.of)} IS NOT NULL`] : [])]
  return `SELECT ${at}, * FROM (${clashSql(guard, subject.sql, conditions, shown.map(sqlName))})`
}

async function failing(checks: readonly Check[], request: Request): Promise<Map<Check, QueryValue[]>> {
  if (checks.length === 0) return new Map()
  const sql = `${checks.map((check, at) => checkSql(check, at, request)).join(' UNION ALL ')}`
  const found = await allRows(`FROM (${sql}) ORDER BY 1`, { lakeDir: request.subject.lakeDir, isExact: true })
  return new Map(found.map(([at, ...ends]) => [checks[Number(at)] as Check, ends]))
}

/** For the guards that have `per`. It fails where a cell would mix rows. */
export async function mixedIn(request: Request): Promise<Mixed> {
  const { subject, measures, rows, column } = request
  const overAll = subject.guards.flatMap((guard) =>
    measures.flatMap((measure) => (guard.per && appliesTo(guard, measure) ? { guard, measure, by: [] } : [])),
  )
  const suspects = [...(await failing(overAll, request)).keys()]
  const [cells, columns] = [axesOf(request), column ? [column] : undefined]
  const levels = columns ? [cells, columns, rows] : [cells]
  const found = await failing(
    levels.flatMap((by) => suspects.map((check) => ({ ...check, by }))),
    request,
  )
  for (const [{ guard, measure, by }, ends] of found)
    if (by === cells) throw mixedError(request, guard, ends, measure?.of)
  const finer = [...found.keys()]
  return {
    totals: new Set(
      (columns ? finer.filter(({ by }) => by === columns) : suspects).flatMap(({ measure }) => measure ?? []),
    ),
    rowTotals: finer.some(({ by }) => by === rows),
    grandTotal: suspects.length > 0,
  }
}

/** For a table that is not run: it fails as running it would, by every guard. */
export async function checkUnmixed(request: Request): Promise<void> {
  const checks = guardsOf(request).map((guard) => ({ guard, by: [] }))
  for (const [{ guard }, ends] of await failing(checks, request)) throw mixedError(request, guard, ends)
  await mixedIn(request)
}
