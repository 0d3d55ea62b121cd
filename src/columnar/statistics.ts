import type { ChunkStatistics } from './parquet-types.js'
import type { ColumnType } from './types.js'

const LONGEST_BOUND = 64

type Bounds = Pick<ChunkStatistics, 'min' | 'max' | 'exact'>

/** A prefix that does not split a character. */
function lowerBound(value: Buffer): Buffer {
  let end = LONGEST_BOUND
  while (end > 0 && ((value[end] as number) & 0xc0) === 0x80) end--
  return value.subarray(0, end)
}

/** A short value above this one, made by raising an ASCII byte so that text stays valid UTF-8. */
function upperBound(value: Buffer): Buffer | undefined {
  const last = value.subarray(0, LONGEST_BOUND).findLastIndex((byte) => byte < 0x7f)
  if (last < 0) return undefined
  value[last] = (value[last] as number) + 1
  return value.subarray(0, last + 1)
}

/** Parquet asks for -0 as a lower bound and +0 as an upper one. */
function withSignedZero(value: Buffer, signByte: number): Buffer {
  const last = value.length - 1
  if (value.every((byte, at) => (at === last ? byte & 0x7f : byte) === 0)) value[last] = signByte
  return value
}

/** Footer statistics from a chunk's least and greatest values, which it may change. */
export function boundsOf(type: ColumnType, least: Buffer, greatest: Buffer): Bounds {
  if (type === 'float' || type === 'double') {
    return { min: withSignedZero(least, 0x80), max: withSignedZero(greatest, 0), exact: true }
  }
  if (least.length <= LONGEST_BOUND && greatest.length <= LONGEST_BOUND)
    return { min: least, max: greatest, exact: true }
  const max = greatest.length > LONGEST_BOUND ? upperBound(greatest) : greatest
  return { min: max && (least.length > LONGEST_BOUND ? lowerBound(least) : least), max, exact: false }
}
