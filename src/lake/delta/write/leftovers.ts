// Data files are in their places before their commit is. A note lets the next run remove those whose commit never came.

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deadOwnersIn, isInside, removeOwn, removeOwnIn, stagingName } from '../../../platform/files/index.js'
import { tryOr } from '../../../platform/index.js'
import { listLog, readCommit } from '../log/files.js'
import { dataPath, isOwnDataFile } from '../paths.js'
import { STAGING_FOLDER } from '../work.js'

const ENDING = '.placed'

interface Placed {
  readonly readVersion: number
  readonly paths: readonly string[]
}

/** Returns the note's path, which the caller removes once it knows what became of the commit. */
export function notePlaced(dir: string, placed: Placed): string {
  const path = join(dir, STAGING_FOLDER, stagingName(ENDING))
  writeFileSync(path, JSON.stringify(placed))
  return path
}

/** Where the note was cut short or the log no longer goes back that far, the files are left to vacuum. */
function uncommitted(dir: string, notePath: string): string[] {
  return tryOr([], () => {
    const { readVersion, paths }: Placed = JSON.parse(readFileSync(notePath, 'utf8'))
    const later = Array.from({ length: listLog(dir).latest - readVersion }, (_, at) => readVersion + 1 + at)
    const added = new Set(later.flatMap((version) => readCommit(dir, version).map(({ add }) => add?.path)))
    return paths.filter((path) => !added.has(path)).map((path) => dataPath(dir, { path }))
  })
}

export async function sweepLeftovers(dir: string): Promise<void> {
  for (const path of await deadOwnersIn(join(dir, STAGING_FOLDER))) {
    const files = path.endsWith(ENDING) ? uncommitted(dir, path) : []
    for (const file of files) if (isInside([dir], file)) removeOwnIn(file, isOwnDataFile(dir))
    removeOwn(path)
  }
}
