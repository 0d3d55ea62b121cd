// What a query reads, by DuckDB's own parse of it.
import type { DuckDBConnection } from '@duckdb/node-api'
import { isRecord } from '../../platform/index.js'
import { SqlSession } from '../../tables/index.js'

export interface QueryReach {
  readonly syntaxError?: string
  /** The tables and views that it names and does not define, in lower case. Undefined unless it is one SELECT. */
  readonly tables?: readonly string[]
  /** Those alone decide its result: it asks no clock, draws no sample and opens no file. */
  readonly isRepeatable: boolean
}

const PURE_TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest']
/** DuckDB's catalog does not mark these, or its parser takes them for columns. */
const READS_SURROUNDINGS = /^(current_.*|localtime(stamp)?|age|getenv|getvariable)$/

export function* nodesOf(
  tree: unknown,
  skips?: (node: Record<string, unknown>) => boolean,
): Generator<Record<string, unknown>> {
  if (typeof tree !== 'object' || tree === null || (isRecord(tree) && skips?.(tree))) return
  if (isRecord(tree)) yield tree
  for (const child of Object.values(tree)) yield* nodesOf(child, skips)
}

/** With its schema, if it is a ready view. */
export const tableNameOf = ({ schema_name: schema, table_name: name }: Record<string, unknown>): string =>
  (/^br$/i.test(String(schema)) ? `br.${name}` : String(name)).toLowerCase()

async function unstableFunctions(connection: DuckDBConnection): Promise<Set<string>> {
  const catalog = await connection.runAndReadAll(`
    SELECT DISTINCT lower(function_name), coalesce(stability <> 'CONSISTENT', false) OR function_type LIKE 'table%',
      coalesce(lower(macro_definition), '')
    FROM duckdb_functions()`)
  const functions = catalog.getRows() as [string, boolean, string][]
  const unstable = new Set(functions.filter(([, isUnstable]) => isUnstable).map(([name]) => name))
  for (const name of [...PURE_TABLE_FUNCTIONS, 'error', 'repeat', 'histogram']) unstable.delete(name)
  const isUnstable = (word: string): boolean => unstable.has(word) || READS_SURROUNDINGS.test(word)
  for (let known = 0; known < unstable.size; ) {
    known = unstable.size
    for (const [name, , macro] of functions) if (macro.match(/\w+/g)?.some(isUnstable)) unstable.add(name)
  }
  return unstable
}

interface ParsedQuery {
  /** Absent unless every statement is a SELECT. */
  readonly statements?: readonly unknown[]
  readonly error_type?: string
  readonly error_message?: string
}

export async function parseQuery(
  connection: DuckDBConnection,
  sql: string,
  stage: 'sql' | 'plan' = 'sql',
): Promise<ParsedQuery> {
  const parsed = await connection.runAndReadAll(`SELECT json_serialize_${stage}($1::VARCHAR)`, [sql])
  // DuckDB writes an infinite constant as JSON cannot.
  return JSON.parse(String(parsed.getRows()[0]?.[0]).replace(/(?<="value":)-?(Infinity|NaN)/g, 'null'))
}

export async function reachOf(sql: string): Promise<QueryReach> {
  const session = await SqlSession.open()
  try {
    const tree = await parseQuery(session.connection, sql)
    if (tree.error_type === 'parser') return { syntaxError: tree.error_message, isRepeatable: false }
    if (tree.statements?.length !== 1) return { isRepeatable: false }
    const nodes = [...nodesOf(tree)]
    const names = (values: unknown[]): string[] =>
      values.filter((value) => typeof value === 'string').map((name) => name.toLowerCase())
    const tables = names(
      nodes.map((node) =>
        node.type === 'BASE_TABLE' ? tableNameOf(node) : node.function_name === 'deflacionar' && 'br.ipca',
      ),
    )
    const defined = names(
      nodes.flatMap(({ cte_map }) => (cte_map as { map: { key: string }[] })?.map.map(({ key }) => key)),
    )
    const unstable = await unstableFunctions(session.connection)
    const called = names(nodes.map((node) => node.function_name))
    const words = [...called, ...names(nodes.flatMap((node) => node.column_names))]
    const isRepeatable =
      !called.some((name) => unstable.has(name)) &&
      !words.some((word) => READS_SURROUNDINGS.test(word) && (word !== 'age' || called.includes(word))) &&
      !nodes.some((node) => node.sample || node.type === 'SHOW_REF')
    return { tables: [...new Set(tables)].filter((name) => !defined.includes(name)), isRepeatable }
  } finally {
    session.close()
  }
}
