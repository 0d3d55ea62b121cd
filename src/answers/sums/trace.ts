// Follows a table's rows through a script's subqueries, joins and own tables, to each figure that is made of them.
import { isRecord } from '../../platform/index.js'
import {
  columnNode,
  columnOf,
  columnsIn,
  conjunctsOf,
  isAggregate,
  isFigure,
  isOfOneRow,
  type Kind,
  kindOf,
  listOf,
  lower,
  ownNodes,
  replaced,
} from '../query/expressions.js'
import type { Node } from '../query/located.js'
import { nodesOf, tableNameOf } from '../query/query-reach.js'

/** The rows of one table, as some query sees them. Every expression is over that table's own columns. */
export interface Rows {
  readonly table: string
  /** What the query calls them. */
  readonly owner: string
  readonly columns: ReadonlyMap<string, Node>
  /** All that chose or paired them. */
  readonly conditions: readonly Node[]
  /** The entries of `WITH` that those may name. */
  readonly ctes: readonly Node[]
  /** The figures that were made of them, each with the number of conditions then. A later one may drop whole groups. */
  readonly open: readonly (readonly [figure: Figure, since: number, isRegrouped?: boolean])[]
}

/**
 * What reads another table has the class FOREIGN or SUBQUERY, and this under `typed`. It gives DuckDB's own node, with
 * `spell` applied to the parts that are over our table. For a join, that node lacks its left side.
 */
export type Typed = (spell: (node: Node) => Node) => Node

export interface Figure extends Pick<Rows, 'table' | 'conditions' | 'ctes'> {
  readonly kind: Kind
  readonly argument: Node | undefined
  /** One figure has the rows that agree in these. */
  readonly keys: readonly Node[]
  /** It is a ratio, which has no unit. */
  readonly isRatio: boolean
  /** The columns that the query shows beside it. */
  readonly beside: readonly string[]
  /** A query around it puts its groups together again. */
  readonly isRegrouped?: boolean
}

/** By the name that a query finds them under. */
export type Scope = ReadonlyMap<string, readonly Rows[]>

export const TRUE: Node = {
  class: 'CONSTANT',
  type: 'VALUE_CONSTANT',
  value: { type: { id: 'BOOLEAN' }, is_null: false, value: true },
}
const paired = (node: Node): Node => ({ class: 'FOREIGN', child: node })
const foreign = (...column_names: string[]): Node => ({
  class: 'FOREIGN',
  typed: () => ({ ...columnNode(''), column_names }),
})
const nameOf = (table: Node): string => lower(table.alias || table.table_name)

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
      const isHidden = [...nodesOf(node.subquery)].some((each) => !each.class && nameOf(each) === rows.owner)
      const typed: Typed = (spell) => ({
        ...node,
        child: children[0] && spell(children[0] as Node),
        subquery: replaced(node.subquery, (each) => {
          const column = isHidden ? undefined : owned(each)
          return column && spell(column)
        }),
      })
      return { class: 'SUBQUERY', children, typed }
    }
    if (node.class !== 'COLUMN_REF') return undefined
    const item = listOf(node.column_names).length === 1 && items.find(({ alias }) => lower(alias) === columnOf(node))
    const others = items.filter((each) => each !== item)
    // A subquery's star passes on the columns of the tables that it joins.
    const path = (node.column_names as string[]).filter((name, at) => at > 0 || lower(name) !== rows.owner)
    return owned(node, rows.owner) ?? (item ? resolved(item, rows, others) : foreign(...path))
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
      ? { ...listOf(node.children)[0], isSummed: true }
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

