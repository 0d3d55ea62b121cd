import { errorOf, localPath } from '../../platform/index.js'
import { leafOf } from './postgres/columns.js'
import { checkPostgresRows, type PostgresRows, withPostgresSource } from './postgres/source.js'
import { newField } from './schema.js'
import type { DeltaOptions } from './work.js'
import { loadOrStart, withRetries } from './write/transaction.js'
import { type DeltaWriteReport, type WriteRequest, writeTable } from './write/write-table.js'

export interface KeyedRows extends PostgresRows, DeltaOptions {
  /** The columns that tell one row from all others. */
  readonly key: readonly string[]
  /** The Delta table's folder. */
  readonly to: string
}

export type DeltaSyncOptions = KeyedRows &
  Pick<WriteRequest, 'partitionBy' | 'deleteMissing' | 'maxDeleteShare' | 'dryRun' | 'adopt'>

export function checkKeyedRows(options: KeyedRows): void {
  checkPostgresRows(options)
  if (!Array.isArray(options.key) || options.key.length === 0 || !options.to)
    throw errorOf('usage', 'delta.needs-folder-and-key')
}

export function writeFromPostgres(
  dir: string,
  options: PostgresRows & DeltaOptions,
  request: WriteRequest,
): Promise<DeltaWriteReport> {
  return withRetries(options, async (work) => {
    // The table is read first, so that the source's snapshot is never older than the version that it follows.
    const snapshot = await loadOrStart(work, dir)
    // An overwrite replaces the schema, but a number that the table has as text may fit no decimal.
    const fields = snapshot?.fields ?? []
    const texts = fields.flatMap(({ name, type }) => (leafOf(type) === 'string' ? newField(name, 'string') : []))
    const held = request.mode === 'overwrite' ? texts : fields
    return withPostgresSource(work, options, held, (source, origin) =>
      writeTable(work, { dir, snapshot }, source, { ...request, origin: { ...origin, ...request.origin } }),
    )
  })
}

/** Makes a Delta table equal to one snapshot of a PostgreSQL table or query, in one commit or none. */
export async function syncDelta(options: DeltaSyncOptions): Promise<DeltaWriteReport> {
  checkKeyedRows(options)
  const { key, partitionBy, deleteMissing, maxDeleteShare, dryRun, adopt } = options
  if (maxDeleteShare !== undefined && !(maxDeleteShare >= 0 && maxDeleteShare <= 1))
    throw errorOf('usage', 'delta.bad-delete-share')
  const request = { mode: 'merge', key, partitionBy, deleteMissing, maxDeleteShare, dryRun, adopt, origin: {} } as const
  return writeFromPostgres(localPath(options.to), options, request)
}
