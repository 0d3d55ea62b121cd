import { basename, dirname, posix } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { type Partition, partitionIn } from '../../lake/index.js'
import { errorOf, groupBy, type LagoaError, type Message, msg } from '../../platform/index.js'
import { loadDeclared, snapshotsOf, type View } from '../../sources/index.js'
import { nodesOf, parseQuery, tableNameOf } from '../query/query-reach.js'
import type { OpenedView } from '../query/view-catalog.js'
import { partialMonths } from './months.js'
import { tablesIn } from './script.js'

// Each period of a snapshot repeats the whole stock, so a count or a join over several would multiply it.

type Node = Record<string, unknown>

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
/** DuckDB gives its parse of a SELECT only. */
const AROUND_A_QUERY = /^\s*(?:create\b.*?\bas\b|insert\s+into\s+\S+)(?<tail>.*)$|^\s*copy\s*(?<inner>\(.*\))\s*to\s/is
/** Other columns of a view that tell its period. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  ano_arquivo: ['ano'],
  mes_arquivo: ['mes'],
  _file: ['ano', 'mes', 'trimestre'],
}

const combines = (node: Node): boolean =>
  node.type === 'JOIN' || node.class === 'SUBQUERY' || ADDS_UP.test(String(node.function_name).toLowerCase())

/** The columns that a query names of one of its tables. `isAlone` where no other is a stock, so a bare name is its. */
function columnsNamed(table: Node, select: Node, all: readonly Node[], isAlone: boolean): string[] {
  const own = String(table.alias || table.table_name).toLowerCase()
  return (isAlone ? all : [...nodesOf({ ...select, cte_map: null })]).flatMap((node) => {
    if (node.ref_type === 'NATURAL') return '_file'
    const [name, owner = own] = ((node.column_names ?? []) as string[]).map((each) => each.toLowerCase()).reverse()
    return name && (isAlone || owner === own)
      ? name
      : ((node.using_columns ?? []) as string[]).map((each) => each.toLowerCase())
  })
}

async function refusal({ table, columns, dataset }: Stock, periods: readonly Partition[]): Promise<LagoaError> {
  const { views } = await loadDeclared(() => true)
  const isLatest = (view: View): boolean =>
    view.periods !== undefined &&
    (view.parts.some((part) => part.dataset === dataset) || `br.${view.name}_historico` === table)
  const view =
    [...views.values()].find(isLatest) ?? (dataset?.startsWith('rfb-cnpj/') ? views.get('estabelecimentos') : undefined)
  const filter = columns
    .map(
      (name) =>
        `${name} = ${dataset && name === 'mes' ? `'${periods.at(-1)?.[name]}'` : Number(periods.at(-1)?.[name])}`,
    )
    .join(' AND ')
  const hint = msg('view.name-the-period', {
    filter,
    view: view?.periods === 'latest' ? `br.${view.name}` : 'none',
  })
  return errorOf('query-failed', 'view.several-periods', { table, count: periods.length }, hint)
}

export async function refuseMixedPeriods(
  connection: DuckDBConnection,
  statements: readonly string[],
  all: readonly Stock[],
): Promise<void> {
  const periodsOf = ({ parquets }: Stock, columns: readonly string[]): Partition[] => {
    const partitions = parquets.toSorted().map((path) => partitionIn(posix.dirname(path)))
    return [...new Map(partitions.map((each) => [String(columns.map((name) => each[name])), each])).values()]
  }
  const stocks = all.filter((stock) => periodsOf(stock, stock.columns).length > 1)
  for (const statement of stocks.length > 0 ? statements : []) {
    const { tail, inner } = AROUND_A_QUERY.exec(statement)?.groups ?? {}
    const nodes = [...nodesOf(await parseQuery(connection, tail ?? inner ?? statement))]
    const uses = nodes.flatMap((select) =>
      tablesIn(select.from_table).flatMap((table) => {
        const stock = stocks.find((each) => each.table === tableNameOf(table))
        return stock ? { select, table, stock } : []
      }),
    )
    for (const { select, table, stock } of nodes.some(combines) ? uses : []) {
      const named = columnsNamed(table, select, nodes, uses.length === 1).flatMap((name) => SYNONYMS[name] ?? name)
      const periods = periodsOf(stock, stock.columns)
      if (
        periodsOf(
          stock,
          stock.columns.filter((name) => named.includes(name)),
        ).length < periods.length
      )
        throw await refusal(stock, periods)
    }
  }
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
    return stored && columns ? { table, dataset, columns, stored, parquets: stored.parquets } : []
  })
  await refuseMixedPeriods(connection, statements, stocks)
  return Array.from(
    groupBy(stocks, ({ dataset }) => dataset),
    ([name, [{ stored }]]) => partialMonths(name, stored),
  ).flat()
}
