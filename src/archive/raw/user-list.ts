import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { describeError, LagoaError, systemCode } from '../../platform/errors.js'
import { localPath } from '../../platform/local-path.js'
import { msg } from '../../platform/messages/message.js'

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes)
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return bytes.toString('latin1')
  }
}

/** A list as editors, Excel and PowerShell save it: UTF-8 with or without a BOM, UTF-16 with one, or Latin-1. */
export function readUserText(path: string): string {
  const file = localPath(path)
  try {
    return decode(readFileSync(file))
  } catch (cause) {
    const missing = systemCode(cause) === 'ENOENT'
    throw new LagoaError(
      missing ? msg('raw.no-such-list', { path }) : msg('raw.unreadable', { path, reason: describeError(cause) }),
      {
        code: missing ? 'not-found' : 'io',
        cause,
      },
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
