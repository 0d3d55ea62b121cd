import { basename, dirname, posix } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { type Partition, partitionIn } from '../../lake/index.js'
import { errorOf, groupBy, isRecord, type LagoaError, type Message, msg } from '../../platform/index.js'
import { loadDeclared, snapshotsOf, type View } from '../../sources/index.js'
import { locate, type Node } from '../query/located.js'
import { nodesOf, tableNameOf } from '../query/query-reach.js'
import type { OpenedView } from '../query/view-catalog.js'
import { monthOf, partialMonths, shareHeld } from './months.js'
import { mayHold, tablesIn } from './script.js'

// Each period of a snapshot repeats the whole stock, so a count or a join over several would multiply it.

export interface Stock {
  /** As the query names it. */
  readonly table: string
  /** Those that name a period. */
  readonly columns: readonly string[]
  readonly parquets: readonly string[]
  /** Of a dataset: `source/dataset`. */
  readonly dataset?: string
}

const ADDS_UP =
  /^(count(_star|_?if)?|f?sum\w*|avg|mean|median|mode|list|array_agg|string_agg|histogram|product|approx_\w+|quantile\w*|stddev\w*|var\w*|weighted_avg|wavg)$/
/** Other columns of a view that tell its period. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  ano_arquivo: ['ano'],
  mes_arquivo: ['mes'],
  _file: ['ano', 'mes', 'trimestre'],
}

const addsUp = (node: Node): boolean => node.type === 'PIVOT' || ADDS_UP.test(String(node.function_name).toLowerCase())
const joins = (node: Node): boolean => node.type === 'JOIN' || node.class === 'SUBQUERY'
const lower = (names: unknown): string[] => ((names ?? []) as string[]).map((name) => name.toLowerCase())
const plain = (names: readonly string[]): string[] => names.flatMap((name) => SYNONYMS[name] ?? name)

/** The columns that these nodes name. With `own`, only those that may be that table's. */
const namesIn = (nodes: readonly Node[], own?: string): string[] =>
  plain(
    nodes.flatMap((node) => {
      const [name = [], owner = own] = lower(node.column_names).reverse()
      return [own === undefined || owner === own ? name : [], lower(node.groups)].flat()
    }),
  )

/** Those by which a join pairs rows. They keep each pair in one period, and still let every period through. */
const pairedIn = (nodes: readonly Node[]): string[] =>
  plain(nodes.flatMap((node) => (node.ref_type === 'NATURAL' ? '_file' : lower(node.using_columns))))

function withoutPairings(nodes: readonly Node[]): Node[] {
  const sides = nodes.flatMap(({ type, left, right }) =>
    type === 'COMPARE_EQUAL' && [left, right].every((side) => isRecord(side) && side.column_names) ? [left, right] : [],
  )
  return nodes.filter((node) => !sides.includes(node))
}

/** The columns that a query groups by, or gives one value that only running it would tell. */
function keptApartIn(nodes: readonly Node[]): string[] {
  const underOr = new Set(nodes.flatMap((node) => (node.type === 'CONJUNCTION_OR' ? [...nodesOf(node)] : [])))
  const parts = nodes.flatMap((node) => {
    const isGrouped =
      node.aggregate_handling === 'FORCE_AGGREGATES' || (node.group_expressions as unknown[])?.length > 0
    const isFixed = (node.type === 'COMPARE_EQUAL' || node.subquery_type === 'ANY') && !underOr.has(node)
    return [
      isGrouped && [node.group_expressions, node.select_list],
      isFixed && node,
      node.partitions,
      node.pivots,
      { groups: node.groups },
    ]
  })
  return namesIn(withoutPairings([...nodesOf(parts)]))
}

/** Each with the Parquets that it has. */
const periodsOf = (parquets: readonly string[], columns: readonly string[]): [string, ...string[]][] => [
  ...groupBy(parquets.toSorted(), (path) => String(columns.map((name) => partitionOf(path)[name]))).values(),
]
const partitionOf = (parquet: string): Partition => partitionIn(posix.dirname(parquet))

