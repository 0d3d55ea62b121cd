import { Bytes } from './bytes'
import { run } from './column'
import { block, blockRecords, columnAt, endBlock, setLine, width } from './table'

function listCells(records: usize, count: u32, offset: usize, length: usize): void {
  const field = i64x2.splat(Bytes.span(offset, length))
  for (let index: u32 = 0; index < count; index += 2) {
    v128.store(index << 3, i64x2.add(v128.load32x2_u(records + (index << 2)), field), run)
  }
}

/**
 * Appends records of equal length. `layout` holds an offset and a length for each column, 32 bits each.
 * Records whose first byte is `deletedFlag` are left out, and their number is returned.
 */
export function appendFixed(
  start: usize,
  count: u32,
  recordLength: u32,
  layout: usize,
  deletedFlag: i32,
  line: u32,
): u32 {
  let deleted: u32 = 0
  for (let next: u32 = 0; next < count; ) {
    let records: u32 = 0
    for (; next < count && records < blockRecords; next++) {
      const record = start + next * recordLength
      if (<i32>load<u8>(record) === deletedFlag) {
        deleted++
        continue
      }
      store<u32>(block + (records << 2), record)
      setLine(records++, line + next)
    }
    for (let index: u32 = 0; index < width; index++) {
      listCells(block, records, load<u32>(layout + (index << 3)), load<u32>(layout + (index << 3), 4))
      columnAt(index).appendRun(records)
    }
    endBlock(records)
  }
  return deleted
}
