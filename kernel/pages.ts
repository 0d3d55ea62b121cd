// Casts a column and lays it out as uncompressed Parquet pages, which the host takes one at a time.
import { allocate } from './arena'
import { greatest, greatestLength, least, leastLength, resetBounds, sawNaN, widenBounds } from './bounds'
import { Bytes } from './bytes'
import { castValue, FAILED, hadNul, NULL_TOKEN, roomFor } from './cast'
import { Column } from './column'
import { putDeltas } from './delta'
import { Dictionary } from './dictionary'
import { Order, Rule } from './rule'
import { packFlags, putCodes, putLevels } from './runs'

const PLAIN_PAGE_BYTES: usize = 1 << 20
const PLAIN_PAGE_ROWS: u32 = 1 << 18

// What a distinct raw value became: its code in the low 16 bits, and these flags.
const HAS_VALUE: u32 = 1 << 16
const IS_TOKEN: u32 = 1 << 17
const IS_FAILURE: u32 = 1 << 18
const HAD_NUL: u32 = 1 << 19

// The page that was just made.
export let page: usize = 0
let pageBytes: usize = 0
let pageValues: u32 = 0
let pageHasDeltas = false

// The chunk so far.
let nulls: u32 = 0
let nullTokens: u32 = 0
let valuesWithNul: u32 = 0
let failures: u32 = 0
/** The row of each failure, 32 bits each. */
let failedRows: usize = 0

let column = changetype<Column>(0)
let rule = changetype<Rule>(0)
let outcomes: usize = 0
let seenFlags: u32 = 0
let codesChanged = false
let distinct: u32 = 0
let flags: usize = 0
let nextRow: u32 = 0
let values: usize = 0
let valuesRoom: usize = 0

/** Returns whether the chunk has a dictionary. Then take `dictionaryPage` and `codesPage`; else each `plainPage`. */
export function beginChunk(source: Column, sourceRule: Rule): bool {
  column = source.withDictionary()
  rule = sourceRule
  nulls = nullTokens = valuesWithNul = failures = nextRow = 0
  valuesRoom = 0
  pageHasDeltas = false
  failedRows = allocate((<usize>column.rows) << 2)
  flags = allocate(column.rows)
  resetBounds()
  const isBoolean = rule.width === 1
  if (column.spans || isBoolean) return false
  // Numbers pack into few bits by themselves, so their dictionary needs more repeats to pay.
  return (column.dictionary.count - 1) * (column.numeric ? 12 : 3) <= column.countFilled(column.rows) * 2
}

function flagsOf(length: i32): u32 {
  const outcome = length >= 0 ? HAS_VALUE : length === NULL_TOKEN ? IS_TOKEN : length === FAILED ? IS_FAILURE : 0
  return outcome | (hadNul ? HAD_NUL : 0)
}

function count(outcome: u32, row: u32): void {
  nullTokens += <u32>((outcome & IS_TOKEN) !== 0)
  valuesWithNul += <u32>((outcome & HAD_NUL) !== 0)
  if (outcome & IS_FAILURE) store<u32>(failedRows + (failures++ << 2), row)
}

/** Casts each distinct value once. Values that become equal are merged, as some readers refuse repeats. */
export function dictionaryPage(): void {
  const raw = column.dictionary
  let room: usize = 0
  for (let code: u32 = 0; code < raw.count; code++) room += roomFor(Bytes.size(raw.span(code)), rule) + 4
  page = allocate(room)
  outcomes = allocate((<usize>raw.count) << 2)
  const cast = Dictionary.create(raw.count)
  const prefix: usize = rule.width ? 0 : 4
  let to = page
  seenFlags = 0
  codesChanged = false
  for (let code: u32 = 0; code < raw.count; code++) {
    const length = castValue(raw.span(code), rule, to + prefix)
    let outcome = flagsOf(length)
    if (length >= 0) {
      const known = cast.count
      outcome |= cast.intern(to + prefix, length)
      if (cast.count > known) {
        widenBounds(to + prefix, length, rule)
        if (prefix) store<u32>(to, length)
        to += prefix + length
      }
    }
    store<u32>(outcomes + (code << 2), outcome)
    seenFlags |= outcome
    if (outcome !== (code | HAS_VALUE)) codesChanged = true
  }
  pageBytes = to - page
  pageValues = distinct = cast.count
}

export function codesPage(): void {
  const rows = column.rows
  const rawCodes = column.codes
  const known = outcomes
  let codes = rawCodes
  let present = rows
  if (seenFlags & (IS_TOKEN | IS_FAILURE | HAD_NUL)) {
    for (let row: u32 = 0; row < rows; row++)
      count(load<u32>(known + ((<usize>load<u16>(rawCodes + (row << 1))) << 2)), row)
  }
  if (distinct === 0) {
    present = 0
  } else if (codesChanged) {
    const hasValue = flags
    codes = allocate((<usize>rows) << 1)
    present = 0
    for (let row: u32 = 0; row < rows; row++) {
      const outcome = load<u32>(known + ((<usize>load<u16>(rawCodes + (row << 1))) << 2))
      const flag = (outcome >> 16) & 1
      store<u16>(codes + (present << 1), outcome)
      store<u8>(hasValue + row, flag)
      present += flag
    }
  }
  nulls = rows - present
  page = allocate(<usize>rows * 3 + 64)
  let to = putLevels(flags, rows, present, page)
  if (distinct > 0) to = putCodes(codes, present, codeBits(distinct), to)
  pageBytes = to - page
  pageValues = rows
}

