// The casts that DuckDB would put between text and other types in a query, which is planned and never run.
import type { DuckDBConnection } from '@duckdb/node-api'
import { parametersIn, quoteIdentifier } from '../../tables/index.js'
import { type Edit, edited, locate, type Node, whenPrepared } from './located.js'
import { nodesOf, parseQuery } from './query-reach.js'

/** In place of the casts of a plan that DuckDB cannot write out. */
export const UNSEEN = 'unseen'

interface PlanNode {
  readonly expression_class?: string
  readonly return_type?: { readonly id: string }
  readonly value?: { readonly type: { readonly id: string } }
  readonly child?: PlanNode
  readonly alias?: string
  readonly query_location?: number
}

const isText = ({ return_type, value }: PlanNode): boolean =>
  /^(VARCHAR|ENUM)$/.test((return_type ?? value?.type)?.id ?? '')

/** Where the query casts `to` text, `from` text, or from a `quoted` constant. Undefined if its types do not fit. */
export async function castsOf(connection: DuckDBConnection, sql: string): Promise<string[] | undefined> {
  const plan = await parseQuery(connection, sql, 'plan')
  if (plan.error_type) return whenPrepared(connection, sql, () => [UNSEEN])
  return ([...nodesOf(plan)] as PlanNode[]).flatMap(({ child, ...node }) =>
    node.expression_class === 'BOUND_CAST' && child && isText(child) !== isText(node)
      ? `${isText(node) ? 'to' : child.value ? 'quoted' : 'from'} ${child.query_location} ${child.alias}`
      : [],
  )
}

/** DuckDB cannot write out a plan that reads CSV or JSON, so each such table gives way to a row of its columns. */
export async function withoutTextScans(
  connection: DuckDBConnection,
  statement: string,
  literalOf: (name: string) => string,
): Promise<string> {
  const [{ nodes, tokens, placeOf, lastOf }, edits] = [await locate(connection, statement), [] as Edit[]]
  for (const node of nodes) {
    const call = /^read_(csv|(nd)?json).*/.exec(`${(node.function as Node)?.function_name}`)?.[0]
    const file = /([^/\\.]+)\.[^/\\]*$/.exec([node.schema_name, node.table_name].filter(Boolean).join('.'))?.[1]
    if (!call && (!file || node.type !== 'BASE_TABLE' || /^(br|main)$/i.test(`${node.schema_name}`))) continue
    const at = placeOf(node)
    const [start = 0, end = 0] = [
      tokens[at]?.start,
      tokens[call ? lastOf(at + 1) + 1 : node.schema_name ? at + 2 : at]?.end,
    ]
    const { names, filled } = parametersIn(statement.slice(start, end))
    const columns = await whenPrepared(connection, `FROM ${filled(names.map(literalOf))}`, (scan) =>
      Array.from(
        { length: scan.columnCount },
        (_, at) => `NULL::${scan.columnType(at)} AS ${quoteIdentifier(scan.columnName(at))}`,
      ),
    )
    if (columns)
      edits.push([start, end, `(SELECT ${columns})${node.alias ? '' : ` AS ${quoteIdentifier(`${call ?? file}`)}`}`])
  }
  return edited(connection, statement, edits)
}
