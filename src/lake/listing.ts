import { existsSync, lstatSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isFolder, isWithin, readFolder, subfolders } from '../platform/folders.js'

export interface DatasetLocation {
  readonly sourceId: string
  readonly datasetId: string
  readonly dir: string
}

/** `followed`, or why a link is not: it leads back `inside` the tree, to a `repeated` target, or is `broken`. */
export type LinkAction = 'followed' | 'inside' | 'repeated' | 'broken'

/** Decides which links to enter, so that a walk reaches each real folder once. */
export class LinkGuard {
  private readonly root: string
  private readonly followed: string[] = []

  constructor(root: string) {
    this.root = realpathSync(root)
  }

  visit(link: string): LinkAction {
    if (!existsSync(link)) return 'broken'
    const target = realpathSync(link)
    if (isWithin(this.root, target) || isWithin(target, this.root)) return 'inside'
    if (this.followed.some((earlier) => isWithin(earlier, target))) return 'repeated'
    this.followed.push(target)
    return 'followed'
  }
}

/** Every `<source>/<dataset>` folder, sorted, with or without a descriptor. A lake that does not exist has none. */
export function listDatasets(lakeDir: string): DatasetLocation[] {
  if (!existsSync(lakeDir)) return []
  const guard = new LinkGuard(lakeDir)
  const isEntered = (dir: string): boolean => !lstatSync(dir).isSymbolicLink() || guard.visit(dir) === 'followed'
  return subfolders(lakeDir)
    .filter((sourceId) => !/^[._]/.test(sourceId) && isEntered(join(lakeDir, sourceId)))
    .flatMap((sourceId) =>
      subfolders(join(lakeDir, sourceId))
        .map((datasetId) => ({ sourceId, datasetId, dir: resolve(lakeDir, sourceId, datasetId) }))
        .filter(({ datasetId, dir }) => !datasetId.startsWith('.') && isEntered(dir)),
    )
}

/** Sorted paths, from the dataset's folder and with `/`, of all files but those under a name that starts with a dot. */
export function listDatasetFiles(datasetDir: string): string[] {
  if (!existsSync(datasetDir)) return []
  const guard = new LinkGuard(datasetDir)
  const files: string[] = []
  const visit = (dir: string, prefix: string): void => {
    for (const entry of readFolder(dir)) {
      const { name } = entry
      if (name.startsWith('.')) continue
      const linksToFolder = entry.isSymbolicLink() && isFolder(join(dir, name))
      if (!entry.isDirectory() && !linksToFolder) files.push(prefix + name)
      else if (!linksToFolder || guard.visit(join(dir, name)) === 'followed')
        visit(join(dir, name), `${prefix}${name}/`)
    }
  }
  visit(datasetDir, '')
  return files.sort()
}

export function listParquets(datasetDir: string): string[] {
  return listDatasetFiles(datasetDir).filter((path) => path.endsWith('.parquet'))
}
