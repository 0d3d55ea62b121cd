// What a script asks of the ready views.

import type { DuckDBConnection } from '@duckdb/node-api'
import { isRecord } from '../../platform/index.js'
import type { View } from '../../sources/index.js'
import type { Node } from '../query/located.js'
import { nodesOf, parseQuery, tableNameOf } from '../query/query-reach.js'
import type { MayHave, MayRead } from './skipping.js'

export interface Use {
  /** Whether a column may be read. */
  readonly isWanted: (column: string) => boolean
  /** It takes every column. */
  readonly hasStar: boolean
  /** Undefined unless each use of the view is a query of it alone. */
  readonly mayRead?: MayRead
}

const VIEW_NAME = /(?<![\w.])(?:memory\s*\.\s*)?"?br"?\s*\.\s*"?(\w+)/g

/** With repeats. */
export const viewsNamedIn = (lowerCaseSql: string): string[] =>
  Array.from(lowerCaseSql.matchAll(VIEW_NAME), ([, name]) => name as string)

/** Its own tables and subqueries, and not those inside them. */
export const tablesIn = (from: unknown): Node[] =>
  !isRecord(from)
    ? []
    : /^(BASE_TABLE|SUBQUERY)$/.test(`${from.type}`)
      ? [from]
      : [from.left, from.right, from.source].flatMap(tablesIn)

function constantIn(node: unknown): string | undefined {
  const value = isRecord(node) && node.class === 'CONSTANT' && isRecord(node.value) ? node.value : undefined
  return value && !value.is_null && /INT|CHAR/.test(JSON.stringify(value.type)) ? String(value.value) : undefined
}

/** False only where no row can meet the condition. `table` is the name that the query gives the view. */
export function mayHold(node: unknown, table: string, mayHave: MayHave): boolean {
  if (!isRecord(node)) return true
  const children = (node.children ?? []) as Node[]
  const compares = (column: unknown, operator: Parameters<MayHave>[1], constant: unknown): boolean => {
    const path = ((isRecord(column) && column.column_names) || []) as string[]
    const [name, owner = table] = path.map((each) => each.toLowerCase()).reverse()
    const value = constantIn(constant)
    return !name || owner !== table || value === undefined || mayHave(name, operator, value)
  }
  const tests: Record<string, () => boolean> = {
    CONJUNCTION_AND: () => children.every((child) => mayHold(child, table, mayHave)),
    CONJUNCTION_OR: () => children.some((child) => mayHold(child, table, mayHave)),
    COMPARE_IN: () => children.slice(1).some((each) => compares(children[0], '=', each)),
    COMPARE_BETWEEN: () => compares(node.input, '>=', node.lower) && compares(node.input, '<=', node.upper),
    COMPARE_EQUAL: () => compares(node.left, '=', node.right),
    COMPARE_GREATERTHANOREQUALTO: () => compares(node.left, '>=', node.right),
    COMPARE_GREATERTHAN: () => compares(node.left, '>', node.right),
    COMPARE_LESSTHANOREQUALTO: () => compares(node.left, '<=', node.right),
    COMPARE_LESSTHAN: () => compares(node.left, '<', node.right),
  }
  return tests[String(node.type)]?.() ?? true
}

export async function usesIn(
  connection: DuckDBConnection,
  statements: readonly string[],
): Promise<(view: View) => Use> {
  const named = viewsNamedIn(statements.join(';').toLowerCase())
  const nodes = [...nodesOf(await parseQuery(connection, statements.join('\n;')))]
  return (view) => {
    const uses = nodes.flatMap((select) =>
      tablesIn(select.from_table)
        .filter(
          (table) => tableNameOf(table) === `br.${view.name}` && (table.column_name_alias as string[]).length === 0,
        )
        .map((table) => ({
          select,
          isAlone: table === select.from_table,
          name: String(table.alias || view.name).toLowerCase(),
        })),
    )
    // Only plain queries are parsed.
    if (uses.length !== named.filter((name) => name === view.name).length)
      return { isWanted: () => true, hasStar: true }
    const parts = uses.flatMap(({ select }) => [...nodesOf({ ...select, cte_map: null })])
    const names = parts.flatMap((node) =>
      [(node.column_names as string[])?.at(-1) ?? [], node.using_columns ?? []].flat(),
    )
    const words = new Set(names.map((name) => String(name).toLowerCase()))
    // `ORDER BY ALL` is parsed as a star.
    const orders = parts.flatMap(
      (node) => (node.orders as Node[] | undefined)?.map(({ expression }) => expression) ?? [],
    )
    const takesAll = (node: Node): boolean =>
      (node.class === 'STAR' && (Boolean(node.expr) || !orders.includes(node))) ||
      node.class === 'POSITIONAL_REFERENCE' ||
      node.ref_type === 'NATURAL' ||
      node.type === 'PIVOT'
    // A view's name stands for its whole row, unless a column has it too.
    const hasStar = parts.some(takesAll) || uses.some(({ name }) => words.has(name) && !(name in view.columns))
    const mayRead: MayRead = (mayHave) => uses.some(({ select, name }) => mayHold(select.where_clause, name, mayHave))
    return {
      hasStar,
      isWanted: (column) => hasStar || words.has(column),
      mayRead: uses.every(({ isAlone }) => isAlone) ? mayRead : undefined,
    }
  }
}
