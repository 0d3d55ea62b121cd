import { isFolder } from '../platform/files/index.js'
import { anyOf, errorOf, groupBy, LagoaError, msg, tryOr } from '../platform/index.js'
import { DatasetDescriptor, defaultAlias } from './descriptor.js'
import { type DatasetLocation, DELTA_FOLDER, listDatasets } from './listing.js'

/** Like `listDatasets`, for a user who expects a lake there. */
export function datasetsOfLake(lakeDir: string): DatasetLocation[] {
  if (isFolder(lakeDir)) return listDatasets(lakeDir)
  throw errorOf('not-found', 'lake.absent', { dir: lakeDir })
}

/** Its path in the lake. A Delta table may have no source. */
export const datasetName = ({ sourceId, datasetId }: DatasetLocation): string =>
  sourceId ? `${sourceId}/${datasetId}` : datasetId

/** A text as a name that needs no quotes, spelled as in `defaultAlias`. */
export const plainName = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]+/g, '_')

export const deltaAlias = (table: DatasetLocation): string =>
  plainName(datasetName(table).replace(new RegExp(`^${DELTA_FOLDER}/`), ''))

export function aliasOf({ sourceId, datasetId, dir }: DatasetLocation): string {
  // Whoever opens the dataset is told what is wrong with its descriptor.
  return tryOr(undefined, () => DatasetDescriptor.load(dir)?.alias) ?? defaultAlias(sourceId, datasetId)
}

/**
 * The datasets that each SQL name, in lower case, can mean: a dataset is `<source>_<dataset>` and also its alias.
 * The first kind of name wins over another dataset's alias. Any other clash leaves a name with several datasets.
 */
export function viewNames(datasets: readonly DatasetLocation[]): Map<string, DatasetLocation[]> {
  const byAlias = groupBy(datasets, (dataset) => aliasOf(dataset).toLowerCase())
  return new Map([...byAlias, ...groupBy(datasets, ({ sourceId, datasetId }) => defaultAlias(sourceId, datasetId))])
}

export function soleDataset<Found extends DatasetLocation>(name: string, datasets: readonly Found[]): Found {
  const [dataset, ...others] = datasets
  if (dataset && others.length === 0) return dataset
  const ids = datasets.map(datasetName)
  const full = new Set(datasets.map(deltaAlias))
  throw new LagoaError(msg('lake.ambiguous-name', { name, datasets: anyOf(ids) }), {
    code: 'conflict',
    hint:
      full.size === datasets.length ? msg('lake.write-in-full', { names: anyOf([...full]) }) : msg('lake.rename-one'),
  })
}
