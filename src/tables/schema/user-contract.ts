// A user's schema as a contract, and the checks that it must pass first.

import { errorOf, type Message, mistakesOf } from '../../platform/index.js'
import { normalizeHeader } from '../columnar/names.js'
import { type ColumnType, MAX_PRECISION } from '../columnar/types.js'
import { COLUMNS, isRemark, parseTargetType } from './column-schema.js'
import type { Field } from './contract.js'
import type { SchemaColumn, TableSchema, TargetType } from './table-schema.js'

const STORED_TYPES: Readonly<Record<Exclude<TargetType, 'DECIMAL'>, ColumnType>> = {
  TEXT: 'text',
  BIGINT: 'int64',
  INTEGER: 'int32',
  DOUBLE: 'double',
  BOOLEAN: 'boolean',
  TIMESTAMP: 'timestamp',
  DATE: 'date',
}
const NEAREST_TYPES: readonly (readonly [RegExp, TargetType])[] = [
  [/^decimal/, 'DECIMAL'],
  [/^(u?int(8|16)|int32)$/, 'INTEGER'],
  [/int/, 'BIGINT'],
  [/float|double/, 'DOUBLE'],
  [/^timestamp/, 'TIMESTAMP'],
  [/^date/, 'DATE'],
  [/^boolean/, 'BOOLEAN'],
]

/** The nearest of the eight types, with the exact one where it differs. */
export function columnOfType(type: ColumnType): Pick<SchemaColumn, 'target_type' | 'stored_as'> {
  const target_type = NEAREST_TYPES.find(([pattern]) => pattern.test(type))?.[1] ?? 'TEXT'
  return target_type === 'DECIMAL' || STORED_TYPES[target_type] === type
    ? { target_type }
    : { target_type, stored_as: type }
}

export function storedTypeOf({
  target_type,
  stored_as,
  precision = MAX_PRECISION,
  scale,
}: Pick<SchemaColumn, 'target_type' | 'stored_as' | 'precision' | 'scale'>): ColumnType {
  if (stored_as && columnOfType(stored_as).target_type === target_type) return stored_as
  return target_type === 'DECIMAL'
    ? `decimal(${precision},${scale ?? (precision === MAX_PRECISION ? 10 : 0)})`
    : STORED_TYPES[target_type]
}

export function fieldOf(column: SchemaColumn): Field {
  const { name, header, format, decimal_mark: decimalMark, null_tokens: nullTokens, trim = true, target_type } = column
  const type = storedTypeOf(column)
  return {
    name,
    type,
    aliases: header ? [header] : undefined,
    nullTokens,
    trim: type === 'text' && trim,
    // Keys that were found for another type stay harmless when the user changes only the type.
    ...(/DATE|TIME/.test(target_type) && { format }),
    ...(/INT|DOUBLE|DECIMAL/.test(target_type) && { decimalMark, thousands: true }),
  }
}

function settled(given: SchemaColumn, index: number): SchemaColumn & { readonly order: number } {
  const entries = Object.entries(given).filter(
    ([key, value]) => value !== null && value !== undefined && !isRemark(key),
  )
  const kept = { ...Object.fromEntries(entries), ...parseTargetType(given.target_type) } as SchemaColumn
  const name = normalizeHeader(kept.name)
  return {
    ...kept,
    name,
    header: kept.header ?? (name === kept.name ? undefined : kept.name),
    order: kept.order ?? index,
  }
}

/** Checks a schema from anywhere. Its columns come back in order, under their names in the lake. */
export function parseTableSchema(given: unknown, label: string | Message): TableSchema {
  const listed = Array.isArray(given) ? given : (given as { columns?: unknown } | null)?.columns
  if (!Array.isArray(listed) || listed.length === 0) throw errorOf('usage', 'schema.no-columns', { label })
  const [mistake] = mistakesOf(COLUMNS, listed, ['columns'])
  if (!mistake) return { columns: listed.map(settled).sort((a, b) => a.order - b.order) }
  const at = mistake.path[1] as number
  const column = JSON.stringify(listed[at]?.name ?? at + 1)
  throw errorOf('usage', 'schema.faulty', { label, column, mistake }, mistake.hintMessage)
}
