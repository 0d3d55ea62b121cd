import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'
import { Dictionary, MAX_ENTRIES } from './dictionary'
import { Key, LONGEST_SHORT } from './key'

/** The most cells that one call appends. */
export const MAX_RUN: u32 = 512
const LARGEST_HEAP_CHUNK: usize = 1 << 18

/** The spans of the cells being appended. Their source writes them here. */
export const run: usize = memory.data(4096, 16)
/** For each cell that its first slot did not settle: its place in the run, and its key. */
const unsettled: usize = memory.data(2048, 16)
const unsettledKeys: usize = memory.data(8192 + 16, 16)

/** For each cell, 32 bits: the offset of its first slot. And a byte: whether that slot has another key. */
const homes: usize = memory.data(2048, 16)
const misses: usize = memory.data(512 + 16, 16)

// These loops have no branch, and no store whose address waits for a load, so that their cache misses overlap.

function keyShort(count: u32, shift: u64): void {
  for (let index: u32 = 0; index < count; index++) {
    const start = <usize>load<u32>(index << 3, run)
    const length = min<usize>(load<u32>(index << 3, run + 4), LONGEST_SHORT + 1)
    const low = Key.shortLow(start, length)
    const high = Key.shortHigh(start, length)
    store<u64>(index << 4, low, unsettledKeys)
    store<u64>(index << 4, high, unsettledKeys + 8)
    store<u32>(index << 2, Key.home(low, high, shift), homes)
  }
}

/** Looks each cell up in its first slot, and returns how many are not there. */
function settleShort(count: u32, codes: usize, slots: usize, shift: u64): u32 {
  keyShort(count, shift)
  for (let index: u32 = 0; index < count; index++) {
    const slot = slots + load<u32>(index << 2, homes)
    store<u16>(codes + (index << 1), load<u16>(slot, 14))
    const same = i8x16.bitmask(i8x16.eq(v128.load(slot), v128.load(index << 4, unsettledKeys)))
    store<u8>(index, <u8>((same & 0x3fff) !== 0x3fff), misses)
  }
  v128.store(count, i8x16.splat(0), misses)
  let left: u32 = 0
  for (let first: u32 = 0; first < count; first += 16) {
    for (let bits = i8x16.bitmask(i8x16.shl(v128.load(first, misses), 7)); bits; bits &= bits - 1) {
      store<u32>(left++ << 2, first + ctz(bits), unsettled)
    }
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
 * The raw values of one column of a row group: codes into a dictionary, or one span a row once that stops paying.
 * Values are copied side by side while their records are in cache, so that casting them later reads memory in order.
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
  heap: usize
  heapEnd: usize
  heapChunk: usize

  static create(capacity: u32): Column {
    const column = changetype<Column>(allocateZeroed(offsetof<Column>()))
    column.dictionary = Dictionary.create(1)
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

  /** Grows the dictionary, or gives it up if the first `rows` have shown too few repeats to be worth hashing. */
  makeRoom(rows: u32): void {
    const dictionary = this.dictionary
    const distinct = dictionary.count
    const tolerated: u32 = this.numeric ? 16 : distinct >= 16384 ? 27 : 31
    if (distinct < MAX_ENTRIES && (distinct < 4096 || distinct * 32 <= this.countFilled(rows) * tolerated)) {
      dictionary.resize(dictionary.bits + (dictionary.bits < 15 ? 2 : 1))
      return
    }
    const spans = allocate((<usize>this.capacity) << 3)
    for (let row: u32 = 0; row < this.rows; row++) store<u64>(spans + ((<usize>row) << 3), this.span(row))
    this.spans = spans
  }

  /** Returns false if the dictionary was given up on the way. */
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
        this.makeRoom(this.rows + index)
        if (this.spans) return false
        continue
      }
      if (<u32>code === known) store<u64>(dictionary.entry(code), this.keep(start, length))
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
    if (this.spans || !this.appendCodes(count)) this.appendSpans(count)
    this.rows += count
  }
}
