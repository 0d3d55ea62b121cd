// Makes writes durable. An fsync waits for the disk twice or more, so when many are due together, as with thousands of
// small files, Linux is asked once for their whole file system instead.
import { fstatSync, fsync, statfsSync } from 'node:fs'
import { constants, release } from 'node:os'
import { getSystemErrorName, promisify } from 'node:util'
import { groupBy } from '../collections.js'
import { requirePackage } from '../package.js'

const MANY = 16
/** ext4, XFS and Btrfs. Elsewhere, as over a network, `syncfs` may promise less than `fsync`. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e]

// Before Linux 5.8 it hid write errors.
const HAS_SYNCFS = process.platform === 'linux' && !/^([0-4]\.|5\.[0-7]\.)/.test(release())

const WAIT_FOR_WRITES = 1
const CALL_REFUSED = [constants.errno.ENOSYS, constants.errno.EPERM, constants.errno.EINVAL]

interface LinuxCalls {
  syncfs(fd: number): Promise<number>
  /** The errno of a write to this file that failed in the background, or 0. It costs no trip to the disk. */
  writeError(fd: number): number
}

interface Request {
  readonly fd: number
  readonly settle: (flushed: Promise<void>) => void
}

const flushOne = promisify(fsync)
let due: Request[] = []
let linux: LinuxCalls | undefined

function loadLinuxCalls(): LinuxCalls {
  const koffi = requirePackage('koffi')
  const libc = koffi.load(null)
  const syncFileRange = libc.func('int sync_file_range(int fd, int64_t offset, int64_t bytes, unsigned int flags)')
  return {
    syncfs: promisify(libc.func('int syncfs(int fd)').async) as LinuxCalls['syncfs'],
    writeError: (fd) => (syncFileRange(fd, 0, 0, WAIT_FOR_WRITES) === 0 ? 0 : koffi.errno()),
  }
}

/** False if that is not possible or did not work. Each file's own fsync then tells which failed. */
async function flushFileSystem(fd: number): Promise<boolean> {
  try {
    if (!LOCAL_FILE_SYSTEMS.includes(statfsSync(`/proc/self/fd/${fd}`).type)) return false
    linux ??= loadLinuxCalls()
    return (await linux.syncfs(fd)) === 0
  } catch {
    return false
  }
}

/** `syncfs` is silent about an error that an earlier call, by any process, has reported. The file still remembers it. */
async function confirmFlushed(fd: number): Promise<void> {
  const errno = (linux as LinuxCalls).writeError(fd)
  if (errno === 0) return
  if (CALL_REFUSED.includes(errno)) return flushOne(fd)
  const code = getSystemErrorName(-errno)
  throw Object.assign(new Error(`${code}: a file could not be written to the disk`), {
    code,
    syscall: 'sync_file_range',
  })
}

function flushDue(): void {
  const byDevice = groupBy(due, ({ fd }) => (due.length < MANY ? 0 : fstatSync(fd).dev))
  due = []
  for (const requests of byDevice.values()) {
    const together = requests.length < MANY ? Promise.resolve(false) : flushFileSystem(requests[0].fd)
    for (const { fd, settle } of requests) settle(together.then((done) => (done ? confirmFlushed(fd) : flushOne(fd))))
  }
}

/** Resolves once all that was written to the file or folder would survive a power cut. */
export function flush(fd: number): Promise<void> {
  if (!HAS_SYNCFS) return flushOne(fd)
  return new Promise((settle) => {
    if (due.push({ fd, settle }) === 1) setImmediate(flushDue)
  })
}
