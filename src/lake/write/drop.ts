import { randomUUID } from 'node:crypto'
import { existsSync, lstatSync } from 'node:fs'
import { join } from 'node:path'
import { isUnder, removeOwn } from '../../platform/files/index.js'
import { errorOf, sumOf } from '../../platform/index.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { datasetDir } from '../layout.js'
import { surveyDataset } from '../listing.js'
import { readHoldings } from '../state/stored-files.js'
import { commit } from './commit.js'
import { BOOKKEEPING, checkIsDataset, removeEverything, removeUnusedFolder } from './folder.js'
import { recover } from './recover.js'

export interface DropReport {
  readonly files: number
  readonly rows: number
  /** Its rows stay on disk until `cleanLake`, and `undoDataset` brings them back. */
  readonly kept: boolean
  /** Files in its folder that were not the dataset's own, and stay there. */
  readonly left: readonly string[]
  /** It was a link, and only the link is gone. */
  readonly wasLink: boolean
}

/** Removes a dataset with its rejects and saved schema. Raw files, and strangers' files in its folder, are never touched. */
export async function dropDataset(lakeDir: string, sourceId: string, datasetId: string): Promise<DropReport> {
  const dir = datasetDir(lakeDir, sourceId, datasetId)
  await recover(dir)
  checkIsDataset(dir)
  const { files, broken } = readHoldings(dir)
  const counts = { files: files.length + broken.size, rows: sumOf(files, ({ rows }) => rows) }
  if (!existsSync(join(dir, DESCRIPTOR_FILE)) && files.length === 0)
    throw errorOf('not-found', 'write.nothing-to-drop', { lakeDir, sourceId, datasetId })
  if (lstatSync(dir).isSymbolicLink()) {
    removeOwn(dir, isUnder(dir))
    return { ...counts, kept: false, left: [], wasLink: true }
  }
  const kept = await commit(dir, (pending) => {
    Object.assign(pending, { action: 'drop', change: randomUUID() })
    removeEverything(pending)
    return pending.keptUntil !== undefined
  })
  await removeUnusedFolder(dir)
  const { parquets = [], others = [], hidden = [] } = existsSync(dir) ? surveyDataset(dir) : {}
  const left = [...parquets, ...others, ...hidden].filter((path) => !BOOKKEEPING.includes(path.replace(/\/.*/, '')))
  return { ...counts, kept, left, wasLink: false }
}
