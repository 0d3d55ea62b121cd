// A view has `_file` whenever a script names it. Where a query takes whole rows, it would part equal ones, as under
// DISTINCT, EXCEPT or PIVOT. So the script is edited to leave it out there.

import type { DuckDBConnection } from '@duckdb/node-api'
import { errorOf, isRecord, tryOr } from '../../platform/index.js'
import { quoteIdentifier, quoteLiteral, type Token } from '../../tables/index.js'
import { isStored } from './dataset-view.js'
import { columnOf, listOf, lower, ownNodes } from './expressions.js'
import { type Edit, type Located, locate, type Node, tableFilledBy, whenPrepared, withEdits } from './located.js'
import { nodesOf, tableNameOf } from './query-reach.js'
import type { OpenedView } from './view-catalog.js'

const names = (tree: unknown, column: string): boolean =>
  ownNodes(tree).some((node) => [columnOf(node), node.using_columns, node.groups].flat().map(lower).includes(column))
/** Without those that DuckDB puts inside `COLUMNS(lambda …)` and in the place of `ORDER BY ALL`. */
const starsIn = (tree: unknown): Node[] => {
  const sorting = ownNodes(tree).flatMap(({ orders }) => listOf(orders).map(({ expression }) => expression))
  const all = ownNodes(tree).filter((node) => node.type === 'STAR' && !sorting.includes(node))
  return all.filter((star) => !all.some(({ expr }) => ownNodes(expr).includes(star)))
}
const starsOf = ({ select_list }: Node): Node[] => starsIn(select_list).filter(({ expr }) => !expr)
const sidesOf = (query: unknown): Node[] =>
  !isRecord(query) ? [] : query.select_list ? [query] : [query.left, query.right].flatMap(sidesOf)
/** Its tables and subqueries, and those that it pivots. */
const tablesOf = (from: unknown): Node[] =>
  ownNodes(from).filter(({ type, class: kind }) => !kind && /^(BASE_TABLE|SUBQUERY)$/.test(`${type}`))
const nameOf = (table: Node): string => lower(table.alias || table.table_name)

/** Which tables of a statement have one column. A subquery's star keeps it only for a query around it that names it. */
class Carriers {
  /** The queries that name it, or pass it on. */
  readonly asking: Set<Node>
  readonly passing = new Set<Node>()

  constructor(
    private readonly nodes: readonly Node[],
    private readonly views: readonly OpenedView[],
    readonly column: string,
  ) {
    this.asking = new Set(nodes.filter((node) => node.select_list && names(Object.values(node), column)))
    for (const select of this.asking)
      for (const inner of tablesOf(select.from_table).flatMap((table) => this.#selectsUnder(table))) {
        const isListed = listOf(inner.select_list).some((each) => !each.alias && columnOf(each) === column)
        if (starsOf(inner).length === 0 || isListed) continue
        this.asking.add(inner)
        this.passing.add(inner)
      }
  }

  #selectsUnder(table: Node): Node[] {
    const { nodes } = this
    const isSeen = (cte: Node): boolean => nodes.indexOf([...nodesOf(cte)].at(-1) as Node) < nodes.indexOf(table)
    const cte = nodes.findLast(
      (each) => isRecord(each.value) && each.value.query && lower(each.key) === tableNameOf(table) && isSeen(each),
    )
    return sidesOf(((table.subquery ?? (cte?.value as Node)?.query) as Node)?.node)
  }

  viewOf = (table: Node): OpenedView | undefined => this.views.find(({ name }) => name === tableNameOf(table))

  among(from: unknown): Node[] {
    return tablesOf(from).filter((table) => {
      const inner = this.#selectsUnder(table)
      return inner.length > 0
        ? inner.some((select) => this.passing.has(select) && this.among(select.from_table).length > 0)
        : this.viewOf(table)?.origins?.includes(this.column)
    })
  }
}

function starEdits({ tokens, placeOf, lastOf }: Located, select: Node, star: Node, list: string): Edit[] {
  const after = (place: number, text: string, { end } = tokens[place] as Token): Edit => [end, end, text]
  if (placeOf(star) >= 0) {
    const at = tokens.findIndex(({ text }, place) => text === '*' && place >= placeOf(star))
    if (tokens[at + 1]?.text !== 'exclude') return [after(at, ` EXCLUDE (${list}) `)]
    if (tokens[at + 2]?.text === '(') return [after(at + 2, `${list}, `)]
    return [after(at + 1, ` (${list},`), after(at + (tokens[at + 3]?.text === '.' ? 4 : 2), ')')]
  }
  // Nobody typed the star of `FROM t`, `SUMMARIZE t` or `TABLE t`.
  const places = [...nodesOf({ ...select, cte_map: null })].map(placeOf).filter((at) => at >= 0)
  const first = tokens.findLast(
    ({ text }, at) =>
      /^(from|summarize|describe|desc|show|table)$/.test(text) &&
      at < Math.min(...places) &&
      lastOf(at) >= Math.max(...places),
  )
  const kept = first && /^(from|table)$/.test(first.text) ? '' : first?.text
  return first ? [[first.start, first.end, `${kept} SELECT * EXCLUDE (${list}) FROM`]] : []
}

