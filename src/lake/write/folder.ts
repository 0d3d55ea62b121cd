// A dataset's folder as a whole: what in it is the dataset's own, and what a writer left there.
import { existsSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  isFolder,
  isStaged,
  isUnder,
  removeIfEmpty,
  removeOwn,
  removeOwnIn,
  subfolders,
} from '../../platform/files/index.js'
import { errorOf } from '../../platform/index.js'
import { DESCRIPTOR_FILE } from '../descriptor.js'
import { hasOpenCommit, LAST_COMMIT_FILE } from '../intent.js'
import {
  DIGESTS_FILE,
  historyDir,
  LOCK_FILE,
  SCHEMA_FILE,
  SEAL_FILE,
  SETTINGS_FILE,
  STAGING_FOLDER,
} from '../layout.js'
import { surveyDataset } from '../listing.js'
import { rejectsDirOf, rejectsFiles } from '../rejects.js'
import { isForeign, readHoldings } from '../state/stored-files.js'
import { type Commit, commit } from './commit.js'

/** Windows leaves these in any folder that it has shown. */
const SYSTEM_FILE = /(^|\/)(thumbs\.db|desktop\.ini)$/i

/** What writers keep in a dataset's folder beside its content. The lock goes last. */
export const BOOKKEEPING = [STAGING_FOLDER, DIGESTS_FILE, SEAL_FILE, LAST_COMMIT_FILE, LOCK_FILE]

/** Throws if the folder holds files, but neither a descriptor nor a Parquet of the standard. */
export function checkIsDataset(dir: string): void {
  if (!isFolder(dir) || existsSync(join(dir, DESCRIPTOR_FILE)) || hasOpenCommit(dir)) return
  const { parquets, others } = surveyDataset(dir)
  const [unknown] = [...others.filter((path) => !SYSTEM_FILE.test(path)), ...parquets]
  // What a drop has left of others' files does not bar its name.
  if (unknown === undefined || existsSync(historyDir(dir)) || readHoldings(dir).files.length > 0) return
  throw errorOf('conflict', 'write.not-a-dataset', { dir, file: unknown, descriptor: DESCRIPTOR_FILE })
}

/** All that is the dataset's own. Only what Lagoa can make again from the archive is not kept. */
export function removeEverything(pending: Commit): void {
  const { all, files, broken } = readHoldings(pending.dir)
  for (const holding of all) pending.keep(isForeign(holding) || holding.file.kind !== 'raw' ? 'clean' : undefined)
  if (broken.size > 0) pending.keep('clean')
  const parquets = [...files.map(({ path }) => path), ...broken.keys()]
  const others = [...rejectsFiles(rejectsDirOf(pending.dir)).keys(), SCHEMA_FILE, SETTINGS_FILE, DESCRIPTOR_FILE]
  for (const path of [...parquets, ...others]) pending.remove(path)
}

/** Takes away the lock and the caches of a folder that holds no dataset, and the folder if that leaves it empty. */
export async function removeUnusedFolder(dir: string): Promise<void> {
  const isUsed = (): boolean => existsSync(join(dir, DESCRIPTOR_FILE)) || readHoldings(dir).files.length > 0
  // Other programs have a `.lock` too.
  const wasOurs = (): boolean => existsSync(join(dir, LAST_COMMIT_FILE)) || surveyDataset(dir).others.length === 0
  if (isFolder(dir) && !isUsed() && wasOurs()) {
    await commit(dir, () => {
      const staging = join(dir, STAGING_FOLDER)
      // Another writer is at work.
      if (isUsed() || (existsSync(staging) && readdirSync(staging).length > 0)) return
      for (const name of subfolders(dir)) if (name.includes('=')) removeOwnIn(join(dir, name), isStaged)
      for (const name of BOOKKEEPING) removeOwn(join(dir, name), isUnder(dir))
    })
  }
  for (const folder of [dir, dirname(dir)]) removeIfEmpty(folder)
}
