// Decompresses a PKWARE DCL stream, one buffer at a time. The host fills the code tables and moves the bytes.

const WINDOW = 4096
const LONGEST_COPY = 518
const END_OF_STREAM: u32 = 519
const SLACK = 32

export const INPUT_BYTES = 1 << 17
const OUTPUT_BYTES = 1 << 18

// Each table is indexed by the next bits of the stream. An entry is: code length, extra bits << 8, value << 16.
export const lengthTable = heap.alloc(4 << 7)
export const distanceTable = heap.alloc(4 << 8)
export const literalTable = heap.alloc(4 << 13)
export const input = heap.alloc(INPUT_BYTES + SLACK)
export const output = heap.alloc(WINDOW + OUTPUT_BYTES + LONGEST_COPY + SLACK) + WINDOW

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

let codedLiterals = false
let dictionaryBits: u32 = 6
let history: usize = 0

export let bitPosition: u32 = 0
export let produced: usize = 0

export function start(coded: bool, bits: u32): void {
  codedLiterals = coded
  dictionaryBits = bits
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

/** Decodes whole symbols from bit `from` up to bit `limit` of the input. */
export function explode(from: u32, limit: u32): i32 {
  memory.copy(output - WINDOW, output + produced - WINDOW, WINDOW)
  history = min<usize>(history + produced, WINDOW)
  const source = input
  const lengths = lengthTable
  const distances = distanceTable
  const oldest = output - history
  const full = output + OUTPUT_BYTES
  const coded = codedLiterals
  const farBits = dictionaryBits
  let to = output
  let position = from
  let status = OUTPUT_FULL
  while (to < full) {
    let bits = <u32>(load<u64>(source + (position >> 3)) >> (position & 7))
    if ((bits & 1) === 0) {
      const literal = coded ? load<u32>(literalTable + ((bits & 0x3ffe) << 1)) : ((bits & 0x1fe) << 15) | 8
      const next = position + 1 + (literal & 0xff)
      if (next > limit) {
        status = NEEDS_INPUT
        break
      }
      store<u8>(to++, literal >> 16)
      position = next
      continue
    }
    const lengthCode = load<u32>(lengths + ((bits & 0xfe) << 1))
    const extraBits = (lengthCode >> 8) & 0xff
    bits >>= 1 + (lengthCode & 0xff)
    const length = (lengthCode >> 16) + (bits & ((1 << extraBits) - 1))
    bits >>= extraBits
    let next = position + 1 + (lengthCode & 0xff) + extraBits
    if (length === END_OF_STREAM) {
      status = next > limit ? NEEDS_INPUT : ENDED
      if (status === ENDED) position = next
      break
    }
    const distanceCode = load<u32>(distances + ((bits & 0xff) << 2))
    const lowBits = select<u32>(2, farBits, length === 2)
    const distance = ((distanceCode >> 16) << lowBits) + ((bits >> (distanceCode & 0xff)) & ((1 << lowBits) - 1)) + 1
    next += (distanceCode & 0xff) + lowBits
    if (next > limit || <usize>distance > to - oldest) {
      status = next > limit ? NEEDS_INPUT : BAD_DISTANCE
      break
    }
    copyBack(to, distance, length)
    to += length
    position = next
  }
  bitPosition = position
  produced = to - output
  return status
}
