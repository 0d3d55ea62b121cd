// One change to a table: its files go to their places, then one commit makes them count.

import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  isStaged,
  makeDurableFolder,
  placeFile,
  readFolder,
  realPath,
  removeOwn,
  syncDirectories,
} from '../../../platform/files/index.js'
import { checkStop, describeError, errorOf, LagoaError, msg, type Warned, warned } from '../../../platform/index.js'
import type { Action, AddFile, CommitInfo } from '../log/actions.js'
import { writeCheckpoint } from '../log/checkpoint.js'
import { CommitConflict, commit } from '../log/commit.js'
import { LOG_FOLDER, listLog } from '../log/files.js'
import { checkProtocol, fileRetentionMs, isOn } from '../log/protocol.js'
import { loadSnapshot, type Snapshot } from '../log/snapshot.js'
import { dataPath, isOwnDataFile } from '../paths.js'
import { type DeltaOptions, Work } from '../work.js'
import type { NewFile } from './data-files.js'
import { notePlaced } from './leftovers.js'

const CHECKPOINT_INTERVAL = 10
const MOST_ATTEMPTS = 10
const TABLE_MARKS = [LOG_FOLDER, '_dataset.json']

export interface Change {
  readonly info: CommitInfo
  readonly added: readonly NewFile[]
  readonly removed: readonly AddFile[]
  readonly others?: readonly Action[]
  /** False where the rows only move between files. */
  readonly changesData: boolean
  readonly readsAllRows: boolean
}

export async function loadWritable(work: Work, dir: string): Promise<Snapshot> {
  const snapshot = await loadSnapshot(work.connection, dir)
  checkProtocol(dir, snapshot.protocol, snapshot.metadata, 'write')
  return snapshot
}

/** Those who read the outer folder would take the table's files, old versions too, for its rows. */
function checkNotNested(dir: string): void {
  for (let inner = realPath(dir); dirname(inner) !== inner; inner = dirname(inner)) {
    const outer = dirname(inner)
    const mark = TABLE_MARKS.find((name) => existsSync(join(outer, name)))
    if (mark) throw errorOf('conflict', 'delta.nested-table', { dir, isTable: mark === LOG_FOLDER, outer })
  }
}

/** Undefined where a table can be started: the folder holds nothing, or only what a first commit left unfinished. */
export async function loadOrStart(work: Work, dir: string): Promise<Snapshot | undefined> {
  if (listLog(dir).latest >= 0) return loadWritable(work, dir)
  checkNotNested(dir)
  const names = existsSync(dir) ? readFolder(dir).map(({ name }) => name) : []
  const isBegun = existsSync(join(dir, LOG_FOLDER))
  const isTables = (name: string): boolean =>
    name === LOG_FOLDER || name.includes('=') || isOwnDataFile(dir)(join(dir, name))
  const foreign = names.find((name) => !name.startsWith('.') && !(isBegun && isTables(name)))
  if (foreign === undefined) return undefined
  throw errorOf('conflict', 'delta.folder-in-use', { dir, name: foreign })
}

/** Works a change out again, from the newer version, each time that another writer gets in its way. */
export async function withRetries<Result>(
  options: DeltaOptions,
  attempt: (work: Work) => Promise<Result>,
): Promise<Result> {
  for (let tried = 1; ; tried++) {
    try {
      return await Work.during(options, attempt)
    } catch (error) {
      if (!(error instanceof CommitConflict) || tried === MOST_ATTEMPTS) throw error
      await sleep(Math.random() * 20 * 2 ** tried)
    }
  }
}

async function checkpoint(work: Work, dir: string, version: number): Promise<void> {
  const { protocol, metadata, files, tombstones, transactions } = await loadSnapshot(work.connection, dir, version)
  const oldest = Date.now() - fileRetentionMs(metadata)
  const metaData = { ...metadata, configuration: metadata.configuration ?? {} }
  await writeCheckpoint(work.connection, { dir, version, stagingDir: await work.stagingIn(dir) }, [
    ...[{ protocol }, { metaData: { ...metaData, format: { provider: 'parquet', options: {} } } }],
    ...Array.from(transactions.values(), (txn) => ({ txn })),
    ...files.map((add) => ({ add: { ...add, partitionValues: add.partitionValues ?? {}, dataChange: false } })),
    ...tombstones
      .filter(({ deletionTimestamp }) => (deletionTimestamp ?? 0) > oldest)
      .map((remove) => ({ remove: { ...remove, dataChange: false } })),
  ])
}

export async function publish(
  work: Work,
  { dir, snapshot }: { readonly dir: string; readonly snapshot: Snapshot | undefined },
  { info, added, removed, others = [], changesData: dataChange, readsAllRows }: Change,
): Promise<{ version: number } & Warned> {
  if (snapshot && dataChange && removed.length > 0 && isOn(snapshot.metadata, 'delta.appendOnly'))
    throw errorOf('contract-violation', 'delta.append-only', { dir })
  const stagingDir = await work.stagingIn(dir)
  const actions: Action[] = [
    ...others,
    ...removed.map(({ path, partitionValues, size }) => ({
      remove: { path, deletionTimestamp: Date.now(), dataChange, extendedFileMetadata: true, partitionValues, size },
    })),
    ...added.map(({ add }) => ({ add: { ...add, dataChange } })),
  ]
  const readVersion = snapshot?.version ?? -1
  const note = notePlaced(dir, { readVersion, paths: added.map(({ add }) => add.path) })
  let version: number
  try {
    // The log's folder comes first: it marks whatever a kill leaves behind as the table's.
    await makeDurableFolder(join(dir, LOG_FOLDER))
    const folders = snapshot ? [] : [dirname(dir)]
    for (const { add, path } of added) folders.push(...(await placeFile(path, dataPath(dir, add), isStaged)))
    await syncDirectories(folders)
    checkStop()
    version = await commit({ dir, stagingDir, readVersion, readsAllRows, info, actions })
  } catch (error) {
    // After a failure of the disk itself nobody knows whether the commit was made, so the next run looks.
    if (error instanceof LagoaError)
      for (const path of [...added.map(({ add }) => dataPath(dir, add)), note]) removeOwn(path, isOwnDataFile(dir))
    throw error
  }
  await syncDirectories([join(dir, LOG_FOLDER)])
  removeOwn(note)
  const interval = Number(snapshot?.metadata.configuration?.['delta.checkpointInterval']) || CHECKPOINT_INTERVAL
  try {
    if (version - (listLog(dir).checkpoints[0]?.version ?? 0) >= interval) await checkpoint(work, dir, version)
    return { version, ...warned([]) }
  } catch (error) {
    return { version, ...warned([msg('delta.checkpoint-failed', { version, cause: describeError(error) })]) }
  }
}
