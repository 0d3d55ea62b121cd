// Delta's types, as the log spells them, and their counterparts in DuckDB.

import { errorOf } from '../../platform/index.js'
import { decimalParts, quoteIdentifier } from '../../tables/index.js'

export type DeltaType =
  | string
  | { readonly type: 'array'; readonly elementType: DeltaType; readonly containsNull: boolean }
  | { readonly type: 'map'; readonly keyType: DeltaType; readonly valueType: DeltaType }
  | { readonly type: 'struct'; readonly fields: readonly DeltaField[] }

export interface DeltaField {
  readonly name: string
  /** Its name in the files and the log, where the table maps its columns. */
  readonly storedName?: string
  readonly type: DeltaType
  readonly nullable: boolean
  readonly metadata: Readonly<Record<string, unknown>>
}

export const CHECKSUM = 'checksum'
export const UPDATED_AT = 'atualizado_em'

const SQL_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...{ boolean: 'BOOLEAN', byte: 'TINYINT', short: 'SMALLINT', integer: 'INTEGER', long: 'BIGINT' },
    ...{ float: 'FLOAT', double: 'DOUBLE', string: 'VARCHAR', binary: 'BLOB' },
    ...{ date: 'DATE', timestamp: 'TIMESTAMPTZ', timestamp_ntz: 'TIMESTAMP' },
  }),
)
const INTEGER_DIGITS: ReadonlyMap<DeltaType, number> = new Map(
  Object.entries({ byte: 3, short: 5, integer: 10, long: 19 }),
)

export const newField = (name: string, type: DeltaType): DeltaField => ({ name, type, nullable: true, metadata: {} })

/** Whether what a log gives as a type has all its parts. */
export function isWhole(type: DeltaType | undefined): boolean {
  if (!type || typeof type === 'string') return Boolean(type)
  if (type.type === 'array') return isWhole(type.elementType)
  if (type.type === 'map') return isWhole(type.keyType) && isWhole(type.valueType)
  return Array.isArray(type.fields) && type.fields.every((each) => typeof each?.name === 'string' && isWhole(each.type))
}

export const storedNameOf = ({ name, storedName }: DeltaField): string => storedName ?? name

export const isInteger = (type: DeltaType): boolean => INTEGER_DIGITS.has(type)

export const decimalOf = (type: DeltaType): ReturnType<typeof decimalParts> =>
  typeof type === 'string' ? decimalParts(type) : undefined

export const elementOf = (type: DeltaType): DeltaType | undefined =>
  typeof type !== 'string' && type.type === 'array' ? type.elementType : undefined

/** Delta ignores case in names. */
export const fieldNamed = (fields: readonly DeltaField[], name: string): DeltaField | undefined =>
  fields.find((field) => field.name.toLowerCase() === name.toLowerCase())

export const isAuditColumn = ({ name }: DeltaField): boolean => [CHECKSUM, UPDATED_AT].includes(name.toLowerCase())

export function typeName(type: DeltaType): string {
  if (typeof type === 'string') return type.replace(' ', '')
  return type.type === 'array' ? `array<${typeName(type.elementType)}>` : type.type
}

/** `stored` asks for the type as a file has it: under the stored names, and with this for Delta's `timestamp`. */
export function sqlType(type: DeltaType, stored?: 'TIMESTAMP' | 'TIMESTAMPTZ'): string {
  if (typeof type === 'string') {
    const known = (type === 'timestamp' && stored) || (SQL_TYPES.get(type) ?? (decimalParts(type) && type))
    if (known) return known
    throw errorOf('unsupported-format', 'delta.unknown-type', { type })
  }
  if (type.type === 'array') return `${sqlType(type.elementType, stored)}[]`
  if (type.type === 'map') return `MAP(${sqlType(type.keyType, stored)}, ${sqlType(type.valueType, stored)})`
  const parts = type.fields.map(
    (field) => `${quoteIdentifier(stored ? storedNameOf(field) : field.name)} ${sqlType(field.type, stored)}`,
  )
  return `STRUCT(${parts.join(', ')})`
}

export function deltaTypeOf(duckdbType: string): string | undefined {
  const name = duckdbType === 'TIMESTAMP WITH TIME ZONE' ? 'TIMESTAMPTZ' : duckdbType
  if (decimalParts(name.toLowerCase())) return name.toLowerCase()
  return [...SQL_TYPES].find(([, sql]) => sql === name)?.[0]
}

export function holdsType(type: DeltaType, leaf: string): boolean {
  if (typeof type === 'string') return type === leaf
  if (type.type === 'array') return holdsType(type.elementType, leaf)
  if (type.type === 'map') return holdsType(type.keyType, leaf) || holdsType(type.valueType, leaf)
  return type.fields.some((field) => holdsType(field.type, leaf))
}

/** Whether every value of one type is exactly a value of the other. */
export function fitsIn(from: DeltaType, to: DeltaType): boolean {
  const [fromElement, toElement] = [elementOf(from), elementOf(to)]
  if (fromElement && toElement) return fitsIn(fromElement, toElement)
  if (typeof from !== 'string' || typeof to !== 'string') return false
  const digits = INTEGER_DIGITS.get(from)
  if (digits && isInteger(to)) return digits <= (INTEGER_DIGITS.get(to) ?? 0)
  const [narrow, wide] = [digits ? { precision: digits, scale: 0 } : decimalParts(from), decimalParts(to)]
  if (!narrow || !wide) return from === to
  return narrow.scale <= wide.scale && narrow.precision - narrow.scale <= wide.precision - wide.scale
}
