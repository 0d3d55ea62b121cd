// A rate uses only the states and years that both of its sides cover, and only places that are whole.
import { errorOf, groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST, type ViewPart } from '../../sources/index.js'
import { allRows } from '../query/query.js'
import { isByOtherPlace } from '../tables/elsewhere.js'
import { accepted, monthsNamed, statesAsked } from '../tables/filters.js'
import { elsewhereNotices, partialError, spelt } from '../tables/unheld.js'
import { fetchHint } from '../views/lacking.js'
import { lateNotices, speltMonth } from '../views/months.js'
import { ownNameOf } from '../views/other-place.js'
import { heldIn } from '../views/stored.js'
import type { Plan, Side } from './plan.js'

/** One state in one year. */
export interface Cell {
  readonly year: number
  readonly uf: string
}

export interface Covered {
  /** Each with the numerator that counts it, by position. */
  readonly cells: readonly (Cell & { readonly side: number; readonly months: ReadonlySet<number> })[]
  /** Events of unknown state belong to the country, and to no part of it. */
  readonly isNational: boolean
  readonly notices: readonly Message[]
}

interface Holding extends Cell {
  readonly months: Set<number>
  isPreliminary: boolean
}

const ALL_STATES = STATE_LIST.map(({ uf }) => uf)
const keyOf = ({ year, uf }: Cell): string => `${year} ${uf}`

/** DuckDB makes a join of a long list. */
export function yearsSql(years: readonly number[]): string {
  const ends = years.filter((year) => !years.includes(year + 1)).sort()
  const starts = years.filter((year) => !years.includes(year - 1)).sort()
  return `(${starts.map((year, at) => (year === ends[at] ? `ano = ${year}` : `ano BETWEEN ${year} AND ${ends[at]}`)).join(' OR ')})`
}

/** Causes are asked for by one revision's codes, under which the other's files would count as zero. */
function fits({ constants = {} }: ViewPart, side: Side, { filters, by, events }: Plan): boolean {
  const causes = [...by, ...filters.map(({ column }) => column)].some((name) => events.columns.get(name)?.within)
  const codes = filters.filter(({ column }) => /^cid(_categoria)?$/.test(column)).flatMap(({ values }) => values)
  const isOld = codes.length > 0 ? codes.every((code) => /^\d/.test(code)) : !accepted(filters, 'cid_revisao', 10)
  const only: Record<string, unknown> = { ...(causes && { cid_revisao: isOld ? 9 : 10 }), ...side.only }
  return Object.entries(constants).every(([name, value]) =>
    name in (side.only ?? {})
      ? only[name] === value
      : (only[name] ?? value) === value && accepted(filters, name, value),
  )
}

function byFiles(side: Side, plan: Plan): Map<string, Holding> {
  const { needs, name } = plan.indicator
  const asked = side.declared.parts.filter((part) => fits(part, side, plan))
  if (needs && side !== plan.denominator && asked.length !== 1)
    throw errorOf('usage', 'indicator.needs', { name, column: needs })
  const holdings = new Map<string, Holding>()
  for (const { part, dataset } of plan.shelf.partsOf(side.declared)) {
    for (const { year, month, uf, isPreliminary } of dataset && asked.includes(part)
      ? heldIn(dataset, part.regions)
      : []) {
      for (const state of uf ? [uf] : ALL_STATES) {
        const holding = holdings.get(keyOf({ year, uf: state })) ?? {
          year,
          uf: state,
          months: new Set(),
          isPreliminary,
        }
        holding.months.add(month)
        holding.isPreliminary ||= isPreliminary
        holdings.set(keyOf(holding), holding)
      }
    }
  }
  return holdings
}

