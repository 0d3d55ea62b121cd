// Finds fields 64 bytes at a time. It takes only records about which there is no doubt: one line, the expected
// number of fields, quotes only around whole fields. At any other record it stops, and the host's parser decides.
import { run } from './column'
import { block, blockRecords, columnAt, endBlock, setLine, width } from './table'

const CR: u8 = 0x0d
const QUOTE: u8 = 0x22
const MOST_NAMES: u32 = 64
const LONGEST_NAME: usize = 256

let separator: u8 = 0
let newline: u8 = 0
let quoted = false
/** Whether the block that was last scanned has any. */
let sawQuotes = false
/** The `leadOf` and the `skeletonOf` each of the header's first names, and a bit for the first character of each. */
const nameLeads = memory.data(MOST_NAMES << 4, 8)
const ACCENTED: u64 = <u64>-1
/** A bit for each of a, c, e, i, o and u. */
const TAKE_ACCENTS: u32 = 0x20822a
let names: u32 = 0
let nameStarts: u64 = 0

export function setDialect(separatorByte: u8, newlineByte: u8, hasQuotes: bool): void {
  separator = separatorByte
  newline = newlineByte
  quoted = hasQuotes
  names = 0
  nameStarts = 0
}

/** The lower case of an ASCII letter or a digit, or 0. */
function alphanumeric(byte: u32): u32 {
  return byte - 0x30 < 10 || (byte | 0x20) - 0x61 < 26 ? byte | 0x20 : 0
}

/** A hash of the letters and digits of a field, which quotes and capitals do not change, or `ACCENTED`. */
function leadOf(start: usize, end: usize): u64 {
  let lead: u64 = 0
  for (let at = start; at < min(end, start + LONGEST_NAME) && load<u8>(at) !== separator; at++) {
    const character = alphanumeric(load<u8>(at))
    if (character) lead = lead * 131 + character
    else if (load<u8>(at) >= 0x80) return ACCENTED
  }
  return lead
}

/** The same without the letters that take accents, so that neither those nor the encoding change it. */
function skeletonOf(start: usize, end: usize): u64 {
  let lead: u64 = 0
  for (let at = start; at < min(end, start + LONGEST_NAME) && load<u8>(at) !== separator; at++) {
    const character = alphanumeric(load<u8>(at))
    if (character > 0x60 ? !((TAKE_ACCENTS >> (character & 0x1f)) & 1) : character > 0) lead = lead * 131 + character
  }
  return lead
}

function firstAlphanumeric(start: usize, end: usize): usize {
  while (start < end && !alphanumeric(load<u8>(start))) start++
  return start
}

function startBit(at: usize): u64 {
  const character = <u64>load<u8>(at)
  return (<u64>1) << (character < 0x40 ? character : character & 0x1f)
}

export function addHeaderName(name: usize, length: usize): void {
  const start = firstAlphanumeric(name, name + length)
  if (start === name + length || names === MOST_NAMES) return
  store<u64>(nameLeads + (names << 4), leadOf(start, name + length))
  store<u64>(nameLeads + (names++ << 4), skeletonOf(start, name + length), 8)
  nameStarts |= startBit(start)
}

/** A row with no letter or digit, or one that starts with a name of the header. The host may drop it. */
export function mayBeDropped(row: usize, end: usize): bool {
  const start = firstAlphanumeric(row, end)
  if (start === end) return true
  const startsAccented = start > row && load<u8>(start - 1) >= 0x80
  if (!startsAccented && !(nameStarts & startBit(start))) return false
  let lead = startsAccented ? ACCENTED : leadOf(start, end)
  const known = nameLeads + (lead === ACCENTED ? 8 : 0)
  if (lead === ACCENTED) lead = skeletonOf(start, end)
  for (let name: u32 = 0; name < names; name++) if (load<u64>(known + (name << 4)) === lead) return true
  return false
}

// biome-ignore lint/complexity/noStaticOnlyClass: AssemblyScript's @inline is valid TypeScript only on methods
class Bits {
  @inline static matches(at: usize, byte: v128): u64 {
    const low = i8x16.bitmask(i8x16.eq(v128.load(at), byte)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), byte)) << 16)
    const high =
      i8x16.bitmask(i8x16.eq(v128.load(at, 32), byte)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 48), byte)) << 16)
    return <u64>(<u32>low) | ((<u64>high) << 32)
  }

  /** Writes the addresses of the four lowest set bits, and returns the others. */
  @inline static listFour(to: usize, base: usize, bits: u64): u64 {
    store<u32>(to, base + <usize>ctz(bits))
    bits &= bits - 1
    store<u32>(to, base + <usize>ctz(bits), 4)
    bits &= bits - 1
    store<u32>(to, base + <usize>ctz(bits), 8)
    bits &= bits - 1
    store<u32>(to, base + <usize>ctz(bits), 12)
    return bits & (bits - 1)
  }
}

