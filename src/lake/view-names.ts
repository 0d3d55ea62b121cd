import { LagoaError } from '../platform/errors.js'
import { isFolder } from '../platform/folders.js'
import { DatasetDescriptor, defaultAlias } from './descriptor.js'
import { type DatasetLocation, listDatasets } from './listing.js'

/** Like `listDatasets`, for a user who expects a lake there. */
export function datasetsOfLake(lakeDir: string): DatasetLocation[] {
  if (isFolder(lakeDir)) return listDatasets(lakeDir)
  throw new LagoaError(`There is no lake at ${lakeDir}.`, {
    code: 'not-found',
    hint: 'Give its folder with --lake, or make one with: lagoa lake build --input RAW',
  })
}

export function aliasOf({ sourceId, datasetId, dir }: DatasetLocation): string {
  try {
    return DatasetDescriptor.load(dir)?.alias ?? defaultAlias(sourceId, datasetId)
  } catch {
    // Whoever opens the dataset is told what is wrong with its descriptor.
    return defaultAlias(sourceId, datasetId)
  }
}

/**
 * The datasets that each SQL name, in lower case, can mean: a dataset is `<source>_<dataset>` and also its alias.
 * The first kind of name wins over another dataset's alias. Any other clash leaves a name with several datasets.
 */
export function viewNames(datasets: readonly DatasetLocation[]): Map<string, DatasetLocation[]> {
  const claims = (nameOf: (dataset: DatasetLocation) => string): Map<string, DatasetLocation[]> => {
    const names = new Map<string, DatasetLocation[]>()
    for (const dataset of datasets) {
      const name = nameOf(dataset).toLowerCase()
      names.set(name, [...(names.get(name) ?? []), dataset])
    }
    return names
  }
  return new Map([...claims(aliasOf), ...claims(({ sourceId, datasetId }) => defaultAlias(sourceId, datasetId))])
}

export function soleDataset<Found extends DatasetLocation>(name: string, datasets: readonly Found[]): Found {
  const [dataset, ...others] = datasets
  if (dataset && others.length === 0) return dataset
  const ids = datasets.map(({ sourceId, datasetId }) => `${sourceId}/${datasetId}`)
  throw new LagoaError(`The name ${name} can mean ${ids.join(' or ')}.`, {
    code: 'conflict',
    hint: 'Use <source>_<dataset>, or give each its own alias in its _dataset.json.',
  })
}
