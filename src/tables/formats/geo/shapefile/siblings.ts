import { createHash } from 'node:crypto'
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { isShp, looseParts } from './names.js'

const digests = new Map<string, string>()
/** A write within one tick of the clock leaves a file's times as they were. */
const SETTLED_MS = 2500

function digestOf(path: string): string {
  const { ino, size, mtimeMs, ctimeMs } = statSync(path)
  const identity = `${path} ${ino} ${size} ${mtimeMs} ${ctimeMs}`
  const known = digests.get(identity)
  if (known) return known
  const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_MS
  const hash = createHash('sha256')
  const chunk = Buffer.allocUnsafe(1 << 18)
  const fd = openSync(path, 'r')
  try {
    for (let read = readSync(fd, chunk); read > 0; read = readSync(fd, chunk)) hash.update(chunk.subarray(0, read))
  } finally {
    closeSync(fd)
  }
  const digest = hash.digest('hex')
  if (isSettled) digests.set(identity, digest)
  return digest
}

/** For a loose .shp, stands for the content of the files beside it, which decide its rows as much as it does. */
export function siblingDigests(path: string): string | undefined {
  if (!isShp(path)) return undefined
  try {
    const siblings = [...looseParts(path)].filter(([part]) => part !== 'shp')
    return String(siblings.map(([part, sibling]) => `${part} ${digestOf(sibling)}`).sort())
  } catch {
    // The file is then stale, and its conversion says what cannot be read.
    return 'unreadable'
  }
}
