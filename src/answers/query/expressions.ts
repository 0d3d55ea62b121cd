// Questions about an expression of DuckDB's parse.
import type { DuckDBConnection } from '@duckdb/node-api'
import { isRecord } from '../../platform/index.js'
import type { Node } from './located.js'
import { nodesOf } from './query-reach.js'

export type Kind = 'count' | 'sum' | 'mean'

const KINDS: readonly (readonly [Kind, RegExp])[] = [
  ['count', /^count_star$/],
  ['sum', /^(f?sum(kahan)?|kahan_sum)$/],
  ['mean', /^(f?avg|(geo(metric_)?)?mean|median|weighted_avg|wavg|\w*quantile\w*)$/],
]
const OTHER_AGGREGATES =
  /^(count(_?if)?|min|max|first|last|any_value|arbitrary|mode|list|product|corr|histogram|group_concat|grouping|(min|max)_by|arg_?m(in|ax)\w*|\w+_agg|listagg|(approx|bool|covar|regr|var)_\w+|stddev\w*|variance)$/

export const listOf = (value: unknown): Node[] => (value ?? []) as Node[]
export const lower = (name: unknown): string => String(name ?? '').toLowerCase()
export const kindOf = (node: Node): Kind | undefined =>
  node.class === 'WINDOW' && lower(node.function_name) === 'count' && listOf(node.children).length === 0
    ? 'count'
    : KINDS.find(([, names]) => names.test(lower(node.function_name)))?.[0]

/** Without those of the queries inside. */
export const ownNodes = (tree: unknown): Node[] => [...nodesOf(tree, ({ type }) => /_NODE$/.test(String(type)))]

export const isAggregate = (node: Node): boolean =>
  node.class === 'FUNCTION' && (kindOf(node) !== undefined || OTHER_AGGREGATES.test(lower(node.function_name)))

/** An aggregate, or what stands for a subquery's sum. */
export const isFigure = (node: Node): boolean => node.isSummed === true || isAggregate(node)

export const columnNode = (name: string): Node => ({ class: 'COLUMN_REF', type: 'COLUMN_REF', column_names: [name] })
export const columnOf = (node: unknown): string | undefined =>
  isRecord(node) && node.class === 'COLUMN_REF' ? lower(listOf(node.column_names).at(-1)) : undefined
export const columnsIn = (tree: unknown): string[] => [...nodesOf(tree)].flatMap((node) => columnOf(node) ?? [])

/** One row of its table decides it. */
export const isOfOneRow = (tree: unknown): boolean =>
  ![...nodesOf(tree)].some(
    (node) => /^(FOREIGN|SUBQUERY|WINDOW|PARAMETER|STAR)$/.test(`${node.class}`) || isFigure(node),
  )

export const conjunctsOf = (node: unknown): Node[] =>
  !isRecord(node) ? [] : node.type === 'CONJUNCTION_AND' ? listOf(node.children).flatMap(conjunctsOf) : [node]

/** A copy, in which each node that `replace` gives something for is that. */
export function replaced<Tree>(tree: Tree, replace: (node: Node) => Node | undefined): Tree {
  if (Array.isArray(tree)) return tree.map((each) => replaced(each, replace)) as Tree
  if (!isRecord(tree)) return tree
  const entries = Object.entries(tree).filter(([key]) => key !== 'query_location')
  return (replace(tree) ?? Object.fromEntries(entries.map(([key, value]) => [key, replaced(value, replace)]))) as Tree
}

/** A SELECT that has these parts. Undefined where DuckDB cannot spell it. */
export async function selectSql(connection: DuckDBConnection, parts: Node): Promise<string | undefined> {
  const node = { type: 'SELECT_NODE', cte_map: { map: [] }, from_table: { type: 'EMPTY' }, ...parts }
  const json = JSON.stringify(
    { statements: [{ node: { ...node, aggregate_handling: 'STANDARD_HANDLING' } }] },
    (key, value) => (key === 'query_location' ? undefined : value),
  )
  const spelt = await connection.runAndReadAll('SELECT json_deserialize_sql($1::VARCHAR)', [json]).catch(() => {})
  return spelt ? String(spelt.getRows()[0]?.[0]) : undefined
}
