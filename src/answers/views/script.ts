// What a script asks of the ready views.
import type { DuckDBConnection } from '@duckdb/node-api'
import { anyOf, errorOf, isRecord, type Message, msg, someOf } from '../../platform/index.js'
import { nodesOf, parseQuery } from '../query/query-reach.js'
import type { ShownColumn } from './shelf.js'
import type { Span } from './stored.js'

type Node = Record<string, unknown>

export interface Script {
  /** Whether a column may be read. */
  readonly isWanted: (column: string) => boolean
  /** It takes every column of some table. */
  readonly hasStar: boolean
  /** Undefined unless each use of the view keeps to some years. */
  yearsOf(view: string): Span[] | undefined
}

const VIEW_NAME = /(?<![\w.])(?:memory\s*\.\s*)?"?br"?\s*\.\s*"?(\w+)/g

/** With repeats. */
export const viewsNamedIn = (lowerCaseSql: string): string[] =>
  Array.from(lowerCaseSql.matchAll(VIEW_NAME), ([, name]) => name as string)

const isYear = (node: unknown): boolean =>
  isRecord(node) && String((node.column_names as string[])?.at(-1)).toLowerCase() === 'ano'
const numberIn = (node: unknown): number =>
  isRecord(node) &&
  node.class === 'CONSTANT' &&
  isRecord(node.value) &&
  /^\d{4}$/.test(String(node.value.value)) &&
  /INT|CHAR/.test(JSON.stringify(node.value.type))
    ? Number(node.value.value)
    : Number.NaN

/** The years that a condition may let through, or undefined for any. */
function yearsIn(node: unknown): Span[] | undefined {
  if (!isRecord(node)) return undefined
  const children = (node.children ?? []) as Node[]
  const year = isYear(node.left) ? numberIn(node.right) : Number.NaN
  const found: Record<string, () => Span[] | undefined> = {
    CONJUNCTION_AND: () =>
      children
        .map(yearsIn)
        .reduce((a, b) =>
          a && b ? a.flatMap(([p, q]) => b.map(([r, s]): Span => [Math.max(p, r), Math.min(q, s)])) : (a ?? b),
        ),
    CONJUNCTION_OR: () => children.map(yearsIn).reduce((a, b) => b && a?.concat(b)),
    COMPARE_IN: () =>
      isYear(children[0]) ? children.slice(1).map((each) => [numberIn(each), numberIn(each)]) : undefined,
    COMPARE_BETWEEN: () => (isYear(node.input) ? [[numberIn(node.lower), numberIn(node.upper)]] : undefined),
    COMPARE_EQUAL: () => [[year, year]],
    COMPARE_GREATERTHANOREQUALTO: () => [[year, Infinity]],
    COMPARE_GREATERTHAN: () => [[year + 1, Infinity]],
    COMPARE_LESSTHANOREQUALTO: () => [[-Infinity, year]],
    COMPARE_LESSTHAN: () => [[-Infinity, year - 1]],
  }
  const spans = found[String(node.type)]?.()
  return spans?.flat().some(Number.isNaN) ? undefined : spans
}

export async function scriptOf(connection: DuckDBConnection, statements: readonly string[]): Promise<Script> {
  const text = statements.join(';').toLowerCase()
  const tree = await parseQuery(connection, statements.join('\n;'))
  const nodes = [...nodesOf(tree)]
  const words = new Set(text.match(/\w+/g))
  const tables = new Set(nodes.flatMap((node) => (node.type === 'BASE_TABLE' ? [node.alias, node.table_name] : [])))
  const takesAll = (node: Node): boolean =>
    node.class === 'STAR' ||
    node.class === 'POSITIONAL_REFERENCE' ||
    node.ref_type === 'NATURAL' ||
    Boolean((node.column_name_alias as string[])?.length && node.type === 'BASE_TABLE') ||
    tables.has((node.column_names as string[])?.at(-1) ?? null)
  const hasStar = !tree.statements || nodes.some(takesAll)
  return {
    hasStar,
    isWanted: (column) => hasStar || words.has(column),
    yearsOf(view) {
      const uses = nodes.filter(({ from_table: table }) => {
        const {
          schema_name: schema,
          table_name: name,
          column_name_alias: renames,
        } = isRecord(table) ? table : ({} as Node)
        return `${schema}.${name}`.toLowerCase() === `br.${view}` && (renames as string[]).length === 0
      })
      const spans = uses.map((node) => yearsIn(node.where_clause))
      const isEveryUse = uses.length === viewsNamedIn(text).filter((name) => name === view).length
      return isEveryUse && uses.length > 0 && !spans.includes(undefined) ? (spans.flat() as Span[]) : undefined
    },
  }
}

const TEXT = "'(?:[^']|'')*'"

/** `sexo = '2'` would find nothing, and say so with a zero. */
export function checkLabels(sql: string, columns: ReadonlyMap<string, ShownColumn>): void {
  const comparison = new RegExp(
    `${TEXT}|--.*|(\\w+)"?\\s*(?:(?:==?|<>|!=)\\s*(${TEXT})(?!\\s*\\|\\|)|(?:not\\s+)?in\\s*\\(((?:\\s*${TEXT}\\s*,?)+)\\))`,
    'gi',
  )
  for (const [, name = '', one, several] of sql.matchAll(comparison)) {
    const labels = columns.get(name.toLowerCase())?.labels
    // The script may give the name to something else.
    if (
      !labels ||
      new RegExp(
        `(\\bas|\\)|\\bend)\\s+"?${name}\\b|\\(\\s*(\\w+\\s*,\\s*)*${name}\\s*(,|\\)\\s*(as|on|using|where)\\b)`,
        'i',
      ).test(sql)
    )
      continue
    const values = (one ?? several ?? '').match(new RegExp(TEXT, 'g')) ?? []
    const value = values.find((each) => !labels.some((label) => `'${label.toLowerCase()}'` === each.toLowerCase()))
    if (value) throw errorOf('query-failed', 'view.no-label', { column: name, value }, labelsHint(labels))
  }
}

const MOST_LABELS = 30

export const labelsHint = (labels: readonly string[]): Message =>
  msg('view.labels', { labels: labels.length > MOST_LABELS ? someOf(labels, MOST_LABELS) : anyOf(labels) })
