// A checkpoint is a version's actions as the rows of a Parquet file.

import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { publishFile, removeOwn, stagingName, syncFile, writeFileAtomic } from '../../../platform/files/index.js'
import { errorOf } from '../../../platform/index.js'
import { quoteGlobFreePath, quoteLiteral, readFooter } from '../../../tables/index.js'
import type { Action } from './actions.js'
import { DIGEST_KEY, digestOfState } from './digest.js'
import { type Checkpoint, isLogFile, LOG_FOLDER, logPath } from './files.js'

const TEXTS = 'MAP(VARCHAR, VARCHAR)'
const COLUMNS = {
  txn: 'appId VARCHAR, version BIGINT, lastUpdated BIGINT',
  add: `path VARCHAR, partitionValues ${TEXTS}, size BIGINT, modificationTime BIGINT, dataChange BOOLEAN,
    stats VARCHAR, tags ${TEXTS}`,
  remove: `path VARCHAR, deletionTimestamp BIGINT, dataChange BOOLEAN, extendedFileMetadata BOOLEAN,
    partitionValues ${TEXTS}, size BIGINT`,
  metaData: `id VARCHAR, name VARCHAR, description VARCHAR, format STRUCT(provider VARCHAR, options ${TEXTS}),
    schemaString VARCHAR, partitionColumns VARCHAR[], configuration ${TEXTS}, createdTime BIGINT`,
  protocol: 'minReaderVersion INTEGER, minWriterVersion INTEGER, readerFeatures VARCHAR[], writerFeatures VARCHAR[]',
}
const typed = (spell: (name: string, type: string) => string): string =>
  Object.entries(COLUMNS)
    .map(([name, fields]) => spell(name, quoteLiteral(`STRUCT(${fields})`)))
    .join(', ')

export async function readCheckpoint(connection: DuckDBConnection, { paths }: Checkpoint): Promise<Action[]> {
  const schema = typed((name, type) => `'${name}': {name: '${name}', type: ${type}, default_value: NULL}`)
  const result = await connection.runAndReadAll(`SELECT to_json(action)::VARCHAR
    FROM read_parquet([${paths.map(quoteGlobFreePath)}], hive_partitioning = false, schema = MAP {${schema}}) action`)
  // Null means absent, except as a partition's value.
  const withoutNulls = (fields: object | null): object | null =>
    fields && Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
  const actions: Action[] = result
    .getRows()
    .map(([json]) => Object.entries<object | null>(JSON.parse(String(json))))
    .map((kinds) => Object.fromEntries(kinds.map(([kind, fields]) => [kind, withoutNulls(fields)])))
  const digest = readFooter(paths[0] as string).keyValues.get(DIGEST_KEY)
  if (digest && digest !== digestOfState(actions)) throw errorOf('invalid-lake', 'delta.checkpoint-altered')
  return actions
}

export async function writeCheckpoint(
  connection: DuckDBConnection,
  table: { readonly dir: string; readonly version: number; readonly stagingDir: string },
  actions: readonly Action[],
): Promise<void> {
  const { dir, version, stagingDir } = table
  const [lines, staged] = [join(stagingDir, stagingName('.json')), join(stagingDir, stagingName('.tmp'))]
  await writeFile(
    lines,
    actions.map((action) => `${JSON.stringify(action)}\n`),
  )
  const columns = typed((name, type) => `${name}: ${type}`)
  await connection.run(`COPY (FROM read_json(${quoteGlobFreePath(lines)}, format = 'newline_delimited',
    hive_partitioning = false, columns = {${columns}})) TO ${quoteLiteral(staged)} 
    (FORMAT parquet, COMPRESSION zstd, KV_METADATA {${DIGEST_KEY}: '${digestOfState(actions)}'})`)
  removeOwn(lines)
  await syncFile(staged)
  await publishFile(staged, logPath(dir, version, 'checkpoint.parquet'), isLogFile)
  const pointer = JSON.stringify({ version, size: actions.length })
  await writeFileAtomic(join(dir, LOG_FOLDER, '_last_checkpoint'), pointer, stagingDir, isLogFile)
}
