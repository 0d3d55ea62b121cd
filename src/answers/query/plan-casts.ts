// The casts that DuckDB would put between text and other types in a query, which is planned and never run.
import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api'
import { quoteIdentifier, splitAtParameters } from '../../tables/index.js'

/** In place of the casts of a plan that DuckDB cannot write out. */
export const UNSEEN = 'unseen'
/** A call that reads CSV or JSON, or the name of such a file as a table. Texts and comments are matched to be passed over. */
const TEXT_SCAN =
  /(?<call>\bread_(?:csv|(?:nd)?json)\w*\s*\()|(?<=\b(?:from|join)\s*)(?<file>'[^']*'|"[^"]*\.[^"]*")|'[^']*'|"[^"]*"|--.*/gi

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

/** What `read` makes of the statement. Undefined if its types do not fit. */
export async function whenPrepared<Result>(
  connection: DuckDBConnection,
  sql: string,
  read: (prepared: DuckDBPreparedStatement) => Result,
): Promise<Result | undefined> {
  const prepared = await connection.prepare(sql).catch(() => undefined)
  const result = prepared && read(prepared)
  prepared?.destroySync()
  return result
}

/** Where the query casts `to` text, `from` text, or from a `quoted` constant. Undefined if its types do not fit. */
export async function castsOf(connection: DuckDBConnection, sql: string): Promise<string[] | undefined> {
  const planned = await connection.runAndReadAll('SELECT json_serialize_plan($1::VARCHAR)', [sql])
  const casts: string[] = []
  const plan = String(planned.getRows()[0]?.[0]).replace(/(?<="value":)-?(Infinity|NaN)/g, 'null')
  const { error } = JSON.parse(plan, (_, node: PlanNode | null) => {
    const child = node?.expression_class === 'BOUND_CAST' && node.child
    if (child && isText(child) !== isText(node))
      casts.push(`${isText(node) ? 'to' : child.value ? 'quoted' : 'from'} ${child.query_location} ${child.alias}`)
    return node
  })
  return error ? whenPrepared(connection, sql, () => [UNSEEN]) : casts
}

function endOfCall(sql: string, start: number): number {
  let depth = 0
  for (const { 0: token, index } of sql.slice(start).matchAll(/'[^']*'|"[^"]*"|[()]/g)) {
    if (token === '(') depth++
    if (token === ')' && --depth === 0) return start + index + 1
  }
  return sql.length
}

/** DuckDB cannot write out a plan that reads CSV or JSON, so each such table gives way to a row of its columns. */
export async function withoutTextScans(
  connection: DuckDBConnection,
  statement: string,
  literalOf: (name: string) => string,
): Promise<string> {
  let sql = statement
  for (const { 0: token, index, groups } of [...statement.matchAll(TEXT_SCAN)].reverse()) {
    if (!groups?.call && !groups?.file) continue
    const end = groups.call ? endOfCall(sql, index) : index + token.length
    const { texts, names } = splitAtParameters(sql.slice(index, end))
    const columns = await whenPrepared(
      connection,
      `FROM ${String.raw({ raw: texts }, ...names.map(literalOf))}`,
      (scan) =>
        Array.from(
          { length: scan.columnCount },
          (_, at) => `NULL::${scan.columnType(at)} AS ${quoteIdentifier(scan.columnName(at))}`,
        ),
    )
    if (columns) sql = `${sql.slice(0, index)}(SELECT ${columns})${sql.slice(end)}`
  }
  // The query may refer to a table by its file's name.
  return sql !== statement && (await whenPrepared(connection, sql, () => true)) ? sql : statement
}
