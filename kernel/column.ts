import { allocate, allocateZeroed } from './arena'
import { Bytes } from './bytes'
import { Dictionary, MAX_ENTRIES } from './dictionary'

// With this many values seen, nearly all distinct, hashing the rest would be wasted.
const GIVE_UP_AFTER: u32 = 2048

/** The raw values of one column of a row group: codes into a dictionary, or one span a row once that stops paying. */
@unmanaged
export class Column {
  dictionary: Dictionary
  /** 16 bits for each row. */
  codes: usize
  /** Zero while the dictionary is in use. */
  spans: usize
  rows: u32
  capacity: u32
  nonEmpty: u32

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

  dropDictionary(): void {
    const spans = allocate((<usize>this.capacity) << 3)
    for (let row: u32 = 0; row < this.rows; row++) store<u64>(spans + ((<usize>row) << 3), this.span(row))
    this.spans = spans
  }

  makeRoom(): void {
    const dictionary = this.dictionary
    const distinct = dictionary.count
    if (distinct >= MAX_ENTRIES || (distinct >= GIVE_UP_AFTER && distinct * 32 > this.nonEmpty * 31)) {
      this.dropDictionary()
    } else {
      dictionary.resize(dictionary.bits + (distinct < 512 ? 2 : 1))
    }
  }

  /** `Cells` is any class with `span(index)`; the compiler makes one copy of this loop for each. */
  append<Cells>(cells: Cells, count: u32): void {
    if (this.rows + count > this.capacity) unreachable()
    const first = this.rows
    let index: u32 = 0
    while (index < count && !this.spans) {
      const dictionary = this.dictionary
      const codes = this.codes + ((<usize>first) << 1)
      let nonEmpty: u32 = 0
      for (; index < count; index++) {
        const span = cells.span(index)
        const code = dictionary.intern(Bytes.start(span), Bytes.size(span))
        if (code < 0) break
        store<u16>(codes + ((<usize>index) << 1), code)
        nonEmpty += <u32>(Bytes.size(span) !== 0)
      }
      this.nonEmpty += nonEmpty
      this.rows = first + index
      if (index < count) this.makeRoom()
    }
    const spans = this.spans + ((<usize>first) << 3)
    for (; index < count; index++) store<u64>(spans + ((<usize>index) << 3), cells.span(index))
    this.rows = first + count
  }
}
