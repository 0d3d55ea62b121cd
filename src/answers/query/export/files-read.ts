// The files that a script names as its input. One whose name is computed while it runs cannot be told.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { realPath } from '../../../platform/files/index.js'
import { isRecord } from '../../../platform/index.js'
import { SqlSession, splitStatements } from '../../../tables/index.js'
import { nodesOf, parseQuery } from '../query-reach.js'

const QUOTED = /'((?:[^']|'')+)'|"([^"]+)"/g
/** Other scripts spare opening a second session. */
const MAY_NAME_A_FILE = /['"$]|\w\.[a-z]/i
const READS_FILES = /^(read|parquet|sniff)_/i

function namesIn(node: Record<string, unknown>): unknown[] {
  // Without quotes, `FROM v.csv` is the table csv of the schema v.
  if (node.type === 'BASE_TABLE')
    return [[node.catalog_name, node.schema_name, node.table_name].filter(Boolean).join('.')]
  if (!READS_FILES.test(String(node.function_name ?? '')) || !Array.isArray(node.children)) return []
  return [...nodesOf(node.children[0])].flatMap(({ value, column_names }) =>
    isRecord(value) ? value.value : (column_names ?? []),
  )
}

/** DuckDB shows its parse only of a SELECT. In any other statement, whatever is in quotes counts. */
async function patternsOf(connection: DuckDBConnection, statement: string): Promise<string[]> {
  const tree = await parseQuery(connection, statement)
  if (tree.statements) return [...nodesOf(tree)].flatMap(namesIn).filter((name) => typeof name === 'string')
  return Array.from(statement.matchAll(QUOTED), ([, text, name = '']) => text?.replaceAll("''", "'") ?? name).filter(
    (text) => text.includes('.'),
  )
}

/** Equal for all the names of one file. Some network disks number no files. */
function identityOf(path: string): string {
  const stat = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stat?.ino ? `${stat.dev} ${stat.ino}` : realPath(resolve(path))
}

/** Any of the `parameters` may be a file's name. */
export async function isReadBy(sql: string, path: string, parameters: readonly string[] = []): Promise<boolean> {
  if (!MAY_NAME_A_FILE.test(sql) && parameters.length === 0) return false
  const [session, identity] = [await SqlSession.open(), identityOf(path)]
  const { connection } = session
  try {
    for (const statement of splitStatements(sql)) {
      for (const pattern of new Set([...(await patternsOf(connection, statement)), ...parameters])) {
        const found = await connection.runAndReadAll('FROM glob($1::VARCHAR)', [pattern]).catch(() => undefined)
        if (found?.getRows().some(([file]) => identityOf(String(file)) === identity)) return true
      }
    }
    return false
  } finally {
    session.close()
  }
}
