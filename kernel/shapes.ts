// Sorts a column's values by shape, from which the host infers types: `R$ 1.234,50` has the shape `R$ 9.999,99`.
// A first digit that is zero stays `0`, and a shape's first byte has its cell's mark and its `dateClass`.
import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'
import { castValue, roomFor, tidiedValues } from './cast'
import { Column } from './column'
import { daysInMonth } from './dates'
import { Dictionary } from './dictionary'
import { Rule } from './rule'
import { isAscii } from './tidy'

const MAX_SHAPES: u32 = 2048
const MAX_WORDS: u32 = 64
const LONGEST_SHAPE: usize = 64
const MOST_LETTERS: u32 = 16

/** Kept equal to `readShape` in src/tables/convert/profile-block.ts: 32 bits a field, in this order. */
@unmanaged
class ShapeFacts {
  text: usize
  length: usize
  example: usize
  count: u32
  /** Whether any value differs from the example. */
  varies: u32
  yearFirstDates: u32
  dayFirstDates: u32
  /** For each of the first three runs of digits. */
  least0: u32
  least1: u32
  least2: u32
  most0: u32
  most1: u32
  most2: u32
}

/** Kept equal to `profileColumn` in the same file. */
@unmanaged
class Profile {
  shapes: usize
  shapeCount: u32
  empty: u32
  trimmed: u32
  /** Some value is not fit to name a partition's folder. */
  unfitForFolder: u32
  /** A value that can only be text, after which shapes were no longer kept. */
  prose: usize
  proseLength: usize
  reportSigns: u32
  tidied: u32
  words: u32
}

let profile = changetype<Profile>(0)
let known = changetype<Dictionary>(0)
let scratch: usize = 0
let scratchRoom: usize = 0
const shape = memory.data(96, 16)
const runs = memory.data(16, 16)
let runCount = 0

function copied(start: usize, length: usize): usize {
  const copy = allocate(length)
  memory.copy(copy, start, length)
  return copy
}

function isDate(year: u32, month: u32, day: u32): bool {
  return year - 1900 < 200 && month - 1 < 12 && day - 1 < <u32>daysInMonth(year, month)
}

/** Writes the value's shape and its runs of digits, and returns how many letters it has. */
function writeShape(value: usize, length: usize): u32 {
  let letters: u32 = 0
  let run = -1
  let inRun = false
  v128.store(runs, i32x4.splat(0))
  for (let at: usize = 0; at < length; at++) {
    let byte = <u32>load<u8>(value + at)
    const digit = byte - 0x30
    if (digit < 10) {
      byte = run < 0 && digit === 0 ? 0x30 : 0x39
      run += <i32>!inRun
      const slot = runs + (min(run, 3) << 2)
      store<u32>(slot, min<u32>(load<u32>(slot), 99_999_999) * 10 + digit)
    } else letters += <u32>(byte >= 0x41)
    inRun = digit < 10
    store<u8>(shape + 1 + at, byte)
  }
  runCount = run + 1
  return letters
}

function isDayAndMonth(day: u32, month: u32): bool {
  return day - 1 < 31 && month - 1 < 12
}

/** The orders in which the runs of digits are no date. So `00/00/0000` and `01/13/2024` do not hide among dates of their shape. */
function dateClass(): u8 {
  const first = load<u32>(runs)
  const second = load<u32>(runs, 4)
  if (first > 99) return isDayAndMonth(load<u32>(runs, 8), second) ? 0 : 3
  return <u8>!isDayAndMonth(first, second) | ((<u8>!isDayAndMonth(second, first)) << 1)
}

function addToShape(facts: ShapeFacts, value: usize, length: usize, count: u32): void {
  facts.count += count
  if (!facts.varies) facts.varies = <u32>(memory.compare(value, facts.example, length) !== 0)
  const bounds = changetype<usize>(facts) + offsetof<ShapeFacts>('least0')
  for (let at: usize = 0; at < 12; at += 4) {
    store<u32>(bounds + at, min(load<u32>(bounds + at), load<u32>(runs + at)))
    store<u32>(bounds + at, max(load<u32>(bounds + at, 12), load<u32>(runs + at)), 12)
  }
  if (length !== 8) return
  const packed = load<u32>(runs)
  if (isDate(packed / 10_000, (packed / 100) % 100, packed % 100)) facts.yearFirstDates += count
  if (isDate(packed % 10_000, (packed / 10_000) % 100, packed / 1_000_000)) facts.dayFirstDates += count
}

/** Returns false for a value that can only be text. */
function addShape(value: usize, length: usize, mark: u8, count: u32): bool {
  if (length > LONGEST_SHAPE) return false
  const letters = writeShape(value, length)
  if (letters > MOST_LETTERS) return false
  store<u8>(shape, mark | (runCount >= 3 ? dateClass() << 4 : 0))
  const code = known.intern(shape, length + 1)
  if (code < 0) return false
  const facts = changetype<ShapeFacts>(profile.shapes + code * offsetof<ShapeFacts>())
  if (<u32>code === profile.shapeCount) {
    profile.shapeCount++
    facts.text = copied(shape, length + 1)
    facts.length = length
    facts.example = copied(value, length)
    facts.least0 = facts.least1 = facts.least2 = u32.MAX_VALUE
    store<u64>(known.entry(code), Bytes.span(facts.text, length + 1))
    // `R$`, an exponent or the `T` of a timestamp do not make a word.
    if (letters > 0 && (letters > 3 || load<u8>(shape + length) !== 0x39)) profile.words++
  }
  addToShape(facts, value, length, count)
  return profile.words <= MAX_WORDS
}

