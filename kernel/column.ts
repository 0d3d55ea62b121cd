import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'
import { Dictionary, MAX_ENTRIES } from './dictionary'
import { Key, LONGEST_SHORT } from './key'

/** The most cells that one call appends. */
export const MAX_RUN: u32 = 512
const SAMPLE_ENTRIES: u32 = 4096
const LARGEST_HEAP_CHUNK: usize = 1 << 18

/** The spans of the cells being appended. Their source writes them here. */
export const run: usize = memory.data(4096, 16)
/** For each cell that its first slot did not settle: its place in the run, and its key. */
const unsettled: usize = memory.data(2048, 16)
const unsettledKeys: usize = memory.data(8192 + 16, 16)

/** For each cell, 16 bits: which bytes of its key its first slot has. */
const matches: usize = memory.data(1024 + 32, 16)

// The lookups have no branch, and no store whose address waits for a load, so that their cache misses overlap.

function keyShort(count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    const length = min<usize>(load<u32>(index << 3, run + 4), LONGEST_SHORT + 1)
    v128.store(index << 4, Key.short(load<u32>(index << 3, run), length), unsettledKeys)
  }
}

/** How many keys, from the start, equal the first. */
function countRepeats(count: u32): u32 {
  const first = v128.load(unsettledKeys)
  let same: u32 = 1
  while (same < count && !v128.any_true(v128.xor(v128.load(same << 4, unsettledKeys), first))) same++
  return same
}

/** Looks each cell up in its first slot, and returns how many are not there. */
function settleShort(count: u32, codes: usize, slots: usize, shift: u64): u32 {
  keyShort(count)
  const isConstant = countRepeats(count) === count
  const looked: u32 = isConstant ? 1 : count
  for (let index: u32 = 0; index < looked; index++) {
    const slot = slots + Key.home(load<u64>(index << 4, unsettledKeys), load<u64>(index << 4, unsettledKeys + 8), shift)
    const stored = v128.load(slot)
    v128.store16_lane(codes + (index << 1), stored, 7)
    store<u16>(index << 1, i8x16.bitmask(i8x16.eq(stored, v128.load(index << 4, unsettledKeys))), matches)
  }
  for (let index: u32 = 1; isConstant && index < count; index += 8) {
    v128.store(codes + (index << 1), v128.load16_splat(codes))
    v128.store(index << 1, v128.load16_splat(matches), matches)
  }
  const wholeKey = i16x8.splat(0x3fff)
  v128.store(count << 1, wholeKey, matches)
  let left: u32 = 0
  for (let first: u32 = 0; first < count; first += 8) {
    const missed = i16x8.ne(v128.and(v128.load(first << 1, matches), wholeKey), wholeKey)
    for (let bits = i16x8.bitmask(missed); bits; bits &= bits - 1) store<u32>(left++ << 2, first + ctz(bits), unsettled)
  }
  return left
}

/** Works out the keys of the cells that remain, and loads their slots ahead of the search. */
function prepareUnsettled(left: u32, slots: usize, shift: u64): void {
  let loaded: u64 = 0
  for (let at: u32 = 0; at < left; at++) {
    const span = load<u64>(load<u32>(at << 2, unsettled) << 3, run)
    const low = Key.low(Bytes.start(span), Bytes.size(span))
    const high = Key.high(Bytes.start(span), Bytes.size(span))
    store<u64>(at << 4, low, unsettledKeys)
    store<u64>(at << 4, high, unsettledKeys + 8)
    loaded |= load<u64>(slots + Key.home(low, high, shift))
  }
  // WebAssembly has no prefetch, and a load whose result is unused would be removed.
  store<u64>(left << 4, loaded, unsettledKeys)
}

/**
 * The raw values of one column of a row group: codes into a dictionary while that is small, and then one span a row.
 * Values are copied side by side while their records are in cache, so that what comes later reads memory in order.
 */
@unmanaged
export class Column {
  dictionary: Dictionary
  /** 16 bits for each row. */
  codes: usize
  /** Zero while the dictionary is in use. */
  spans: usize
  rows: u32
  capacity: u32
  /** Its values become numbers, which pack well without a dictionary. */
  numeric: bool
  /** The most entries that its dictionary grows to hold. */
  limit: u32
  /** Its values already lie in another column's copies. */
  borrows: bool
  heap: usize
  heapEnd: usize
  heapChunk: usize

  static create(capacity: u32, limit: u32, expected: u32 = 1): Column {
    const column = changetype<Column>(allocateZeroed(offsetof<Column>()))
    column.dictionary = Dictionary.create(expected)
    column.limit = limit
    column.codes = allocate((<usize>capacity) << 1)
    column.capacity = capacity
    return column
  }

  @inline span(row: u32): u64 {
    return this.spans
      ? load<u64>(this.spans + ((<usize>row) << 3))
      : this.dictionary.span(load<u16>(this.codes + ((<usize>row) << 1)))
  }

