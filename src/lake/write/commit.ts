// The one way that a dataset's files change. docs/lake-format.md gives the steps.

import { createHash } from 'node:crypto'
import { closeSync, existsSync, fstatSync, linkSync, openSync, readSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  discardStaged,
  exactSpelling,
  type IsOwn,
  isHeldOpen,
  linkOrCopy,
  makeFolder,
  moveOwn,
  placeFile,
  removeIfEmpty,
  removeOwn,
  stagingName,
  syncDirectories,
  whenReleased,
  writeDurably,
} from '../../platform/files/index.js'
import { checkStop, describeError, errorOf, succeeds, systemCode } from '../../platform/index.js'
import {
  COMMIT_FOLDER,
  earlierFile,
  hasOpenCommit,
  INTENT_FILE,
  type Intent,
  LAST_COMMIT_FILE,
  lastCommitId,
  type Retention,
  readCommittedText,
  readIntent,
} from '../intent.js'
import { datasetLock, historyDir, ignoresCase, STAGING_FOLDER } from '../layout.js'
import { partitionOf } from '../listing.js'

const MARKED_BYTES = 64 << 10

/** Tells a file by its size and its end, where a Parquet's footer is. Unlike its inode or time, a copy keeps it. */
export function markOf(path: string): string | null {
  if (!existsSync(path)) return null
  const fd = openSync(path, 'r')
  try {
    const { size } = fstatSync(fd)
    const tail = Buffer.alloc(Math.min(size, MARKED_BYTES))
    readSync(fd, tail, 0, tail.length, size - tail.length)
    return `${size}-${createHash('sha256').update(tail).digest('hex').slice(0, 16)}`
  } finally {
    closeSync(fd)
  }
}

/** What a commit is to do. Paths start at the dataset's folder. */
export class Commit {
  action: Intent['action'] = 'write'
  change: string | undefined
  keptUntil: Retention | undefined
  /** The commit that a dead writer had left open. */
  rolledBack: Intent | undefined
  /** The staged file for each path. */
  readonly placed = new Map<string, string>()
  /** Files known to be the dataset's own. No other is removed or written over. */
  readonly removed = new Set<string>()

  constructor(readonly dir: string) {}

  /** A new name in the staging folder. */
  stagingPath(): string {
    makeFolder(join(this.dir, STAGING_FOLDER))
    return join(this.dir, STAGING_FOLDER, stagingName('.tmp'))
  }

  /** The longer of two retentions wins. */
  keep(until: Retention | undefined): void {
    if (this.keptUntil !== 'clean') this.keptUntil = until ?? this.keptUntil
  }

  remove(path: string): void {
    if (existsSync(join(this.dir, path))) this.removed.add(path)
  }

  /** For the descriptor and the hidden files, whose names make them the dataset's own. */
  async write(path: string, text: string): Promise<void> {
    this.removed.delete(path)
    if (readCommittedText(this.dir, path) === text) return
    this.remove(path)
    this.placed.set(path, this.stagingPath())
    await writeDurably(this.placed.get(path) as string, text)
  }
}

/** Called under the lock with all that is staged, so that the caller can refuse it, or change its own files with the rows. */
export type OnCommit = (pending: Pick<Commit, 'write' | 'placed'>) => Promise<void>

/** Returns the folders that this changed. */
function removeEmptyFolders(dir: string, paths: readonly string[]): string[] {
  return [...new Set(paths.map(partitionOf))].map((deepest) => {
    let folder = deepest
    while (folder !== '' && removeIfEmpty(join(dir, folder))) folder = partitionOf(folder)
    return join(dir, folder)
  })
}

/** Removals come first, so that a folder whose spelling changes is made anew. Returns the folders to flush. */
async function changeFiles({ dir, placed, removed }: Commit, aside?: string): Promise<string[]> {
  const own = new Set(Array.from(removed, (path) => join(dir, path)))
  const isOwn: IsOwn = (path) => own.has(path)
  const changed: string[] = []
  for (const path of aside ? removed : []) {
    // Only where the disk has no hard links is a file absent for a moment.
    const earlier = earlierFile(aside as string, path)
    if (!existsSync(earlier))
      changed.push(join(dir, partitionOf(path)), ...(await placeFile(join(dir, path), earlier, isOwn)))
  }
  if (changed.length > 0) await syncDirectories(changed.splice(0))
  const gone = [...removed].filter((path) => !placed.has(path))
  for (const path of gone) await whenReleased(() => removeOwn(join(dir, path), isOwn))
  changed.push(...removeEmptyFolders(dir, gone))
  const isSpelledSo = ignoresCase(dir) ? exactSpelling(dir) : () => true
  for (const [path, staged] of placed) {
    if (!path.startsWith('.') && !isSpelledSo(path)) throw errorOf('conflict', 'write.case-clash', { path })
    changed.push(...(await placeFile(staged, join(dir, path), isOwn)))
  }
  return changed
}

