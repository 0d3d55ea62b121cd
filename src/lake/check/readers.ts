import { join } from 'node:path'
import { asyncBufferFromFile, parquetMetadataAsync, parquetSchema } from 'hyparquet'
import type { DataFrame } from 'nodejs-polars'
import { sumOf } from '../../platform/index.js'
import { quoteIdentifier, type SqlSession } from '../../tables/index.js'
import { CANONICAL_PARTITION_TYPES } from '../layout.js'
import { partitionOf } from '../listing.js'
import { type Polars, polarsPartitionType, scanOpenDataset, scanSource } from '../scan.js'
import { DUCKDB_PARTITION_TYPES, datasetSelectSql, type ReadableDataset } from '../views.js'
import { type PartitionValue, parsePartition } from './partition-values.js'

/** What one reader sees of a dataset. */
export interface ReaderView {
  /** For each partition key, its canonical type or else the reader's own name for it. */
  readonly types: readonly string[]
  /** The same values may come more than once. */
  readonly partitions: readonly { readonly values: readonly unknown[]; readonly rows: number }[]
}

export async function readWithDuckdb({ connection }: SqlSession, dataset: ReadableDataset): Promise<ReaderView> {
  const keys = dataset.descriptor.partitionKeys.map(quoteIdentifier)
  const result = await connection.runAndReadAll(
    `SELECT ${['count(*)', ...keys].join(', ')} FROM (${datasetSelectSql(dataset)}) GROUP BY ALL`,
  )
  const canonical = (name: string): string =>
    CANONICAL_PARTITION_TYPES.find((type) => DUCKDB_PARTITION_TYPES[type] === name) ?? name
  return {
    types: result.columnTypes().slice(1).map(String).map(canonical),
    partitions: result.getRowsJson().map(([rows, ...values]) => ({ values, rows: Number(rows) })),
  }
}

/** Grouping holds every row's partition values in memory, and Polars counts in 32 bits. */
const MAX_GROUPED_ROWS = 5_000_000
const COUNT = 'row count'

export async function readWithPolars(pl: Polars, dataset: ReadableDataset, totalRows: number): Promise<ReaderView> {
  const keys = [...dataset.descriptor.partitionKeys]
  const whole = scanOpenDataset(pl, dataset)
  const empty = await whole.head(0).collect()
  const canonical = (name: string): string =>
    CANONICAL_PARTITION_TYPES.find((type) => String(polarsPartitionType(pl, type)) === name) ?? name
  const types = keys.map((key) => canonical(String(empty.getColumn(key).dtype)))
  // As text, because a 64-bit integer would otherwise arrive as a float.
  const texts = keys.map((key) => pl.col(key).cast(pl.String))
  const countsIn = (frame: DataFrame): number[] => frame.getColumn(COUNT).toArray().map(Number)

  if (keys.length > 0 && totalRows <= MAX_GROUPED_ROWS) {
    const groups = await whole
      .groupBy(keys)
      .agg(pl.len().alias(COUNT))
      .withColumns(...texts)
      .collect()
    const values = groups.select(...keys).rows()
    return { types, partitions: countsIn(groups).map((rows, index) => ({ values: values[index] ?? [], rows })) }
  }
  const partitions: ReaderView['partitions'][number][] = []
  for (const path of dataset.parquets) {
    const file = scanSource(pl, dataset, join(dataset.dir, path))
    const [rows = 0] = countsIn(await file.select(pl.len().alias(COUNT)).collect())
    const [values = []] =
      keys.length > 0
        ? (
            await file
              .head(1)
              .select(...texts)
              .collect()
          ).rows()
        : []
    partitions.push({ values, rows })
  }
  return { types, partitions }
}

/** hyparquet knows nothing of partitions. It checks each file's schema and counts by row groups. */
export async function readWithHyparquet({ dir, descriptor, parquets }: ReadableDataset): Promise<ReaderView> {
  const partitions: ReaderView['partitions'][number][] = []
  for (const path of parquets) {
    const file = await asyncBufferFromFile(join(dir, path))
    const metadata = await parquetMetadataAsync(file, { initialFetchSize: 1 << 16 })
    parquetSchema(metadata)
    const values = parsePartition(partitionOf(path), descriptor) as PartitionValue[]
    partitions.push({ values, rows: sumOf(metadata.row_groups, (group) => Number(group.num_rows)) })
  }
  return { types: Object.values(descriptor.partitionTypes), partitions }
}
