// Frees what a lake keeps beside its data.

import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isFolder, removeIfEmpty, subfolders, sweepDeadOwners } from '../../platform/files/index.js'
import { errorOf, inRun, localPath, type Stoppable, sumOf } from '../../platform/index.js'
import { HISTORY_FOLDER, historyDir, LOCK_FILE, STAGING_FOLDER } from '../layout.js'
import { type DatasetLocation, isDeltaTable } from '../listing.js'
import { commit } from './commit.js'
import { removeUnusedFolder } from './folder.js'
import { changesOf, forget, keptCommits } from './history.js'
import { recover } from './recover.js'

export interface CleanOptions extends Stoppable {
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

/** A damaged record is no reason to keep its files. */
function countChanges(dir: string): number {
  try {
    return changesOf(dir).length
  } catch {
    return keptCommits(dir).length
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
  { only, dryRun = false, keepUndo = false, signal }: CleanOptions = {},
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
    throw errorOf('not-found', only ? 'write.nothing-to-clean' : 'lake.absent', { only: only ?? '', dir: root })
  const datasets = found.map((each) => ({ ...each, changes: countChanges(each.dir), bytes: keptBytes(each.dir) }))
  for (const { dir } of dryRun ? [] : datasets) {
    await inRun({ signal }, () => recover(dir))
    const hasHistory = !keepUndo && existsSync(historyDir(dir))
    if (hasHistory) await commit(dir, () => forget(dir, keptCommits(dir)))
    for (const name of [HISTORY_FOLDER, STAGING_FOLDER]) removeIfEmpty(join(dirname(dir), name))
    if (existsSync(join(dir, LOCK_FILE))) await removeUnusedFolder(dir)
  }
  for (const sourceId of dryRun || only ? [] : namesIn(root))
    await sweepDeadOwners(join(root, sourceId, STAGING_FOLDER))
  return { dryRun, datasets: datasets.filter(({ changes }) => changes > 0 && !keepUndo) }
}