/** Once `.commit/` has its name, readers and the next writer can tell what was there before. */
async function open(commit: Commit): Promise<Intent> {
  const { dir, placed, removed, action, change, keptUntil } = commit
  const files = [...new Set([...removed, ...placed.keys()])].map((path) => {
    return { path, existed: removed.has(path), mark: markOf(placed.get(path) ?? '') }
  })
  const id = Math.max(Date.now(), lastCommitId(dir) + 1)
  const intent: Intent = { format_version: 1, id, action, change, kept_until: keptUntil, files }
  const folder = commit.stagingPath()
  try {
    const changed = [folder, ...makeFolder(folder)]
    await writeDurably(join(folder, INTENT_FILE), JSON.stringify(intent))
    for (const path of removed) {
      const earlier = earlierFile(folder, path)
      changed.push(dirname(earlier), ...makeFolder(dirname(earlier)))
      // The file is moved there instead, once the commit is open.
      succeeds(() => linkSync(join(dir, path), earlier))
    }
    await syncDirectories(changed)
    await whenReleased(() => moveOwn(folder, join(dir, COMMIT_FOLDER)))
    return intent
  } finally {
    discardStaged(folder)
  }
}

/** The step that makes a commit count: its folder goes to the history, or away. */
async function close(commit: Commit, keptAs?: number): Promise<void> {
  const folder = join(commit.dir, COMMIT_FOLDER)
  const target = keptAs === undefined ? commit.stagingPath() : join(historyDir(commit.dir), String(keptAs))
  const isOwn: IsOwn = (path) => existsSync(join(path, INTENT_FILE))
  const changed = await placeFile(folder, target, isOwn)
  try {
    await syncDirectories([commit.dir, ...changed])
  } catch (error) {
    // What the disk does not confirm is reported as not done, so it must not count.
    moveOwn(target, folder, isOwn)
    throw error
  }
  if (keptAs === undefined) discardStaged(target)
}

/** Puts back what an open commit has changed. It can be cut short and run again. Needs the lock. */
async function rollBack(dir: string): Promise<Intent | undefined> {
  const folder = join(dir, COMMIT_FOLDER)
  const reverse = new Commit(dir)
  try {
    const intent = readIntent(folder)
    const files = intent?.files ?? []
    // A file that another tool has written since is not the commit's to take away.
    const placed = new Set(files.filter(({ path, mark }) => mark && markOf(join(dir, path)) === mark))
    for (const file of files) {
      const earlier = earlierFile(folder, file.path)
      const isSaved = existsSync(earlier)
      if (placed.has(file) && (isSaved || !file.existed)) reverse.removed.add(file.path)
      const isThere = existsSync(join(dir, file.path)) && (!ignoresCase(dir) || exactSpelling(dir)(file.path))
      if (!isSaved || (isThere && !placed.has(file))) continue
      reverse.placed.set(file.path, reverse.stagingPath())
      await linkOrCopy(earlier, reverse.placed.get(file.path) as string)
    }
    const changed = await changeFiles(reverse)
    const paths = files.map(({ path }) => path)
    await syncDirectories([...changed, ...removeEmptyFolders(dir, paths)])
    await close(reverse)
    return intent
  } finally {
    for (const staged of reverse.placed.values()) discardStaged(staged)
  }
}

async function apply(commit: Commit): Promise<string[]> {
  const { dir, placed, removed, keptUntil } = commit
  const paths = new Set([...removed, ...placed.keys()]).size
  // One rename is all or nothing by itself.
  if (paths === 0 || (paths === 1 && placed.size === 1 && !keptUntil)) return changeFiles(commit)
  const { id } = await open(commit)
  try {
    writeFileSync(join(dir, LAST_COMMIT_FILE), String(id))
    await syncDirectories([dir])
    await syncDirectories(await changeFiles(commit, join(dir, COMMIT_FOLDER)))
    await close(commit, keptUntil && id)
  } catch (error) {
    // If this fails too, readers still see the earlier state, and the next writer goes on from here.
    await rollBack(dir).catch(() => {})
    throw error
  }
  return []
}

/**
 * Takes the dataset's lock, rolls back what a dead writer left open, and lets `decide` look at the files and say what
 * changes. Then all of that happens, or none.
 */
export async function commit<Result>(
  dir: string,
  decide: (commit: Commit) => Promise<Result> | Result,
): Promise<Result> {
  const pending = new Commit(dir)
  try {
    const [result, unflushed] = await datasetLock(dir, async () => {
      if (hasOpenCommit(dir)) pending.rolledBack = await rollBack(dir)
      const decided = await decide(pending)
      // Whatever a stopped run has worked out may rest on a read that was cut short.
      checkStop()
      return [decided, await apply(pending)] as const
    })
    await syncDirectories(unflushed)
    return result
  } catch (cause) {
    for (const staged of pending.placed.values()) discardStaged(staged)
    if (!isHeldOpen(cause) || (systemCode(cause) === 'EACCES' && process.platform !== 'win32')) throw cause
    throw errorOf('io', 'write.held-open', { dir, cause: describeError(cause) }, { cause })
  }
}
