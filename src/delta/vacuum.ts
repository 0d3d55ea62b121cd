import { existsSync, lstatSync, rmSync, statSync } from 'node:fs'
import { basename, join, relative, resolve } from 'node:path'
import { sumOf } from '../platform/collections.js'
import { LagoaError } from '../platform/errors.js'
import { readFolder } from '../platform/folders.js'
import { readCheckpoint } from './log/checkpoint.js'
import { datedCommits, LOG_FOLDER, listLog, readCommit } from './log/files.js'
import { fileRetentionMs, logRetentionMs } from './log/protocol.js'
import type { Snapshot } from './log/snapshot.js'
import { localPath } from './paths.js'
import { dataFilesOf } from './scan.js'
import { type DeltaOptions, Work } from './work.js'
import { sweepLeftovers } from './write/leftovers.js'
import { loadWritable } from './write/transaction.js'

export interface VacuumOptions extends DeltaOptions {
  /** Versions this recent stay readable. Default: the table's own retention, which is a week unless it says otherwise. */
  readonly retainHours?: number
  /** Allows less than the table's retention. A reader or a writer that is still at work may then lose its files. */
  readonly force?: boolean
  readonly dryRun?: boolean
}

export interface VacuumReport {
  readonly dir: string
  readonly dryRun: boolean
  readonly retainHours: number
  /** From the table's folder. */
  readonly files: readonly string[]
  readonly bytes: number
  /** Commits and checkpoints past the log's retention. */
  readonly logFiles: readonly string[]
}

const HOUR_MS = 3_600_000

/** Two spellings of a path, by case, accents or links, are still one file. */
function identityOf(path: string): string | undefined {
  const stat = statSync(path, { bigint: true, throwIfNoEntry: false })
  return stat && `${stat.dev}:${stat.ino}`
}

/** Follows no link, and enters no table that lies inside this one. */
function* parquetsUnder(dir: string): Generator<string> {
  for (const entry of readFolder(dir)) {
    const [path, isHidden] = [join(dir, entry.name), /^[._]/.test(entry.name)]
    if (entry.isFile() && !isHidden && entry.name.endsWith('.parquet')) yield path
    if (entry.isDirectory() && (!isHidden || entry.name.includes('=')) && !existsSync(join(path, LOG_FOLDER)))
      yield* parquetsUnder(path)
  }
}

function unneededFiles(snapshot: Snapshot, cutoff: number): string[] {
  const { dir } = snapshot
  const log = listLog(dir)
  // A checkpoint forgets removals after the table's retention, which may be shorter than the one asked for.
  const recent = datedCommits(dir, log)
    .filter(({ version, time }) => time > cutoff || version > snapshot.version)
    .flatMap(({ version }) => readCommit(dir, version).flatMap(({ add, remove }) => add ?? remove ?? []))
  const removed = snapshot.tombstones.filter(({ deletionTimestamp }) => (deletionTimestamp ?? 0) > cutoff)
  const paths = [
    ...dataFilesOf(snapshot).map(({ path }) => path),
    ...[...recent, ...removed].map((file) => localPath(dir, file)),
  ]
  const needed = new Set(paths.map(identityOf))
  const expired = new Set(snapshot.tombstones.map((file) => identityOf(localPath(dir, file))))
  // A file that the log never named may belong to a writer that is still at work, so it goes by its own age.
  return [...parquetsUnder(dir)].filter((path) => {
    const identity = identityOf(path)
    return identity && !needed.has(identity) && (expired.has(identity) || lstatSync(path).mtimeMs <= cutoff)
  })
}

/** All that lies before the newest checkpoint from which every retained version can be read. Oldest first. */
async function expiredLog(work: Work, dir: string, cutoff: number): Promise<string[]> {
  const log = listLog(dir)
  const oldestKept = datedCommits(dir, log).findLast(({ time }) => time <= cutoff)?.version ?? -1
  const base = log.checkpoints.find(({ version }) => version <= oldestKept)
  const actions = base && (await readCheckpoint(work.connection, base).catch(() => []))
  if (!base || !actions?.some(({ protocol }) => protocol)) return []
  return readFolder(join(dir, LOG_FOLDER))
    .filter((entry) => entry.isFile() && Number(/^(\d{20})\./.exec(entry.name)?.[1]) < base.version)
    .map(({ name }) => join(dir, LOG_FOLDER, name))
    .sort()
}

/** Deletes the data files that no retained version needs, and the log's entries past its own retention. */
export function vacuumDelta(tableDir: string, options: VacuumOptions = {}): Promise<VacuumReport> {
  const dir = resolve(tableDir)
  return Work.during(options, async (work) => {
    const snapshot = await loadWritable(work, dir)
    const ownHours = fileRetentionMs(snapshot.metadata) / HOUR_MS
    const { retainHours = ownHours, force, dryRun = false } = options
    if (!(retainHours >= 0)) throw new LagoaError('retainHours is a number from 0 up.', { code: 'usage' })
    if (retainHours < ownHours && !force) {
      throw new LagoaError(`${retainHours} hours is less than the ${ownHours} for which ${dir} keeps old files.`, {
        code: 'conflict',
        hint: 'Earlier versions would be lost, and a sync that is running could lose its files. If none is, add --force.',
      })
    }
    const cutoff = Date.now() - retainHours * HOUR_MS
    const files = unneededFiles(snapshot, cutoff).sort()
    const logFiles = await expiredLog(work, dir, Math.min(cutoff, Date.now() - logRetentionMs(snapshot.metadata)))
    const bytes = sumOf(files, (path) => lstatSync(path).size)
    for (const path of dryRun ? [] : [...files, ...logFiles]) {
      options.signal?.throwIfAborted()
      rmSync(path, { force: true })
    }
    if (!dryRun) await sweepLeftovers(dir)
    const paths = files.map((path) => relative(dir, path))
    return { dir, dryRun, retainHours, files: paths, bytes, logFiles: logFiles.map((path) => basename(path)) }
  })
}
