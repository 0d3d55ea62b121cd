// Parquet's split-block Bloom filter, over xxHash64.

const P1: u64 = 0x9e3779b185ebca87
const P2: u64 = 0xc2b2ae3d27d4eb4f
const P3: u64 = 0x165667b19e3779f9
const P4: u64 = 0x85ebca77c2b2ae63
const P5: u64 = 0x27d4eb2f165667c5
const SALTS = memory.data<u32>([
  0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31,
])
const BLOCK_BYTES: usize = 32
/** From here on xxHash64 works in four lanes, which no key needs. */
const LONG_VALUE: usize = 32

function shortHash(start: usize, length: usize): u64 {
  const end = start + length
  let hash: u64 = P5 + <u64>length
  let at = start
  for (; at + 8 <= end; at += 8) hash = rotl<u64>(hash ^ (rotl<u64>(load<u64>(at) * P2, 31) * P1), 27) * P1 + P4
  for (; at + 4 <= end; at += 4) hash = rotl<u64>(hash ^ (<u64>load<u32>(at) * P1), 23) * P2 + P3
  for (; at < end; at++) hash = rotl<u64>(hash ^ (<u64>load<u8>(at) * P5), 11) * P1
  hash = (hash ^ (hash >> 33)) * P2
  hash = (hash ^ (hash >> 29)) * P3
  return hash ^ (hash >> 32)
}

/** Adds the plainly encoded texts from `start` to `end`. A long one makes the filter admit everything. */
export function addToBloom(filter: usize, bytes: usize, start: usize, end: usize): void {
  for (let at = start; at < end; ) {
    const length = <usize>load<u32>(at)
    if (length >= LONG_VALUE) {
      memory.fill(filter, 0xff, bytes)
      return
    }
    const hash = shortHash(at + 4, length)
    const block = filter + BLOCK_BYTES * <usize>(((hash >> 32) * <u64>(bytes / BLOCK_BYTES)) >> 32)
    for (let word: usize = 0; word < BLOCK_BYTES; word += 4)
      store<u32>(block + word, load<u32>(block + word) | ((<u32>1) << ((<u32>hash * load<u32>(SALTS + word)) >> 27)))
    at += 4 + length
  }
}
