// What takes the space of a lake and of its raw archive.

import { lstatSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { newestOf, sourceFolders, walkRaw } from '../../archive/index.js'
import { datasetName, listDatasets, listDeltaTables, stateDir } from '../../lake/index.js'
import { isFolder, readFolder } from '../../platform/files/index.js'
import { sumOf, tryOr } from '../../platform/index.js'

export interface Use {
  /** `old-versions`: files of a Delta table that only earlier versions have. `old-revisions`: superseded raw files. */
  readonly kind: 'dataset' | 'delta' | 'old-versions' | 'state' | 'raw' | 'old-revisions' | 'unfinished-downloads'
  /** From the lake's folder, or the archive's. */
  readonly name: string
  readonly bytes: number
}

const sizeOf = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.size ?? 0

/** Writers remove folders meanwhile. */
const bytesUnder = (dir: string): number =>
  sumOf(
    tryOr([], () => readFolder(dir)),
    (entry) => (entry.isDirectory() ? bytesUnder : sizeOf)(join(dir, entry.name)),
  )

async function deltaUses(lakeDir: string): Promise<Use[]> {
  const tables = listDeltaTables(lakeDir)
  const overviews =
    tables.length > 0 ? await (await import('../../answers/query/delta-overview.js')).deltaOverviews(tables) : []
  return overviews.flatMap(({ dir, version, bytes }): Use[] => {
    const [name, all] = [relative(lakeDir, dir).replaceAll(sep, '/'), bytesUnder(dir)]
    const current =
      version === null ? all : bytes + sumOf(['_delta_log', '.rejects'], (folder) => bytesUnder(join(dir, folder)))
    return [
      { kind: 'delta', name, bytes: current },
      { kind: 'old-versions', name, bytes: all - current },
    ]
  })
}

function rawUses(rawDir: string, name: string): Use[] {
  let [all, current] = [0, 0]
  for (const { files } of walkRaw(join(rawDir, name))) {
    all += sumOf(files, ({ path }) => sizeOf(path))
    current += sumOf(newestOf(files), ({ path }) => sizeOf(path))
  }
  return [
    { kind: 'raw', name, bytes: current },
    { kind: 'old-revisions', name, bytes: all - current },
    { kind: 'unfinished-downloads', name, bytes: bytesUnder(join(rawDir, name, '.lagoa', 'partial')) },
  ]
}

/** Largest first. What `lake undo` keeps is told by `cleanLake`. */
export async function spaceOf(lakeDir: string, rawDir: string | undefined): Promise<Use[]> {
  const uses: Use[] = [
    ...listDatasets(lakeDir).map(
      (each): Use => ({ kind: 'dataset', name: datasetName(each), bytes: bytesUnder(each.dir) }),
    ),
    ...(await deltaUses(lakeDir)),
    { kind: 'state', name: '.build', bytes: bytesUnder(stateDir(lakeDir)) },
    ...(rawDir && isFolder(rawDir) ? sourceFolders(rawDir).flatMap((name) => rawUses(rawDir, name)) : []),
  ]
  return uses.filter(({ bytes }) => bytes > 0).sort((a, b) => b.bytes - a.bytes)
}
