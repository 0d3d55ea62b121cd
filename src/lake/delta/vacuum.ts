import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { type IsOwn, readFolder, removeOwn } from '../../platform/files/index.js'
import { checkStop, errorOf, localPath, sumOf } from '../../platform/index.js'
import { readCheckpoint } from './log/checkpoint.js'
import { datedCommits, isLogFile, LOG_FOLDER, listLog, readCommit } from './log/files.js'
import { fileRetentionMs, logRetentionMs } from './log/protocol.js'
import type { Snapshot } from './log/snapshot.js'
import { dataPath, isOwnDataFile } from './paths.js'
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
  /** Parquets that stay because they are not the table's: no commit names them, and Lagoa did not write them. */
  readonly strangers: readonly string[]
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

/** Whether Lagoa wrote a file, or the log names it. One of another size has only taken the name of a file that is gone. */
function belongsTo({ dir, files, tombstones }: Snapshot): IsOwn {
  const logged = listLog(dir).commits.flatMap((version) =>
    readCommit(dir, version).flatMap(({ add, remove }) => add ?? remove ?? []),
  )
  const sizes = new Map<string, number | undefined>()
  for (const file of [...logged, ...tombstones, ...files]) {
    const path = dataPath(dir, file)
    if (!existsSync(path)) continue
    const real = realpathSync.native(path)
    sizes.set(real, file.size ?? sizes.get(real))
  }
  return (path) => {
    if (isOwnDataFile(dir)(path)) return true
    const [real, { size }] = [realpathSync.native(path), lstatSync(path)]
    return sizes.has(real) && (sizes.get(real) ?? size) === size
  }
}

function unneededFiles(snapshot: Snapshot, own: readonly string[], cutoff: number): string[] {
  const { dir } = snapshot
  const log = listLog(dir)
  // A checkpoint forgets removals after the table's retention, which may be shorter than the one asked for.
  const recent = datedCommits(dir, log)
    .filter(({ version, time }) => time > cutoff || version > snapshot.version)
    .flatMap(({ version }) => readCommit(dir, version).flatMap(({ add, remove }) => add ?? remove ?? []))
  const removed = snapshot.tombstones.filter(({ deletionTimestamp }) => (deletionTimestamp ?? 0) > cutoff)
  const paths = [
    ...dataFilesOf(snapshot).map(({ path }) => path),
    ...[...recent, ...removed].map((file) => dataPath(dir, file)),
  ]
  const needed = new Set(paths.map(identityOf))
  const expired = new Set(snapshot.tombstones.map((file) => identityOf(dataPath(dir, file))))
  // A file that the log never named may belong to a writer that is still at work, so it goes by its own age.
  return own.filter((path) => {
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
    .filter(
      (entry) => entry.isFile() && isLogFile(entry.name) && Number(/^(\d{20})\./.exec(entry.name)?.[1]) < base.version,
    )
    .map(({ name }) => join(dir, LOG_FOLDER, name))
    .sort()
}

/** Deletes the table's data files that no retained version needs, and the log's entries past its own retention. */
export async function vacuumDelta(tableDir: string, options: VacuumOptions = {}): Promise<VacuumReport> {
  const dir = localPath(tableDir)
  return Work.during(options, async (work) => {
    const snapshot = await loadWritable(work, dir)
    const ownHours = fileRetentionMs(snapshot.metadata) / HOUR_MS
    const { retainHours = ownHours, force, dryRun = false } = options
    if (!(retainHours >= 0)) throw errorOf('usage', 'delta.bad-retention')
    if (retainHours < ownHours && !force)
      throw errorOf('conflict', 'delta.short-retention', { asked: retainHours, own: ownHours, dir })
    const cutoff = Date.now() - retainHours * HOUR_MS
    const [parquets, isOwn] = [[...parquetsUnder(dir)].sort(), belongsTo(snapshot)]
    const strangers = new Set(parquets.filter((path) => !isOwn(path)))
    const files = unneededFiles(
      snapshot,
      parquets.filter((path) => !strangers.has(path)),
      cutoff,
    )
    const logFiles = await expiredLog(work, dir, Math.min(cutoff, Date.now() - logRetentionMs(snapshot.metadata)))
    const bytes = sumOf(files, (path) => lstatSync(path).size)
    for (const path of dryRun ? [] : [...files, ...logFiles]) {
      checkStop()
      removeOwn(path, (each) => isLogFile(each) || isOwn(each))
    }
    if (!dryRun) await sweepLeftovers(dir)
    const shown = (paths: Iterable<string>): string[] => Array.from(paths, (path) => relative(dir, path))
    return {
      ...{ dir, dryRun, retainHours, files: shown(files), bytes, strangers: shown(strangers) },
      logFiles: logFiles.map((path) => basename(path)),
    }
  })
}