  /** How many of the first rows are not empty. */
  countFilled(rows: u32): u32 {
    const dictionary = this.dictionary
    let empty: u32 = 0
    while (empty < dictionary.count && Bytes.size(dictionary.span(empty)) > 0) empty++
    if (empty === dictionary.count) return rows
    const codes = this.codes
    let filled = rows
    let row: u32 = 0
    for (const wanted = i16x8.splat(<i16>empty); row + 8 <= rows; row += 8) {
      filled -= popcnt(i16x8.bitmask(i16x8.eq(v128.load(codes + (row << 1)), wanted)))
    }
    for (; row < rows; row++) filled -= <u32>(load<u16>(codes + (row << 1)) === empty)
    return filled
  }

  reserveHeap(bytes: usize): void {
    this.heapChunk = min(LARGEST_HEAP_CHUNK, max<usize>(64, this.heapChunk << 1))
    const size = max(bytes, this.heapChunk)
    this.heap = allocate(size)
    this.heapEnd = this.heap + size
  }

  /** Every copy has an address of its own, an empty one too. */
  @inline keep(start: usize, length: usize): u64 {
    if (this.heap + length >= this.heapEnd) this.reserveHeap(length + 1)
    const copy = this.heap
    Bytes.copy(copy, start, length)
    this.heap = copy + length + 1
    return Bytes.span(copy, length)
  }

  /** Grows the dictionary, unless it is at its limit or the first `rows` have shown too few repeats to be worth hashing. */
  makeRoom(rows: u32): bool {
    const dictionary = this.dictionary
    const distinct = dictionary.count
    const tolerated: u32 = this.numeric ? 16 : distinct >= 16384 ? 27 : 31
    if (distinct >= this.limit || (distinct >= SAMPLE_ENTRIES && distinct * 32 > this.countFilled(rows) * tolerated))
      return false
    dictionary.resize(dictionary.bits + (dictionary.bits < 15 ? 2 : 1))
    return true
  }

  dropDictionary(): void {
    const spans = allocate((<usize>this.capacity) << 3)
    for (let row: u32 = 0; row < this.rows; row++) store<u64>(spans + ((<usize>row) << 3), this.span(row))
    this.spans = spans
  }

  /** Returns false if the dictionary cannot take them all. */
  appendCodes(count: u32): bool {
    const dictionary = this.dictionary
    const codes = this.codes + ((<usize>this.rows) << 1)
    const left = settleShort(count, codes, dictionary.slots, 64 - dictionary.bits)
    if (left > 0) prepareUnsettled(left, dictionary.slots, 64 - dictionary.bits)
    for (let at: u32 = 0; at < left; ) {
      const index = load<u32>(at << 2, unsettled)
      const start = <usize>load<u32>(index << 3, run)
      const length = <usize>load<u32>(index << 3, run + 4)
      const known = dictionary.count
      const code = dictionary.internKey(
        start,
        length,
        load<u64>(at << 4, unsettledKeys),
        load<u64>(at << 4, unsettledKeys + 8),
      )
      if (code < 0) {
        if (!this.makeRoom(this.rows + index)) return false
        continue
      }
      if (<u32>code === known && !this.borrows) store<u64>(dictionary.entry(code), this.keep(start, length))
      store<u16>(codes + (index << 1), code)
      at++
    }
    return true
  }

  appendSpans(count: u32): void {
    let bytes = <usize>count
    for (let index: u32 = 0; index < count; index++) bytes += load<u32>(index << 3, run + 4)
    if (this.heap + bytes > this.heapEnd) this.reserveHeap(bytes)
    const spans = this.spans + ((<usize>this.rows) << 3)
    let copy = this.heap
    for (let index: u32 = 0; index < count; index++) {
      const length = <usize>load<u32>(index << 3, run + 4)
      Bytes.copy(copy, load<u32>(index << 3, run), length)
      store<u64>(spans + (index << 3), Bytes.span(copy, length))
      copy += length + 1
    }
    this.heap = copy
  }

  /** Appends the first `count` cells of `run`. */
  appendRun(count: u32): void {
    if (this.rows + count > this.capacity) unreachable()
    if (!this.spans && !this.appendCodes(count)) this.dropDictionary()
    if (this.spans) this.appendSpans(count)
    this.rows += count
  }

  /**
   * The same values with a dictionary, if one pays. Large dictionaries are built here, one column at a time, because
   * those of many columns together do not fit in cache.
   */
  withDictionary(): Column {
    if (!this.spans) return this
    const coded = Column.create(this.rows, MAX_ENTRIES, min(this.rows, SAMPLE_ENTRIES))
    coded.numeric = this.numeric
    coded.borrows = true
    while (coded.rows < this.rows) {
      const count = min(MAX_RUN, this.rows - coded.rows)
      memory.copy(run, this.spans + ((<usize>coded.rows) << 3), count << 3)
      if (!coded.appendCodes(count)) return this
      coded.rows += count
    }
    return coded
  }
}
