import { type Dirent, existsSync, lstatSync, realpathSync } from 'node:fs'
import { basename, join, relative, resolve, sep } from 'node:path'
import { isFolder, isWithin, readFolder, subfolders } from '../platform/files/index.js'
import { errorOf, toFailure, tryOr } from '../platform/index.js'
import { DESCRIPTOR_FILE } from './descriptor.js'
import { hasOpenCommit, pathsBeforeCommit } from './intent.js'

/** The lake's own place for Delta tables. */
export const DELTA_FOLDER = '_delta'
const DELTA_LOG = '_delta_log'
/** In folders below the lake. */
const DEEPEST_TABLE = 4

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

export const isDeltaTable = (dir: string): boolean => existsSync(dir + sep + DELTA_LOG)

const isDescribed = (dir: string): boolean => existsSync(dir + sep + DESCRIPTOR_FILE)

function entersOnce(lakeDir: string): (dir: string) => boolean {
  const guard = new LinkGuard(lakeDir)
  return (dir) => !lstatSync(dir).isSymbolicLink() || guard.visit(dir) === 'followed'
}

/** A folder that cannot be listed is reported by whoever opens it as a dataset. */
function searchedIn(dir: string): string[] {
  return tryOr([], () => subfolders(dir).filter((name) => !/^\.|=/.test(name)))
}

/** The steps to each Delta table at or below these. No dataset or partition is searched, since those are most of a lake. */
function tablesAt(lakeDir: string, steps: readonly string[], isEntered = (_dir: string): boolean => true): string[][] {
  const dir = join(lakeDir, ...steps)
  if (isDeltaTable(dir)) return isEntered(dir) ? [[...steps]] : []
  if (steps.length === DEEPEST_TABLE || isDescribed(dir) || !isEntered(dir)) return []
  return searchedIn(dir).flatMap((name) => tablesAt(lakeDir, [...steps, name], isEntered))
}

/** `datasetId` is the table's own folder, and `sourceId` those between it and the lake, which may be none. */
export function deltaLocation(lakeDir: string, steps: readonly string[]): DatasetLocation {
  const dir = resolve(lakeDir, ...steps)
  return { sourceId: steps.slice(0, -1).join('/'), datasetId: basename(dir), dir }
}

/** Every folder with a `_delta_log`: under `_delta`, the lake's own, and those among the sources and datasets. */
export function listDeltaTables(lakeDir: string): DatasetLocation[] {
  if (!existsSync(lakeDir)) return []
  const [own, isEntered] = [tablesAt(lakeDir, [DELTA_FOLDER]), entersOnce(lakeDir)]
  const realOf = (steps: readonly string[]): string => realpathSync(join(lakeDir, ...steps))
  const elsewhere = searchedIn(lakeDir)
    .filter((name) => !name.startsWith('_'))
    .flatMap((name) => tablesAt(lakeDir, [name], isEntered))
  // A link can lead into `_delta` or out of it.
  const listed = new Set(elsewhere.length > 0 ? own.map(realOf) : [])
  const all = [
    ...own,
    ...(isDeltaTable(lakeDir) ? [[]] : []),
    ...elsewhere.filter((steps) => !listed.has(realOf(steps))),
  ]
  return all.map((steps) => deltaLocation(lakeDir, steps))
}

/** It has neither a descriptor nor a Parquet, apart from those of a first commit that has not ended. */
function isVacant(dir: string): boolean {
  if (isDescribed(dir) && !hasOpenCommit(dir)) return false
  // Whoever opens it as a dataset is told what is wrong.
  return tryOr(false, () => {
    const before = pathsBeforeCommit(dir)
    return [...listParquets(dir), ...before.keys()].every((path) => before.get(path) === null)
  })
}

/**
 * Every `<source>/<dataset>` folder, sorted, that has a descriptor or a Parquet and is no part of a Delta
 * table. A lake that does not exist has none.
 */
export function listDatasets(lakeDir: string): DatasetLocation[] {
  if (!existsSync(lakeDir)) return []
  const isEntered = entersOnce(lakeDir)
  const isDataset = ({ sourceId, dir }: DatasetLocation): boolean => {
    if (isDeltaTable(dir)) return false
    const isPartition = !isDescribed(dir) && (isDeltaTable(lakeDir) || isDeltaTable(join(lakeDir, sourceId)))
    return !isPartition && !isVacant(dir)
  }
  return subfolders(lakeDir)
    .filter((sourceId) => !/^[._]/.test(sourceId) && isEntered(join(lakeDir, sourceId)))
    .flatMap((sourceId) =>
      subfolders(join(lakeDir, sourceId))
        .map((datasetId) => ({ sourceId, datasetId, dir: resolve(lakeDir, sourceId, datasetId) }))
        .filter((each) => !each.datasetId.startsWith('.') && isEntered(each.dir) && isDataset(each)),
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
  /** Files whose name, or whose folder's name, starts with a dot, and those of `deltaTables`. None is data. */
  readonly hidden: readonly string[]
  /** Folders in it that are Delta tables. */
  readonly deltaTables: readonly string[]
  /** Links to folders, and links that lead nowhere. */
  readonly links: readonly FoundLink[]
}

/** Writers remove staging folders and emptied partitions while a reader looks. */
function readUnlessGone(dir: string): Dirent[] {
  try {
    return readFolder(dir)
  } catch (error) {
    if (toFailure(error).code === 'not-found') return []
    throw error
  }
}

function survey(datasetDir: string, guard: LinkGuard, withHidden: boolean): DatasetSurvey {
  const parquets: string[] = []
  const others: string[] = []
  const hidden: string[] = []
  const deltaTables: string[] = []
  const links: FoundLink[] = []
  const visit = (dir: string, prefix: string, inHidden: boolean): void => {
    const entries = prefix === '' ? readFolder(dir) : readUnlessGone(dir)
    const isTable = !inHidden && entries.some(({ name }) => name === DELTA_LOG)
    if (isTable && prefix === '') throw errorOf('conflict', 'lake.is-delta', { dir })
    if (isTable) deltaTables.push(prefix.slice(0, -1))
    for (const entry of entries) {
      const { name } = entry
      const isHidden = inHidden || isTable || name.startsWith('.')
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
  return {
    parquets: parquets.sort(),
    others: others.sort(),
    hidden: hidden.sort(),
    deltaTables: deltaTables.sort(),
    links,
  }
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
