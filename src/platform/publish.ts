import { createHash, randomBytes } from 'node:crypto'
import { closeSync, fsync, lstatSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { hostname } from 'node:os'
import { dirname, join, resolve, toNamespacedPath } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { systemCode } from './errors.js'

const flush = promisify(fsync)
/** An antivirus or a sync client on Windows holds a new file for a moment. */
const RENAME_DELAYS_MS = [200, 500, 1000, 2000]
const HELD_FILE_CODES = ['EPERM', 'EACCES', 'EBUSY']
const HOST_TAG = createHash('sha256').update(hostname()).digest('hex').slice(0, 8)
const STAGED_NAME = /^lagoa-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}/
const DEFAULT_MAX_AGE_HOURS = 48

/** Makes the creations, renames and removals in a folder survive a power cut. */
export async function syncDirectory(dir: string): Promise<void> {
  // Windows cannot open a folder for flushing.
  if (process.platform === 'win32') return
  const fd = openSync(dir, 'r')
  try {
    await flush(fd)
  } catch (error) {
    // Some network file systems cannot flush a folder either.
    if (!['EINVAL', 'ENOTSUP'].includes(systemCode(error) ?? '')) throw error
  } finally {
    closeSync(fd)
  }
}

/** Creates a folder and its parents so that they survive a power cut. */
export async function makeDurableFolder(dir: string): Promise<void> {
  const target = toNamespacedPath(resolve(dir))
  const firstCreated = mkdirSync(target, { recursive: true })
  if (firstCreated === undefined) return
  const parents: string[] = []
  for (let created = target; created.length >= firstCreated.length; created = dirname(created)) {
    parents.push(dirname(created))
  }
  await Promise.all(parents.map(syncDirectory))
}

async function renameWithRetries(from: string, to: string): Promise<void> {
  for (const delay of RENAME_DELAYS_MS) {
    try {
      return renameSync(from, to)
    } catch (error) {
      if (!HELD_FILE_CODES.includes(systemCode(error) ?? '')) throw error
      await sleep(delay)
    }
  }
  renameSync(from, to)
}

/** Gives a staged file its final name in one step. The caller has flushed it, on the same file system. */
export async function publishFile(stagedPath: string, finalPath: string): Promise<void> {
  await makeDurableFolder(dirname(finalPath))
  await renameWithRetries(stagedPath, finalPath)
  await syncDirectory(dirname(finalPath))
}

/** Readers see the old content or the new, whatever happens. By default the file is staged beside its final name. */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array,
  stagingDir: string = dirname(path),
): Promise<void> {
  await makeDurableFolder(stagingDir)
  const stagedPath = join(stagingDir, stagingName('.tmp'))
  const fd = openSync(stagedPath, 'wx')
  try {
    try {
      writeFileSync(fd, data)
      await flush(fd)
    } finally {
      closeSync(fd)
    }
    await publishFile(stagedPath, path)
  } catch (error) {
    await rm(stagedPath, { force: true })
    throw error
  }
}

/** A unique name for a temporary file or folder, which tells `sweepDeadOwners` whose it is. */
export function stagingName(suffix: string): string {
  return `lagoa-${HOST_TAG}-${process.pid}-${randomBytes(6).toString('hex')}${suffix}`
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

/** Removes what dead processes staged. Another machine's processes cannot be asked, so their entries go by age. */
export async function sweepDeadOwners(dir: string): Promise<void> {
  const names = await readdir(dir).catch((error: unknown) => {
    if (systemCode(error) === 'ENOENT') return []
    throw error
  })
  for (const name of names) {
    const [, host, pid] = STAGED_NAME.exec(name) ?? []
    const path = join(dir, name)
    if (!host || (host === HOST_TAG ? isRunning(Number(pid)) : !isAbandoned(path))) continue
    await rm(path, { recursive: true, force: true }).catch((error: unknown) => {
      // A shared temporary folder also holds the leftovers of other users.
      if (!HELD_FILE_CODES.includes(systemCode(error) ?? '')) throw error
    })
  }
}
