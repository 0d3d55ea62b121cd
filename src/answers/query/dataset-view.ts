// A dataset's view for one query. DuckDB opens a file again for each thread, and so could read a new file by the footer
// of the one that it replaced. Beside a writer, a query therefore reads hard links to the files as they were.

import { existsSync, linkSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  betweenCommits,
  commitStamp,
  committedParquets,
  datasetSelectSql,
  hasOpenCommit,
  LIVE_ENDING,
  ORIGIN_COLUMNS,
  openDataset,
  type ReadableDataset,
  STAGING_FOLDER,
  stateDir,
} from '../../lake/index.js'
import { discardStaged } from '../../platform/files/index.js'
import { tryOr } from '../../platform/index.js'
import { escapeGlob, quoteIdentifier, readFooter, tokensOf } from '../../tables/index.js'

export interface DatasetView {
  readonly sql: string
  /** Where each Parquet is read, by its path in the dataset. None for a Delta table. */
  readonly parquets?: ReadonlyMap<string, string>
  readonly dataset?: ReadableDataset
  /** The columns that it has only because the script names them. */
  readonly origins?: readonly string[]
  /** Equal for equal files. */
  readonly state?: string
  /** Whether a file that it reads has been added, removed or replaced since. */
  hasChanged(): boolean
}

const namesIn = (dir: string): string[] => (existsSync(dir) ? readdirSync(dir) : [])

export const isBeingWritten = (lakeDir: string, datasetDir: string): boolean =>
  namesIn(stateDir(lakeDir)).some((name) => name.endsWith(LIVE_ENDING)) ||
  namesIn(join(datasetDir, STAGING_FOLDER)).length > 0 ||
  hasOpenCommit(datasetDir)

/** Without the time of the last change, which another query's link alters. */
function stateOf(parquets: ReadonlyMap<string, string>): string {
  const describe = ([path, location]: [string, string]): unknown[] => {
    const stat = statSync(location, { throwIfNoEntry: false })
    return [path, stat?.ino, stat?.size, stat?.mtimeMs]
  }
  return String(Array.from(parquets, describe))
}

/** Undefined where the lake cannot be written, or its disk has no hard links. */
function linked(dataset: ReadableDataset, dir: string): ReadableDataset | undefined {
  const locations = dataset.parquets.map((path) => join(dir, path))
  discardStaged(dir)
  return tryOr(undefined, () => {
    for (const [at, link] of locations.entries()) {
      mkdirSync(dirname(link), { recursive: true })
      linkSync(realpathSync(dataset.locations[at] as string), link)
    }
    return { ...dataset, dir, locations, glob: `${escapeGlob(dir)}/**/*.parquet` }
  })
}

export const isStored = ({ locations: [first] }: ReadableDataset, column: string): boolean =>
  !first || readFooter(first).columns.some(({ name }) => name === column)

/** The caller removes `linksDir`. The view has `_file` and `_title` only if the `query` names them. */
export function datasetView(dir: string, name: string, linksDir: string | undefined, query: string): DatasetView {
  const words = tokensOf(query).map(({ text }) => text.replaceAll('"', ''))
  return betweenCommits(dir, () => {
    const [stamp, inPlace] = [commitStamp(dir), openDataset(dir)]
    const dataset = (linksDir && linked(inPlace, linksDir)) || inPlace
    const parquets = new Map(dataset.parquets.map((path, at) => [path, dataset.locations[at] as string]))
    const state = stateOf(parquets)
    const isSame = (): boolean =>
      betweenCommits(dir, () => commitStamp(dir) === stamp && stateOf(committedParquets(dir)) === state)
    const origins = ORIGIN_COLUMNS.filter((column) => words.includes(column) && !isStored(dataset, column))
    const sql = `CREATE OR REPLACE VIEW ${quoteIdentifier(name)} AS ${datasetSelectSql(dataset, origins)};`
    return { sql, parquets, dataset, origins, state, hasChanged: () => dataset === inPlace && !isSame() }
  })
}
