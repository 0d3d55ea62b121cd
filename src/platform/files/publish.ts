import { createHash, randomInt } from 'node:crypto'
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs'
import { readdir } from 'node:fs/promises'
import { hostname } from 'node:os'
import { dirname, join, resolve, toNamespacedPath } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { succeeds } from '../attempts.js'
import { systemCode } from '../errors.js'
import { flush } from './flush.js'
import { isFolder } from './folders.js'
import { type IsOwn, moveOwn, removeOwn } from './own-files.js'

/** An antivirus or a sync client on Windows holds a new file for a moment. */
const RENAME_DELAYS_MS = [200, 500, 1000, 2000]
const HELD_FILE_CODES = ['EPERM', 'EACCES', 'EBUSY']
const HOST_TAG = createHash('sha256').update(hostname()).digest('hex').slice(0, 8)
const STAGED_NAME = /^lagoa-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}/
const DEFAULT_MAX_AGE_HOURS = 48
/** Twelve hexadecimal digits from a random start, since threads share a process id and ids are used again. */
let nextSerial = 2 ** 44 + randomInt(2 ** 47)

/** Makes the creations, renames and removals in a folder survive a power cut. */
export async function syncDirectory(dir: string): Promise<void> {
  // Windows cannot open a folder for flushing.
  if (process.platform === 'win32') return
  let fd: number | undefined
  try {
    fd = openSync(dir, 'r')
    await flush(fd)
  } catch (error) {
    // Some network file systems cannot flush a folder either, and another writer may have removed it since.
    if (!['EINVAL', 'ENOTSUP', 'ENOENT'].includes(systemCode(error) ?? '')) throw error
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}

/** Makes a file that something else wrote survive a power cut. */
export async function syncFile(path: string): Promise<void> {
  const fd = openSync(path, 'r+')
  try {
    await flush(fd)
  } finally {
    closeSync(fd)
  }
}

/** Creates a folder and its parents, and returns the folders that this changed. */
export function makeFolder(dir: string): string[] {
  if (existsSync(dir)) return []
  const target = toNamespacedPath(resolve(dir))
  const firstCreated = mkdirSync(target, { recursive: true })
  const parents: string[] = []
  for (let created = target; created.length >= (firstCreated?.length ?? Infinity); created = dirname(created)) {
    parents.push(dirname(created))
  }
  return parents
}

export async function syncDirectories(dirs: Iterable<string>): Promise<void> {
  await Promise.all(Array.from(new Set(dirs), syncDirectory))
}

/** Creates a folder and its parents so that they survive a power cut. */
export function makeDurableFolder(dir: string): Promise<void> {
  return syncDirectories(makeFolder(dir))
}

export const isHeldOpen = (error: unknown): boolean => HELD_FILE_CODES.includes(systemCode(error) ?? '')

/** Tries a rename or a removal again while another program holds the file. */
export async function whenReleased(step: () => void): Promise<void> {
  for (const delay of RENAME_DELAYS_MS) {
    try {
      return step()
    } catch (error) {
      if (!isHeldOpen(error)) throw error
      await sleep(delay)
    }
  }
  step()
}

/** Writes a new file, and flushes it. */
export async function writeDurably(path: string, data: string | Uint8Array): Promise<void> {
  const fd = openSync(path, 'wx')
  try {
    writeFileSync(fd, data)
    await flush(fd)
  } finally {
    closeSync(fd)
  }
}

/** A second name for a file that never changes, or a flushed copy where the disk has no hard links. */
export async function linkOrCopy(from: string, to: string): Promise<void> {
  try {
    linkSync(from, to)
  } catch {
    copyFileSync(from, to, constants.COPYFILE_EXCL)
    await syncFile(to)
  }
}

/**
 * Gives a staged file its final name in one step. The caller has flushed it, on the same file system.
 * Returns the folders to sync before the name can be counted on.
 */
export async function placeFile(stagedPath: string, finalPath: string, isOwn: IsOwn): Promise<string[]> {
  const changed = makeFolder(dirname(finalPath))
  await whenReleased(() => moveOwn(stagedPath, finalPath, isOwn))
  return [...changed, dirname(finalPath)]
}

export async function publishFile(stagedPath: string, finalPath: string, isOwn: IsOwn): Promise<void> {
  await syncDirectories(await placeFile(stagedPath, finalPath, isOwn))
}

/** Readers see the old content or the new, whatever happens. */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array,
  stagingDir: string,
  isOwn: IsOwn,
): Promise<void> {
  await makeDurableFolder(stagingDir)
  const stagedPath = join(stagingDir, stagingName('.tmp'))
  try {
    await writeDurably(stagedPath, data)
    await publishFile(stagedPath, path, isOwn)
  } catch (error) {
    removeOwn(stagedPath)
    throw error
  }
}

/** A unique name for a temporary file or folder, which tells `sweepDeadOwners` whose it is. */
export function stagingName(suffix: string, pid: number = process.pid): string {
  return `lagoa-${HOST_TAG}-${pid}-${(nextSerial++).toString(16)}${suffix}`
}

/** The host and the process in a staged name. */
export const ownerOf = (name: string): string | undefined => STAGED_NAME.exec(name)?.slice(1).join('-')

/** Removes from a folder all that was staged by the owners of these names, alive or not. */
export function removeStagedBy(dir: string, names: readonly string[]): void {
  const owners = new Set(names.flatMap((name) => ownerOf(name) ?? []))
  for (const name of isFolder(dir) ? readdirSync(dir) : [])
    if (owners.has(ownerOf(name) ?? '')) removeOwn(join(dir, name))
}

function isRunning(pid: number): boolean {
  try {
    // A killed process whose parent never collects it, as in many containers, still answers signals.
    return !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'latin1'))
  } catch {
    try {
      return process.kill(pid, 0)
    } catch (error) {
      return systemCode(error) !== 'ESRCH'
    }
  }
}

function isAbandoned(path: string): boolean {
  const hours = Number(process.env.QUANTILICA_TMP_MAX_AGE_HOURS) || DEFAULT_MAX_AGE_HOURS
  const stat = lstatSync(path, { throwIfNoEntry: false })
  return stat !== undefined && Date.now() - stat.mtimeMs > hours * 3_600_000
}

/** What dead processes staged. Another machine's processes cannot be asked, so their entries go by age. */
export async function deadOwnersIn(dir: string): Promise<string[]> {
  const names = await readdir(dir).catch((error: unknown) => {
    if (systemCode(error) === 'ENOENT') return []
    throw error
  })
  return names.flatMap((name) => {
    const [, host, pid] = STAGED_NAME.exec(name) ?? []
    const path = join(dir, name)
    return host && (host === HOST_TAG ? !isRunning(Number(pid)) : isAbandoned(path)) ? path : []
  })
}

export async function sweepDeadOwners(dir: string): Promise<void> {
  for (const path of await deadOwnersIn(dir)) {
    try {
      removeOwn(path)
    } catch (error) {
      // A shared temporary folder also holds the leftovers of other users.
      if (!isHeldOpen(error)) throw error
    }
  }
}

/** For leftovers of work that is done, or has failed for a better reason. What stays goes once this process has ended. */
export function discardStaged(path: string): void {
  // On Windows, another program may hold it.
  succeeds(() => removeOwn(path))
}
