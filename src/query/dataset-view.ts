// A dataset's view for one query, which a build may run beside.
import { join } from 'node:path'
import { readFooter } from '../columnar/footer-reader.js'
import { listParquets } from '../lake/listing.js'
import { datasetSelectSql, openDataset } from '../lake/views.js'
import { identityOf } from '../lake/write/raw-stat.js'
import { quoteIdentifier } from '../sql/quote.js'

export interface DatasetView {
  readonly sql: string
  /** DuckDB reads each file through one opening, so one that is replaced meanwhile is seen whole, old or new. */
  readonly opensOnce: boolean
  /** Whether any file has been added, removed or replaced since. */
  hasChanged(): boolean
}

const stateOf = (dir: string, parquets: readonly string[]): string =>
  String(parquets.map((path) => [path, identityOf(join(dir, path))]))

function isUniform(dir: string, parquets: readonly string[]): boolean {
  try {
    // Files that are read in turn share their list of columns if their schemas are the same bytes.
    const [first, ...others] = new Set(parquets.map((path) => readFooter(join(dir, path)).columns))
    const isKnown = first?.every(({ type }) => type !== undefined)
    return others.every((columns) => isKnown && JSON.stringify(columns) === JSON.stringify(first))
  } catch {
    return false
  }
}

/** To unite differing files, DuckDB reads their footers first and opens them again later, so that is kept for those. */
export function datasetView(datasetDir: string, name: string): DatasetView {
  const dataset = openDataset(datasetDir)
  const { dir, parquets } = dataset
  const [before, opensOnce] = [stateOf(dir, parquets), isUniform(dir, parquets)]
  return {
    sql: `CREATE OR REPLACE VIEW ${quoteIdentifier(name)} AS ${datasetSelectSql(dataset, opensOnce)};`,
    opensOnce,
    hasChanged: () => stateOf(dir, listParquets(dir)) !== before,
  }
}
