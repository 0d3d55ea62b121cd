// Rates and shares, by their declarations.

import { lakeRoot } from '../../lake/index.js'
import {
  inRun,
  localPath,
  type Message,
  msg,
  ownText,
  sumOf,
  type Warned,
  warned,
  withoutAccents,
} from '../../platform/index.js'
import { type Indicator, loadDeclared } from '../../sources/index.js'
import type { QueryValue } from '../../tables/index.js'
import { allRows } from '../query/query.js'
import { type Interval, replicateInterval } from '../tables/weights.js'
import { coveredBy } from './coverage.js'
import { gammaInterval, poissonInterval, shareInterval } from './intervals.js'
import { type IndicatorOptions, indicatorCalled, type Plan, planOf } from './plan.js'
import { rateSql, shownBy } from './rate-sql.js'
import { sumSql, totalSql } from './sum-sql.js'

export interface IndicatorEntry {
  readonly name: string
  readonly title: string
  readonly titleMessage: Message
  readonly definition: string
  readonly definitionMessage: Message
  /** Who defines it. */
  readonly source: string
  readonly per: number
  /** The views that it reads. */
  readonly views: readonly string[]
}

/** The `by` columns come first. */
export interface IndicatorRow extends Readonly<Record<string, string | number | boolean | null>> {
  readonly numerador: number
  /** Null in a total. */
  readonly denominador: number | null
  readonly valor: number
  /** Null for a register's total or mean, which chance has no part in. */
  readonly ic_inferior: number | null
  readonly ic_superior: number | null
}

export interface IndicatorResult extends IndicatorEntry, Warned {
  /** The columns that start each row. */
  readonly labels: readonly string[]
  readonly rows: readonly IndicatorRow[]
  /** The states and years that the rows come from. */
  readonly covered: readonly { readonly ano: number; readonly uf: string }[]
  /** It gives the same rows, without their intervals. */
  readonly sql: string
}

export function entryOf({ name, title, definition, source, per, numerator, denominator }: Indicator): IndicatorEntry {
  const [titleMessage, definitionMessage] = [ownText(title), ownText(definition)]
  const views = [...new Set([...numerator, ...(denominator ? [denominator] : [])].map(({ view }) => `br.${view}`))]
  return { name, title: title.en, titleMessage, definition: definition.en, definitionMessage, source, per, views }
}

export const listIndicators = async (): Promise<IndicatorEntry[]> =>
  Array.from((await loadDeclared()).indicators.values(), entryOf)

/** SQL sorts `10-14` before `5-9`. */
export function inOrder(rows: IndicatorRow[], plan: Plan): IndicatorRow[] {
  const names = shownBy(plan)
  const rank = (row: IndicatorRow, name: string): string | number => {
    const labels = name === 'uf' ? undefined : plan.events.columns.get(name)?.labels
    const value = row[name] ?? '\uffff'
    return labels?.indexOf(String(value)) ?? (typeof value === 'number' ? value : withoutAccents(String(value)))
  }
  const ranked = rows.map((row) => ({ row, ranks: names.map((name) => rank(row, name)) }))
  ranked.sort((a, b) => {
    const at = a.ranks.findIndex((each, place) => each !== b.ranks[place])
    return at < 0 ? 0 : (a.ranks[at] as string) < (b.ranks[at] as string) ? -1 : 1
  })
  return ranked.map(({ row }) => row)
}

/** Threads add doubles in any order, which changes their last digits. */
const steady = (value: number): number => Number(value.toPrecision(12))

type Figures = readonly [numerador: number, denominador: number | null, valor: number, interval: Interval | null]

/** Undefined where the group has no denominator. */
function rateIn(row: readonly QueryValue[], { per, indicator, isShare }: Plan): Figures | undefined {
  const [numerador = 0, denominador = 0, valor = 0, , variance = 0, heaviest = 0] = row.map(Number)
  if (!(denominador > 0)) return undefined
  const [low, high] = indicator.standard
    ? gammaInterval(valor / per, variance, heaviest)
    : (isShare ? shareInterval : poissonInterval)(numerador, denominador)
  return [numerador, denominador, valor, [per * low, per * high]]
}

function sumIn([above, below, value, replicates]: readonly QueryValue[], { indicator }: Plan): Figures | undefined {
  if (indicator.denominator && !(Number(below) > 0)) return undefined
  const interval = replicateInterval(
    Number(value),
    (replicates as QueryValue[]).map((each) => Number(each ?? Number.NaN)),
  )
  return [
    Number(above),
    below === null ? null : Number(below),
    Number(value),
    interval && [Math.max(0, interval[0]), interval[1]],
  ]
}

export async function computePlan(plan: Plan): Promise<IndicatorResult> {
  const { lakeDir } = plan
  const covered = await coveredBy(plan)
  const [names, { per, indicator }, notices] = [shownBy(plan), plan, [...covered.notices]]
  const [sqlOf, figuresIn] = indicator.isSum ? [sumSql, sumIn] : [rateSql, rateIn]
  const found = await allRows(sqlOf(plan, covered, false), {
    lakeDir,
    isExact: true,
    onNotice: (notice) => notices.push(notice),
  })
  const rows = found.flatMap((row): IndicatorRow[] => {
    const figures = figuresIn(row.slice(names.length), plan)
    if (!figures) return []
    const [numerador, denominador, valor, interval] = figures
    const [ic_inferior = null, ic_superior = null] = interval?.map(steady) ?? []
    const groups = Object.fromEntries(names.map((each, at) => [each, row[at] as string]))
    const value = indicator.denominator ? steady(valor) : valor
    return [Object.assign(groups, { numerador, denominador, valor: value, ic_inferior, ic_superior })]
  })
  if (rows.length === 0) notices.push(msg('tab.no-rows'))
  const events = indicator.isSum ? 0 : sumOf(found, (row) => Number(row[names.length + 3]))
  if (events > 0) notices.push(msg('indicator.unpaired-events', { events }))
  if (plan.events.view?.replicates && rows.some(({ ic_inferior }) => ic_inferior === null))
    notices.push(msg('tab.no-replicates'))
  return {
    ...{ ...entryOf(indicator), per, labels: names, rows: inOrder(rows, plan), sql: sqlOf(plan, covered, true) },
    covered: covered.cells.map(({ year: ano, uf }) => ({ ano, uf })),
    ...warned(notices),
  }
}

/** It fails where the lake covers no place whole, on both sides, in any year. */
export const computeIndicator = (name: string, options: IndicatorOptions = {}): Promise<IndicatorResult> =>
  inRun(options, async () => computePlan(await planOf(name, localPath(options.lakeDir ?? lakeRoot()), options)))

/** Its `sql`, without running it. */
export async function indicatorSql(
  name: string,
  options: IndicatorOptions & { readonly lakeDir: string },
): Promise<string> {
  const plan = await planOf(name, options.lakeDir, options)
  return (plan.indicator.isSum ? sumSql : rateSql)(plan, await coveredBy(plan), true)
}

/** The queries of a total, `sql` for its rows and `forReader` to print, and their warnings. Undefined for a rate or a mean. */
export async function totalQuery(
  name: string,
  options: IndicatorOptions,
): Promise<(Warned & { sql: string; forReader: string }) | undefined> {
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  if ((await indicatorCalled(name, lakeDir)).indicator.denominator) return undefined
  const plan = await planOf(name, lakeDir, options)
  const covered = await coveredBy(plan)
  return { sql: totalSql(plan, covered), forReader: sumSql(plan, covered, true), ...warned(covered.notices) }
}