/** A file of population may be of some states, and may lack sexes or ages. */
async function byRows(
  { view, declared }: Side,
  { by, filters, indicator, denominator, lakeDir }: Plan,
  years: readonly number[],
): Promise<Map<string, Holding>> {
  const used = [...by, ...filters.map(({ column }) => column), ...(denominator.where?.match(/\w+/g) ?? [])]
  const details = [...used, ...(indicator.standard ? ['faixa_etaria'] : [])].flatMap(
    (name) => declared.columns[name]?.isKnown ?? [],
  )
  const sql = `SELECT ano, uf FROM br.${view} WHERE ${yearsSql(years)} GROUP BY ALL HAVING ${['true', ...details].join(' AND ')}`
  const rows = years.length > 0 ? ((await allRows(sql, { lakeDir, isExact: true })) as [number, string][]) : []
  return new Map(
    rows.map(([year, uf]) => [keyOf({ year, uf }), { year, uf, months: new Set([0]), isPreliminary: false }]),
  )
}

export async function coveredBy(plan: Plan): Promise<Covered> {
  const { by, filters, numerators, denominator, indicator } = plan
  const places = filters.filter(({ ownName }) => ownName === 'codigo_ibge6')
  const [wanted, thisYear] = [statesAsked(filters), new Date().getFullYear()]
  const isAsked = ({ year, uf }: Cell): boolean => wanted.includes(uf) && accepted(filters, 'ano', year)
  const above = new Map<string, Holding & { side: number }>()
  for (const [side, numerator] of [...numerators.entries()].reverse())
    for (const [key, holding] of byFiles(numerator, plan)) if (isAsked(holding)) above.set(key, { ...holding, side })
  const years = [...new Set(Array.from(above.values(), ({ year }) => year))]
  const below = plan.isShare
    ? above
    : denominator.declared.weight
      ? await byRows(denominator, plan, years)
      : byFiles(denominator, plan)

  const both = [...above.values()].filter((cell) => below.has(keyOf(cell)))
  const isByState = by.some((name) =>
    /^(uf|municipio|municipio_codigo|codigo_ibge6)$/.test(ownNameOf(plan.events.view, name)),
  )
  const groupOf = (uf: string): string | undefined =>
    isByState ? uf : by.includes('regiao') ? STATE_LIST.find((state) => state.uf === uf)?.region : ''
  const present = groupBy(both, ({ year, uf }) => `${year} ${groupOf(uf)}`)
  const isWhole = ({ year, uf }: Cell): boolean =>
    present.get(`${year} ${groupOf(uf)}`)?.length === wanted.filter((other) => groupOf(other) === groupOf(uf)).length
  const cells = both.filter(isWhole)

  const unpaired = [...above.values()].filter((cell) => !below.has(keyOf(cell)))
  const partial = both.filter((cell) => !isWhole(cell))
  const sidesOf = (cell: Holding): Holding[] => [cell, below.get(keyOf(cell)) as Holding]
  const early = cells.filter((cell) => sidesOf(cell).some(({ isPreliminary }) => isPreliminary))
  const isOfMonths =
    denominator.declared.periods === 'latest' || [...by, ...filters.map(({ column }) => column)].includes('mes')
  const short = cells.filter(({ months }) => !isOfMonths && !months.has(0) && months.size < 12)
  const { until = Infinity } = indicator
  if (cells.some(({ year }) => year > until))
    throw errorOf('usage', 'indicator.rule-ends', { name: indicator.name, year: String(until) })
  const named = filters.some(({ column }) => column === 'ano')
    ? Array.from({ length: 200 }, (_, at) => 1900 + at).filter((year) => accepted(filters, 'ano', year))
    : []
  const expected = [...new Set([...years, ...(named.length < 60 ? named : [])])].flatMap((year) =>
    wanted.map((uf) => ({ year, uf })),
  )
  const unheld = expected.filter((cell) => !above.has(keyOf(cell)))
  // A state that no year has is named once, and a year that gives no row is already named.
  const unseen = wanted.filter((uf) => ![...above.values()].some((cell) => cell.uf === uf))
  const isShownYear = (year: number): boolean => !years.includes(year) || cells.some((cell) => cell.year === year)
  const gaps = unheld.filter(({ year, uf }) => !unseen.includes(uf) && isShownYear(year))
  const unsummed = indicator.denominator || by.includes('ano') ? [] : gaps.filter(({ year }) => year <= thisYear)
  if (cells.length > 0 && unsummed.length > 0) throw partialError(spelt(unsummed, wanted))
  // A rate of some of the named years would pass for that of them all.
  const [shown, usable] = [new Set(cells.map(({ uf }) => groupOf(uf))), new Set(both.map(keyOf))]
  const isOfPeriod =
    indicator.denominator && !by.includes('ano') && filters.some(({ column, isOpen }) => column === 'ano' && !isOpen)
  const unpooled = expected.filter(
    (cell) => cell.year <= thisYear && shown.has(groupOf(cell.uf)) && !usable.has(keyOf(cell)),
  )
  if (isOfPeriod && unpooled.length > 0)
    throw errorOf('not-found', 'indicator.part-of-period', { cells: spelt(unpooled, wanted) })
  const months = indicator.denominator || by.includes('mes') || denominator.declared.periods ? [] : monthsNamed(filters)
  const absent = cells.flatMap((cell) =>
    cell.months.has(0)
      ? []
      : months.flatMap((month) => (cell.months.has(month) ? [] : speltMonth(100 * cell.year + month))),
  )
  if (absent.length > 0) throw partialError(someOf([...new Set(absent)], 8))
  const [top, bottom] = [`br.${numerators[0]?.view}`, `br.${denominator.view}`]
  const notice = (some: readonly Cell[], make: (cells: ReturnType<typeof spelt>) => Message): Message[] =>
    some.length > 0 ? [make(spelt(some, wanted))] : []
  const notices = [
    ...notice(unpaired, (cells) => msg('indicator.uncovered', { cells, view: bottom })),
    ...(unseen.length > 0 ? [msg('indicator.uncovered', { cells: unseen.join(' '), view: top })] : []),
    ...notice(gaps, (cells) => msg('indicator.uncovered', { cells, view: top })),
    ...notice(partial, (cells) => msg('indicator.part-of-place', { cells })),
    ...notice(early, (cells) => msg('indicator.preliminary', { cells })),
    ...notice(short, (cells) => msg('indicator.part-of-year', { cells })),
    ...numerators.flatMap(({ declared }) =>
      lateNotices(
        declared,
        plan.shelf.partsOf(declared),
        cells.map(({ year }) => year),
      ),
    ),
    ...(denominator.declared.isFiledByOccurrence && isByOtherPlace(denominator.declared, by, filters)
      ? elsewhereNotices(
          denominator.declared,
          [...byFiles(denominator, plan).values()].filter(({ year }) => years.includes(year)),
        )
      : []),
    ...(by.includes('ano') || new Set(cells.map(({ year }) => year)).size < 2
      ? []
      : notice(cells, (cells) => msg(indicator.denominator ? 'indicator.pooled' : 'indicator.years-added', { cells }))),
  ]
  if (cells.length > 0)
    return {
      cells,
      notices,
      isNational: groupOf('DF') === '' && wanted.length === ALL_STATES.length && places.length === 0,
    }
  if (partial.length > 0)
    throw errorOf('not-found', 'indicator.no-whole-place', { name: indicator.name, cells: spelt(partial, wanted) })
  const [side, lacking] = unpaired.length > 0 ? [denominator, unpaired] : [numerators[0] as Side, unheld]
  const datasets = side.declared.parts.flatMap((part) => (fits(part, side, plan) && part.dataset) || [])
  const facts = {
    name: indicator.name,
    view: `br.${side.view}`,
    isNamed: lacking.length > 0,
    cells: spelt(lacking, wanted),
  }
  throw errorOf('not-found', 'indicator.no-cover', facts, fetchHint(datasets, plan.lakeDir))
}
