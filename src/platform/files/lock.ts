import { closeSync, openSync } from 'node:fs'
import { constants } from 'node:os'
import { resolve, toNamespacedPath } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorOf, type LagoaError } from '../errors.js'
import { loadPackage } from '../optional.js'
import { requirePackage } from '../package.js'
import { checkStop } from '../run.js'

type Koffi = typeof import('koffi').default
/** Takes the lock and returns what releases it, or returns undefined if someone else holds it. */
type TryLock = (path: string) => (() => void) | undefined

const LONGEST_POLL_MS = 50

function cannotLock(path: string, systemError: number): LagoaError {
  return errorOf('io', 'files.cannot-lock', { path, systemError })
}

/** `flock`, the call that Python's `fcntl.flock` makes. POSIX record locks would not exclude it. */
function posixLock(koffi: Koffi): TryLock {
  const EXCLUSIVE_NOW = 2 | 4
  const UNLOCK = 8
  const flock = koffi.load(null).func('int flock(int fd, int operation)')
  return (path) => {
    const fd = openSync(path, 'a')
    if (flock(fd, EXCLUSIVE_NOW) === 0) {
      return () => {
        flock(fd, UNLOCK)
        closeSync(fd)
      }
    }
    const errno = koffi.errno()
    closeSync(fd)
    if (errno === constants.errno.EWOULDBLOCK || errno === constants.errno.EINTR) return undefined
    throw cannotLock(path, errno)
  }
}

/** A lock on byte 0, as the standard asks on Windows. */
function windowsLock(koffi: Koffi): TryLock {
  const READ_WRITE = 0xc0000000
  const SHARE_ALL = 7
  const OPEN_ALWAYS = 4
  const NORMAL_FILE = 0x80
  const EXCLUSIVE_NOW = 2 | 1
  const LOCK_VIOLATION = 33
  const kernel = koffi.load('kernel32.dll')
  const open = kernel.func('intptr_t __stdcall CreateFileW(str16, uint32, uint32, void *, uint32, uint32, void *)')
  const lock = kernel.func('int __stdcall LockFileEx(intptr_t, uint32, uint32, uint32, uint32, void *)')
  const unlock = kernel.func('int __stdcall UnlockFile(intptr_t, uint32, uint32, uint32, uint32)')
  const close = kernel.func('int __stdcall CloseHandle(intptr_t)')
  const lastError = kernel.func('uint32 __stdcall GetLastError()')
  return (path) => {
    const handle = open(toNamespacedPath(path), READ_WRITE, SHARE_ALL, null, OPEN_ALWAYS, NORMAL_FILE, null)
    if (Number(handle) === -1) throw cannotLock(path, lastError())
    const overlappedAtZero = Buffer.alloc(32)
    if (lock(handle, EXCLUSIVE_NOW, 0, 1, 0, overlappedAtZero)) {
      return () => {
        unlock(handle, 0, 0, 1, 0)
        close(handle)
      }
    }
    const error = lastError()
    close(handle)
    if (error === LOCK_VIOLATION) return undefined
    throw cannotLock(path, error)
  }
}

let systemLock: Promise<TryLock> | undefined

/** Polls, because a blocking call would stop the event loop and with it Ctrl+C. */
async function acquire(path: string, onWait?: () => void): Promise<() => void> {
  systemLock ??= loadPackage<Koffi>('koffi', async () => requirePackage('koffi')).then((koffi) =>
    process.platform === 'win32' ? windowsLock(koffi) : posixLock(koffi),
  )
  const tryLock = await systemLock
  for (let delay = 1; ; delay = Math.min(delay * 2, LONGEST_POLL_MS)) {
    const release = tryLock(path)
    if (release) return release
    if (delay === 1) onWait?.()
    await sleep(delay)
    checkStop()
  }
}

/** The last caller in line for each lock, so that callers in this process take turns without polling. */
const lastInLine = new Map<string, Promise<unknown>>()

/**
 * Runs `work` under an exclusive lock on a file, which is created if need be and never deleted. Not re-entrant.
 * `onWait` is told when another process holds it.
 */
export async function withFileLock<Result>(
  path: string,
  work: () => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  const lockPath = resolve(path)
  const takeTurn = async (): Promise<Result> => {
    const release = await acquire(lockPath, onWait)
    try {
      return await work()
    } finally {
      release()
    }
  }
  const turn = lastInLine.get(lockPath)?.then(takeTurn, takeTurn) ?? takeTurn()
  lastInLine.set(lockPath, turn)
  try {
    return await turn
  } finally {
    if (lastInLine.get(lockPath) === turn) lastInLine.delete(lockPath)
  }
}
