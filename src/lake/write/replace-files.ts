// Puts Parquets that were made elsewhere into a dataset, as they are.

import { randomUUID } from 'node:crypto'
import { linkOrCopy } from '../../platform/files/index.js'
import { commit } from './commit.js'
import { checkIsDataset } from './folder.js'

export interface Replacement {
  /** For each path in the dataset, the file that is to be there. */
  readonly arriving: ReadonlyMap<string, string>
  /** The dataset's own files that go, or are written over. */
  readonly leaving: readonly string[]
  /** For `lake undo`. */
  readonly keepsOld: boolean
  /** Called under the lock. It throws if the dataset is no longer as the caller saw it. */
  check(): void
}

export function replaceFiles(dir: string, { arriving, leaving, keepsOld, check }: Replacement): Promise<void> {
  checkIsDataset(dir)
  return commit(dir, async (pending) => {
    check()
    pending.change = randomUUID()
    pending.keep(keepsOld ? 'clean' : undefined)
    for (const path of leaving) pending.remove(path)
    for (const [path, file] of arriving) {
      pending.placed.set(path, pending.stagingPath())
      await linkOrCopy(file, pending.placed.get(path) as string)
    }
  })
}
