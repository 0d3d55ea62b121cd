// A user's schema as a contract, and the checks that it must pass first.

import { LagoaError } from '../../platform/errors.js'
import { suggestName } from '../../platform/suggest.js'
import { type ColumnType, MAX_PRECISION, parseColumnType } from '../columnar/types.js'
import type { Field } from './contract.js'
import { normalizeHeader } from './names.js'
import { type SchemaColumn, TARGET_TYPES, type TableSchema, type TargetType } from './table-schema.js'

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

export function storedTypeOf({ target_type, stored_as, precision = MAX_PRECISION, scale }: SchemaColumn): ColumnType {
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

const isText = (value: unknown): boolean => typeof value === 'string'
const isWhole = (least: number, most: number) => (value: unknown) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most
const YES_OR_NO = ['true or false', (value: unknown) => typeof value === 'boolean'] as const
const REMARK = ['anything', () => true] as const

const KEYS: Readonly<Record<keyof SchemaColumn, readonly [wanted: string, fits: (value: unknown) => boolean]>> = {
  name: ['text with a letter or a digit', (value) => isText(value) && normalizeHeader(String(value)) !== ''],
  target_type: [`one of ${TARGET_TYPES.join(', ')}`, (value) => TARGET_TYPES.includes(value as TargetType)],
  nullable: YES_OR_NO,
  order: ['a whole number from 0 up', isWhole(0, Infinity)],
  header: ['text', isText],
  precision: [`a whole number from 1 to ${MAX_PRECISION}`, isWhole(1, MAX_PRECISION)],
  scale: [`a whole number from 0 to ${MAX_PRECISION}`, isWhole(0, MAX_PRECISION)],
  format: ['text', isText],
  unit: ['text', (value) => typeof value === 'string'],
  decimal_mark: ['"," or "."', (value) => value === ',' || value === '.'],
  null_tokens: ['a list of texts', (value) => Array.isArray(value) && value.every(isText)],
  trim: YES_OR_NO,
  stored_as: ['a column type of the lake', (value) => isText(value) && parseColumnType(String(value)) === value],
  inferred: YES_OR_NO,
  examples: REMARK,
  reason: REMARK,
  ambiguity: REMARK,
}

/** `TEXT`, `decimal(12,2)` and the like, in any case. */
export function parseTargetType(spelt: string): Pick<SchemaColumn, 'target_type' | 'precision' | 'scale'> {
  const [, precision, scale = '0'] = /^\s*decimal\s*\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?\)\s*$/i.exec(spelt) ?? []
  return precision
    ? { target_type: 'DECIMAL', precision: Number(precision), scale: Number(scale) }
    : { target_type: spelt.trim().toUpperCase() as TargetType }
}

function checkedColumn(given: unknown, refuse: (problem: string, hint?: string) => never): SchemaColumn {
  if (typeof given !== 'object' || given === null) refuse('is not an object')
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== undefined)
  const column = Object.fromEntries(entries)
  if (isText(column.target_type)) Object.assign(column, parseTargetType(column.target_type))
  for (const key of new Set(['name', 'target_type', ...Object.keys(column)])) {
    if (!Object.hasOwn(KEYS, key))
      refuse(`has the unknown key ${JSON.stringify(key)}`, suggestName(key, Object.keys(KEYS)))
    const [wanted, fits] = KEYS[key as keyof SchemaColumn]
    if (!fits(column[key])) refuse(`needs as its ${key} ${wanted}, and has ${JSON.stringify(column[key]) ?? 'none'}`)
  }
  if (!parseColumnType(storedTypeOf(column as SchemaColumn))) refuse('has a scale greater than its precision')
  const { examples: _, reason: __, ambiguity: ___, ...kept } = column as SchemaColumn
  const name = normalizeHeader(kept.name)
  return { ...kept, name, header: kept.header ?? (name === kept.name ? undefined : kept.name) }
}

/** Checks a schema from anywhere. Its columns come back in order, under their names in the lake. */
export function parseTableSchema(given: unknown, label: string): TableSchema {
  const listed = Array.isArray(given) ? given : (given as { columns?: unknown } | null)?.columns
  if (!Array.isArray(listed) || listed.length === 0) {
    throw new LagoaError(`${label} has no list of columns.`, {
      code: 'usage',
      hint: '`schema infer --json` prints one to start from.',
    })
  }
  const names = new Set<string>()
  const columns = listed.map((each, index) => {
    const refuse = (problem: string, hint?: string): never => {
      throw new LagoaError(`In ${label}, the column ${JSON.stringify(each?.name ?? index + 1)} ${problem}.`, {
        code: 'usage',
        hint,
      })
    }
    const column = checkedColumn(each, refuse)
    if (names.has(column.name))
      refuse(
        `has the name ${column.name}, as an earlier one does`,
        'Give it another name, and its header under "header".',
      )
    names.add(column.name)
    return { ...column, order: column.order ?? index }
  })
  return { columns: columns.sort((a, b) => a.order - b.order) }
}
