// Decompresses a PKWARE DCL stream, one buffer at a time. The host fills the code tables and moves the bytes.
//
// Literals and copies alternate at random, so a branch between them would be mispredicted about every other symbol.
// Instead each symbol is a length and then a distance, and a literal is a copy of one byte from a list of all 256.

const WINDOW = 4096
const LONGEST_COPY = 518
const END_OF_STREAM: u32 = 519
/** Every symbol copies this much, and the next one overwrites what was too many. */
const USUAL_COPY: u32 = 64

export const INPUT_BYTES = 1 << 17
const OUTPUT_BYTES = 1 << 18

/** A table of these is indexed by the next bits of the stream. */
@unmanaged
class Code {
  bits: u8
  /** With its extra bits. */
  allBits: u8
  extraMask: u16
  base: u32
  /** Of a length: the table of what follows it. */
  next: usize
  /** Of a length: the bits that index that table. Of a distance: all ones, or zero if it is a literal's. */
  mask: u32
}

const CODE_BYTES: u32 = 16
export const lengths = heap.alloc(CODE_BYTES << 8)
export const nearDistances = heap.alloc(CODE_BYTES << 8)
export const farDistances = heap.alloc(CODE_BYTES << 8)
export const literals = heap.alloc(CODE_BYTES << 13)
export const input = heap.alloc(INPUT_BYTES + USUAL_COPY)
export const output = heap.alloc(WINDOW + OUTPUT_BYTES + LONGEST_COPY + USUAL_COPY) + WINDOW
/** It lies after the output, so no literal seems to reach before the stream's start. */
export const allBytes = heap.alloc(256 + USUAL_COPY)
for (let byte = 0; byte < 256; byte++) store<u8>(allBytes + byte, byte)

// For each distance under 16: the lanes that repeat a pattern of that length, and how far one store advances it.
const repeatLanes = heap.alloc(16 * 16)
const repeatSteps = heap.alloc(16)
for (let distance = 1; distance < 16; distance++) {
  for (let lane = 0; lane < 16; lane++) store<u8>(repeatLanes + distance * 16 + lane, lane % distance)
  store<u8>(repeatSteps + distance, 16 - (16 % distance))
}

const NEEDS_INPUT = 0
const OUTPUT_FULL = 1
const ENDED = 2
const BAD_DISTANCE = 3

let history: usize = 0

export let bitPosition: u32 = 0
export let produced: usize = 0

/** Fills every entry of a table of `tableBits` whose index starts with `pattern`. */
export function setCode(
  table: usize,
  tableBits: u32,
  pattern: u32,
  bits: u32,
  extraBits: u32,
  base: u32,
  next: usize,
  mask: u32,
): void {
  for (let index = pattern; index < (<u32>1) << tableBits; index += 1 << bits) {
    const code = changetype<Code>(table + index * CODE_BYTES)
    code.bits = <u8>bits
    code.allBits = <u8>(bits + extraBits)
    code.extraMask = <u16>(((<u32>1) << extraBits) - 1)
    code.base = base
    code.next = next
    code.mask = mask
  }
}

export function start(): void {
  history = 0
  produced = 0
}

function copyBack(to: usize, distance: usize, length: usize): void {
  const end = to + length
  if (distance >= 16) {
    do {
      v128.store(to, v128.load(to - distance))
      to += 16
    } while (to < end)
    return
  }
  const pattern = v128.swizzle(v128.load(to - distance), v128.load(repeatLanes + (distance << 4)))
  const step = <usize>load<u8>(repeatSteps + distance)
  do {
    v128.store(to, pattern)
    to += step
  } while (to < end)
}

/** Decodes whole symbols from bit `position` up to bit `limit` of the input. */
export function explode(position: u32, limit: u32): i32 {
  memory.copy(output - WINDOW, output + produced - WINDOW, WINDOW)
  history = min<usize>(history + produced, WINDOW)
  const source = input
  const firstTable = lengths
  const oldest = output - history
  const full = output + OUTPUT_BYTES
  let to = output
  let status = OUTPUT_FULL
  // What the last load left over finds both codes, so they need not wait for the next load.
  let ahead = <u32>(load<u64>(source + (position >> 3)) >> (position & 7))
  while (to < full) {
    const bits = load<u64>(source + (position >> 3)) >> (position & 7)
    const first = changetype<Code>(firstTable + (ahead & 0xff) * CODE_BYTES)
    const firstBits = <u32>first.allBits
    const second = changetype<Code>(first.next + ((ahead >> firstBits) & first.mask) * CODE_BYTES)
    const rest = bits >> firstBits
    const length = first.base + ((<u32>bits >> first.bits) & first.extraMask)
    const distance = second.base + ((<u32>rest >> second.bits) & second.extraMask)
    const from = (to & second.mask) - distance
    const next = position + firstBits + second.allBits
    ahead = <u32>(rest >> second.allBits)
    if (length > USUAL_COPY || distance < 16 || next > limit || from < oldest) {
      if (length === END_OF_STREAM) {
        status = position + firstBits > limit ? NEEDS_INPUT : ENDED
        break
      }
      if (next > limit || from < oldest) {
        status = next > limit ? NEEDS_INPUT : BAD_DISTANCE
        break
      }
      copyBack(to, distance, length)
    } else {
      v128.store(to, v128.load(from))
      v128.store(to, v128.load(from, 16), 16)
      v128.store(to, v128.load(from, 32), 32)
      v128.store(to, v128.load(from, 48), 48)
    }
    to += length
    position = next
  }
  bitPosition = position
  produced = to - output
  return status
}
