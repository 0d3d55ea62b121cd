// Sets a dataset's gate up for one run: binds its rules, and reads the keys of the rows that stay.

import { errorOf, groupBy, LagoaError, msg } from '../../platform/index.js'
import {
  bindGate,
  type Column,
  checkGate,
  exactCast,
  type Gate,
  type GateChecks,
  KeyCursor,
  KeySet,
  queryBatches,
  quoteIdentifier,
  SqlSession,
  sqlTypeOf,
} from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { DatasetState } from '../state/dataset-state.js'
import type { StoredFile } from '../state/stored-files.js'
import { datasetSelectSql, openDataset } from '../views.js'
import { StartAgain } from './convert-input.js'
import type { Job } from './job.js'

const KEY_BATCH_BYTES = 4 << 20

/** Throws a usage error for a rule that cannot apply to these columns. */
export function checksFor(dataset: Dataset, schema: readonly Column[]): GateChecks {
  const rules = checkGate(dataset.plan.gate ?? [])
  const { derivedKeys = {} } = dataset.plan
  const keys = dataset.partitionColumns.filter(({ name }) => !Object.hasOwn(derivedKeys, name))
  // No header could be read, and converting will tell why.
  return bindGate(schema.length === 0 ? [] : rules, [...schema, ...keys])
}

async function readKeys(
  session: SqlSession,
  dataset: Dataset,
  files: readonly StoredFile[],
  columns: readonly Column[],
  set: KeySet,
): Promise<void> {
  const typeIn = (file: StoredFile, name: string): Column['type'] | undefined =>
    [...file.columns, ...dataset.partitionColumns].find((column) => column.name === name)?.type
  // Files may still await the run's schema. Where a column is absent, the key is null.
  const byTypes = groupBy(files, (file) => String(columns.map(({ name }) => typeIn(file, name))))
  const stored = openDataset(dataset.dir)
  const origin = msg('write.stored-row', { dataset: dataset.name })
  for (const alike of byTypes.values()) {
    const types = columns.flatMap(({ name }) => typeIn(alike[0], name) ?? [])
    if (types.length < columns.length) continue
    const values = columns.map((column, at) => {
      const value = exactCast(quoteIdentifier(column.name), sqlTypeOf(types[at] as Column['type']), column)
      // Adding zero turns -0 into 0.
      return /^(float|double)$/.test(column.type) ? `CAST(${value} + 0 AS ${column.type})` : value
    })
    const rows = datasetSelectSql({ ...stored, locations: alike.map(({ location }) => location), glob: undefined })
    const { batches } = await queryBatches(session, `SELECT ${values.join(', ')} FROM (${rows})`)
    for await (const batch of batches({ bytes: KEY_BATCH_BYTES })) {
      const key = new KeyCursor(batch.bytes, columns.length)
      for (let row = 0; row < batch.rows; row++) {
        key.next()
        if (!key.hasNull && set.find(key) < 0) set.add(key, origin, 0)
      }
    }
  }
}

/** The Parquets whose rows the job neither replaces nor displaces. */
function keptFiles({ plan }: Dataset, job: Job): StoredFile[] {
  const state = new DatasetState({ ...plan, narrow: false, inputs: job.inputs })
  const { all, broken } = state.holdings
  const [earlier, displaced] = [new Set(job.earlier), new Set(job.displaces.map(({ key }) => key))]
  const leaving = new Set([
    ...job.inputs.flatMap((input) => state.heldOf(input)),
    ...all.filter(({ file, rawKey }) => earlier.has(file.path) && displaced.has(rawKey)),
  ])
  const kept = new Set(all.filter((holding) => !leaving.has(holding)).map(({ file }) => file))
  const [, unreadable] = [...broken].find(([path]) => !earlier.has(path)) ?? []
  if (unreadable) throw new LagoaError(msg('write.unique-needs-all', { cause: unreadable }), unreadable)
  const shared = [...leaving].find(({ file }) => kept.has(file))
  if (!shared) return [...kept]
  throw errorOf('conflict', 'write.unique-in-group', { path: shared.file.path })
}

/** Under the lock, `checkUnchanged` starts the job again if another writer changed the rows whose keys were compared. */
export async function openGate(dataset: Dataset, job: Job): Promise<{ gate: Gate; checkUnchanged(): void }> {
  const checks = checksFor(dataset, dataset.schema)
  const keys = checks.uniques.map(() => new KeySet())
  const findKept = (): StoredFile[] => (keys.length > 0 ? keptFiles(dataset, job) : [])
  const signatureOf = (files: readonly StoredFile[]): string => String(files.map((file) => [file.path, file.identity]))
  const kept = findKept()
  const checkUnchanged = (): void => {
    if (signatureOf(findKept()) !== signatureOf(kept)) throw new StartAgain(dataset.schema)
  }
  const session = kept.length > 0 ? await SqlSession.open() : undefined
  try {
    for (const [at, { columns }] of session ? checks.uniques.entries() : [])
      await readKeys(session as SqlSession, dataset, kept, columns, keys[at] as KeySet)
  } catch (error) {
    checkUnchanged()
    throw error
  } finally {
    session?.close()
  }
  return { gate: { ...checks, keys }, checkUnchanged }
}
