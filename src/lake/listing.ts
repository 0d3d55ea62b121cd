import { existsSync, lstatSync, realpathSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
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
    // A walk skips some folders of its own tree, so what lies in them is reached only by the link.
    const isWalked = isWithin(this.root, target) && !/^[._]/.test(relative(this.root, target))
    if (isWalked || isWithin(target, this.root)) return 'inside'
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

export interface FoundLink {
  readonly path: string
  readonly action: LinkAction
}

/** What a dataset's folder holds. Paths are sorted, start at the folder and have `/` between names. */
export interface DatasetSurvey {
  readonly parquets: readonly string[]
  /** Other files that no dot hides, the descriptor among them. */
  readonly others: readonly string[]
  /** Files whose name, or whose folder's name, starts with a dot. */
  readonly hidden: readonly string[]
  /** Links to folders, and links that lead nowhere. */
  readonly links: readonly FoundLink[]
}

function survey(datasetDir: string, guard: LinkGuard, withHidden: boolean): DatasetSurvey {
  const parquets: string[] = []
  const others: string[] = []
  const hidden: string[] = []
  const links: FoundLink[] = []
  const visit = (dir: string, prefix: string, inHidden: boolean): void => {
    // Writers make and remove staging folders while a reader looks.
    for (const entry of inHidden && !existsSync(dir) ? [] : readFolder(dir)) {
      const { name } = entry
      const isHidden = inHidden || name.startsWith('.')
      if (isHidden && !withHidden) continue
      const isParquet = name.endsWith('.parquet')
      const path = dir + sep + name
      if (entry.isDirectory()) visit(path, `${prefix}${name}/`, isHidden)
      else if (isHidden) hidden.push(prefix + name)
      else if (entry.isSymbolicLink() && (isFolder(path) || (!isParquet && !existsSync(path)))) {
        const action = guard.visit(path)
        links.push({ path: prefix + name, action })
        if (action === 'followed') visit(path, `${prefix}${name}/`, false)
      } else if (isParquet) parquets.push(prefix + name)
      else others.push(prefix + name)
    }
  }
  visit(datasetDir, '', false)
  return { parquets: parquets.sort(), others: others.sort(), hidden: hidden.sort(), links }
}

export function surveyDataset(datasetDir: string, guard: LinkGuard = new LinkGuard(datasetDir)): DatasetSurvey {
  return survey(datasetDir, guard, true)
}

/** Sorted paths from the dataset's folder, with `/` between names. Whatever starts with a dot is skipped. */
export function listParquets(datasetDir: string): string[] {
  return existsSync(datasetDir) ? [...survey(datasetDir, new LinkGuard(datasetDir), false).parquets] : []
}

/** The partition folders of a Parquet's path: `ano=2024/mes=01`, or the empty string. */
export function partitionOf(parquetPath: string): string {
  return parquetPath.slice(0, Math.max(0, parquetPath.lastIndexOf('/')))
}
