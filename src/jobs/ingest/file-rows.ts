// The rows that came from one file, as the footers of their Parquets describe them.

import { type Holding, partitionIn } from '../../lake/index.js'
import { type Message, sumOf } from '../../platform/index.js'
import {
  boundsIn,
  type ColumnType,
  isCountable,
  quoteGlobFreePath,
  quoteIdentifier,
  quoteLiteral,
  readFooter,
  sqlTypeOf,
} from '../../tables/index.js'
import { TABLE_COLUMN } from './hints.js'

interface Part {
  readonly location: string
  /** Of its partition. */
  readonly values: Readonly<Record<string, string | null>>
}

type Bounds = readonly [least: string | number, greatest: string | number]

interface ColumnSpan {
  readonly type: ColumnType
  /** Absent where the statistics do not tell. */
  readonly bounds: Bounds | undefined
}

export interface FileRows {
  readonly name: string | Message
  readonly isNew: boolean
  /** It is one of a file's sheets or members. */
  readonly isTable?: boolean
  readonly rows: number
  /** Those that have values. */
  readonly columns: ReadonlyMap<string, ColumnSpan>
  sql(): string
}

type TypeOf = (partitionKey: string) => ColumnType

function widened(
  span: ColumnSpan | undefined,
  type: ColumnType,
  texts: readonly [string, string] | undefined,
): ColumnSpan {
  const bounds: Bounds | undefined = texts && type.startsWith('int') ? [Number(texts[0]), Number(texts[1])] : texts
  if (!span) return { type, bounds }
  if (!span.bounds || !bounds || span.type !== type) return { type, bounds: undefined }
  const all = [...span.bounds, ...bounds].sort((a, b) => Number(a > b) - Number(a < b))
  return { type, bounds: [all[0], all[3]] as Bounds }
}

/** Staged Parquets have no folders yet to give their partitions. */
function selectSql(parts: readonly Part[], typeOf: TypeOf): string {
  const keys = Object.keys(parts[0]?.values ?? {})
  const paths = parts.map(({ location }) => quoteGlobFreePath(location))
  const read = `FROM read_parquet([${paths}], hive_partitioning = false, union_by_name = true`
  if (keys.length === 0) return `${read})`
  const cast = (key: string, value: string | null | undefined): string =>
    `TRY_CAST(${typeof value === 'string' ? quoteLiteral(value) : 'NULL'} AS ${sqlTypeOf(typeOf(key))})`
  const places = parts.map(
    ({ location, values }) => `(${quoteLiteral(location)}, ${keys.map((key) => cast(key, values[key]))})`,
  )
  return `${read}, filename = '_parquet') JOIN (VALUES ${places}) places (_place, ${keys.map(quoteIdentifier)})
    ON replace(_parquet, '\\', '/') = replace(_place, '\\', '/')`
}

export function fileRows(
  { name, isNew }: Pick<FileRows, 'name' | 'isNew'>,
  parts: readonly Part[],
  typeOf: TypeOf = () => 'text',
): FileRows {
  const columns = new Map<string, ColumnSpan>()
  const add = (column: string, type: ColumnType, bounds: readonly [string, string] | undefined): unknown =>
    columns.set(column, widened(columns.get(column), type, bounds))
  const rows = sumOf(parts, ({ location, values }) => {
    for (const [key, value] of Object.entries(values)) {
      // Statistics have a byte in each character.
      const bytes = Buffer.from(value ?? '').toString('latin1')
      if (value !== null) add(key, typeOf(key), /^(text|int|date)/.test(typeOf(key)) ? [bytes, bytes] : undefined)
    }
    const footer = readFooter(location, true)
    // After a nested column, chunks and columns are out of step.
    const flat = footer.columns.slice(
      0,
      [...footer.columns, undefined].findIndex((each) => !each?.type),
    )
    for (const { rows, chunks } of footer.rowGroups()) {
      for (const [at, { name: column, type }] of flat.entries()) {
        const statistics = chunks[at]?.statistics
        if (
          !type ||
          !statistics ||
          statistics.nulls === rows ||
          column === TABLE_COLUMN ||
          Object.hasOwn(values, column)
        )
          continue
        add(
          column,
          type,
          isCountable(type) ? boundsIn({ type, rows, statistics, pages: () => new Uint8Array() }) : undefined,
        )
      }
    }
    return footer.rows
  })
  return { name, isNew, rows, columns, sql: () => selectSql(parts, typeOf) }
}

function tableIn(location: string): string {
  const footer = readFooter(location, true)
  const at = footer.columns.findIndex(({ name }) => name === TABLE_COLUMN)
  return Buffer.from(footer.rowGroups()[0]?.chunks[at]?.statistics.min ?? '', 'latin1').toString()
}

/** `holdings` are all those of one file, or of one of its sheets or members. */
export function rowsOfHoldings(
  holdings: readonly [Holding, ...Holding[]],
  isHeld: (sha256?: string) => boolean,
  isTable = false,
): FileRows {
  const [{ origin, rawKey, file }] = holdings
  const name = origin.file ?? rawKey
  const parts = holdings.map(({ file }) => ({ location: file.location, values: partitionIn(file.partition) }))
  const rows = fileRows({ name, isNew: !isHeld(origin.sha256) }, parts)
  return isTable ? { ...rows, isTable, name: `${name} [${tableIn(file.location)}]` } : rows
}
