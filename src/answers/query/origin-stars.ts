// A view has `_file` whenever a script names it. In a star it would part equal rows, as under DISTINCT or EXCEPT.

import type { DuckDBConnection } from '@duckdb/node-api'
import { errorOf, groupBy, isRecord } from '../../platform/index.js'
import { quoteIdentifier, type Token } from '../../tables/index.js'
import { tablesIn } from '../views/script.js'
import { type Edit, edited, type Located, locate, type Node } from './located.js'
import { nodesOf, tableNameOf } from './query-reach.js'
import type { OpenedView } from './view-catalog.js'

/** Without those of the queries inside. */
const ownNodes = (tree: unknown): Node[] => [...nodesOf(tree, ({ type }) => /_NODE$/.test(String(type)))]
const namesColumn = (node: Node, column: string): boolean =>
  [(node.column_names as string[])?.at(-1), node.using_columns]
    .flat()
    .some((name) => `${name}`.toLowerCase() === column)
const starsOf = ({ select_list }: Node): Node[] =>
  ownNodes(select_list).filter(({ type, expr }) => type === 'STAR' && !expr)
const sidesOf = (query: unknown): Node[] =>
  !isRecord(query) ? [] : query.select_list ? [query] : [query.left, query.right].flatMap(sidesOf)

/** What each star must leave out. It keeps the column only for a query around it that names it. */
function* unasked({ nodes }: Located, column: string, views: readonly OpenedView[]): Generator<[Node, Node, string]> {
  const ctes = nodes.filter(({ key, value }) => key && isRecord(value) && value.query)
  const selectsUnder = (table: Node): Node[] => {
    const isSeen = (cte: Node): boolean => nodes.indexOf([...nodesOf(cte)].at(-1) as Node) < nodes.indexOf(table)
    const cte = ctes.findLast((each) => `${each.key}`.toLowerCase() === tableNameOf(table) && isSeen(each))
    return sidesOf(((table.subquery ?? (cte?.value as Node)?.query) as Node)?.node)
  }
  const asked = new Set(
    nodes.filter((node) => node.select_list && ownNodes(Object.values(node)).some((each) => namesColumn(each, column))),
  )
  const passing = new Set<Node>()
  for (const select of asked)
    for (const inner of tablesIn(select.from_table).flatMap(selectsUnder))
      if (
        starsOf(inner).length > 0 &&
        !(inner.select_list as Node[]).some((each) => !each.alias && namesColumn(each, column))
      ) {
        asked.add(inner)
        passing.add(inner)
      }
  const carries = (table: Node, inner = selectsUnder(table)): boolean =>
    inner.length > 0
      ? inner.some((select) => passing.has(select) && carriers(select.from_table).length > 0)
      : views.some(({ name, origins }) => name === tableNameOf(table) && origins?.includes(column))
  const carriers = (from: unknown): Node[] => tablesIn(from).filter((table) => carries(table))
  if (nodes.some(({ ref_type, left, right }) => ref_type === 'NATURAL' && carriers(left)[0] && carriers(right)[0]))
    throw errorOf('query-failed', 'query.natural-origin', { column })
  for (const select of nodes.filter((node) => !passing.has(node)))
    for (const star of starsOf(select).filter((each) => !JSON.stringify(each).toLowerCase().includes(`"${column}"`)))
      for (const table of carriers(select.from_table)) {
        const name = String(table.alias || table.table_name || '')
        if (['', name.toLowerCase()].includes(String(star.relation_name).toLowerCase()))
          yield [select, star, name ? `${quoteIdentifier(name)}.${column}` : column]
      }
}

function leavingOut({ tokens, placeOf, lastOf }: Located, select: Node, star: Node, names: string): Edit[] {
  const after = (place: number, text: string, { end } = tokens[place] as Token): Edit => [end, end, text]
  if (placeOf(star) < 0) {
    // A query that starts at FROM has a star that nobody typed.
    const places = [...nodesOf({ ...select, cte_map: null })]
      .map(placeOf)
      .filter((at) => at >= 0)
      .sort((a, b) => a - b)
    const from = tokens.findLast(
      ({ text }, at) => text === 'from' && at < Number(places[0]) && lastOf(at) >= Number(places.at(-1)),
    )
    return from ? [[from.start, from.start, `SELECT * EXCLUDE (${names}) `]] : []
  }
  const at = tokens.findIndex(({ text }, place) => text === '*' && place >= placeOf(star))
  if (tokens[at + 1]?.text !== 'exclude') return [after(at, ` EXCLUDE (${names}) `)]
  if (tokens[at + 2]?.text === '(') return [after(at + 2, `${names}, `)]
  return [after(at + 1, ` (${names},`), after(at + (tokens[at + 3]?.text === '.' ? 4 : 2), ')')]
}

export async function withoutOriginsInStars(
  connection: DuckDBConnection,
  statement: string,
  views: readonly OpenedView[],
): Promise<string> {
  const columns = [...new Set(views.flatMap(({ origins = [] }) => origins))]
  if (columns.length === 0) return statement
  const located = await locate(connection, statement)
  // A table of the script's own hides a dataset's short name.
  const hidden = await connection.runAndReadAll(
    "SELECT lower(table_name) FROM information_schema.tables WHERE table_schema <> 'br' GROUP BY 1 HAVING count(*) > 1",
  )
  const seen = views.filter(({ name }) => !hidden.getRows().flat().includes(name))
  const found = columns.flatMap((column) => [...unasked(located, column, seen)])
  const edits = Array.from(
    groupBy(found, ([, star]) => star),
    ([star, all]) => leavingOut(located, all[0][0], star, String(all.map(([, , name]) => name))),
  )
  return edited(connection, statement, edits.flat())
}
