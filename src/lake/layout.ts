import { existsSync, lstatSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { makeDurableFolder, withFileLock } from '../platform/files/index.js'
import { errorOf, localPath, pathFromEnvironment, projectFolders } from '../platform/index.js'
import type { Partition } from './plan.js'

export const LAYOUT_VERSION = 1
export const STAGING_FOLDER = '.tmp'
export const SCHEMA_FILE = '.schema.json'
export const SETTINGS_FILE = '.ingest.json'
export const HISTORY_FOLDER = '.undo'
export const DIGESTS_FILE = '.digests'
export const SEAL_FILE = '.seal'
export const LOCK_FILE = '.lock'
export const HIVE_DEFAULT_PARTITION = '__HIVE_DEFAULT_PARTITION__'
export const CANONICAL_PARTITION_TYPES = ['varchar', 'int', 'smallint', 'double', 'date', 'boolean'] as const
export type PartitionType = (typeof CANONICAL_PARTITION_TYPES)[number]

const TYPE_ALIASES: Readonly<Record<PartitionType, readonly string[]>> = {
  varchar: ['string', 'str'],
  int: ['integer', 'bigint', 'int64'],
  smallint: ['int16'],
  double: ['float', 'float64'],
  date: [],
  boolean: ['bool'],
}
export const MAX_PARTS = 999

/** `QUANTILICA_LAKE_DIR`, else `lake` in `QUANTILICA_DATA_DIR`, else the project's, else `~/data/lake`. */
export function lakeRoot(ofProject: string | undefined = projectFolders().lakeDir): string {
  const data = (): string | undefined => pathFromEnvironment('QUANTILICA_DATA_DIR')
  const own = (): string => join(data() ?? join(homedir(), 'data'), 'lake')
  return pathFromEnvironment('QUANTILICA_LAKE_DIR') ?? (ofProject && !data() ? ofProject : own())
}

/** Run state, and what a running build or query keeps meanwhile. */
export const stateDir = (lakeDir: string): string => join(lakeDir, '.build')
/** Of a running build's note there. */
export const LIVE_ENDING = '.progress'

export function datasetDir(lakeDir: string, sourceId: string, datasetId: string): string {
  for (const id of [sourceId, datasetId]) {
    if (typeof id === 'string' && /^[0-9A-Za-z][0-9A-Za-z._-]*$/.test(id)) continue
    throw errorOf('usage', 'layout.bad-id', { id: String(JSON.stringify(id)) })
  }
  return resolve(localPath(lakeDir), sourceId, datasetId)
}

/** The canonical name of a partition type or of one of its aliases, in any case. */
export function canonicalPartitionType(name: string): PartitionType {
  const wanted = String(name).trim().toLowerCase()
  const type = CANONICAL_PARTITION_TYPES.find((type) => type === wanted || TYPE_ALIASES[type].includes(wanted))
  if (type) return type
  throw errorOf('usage', 'layout.bad-type', { name: String(JSON.stringify(name)), types: CANONICAL_PARTITION_TYPES })
}

export function isPartitionKey(key: string): boolean {
  return /^[a-z][a-z0-9_]*$/.test(key)
}

export function isPartitionValue(value: string): boolean {
  return /^[0-9A-Za-z._-]+$/.test(value) && value !== '.' && value !== '..'
}

export function assertPartitionKey(key: string): void {
  if (isPartitionKey(key)) return
  throw errorOf('usage', 'layout.bad-key', { key: JSON.stringify(key) })
}

function partitionFolder(key: string, value: Partition[string] | undefined): string {
  assertPartitionKey(key)
  if (value === null || value === undefined || value === '') return `${key}=${HIVE_DEFAULT_PARTITION}`
  // Booleans are spelled as the Python tools spell them, so that both write to the same folder.
  const text = value === true ? 'True' : value === false ? 'False' : String(value)
  if (isPartitionValue(text)) return `${key}=${text}`
  throw errorOf('contract-violation', 'layout.bad-value', { value: JSON.stringify(text), key })
}

/** `ano=2024/mes=01`, or the empty string for a dataset without partitions. A key without a value is null. */
export function partitionPath(keys: readonly string[], partition: Partition): string {
  const unknown = Object.keys(partition).find((key) => !keys.includes(key))
  if (unknown !== undefined) throw errorOf('usage', 'layout.unknown-key', { key: unknown, count: keys.length, keys })
  return keys.map((key) => partitionFolder(key, Object.hasOwn(partition, key) ? partition[key] : null)).join('/')
}

/** `<key>.parquet`, or `<key>-001.parquet` for part 1 of several. */
export function partFileName(key: string, part?: number): string {
  if (!/^[^./\\\0][^/\\\0]*$/.test(key)) throw errorOf('usage', 'layout.bad-file-key', { key: JSON.stringify(key) })
  if (part === undefined) return `${key}.parquet`
  if (Number.isInteger(part) && part >= 1 && part <= MAX_PARTS) return `${key}-${String(part).padStart(3, '0')}.parquet`
  throw errorOf('limit-exceeded', 'layout.bad-part', { key, part, most: MAX_PARTS })
}

/** The inverse of `partFileName`: the part, 0 for an unsplit file, or undefined if the name is not of this key. */
export function partNumber(fileName: string, key: string): number | undefined {
  const match = fileName.startsWith(key) ? /^(?:-(?!000)(\d{3}))?\.parquet$/.exec(fileName.slice(key.length)) : null
  return match ? Number(match[1] ?? 0) : undefined
}

/** Runs `work` while no other writer, ours or Python's, publishes to the dataset. Creates its folder. Not re-entrant. */
export async function datasetLock<Result>(dir: string, work: () => Promise<Result>): Promise<Result> {
  await makeDurableFolder(dir)
  return withFileLock(join(dir, LOCK_FILE), work)
}

/** Ask it once the lock file exists. */
export const ignoresCase = (dir: string): boolean => existsSync(join(dir, LOCK_FILE.toUpperCase()))

/** The commits that `lake undo` can take back. They outlive the dataset's folder, unless that is on another disk. */
export function historyDir(dir: string): string {
  const stat = lstatSync(dir, { throwIfNoEntry: false })
  const isElsewhere = stat && (stat.isSymbolicLink() || stat.dev !== statSync(dirname(dir)).dev)
  return isElsewhere ? join(dir, HISTORY_FOLDER) : join(dirname(dir), HISTORY_FOLDER, basename(dir))
}

/** The values that a partition's folders spell, as text. */
export function partitionIn(folder: string): Record<string, string | null> {
  const values: Record<string, string | null> = {}
  for (const name of folder.split('/')) {
    const at = name.indexOf('=')
    const value = name.slice(at + 1)
    if (at > 0) values[name.slice(0, at)] = value === HIVE_DEFAULT_PARTITION ? null : value
  }
  return values
}