/** The Parquets whose periods pass a query's own filter. */
const passing = ({ parquets, columns }: Stock, select: Node, own: string): string[] =>
  parquets.filter((path) =>
    mayHold(select.where_clause, own, (name, operator, value) => {
      const difference = columns.includes(name) ? Number(partitionOf(path)[name]) - Number(value) : Number.NaN
      return Number.isNaN(difference) || operator.includes(difference === 0 ? '=' : difference < 0 ? '<' : '>')
    }),
  )

async function refusal({ table, columns, dataset, parquets }: Stock): Promise<LagoaError> {
  const { views } = await loadDeclared(() => true)
  const isTwin = (view: View): boolean =>
    view.periods === 'latest' && (view.parts[0]?.dataset === dataset || `br.${view.name}_historico` === table)
  const view =
    [...views.values()].find(isTwin) ?? (dataset?.startsWith('rfb-cnpj/') ? views.get('estabelecimentos') : undefined)
  const periods = periodsOf(parquets, columns)
  const isWhole = ([path]: readonly string[]): boolean =>
    shareHeld(dataset ?? view?.parts[0]?.dataset ?? '', { parquets }, monthOf(path ?? '')) === 1
  const example = partitionOf((periods.findLast(isWhole) ?? periods[0])?.[0] ?? '')
  const filter = columns
    .map((name) => `${name} = ${dataset && name === 'mes' ? `'${example[name]}'` : Number(example[name])}`)
    .join(' AND ')
  const hint = msg('view.name-the-period', { filter, view: view ? `br.${view.name}` : 'none' })
  return errorOf('query-failed', 'view.several-periods', { table, count: periods.length }, hint)
}

/** Refuses a script that names no period. Tells of one that names several and adds them up, and which Parquets it reads. */
export async function checkPeriods(
  connection: DuckDBConnection,
  statements: readonly string[],
  all: readonly Stock[],
): Promise<{ notices: Message[]; read: Map<Stock, string[]> }> {
  const stocks = all.filter(({ parquets, columns }) => periodsOf(parquets, columns).length > 1)
  const [notices, read] = [[] as Message[], new Map<Stock, string[]>()]
  for (const statement of stocks.length > 0 ? statements : []) {
    const { nodes } = await locate(connection, statement)
    const uses = nodes.flatMap((select) =>
      tablesIn(select.from_table).flatMap((table) => {
        const stock = stocks.find((each) => each.table === tableNameOf(table))
        return stock ? { select, stock, own: String(table.alias || table.table_name).toLowerCase() } : []
      }),
    )
    const isAdded = nodes.some(addsUp)
    for (const { select, stock, own } of uses) {
      const parquets = passing(stock, select, own)
      const count = periodsOf(parquets, stock.columns).length
      const tell = (names: readonly string[]): boolean =>
        periodsOf(
          parquets,
          stock.columns.filter((name) => names.includes(name)),
        ).length === count
      read.set(stock, [...(read.get(stock) ?? []), ...parquets])
      if (!isAdded && !nodes.some(joins)) continue
      // With no other stock, a name anywhere in the query is this one's.
      const near = [...nodesOf({ ...select, cte_map: null })]
      const isNamed = tell(
        uses.length === 1 ? [...namesIn(nodes), ...pairedIn(nodes)] : [...namesIn(near, own), ...pairedIn(near)],
      )
      if (!isNamed || (isAdded && !tell(namesIn(withoutPairings(nodes))))) throw await refusal(stock)
      if (isAdded && !tell(keptApartIn(nodes))) notices.push(msg('view.periods-added', { table: stock.table }))
    }
  }
  return { notices: notices.slice(0, 1), read }
}

/** For the datasets that a script reads by their own names. Gives what must be said of them. */
export async function checkSnapshots(
  connection: DuckDBConnection,
  statements: readonly string[],
  views: readonly OpenedView[],
): Promise<Message[]> {
  const stocks = views.flatMap(({ name: table, dir, dataset: stored }) => {
    const dataset = `${basename(dirname(dir))}/${basename(dir)}`
    const { columns } = snapshotsOf(dataset) ?? {}
    return stored && columns ? { table, dataset, columns, parquets: stored.parquets } : []
  })
  const { notices, read } = await checkPeriods(connection, statements, stocks)
  const partial = Array.from(
    groupBy(stocks, ({ dataset }) => dataset),
    ([name, [stock]]) => partialMonths(name, { parquets: read.get(stock) ?? stock.parquets }),
  )
  return [...notices, ...partial.flat()]
}
