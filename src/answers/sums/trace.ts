// Follows a table's rows through a script's subqueries, joins and own tables, to each figure that is made of them.
import { isRecord } from '../../platform/index.js'
import {
  columnNode,
  columnOf,
  columnsIn,
  conjunctsOf,
  FOREIGN,
  isAggregate,
  type Kind,
  kindOf,
  listOf,
  lower,
  ownNodes,
  replaced,
} from '../query/expressions.js'
import type { Node } from '../query/located.js'
import { tableNameOf } from '../query/query-reach.js'

/** The rows of one table, as some query sees them. Every expression is over that table's own columns. */
export interface Rows {
  readonly table: string
  /** What the query calls them. */
  readonly owner: string
  readonly columns: ReadonlyMap<string, Node>
  /** All that chose or paired them. */
  readonly conditions: readonly Node[]
}

export interface Figure extends Pick<Rows, 'table' | 'conditions'> {
  readonly kind: Kind
  readonly argument: Node | undefined
  /** One figure has the rows that agree in these. */
  readonly keys: readonly Node[]
  /** It is a ratio, which has no unit. */
  readonly isRatio: boolean
  /** The columns that the query shows beside it. */
  readonly beside: readonly string[]
}

/** By the name that a query finds them under. */
export type Scope = ReadonlyMap<string, readonly Rows[]>

const paired = (node: Node): Node => ({ class: 'FOREIGN', child: node })

/** `items` is the query's select list, whose aliases its other clauses may use. */
function resolved<Tree>(tree: Tree, rows: Rows, items: readonly Node[] = []): Tree {
  const owned = (node: Node, orElse?: string): Node | undefined => {
    const [name = '', owner = orElse] = listOf(node.column_names).map(lower).reverse()
    return owner === rows.owner ? rows.columns.get(name) : undefined
  }
  return replaced(tree, (node) => {
    if (node.subquery) {
      const outer = Object.values(node.subquery).flatMap((query) => ownNodes(Object.values(query ?? {})))
      const children = [resolved(node.child, rows, items), ...outer.flatMap((each) => owned(each) ?? [])]
      return { class: 'SUBQUERY', children }
    }
    if (node.class !== 'COLUMN_REF') return undefined
    const item = listOf(node.column_names).length === 1 && items.find(({ alias }) => lower(alias) === columnOf(node))
    const others = items.filter((each) => each !== item)
    return owned(node, rows.owner) ?? (item ? resolved(item, rows, others) : FOREIGN)
  })
}

const narrowed = (rows: Rows, conditions: readonly Node[]): Rows => ({
  ...rows,
  conditions: [...rows.conditions, ...conditions],
})

function renamed(all: readonly Rows[], owner: string, names: readonly unknown[] = []): Rows[] {
  return all.map((rows) => ({
    ...rows,
    owner,
    columns: new Map(Array.from(rows.columns, ([name, node], at) => [lower(names[at] ?? name), node])),
  }))
}

/** A sum of sums is a sum of the rows under them. Of any other figure, only what chose its row is known. */
const unsummed = (item: Node): Node =>
  replaced(item, (node) =>
    node.class === 'FUNCTION' && kindOf(node) === 'sum' && !node.filter
      ? listOf(node.children)[0]
      : isAggregate(node)
        ? paired(node)
        : undefined,
  )

function projected(rows: Rows, items: readonly Node[]): Map<string, Node> {
  const entries = items.flatMap((item, at): [string, Node][] => {
    if (item.class !== 'STAR')
      return [[lower(item.alias || (columnOf(item) ?? at)), unsummed(resolved(item, rows, items))]]
    const changed = new Map(
      listOf(item.replace_list).map(({ key, value }) => [lower(key), resolved(value as Node, rows)]),
    )
    return ['', rows.owner].includes(lower(item.relation_name))
      ? Array.from(rows.columns, ([name, node]) => [name, changed.get(name) ?? node])
      : []
  })
  return new Map(entries)
}

/** With ROLLUP or CUBE, those of the widest total. */
function groupsOf({ select_list, group_expressions, group_sets, aggregate_handling }: Node): Node[] {
  const items = listOf(select_list)
  if (aggregate_handling === 'FORCE_AGGREGATES') return items.filter((item) => !ownNodes(item).some(isAggregate))
  const [fewest = []] = ((group_sets ?? []) as number[][]).toSorted((a, b) => a.length - b.length)
  return listOf(group_expressions)
    .filter((_, at) => fewest.includes(at))
    .map((key) => (key.class === 'CONSTANT' && items[Number((key.value as Node).value) - 1]) || key)
}

export class Trace {
  readonly figures: Figure[] = []