/** zstd works on bytes, so it finds the frequent codes only if none lies across two. */
function codeBits(entries: u32): u32 {
  const bits = max<u32>(1, 32 - clz<u32>(entries - 1))
  return bits < 8 ? 1 << (32 - clz<u32>(bits - 1)) : bits
}

/** Takes signed integers into the chunk's bounds, and returns how far apart they lie. */
function widenByIntegers(start: usize, end: usize): u64 {
  const width = rule.width
  let low = i64.MAX_VALUE
  let high = i64.MIN_VALUE
  for (let at = start; at < end; at += width) {
    const value = width === 4 ? <i64>load<i32>(at) : load<i64>(at)
    low = min(low, value)
    high = max(high, value)
  }
  const extremes = memory.data(32, 16)
  store<i64>(extremes, low)
  store<i64>(extremes, high, 8)
  widenBounds(extremes, width, rule)
  widenBounds(extremes + 8, width, rule)
  return <u64>(high - low)
}

/** Makes the next page of a chunk that has no dictionary, and returns whether more follow. */
export function plainPage(): bool {
  const source = column
  const sourceRule = rule
  const first = nextRow
  const last = min(source.rows, first + PLAIN_PAGE_ROWS)
  const levelsRoom = <usize>((last - first) >> 3) + 32
  const needed = PLAIN_PAGE_BYTES + roomFor(Bytes.size(source.span(first)), sourceRule) + 4
  if (valuesRoom < needed) {
    values = allocate(levelsRoom + needed) + levelsRoom
    valuesRoom = needed
  }
  const prefix: usize = sourceRule.width ? 0 : 4
  const isInteger = sourceRule.order === Order.Signed && (sourceRule.width === 4 || sourceRule.width === 8)
  const full = values + needed - 4
  const hasValue = flags
  let to = values
  let present: u32 = 0
  let row = first
  for (; row < last; row++) {
    const span = source.span(row)
    if (to + roomFor(Bytes.size(span), sourceRule) > full) break
    const length = castValue(span, sourceRule, to + prefix)
    if (length <= NULL_TOKEN || hadNul) count(flagsOf(length), row)
    store<u8>(hasValue + row - first, <u8>(length >= 0))
    if (length < 0) continue
    if (!isInteger) widenBounds(to + prefix, length, sourceRule)
    if (prefix) store<u32>(to, length)
    to += prefix + length
    present++
  }
  pageHasDeltas = isInteger && present > 0 && widenByIntegers(values, to) < (<u64>1) << 31
  let start = values
  if (pageHasDeltas) {
    start = allocate(levelsRoom + ((<usize>present) << 2) + (present >> 3) + 256) + levelsRoom
    to = putDeltas(values, present, sourceRule.width, start)
  }
  if (sourceRule.width === 1) to = packFlags(values, present, values)
  pageValues = row - first
  nulls += pageValues - present
  nextRow = row

  const levels = allocate(levelsRoom)
  const levelsBytes = putLevels(hasValue, pageValues, present, levels) - levels
  page = start - levelsBytes
  memory.copy(page, levels, levelsBytes)
  pageBytes = to - page
  return row < source.rows
}

/** Casts one cell into a page of its own bytes. Returns what `castValue` does. */
export function castCell(source: Column, row: u32, sourceRule: Rule): i32 {
  const span = source.span(row)
  page = allocate(roomFor(Bytes.size(span), sourceRule))
  return castValue(span, sourceRule, page)
}

/** Lists the page and the chunk so far, in the order of the host's `ChunkState`. Reading globals costs it far more. */
export function chunkState(): usize {
  const state = memory.data(64, 4)
  store<u32>(state, page)
  store<u32>(state, pageBytes, 4)
  store<u32>(state, pageValues, 8)
  store<u32>(state, <u32>pageHasDeltas, 12)
  store<u32>(state, nulls, 16)
  store<u32>(state, nullTokens, 20)
  store<u32>(state, valuesWithNul, 24)
  store<u32>(state, failures, 28)
  store<u32>(state, failedRows, 32)
  // Readers disagree on where NaN sorts, so any bound could hide a row.
  store<u32>(state, <u32>(leastLength >= 0 && !sawNaN), 36)
  store<u32>(state, least, 40)
  store<u32>(state, leastLength, 44)
  store<u32>(state, greatest, 48)
  store<u32>(state, greatestLength, 52)
  return state
}
