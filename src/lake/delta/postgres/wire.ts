// How each type travels: as PostgreSQL sends it, as it waits in a Parquet file, and as DuckDB restores it.
import type { ColumnType } from '../../../tables/index.js'
import { type DeltaType, elementOf, sqlType } from '../schema.js'
import { depthOf, leafOf, type SourceColumn } from './columns.js'
import { storedValue } from './expressions.js'

export interface Wire {
  /** PostgreSQL's SQL. */
  readonly sent: string
  readonly staged: ColumnType
  /** DuckDB's SQL, from the staged value. */
  readonly restored: (value: string) => string
}

/** PostgreSQL counts from 2000. */
const EPOCH_MICROS = 946_684_800_000_000
const STAGED: Readonly<Record<string, ColumnType>> = {
  ...{ boolean: 'int32', byte: 'int32', short: 'int32', integer: 'int32', long: 'int64', float: 'float' },
  ...{ double: 'double', binary: 'binary', date: 'int32', timestamp: 'int64', timestamp_ntz: 'int64' },
}

function fromText(value: string, type: DeltaType, depth = 0): string {
  const element = elementOf(type)
  if (element) return `list_transform(${value}, lambda e${depth}: ${fromText(`e${depth}`, element, depth + 1)})`
  return type === 'binary' ? `unhex(substr(${value}, 3))` : `CAST(${value} AS ${sqlType(type)})`
}

function restored(value: string, type: string): string {
  if (type === 'date') return `DATE '2000-01-01' + ${value}`
  if (type === 'timestamp') return `make_timestamptz(${value} + ${EPOCH_MICROS})`
  if (type === 'timestamp_ntz') return `make_timestamp(${value} + ${EPOCH_MICROS})`
  return `CAST(${value} AS ${sqlType(type)})`
}

export function wireOf(column: SourceColumn): Wire {
  const [value, depth, leaf] = [storedValue(column), depthOf(column.type), leafOf(column.type)]
  if (depth > 0) {
    const shape = `'${'['.repeat(depth)}"VARCHAR"${']'.repeat(depth)}'`
    return {
      ...{ sent: `to_json(${value}::text[])::text`, staged: 'text' },
      restored: (staged) => fromText(`from_json(${staged}, ${shape})`, column.type),
    }
  }
  const staged = STAGED[leaf] ?? 'text'
  const sent = leaf === 'boolean' ? `${value}::int4` : staged === 'text' ? `${value}::text` : value
  return { sent, staged, restored: (each) => restored(each, leaf) }
}
