// Paths that a user gives. An address taken for one would become a folder such as `s3:`, or one named with a password.

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { LagoaError } from './errors.js'
import { msg } from './messages/message.js'

/** A scheme has two letters or more, since one is a drive of Windows. */
const URL_INSIDE = /[a-z0-9]{2}:\/\//i
/** From the root, a drive, a share or the current folder. */
const PLAINLY_A_PATH = /^(\.{0,2}|[a-z]:)[/\\]/i
const OTHER_ADDRESSES = [
  // file:/x, s3:\bucket, jdbc:sqlite:x
  /^\W*([a-z][\w+.:-]+:[/\\]|jdbc:)/i,
  // user:password@host
  /^[^\s/\\:@]{2,}:.*@/,
  // The settings of libpq and ODBC. A lone `host=a` may be a partition's folder.
  /(^|[\s;:?&'"])(password|pwd|dbname)\s*=/i,
  /^\W*(host|hostaddr|port|user|server|driver)\s*=[^/\\]*[\s;]\w+\s*=/i,
]

const isAddress = (text: string): boolean =>
  URL_INSIDE.test(text) || (!PLAINLY_A_PATH.test(text) && OTHER_ADDRESSES.some((form) => form.test(text)))

function refuseAddress(text: string, variable = ''): void {
  if (!isAddress(text)) return
  // No more of it is quoted, since it may hold a password.
  const scheme = /^(?:jdbc:)?[a-z][a-z0-9+]*:\/\//i.exec(text)?.[0] ?? ''
  const address = scheme ? msg('files.address-starting', { scheme }) : msg('files.address')
  const message = variable
    ? msg('files.address-in-variable', { address, variable })
    : msg('files.address-as-path', { address })
  throw new LagoaError(message, { code: 'usage', hint: msg('files.address-hint') })
}

/** The absolute form of a path that a user gave. An address is refused. */
export function localPath(path: string): string {
  refuseAddress(path)
  return resolve(path)
}

/** Shells leave `~` alone in `--lake=~/lake`, in quotes and on Windows. */
export const expandHome = (path: string): string => (/^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path)

/** The absolute path in a variable, unless that is unset or blank. */
export function pathFromEnvironment(variable: string): string | undefined {
  const value = process.env[variable]
  if (!value?.trim()) return undefined
  refuseAddress(value, variable)
  return resolve(expandHome(value))
}
