import { PhysicalType, type Thrift } from './parquet-types.js'
import { type Column, type ColumnType, decimalParts, integerParts } from './types.js'

export interface StoredColumn {
  readonly name: string
  /** Undefined for nested columns and for types that Lagoa does not write. */
  readonly type: ColumnType | undefined
  /** Its pages are laid out as Lagoa's are, so they can be copied as bytes. */
  readonly native: boolean
  /** How many chunks a nested column has in each row group. */
  leaves?: number
  /** It is a timestamp that is not marked as UTC, or has INT96 values somewhere inside. */
  isZoneless?: boolean
}

const OPTIONAL = 1
const REPEATED = 2
const INT96 = 3
const Converted = { utf8: 0, decimal: 5, date: 6, timeMicros: 8, timestampMicros: 10, uint8: 11, int8: 15 } as const
const INTEGER_WIDTHS = [8, 16, 32, 64] as const

/** The physical type and, unless values vary in length, their width in bytes. */
export function physicalLayout(type: ColumnType): { physical: number; width: number } {
  if (type === 'text' || type === 'binary') return { physical: PhysicalType.byteArray, width: 0 }
  if (type === 'boolean') return { physical: PhysicalType.boolean, width: 1 }
  if (type === 'float') return { physical: PhysicalType.float, width: 4 }
  if (type === 'double') return { physical: PhysicalType.double, width: 8 }
  const precision = decimalParts(type)?.precision ?? 0
  if (precision > 18) return { physical: PhysicalType.fixed, width: 16 }
  const narrow = type === 'date' || (integerParts(type)?.bits ?? 64) <= 32
  return narrow ? { physical: PhysicalType.int32, width: 4 } : { physical: PhysicalType.int64, width: 8 }
}

/** The converted type (6), scale and precision (7, 8) and logical type (10) of a schema element. */
function annotations(type: ColumnType): Thrift {
  const decimal = decimalParts(type)
  if (decimal) {
    const { scale, precision } = decimal
    const logical = { field_5: { field_1: scale, field_2: precision } }
    return { field_6: Converted.decimal, field_7: scale, field_8: precision, field_10: logical }
  }
  const integer = integerParts(type)
  if (integer && type !== 'int32' && type !== 'int64') {
    return { field_6: (integer.signed ? Converted.int8 : Converted.uint8) + Math.log2(integer.bits / 8) }
  }
  const micros = (utc: boolean): Thrift => ({ field_1: utc, field_2: { field_2: {} } })
  switch (type) {
    case 'text':
      return { field_6: Converted.utf8, field_10: { field_1: {} } }
    case 'date':
      return { field_6: Converted.date, field_10: { field_6: {} } }
    case 'time':
      return { field_10: { field_7: micros(false) } }
    case 'timestamp':
      return { field_10: { field_8: micros(false) } }
    case 'timestamptz':
      return { field_6: Converted.timestampMicros, field_10: { field_8: micros(true) } }
    default:
      return {}
  }
}

export function schemaElements(columns: readonly Column[]): Thrift[] {
  const leaves = columns.map(({ name, type }): Thrift => {
    const { physical, width } = physicalLayout(type)
    const fixedWidth = physical === PhysicalType.fixed ? width : undefined
    return { field_1: physical, field_2: fixedWidth, field_3: OPTIONAL, field_4: name, ...annotations(type) }
  })
  return [{ field_3: 0, field_4: 'schema', field_5: columns.length }, ...leaves]
}

function storedType(element: Thrift): ColumnType | undefined {
  const { field_1: physical, field_6: converted, field_10: logical } = element
  if (element.field_5 || element.field_3 === REPEATED) return undefined
  if (converted === Converted.utf8 || logical?.field_1) return 'text'
  if (converted === Converted.decimal) return `decimal(${Number(element.field_8)},${Number(element.field_7 ?? 0)})`
  if (converted === Converted.date) return 'date'
  if (logical?.field_7) return logical.field_7.field_2?.field_2 ? 'time' : undefined
  if (logical?.field_8) {
    if (!logical.field_8.field_2?.field_2) return undefined
    return logical.field_8.field_1 ? 'timestamptz' : 'timestamp'
  }
  const unsignedBits = INTEGER_WIDTHS[converted - Converted.uint8]
  if (unsignedBits) return `uint${unsignedBits}`
  const signedBits = INTEGER_WIDTHS[converted - Converted.int8]
  if (signedBits) return `int${signedBits}`
  if (converted !== undefined || logical) return undefined
  return (['boolean', 'int32', 'int64', undefined, 'float', 'double', 'binary'] as const)[physical]
}

export function storedColumns(elements: readonly Thrift[]): StoredColumn[] {
  const columns: StoredColumn[] = []
  let nested = 0
  for (const element of elements.slice(1)) {
    const isTopLevel = nested === 0
    if (nested > 0) nested--
    else {
      const type = storedType(element)
      const layout = type && physicalLayout(type)
      const sameLayout =
        layout?.physical === element.field_1 && (element.field_1 !== PhysicalType.fixed || element.field_2 === 16)
      const native = type !== undefined && sameLayout && element.field_3 === OPTIONAL
      columns.push({ name: String(element.field_4), type, native })
    }
    nested += element.field_5 ?? 0
    const column = columns.at(-1) as StoredColumn
    if (!isTopLevel && !element.field_5) column.leaves = (column.leaves ?? 0) + 1
    if (element.field_1 === INT96 || (isTopLevel && element.field_10?.field_8?.field_1 === false))
      column.isZoneless = true
  }
  return columns
}
