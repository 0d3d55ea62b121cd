// Parquet's hybrid of repeated and bit-packed runs, for definition levels and dictionary codes.

export function putVarint(to: usize, value: u64): usize {
  for (; value >= 0x80; value >>= 7) store<u8>(to++, <u8>value | 0x80)
  store<u8>(to, <u8>value)
  return to + 1
}

/** Packs bytes that are 0 or 1 into bits. */
export function packFlags(flags: usize, count: u32, to: usize): usize {
  v128.store(flags + count, i8x16.splat(0))
  for (let at: usize = 0; at < <usize>count; at += 16) {
    store<u16>(to + (at >> 3), i8x16.bitmask(i8x16.shl(v128.load(flags + at), 7)))
  }
  return to + ((count + 7) >> 3)
}

/** The levels of a page, with their length before them. `flags` is read only when some rows, not all, have a value. */
export function putLevels(flags: usize, rows: u32, values: u32, start: usize): usize {
  let to = start + 4
  if (values === 0 || values === rows) {
    to = putVarint(to, rows << 1)
    store<u8>(to++, <u8>(values > 0))
  } else {
    to = packFlags(flags, rows, putVarint(to, (((rows + 7) >> 3) << 1) | 1))
  }
  store<u32>(start, to - start - 4)
  return to
}

function putPacked(from: usize, end: usize, bits: u32, to: usize): usize {
  if (from === end) return to
  to = putVarint(to, ((<u32>((end - from) >> 4)) << 1) | 1)
  const halfBits = <u64>(bits << 2)
  for (; from < end; from += 16, to += bits) {
    const eight = v128.load(from)
    const pairs = v128.or(v128.and(eight, i32x4.splat(0xffff)), i32x4.shl(i32x4.shr_u(eight, 16), bits))
    const fours = v128.or(v128.and(pairs, i64x2.splat(0xffffffff)), i64x2.shl(i64x2.shr_u(pairs, 32), bits << 1))
    const low = <u64>i64x2.extract_lane(fours, 0)
    const high = <u64>i64x2.extract_lane(fours, 1)
    store<u64>(to, low | ((high << (halfBits - 1)) << 1))
    store<u64>(to, high >> (64 - halfBits), 8)
  }
  return to
}

/** Encodes 16-bit codes, which it pads in place to a multiple of eight. */
export function putCodes(codes: usize, count: u32, bits: u32, to: usize): usize {
  store<u8>(to++, bits)
  if (count === 0) return to
  const end = codes + ((<usize>count) << 1)
  v128.store(end, v128.load16_splat(end - 2))
  // Short runs cost more in headers than they save, and zstd finds them anyway.
  const shortestRunBytes = <usize>(max<u32>(32, 256 / bits) << 1)
  let unpacked = codes
  let at = codes
  while (at < end) {
    const repeated = v128.load16_splat(at)
    let runEnd = at
    while (runEnd < end && !v128.any_true(v128.xor(v128.load(runEnd), repeated))) runEnd += 16
    if (runEnd - at >= shortestRunBytes) {
      to = putPacked(unpacked, at, bits, to)
      to = putVarint(to, <u32>(min(runEnd, end) - at))
      store<u16>(to, load<u16>(at))
      to += (bits + 7) >> 3
      unpacked = runEnd
    }
    at = max(runEnd, at + 16)
  }
  return putPacked(unpacked, at, bits, to)
}
