// The commits that a dataset keeps, with the files that they took away.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isUnder, moveOwn, removeIfEmpty, removeOwn, stagingName, sweepDeadOwners } from '../../platform/files/index.js'
import type { OriginKind } from '../footer-keys.js'
import { INTENT_FILE, type Intent, type Retention, readIntent } from '../intent.js'
import { historyDir } from '../layout.js'
import { commit } from './commit.js'

/** The archive has every raw file, and a query can be run again. A user's file may be gone for good. */
export const RETENTION: Readonly<Record<OriginKind, Retention | undefined>> = {
  raw: undefined,
  query: 'next-change',
  file: 'clean',
}

/** The commits of one command, in order. */
export type Change = readonly [Intent, ...Intent[]]

/** Their ids, in order. */
export function keptCommits(dir: string): number[] {
  const root = historyDir(dir)
  const names = (existsSync(root) ? readdirSync(root) : []).filter((name) => /^\d+$/.test(name))
  return names
    .filter((name) => existsSync(join(root, name, INTENT_FILE)))
    .map(Number)
    .sort((a, b) => a - b)
}

export function changesOf(dir: string): Change[] {
  const changes: [Intent, ...Intent[]][] = []
  for (const intent of keptCommits(dir).flatMap((id) => readIntent(join(historyDir(dir), String(id))) ?? [])) {
    const last = changes.at(-1)
    if (last && (intent.change ?? last[0].change) === last[0].change) last.push(intent)
    else changes.push([intent])
  }
  return changes
}

/** Needs the lock. Each commit first loses its name, so that a kill leaves none with only some of its files. */
export async function forget(dir: string, ids: readonly number[]): Promise<void> {
  const root = historyDir(dir)
  await sweepDeadOwners(root)
  for (const id of ids) {
    const leaving = join(root, stagingName(''))
    moveOwn(join(root, String(id)), leaving, isUnder(root))
    removeOwn(leaving)
  }
  removeIfEmpty(root)
}

/** The results of a nightly query would otherwise fill the disk. */
export const trimHistory = (dir: string): Promise<void> =>
  commit(dir, () => {
    const changes = changesOf(dir)
    const isPassing = (change: Change): boolean => change.every(({ kept_until }) => kept_until === 'next-change')
    const passed = changes.slice(changes.findLastIndex((change) => !isPassing(change)) + 1, -1)
    const ids = passed.flat().map(({ id }) => id)
    return forget(dir, ids)
  })
