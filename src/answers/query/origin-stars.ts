// A view has `_file` whenever the query names it, so `SELECT _file, *` would give that column twice.

import type { DuckDBConnection } from '@duckdb/node-api'
import { ORIGIN_COLUMNS } from '../../lake/index.js'
import { whenPrepared } from './plan-casts.js'
import { nodesOf, parseQuery } from './query-reach.js'

interface Selected {
  readonly type: string
  readonly alias: string
  /** In bytes. */
  readonly query_location: number
  readonly column_names?: readonly string[]
  readonly relation_name?: string
}

const STAR = /^((?:(?:\w+|"[^"]*")\.)?\*)(?:\s*exclude\b\s*(?:\(([^)]*)\)|([\w.]+|"[^"]*")))?/i
const NAMES_ORIGIN = new RegExp(`\\b(${ORIGIN_COLUMNS.join('|')})\\b`, 'i')

/** Those that the list has by themselves, and that this star would give again. */
function repeatedBy({ relation_name: relation = '' }: Selected, list: readonly Selected[]): string[] {
  return list.flatMap(({ alias, column_names: path = [] }) => {
    const [name = '', table = ''] = path.map((part) => part.toLowerCase()).reverse()
    const isOwn = !table || !relation || table === relation.toLowerCase()
    return !alias && isOwn && ORIGIN_COLUMNS.some((origin) => origin === name) ? [relation ? name : path.join('.')] : []
  })
}

/** Leaves them out of the stars beside them. An edit that DuckDB refuses, as of a table without them, is dropped. */
export async function withOriginsOnce(connection: DuckDBConnection, statement: string): Promise<string> {
  if (!statement.includes('*') || !NAMES_ORIGIN.test(statement)) return statement
  const stars = [...nodesOf(await parseQuery(connection, statement))].flatMap((node) => {
    const list = (node.select_list ?? []) as readonly Selected[]
    return list
      .filter(({ type }) => type === 'STAR')
      .map((star) => ({ at: star.query_location, names: repeatedBy(star, list) }))
  })
  const edited = (sql: string, { at, names }: (typeof stars)[number]): string => {
    const bytes = Buffer.from(sql)
    const rest = String(bytes.subarray(at)).replace(
      STAR,
      (_, star, several, one) => `${star} EXCLUDE (${[...new Set(names)].concat(several ?? one ?? [])}) `,
    )
    return bytes.subarray(0, at) + rest
  }
  const edits = stars.filter(({ names }) => names.length > 0).sort((a, b) => b.at - a.at)
  // The sides of a union must change together.
  for (const some of edits.length > 1 ? [edits, ...edits.map((edit) => [edit])] : edits.map((edit) => [edit])) {
    const sql = some.reduce(edited, statement)
    if (await whenPrepared(connection, sql, () => true)) return sql
  }
  return statement
}