/** `COLUMNS` that chooses by a pattern or a lambda. A list of names says what it wants. */
function choiceEdits({ tokens, placeOf, lastOf }: Located, star: Node, hidden: readonly string[]): Edit[] {
  const open = tokens.findIndex(({ text }, at) => text === '(' && at >= placeOf(star))
  const [expr, close] = [star.expr as Node, tokens[lastOf(open) + 1]?.start ?? 0]
  const around = (place: number, name: string, before: string, after: string): Edit[] => {
    const { end } = tokens[place] as Token
    return [
      [end, end, `${before} ${quoteIdentifier(name)} NOT IN (${hidden.map(quoteLiteral)}) AND ${after}`],
      [close, close, ')'],
    ]
  }
  const lambda = listOf(expr.children).find((each) => each.class === 'LAMBDA')
  const arrow = tokens.findIndex(({ text }, at) => at > open && /^[>:]$/.test(text))
  if (lambda) return around(arrow, `${columnOf(lambda.lhs)}`, '', '(')
  if (expr.class !== 'CONSTANT') return []
  const pattern = String((expr.value as Node).value)
  const column = hidden.find((name) => !pattern.includes(name) && tryOr(true, () => new RegExp(pattern).test(name)))
  if (!column) return []
  // A lambda has no groups for the alias to take.
  if (pattern.includes('(') && tokens.some(({ text }) => /\\[1-9]/.test(text)))
    throw errorOf('query-failed', 'query.columns-origin', { column })
  return around(open, '_name', 'lambda _name:', 'regexp_matches(_name, ')
}

function editsOf(located: Located, select: Node, all: readonly Carriers[]): Edit[] {
  const { tokens, placeOf } = located
  const from = ownNodes(select.from_table)
  const had = (table: Node, among = all): string[] =>
    among.flatMap((each) => (each.among(table).length > 0 ? each.column : []))
  for (const { left, right } of from.filter(({ ref_type }) => ref_type === 'NATURAL')) {
    const { column } = all.find((each) => each.among(left)[0] && each.among(right)[0]) ?? {}
    if (column) throw errorOf('query-failed', 'query.natural-origin', { column })
  }
  const around = (node: Node, before: string, after: string): Edit[] => {
    const [first, last] = [0, node.schema_name ? 2 : 0].map((more) => tokens[placeOf(node) + more])
    return first && last
      ? [
          [first.start, first.start, before],
          [last.end, last.end, after],
        ]
      : []
  }
  const pivoted = tablesOf(from.map(({ source }) => source))
  const tables = tablesOf(select.from_table).filter((table) => !pivoted.includes(table))
  const pivots = pivoted.flatMap((table) => {
    const list = had(
      table,
      all.filter(({ asking }) => !asking.has(select)),
    )
    const alias = table.alias ? '' : quoteIdentifier(nameOf(table))
    return list.length > 0 && table.table_name ? around(table, `(SELECT * EXCLUDE (${list}) FROM `, `) ${alias}`) : []
  })
  const others = starsIn(Object.values(select)).filter((star) => star.columns && !starsOf(select).includes(star))
  const stars = [...starsOf(select), ...others].flatMap((star) => {
    const hidden = star.expr ? had(select.from_table as Node) : []
    if (star.expr) return hidden.length > 0 ? choiceEdits(located, star, hidden) : []
    const unasked = all.filter(
      ({ passing, column }) => !passing.has(select) && !lower(JSON.stringify(star)).includes(`"${column}"`),
    )
    const list = tables
      .filter((table) => ['', nameOf(table)].includes(lower(star.relation_name)))
      .flatMap((table) =>
        had(table, unasked).map((column) => (nameOf(table) ? `${quoteIdentifier(nameOf(table))}.${column}` : column)),
      )
    return list.length > 0 ? starEdits(located, select, star, String(list)) : []
  })
  // A table's name stands for its whole row, unless a column has it too.
  const rows = ownNodes(Object.values(select)).flatMap((node) => {
    const table = listOf(node.column_names).length === 1 && tables.find((each) => nameOf(each) === columnOf(node))
    const { dataset } = (table && all[0]?.viewOf(table)) || {}
    if (!table || had(table).length === 0 || (dataset && isStored(dataset, nameOf(table)))) return []
    const alias = listOf(select.select_list).includes(node) && !node.alias ? quoteIdentifier(nameOf(table)) : ''
    return around(
      node,
      `(SELECT _row FROM (SELECT * EXCLUDE (${had(table)}) FROM (SELECT unnest(`,
      `))) _row) ${alias}`,
    )
  })
  return [...pivots, ...stars, ...rows]
}

/** The views must exist, and the script need not have run. */
export async function withoutOrigins(
  connection: DuckDBConnection,
  statements: readonly string[],
  views: readonly OpenedView[],
): Promise<string[]> {
  const columns = [...new Set(views.flatMap(({ origins = [] }) => origins))]
  const script = [...statements]
  for (const [at, statement] of columns.length > 0 ? statements.entries() : []) {
    const located = await locate(connection, statement)
    // A table of the script's own hides a dataset's short name.
    const made = statements.slice(0, at).map(tableFilledBy)
    const all = columns.map(
      (column) =>
        new Carriers(
          located.nodes,
          views.filter(({ name }) => !made.includes(name)),
          column,
        ),
    )
    const sql = withEdits(
      statement,
      located.nodes.flatMap((node) => (node.select_list ? editsOf(located, node, all) : [])),
    )
    // An error should quote what was typed. DuckDB cannot prepare a PIVOT, nor a query of tables that are still to be made.
    const isUntried = at > 0 || located.tokens.some(({ text }) => text === 'pivot')
    const fits = (text: string): Promise<boolean | undefined> => whenPrepared(connection, text, () => true)
    if (sql !== statement && ((await fits(sql)) || (isUntried && !(await fits(statement))))) script[at] = sql
  }
  return script
}
