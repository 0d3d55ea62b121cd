// What a user can do to a dataset as a whole: drop it, take a change back, and free what is kept for that.
import { randomUUID } from 'node:crypto'
import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sumOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { isFolder, subfolders } from '../../platform/folders.js'
import { localPath } from '../../platform/local-path.js'
import { isUnder, removeIfEmpty, removeOwn } from '../../platform/own-files.js'
import { sweepDeadOwners } from '../../platform/publish.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { datasetDir, HISTORY_FOLDER, historyDir, LOCK_FILE, STAGING_FOLDER } from '../layout.js'
import { type DatasetLocation, isDeltaTable, surveyDataset } from '../listing.js'
import { checkDatasetPlace } from '../name-clashes.js'
import { overviewOf } from '../overview.js'
import { readHoldings } from '../state/stored-files.js'
import { commit } from './commit.js'
import { checkIsDataset, recover, removeEverything, removeUnusedFolder } from './folder.js'
import { changesOf, forget, nextToRevert, revert } from './history.js'

export interface DropReport {
  /** Its rows stay on disk until `cleanLake`, and `undoDataset` brings them back. */
  readonly kept: boolean
  /** Files in its folder that were not the dataset's own, and stay there. */
  readonly left: readonly string[]
  /** It was a link, and only the link is gone. */
  readonly wasLink: boolean
}

export interface UndoReport {
  /** When the change that was taken back had been made. */
  readonly changedAt: string
  readonly rowsBefore: number
  readonly rows: number
  /** False where the change had made the dataset, or where a drop was done again. */
  readonly exists: boolean
}

export interface CleanOptions {
  /** A source, or `source/dataset`. */
  readonly only?: string
  readonly dryRun?: boolean
  /** Remove only what interrupted runs left. */
  readonly keepUndo?: boolean
}

export interface CleanReport {
  readonly dryRun: boolean
  /** Those that had something kept. */
  readonly datasets: readonly (DatasetLocation & { readonly changes: number; readonly bytes: number })[]
}

/** Removes a dataset with its rejects and saved schema. Raw files, and strangers' files in its folder, are never touched. */
export async function dropDataset(lakeDir: string, sourceId: string, datasetId: string): Promise<DropReport> {
  const dir = datasetDir(lakeDir, sourceId, datasetId)
  await recover(dir)
  checkIsDataset(dir)
  if (!existsSync(join(dir, DESCRIPTOR_FILE)) && readHoldings(dir).files.length === 0)
    throw new LagoaError(`The lake ${lakeDir} has no dataset ${sourceId}/${datasetId}.`, { code: 'not-found' })
  if (lstatSync(dir).isSymbolicLink()) {
    removeOwn(dir, isUnder(dir))
    return { kept: false, left: [], wasLink: true }
  }
  const kept = await commit(dir, (pending) => {
    Object.assign(pending, { action: 'drop', change: randomUUID() })
    removeEverything(pending)
    return pending.keptUntil !== undefined
  })
  await removeUnusedFolder(dir)
  const { parquets = [], others = [], hidden = [] } = existsSync(dir) ? surveyDataset(dir) : {}
  return { kept, left: [...parquets, ...others, ...hidden], wasLink: false }
}

/** Takes back the dataset's last change that is still in force or, with `redo`, the last undo. No row is lost either way. */
export async function undoDataset(
  lakeDir: string,
  sourceId: string,
  datasetId: string,
  { redo = false }: { readonly redo?: boolean } = {},
): Promise<UndoReport> {
  const [dir, action] = [datasetDir(lakeDir, sourceId, datasetId), redo ? 'redo' : 'undo'] as const
  const nothing = new LagoaError(`${sourceId}/${datasetId} has no change to ${action}.`, {
    code: 'not-found',
    hint: 'Changes to rows from your own files are kept until lake clean. For raw files, build from: lake select --as-of DAY',
  })
  await recover(dir)
  if (!nextToRevert(dir, action)) throw nothing
  checkDatasetPlace(lakeDir, sourceId, datasetId)
  const count = (): number => overviewOf({ sourceId, datasetId, dir }).rows
  try {
    const before = await commit(dir, async (pending) => {
      const change = nextToRevert(dir, action)
      if (!change) throw nothing
      Object.assign(pending, { action, change: randomUUID(), keptUntil: 'clean' })
      await revert(pending, change)
      return { changedAt: new Date(change[0].id).toISOString(), rowsBefore: count() }
    })
    return { ...before, rows: count(), exists: existsSync(join(dir, DESCRIPTOR_FILE)) }
  } finally {
    await removeUnusedFolder(dir)
  }
}

/** A file with another name elsewhere, as in the dataset itself, frees nothing. */
function keptBytes(dir: string): number {
  const root = historyDir(dir)
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : []
  const files = names.map((name) => lstatSync(join(root, name))).filter((stat) => stat.isFile())
  const links = new Map<number, number>()
  for (const { ino } of files) links.set(ino, (links.get(ino) ?? 0) + 1)
  return Math.round(sumOf(files, ({ ino, nlink, size }) => ((links.get(ino) as number) >= nlink ? size / nlink : 0)))
}

/**
 * Frees for good what `undoDataset` could bring back, rolls back commits that were cut short, and removes what dead
 * writers staged.
 */
export async function cleanLake(
  lakeDir: string,
  { only, dryRun = false, keepUndo = false }: CleanOptions = {},
): Promise<CleanReport> {
  const namesIn = (dir: string): string[] =>
    (isFolder(dir) ? subfolders(dir) : []).filter((name) => /^[^._]/.test(name))
  const root = localPath(lakeDir)
  const found = namesIn(root).flatMap((sourceId) =>
    [...new Set([join(root, sourceId), join(root, sourceId, HISTORY_FOLDER)].flatMap(namesIn))]
      .map((datasetId) => ({ sourceId, datasetId, dir: join(root, sourceId, datasetId) }))
      .filter(
        ({ datasetId, dir }) => [undefined, sourceId, `${sourceId}/${datasetId}`].includes(only) && !isDeltaTable(dir),
      ),
  )
  if (!isFolder(root) || (only !== undefined && found.length === 0))
    throw new LagoaError(`There is no ${only ? `dataset ${only} in` : 'lake at'} ${root}.`, { code: 'not-found' })
  const datasets = found.map((each) => ({ ...each, changes: changesOf(each.dir).length, bytes: keptBytes(each.dir) }))
  for (const { dir } of dryRun ? [] : datasets) {
    await recover(dir)
    const hasHistory = !keepUndo && existsSync(historyDir(dir))
    if (hasHistory) await commit(dir, () => forget(dir, changesOf(dir)))
    for (const name of [HISTORY_FOLDER, STAGING_FOLDER]) removeIfEmpty(join(dirname(dir), name))
    if (existsSync(join(dir, LOCK_FILE))) await removeUnusedFolder(dir)
  }
  for (const sourceId of dryRun || only ? [] : namesIn(root))
    await sweepDeadOwners(join(root, sourceId, STAGING_FOLDER))
  return { dryRun, datasets: datasets.filter(({ changes }) => changes > 0 && !keepUndo) }
}
