// Where a table has rows, by period and state, and when each column has values.
import { statSync } from 'node:fs'
import { jsonKey, overviewOf, readCommitted, StandardKey } from '../../lake/index.js'
import { sumOf } from '../../platform/index.js'
import { STATES, stateOfCode } from '../../sources/index.js'
import type { QueryOptions } from '../query/query-session.js'
import { type Axes, type Count, countByScan, countFooters, tooManyValues } from './coverage-counts.js'
import { timeAxisOf } from './periods.js'
import { columnsOf, type LakeTable, readableFooters, type TableColumn } from './tables.js'

export interface NullShares {
  readonly column: string
  /** For each period, from 0 to 1. Null where it has no rows, or a footer does not say. */
  readonly shares: readonly (number | null)[]
  /** The first period in which a column that was mostly filled is all but empty. */
  readonly emptiedIn: string | null
}

export interface Coverage {
  readonly axes: Axes
  readonly choices: Readonly<Record<keyof Axes, readonly string[]>>
  /** An empty period or state holds the rows that have none. */
  readonly periods: readonly string[]
  readonly states: readonly { readonly state: string; readonly rows: readonly number[] }[]
  /** The columns that emptied come first. */
  readonly nulls: readonly NullShares[]
}

const STATE_COLUMN = /(^|_)(uf|estado(?!_civ))(_|$)/i
/** Dates that a row mentions, and that are not when it happened. */
const NOT_THE_EVENT = /venc|nasc|valid|matur|birth|expir|due/
const SMALL = { files: 500, bytes: 100e6 }
const [FILLED, EMPTY] = [0.5, 0.99]
const [MOST_STATES, MOST_PERIODS] = [100, 1000]

/** The columns whose values a dataset's folders and footers give. */
function indexedColumns({ dir, delta }: LakeTable, columns: readonly TableColumn[]): string[] {
  if (delta) return []
  const footer = readCommitted(dir, (parquets) => readableFooters(parquets).next().value?.[1])
  const members = footer && jsonKey<string[]>(footer.keyValues, StandardKey.memberColumns, 'list')
  const partitions = columns.filter(({ isPartition, type }) => isPartition && type !== 'date')
  return ['', ...partitions.map(({ name }) => name), ...(members || [])]
}

function isLarge({ dir }: LakeTable): boolean {
  return readCommitted(
    dir,
    (files) => files.size > SMALL.files || sumOf(files.values(), (path) => statSync(path).size) > SMALL.bytes,
  )
}

function nullSharesOf(column: string, shares: (number | null)[], periods: readonly string[]): NullShares {
  const filledAt = shares.findIndex((share) => share !== null && share <= FILLED)
  const isEmptied = (period: string, at: number): boolean =>
    period !== '' && at > filledAt && (shares[at] ?? 0) >= EMPTY
  return { column, shares, emptiedIn: (filledAt >= 0 && periods.find(isEmptied)) || null }
}

/** Where most states have rows, one that has none at all is a gap too. */
function stateAxisOf(seen: readonly string[]): string[] {
  const isNational = [...STATES].filter((state) => seen.includes(state.toUpperCase())).length > STATES.size / 2
  const named = [...new Set([...seen, ...(isNational ? [...STATES].map((state) => state.toUpperCase()) : [])])]
  return named.sort((a, b) => Number(a === '') - Number(b === '') || a.localeCompare(b))
}

type Totals = Map<string, { readonly rows: Map<string, number>; readonly nulls: number[] }>

function add(totals: Totals, { period, rows, nulls }: Count): void {
  const total = totals.get(period) ?? { rows: new Map<string, number>(), nulls: nulls.map(() => 0) }
  for (const [state, count] of rows) {
    const name = (state.length === 2 && stateOfCode(state)) || state.toUpperCase()
    total.rows.set(name, count + (total.rows.get(name) ?? 0))
  }
  for (const [at, count] of nulls.entries()) total.nulls[at] = count + (total.nulls[at] ?? 0)
  totals.set(period, total)
}

export async function coverageOf(table: LakeTable, asked: Partial<Axes>, options: QueryOptions): Promise<Coverage> {
  const columns = await columnsOf(table)
  const indexed = indexedColumns(table, columns)
  const named = (fits: (column: TableColumn) => boolean): string[] => columns.filter(fits).map(({ name }) => name)
  const choices = {
    period: [
      ...named(({ name }) => /^(ano|periodo)$/.test(name)),
      ...named(({ type }) => /^(date|timestamp)/.test(type)).sort(
        (a, b) => Number(NOT_THE_EVENT.test(a)) - Number(NOT_THE_EVENT.test(b)),
      ),
    ],
    // `uf` and `sg_uf` are likelier to be the row's own state than `uf_nascimento`.
    state: named(({ name }) => STATE_COLUMN.test(name)).sort((a, b) => a.length - b.length),
  }
  // A scan of a large dataset takes minutes, so where the folders give a period, one is made only when asked for.
  // One damaged file would fail it.
  const avoidsScan =
    choices.period.some((name) => indexed.includes(name)) && (isLarge(table) || overviewOf(table).problems.length > 0)
  const pick = (axis: keyof Axes): string =>
    ['', ...choices[axis]].find((name) => name === asked[axis]) ??
    choices[axis].find((name) => indexed.includes(name)) ??
    (avoidsScan ? '' : (choices[axis][0] ?? ''))
  const axes = { period: pick('period'), state: pick('state') }
  const isIndexed = indexed.includes(axes.period) && indexed.includes(axes.state)
  const seen: Totals = new Map()
  for await (const count of isIndexed ? countFooters(table, axes, columns) : countByScan(table, axes, columns, options))
    add(seen, count)

  const { periods, placeOf } = timeAxisOf([...seen.keys()])
  const totals: Totals = new Map()
  for (const [period, { rows, nulls }] of seen) add(totals, { period: placeOf(period), rows: [...rows], nulls })
  const states = stateAxisOf([...totals.values()].flatMap(({ rows }) => [...rows.keys()]))
  if (states.length > MOST_STATES && asked.state === undefined)
    return coverageOf(table, { ...axes, state: '' }, options)
  if (states.length > MOST_STATES || periods.length > MOST_PERIODS) throw tooManyValues()
  const byPeriod = periods.map((period) => totals.get(period))
  const sizes = byPeriod.map((total) => sumOf(total?.rows.values() ?? [], Number))
  const nulls = columns.map(({ name }, at) => {
    const shares = byPeriod.map((total, place) => (total?.nulls[at] ?? 0) / (sizes[place] ?? 0))
    return nullSharesOf(
      name,
      shares.map((share) => (Number.isNaN(share) ? null : share)),
      periods,
    )
  })
  return {
    ...{ axes, choices, periods },
    states: states.map((state) => ({ state, rows: byPeriod.map((total) => total?.rows.get(state) ?? 0) })),
    nulls: nulls.sort((a, b) => Number(!a.emptiedIn) - Number(!b.emptiedIn)),
  }
}
