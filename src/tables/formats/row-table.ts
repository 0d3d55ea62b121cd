// A table made of rows of cells, for the readers that do their own parsing: sheets, JSON, fixed width, vector data.

import { errorOf, verbatim } from '../../platform/index.js'
import { type Cell, cellText, type NativeCell, type SourceRow } from './cells.js'
import { MAX_COLUMNS, MAX_RECORD_BYTES } from './limits.js'
import { MAX_EXAMPLE_BYTES, wrongWidth } from './load-report.js'
import type { Block, BlockSupply, Doubt, Grid, RowNotes, SourceColumn, Table } from './table.js'

export interface RowSource
  extends Pick<Table, 'label' | 'preamble' | 'keyValues' | 'detected' | 'shownUnit' | 'hasSubtotals'> {
  /** Gives the table a grid: its titles and header, which `rows` leaves out. */
  readonly top?: { readonly header: Grid['header']; readonly rows: ReturnType<Grid['head']> }
  readonly columns: readonly SourceColumn[]
  /** In batches of any size. It is left unfinished when only the header is wanted. */
  readonly rows: AsyncIterable<readonly SourceRow[]>
  readonly doubts?: () => Doubt[]
}

/** The top four bits of a cell's length, which the kernel reads as the byte before its value. */
export const CELL_MARKS = { number: 1, moment: 2, boolean: 3 } as const
const SAMPLE_ROWS = 500
const ROWS_PER_BLOCK = 1 << 17
const MOST_SHOWN = 1000
const GRID_HEAD_ROWS = 40
const SHORT_TEXT = 48

interface Notes {
  readonly lines: number[]
  readonly dropped: Record<string, number>
  readonly rejected: RowNotes['rejected'][number][]
  readonly shown: NonNullable<RowNotes['shown']>[number][]
}

class BlockBuilder {
  bytes: Buffer = Buffer.allocUnsafe(1 << 16)
  length = 0
  notes = BlockBuilder.noNotes()

  static noNotes(): Notes {
    return { lines: [], dropped: {}, rejected: [], shown: [] }
  }

  #addCell(cell: Cell, label: string, line: number): void {
    const value = cell && typeof cell === 'object' && 'kind' in cell ? cell.text : (cell as Exclude<Cell, NativeCell>)
    const most = value ? value.length * (typeof value === 'string' ? 3 : 1) : 0
    if (value && value.length > 4 * MAX_RECORD_BYTES)
      throw errorOf('limit-exceeded', 'read.value-too-long', { label, line, megabytes: (4 * MAX_RECORD_BYTES) >> 20 })
    if (this.length + 4 + most > this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes.subarray(0, this.length)], Math.ceil(1.5 * (this.length + 4 + most)))
    }
    const { bytes } = this
    const start = this.length + 4
    let size = 0
    if (typeof value !== 'string') {
      if (value) bytes.set(value, start)
      size = value?.length ?? -1
    } else {
      // For short ASCII, a loop is several times faster than a call into the runtime.
      for (
        const end = value.length > SHORT_TEXT ? 0 : value.length;
        size < end && value.charCodeAt(size) < 0x80;
        size++
      ) {
        bytes[start + size] = value.charCodeAt(size)
      }
      if (size < value.length) size = bytes.write(value, start)
    }
    const mark = value === cell ? 0 : CELL_MARKS[(cell as NativeCell).kind]
    bytes.writeInt32LE(size | (mark << 28), this.length)
    this.length = start + Math.max(size, 0)
  }

  add(row: SourceRow, width: number, label: string): void {
    const { lines, dropped, rejected, shown } = this.notes
    if ('dropped' in row) {
      dropped[row.dropped] = (dropped[row.dropped] ?? 0) + 1
      if (row.text && shown.length < MOST_SHOWN)
        shown.push({ line: row.line, rule: row.dropped, text: row.text.slice(0, MAX_EXAMPLE_BYTES) })
    } else if ('rejected' in row) rejected.push({ line: row.line, reason: verbatim(row.rejected), text: row.text })
    else if (row.cells.length > width && row.cells.slice(width).some(Boolean)) {
      const text = row.cells.map(cellText).join(';')
      rejected.push({ line: row.line, reason: wrongWidth(row.cells.length, width), text })
    } else {
      for (let column = 0; column < width; column++) this.#addCell(row.cells[column], label, row.line)
      lines.push(row.line)
    }
  }

  async take(supply: BlockSupply, last: boolean): Promise<Block> {
    const memory = await supply.take(this.length)
    this.bytes.copy(memory, 0, 0, this.length)
    const notes = { ...this.notes, lines: Uint32Array.from(this.notes.lines) }
    const block = {
      bytes: memory.subarray(0, this.length),
      encoding: 'utf-8',
      last,
      rows: notes.lines.length,
      notes,
    } as const
    this.length = 0
    this.notes = BlockBuilder.noNotes()
    return block
  }
}

/** The account of rows that are all left out. */
export function notesOn(rows: readonly SourceRow[]): RowNotes {
  const builder = new BlockBuilder()
  for (const row of rows) builder.add(row, 0, '')
  return { ...builder.notes, lines: new Uint32Array(0) }
}

/** Reads the first rows ahead, as the table's sample, unless `headerOnly`. */
export async function rowTable(source: RowSource, headerOnly = false): Promise<Table> {
  const { label, columns, rows, top, ...rest } = source
  if (columns.length > MAX_COLUMNS)
    throw errorOf('limit-exceeded', 'read.too-many-columns', { label, count: columns.length, most: MAX_COLUMNS })
  const batches = rows[Symbol.asyncIterator]()
  let head: readonly SourceRow[] = []
  for (let next = headerOnly ? undefined : await batches.next(); next && !next.done; ) {
    head = head.concat(next.value)
    next = head.length < SAMPLE_ROWS ? await batches.next() : undefined
  }
  const sampled = head.slice(0, SAMPLE_ROWS).flatMap((row) => ('cells' in row ? [row.cells] : []))
  async function* all(): AsyncGenerator<readonly SourceRow[]> {
    try {
      yield head
      for (let next = await batches.next(); !next.done; next = await batches.next()) yield next.value
    } finally {
      await batches.return?.()
    }
  }
  // Cells that are left out at the end are null.
  const padded = <Row extends SourceRow>(row: Row): Row =>
    'cells' in row && row.cells.length < columns.length ? { ...row, cells: columns.map((_, at) => row.cells[at]) } : row
  const grid: Grid | undefined = top && {
    header: top.header,
    head: () => [...top.rows, ...head.slice(0, GRID_HEAD_ROWS).filter((row) => 'cells' in row)].map(padded),
    async *rows() {
      for await (const some of all()) yield some.map(padded)
    },
  }
  return {
    ...rest,
    label,
    columns,
    grid,
    layout: { kind: 'values', width: columns.length },
    firstLine: 0,
    sample: (column) => sampled.map((cells) => cells[column]).filter((cell) => typeof cell === 'string'),
    async *blocks(supply) {
      const builder = new BlockBuilder()
      for await (const some of all()) {
        for (const row of some) {
          builder.add(row, columns.length, label)
          const { lines, rejected } = builder.notes
          if (builder.length >= supply.blockBytes / 2 || lines.length + rejected.length >= ROWS_PER_BLOCK)
            yield await builder.take(supply, false)
        }
      }
      yield await builder.take(supply, true)
    },
  }
}
