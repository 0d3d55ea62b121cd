// Puts Parquets that were made elsewhere into a dataset, as they are.

import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { linkOrCopy } from '../../platform/files/index.js'
import { isParquet } from '../committed.js'
import { SETTINGS_FILE } from '../layout.js'
import { rejectsDirOf, rejectsFiles } from '../rejects.js'
import { type Holding, readHoldings, readStaged } from '../state/stored-files.js'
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
  /** The text of `.ingest.json`, if it stays, given the keys whose rows still come of the same content. */
  settingsOf(staying: ReadonlySet<string>): string | undefined
}

const contentOf = ({ rawKey, origin }: Holding): string => `${rawKey} ${origin.sha256}`

export function replaceFiles(dir: string, replacement: Replacement): Promise<void> {
  const { arriving, leaving, keepsOld, check, settingsOf } = replacement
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
    if (![...leaving, ...arriving.keys()].some(isParquet)) return
    // What the lake noted of the rows that leave is not true of those that take their place.
    const before = readHoldings(dir).all
    const after = [
      ...before.filter(({ file }) => !pending.removed.has(file.path)),
      ...readStaged(dir, pending.placed).all,
    ]
    const contents = new Set(after.map(contentOf))
    const staying = new Set(before.filter((each) => contents.has(contentOf(each))).map(({ rawKey }) => rawKey))
    const gone = new Set(before.map(({ rawKey }) => rawKey).filter((key) => !staying.has(key)))
    for (const path of rejectsFiles(rejectsDirOf(dir)).keys())
      if (gone.has(basename(path, '.jsonl'))) pending.remove(path)
    const settings = settingsOf(staying)
    if (settings === undefined) pending.remove(SETTINGS_FILE)
    else await pending.write(SETTINGS_FILE, settings)
  })
}