/** The rows of one side of a join. A NATURAL one pairs by no column until `spellNaturalJoins` has found them. */
function joined(rows: Rows, join: Node, side: 'LEFT' | 'RIGHT'): Rows {
  const written = (side === 'LEFT' ? join.right : join.left) as Node
  const other =
    written.type === 'SUBQUERY' && !written.alias ? { ...written, alias: `_other${rows.conditions.length}` } : written
  const shared = listOf(join.using_columns).map(lower)
  const isAsOf = join.ref_type === 'ASOF'
  const nearest = side === 'LEFT' ? 'COMPARE_GREATERTHANOREQUALTO' : 'COMPARE_LESSTHANOREQUALTO'
  const pairs = shared.map((name, at) => ({
    class: 'COMPARISON',
    type: isAsOf && at === shared.length - 1 ? nearest : 'COMPARE_EQUAL',
    left: resolved(columnNode(name), rows),
    right: foreign(...[nameOf(other), name].filter(Boolean)),
  }))
  const on = [...resolved(conjunctsOf(join.condition), rows), ...pairs]
  const isAnti = join.join_type === 'ANTI' && side === 'LEFT'
  const isKept = [side, 'FULL'].includes(`${join.join_type}`)
  // On its right, ASOF takes any one of the rows that tie, so all that meet the condition count.
  const ref_type = isAsOf && side === 'LEFT' ? 'ASOF' : 'REGULAR'
  const typed: Typed = (spell) => ({
    ...{ type: 'JOIN', ref_type, join_type: isAnti ? 'ANTI' : isKept ? 'LEFT' : 'INNER', right: other },
    condition: { class: 'CONJUNCTION', type: 'CONJUNCTION_AND', children: [TRUE, TRUE, ...on.map(spell)] },
  })
  const link = { class: 'FOREIGN', children: on.filter((each) => !isOfOneRow(each)) }
  const isPlain = /^(REGULAR|CROSS|ASOF)$/.test(`${join.ref_type}`)
  return narrowed(rows, [isPlain ? { ...link, typed } : link, ...(isKept || isAnti ? [] : on)])
}

export class Trace {
  /** Each figure, and what is left of it wherever it is read. */
  readonly #uses = new Map<Figure, Figure[]>()

  constructor(private readonly kindOfNode = kindOf) {}

