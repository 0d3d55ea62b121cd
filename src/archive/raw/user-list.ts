import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { decodeSmallText, describeError, LagoaError, localPath, msg, systemCode } from '../../platform/index.js'

export function readUserText(path: string): string {
  const file = localPath(path)
  try {
    return decodeSmallText(readFileSync(file))
  } catch (cause) {
    const missing = systemCode(cause) === 'ENOENT'
    throw new LagoaError(
      missing ? msg('raw.no-such-list', { path }) : msg('raw.unreadable', { path, reason: describeError(cause) }),
      { code: missing ? 'not-found' : 'io', cause },
    )
  }
}

/** The trimmed lines that are neither empty nor `#` comments. */
export function readUserList(path: string): string[] {
  return readUserText(path)
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
}

/** With `/` between folders and without `./`. */
export function normalizeRawPath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'))
}
