// A dataset's view for one query. DuckDB opens a file again for each thread, and so could read a new file by the footer
// of the one that it replaced. Beside a writer, a query therefore reads hard links to the files as they were.
import { existsSync, linkSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { LIVE_ENDING, STAGING_FOLDER, stateDir } from '../lake/layout.js'
import { listParquets } from '../lake/listing.js'
import { datasetSelectSql, openDataset, type ReadableDataset } from '../lake/views.js'
import { escapeGlob, quoteIdentifier } from '../sql/quote.js'

export interface DatasetView {
  readonly sql: string
  /** Where its files are read, if that is not the dataset's own folder. */
  readonly linksDir?: string
  /** Whether a file that it reads has been added, removed or replaced since. */
  hasChanged(): boolean
}

const namesIn = (dir: string): string[] => (existsSync(dir) ? readdirSync(dir) : [])

export const isBeingWritten = (lakeDir: string, datasetDir: string): boolean =>
  namesIn(stateDir(lakeDir)).some((name) => name.endsWith(LIVE_ENDING)) ||
  namesIn(join(datasetDir, STAGING_FOLDER)).length > 0

/** Without the time of the last change, which another query's link alters. */
function stateOf(dir: string, parquets: readonly string[]): string {
  const stats = parquets.map((path) => statSync(join(dir, path), { throwIfNoEntry: false }))
  return String(stats.map((stat, at) => [parquets[at], stat?.ino, stat?.size, stat?.mtimeMs]))
}

/** False where the lake cannot be written, or its disk has no hard links. */
function linked({ dir, parquets }: ReadableDataset, linksDir: string): boolean {
  try {
    for (const path of parquets) {
      mkdirSync(dirname(join(linksDir, path)), { recursive: true })
      linkSync(realpathSync(join(dir, path)), join(linksDir, path))
    }
    return true
  } catch {
    return false
  }
}

/** The caller removes `linksDir`. */
export function datasetView(datasetDir: string, name: string, linksDir?: string): DatasetView {
  const dataset = openDataset(datasetDir)
  const viewOf = (files: ReadableDataset): string =>
    `CREATE OR REPLACE VIEW ${quoteIdentifier(name)} AS ${datasetSelectSql(files)};`
  if (linksDir && linked(dataset, linksDir))
    return {
      sql: viewOf({ ...dataset, dir: linksDir, glob: `${escapeGlob(linksDir)}/**/*.parquet` }),
      linksDir,
      hasChanged: () => false,
    }
  const before = stateOf(dataset.dir, dataset.parquets)
  return { sql: viewOf(dataset), hasChanged: () => stateOf(dataset.dir, listParquets(dataset.dir)) !== before }
}
