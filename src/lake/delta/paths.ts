// Where a table's data files lie. A path in the log is a URI, so a folder's own escapes are escaped again.

import { randomUUID } from 'node:crypto'
import { posix, relative, resolve, sep } from 'node:path'
import { unescape as decodePercents } from 'node:querystring'
import { fileURLToPath } from 'node:url'
import type { IsOwn } from '../../platform/files/index.js'
import { errorOf, tryOr } from '../../platform/index.js'
import type { AddFile, PartitionValues } from './log/actions.js'

/** Only the log gives a file's partition, so a folder's name can be cut. */
const LONGEST_NAME = 100
const CHECKED_ENDING = '-lagoa.zstd.parquet'
const OWN_PATH = /^([^/][^/=]*=[^/]*\/)*part-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(-lagoa)?\.zstd\.parquet$/
const IMPOSSIBLE_PATH = /\0|[^/\\]{256}|^.{4096}/s

export function dataPath(dir: string, { path }: { readonly path: string }): string {
  const isUrl = /^file:/i.test(path)
  if (!isUrl && /^[a-z][a-z\d+.-]+:\/\//i.test(path))
    throw errorOf('unsupported-format', 'delta.remote-file', { dir, scheme: path.slice(0, path.indexOf(':')) })
  const local = isUrl ? pathOfUrl(path) : resolve(dir, decodePercents(path))
  if (local && !IMPOSSIBLE_PATH.test(local)) return local
  throw errorOf('invalid-lake', 'delta.impossible-path', { dir, path: JSON.stringify(path.slice(0, 200)) })
}

function pathOfUrl(url: string): string | undefined {
  return tryOr(undefined, () => fileURLToPath(url))
}

const escaped = (text: string): string =>
  encodeURIComponent(Buffer.from(text).toString())
    .replace(/[!'()*~]|^\.|\.$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)
    .slice(0, LONGEST_NAME)
    .replace(/%\w?$/, '')

/** A new name for the log. `isChecked` marks a file whose checksums are known to be those of its rows. */
export function newFilePath(partition: PartitionValues, isChecked: boolean): string {
  const folders = Object.entries(partition).map(
    ([name, value]) => `${escaped(name)}=${value === null ? '__HIVE_DEFAULT_PARTITION__' : escaped(value)}`,
  )
  const name = `part-${randomUUID()}${isChecked ? CHECKED_ENDING : '.zstd.parquet'}`
  return posix.join(...folders, name).replaceAll('%', '%25')
}

/** The file has a name and a place in the table that only `newFilePath` gives. */
export const isOwnDataFile =
  (dir: string): IsOwn =>
  (path) =>
    OWN_PATH.test(relative(dir, path).replaceAll(sep, '/'))

/** Another writer may have changed a value and left its checksum. It would have had to make a file of its own. */
export const isChecked = ({ path }: AddFile): boolean => path.endsWith(CHECKED_ENDING)
