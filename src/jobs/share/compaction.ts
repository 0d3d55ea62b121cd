// Tells a sender's `delta optimize`, which keeps every row, from its commits that replace rows.

import { createHash } from 'node:crypto'
import { tryOr } from '../../platform/index.js'
import type { Bucket } from './bucket.js'
import { type SharedFile, stagedFolder } from './manifest.js'
import { commitOf, inLogOrder } from './plan.js'

interface Removal {
  readonly path: string
  readonly dataChange?: boolean
}

/** Undefined if the bucket does not have that commit as the manifest describes it. */
async function removalsIn(bucket: Bucket, table: string, { path, sha256 }: SharedFile): Promise<Removal[] | undefined> {
  for (const key of [`${table}/${path}`, stagedFolder(table) + sha256]) {
    const { text = '' } = (await bucket.readText(key)) ?? {}
    if (createHash('sha256').update(text).digest('hex') !== sha256) continue
    const lines = text.split('\n').filter((line) => line.trim())
    return tryOr(undefined, () => lines.flatMap((line) => JSON.parse(line).remove ?? []))
  }
  return undefined
}

/** The files whose rows the arriving commits moved to others. None if any commit takes rows away, or is not known. */
export async function compactedPaths(
  bucket: Bucket,
  table: string,
  arriving: readonly SharedFile[],
  heldVersion: number,
): Promise<Set<string>> {
  const paths = new Set<string>()
  const commits = inLogOrder(arriving).filter((file) => commitOf(file) > heldVersion)
  for (const [at, commit] of commits.entries()) {
    const removals = commitOf(commit) === heldVersion + 1 + at ? await removalsIn(bucket, table, commit) : undefined
    if (!removals?.every(({ dataChange }) => dataChange === false)) return new Set()
    for (const { path } of removals) paths.add(tryOr(path, () => decodeURIComponent(path)))
  }
  return paths
}