  get figures(): Figure[] {
    return [...this.#uses].flatMap(([figure, uses]) => (uses.length > 0 ? uses : figure))
  }

  /** Its figures are read as they now are, whatever filter follows. */
  settled = (rows: Rows): Rows => {
    for (const [figure, since, isRegrouped] of rows.open) {
      const later = rows.conditions.slice(since).filter((each) => ![...nodesOf(each)].some(isFigure))
      const conditions = [...figure.conditions, ...later]
      this.#uses.get(figure)?.push({ ...figure, ctes: rows.ctes, conditions, isRegrouped })
    }
    return { ...rows, open: [] }
  }

  query(query: Node, outer: Scope, outerCtes: readonly Node[] = []): Rows[] {
    const [scope, ctes] = [new Map(outer), [...outerCtes]]
    for (const cte of listOf((query.cte_map as Node | undefined)?.map)) {
      const { query: inner, aliases } = cte.value as { query: { node: Node }; aliases?: string[] }
      scope.set(lower(cte.key), renamed(this.query(inner.node, scope, ctes), '', aliases))
      ctes.push(cte)
    }
    if (!query.select_list)
      return [query.left, query.right].flatMap((side) => (isRecord(side) ? this.query(side, scope, ctes) : []))
    const { select_list, where_clause, having, qualify, modifiers, from_table } = query
    const clauses = ownNodes([select_list, where_clause, having, qualify, modifiers])
    for (const { subquery } of clauses)
      if (isRecord(subquery)) this.query(subquery.node as Node, scope, ctes).forEach(this.settled)
    const items = listOf(select_list)
    const isJoined = (from_table as Node).type === 'JOIN'
    return this.#from(from_table, scope, ctes).flatMap((all) => {
      const own = <Tree>(tree: Tree): Tree => resolved(tree, all, items)
      // Beside a join, a column of another table has many values. In a correlated subquery it has one.
      const fixed = (node: Node): Node =>
        isJoined
          ? node
          : replaced(node, ({ class: kind, typed }) => (kind === 'FOREIGN' ? { class: 'PARAMETER', typed } : undefined))
      const chosen = conjunctsOf(having).filter((each) => !ownNodes(each).some(isAggregate))
      const filtered = narrowed(all, own([...conjunctsOf(where_clause), ...chosen]).map(fixed))
      const rows = this.#noted(filtered, clauses, groupsOf(query), items)
      const later = listOf(modifiers)
      const isCut = later.some(({ limit, distinct_on_targets: on }) => limit || listOf(on).length > 0)
      const isDistinct = later.some(({ type }) => type === 'DISTINCT_MODIFIER') && !isCut
      const columns = projected(rows, items)
      // DISTINCT leaves one of the rows that differ only in the columns that it drops.
      const kept = columnsIn([...columns.values()])
      const dropped = isDistinct ? [...rows.columns.values()].filter((node) => !kept.includes(`${columnOf(node)}`)) : []
      const choices = [...own([...conjunctsOf(qualify), ...(isCut ? later : [])]), ...dropped].map(paired)
      // Under a window, a limit or a subtotal, a group that is dropped later has already counted.
      const isRead =
        isCut || isDistinct || listOf(query.group_sets).length > 1 || clauses.some((node) => node.class === 'WINDOW')
      return { ...narrowed(isRead ? this.settled(rows) : rows, choices), columns }
    })
  }

  #from(from: unknown, scope: Scope, ctes: readonly Node[]): readonly Rows[] {
    if (!isRecord(from)) return []
    const named = (all: readonly Rows[] = []): Rows[] =>
      renamed(all, nameOf(from), listOf(from.column_name_alias)).map((rows) => ({
        ...rows,
        ctes: [...new Set([...ctes, ...rows.ctes])],
      }))
    if (from.type === 'BASE_TABLE') return named(scope.get(tableNameOf(from)))
    if (from.type === 'SUBQUERY') return named(this.query((from.subquery as Node).node as Node, scope, ctes))
    if (from.type === 'PIVOT') {
      for (const rows of this.#from(from.source, scope, ctes)) this.#pivot(from, rows)
      return []
    }
    return (['LEFT', 'RIGHT'] as const).flatMap((side) =>
      this.#from(from[lower(side)], scope, ctes).map((rows) => joined(rows, from, side)),
    )
  }

  /** Without GROUP BY, it groups by every column that it does not add up. */
  #pivot({ aggregates, pivots, groups }: Node, rows: Rows): void {
    const rest = [...rows.columns.keys()].filter((name) => !columnsIn(aggregates).includes(name))
    const across = listOf(pivots).flatMap(({ pivot_expressions }) => listOf(pivot_expressions))
    const down = listOf(groups).length > 0 ? listOf(groups).map(lower) : rest
    this.settled(this.#noted(rows, ownNodes(aggregates), [...across, ...down.map(columnNode)], []))
  }

  #noted(rows: Rows, nodes: readonly Node[], groups: readonly Node[], items: readonly Node[]): Rows {
    const regroups = nodes.some((node) => node.class === 'FUNCTION' && this.kindOfNode(node))
    const open = rows.open.map(([figure, since, was]): Rows['open'][number] => [figure, since, was || regroups])
    // A sum over a count, or over another sum, is a mean.
    const ratios = nodes
      .filter(({ function_name: name, children }) => name === '/' && ownNodes(listOf(children)[1]).some(isAggregate))
      .flatMap(ownNodes)
    for (const node of nodes) {
      const kind = this.kindOfNode(node)
      if (!kind) continue
      // `WITHIN GROUP` has its column in its order.
      const [first] = listOf(node.children)
      const order = first?.class === 'CONSTANT' && listOf((node.order_bys as Node | undefined)?.orders)[0]
      const argument = resolved(order ? (order.expression as Node) : first, rows, items)
      const figure: Figure = {
        ...narrowed(rows, resolved(conjunctsOf(node.filter ?? node.filter_expr), rows, items)),
        kind: kind === 'sum' && ratios.includes(node) ? 'mean' : kind,
        isRatio: ratios.includes(node),
        beside: columnsIn(resolved(items, rows)),
        argument: argument && unsummed(argument),
        keys: resolved(node.class === 'WINDOW' ? listOf(node.partitions) : groups, rows, items),
      }
      this.#uses.set(figure, [])
      open.push([figure, rows.conditions.length])
    }
    return { ...rows, open }
  }
}