/** Lists one column's cells. `before` holds the address of the delimiter before its first cell, and then the one after. */
function listCells(before: usize, stride: usize, count: u32): void {
  for (let index: u32 = 0; index < count; index++, before += stride) {
    const start = load<u32>(before) + 1
    store<u32>(index << 3, start, run)
    store<u32>(index << 3, load<u32>(before, 4) - start, run + 4)
  }
}

function dropReturns(count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const start = load<u32>(index << 3, run)
    let length = load<u32>(index << 3, run + 4)
    while (length > 0 && load<u8>(start + length - 1) === CR) length--
    store<u32>(index << 3, length, run + 4)
  }
}

function dropQuotes(count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const start = load<u32>(index << 3, run)
    const quotes = <u32>(load<u8>(start) === QUOTE)
    store<u32>(index << 3, start + quotes, run)
    store<u32>(index << 3, load<u32>(index << 3, run + 4) - (quotes << 1), run + 4)
  }
}

/** Lists in `block` the delimiters of up to one block of records, and returns how many records are beyond doubt. */
function scanBlock(start: usize, end: usize): u32 {
  const separators = i8x16.splat(separator)
  const newlines = i8x16.splat(newline)
  const list = block + 4
  const fields = width
  store<u32>(block, start - 1)
  sawQuotes = false
  let listed: u32 = 0
  let records: u32 = 0
  let recordStart = start
  let insideCarry: u64 = 0
  let delimiterCarry: u64 = 1
  let closeCarry: u64 = 0
  let closeReturnCarry: u64 = 0
  for (let at = start; at < end; at += 64) {
    let lineEnds = Bits.matches(at, newlines)
    let delimiters = Bits.matches(at, separators) | lineEnds
    let doubts: u64 = end - at < 64 ? (<u64>-1) << (<u64>(end - at)) : 0
    const quotes: u64 = quoted ? Bits.matches(at, i8x16.splat(QUOTE)) : 0
    if (quotes | insideCarry | closeCarry | closeReturnCarry) {
      sawQuotes = true
      let inside = quotes ^ (quotes << 1)
      inside ^= inside << 2
      inside ^= inside << 4
      inside ^= inside << 8
      inside ^= inside << 16
      inside ^= (inside << 32) ^ insideCarry
      delimiters &= ~inside
      const closes = quotes & ~inside
      const afterClose = (closes << 1) | closeCarry
      doubts |= (quotes & inside & ~((delimiters << 1) | delimiterCarry)) | (lineEnds & inside)
      const unexplained = afterClose & ~delimiters
      if (unexplained | closeReturnCarry) {
        doubts |= unexplained & ~Bits.matches(at, i8x16.splat(CR))
        doubts |= ((unexplained << 1) | closeReturnCarry) & ~lineEnds
      }
      insideCarry = <u64>(<i64>inside >> 63)
      closeCarry = closes >> 63
      closeReturnCarry = unexplained >> 63
    }
    delimiterCarry = delimiters >> 63
    const beforeDoubt = (doubts - 1) & ~doubts
    delimiters &= beforeDoubt
    lineEnds &= beforeDoubt

    let to = list + (listed << 2)
    let unlisted = delimiters
    do {
      unlisted = Bits.listFour(to + 16, at, Bits.listFour(to, at, unlisted))
      unlisted = Bits.listFour(to + 32, at, unlisted)
      to += 48
    } while (unlisted)

    for (; lineEnds; lineEnds &= lineEnds - 1) {
      const seen = listed + <u32>popcnt(delimiters & (lineEnds ^ (lineEnds - 1)))
      const recordEnd = at + <usize>ctz(lineEnds)
      if (seen !== (records + 1) * fields || mayBeDropped(recordStart, recordEnd)) return records
      recordStart = recordEnd + 1
      if (++records === blockRecords) return records
    }
    listed += <u32>popcnt(delimiters)
    if (doubts || listed >= (records + 1) * fields) break
  }
  return records
}

/** Appends records from `start` until the first doubtful one, whose address it returns. */
export function appendDelimited(start: usize, end: usize, line: u32): usize {
  const stride = (<usize>width) << 2
  let records: u32
  do {
    records = scanBlock(start, end)
    for (let index: u32 = 0; index < width && records > 0; index++) {
      listCells(block + (index << 2), stride, records)
      if (index === width - 1) dropReturns(records)
      if (sawQuotes) dropQuotes(records)
      columnAt(index).appendRun(records)
    }
    for (let record: u32 = 0; record < records; record++) setLine(record, line++)
    endBlock(records)
    start = load<u32>(block + <usize>records * stride) + 1
  } while (records === blockRecords)
  return start
}
