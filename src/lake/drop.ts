// Takes a whole dataset out of the lake, or puts another in its place. Readers see all of it or none.

import { existsSync, lstatSync, mkdirSync, renameSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { LagoaError } from '../platform/errors.js'
import { replaceFolder } from '../platform/exchange.js'
import { stagingName, sweepDeadOwners, syncDirectory } from '../platform/publish.js'
import { datasetDir, datasetLock, STAGING_FOLDER } from './layout.js'

/** A new path on the dataset's own disk, which is swept if its owner dies. */
export async function stagingBeside(dir: string): Promise<string> {
  const folder = join(dirname(dir), STAGING_FOLDER)
  mkdirSync(folder, { recursive: true })
  await sweepDeadOwners(folder)
  return join(folder, stagingName(''))
}

/** A dataset that is a link loses only the link. */
export async function swapDataset(dir: string, replacement: string | undefined): Promise<void> {
  const discarded = await stagingBeside(dir)
  const swap = async (): Promise<void> => {
    if (!replacement) renameSync(dir, discarded)
    else if (lstatSync(dir, { throwIfNoEntry: false })) replaceFolder(dir, replacement, discarded)
    else renameSync(replacement, dir)
    await syncDirectory(dirname(dir))
  }
  // Windows cannot rename a folder whose lock is held, so there the lock only waits for other writers.
  if (process.platform === 'win32' && existsSync(dir)) await datasetLock(dir, async () => {})
  await (process.platform !== 'win32' && existsSync(dir) ? datasetLock(dir, swap) : swap())
  await rm(discarded, { recursive: true, force: true })
}

/** Removes a dataset with its rejects and saved schema. Raw files are never touched. */
export async function dropDataset(lakeDir: string, sourceId: string, datasetId: string): Promise<void> {
  const dir = datasetDir(lakeDir, sourceId, datasetId)
  if (!lstatSync(dir, { throwIfNoEntry: false })) {
    throw new LagoaError(`The lake ${lakeDir} has no dataset ${sourceId}/${datasetId}.`, { code: 'not-found' })
  }
  await swapDataset(dir, undefined)
}