function isFitForFolder(value: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at++) {
    const byte = <u32>load<u8>(value + at)
    if (
      !(
        byte - 0x30 < 10 ||
        (byte | 0x20) - 0x61 < 26 ||
        byte === 0x2d ||
        byte === 0x5f ||
        (byte === 0x2e && length > 2)
      )
    )
      return false
  }
  // Some readers take a folder named NULL for a null.
  return length !== 4 || (load<u32>(value) | 0x20202020) !== 0x6c6c756e
}

const NOTE_OR_GUARD: u32 = 1
const TOTAL_LABEL: u32 = 2

/** Whether it may be a total's label, start a report's notes, or be guarded against a spreadsheet. */
function reportSignOf(span: u64, rule: Rule): u32 {
  let start = Bytes.start(span) + rule.marked
  const end = Bytes.start(span) + Bytes.size(span)
  if (start >= end) return 0
  if (end - start > 2 && (load<u16>(start) === 0x223d || (load<u8>(start) === 0x27 && load<u8>(start, 1) <= 0x40)))
    return NOTE_OR_GUARD
  while (start < end && load<u8>(start) < 0x30) start++
  if (end - start < 4) return 0
  // In lower case, four letters at a time: `tota`, `subt`, `sub-`, `soma`, `font` with its colon, and a last ` total`.
  const first = load<u32>(start) | 0x20202020
  if (first === 0x61746f74 || first === 0x74627573 || first === 0x2d627573 || first === 0x616d6f73) return TOTAL_LABEL
  if (end - start < 6) return 0
  if (first === 0x746e6f66 && load<u8>(start, 5) === 0x3a) return NOTE_OR_GUARD
  return (load<u32>(end - 4) | 0x20202020) === 0x6c61746f && (load<u16>(end - 6) | 0x2000) === 0x7420 ? TOTAL_LABEL : 0
}

/** The first row from `row` on that may have a total's label, or the number of rows. */
export function nextTotalLabel(column: Column, rule: Rule, row: u32): u32 {
  while (row < column.rows && reportSignOf(column.span(row), rule) !== TOTAL_LABEL) row++
  return row
}

function addValue(span: u64, count: u32, rule: Rule, forFolders: bool): void {
  const size = Bytes.size(span)
  if (size <= <usize>rule.marked) {
    profile.empty += count
    return
  }
  const first = load<u8>(Bytes.start(span) + rule.marked)
  const isPadded = first === 0x20 || load<u8>(Bytes.start(span) + size - 1) === 0x20
  if (isPadded) profile.trimmed += count
  profile.reportSigns |= reportSignOf(span, rule)
  if (profile.prose && !forFolders && first > 0x20 && isAscii(Bytes.start(span), size)) return
  if (roomFor(size, rule) > scratchRoom) {
    scratchRoom = roomFor(size, rule) << 1
    scratch = allocate(scratchRoom)
  }
  const before = tidiedValues
  const length = castValue(span, rule, scratch)
  if (tidiedValues !== before) profile.tidied += count
  if (length < 0) {
    profile.empty += count
    return
  }
  if (forFolders && !isFitForFolder(scratch, length)) profile.unfitForFolder = 1
  const mark: u8 = rule.marked ? load<u8>(Bytes.start(span)) >> 4 : 0
  if (profile.prose || addShape(scratch, length, mark, count)) return
  profile.proseLength = min<usize>(length, 200)
  profile.prose = copied(scratch, profile.proseLength)
}

/** `rule` makes trimmed text. */
export function profileColumn(column: Column, rule: Rule, forFolders: bool): Profile {
  profile = changetype<Profile>(allocateZeroed(offsetof<Profile>()))
  const most = min(MAX_SHAPES, column.spans ? column.rows : column.dictionary.count)
  known = Dictionary.create(most)
  profile.shapes = allocateZeroed(known.capacity * offsetof<ShapeFacts>())
  scratchRoom = 0
  if (column.spans) {
    for (let row: u32 = 0; row < column.rows; row++) addValue(column.span(row), 1, rule, forFolders)
    return profile
  }
  const dictionary = column.dictionary
  const counts = allocateZeroed(dictionary.count << 2)
  for (let row: u32 = 0; row < column.rows; row++) {
    const slot = counts + ((<usize>load<u16>(column.codes + (row << 1))) << 2)
    store<u32>(slot, load<u32>(slot) + 1)
  }
  for (let code: u32 = 0; code < dictionary.count; code++)
    addValue(dictionary.span(code), load<u32>(counts + (code << 2)), rule, forFolders)
  return profile
}
