// How every reader sees a dataset: as its last finished commit left it. Readers take no lock and write nothing.
import { sep } from 'node:path'
import { errorOf } from '../platform/index.js'
import { lastCommitId, pathsBeforeCommit } from './intent.js'
import { listParquets } from './listing.js'

/** Where each file is to be read, by its path in the dataset, in order. */
export type Locations = ReadonlyMap<string, string>

const PATIENCE_MS = 30_000

/** Changes with every commit of several files, from its start to its end. */
export const commitStamp = (dir: string): string => `${lastCommitId(dir)} ${[...pathsBeforeCommit(dir)]}`

/** Takes the listed paths back to what they were before an open commit. */
export function asCommitted(dir: string, listed: readonly string[], isWanted: (path: string) => boolean): Locations {
  const before = pathsBeforeCommit(dir)
  const paths = before.size === 0 ? listed : [...new Set([...listed, ...before.keys()])].filter(isWanted).sort()
  return new Map(
    paths.filter((path) => before.get(path) !== null).map((path) => [path, before.get(path) ?? dir + sep + path]),
  )
}

export const isParquet = (path: string): boolean => path.endsWith('.parquet')

/** Runs `read` until no commit has got in its way. */
export function betweenCommits<Result>(dir: string, read: () => Result): Result {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; ) {
    const stamp = commitStamp(dir)
    try {
      const result = read()
      if (commitStamp(dir) === stamp) return result
    } catch (error) {
      if (commitStamp(dir) === stamp) throw error
    }
  }
  throw errorOf('conflict', 'lake.busy', { dir })
}

/** Call it between commits. */
export const committedParquets = (dir: string): Locations => asCommitted(dir, listParquets(dir), isParquet)

export const readCommitted = <Result>(dir: string, read: (parquets: Locations) => Result): Result =>
  betweenCommits(dir, () => read(committedParquets(dir)))
