// Makes writes durable. An fsync waits for the disk twice or more, so when many are due together, as with thousands of
// small files, Linux is asked once for their whole file system instead.
import { fstatSync, fsync, statfsSync } from 'node:fs'
import { release } from 'node:os'
import { promisify } from 'node:util'
import { groupBy } from './collections.js'
import { requirePackage } from './package.js'

const MANY = 16
/** ext4, XFS and Btrfs. Elsewhere, as over a network, `syncfs` may promise less than `fsync`. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e]

// Before Linux 5.8 it hid write errors.
const HAS_SYNCFS = process.platform === 'linux' && !/^([0-4]\.|5\.[0-7]\.)/.test(release())

interface Request {
  readonly fd: number
  readonly settle: (flushed: Promise<void>) => void
}

const flushOne = promisify(fsync)
let due: Request[] = []
let syncfs: ((fd: number) => Promise<number>) | undefined

/** False if that is not possible or did not work. Each file's own fsync then tells which failed. */
async function flushFileSystem(fd: number): Promise<boolean> {
  try {
    if (!LOCAL_FILE_SYSTEMS.includes(statfsSync(`/proc/self/fd/${fd}`).type)) return false
    syncfs ??= promisify(requirePackage('koffi').load(null).func('int syncfs(int fd)').async) as (
      fd: number,
    ) => Promise<number>
    return (await syncfs(fd)) === 0
  } catch {
    return false
  }
}

function flushDue(): void {
  const byDevice = groupBy(due, ({ fd }) => (due.length < MANY ? 0 : fstatSync(fd).dev))
  due = []
  for (const requests of byDevice.values()) {
    const together = requests.length < MANY ? Promise.resolve(false) : flushFileSystem(requests[0].fd)
    for (const { fd, settle } of requests) settle(together.then((done) => (done ? undefined : flushOne(fd))))
  }
}

/** Resolves once all that was written to the file or folder would survive a power cut. */
export function flush(fd: number): Promise<void> {
  if (!HAS_SYNCFS) return flushOne(fd)
  return new Promise((settle) => {
    if (due.push({ fd, settle }) === 1) setImmediate(flushDue)
  })
}
