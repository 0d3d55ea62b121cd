// Remembers the exports that Lagoa wrote, since nothing in a CSV says so. Each has an empty file in the user's data
// folder, named by a hash of its path, size and time, so processes need no lock and nothing can be read from it.
// Without the record an export still succeeds, and the next one asks before it overwrites.

import { createHash } from 'node:crypto'
import { type BigIntStats, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { tryOr } from '../attempts.js'
import { type IsOwn, removeOwn } from './own-files.js'
import { userDataFolder } from './user-folders.js'

/** The oldest are forgotten once there are a tenth more. */
const REMEMBERED = 5000

const isMark: IsOwn = (path) => /^[0-9a-f]{64}$/.test(basename(path))
const recordFolder = (): string => join(userDataFolder(), 'exports')

function markOf(path: string, { size, mtimeNs }: BigIntStats): string {
  return join(recordFolder(), createHash('sha256').update(`${size} ${mtimeNs} ${path}`).digest('hex'))
}

export const isRecordedExport = (path: string, stat: BigIntStats): boolean =>
  tryOr(false, () => existsSync(markOf(path, stat)))

export const forgetExport = (path: string, stat: BigIntStats): void =>
  tryOr(undefined, () => removeOwn(markOf(path, stat), isMark))

export function recordExport(path: string, stat: BigIntStats): void {
  tryOr(undefined, () => {
    const folder = recordFolder()
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(markOf(path, stat), '', { flag: 'wx' })
    const names = readdirSync(folder)
    if (names.length <= 1.1 * REMEMBERED) return
    const marks = names.map((name) => join(folder, name)).filter(isMark)
    const dated = marks.map((mark) => ({ mark, time: statSync(mark).mtimeMs })).sort((a, b) => b.time - a.time)
    for (const { mark } of dated.slice(REMEMBERED)) removeOwn(mark, isMark)
  })
}
