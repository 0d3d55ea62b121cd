// The datasets and Delta tables of a lake, by name, with their columns.

import { loadSnapshot, typeName, Work } from '../../lake/delta/index.js'
import {
  aliasOf,
  datasetName,
  datasetSelectSql,
  defaultAlias,
  deltaAlias,
  listDatasets,
  openDataset,
  overviewOf,
  viewNames,
} from '../../lake/index.js'
import { errorOf, tryOr } from '../../platform/index.js'
import { type Footer, quoteIdentifier, readFooter } from '../../tables/index.js'
import { lakeDeltaTargets, type ViewTarget } from '../query/view-catalog.js'

export interface LakeTable extends ViewTarget {
  /** `source/dataset`. */
  readonly name: string
  /** A name that means it in SQL. */
  readonly view: string
}

export interface TableColumn {
  readonly name: string
  readonly type: string
  readonly isPartition: boolean
}

export function tablesOf(lakeDir: string): LakeTable[] {
  const datasets = listDatasets(lakeDir)
  const views = viewNames(datasets)
  return [...datasets, ...lakeDeltaTargets(lakeDir)].map((table: ViewTarget) => {
    const alias = table.delta ? deltaAlias(table) : aliasOf(table)
    const isOwn = table.delta || views.get(alias.toLowerCase())?.every(({ dir }) => dir === table.dir)
    const view = isOwn ? alias : defaultAlias(table.sourceId, table.datasetId)
    return { ...table, name: datasetName(table), view }
  })
}

export function tableNamed(lakeDir: string, name: string): LakeTable {
  const table = tablesOf(lakeDir).find((each) => each.name === name)
  if (table) return table
  throw errorOf('not-found', 'query.no-dataset', { lake: lakeDir, name })
}

/** A dataset has one schema. In case another tool's has not, its first and last files both count. */
export async function columnsOf({ dir, delta }: LakeTable): Promise<TableColumn[]> {
  if (delta) {
    const { fields, partitions } = await Work.during({}, ({ connection }) => loadSnapshot(connection, dir))
    return fields.map((field) => ({
      name: field.name,
      type: typeName(field.type),
      isPartition: partitions.includes(field),
    }))
  }
  const { descriptor, locations } = openDataset(dir)
  const files = locations.map((path) => [path, path] as const)
  const stored = [files, files.toReversed()].flatMap((some) => readableFooters(some).next().value?.[1].columns ?? [])
  const columns = [
    ...stored.map(({ name, type = 'other' }) => ({ name, type, isPartition: false })),
    ...Object.entries(descriptor.partitionTypes).map(([name, type]) => ({ name, type, isPartition: true })),
  ]
  return [...new Map(columns.map((column) => [column.name, column])).values()]
}

/** A damaged file is named in the dataset's overview, and hides nothing of the others. */
export function* readableFooters(
  parquets: Iterable<readonly [path: string, location: string]>,
  withRowGroups = false,
): Generator<[string, Footer], undefined> {
  for (const [path, location] of parquets) {
    const footer = tryOr(undefined, () => readFooter(location, withRowGroups))
    if (footer) yield [path, footer]
  }
}

/** A query for its first rows, from the files that can be read. */
export function previewSql(table: LakeTable, rows: number): string {
  if (table.delta || overviewOf(table).problems.length === 0) return `FROM ${quoteIdentifier(table.view)} LIMIT ${rows}`
  const dataset = openDataset(table.dir)
  const [first] = readableFooters(dataset.parquets.map((path, at) => [path, dataset.locations[at] as string]))
  const isFirst = (_: string, at: number): boolean => dataset.parquets[at] === first?.[0]
  const one = {
    ...dataset,
    glob: undefined,
    parquets: dataset.parquets.filter(isFirst),
    locations: dataset.locations.filter(isFirst),
  }
  return `FROM (${datasetSelectSql(first ? one : dataset)}) LIMIT ${rows}`
}
