// DuckDB refuses to read files of different coordinate systems together. EPSG converts between SIRGAS 2000 and WGS 84
// without changing a coordinate, so all the files of a dataset carry the name that came first.
import { join } from 'node:path'
import { GEO_KEY, isLakeGeoValue, readFooter } from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { listParquets } from '../listing.js'
import type { Values } from './footer-values.js'

const settled = new WeakMap<Dataset, string>()

function storedGeoValue(dir: string, isReplaced: (path: string) => boolean): string | undefined {
  try {
    for (const path of listParquets(dir)) {
      const value = isReplaced(path) ? undefined : readFooter(join(dir, path)).keyValues.get(GEO_KEY)
      if (isLakeGeoValue(value)) return value
    }
  } catch {
    // A file that is damaged, or that another writer has just removed, is no reason to fail this one.
  }
  return undefined
}

/** A Parquet that the new ones replace has no say. */
export function inDatasetCrs(dataset: Dataset, values: Values, isReplaced: (path: string) => boolean): Values {
  const own = values[GEO_KEY]
  if (!isLakeGeoValue(own)) return values
  const shared = settled.get(dataset) ?? (dataset.plan.replace ? own : storedGeoValue(dataset.dir, isReplaced)) ?? own
  settled.set(dataset, shared)
  return { ...values, [GEO_KEY]: shared }
}
