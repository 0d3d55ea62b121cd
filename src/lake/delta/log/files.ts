// What a table's `_delta_log` holds.

import { readFileSync, statSync, utimesSync } from 'node:fs'
import { basename, join } from 'node:path'
import { type IsOwn, isFolder, readFolder } from '../../../platform/files/index.js'
import { errorOf, groupBy, isRecord, type Message, msg, succeeds, tryOr } from '../../../platform/index.js'
import type { Action, CommitInfo } from './actions.js'
import { digestOfLines } from './digest.js'

export const LOG_FOLDER = '_delta_log'

const COMMIT = /^(\d{20})\.json$/
const CHECKPOINT = /^(\d{20})\.checkpoint(?:(?:\.\d{10}\.(\d{10}))?\.parquet|\.([\da-f-]{36}\.(?:json|parquet)))$/
const LOG_FILE = /^(\d{20}\.(json|crc|\d{20}\.compacted\.json|checkpoint[.\da-f-]*\.(json|parquet))|_last_checkpoint)$/

/** It has one of the protocol's names. Those belong to the table, and any of its writers may clean or renew them. */
export const isLogFile: IsOwn = (path) => LOG_FILE.test(basename(path))

export interface Checkpoint {
  readonly version: number
  readonly paths: readonly string[]
}

export interface LogListing {
  /** Oldest first. */
  readonly commits: readonly number[]
  /** Those that have all their parts, newest first. */
  readonly checkpoints: readonly Checkpoint[]
  /** -1 where there is no table. */
  readonly latest: number
}

export const logPath = (dir: string, version: number, ending = 'json'): string =>
  join(dir, LOG_FOLDER, `${String(version).padStart(20, '0')}.${ending}`)

/** `_last_checkpoint` can be stale or damaged, and a local folder is quick to list, so it is never read. */
export function listLog(dir: string): LogListing {
  const folder = join(dir, LOG_FOLDER)
  const names = isFolder(folder) ? readFolder(folder).map(({ name }) => name) : []
  const commits = names.filter((name) => COMMIT.test(name)).map((name) => Number(name.slice(0, 20)))
  const parts = names.flatMap((name) => {
    const [, version, count, id] = CHECKPOINT.exec(name) ?? []
    return version ? [{ version: Number(version), count, id, path: join(folder, name) }] : []
  })
  const checkpoints = [...groupBy(parts, ({ version, count, id }) => `${version} ${count} ${id}`).values()]
    .filter((found) => found.length === Number(found[0].count ?? 1))
    .map((found) => ({ version: found[0].version, paths: found.map(({ path }) => path) }))
    .sort((a, b) => b.version - a.version)
  commits.sort((a, b) => a - b)
  const latest = Math.max(commits.at(-1) ?? -1, checkpoints[0]?.version ?? -1)
  return { commits, checkpoints, latest }
}

/** For a user who expects a table there. */
export function listExistingLog(dir: string): LogListing {
  const log = listLog(dir)
  if (log.latest >= 0) return log
  throw errorOf('not-found', 'delta.no-table', { dir })
}

/** The actions, or what is wrong with the lines. */
function parseCommit(lines: readonly string[]): Action[] | Message {
  let actions: Action[]
  try {
    actions = lines.map((line) => JSON.parse(line))
  } catch {
    return msg('delta.commit-not-json')
  }
  if (actions.length === 0) return msg('delta.commit-empty')
  if (!actions.every((action): boolean => isRecord(action))) return msg('delta.not-an-action')
  if (actions.flatMap(({ add, remove }) => [add, remove]).some((file) => file && typeof file.path !== 'string'))
    return msg('delta.action-without-file')
  // Under any name, since the name may be what was damaged.
  const digest = actions.flatMap(Object.values).find((fields) => fields?.lagoaDigest)?.lagoaDigest
  const isAltered = digest && digest !== digestOfLines(lines.filter((_, at) => !actions[at]?.commitInfo))
  return isAltered ? msg('delta.commit-altered') : actions
}

export const readCommit = (dir: string, version: number): Action[] => readActions(logPath(dir, version), version)

export function readActions(path: string, version: number): Action[] {
  const lines = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line.trim())
  const parsed = parseCommit(lines)
  if (Array.isArray(parsed)) return parsed
  throw errorOf('invalid-lake', 'delta.commit-damaged', {
    path,
    fault: parsed,
    isFirst: version === 0,
    earlier: version - 1,
  })
}

export interface DatedCommit {
  readonly version: number
  /** It was committed by then. */
  readonly time: number
  /** And not before then. The two differ only where its writer noted no time. */
  readonly earliest: number
  readonly info: CommitInfo
}

const infoIn = (actions: readonly Action[]): CommitInfo =>
  actions.find(({ commitInfo }) => commitInfo)?.commitInfo ?? {}

const notedTime = ({ inCommitTimestamp, timestamp }: CommitInfo): number | undefined =>
  [inCommitTimestamp, timestamp].find((time) => typeof time === 'number' && time > 0)

/** Oldest first, with the times that their writers noted, forced to increase. A file's own time may be that of a copy. */
export function datedCommits(dir: string, { commits }: LogListing): DatedCommit[] {
  let earliest = 0
  return commits.map((version) => {
    const actions = readCommit(dir, version)
    const info = infoIn(actions)
    const noted = notedTime(info)
    const signs = noted ? [noted] : actions.map(({ add, remove }) => add?.modificationTime ?? remove?.deletionTimestamp)
    earliest = signs.reduce((most: number, time) => Math.max(most, time ?? 0), earliest + 1)
    const time = noted ? earliest : Math.max(earliest, Math.round(statSync(logPath(dir, version)).mtimeMs))
    return { version, time, earliest, info }
  })
}

/** Gives the copy of a commit the time that its writer noted, since other readers go by the file's. */
export function dateCommitFile(path: string): void {
  const time = tryOr(undefined, () => notedTime(infoIn(readActions(path, 0))))
  if (time) succeeds(() => utimesSync(path, new Date(time), new Date(time)))
}
