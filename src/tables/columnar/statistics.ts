import type { ChunkStatistics } from './parquet-types.js'
import type { ColumnType } from './types.js'

const LONGEST_BOUND = 64

type Bounds = Pick<ChunkStatistics, 'min' | 'max' | 'exact'>

/** A prefix that does not split a character. */
function lowerBound(value: string): string {
  let end = LONGEST_BOUND
  while (end > 0 && (value.charCodeAt(end) & 0xc0) === 0x80) end--
  return value.slice(0, end)
}

/** A short value above this one, made by raising an ASCII byte so that text stays valid UTF-8. */
function upperBound(value: string): string | undefined {
  let last = LONGEST_BOUND - 1
  while (last >= 0 && value.charCodeAt(last) >= 0x7f) last--
  return last < 0 ? undefined : value.slice(0, last) + String.fromCharCode(value.charCodeAt(last) + 1)
}

/** Parquet asks for -0 as a lower bound and +0 as an upper one. */
function withSignedZero(value: string, signByte: string): string {
  const zeros = '\0'.repeat(value.length - 1)
  return value === `${zeros}\0` || value === `${zeros}\x80` ? zeros + signByte : value
}

/** Footer statistics from a chunk's least and greatest values, which hold a byte in each character. */
export function boundsOf(type: ColumnType, least: string, greatest: string): Bounds {
  if (type === 'float' || type === 'double') {
    return { min: withSignedZero(least, '\x80'), max: withSignedZero(greatest, '\0'), exact: true }
  }
  if (least.length <= LONGEST_BOUND && greatest.length <= LONGEST_BOUND)
    return { min: least, max: greatest, exact: true }
  const max = greatest.length > LONGEST_BOUND ? upperBound(greatest) : greatest
  return {
    min: max === undefined ? undefined : least.length > LONGEST_BOUND ? lowerBound(least) : least,
    max,
    exact: false,
  }
}
