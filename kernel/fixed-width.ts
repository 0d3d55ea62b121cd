import { Bytes } from './bytes'
import { block, blockRecords, columnAt, endBlock, setLine, width } from './table'

@unmanaged
class FixedCells {
  records: usize
  offset: usize
  length: usize

  @inline span(index: u32): u64 {
    return Bytes.span(load<usize>(this.records + (index << 2)) + this.offset, this.length)
  }
}
const cells = changetype<FixedCells>(memory.data(12, 4))

/**
 * Appends records of equal length. `layout` holds an offset and a length for each column, 32 bits each.
 * Records whose first byte is `deletedFlag` are left out, and their number is returned.
 */
export function appendFixed(start: usize, count: u32, recordLength: u32, layout: usize, deletedFlag: i32): u32 {
  // Long records leave the cache sooner.
  const perBlock = max<u32>(32, min<u32>(blockRecords, (1 << 17) / recordLength))
  let deleted: u32 = 0
  cells.records = block
  for (let next: u32 = 0; next < count; ) {
    let records: u32 = 0
    for (; next < count && records < perBlock; next++) {
      const record = start + next * recordLength
      if (<i32>load<u8>(record) === deletedFlag) {
        deleted++
        continue
      }
      store<u32>(block + (records << 2), record)
      setLine(records++, next)
    }
    for (let index: u32 = 0; index < width; index++) {
      cells.offset = load<u32>(layout + (index << 3))
      cells.length = load<u32>(layout + (index << 3), 4)
      columnAt(index).append<FixedCells>(cells, records)
    }
    endBlock(records)
  }
  return deleted
}
