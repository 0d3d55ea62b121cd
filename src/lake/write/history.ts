// The commits that a dataset keeps, with the files that they took away, and how to take one back.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { LagoaError } from '../../platform/errors.js'
import { isUnder, moveOwn, removeIfEmpty, removeOwn } from '../../platform/own-files.js'
import { linkOrCopy, stagingName, sweepDeadOwners } from '../../platform/publish.js'
import { isParquet } from '../committed.js'
import type { OriginKind } from '../footer-keys.js'
import { earlierFile, type Intent, type Retention, readIntent } from '../intent.js'
import { historyDir } from '../layout.js'
import { readHoldings } from '../state/stored-files.js'
import { type Commit, commit, markOf } from './commit.js'

/** The archive has every raw file, and a query can be run again. A user's file may be gone for good. */
export const RETENTION: Readonly<Record<OriginKind, Retention | undefined>> = {
  raw: undefined,
  query: 'next-change',
  file: 'clean',
}

/** The commits of one command, in order. */
export type Change = readonly [Intent, ...Intent[]]

export function changesOf(dir: string): Change[] {
  const root = historyDir(dir)
  const ids = (existsSync(root) ? readdirSync(root) : []).filter((name) => /^\d+$/.test(name))
  const changes: [Intent, ...Intent[]][] = []
  for (const intent of ids.sort((a, b) => Number(a) - Number(b)).flatMap((id) => readIntent(join(root, id)) ?? [])) {
    const last = changes.at(-1)
    if (last && (intent.change ?? last[0].change) === last[0].change) last.push(intent)
    else changes.push([intent])
  }
  return changes
}

/** Needs the lock. Each commit first loses its name, so that a kill leaves none with only some of its files. */
export async function forget(dir: string, changes: readonly Change[]): Promise<void> {
  const root = historyDir(dir)
  await sweepDeadOwners(root)
  for (const { id } of changes.flat()) {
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
    return forget(dir, changes.slice(changes.findLastIndex((change) => !isPassing(change)) + 1, -1))
  })

/** The change that `undo` or `redo` would take back now. */
export function nextToRevert(dir: string, action: 'undo' | 'redo'): Change | undefined {
  const stacks = { undo: [] as Change[], redo: [] as Change[] }
  for (const change of changesOf(dir)) {
    const [{ action: was }] = change
    if (was === 'undo' || was === 'redo') stacks[was].pop()
    else stacks.redo.length = 0
    stacks[was === 'undo' ? 'redo' : 'undo'].push(change)
  }
  return stacks[action].at(-1)
}

/** Makes the commit put back what the change found. Throws if that would mix with rows that came since. */
export async function revert(pending: Commit, change: Change): Promise<void> {
  const { dir } = pending
  const steps = change.flatMap(({ id, files }) => files.map((file) => ({ ...file, id })))
  const [first, last] = [
    new Map(steps.toReversed().map((step) => [step.path, step])),
    new Map(steps.map((step) => [step.path, step])),
  ]
  const { files, broken } = readHoldings(dir)
  const held = new Set([...files.map(({ path }) => path), ...broken.keys()])
  // Builds and other tools keep no history.
  const since =
    [...last.values()].find(
      ({ path, mark }) => isParquet(path) && mark !== (held.has(path) ? markOf(join(dir, path)) : null),
    ) ??
    files.find(
      ({ path, kind, convertedAt }) =>
        !last.has(path) && kind === 'raw' && Date.parse(convertedAt ?? '') + 1000 > change[0].id,
    )
  if (since) {
    throw new LagoaError(`${join(dir, since.path)} has changed since then, by a build, by hand or by another tool.`, {
      code: 'conflict',
      hint: `The earlier Parquets are the *.parquet.old files in ${join(historyDir(dir), String(change[0].id))}.`,
    })
  }
  for (const { path, existed, id } of first.values()) {
    if (held.has(path) || !isParquet(path)) pending.remove(path)
    if (!existed) continue
    const staged = pending.stagingPath()
    pending.placed.set(path, staged)
    await linkOrCopy(earlierFile(join(historyDir(dir), String(id)), path), staged)
  }
}
