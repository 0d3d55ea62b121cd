// Keeps a query from changing anything, and from reading outside some folders.

import { existsSync, realpathSync } from 'node:fs'
import type { DuckDBConnection } from '@duckdb/node-api'
import { isRecord, LagoaError, type Message, msg } from '../../platform/index.js'
import { escapeGlob, quoteLiteral } from '../../tables/index.js'
import { describeSqlError } from './duckdb-errors.js'
import { nodesOf, parseQuery } from './query-reach.js'

/** Others can write a log or a profile, or run SQL that they are given as text. */
const READING_FUNCTIONS =
  /^(range|generate_series|unnest|repeat|glob|histogram(_values)?|json_(each|tree)|(read|parquet|sniff)_\w+|duckdb_(views|tables|columns|functions|types|keywords)|pragma_table_info)$/

const refusal = (message: Message, hint: Message): LagoaError => new LagoaError(message, { code: 'usage', hint })

export async function checkOnlyReads(connection: DuckDBConnection, statements: readonly string[]): Promise<void> {
  const tree = await parseQuery(connection, statements.join('\n;').replace(/^\s*explain(\s+analy[sz]e)?\s/i, ''))
  if (tree.error_type === 'parser')
    throw new LagoaError(describeSqlError(`Parser Error: ${tree.error_message}`), { code: 'query-failed' })
  if (tree.statements?.length !== 1 || statements.length > 1)
    throw refusal(msg('query.only-reads'), msg('query.only-reads-hint'))
  for (const node of nodesOf(tree)) {
    if (node.type !== 'TABLE_FUNCTION') continue
    const name = isRecord(node.function) ? String(node.function.function_name).toLowerCase() : ''
    if (!READING_FUNCTIONS.test(name)) throw refusal(msg('query.function-refused', { name }), msg('query.use-command'))
  }
}

/** A dataset may be a link to another disk, so the folders of the views count too. */
export function confinementSql(
  folders: readonly string[],
  views: readonly { readonly dir: string }[],
  output?: string,
): string {
  const all = [...folders, ...views.map(({ dir }) => dir)]
    .filter(existsSync)
    .flatMap((dir) => [dir, escapeGlob(dir), realpathSync(dir)])
  return `SET allowed_directories = [${[...new Set(all)].map(quoteLiteral)}];
    SET allowed_paths = [${output ? quoteLiteral(output) : ''}]; SET enable_external_access = false; SET lock_configuration = true;`
}
