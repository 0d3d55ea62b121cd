// Parquet's DELTA_BINARY_PACKED. On numbers with few repeats it is smaller than plain values, and spares zstd most work.
import { putVarint } from './runs'

const BLOCK: u32 = 128
const MINIBLOCKS: u32 = 4
const MINIBLOCK: u32 = BLOCK / MINIBLOCKS
const deltas: usize = memory.data(512, 16)

function putSigned(to: usize, value: i64): usize {
  return putVarint(to, <u64>((value << 1) ^ (value >> 63)))
}

function putMiniblock(from: usize, least: i32, widthAt: usize, to: usize): usize {
  let any: u32 = 0
  for (let at: u32 = 0; at < MINIBLOCK; at++) any |= load<i32>(from + (at << 2)) - least
  const bits = 32 - clz(any)
  store<u8>(widthAt, bits)
  let pending: u64 = 0
  let pendingBits: u32 = 0
  for (let at: u32 = 0; at < MINIBLOCK; at++) {
    pending |= (<u64>(<u32>(load<i32>(from + (at << 2)) - least))) << pendingBits
    pendingBits += bits
    store<u64>(to, pending)
    to += pendingBits >> 3
    pending >>= pendingBits & ~7
    pendingBits &= 7
  }
  return to
}

/** For `count` values from 1 up, `width` bytes each, that all lie less than 2^31 apart. */
export function putDeltas(values: usize, count: u32, width: u32, to: usize): usize {
  to = putVarint(putVarint(putVarint(to, BLOCK), MINIBLOCKS), count)
  to = putSigned(to, width === 4 ? <i64>load<i32>(values) : load<i64>(values))
  for (let done: u32 = 1; done < count; done += BLOCK) {
    const size = min(BLOCK, count - done)
    let least = i32.MAX_VALUE
    for (let at: u32 = 0, value = values + done * width; at < size; at++, value += width) {
      const delta = load<i32>(value) - load<i32>(value - width)
      store<i32>(deltas + (at << 2), delta)
      least = min(least, delta)
    }
    for (let at = size; at < BLOCK; at++) store<i32>(deltas + (at << 2), least)
    const widths = putSigned(to, least)
    store<u32>(widths, 0)
    to = widths + MINIBLOCKS
    for (let mini: u32 = 0; mini * MINIBLOCK < size; mini++) {
      to = putMiniblock(deltas + ((mini * MINIBLOCK) << 2), least, widths + mini, to)
    }
  }
  return to
}
