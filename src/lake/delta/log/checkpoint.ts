// A checkpoint is a version's actions as the rows of a Parquet file.

import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { publishFile, removeOwn, stagingName, syncFile, writeFileAtomic } from '../../../platform/files/index.js'
import { errorOf } from '../../../platform/index.js'
import { quoteGlobFreePath, quoteLiteral, readFooter } from '../../../tables/index.js'
import { dataPath } from '../paths.js'
import type { Action } from './actions.js'
import { DIGEST_KEY, digestOfState } from './digest.js'
import { type Checkpoint, isLogFile, LOG_FOLDER, logPath, readActions } from './files.js'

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
const VECTOR = `deletionVector STRUCT(storageType VARCHAR, pathOrInlineDv VARCHAR, "offset" INTEGER,
  sizeInBytes INTEGER, cardinality BIGINT)`
/** With what only other writers store. */
const READ_COLUMNS = {
  ...COLUMNS,
  add: `${COLUMNS.add}, ${VECTOR}`,
  remove: `${COLUMNS.remove}, ${VECTOR}`,
  sidecar: 'path VARCHAR',
}
const typed = (columns: Record<string, string>, spell: (name: string, type: string) => string): string =>
  Object.entries(columns)
    .map(([name, fields]) => spell(name, quoteLiteral(`STRUCT(${fields})`)))
    .join(', ')

async function readParquets(connection: DuckDBConnection, paths: readonly string[]): Promise<Action[]> {
  const schema = typed(READ_COLUMNS, (name, type) => `'${name}': {name: '${name}', type: ${type}, default_value: NULL}`)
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

export async function readCheckpoint(connection: DuckDBConnection, { paths, version }: Checkpoint): Promise<Action[]> {
  const [first = ''] = paths
  const actions = first.endsWith('.json') ? readActions(first, version) : await readParquets(connection, paths)
  const folder = join(dirname(first), '_sidecars')
  const sidecars = actions.flatMap(({ sidecar }) => (sidecar ? dataPath(folder, sidecar) : []))
  return sidecars.length > 0 ? actions.concat(await readParquets(connection, sidecars)) : actions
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
  const columns = typed(COLUMNS, (name, type) => `${name}: ${type}`)
  await connection.run(`COPY (FROM read_json(${quoteGlobFreePath(lines)}, format = 'newline_delimited',
    hive_partitioning = false, columns = {${columns}})) TO ${quoteLiteral(staged)} 
    (FORMAT parquet, COMPRESSION zstd, KV_METADATA {${DIGEST_KEY}: '${digestOfState(actions)}'})`)
  removeOwn(lines)
  await syncFile(staged)
  await publishFile(staged, logPath(dir, version, 'checkpoint.parquet'), isLogFile)
  const pointer = JSON.stringify({ version, size: actions.length })
  await writeFileAtomic(join(dir, LOG_FOLDER, '_last_checkpoint'), pointer, stagingDir, isLogFile)
}
