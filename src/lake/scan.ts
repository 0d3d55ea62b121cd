import type { DataType, LazyDataFrame } from 'nodejs-polars'
import { loadPackage } from '../platform/index.js'
import { readFooter } from '../tables/index.js'
import type { PartitionType } from './layout.js'
import { openDataset, outerKeys, type ReadableDataset } from './views.js'

export type Polars = typeof import('nodejs-polars').default

export async function loadPolars(): Promise<Polars> {
  return (await loadPackage('nodejs-polars@0.24.1', () => import('nodejs-polars'))).default
}

export function polarsPartitionType(pl: Polars, type: PartitionType): DataType {
  return { varchar: pl.String, int: pl.Int64, smallint: pl.Int16, double: pl.Float64, date: pl.Date, boolean: pl.Bool }[
    type
  ]
}

/** Scans one Parquet of a dataset, or all that its pattern matches, with typed partition columns. */
export function scanSource(pl: Polars, dataset: ReadableDataset, source: string): LazyDataFrame {
  const glob = source === dataset.glob
  const types = Object.entries(dataset.descriptor.partitionTypes)
  if (types.length === 0) return pl.scanParquet(source, { glob, hivePartitioning: false })
  const outer = outerKeys(dataset)
  const hiveSchema = Object.fromEntries([
    ...outer.map((key) => [key, pl.String]),
    ...types.map(([key, type]) => [key, polarsPartitionType(pl, type)]),
  ])
  const frame = pl.scanParquet(source, { glob, hivePartitioning: true, hiveSchema })
  return outer.length > 0 ? frame.drop(outer) : frame
}

export function scanOpenDataset(pl: Polars, dataset: ReadableDataset): LazyDataFrame {
  const paths = dataset.locations
  if (paths.length === 0) {
    const types = Object.entries(dataset.descriptor.partitionTypes)
    return pl.DataFrame(types.map(([key, type]) => pl.Series(key, [], polarsPartitionType(pl, type)))).lazy()
  }
  const schemaOf = (path: string): string =>
    readFooter(path)
      .columns.map(({ name, type }) => `${name} ${type}`)
      .join()
  if (dataset.glob && new Set(paths.map(schemaOf)).size === 1) return scanSource(pl, dataset, dataset.glob)
  // One scan of many files insists on the first file's columns and types.
  return pl.concat(
    paths.map((path) => scanSource(pl, dataset, path)),
    { how: 'diagonalRelaxed', rechunk: false },
  )
}

/** A dataset as a Polars LazyFrame. Partitions have their declared types, so `mes=09` stays `"09"`. */
export async function scanDataset(datasetDir: string): Promise<LazyDataFrame> {
  const dataset = openDataset(datasetDir)
  return scanOpenDataset(await loadPolars(), dataset)
}
