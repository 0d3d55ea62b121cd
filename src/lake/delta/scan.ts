// SQL that reads data files as the table's schema has them, with the partition values that the log gives.

import { statSync } from 'node:fs'
import { errorOf, groupBy, sumOf, tryOr } from '../../platform/index.js'
import { quoteGlobFreePath, quoteIdentifier, quoteLiteral, readFooter } from '../../tables/index.js'
import type { AddFile, PartitionValues } from './log/actions.js'
import type { Snapshot } from './log/snapshot.js'
import { dataPath, isChecked } from './paths.js'
import { type DeltaField, type DeltaType, holdsType, sqlType } from './schema.js'

export type Layout = Pick<Snapshot, 'fields' | 'partitions'> & Partial<Pick<Snapshot, 'metadata'>>

export interface DataFile {
  readonly add: AddFile
  /** On this disk. */
  readonly path: string
  /** Its place among the table's files. */
  readonly id: number
}

/** The column with each row's `DataFile.id`, for a scan that asks for it. */
export const FILE_ID = '"\u0001file"'

/** A version whose files are gone must fail, and not give fewer rows. */
export function dataFilesOf({ dir, version, files }: Snapshot): DataFile[] {
  return files.map((add, id) => {
    const path = dataPath(dir, add)
    if (statSync(path, { throwIfNoEntry: false })) return { add, path, id }
    throw errorOf('not-found', 'delta.version-unreadable', { version, dir, path })
  })
}

export const rowsIn = (files: readonly DataFile[]): number => sumOf(files, ({ path }) => readFooter(path).rows)

/** In the table's order. An empty value is null. */
export function partitionOf({ partitionValues }: AddFile, partitions: readonly DeltaField[]): PartitionValues {
  const values = new Map(Object.entries(partitionValues ?? {}).map(([name, value]) => [name.toLowerCase(), value]))
  return Object.fromEntries(partitions.map(({ name }) => [name, values.get(name.toLowerCase()) || null]))
}

function partitionLiteral(value: string | null | undefined, type: DeltaType): string {
  if (typeof value !== 'string') return `CAST(NULL AS ${sqlType(type)})`
  if (type === 'binary') return `encode(${quoteLiteral(value)})`
  const zone = type === 'timestamp' && /[T ]\d\d:\d\d:[\d.]+$/.test(value) ? '+00' : ''
  return `CAST(${quoteLiteral(value + zone)} AS ${sqlType(type)})`
}

/** Takes times without a zone for UTC, where a cast would take them for the session's. */
function asInstants(value: string, type: DeltaType, depth = 0): string {
  if (!holdsType(type, 'timestamp')) return value
  if (typeof type === 'string') return `make_timestamptz(epoch_us(${value}))`
  const each = `e${depth}`
  const inner = (part: string, of: DeltaType): string => asInstants(part, of, depth + 1)
  if (type.type === 'array') return `list_transform(${value}, lambda ${each}: ${inner(each, type.elementType)})`
  if (type.type === 'map') {
    const entry = `{key: ${inner(`${each}.key`, type.keyType)}, value: ${inner(`${each}.value`, type.valueType)}}`
    return `map_from_entries(list_transform(map_entries(${value}), lambda ${each}: ${entry}))`
  }
  const parts = type.fields.map(
    ({ name, type: of }) => `${quoteLiteral(name)}: ${inner(`struct_extract(${value}, ${quoteLiteral(name)})`, of)}`,
  )
  return `CASE WHEN ${value} IS NOT NULL THEN {${parts.join(', ')}} END`
}

/** Spark, among others, stores instants as times without a zone. */
function zonelessColumns({ add, path }: DataFile, fields: readonly DeltaField[]): string[] {
  if (isChecked(add) || !fields.some(({ type }) => holdsType(type, 'timestamp'))) return []
  // A query that needs this file fails on it, and one that prunes it need not.
  return tryOr([], () =>
    readFooter(path).columns.flatMap(({ name, isZoneless }) => (isZoneless ? name.toLowerCase() : [])),
  )
}

/** One branch for each partition, with its values as constants, so that a filter on them drops whole branches. */
export function scanSql({ fields, partitions }: Layout, files: readonly DataFile[], withFileId = false): string {
  const stored = fields.filter((field) => !partitions.some(({ name }) => name === field.name))
  const select = (values: readonly string[], fileId: string): string =>
    `SELECT ${fields.map(({ name }, at) => `${values[at]} AS ${quoteIdentifier(name)}`).join(', ')}${withFileId ? `, ${fileId} AS ${FILE_ID}` : ''}`
  const described = files.map((file) => ({
    ...file,
    partition: partitionOf(file.add, partitions),
    zoneless: zonelessColumns(file, stored),
  }))
  const alike = groupBy(described, ({ partition, zoneless }) => JSON.stringify([partition, zoneless]))
  const branches = Array.from(alike.values(), (group) => {
    const [{ partition, zoneless }] = group
    const schema: string[] = []
    const values = fields.map(({ name, type }, at) => {
      if (Object.hasOwn(partition, name)) return partitionLiteral(partition[name], type)
      const isZoneless = zoneless.includes(name.toLowerCase())
      const read = quoteLiteral(sqlType(type, isZoneless ? 'TIMESTAMP' : undefined))
      schema.push(`${quoteLiteral(name)}: {name: 'c${at}', type: ${read}, default_value: NULL}`)
      return isZoneless ? asInstants(`c${at}`, type) : `c${at}`
    })
    const paths = group.map(({ path }) => quoteGlobFreePath(path))
    return `${select(values, `[${group.map(({ id }) => id)}][file_index::INTEGER + 1]`)}
      FROM read_parquet([${paths}], hive_partitioning = false, schema = MAP {${schema.join(', ')}})`
  })
  const nulls = fields.map(({ type }) => partitionLiteral(null, type))
  return branches.join(' UNION ALL ') || `${select(nulls, '0')} WHERE false`
}

export function deltaViewSql(snapshot: Snapshot, name: string): string {
  return `CREATE OR REPLACE VIEW ${quoteIdentifier(name)} AS ${scanSql(snapshot, dataFilesOf(snapshot))};`
}
