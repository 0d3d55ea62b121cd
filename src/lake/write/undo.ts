// Takes a change back, by a commit of its own that is kept like any other.
import { randomUUID } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { linkOrCopy } from '../../platform/files/index.js'
import { errorOf } from '../../platform/index.js'
import { isParquet } from '../committed.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { earlierFile, hasOpenCommit } from '../intent.js'
import { datasetDir, historyDir } from '../layout.js'
import { checkDatasetPlace } from '../name-clashes.js'
import { overviewOf } from '../overview.js'
import { readHoldings, type StoredFile } from '../state/stored-files.js'
import { type Commit, commit, markOf } from './commit.js'
import { removeUnusedFolder } from './folder.js'
import { type Change, changesOf } from './history.js'
import { recover } from './recover.js'

export interface UndoReport {
  /** When the change that was taken back had been made. */
  readonly changedAt: string
  /** That change had been cut short, so it was only rolled back, and cannot be made again. */
  readonly wasUnfinished: boolean
  readonly rowsBefore: number
  readonly rows: number
  /** False where the change had made the dataset, or where a drop was done again. */
  readonly exists: boolean
}

/** The change that `undo` or `redo` would take back now. */
function nextToRevert(dir: string, action: 'undo' | 'redo'): Change | undefined {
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
async function revert(pending: Commit, change: Change): Promise<void> {
  const { dir } = pending
  const steps = change.flatMap(({ id, files }) => files.map((file) => ({ ...file, id })))
  const first = new Map(steps.toReversed().map((step) => [step.path, step]))
  const last = new Map(steps.map((step) => [step.path, step]))
  const { files, broken } = readHoldings(dir)
  const held = new Set([...files.map(({ path }) => path), ...broken.keys()])
  // Builds and other tools keep no history. A footer has only whole seconds, and a copy may have a later time.
  const { id: endedAt } = change.at(-1) as Change[0]
  const isLater = ({ path, location, convertedAt }: StoredFile): boolean =>
    !last.has(path) &&
    Date.parse(convertedAt ?? '') + 1000 > endedAt &&
    Math.floor(statSync(location).mtimeMs) > endedAt
  const since =
    [...last.values()].find(
      ({ path, mark }) => isParquet(path) && mark !== (held.has(path) ? markOf(join(dir, path)) : null),
    ) ?? files.find(isLater)
  if (since) {
    throw errorOf('conflict', 'undo.changed-since', {
      path: join(dir, since.path),
      dir: join(historyDir(dir), String(change[0].id)),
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

/** Takes back the dataset's last change that is still in force or, with `redo`, the last undo. No row is lost either way. */
export async function undoDataset(
  lakeDir: string,
  sourceId: string,
  datasetId: string,
  { redo = false }: { readonly redo?: boolean } = {},
): Promise<UndoReport> {
  const [dir, action] = [datasetDir(lakeDir, sourceId, datasetId), redo ? 'redo' : 'undo'] as const
  const nothing = errorOf('not-found', 'undo.no-change', { sourceId, datasetId, action })
  if (!hasOpenCommit(dir) && !nextToRevert(dir, action)) throw nothing
  checkDatasetPlace(lakeDir, sourceId, datasetId)
  const count = (): number => overviewOf({ sourceId, datasetId, dir }).rows
  try {
    const before = await commit(dir, async (pending) => {
      // Whoever undoes a run that was killed means that run, and not the one before it.
      const killed = pending.rolledBack
      if (killed && killed.action !== action)
        return { changedAt: new Date(killed.id).toISOString(), rowsBefore: count(), wasUnfinished: true }
      const change = nextToRevert(dir, action)
      if (!change) throw nothing
      Object.assign(pending, { action, change: randomUUID(), keptUntil: 'clean' })
      await revert(pending, change)
      return { changedAt: new Date(change[0].id).toISOString(), rowsBefore: count(), wasUnfinished: false }
    })
    return { ...before, rows: count(), exists: existsSync(join(dir, DESCRIPTOR_FILE)) }
  } finally {
    await recover(dir)
    await removeUnusedFolder(dir)
  }
}
