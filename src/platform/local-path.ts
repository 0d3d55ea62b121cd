import { resolve } from 'node:path'
import { LagoaError } from './errors.js'

/** Two letters or more, since one is a drive of Windows. */
const SCHEME = /^([a-z][a-z0-9+.:-]+):[/\\]/i

/** The absolute form of a path that a user gave. An address is refused, and not quoted: it may hold a password. */
export function localPath(path: string): string {
  const scheme = SCHEME.exec(path)?.[1]
  if (scheme === undefined) return resolve(path)
  throw new LagoaError(`An address that starts with ${scheme}:// was given where a local path is needed.`, {
    code: 'usage',
    hint: 'Give a file or a folder on a disk of this machine.',
  })
}
