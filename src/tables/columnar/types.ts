export type IntegerType = `${'' | 'u'}int${8 | 16 | 32 | 64}`
export type DecimalType = `decimal(${number},${number})`

/** Times and timestamps count microseconds. A bare `decimal` is not a column type: see `parseColumnType`. */
export type ColumnType =
  | 'text'
  | 'binary'
  | 'boolean'
  | IntegerType
  | 'float'
  | 'double'
  | DecimalType
  | 'date'
  | 'time'
  | 'timestamp'
  | 'timestamptz'

export interface Column {
  readonly name: string
  readonly type: ColumnType
}

export const MAX_PRECISION = 38

export function decimalParts(type: string): { precision: number; scale: number } | undefined {
  const match = /^decimal\((\d+), ?(\d+)\)$/.exec(type)
  return match ? { precision: Number(match[1]), scale: Number(match[2]) } : undefined
}

export function integerParts(type: string): { bits: number; signed: boolean } | undefined {
  const match = /^(u?)int(8|16|32|64)$/.exec(type)
  return match ? { bits: Number(match[2]), signed: match[1] === '' } : undefined
}

const SIMPLE_TYPES = ['text', 'binary', 'boolean', 'float', 'double', 'date', 'time', 'timestamp', 'timestamptz']

export function parseColumnType(name: string): ColumnType | undefined {
  if (name === 'decimal') return 'decimal(38,10)'
  const decimal = decimalParts(name)
  if (!decimal) return SIMPLE_TYPES.includes(name) || integerParts(name) ? (name as ColumnType) : undefined
  const { precision, scale } = decimal
  return precision >= 1 && precision <= MAX_PRECISION && scale <= precision
    ? `decimal(${precision},${scale})`
    : undefined
}
