// A dataset's id alone, as in `FROM empresas`. It is no view of the lake: a script gets one only if it may ask for it.

import type { DuckDBConnection } from '@duckdb/node-api'
import { plainName } from '../../lake/index.js'
import { groupBy } from '../../platform/index.js'
import { SqlSession, splitStatements } from '../../tables/index.js'
import { nodesOf, parseQuery, tableNameOf } from './query-reach.js'
import type { ViewTarget } from './view-catalog.js'

/** A file's name, or a view of DuckDB's own. */
export const NOT_A_DATASET = /[./\\]|^(duckdb|pg|sqlite|pragma)_/

const wordsOf = (statement: string): string[] =>
  [...(statement.match(/\w+/g) ?? []), ...statement.split('"')].map((word) => word.toLowerCase())

/** DuckDB gives its parse of a SELECT only. In any other statement, each word may be a table. */
async function tablesIn(connection: DuckDBConnection, statement: string, nameOf = tableNameOf): Promise<string[]> {
  const tree = await parseQuery(connection, statement)
  if (!tree.statements) return wordsOf(statement)
  return [...nodesOf(tree)].flatMap((node) => (node.type === 'BASE_TABLE' ? nameOf(node) : []))
}

/** What to add to the catalog for this script. An id that several datasets have gets them all. */
export async function shortNames(
  connection: DuckDBConnection,
  catalog: ReadonlyMap<string, readonly ViewTarget[]>,
  statements: readonly string[],
): Promise<Map<string, ViewTarget[]>> {
  const written = new Set(statements.flatMap(wordsOf))
  // A script that drops a table means its own, and would fail on a view.
  const dropped = new Set(statements.filter((statement) => /^drop\b/i.test(statement)).flatMap(wordsOf))
  const targets = new Map([...catalog.values()].flat().map((target) => [target.dir, target]))
  const claims = [...targets.values()].flatMap((target) => {
    const id = target.datasetId.toLowerCase()
    return [...new Set([id, plainName(id)])]
      .filter((name) => written.has(name) && !dropped.has(name) && !catalog.has(name) && !NOT_A_DATASET.test(name))
      .map((name) => ({ ...target, shortName: name }))
  })
  const asked = new Set<string>()
  for (const statement of claims.length > 0 ? statements : [])
    for (const name of await tablesIn(connection, statement)) asked.add(name)
  return groupBy(
    claims.filter(({ shortName }) => asked.has(shortName)),
    ({ shortName }) => shortName,
  )
}

/** A name inside a string or a comment counts too: a view too many costs only time. */
export function mentions(lowerCaseSql: string, name: string): boolean {
  const literal = name.replaceAll('"', '""').replace(/[^\w]/g, '\\$&')
  return new RegExp(`(?<!\\w)${literal}(?!\\w)`).test(lowerCaseSql)
}

/** In lower case: the tables that a script may read, and its texts that may be paths. */
export async function tablesNamedIn(sql: string, nameOf = tableNameOf): Promise<string[]> {
  const session = await SqlSession.open({ threads: 1 })
  try {
    const text = sql.toLowerCase().replaceAll('\\', '/')
    const names = [...(text.replaceAll('"', '').match(/\bbr\.\w+/g) ?? []), ...(text.match(/'[^']*\/[^']*'/g) ?? [])]
    if (/\bdeflacionar\s*\(/.test(text)) names.push('br.ipca')
    // These take a table's name, or a query, as text.
    if (/\bquery(_table)?\s*\(/.test(text)) names.push(...wordsOf(text))
    for (const statement of splitStatements(sql)) names.push(...(await tablesIn(session.connection, statement, nameOf)))
    return names
  } finally {
    session.close()
  }
}
