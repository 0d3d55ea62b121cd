import { basename, dirname, resolve, sep } from 'node:path'
import { isFolder } from '../platform/files/index.js'
import { errorOf, localPath } from '../platform/index.js'
import { escapeGlob, quoteGlobFreePath, quoteIdentifier, quoteLiteral, readFooter } from '../tables/index.js'
import { asCommitted, betweenCommits, isParquet } from './committed.js'
import { DatasetDescriptor } from './descriptor.js'
import { LagoaKey, MEMBER_KEY_COLUMN, StandardKey } from './footer-keys.js'
import { hasOpenCommit } from './intent.js'
import { isPartitionKey, type PartitionType } from './layout.js'
import { surveyDataset } from './listing.js'
import { provenanceOf } from './provenance.js'

export const DUCKDB_PARTITION_TYPES: Readonly<Record<PartitionType, string>> = {
  varchar: 'VARCHAR',
  int: 'BIGINT',
  smallint: 'SMALLINT',
  double: 'DOUBLE',
  date: 'DATE',
  boolean: 'BOOLEAN',
}

/** A dataset as the readers are pointed at it. */
export interface ReadableDataset {
  /** Absolute. */
  readonly dir: string
  readonly descriptor: DatasetDescriptor
  /** From `dir`. */
  readonly parquets: readonly string[]
  /** Where each is read: in its place, or where an open commit has put it aside. */
  readonly locations: readonly string[]
  /** A pattern for exactly those files. There is none if it would take in hidden files, or miss linked folders. */
  readonly glob: string | undefined
}

/** The keys of the `key=value` folders in a path. */
export function hiveKeys(folders: readonly string[]): string[] {
  return folders.flatMap((folder) => /^([^=]+)=[^=]*$/.exec(folder)?.[1] ?? [])
}

/** The absolute path of a dataset's folder, which must exist. */
export function existingDataset(datasetDir: string): string {
  const dir = localPath(datasetDir)
  if (isFolder(dir)) return dir
  throw errorOf('not-found', 'lake.no-dataset-at', { dir })
}

/** A dataset that lacks its descriptor is still read: it is named after its folders, and its partitions are text. */
export const openDataset = (datasetDir: string): ReadableDataset =>
  betweenCommits(resolve(datasetDir), () => lookAt(existingDataset(datasetDir)))

function lookAt(dir: string): ReadableDataset {
  const { parquets: listed, hidden, links } = surveyDataset(dir)
  const committed = asCommitted(dir, listed, isParquet)
  const [parquets, locations] = [[...committed.keys()], [...committed.values()]]
  const descriptor =
    DatasetDescriptor.load(dir) ??
    new DatasetDescriptor({
      sourceId: basename(dirname(dir)),
      datasetId: basename(dir),
      partitionKeys: hiveKeys(parquets[0]?.split('/').slice(0, -1) ?? []).filter(isPartitionKey),
    })
  const isPlain = links.length === 0 && !hidden.some(isParquet) && !hasOpenCommit(dir)
  return { dir, descriptor, parquets, locations, glob: isPlain ? `${escapeGlob(dir)}/**/*.parquet` : undefined }
}

/** Readers take `key=value` folders above the dataset for partitions too. These are their keys. */
export function outerKeys({ dir, descriptor }: ReadableDataset): string[] {
  return [...new Set(hiveKeys(dir.split(sep)))].filter((key) => !descriptor.partitionKeys.includes(key))
}

export const ORIGIN_COLUMNS = ['_file', '_title'] as const
export type OriginColumn = (typeof ORIGIN_COLUMNS)[number]

/** SQL for what the footers say of each row's file. The members of a grouped file are told apart by their column. */
function originSql({ locations }: ReadableDataset, name: OriginColumn): string {
  const footers = locations.map((path) => readFooter(path))
  const isGrouped = footers.some(({ keyValues }) => keyValues.has(StandardKey.members))
  const pairs = footers.flatMap((footer, at) => {
    const { origins, grouped } = provenanceOf(footer)
    const path = (locations[at] as string).replaceAll('\\', '/')
    return origins.map(({ key, file }) => [
      path + (grouped ? key : ''),
      name === '_file' ? (file ?? key) : footer.keyValues.get(LagoaKey.title),
    ])
  })
  const list = (at: number): string =>
    `[${pairs.map((pair) => (pair[at] === undefined ? 'NULL' : quoteLiteral(pair[at])))}]::VARCHAR[]`
  const place = `replace(_parquet, '\\', '/')${isGrouped ? ` || coalesce(${MEMBER_KEY_COLUMN}, '')` : ''}`
  return `(${list(1)})[list_position(${list(0)}, ${place})] AS ${name}`
}

/** The query behind a dataset's view. `origins` are further columns, which no Parquet stores. */
export function datasetSelectSql(dataset: ReadableDataset, origins: readonly OriginColumn[] = []): string {
  const types = Object.entries(dataset.descriptor.partitionTypes).map(
    ([key, type]) => [key, DUCKDB_PARTITION_TYPES[type]] as const,
  )
  if (dataset.locations.length === 0) {
    // DuckDB refuses a pattern that matches nothing.
    const columns = types.map(([key, type]) => `CAST(NULL AS ${type}) AS ${quoteIdentifier(key)}`)
    return `SELECT ${columns.join(', ') || 'NULL AS empty'} WHERE false`
  }
  const added = origins.filter(
    (name) => !readFooter(dataset.locations[0] as string).columns.some((column) => column.name === name),
  )
  const hiveTypes = types.map(([key, type]) => `${quoteLiteral(key)}: ${quoteLiteral(type)}`)
  const parameters = [
    dataset.glob
      ? quoteLiteral(dataset.glob)
      : `[${dataset.locations.map((path) => quoteGlobFreePath(path)).join(', ')}]`,
    `hive_partitioning = ${types.length > 0}`,
    ...(types.length > 0 ? [`hive_types = {${hiveTypes.join(', ')}}`] : []),
    // Otherwise the first file's columns and types would be forced on the others, in silence.
    'union_by_name = true',
    ...(added.length > 0 ? ["filename = '_parquet'"] : []),
  ]
  // DuckDB takes a folder with ? or a line break in its name for none.
  const plainDir = dataset.dir
    .split(sep)
    .filter((name) => !/[?\n]/.test(name))
    .join(sep)
  const outer = types.length > 0 ? outerKeys({ ...dataset, dir: plainDir }).map(quoteIdentifier) : []
  const hidden = added.length > 0 ? [...outer, '_parquet'] : outer
  const all = `*${hidden.length > 0 ? ` EXCLUDE (${hidden.join(', ')})` : ''}`
  return `SELECT ${[all, ...added.map((name) => originSql(dataset, name))].join(', ')} FROM read_parquet(${parameters.join(', ')})`
}

/** A `CREATE OR REPLACE VIEW` statement with typed partitions. The view's name defaults to the dataset's alias. */
export function duckdbViewSql(datasetDir: string, options: { readonly name?: string } = {}): string {
  const dataset = openDataset(datasetDir)
  const name = quoteIdentifier(options.name ?? dataset.descriptor.alias)
  return `CREATE OR REPLACE VIEW ${name} AS ${datasetSelectSql(dataset)};`
}
