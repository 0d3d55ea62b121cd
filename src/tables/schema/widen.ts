import { type ColumnType, decimalParts, integerParts, MAX_PRECISION } from '../columnar/types.js'

function digitsOf(type: ColumnType): { whole: number; scale: number } | undefined {
  const decimal = decimalParts(type)
  if (decimal) return { whole: decimal.precision - decimal.scale, scale: decimal.scale }
  const integer = integerParts(type)
  return integer && { whole: Math.ceil((integer.bits - Number(integer.signed)) * Math.log10(2)), scale: 0 }
}

const isFloat = (type: ColumnType): boolean => type === 'float' || type === 'double'

/** The narrowest type that holds the values of both. Text holds anything. */
export function widen(left: ColumnType, right: ColumnType): ColumnType {
  if (left === right) return left
  const [a, b] = [digitsOf(left), digitsOf(right)]
  if ((a || isFloat(left)) && (b || isFloat(right)) && !(a && b)) return 'double'
  if (!a || !b) return 'text'
  if (integerParts(left) && integerParts(right) && left !== 'uint64' && right !== 'uint64') return 'int64'
  const scale = Math.max(a.scale, b.scale)
  const whole = Math.max(a.whole, b.whole)
  // Declared precisions are generous, so 38 digits do where their sum is more; a value that does not fit is counted.
  return `decimal(${whole + scale <= 18 ? whole + scale : MAX_PRECISION},${scale})`
}
