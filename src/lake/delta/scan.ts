// SQL that reads data files as the table's schema has them, with the partition values that the log gives.

import { statSync } from 'node:fs'
import { errorOf, groupBy, type Message, msg, sumOf, tryOr } from '../../platform/index.js'
import { quoteGlobFreePath, quoteIdentifier, quoteLiteral, readFooter } from '../../tables/index.js'
import { deletedRows } from './deletion-vector.js'
import type { AddFile, PartitionValues } from './log/actions.js'
import { mappingOf } from './log/protocol.js'
import type { Snapshot } from './log/snapshot.js'
import { dataPath, isChecked } from './paths.js'
import { type DeltaField, type DeltaType, holdsType, sqlType, storedNameOf } from './schema.js'

export type Layout = Pick<Snapshot, 'fields' | 'partitions'> & Partial<Pick<Snapshot, 'metadata'>>

export interface DataFile {
  readonly add: AddFile
  /** On this disk. */
  readonly path: string
  /** Its place among the table's files. */
  readonly id: number
  /** The positions of the rows that its deletion vector removes. */
  readonly deleted?: Uint32Array
}

/** The column with each row's `DataFile.id`, for a scan that asks for it. */
export const FILE_ID = '"\u0001file"'

/** A version whose files are gone must fail, and not give fewer rows. */
export function dataFilesOf({ dir, version, files }: Snapshot): DataFile[] {
  const vectorFiles = new Map<string, Buffer>()
  return files.map((add, id) => {
    const path = dataPath(dir, add)
    if (!statSync(path, { throwIfNoEntry: false }))
      throw errorOf('not-found', 'delta.version-unreadable', { version, dir, path })
    return { add, path, id, ...(add.deletionVector && { deleted: deletedRows(dir, add.deletionVector, vectorFiles) }) }
  })
}

export const rowsIn = (files: readonly DataFile[]): number =>
  sumOf(files, ({ path, deleted }) => readFooter(path).rows - (deleted?.length ?? 0))

/** Statistics are optional, and no reader needs them. */
export function loggedRows({ stats }: AddFile): number | undefined {
  return tryOr(undefined, () => JSON.parse(stats ?? '').numRecords ?? undefined)
}

/** Given a schema, DuckDB takes every file for 1,000 rows, and would hold the larger side of a join in memory. */
function estimatedRows({ add }: DataFile): number {
  return [loggedRows(add), add.size].find((count = -1) => Number.isSafeInteger(count) && count >= 0) ?? 0
}

/** In the table's order. An empty value is null. */
export function partitionOf({ partitionValues }: AddFile, partitions: readonly DeltaField[]): PartitionValues {
  const values = new Map(Object.entries(partitionValues ?? {}).map(([name, value]) => [name.toLowerCase(), value]))
  return Object.fromEntries(
    partitions.map((field) => [field.name, values.get(storedNameOf(field).toLowerCase()) || null]),
  )
}

const ZONELESS = /[T ]\d\d:\d\d:[\d.]+$/
const givenZone = (): string | undefined => process.env.LAGOA_DELTA_ZONE || undefined

/** Spark writes such a value in its session's zone, and the log does not say which that was. */
export function zoneNotices({ dir, files, partitions }: Snapshot): Message[] {
  const instants = givenZone() ? [] : partitions.filter(({ type }) => type === 'timestamp')
  return instants
    .filter((field) => files.some((add) => ZONELESS.test(partitionOf(add, [field])[field.name] ?? '')))
    .map(({ name }) => msg('delta.zoneless-partition', { dir, name }))
}

function partitionLiteral(value: string | null | undefined, type: DeltaType): string {
  if (typeof value !== 'string') return `CAST(NULL AS ${sqlType(type)})`
  if (type === 'binary') return `encode(${quoteLiteral(value)})`
  if (type === 'timestamp' && ZONELESS.test(value))
    return `timezone(${quoteLiteral(givenZone() ?? 'UTC')}, CAST(${quoteLiteral(value)} AS TIMESTAMP))`
  return `CAST(${quoteLiteral(value)} AS ${sqlType(type)})`
}

/** Gives nested fields the table's names, and takes times without a zone for UTC, where a cast would take the session's. */
function restored(value: string, type: DeltaType, isZoneless: boolean, depth = 0): string {
  if (sqlType(type, isZoneless ? 'TIMESTAMP' : 'TIMESTAMPTZ') === sqlType(type)) return value
  if (typeof type === 'string') return `make_timestamptz(epoch_us(${value}))`
  const each = `e${depth}`
  const inner = (part: string, of: DeltaType): string => restored(part, of, isZoneless, depth + 1)
  if (type.type === 'array') return `list_transform(${value}, lambda ${each}: ${inner(each, type.elementType)})`
  if (type.type === 'map') {
    const entry = `{key: ${inner(`${each}.key`, type.keyType)}, value: ${inner(`${each}.value`, type.valueType)}}`
    return `map_from_entries(list_transform(map_entries(${value}), lambda ${each}: ${entry}))`
  }
  const parts = type.fields.map(
    (field) =>
      `${quoteLiteral(field.name)}: ${inner(`struct_extract(${value}, ${quoteLiteral(storedNameOf(field))})`, field.type)}`,
  )
  return `CASE WHEN ${value} IS NOT NULL THEN {${parts.join(', ')}} END`
}

/** The positions travel as text, which DuckDB parses far sooner than a list of numbers. */
function withoutDeleted(files: readonly DataFile[]): string {
  const lists = files.flatMap(({ deleted }, at) => (deleted?.length ? `(${at}, '${deleted}')` : []))
  if (lists.length === 0) return ''
  return `WHERE file_index::BIGINT * ${2 ** 32} + file_row_number NOT IN (
    SELECT file::BIGINT * ${2 ** 32} + unnest(string_split(positions, ','))::BIGINT FROM (VALUES ${lists}) gone (file, positions))`
}

/** What finds a column in a file. */
function columnKey(field: DeltaField, isById: boolean): string {
  return isById ? String(Number(field.metadata['delta.columnMapping.id'])) : quoteLiteral(storedNameOf(field))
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
export function scanSql(
  { fields, partitions, metadata }: Layout,
  files: readonly DataFile[],
  withFileId = false,
): string {
  const isById = metadata !== undefined && mappingOf(metadata) === 'id'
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
    const values = fields.map((field, at) => {
      const { name, type } = field
      if (Object.hasOwn(partition, name)) return partitionLiteral(partition[name], type)
      const isZoneless = zoneless.includes(storedNameOf(field).toLowerCase())
      const read = quoteLiteral(sqlType(type, isZoneless ? 'TIMESTAMP' : 'TIMESTAMPTZ'))
      schema.push(`${columnKey(field, isById)}: {name: 'c${at}', type: ${read}, default_value: NULL}`)
      return restored(`c${at}`, type, isZoneless)
    })
    const paths = group.map(({ path }) => quoteGlobFreePath(path))
    return `${select(values, `[${group.map(({ id }) => id)}][file_index::INTEGER + 1]`)}
      FROM read_parquet([${paths}], hive_partitioning = false, explicit_cardinality = ${sumOf(group, estimatedRows)},
        schema = MAP {${schema.join(', ')}}) ${withoutDeleted(group)}`
  })
  const nulls = fields.map(({ type }) => partitionLiteral(null, type))
  return branches.join(' UNION ALL ') || `${select(nulls, '0')} WHERE false`
}

export function deltaViewSql(snapshot: Snapshot, name: string): string {
  return `CREATE OR REPLACE VIEW ${quoteIdentifier(name)} AS ${scanSql(snapshot, dataFilesOf(snapshot))};`
}
