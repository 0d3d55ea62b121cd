// DuckDB's parse of a statement, tied to its text, so that an edit leaves the rest as it was typed.
import type { DuckDBConnection, DuckDBPreparedStatement } from '@duckdb/node-api'
import { type Token, tokensOf } from '../../tables/index.js'
import { nodesOf, parseQuery } from './query-reach.js'

export type Node = Record<string, unknown>
export type Edit = readonly [start: number, end: number, text: string]

export interface Located {
  readonly nodes: readonly Node[]
  /** The outermost. */
  readonly queries: readonly Node[]
  readonly tokens: readonly Token[]
  /** The place of a node's first token, or -1. */
  placeOf(node: Node): number
  /** That of the last token inside the brackets that are open at a place. */
  lastOf(place: number): number
}

const depthOf = (token: Token | undefined): number => Number(token?.text === '(') - Number(token?.text === ')')

/** From a place until its brackets close, the places that are inside no further ones. The last is that of the end. */
function levelAfter(tokens: readonly Token[], place: number): number[] {
  const level: number[] = []
  for (let [at, depth] = [place + 1, 0]; depth >= 0 && at <= tokens.length; depth += depthOf(tokens[at++]))
    if (depth === 0) level.push(at)
  return level
}

const ANY_VALUE = ' IN (0)'

/** DuckDB gives no parse of a PIVOT that must first find its values. These are the offsets where it lacks them. */
function unlisted(tokens: readonly Token[]): number[] {
  const textAt = (at: number): string => tokens[at]?.text ?? ')'
  return tokens.flatMap(({ text }, place) => {
    if (text !== 'pivot' || levelAfter(tokens, place + 1).some((at) => textAt(at) === 'for')) return []
    const level = levelAfter(tokens, place)
    const ends: number[] = []
    let isListed = false
    for (const at of level.slice(level.findIndex((each) => textAt(each) === 'on') + 1 || level.length)) {
      isListed ||= textAt(at) === 'in'
      if (!/^(,|\)|using|group|order|limit)$/.test(textAt(at))) continue
      if (!isListed) ends.push(Number(tokens[at - 1]?.end))
      if (textAt(at) !== ',') break
      isListed = false
    }
    return ends
  })
}

/** DuckDB gives its parse of a SELECT only. Of any other statement, the nodes are those of the queries inside it. */
export async function locate(connection: DuckDBConnection, statement: string): Promise<Located> {
  // Its locations count bytes, once it has made these spaces plain.
  const plain = statement.replace(/[\p{Zs}\u200b-\u200f\u2060\ufeff]/gu, ' ')
  const [tokens, nodes, places] = [tokensOf(plain), [] as Node[][], new Map<Node, () => number>()]
  const gaps = unlisted(tokens)
  const sql = withEdits(
    plain,
    gaps.map((at) => [at, at, ANY_VALUE]),
  )
  const moved = (offset = 0): number => offset + ANY_VALUE.length * gaps.filter((at) => at <= offset).length
  const lastOf = (place: number): number => (levelAfter(tokens, place).at(-1) ?? tokens.length) - 1
  let done = -1
  for (const [at, token] of tokens.entries()) {
    if (at <= done || (at > 0 && !/^(select|from|with|pivot|unpivot|summarize)$/.test(token.text))) continue
    const [start, last] = [moved(token.start), at > 0 ? lastOf(at) : tokens.length - 1]
    const query = Buffer.from(sql.slice(start, moved(tokens[last]?.end)))
    const found = [...nodesOf((await parseQuery(connection, String(query))).statements)]
    for (const node of found)
      places.set(node, () => start + query.toString('utf8', 0, Number(node.query_location)).length)
    if (found.length > 0) done = last
    nodes.push(found)
  }
  const starts = new Map(tokens.map(({ start }, at) => [moved(start), at]))
  const placeOf = (node: Node): number => (node.query_location ? (starts.get(places.get(node)?.() ?? -1) ?? -1) : -1)
  return {
    nodes: nodes.flat(),
    queries: nodes.flatMap(([first]) => (first ? [first.node as Node] : [])),
    tokens,
    placeOf,
    lastOf,
  }
}

const FILLS_TABLE =
  /^(?:create\s+(?:or\s+replace\s+)?(?:temp\w*\s+)?(?:table|view)(?:\s+if\s+not\s+exists)?|insert\s+into)\s+(?:\w+\.)*(?:"([^"]+)"|([^\s(]+))/i

/** The table or view that a statement makes or adds to, in lower case. */
export const tableFilledBy = (statement: string): string | undefined =>
  FILLS_TABLE.exec(statement)?.slice(1).join('').toLowerCase()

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

export const withEdits = (statement: string, edits: readonly Edit[]): string =>
  edits
    .toSorted(([a], [b]) => b - a)
    .reduce((sql, [start, end, text]) => sql.slice(0, start) + text + sql.slice(end), statement)

/** The statement stays as it is if DuckDB refuses the edits, so that an error quotes what was typed. */
export async function edited(connection: DuckDBConnection, statement: string, edits: readonly Edit[]): Promise<string> {
  const sql = withEdits(statement, edits)
  return edits.length > 0 && (await whenPrepared(connection, sql, () => true)) ? sql : statement
}
