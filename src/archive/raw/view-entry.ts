import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { moveOwn, removeOwn, stagingName } from '../../platform/files/index.js'
import { systemCode } from '../../platform/index.js'
import { CLOCK_SLACK_MS } from './digest.js'

/** In the order in which they are tried. */
export const LINK_MODES = ['hardlink', 'symlink', 'copy'] as const
export type LinkMode = (typeof LINK_MODES)[number]

/** How systems say "not that kind of link here". Windows says EISDIR on FAT volumes. */
const NO_SUCH_LINK = ['EXDEV', 'EPERM', 'EACCES', 'EMLINK', 'ENOTSUP', 'ENOSYS', 'EINVAL', 'EISDIR', 'UNKNOWN']

function copy(source: string, target: string): void {
  // Half a CSV under its final name would convert without complaint.
  const staged = join(dirname(target), stagingName('.tmp'))
  const { atimeMs, mtimeMs, mode } = statSync(source)
  try {
    copyFileSync(source, staged, constants.COPYFILE_EXCL)
    // Windows flushes only what is open for writing, and a raw file may be read-only.
    chmodSync(staged, 0o600)
    const fd = openSync(staged, 'r+')
    try {
      fsyncSync(fd)
    } finally {
      closeSync(fd)
    }
    utimesSync(staged, atimeMs / 1000, mtimeMs / 1000)
    chmodSync(staged, mode)
    moveOwn(staged, target)
  } finally {
    removeOwn(staged)
  }
}

/** Puts a file in the view by the first way that works, starting at `mode`, and says which that was. */
export function createEntry(source: string, target: string, mode: LinkMode): LinkMode {
  try {
    if (mode === 'hardlink') linkSync(source, target)
    else if (mode === 'symlink') symlinkSync(source, target, 'file')
    else copy(source, target)
    return mode
  } catch (error) {
    if (mode === 'copy' || !NO_SUCH_LINK.includes(systemCode(error) ?? '')) throw error
    return createEntry(source, target, mode === 'hardlink' ? 'symlink' : 'copy')
  }
}

/** Whether an entry of the view is the raw file, a link to it or an up-to-date copy of it. */
export function standsFor(entry: string, source: string): boolean {
  const held = lstatSync(entry)
  if (held.isSymbolicLink()) return readlinkSync(entry) === source
  const original = statSync(source, { throwIfNoEntry: false })
  if (!original || !held.isFile() || held.size !== original.size) return false
  const driftMs = Math.abs(held.mtimeMs - original.mtimeMs)
  if (held.dev !== original.dev) return driftMs <= CLOCK_SLACK_MS
  // On one volume a copy keeps its time, so a file replaced within the slack is still noticed.
  return driftMs < 0.01 && (held.ino === original.ino || held.nlink === 1)
}