  query(query: Node, outer: Scope): Rows[] {
    const scope = new Map(outer)
    for (const { key, value } of listOf((query.cte_map as Node | undefined)?.map)) {
      const { query: inner, aliases } = value as { query: { node: Node }; aliases?: string[] }
      scope.set(lower(key), renamed(this.query(inner.node, scope), '', aliases))
    }
    if (!query.select_list)
      return [query.left, query.right].flatMap((side) => (isRecord(side) ? this.query(side, scope) : []))
    const { select_list, where_clause, having, qualify, modifiers, from_table } = query
    const clauses = ownNodes([select_list, where_clause, having, qualify, modifiers])
    for (const { subquery } of clauses) if (isRecord(subquery)) this.query(subquery.node as Node, scope)
    const items = listOf(select_list)
    const isJoined = (from_table as Node).type === 'JOIN'
    return this.#from(from_table, scope).flatMap((all) => {
      const own = <Tree>(tree: Tree): Tree => resolved(tree, all, items)
      // Beside a join, a column of another table has many values. In a correlated subquery it has one.
      const fixed = (node: Node): Node =>
        isJoined ? node : replaced(node, ({ class: kind }) => (kind === 'FOREIGN' ? { class: 'PARAMETER' } : undefined))
      const chosen = conjunctsOf(having).filter((each) => !ownNodes(each).some(isAggregate))
      const rows = narrowed(all, own([...conjunctsOf(where_clause), ...chosen]).map(fixed))
      this.#note(rows, clauses, groupsOf(query), items)
      const later = listOf(modifiers)
      const isCut = later.some(({ limit, distinct_on_targets: on }) => limit || listOf(on).length > 0)
      const isDistinct = later.some(({ type }) => type === 'DISTINCT_MODIFIER') && !isCut
      const columns = projected(rows, items)
      // DISTINCT leaves one of the rows that differ only in the columns that it drops.
      const kept = columnsIn([...columns.values()])
      const dropped = isDistinct ? [...rows.columns.values()].filter((node) => !kept.includes(`${columnOf(node)}`)) : []
      const choices = [...own([...conjunctsOf(qualify), ...(isCut ? later : [])]), ...dropped].map(paired)
      return { ...narrowed(rows, choices), columns }
    })
  }

  #from(from: unknown, scope: Scope): readonly Rows[] {
    if (!isRecord(from)) return []
    const [owner, names] = [lower(from.alias || from.table_name), listOf(from.column_name_alias)]
    if (from.type === 'BASE_TABLE') return renamed(scope.get(tableNameOf(from)) ?? [], owner, names)
    if (from.type === 'SUBQUERY') return renamed(this.query((from.subquery as Node).node as Node, scope), owner, names)
    if (from.type === 'PIVOT') {
      for (const rows of this.#from(from.source, scope)) this.#pivot(from, rows)
      return []
    }
    const sides = [from.left, from.right].flatMap((side) => this.#from(side, scope))
    return sides.map((rows) => {
      const shared = from.ref_type === 'NATURAL' ? [...rows.columns.keys()] : listOf(from.using_columns).map(lower)
      const pairs = shared.map((name) => paired(resolved(columnNode(name), rows)))
      return narrowed(rows, [...resolved(conjunctsOf(from.condition), rows), ...pairs])
    })
  }

  /** Without GROUP BY, it groups by every column that it does not add up. */
  #pivot({ aggregates, pivots, groups }: Node, rows: Rows): void {
    const rest = [...rows.columns.keys()].filter((name) => !columnsIn(aggregates).includes(name))
    const across = listOf(pivots).flatMap(({ pivot_expressions }) => listOf(pivot_expressions))
    const down = listOf(groups).length > 0 ? listOf(groups).map(lower) : rest
    this.#note(rows, ownNodes(aggregates), [...across, ...down.map(columnNode)], [])
  }

  #note(rows: Rows, nodes: readonly Node[], groups: readonly Node[], items: readonly Node[]): void {
    // A sum over a count, or over another sum, is a mean.
    const ratios = nodes
      .filter(({ function_name: name, children }) => name === '/' && ownNodes(listOf(children)[1]).some(isAggregate))
      .flatMap(ownNodes)
    for (const node of nodes) {
      const kind = kindOf(node)
      if (!kind) continue
      // `WITHIN GROUP` has its column in its order.
      const [first] = listOf(node.children)
      const order = first?.class === 'CONSTANT' && listOf((node.order_bys as Node | undefined)?.orders)[0]
      const argument = resolved(order ? (order.expression as Node) : first, rows, items)
      this.figures.push({
        ...narrowed(rows, resolved(conjunctsOf(node.filter ?? node.filter_expr), rows, items)),
        kind: kind === 'sum' && ratios.includes(node) ? 'mean' : kind,
        isRatio: ratios.includes(node),
        beside: columnsIn(resolved(items, rows)),
        argument: argument && unsummed(argument),
        keys: resolved(node.class === 'WINDOW' ? listOf(node.partitions) : groups, rows, items),
      })
    }
  }
}
