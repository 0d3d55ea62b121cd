// The row group being gathered. Records arrive in blocks small enough to stay in cache while each column walks them.
import { allocate } from './arena'
import { Bytes } from './bytes'
import { Column, MAX_RUN, run } from './column'

const BLOCK_CELLS: u32 = 32768
// Dictionaries that are filled side by side stay this small, each and together.
const MOST_ENTRIES: u32 = 512
const ALL_ENTRIES: u32 = 16384

let columns: usize = 0
export let width: u32 = 0
export let rows: u32 = 0
export let blockRecords: u32 = 0
/** For each row, 32 bits: the line or record it came from, counted from 0 within this input. */
export let lines: usize = 0
/** Room for one block of spans, record after record. */
export let block: usize = 0

/** `numeric` has a byte for each column, which says whether its values become numbers. */
export function beginTable(columnCount: u32, capacity: u32, numeric: usize): void {
  width = columnCount
  rows = 0
  blockRecords = max<u32>(32, min<u32>(MAX_RUN, BLOCK_CELLS / width))
  const limit = max<u32>(32, min<u32>(MOST_ENTRIES, ALL_ENTRIES / width))
  columns = allocate((<usize>width) << 2)
  for (let index: u32 = 0; index < width; index++) {
    const column = Column.create(capacity, limit)
    column.numeric = load<bool>(numeric + index)
    store<Column>(columns + (index << 2), column)
  }
  lines = allocate((<usize>capacity) << 2)
  block = allocate((<usize>((min(blockRecords, capacity) + 2) * width + 64)) << 3)
}

export function columnAt(index: u32): Column {
  return load<Column>(columns + (index << 2))
}

export function endBlock(records: u32): void {
  rows += records
}

export function setLine(recordInBlock: u32, line: u32): void {
  store<u32>(lines + ((<usize>(rows + recordInBlock)) << 2), line)
}

/** Appends the records whose spans have been written to `block`, and their lines to `lines`. */
export function appendBlock(records: u32): void {
  for (let index: u32 = 0; index < width && records > 0; index++) {
    for (let record: u32 = 0; record < records; record++) {
      store<u64>(record << 3, load<u64>(block + ((record * width + index) << 3)), run)
    }
    columnAt(index).appendRun(records)
  }
  endBlock(records)
}

/**
 * Appends rows of cells, each a 32-bit length (-1 for null) and its bytes. A value's span starts one byte early,
 * at the length's top byte, which holds the cell's mark and tells empty text from null.
 */
export function appendValues(start: usize, count: u32): void {
  for (let done: u32 = 0; done < count; ) {
    const records = min(blockRecords, count - done)
    for (let cell: u32 = 0; cell < records * width; cell++) {
      const marked = load<i32>(start)
      const length = marked < 0 ? -1 : marked & 0x0fffffff
      store<u64>(block + (cell << 3), Bytes.span(start + 3, length + 1))
      start += 4 + max(length, 0)
    }
    for (let record: u32 = 0; record < records; record++) setLine(record, done + record)
    appendBlock(records)
    done += records
  }
}

/** A new column of the rows that `rowList` numbers, 32 bits each. */
export function selectRows(source: Column, rowList: usize, count: u32): Column {
  const column = Column.create(count, MOST_ENTRIES)
  column.numeric = source.numeric
  for (let done: u32 = 0; done < count; done += MAX_RUN) {
    const size = min(MAX_RUN, count - done)
    for (let at: u32 = 0; at < size; at++)
      store<u64>(at << 3, source.span(load<u32>(rowList + ((done + at) << 2))), run)
    column.appendRun(size)
  }
  return column
}

export function constantColumn(start: usize, length: usize, count: u32): Column {
  const column = Column.create(count, 1)
  column.dictionary.intern(start, length)
  memory.fill(column.codes, 0, (<usize>count) << 1)
  column.rows = count
  return column
}

/** Each row's place in a dictionary of the column's raw values, 16 bits each, or 0 if they repeat too little. */
export function dictionaryCodes(source: Column): usize {
  const column = source.withDictionary()
  return column.spans ? 0 : column.codes
}

export function cellStart(column: Column, row: u32): usize {
  return Bytes.start(column.span(row))
}

export function cellLength(column: Column, row: u32): usize {
  return Bytes.size(column.span(row))
}
