// The least and greatest value of a column chunk.
import { Bytes } from './bytes'
import { Order, Rule } from './rule'

/** Longer text is cut here, and the host turns what is left into a bound. */
const KEPT_BYTES: usize = 65
const SIGN: u64 = (<u64>1) << 63

export const least = memory.data(96, 16)
export const greatest = memory.data(96, 16)
/** -1 until a value is seen. */
export let leastLength = -1
export let greatestLength = -1
export let sawNaN = false
let leastKey: i64 = 0
let greatestKey: i64 = 0

export function resetBounds(): void {
  leastLength = greatestLength = -1
  sawNaN = false
}

/** Orders values by their first eight bytes, which settles nearly every comparison. */
function sortKey(start: usize, length: usize, rule: Rule): i64 {
  if (rule.order === Order.Bytes) return bswap<u64>(Bytes.word(start, min<usize>(length, 8))) ^ SIGN
  if (rule.order === Order.Unsigned) return Bytes.word(start, length) ^ SIGN
  if (rule.order === Order.Signed) {
    return length === 4 ? load<i32>(start) : length === 8 ? load<i64>(start) : bswap<i64>(load<i64>(start))
  }
  const value = length === 4 ? <f64>load<f32>(start) : load<f64>(start)
  if (Number.isNaN(value)) sawNaN = true
  const bits = reinterpret<i64>(value)
  return bits < 0 ? bits ^ i64.MAX_VALUE : bits
}

function compareBytes(start: usize, length: usize, bound: usize, boundLength: usize): i32 {
  const order = memory.compare(start, bound, min(length, boundLength))
  return order ? order : <i32>length - <i32>boundLength
}

export function widenBounds(start: usize, fullLength: usize, rule: Rule): void {
  const key = sortKey(start, fullLength, rule)
  if (key > leastKey && key < greatestKey && leastLength >= 0) return
  const length = min(fullLength, KEPT_BYTES)
  const isFirst = leastLength < 0
  if (isFirst || key < leastKey || (key === leastKey && compareBytes(start, length, least, leastLength) < 0)) {
    Bytes.copy(least, start, length)
    leastLength = <i32>length
    leastKey = key
  }
  if (
    isFirst ||
    key > greatestKey ||
    (key === greatestKey && compareBytes(start, length, greatest, greatestLength) > 0)
  ) {
    Bytes.copy(greatest, start, length)
    greatestLength = <i32>length
    greatestKey = key
  }
}
