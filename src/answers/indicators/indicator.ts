// Rates and shares, by their declarations.
import { lakeRoot } from '../../lake/index.js'
import { inRun, localPath, type Message, msg, ownText, sumOf, type Warned, warned } from '../../platform/index.js'
import { type Indicator, loadDeclared } from '../../sources/index.js'
import { allRows } from '../query/query.js'
import { coveredBy } from './coverage.js'
import { gammaInterval, type Interval, poissonInterval, shareInterval } from './intervals.js'
import { type IndicatorOptions, type Plan, planOf } from './plan.js'
import { rateSql, shownBy } from './rate-sql.js'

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
  readonly denominador: number
  readonly valor: number
  readonly ic_inferior: number
  readonly ic_superior: number
}

export interface IndicatorResult extends IndicatorEntry, Warned {
  readonly rows: readonly IndicatorRow[]
  /** The states and years that the rows come from. */
  readonly covered: readonly { readonly ano: number; readonly uf: string }[]
  /** It gives the same rows, without their intervals. */
  readonly sql: string
}

export function entryOf({ name, title, definition, source, per, numerator, denominator }: Indicator): IndicatorEntry {
  const [titleMessage, definitionMessage] = [ownText(title), ownText(definition)]
  const views = [...new Set([...numerator, denominator].map(({ view }) => `br.${view}`))]
  return { name, title: title.en, titleMessage, definition: definition.en, definitionMessage, source, per, views }
}

export const listIndicators = async (): Promise<IndicatorEntry[]> =>
  Array.from((await loadDeclared()).indicators.values(), entryOf)

/** SQL sorts `10-14` before `5-9`. */
function inOrder(rows: IndicatorRow[], plan: Plan): IndicatorRow[] {
  const names = shownBy(plan)
  const rank = (row: IndicatorRow, name: string): string | number => {
    const labels = name === 'uf' ? undefined : plan.events.columns.get(name)?.labels
    const value = row[name] ?? '\uffff'
    return (
      labels?.indexOf(String(value)) ??
      (typeof value === 'number' ? value : String(value).normalize('NFD').replace(/\p{M}/gu, ''))
    )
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

async function compute(name: string, options: IndicatorOptions): Promise<IndicatorResult> {
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const plan = await planOf(name, lakeDir, options)
  const covered = await coveredBy(plan)
  const [names, { per, indicator }] = [shownBy(plan), plan]
  const found = await allRows(rateSql(plan, covered, false), { lakeDir, isExact: true })
  const rows = found.flatMap((row): IndicatorRow[] => {
    const [numerador = 0, denominador = 0, valor = 0, , variance = 0, heaviest = 0] = row
      .slice(names.length)
      .map(Number)
    if (!(denominador > 0)) return []
    const [low, high]: Interval = indicator.standard
      ? gammaInterval(valor / per, variance, heaviest)
      : (plan.isShare ? shareInterval : poissonInterval)(numerador, denominador)
    const groups = Object.fromEntries(names.map((each, at) => [each, row[at] as string]))
    return [
      {
        ...groups,
        numerador,
        denominador,
        valor: steady(valor),
        ic_inferior: steady(per * low),
        ic_superior: steady(per * high),
      },
    ]
  })
  const events = sumOf(found, (row) => Number(row[names.length + 3]))
  return {
    ...{ ...entryOf(indicator), per, rows: inOrder(rows, plan), sql: rateSql(plan, covered, true) },
    covered: covered.cells.map(({ year: ano, uf }) => ({ ano, uf })),
    ...warned([...covered.notices, ...(events > 0 ? [msg('indicator.unpaired-events', { events })] : [])]),
  }
}

/** It fails where the lake covers no place whole, on both sides, in any year. */
export const computeIndicator = (name: string, options: IndicatorOptions = {}): Promise<IndicatorResult> =>
  inRun(options, () => compute(name, options))
