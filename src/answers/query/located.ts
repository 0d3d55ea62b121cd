// DuckDB's parse of a statement, tied to its text, so that an edit leaves the rest as it was typed.
import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api'
import { type Token, tokensOf } from '../../tables/index.js'
import { nodesOf, parseQuery } from './query-reach.js'

export type Node = Record<string, unknown>
export type Edit = readonly [start: number, end: number, text: string]

export interface Located {
  readonly nodes: readonly Node[]
  readonly tokens: readonly Token[]
  /** The place of a node's first token, or -1. */
  placeOf(node: Node): number
  /** That of the last token inside the brackets that are open at a place. */
  lastOf(place: number): number
}

/** DuckDB gives its parse of a SELECT only. Of any other statement, the nodes are those of the queries inside it. */
export async function locate(connection: DuckDBConnection, statement: string): Promise<Located> {
  // Its locations count bytes, once it has made these spaces plain.
  const sql = statement.replace(/[\p{Zs}\u200b-\u200f\u2060\ufeff]/gu, ' ')
  const [tokens, nodes, places] = [tokensOf(sql), [] as Node[][], new Map<Node, () => number>()]
  const lastOf = (place: number): number => {
    let [at, depth] = [place, 0]
    while (depth >= 0 && ++at < tokens.length)
      depth += Number(tokens[at]?.text === '(') - Number(tokens[at]?.text === ')')
    return at - 1
  }
  let done = -1
  for (const [at, { text, start }] of tokens.entries()) {
    if (at <= done || (at > 0 && !/^(select|from|with)$/.test(text))) continue
    const last = at > 0 ? lastOf(at) : tokens.length - 1
    const query = Buffer.from(sql.slice(start, tokens[last]?.end))
    const found = [...nodesOf((await parseQuery(connection, String(query))).statements)]
    for (const node of found)
      places.set(node, () => start + query.toString('utf8', 0, Number(node.query_location)).length)
    if (found.length > 0) done = last
    nodes.push(found)
  }
  const starts = new Map(tokens.map(({ start }, at) => [start, at]))
  const placeOf = (node: Node): number => (node.query_location ? (starts.get(places.get(node)?.() ?? -1) ?? -1) : -1)
  return { nodes: nodes.flat(), tokens, placeOf, lastOf }
}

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

/** The statement stays as it is if DuckDB refuses the edits, so that an error quotes what was typed. */
export async function edited(connection: DuckDBConnection, statement: string, edits: readonly Edit[]): Promise<string> {
  const sql = edits
    .toSorted(([a], [b]) => b - a)
    .reduce((sql, [start, end, text]) => sql.slice(0, start) + text + sql.slice(end), statement)
  return edits.length > 0 && (await whenPrepared(connection, sql, () => true)) ? sql : statement
}
