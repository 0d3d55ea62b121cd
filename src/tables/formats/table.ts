import type { Message } from '../../platform/index.js'
import type { TextColumns } from '../columnar/kernel-rule.js'
import type { ColumnType } from '../columnar/types.js'
import type { Cell, SourceRow } from './cells.js'
import type { Dialect } from './delimited/record-parser.js'
import type { ColumnHabits } from './delimited/surplus.js'
import type { FixedLines } from './fixed/layout.js'
import type { Decoding, Encoding, Format, Quoting } from './read-options.js'
import type { ShownUnit } from './shown-unit.js'

/** A column as its source presents it. Plain data, recorded in the footer. */
export interface SourceColumn {
  readonly header: string
  /** The type that the source declares. `nothing` is a column with no name and, in the first rows, no values. */
  readonly type?: ColumnType | 'nothing'
  /** Of its field, in a DBF. */
  readonly width?: number
  /** The cells are Parquet values of that type, not text. */
  readonly typed?: boolean
  /** A layout says that it is text, whatever it looks like. */
  readonly isText?: boolean
  /** As the row of units under its header gives it. */
  readonly unit?: string
  /** What the file's own legend gives for no value. */
  readonly nullTokens?: readonly string[]
}

export interface DelimitedLayout {
  readonly kind: 'delimited'
  readonly dialect: Dialect
  readonly width: number
  /** The header's cells, by which a repeated one is known. */
  readonly header: readonly string[] | undefined
  readonly dropEmptyRows: boolean
  /** Where quotes are text: mend a row of the wrong width, by its quotes or else by the `habits` of its columns. */
  readonly mendsRows?: boolean
  readonly habits?: readonly ColumnHabits[]
}

/** How a block's bytes divide into records and fields. */
export type Layout =
  | DelimitedLayout
  | { readonly kind: 'dbf'; readonly widths: readonly number[] }
  /** Rows of cells, each a 32-bit length (-1 for null), whose top four bits are a mark, and its bytes. With `fixed`, lines to be cut into such cells. */
  | { readonly kind: 'values'; readonly width: number; readonly fixed?: FixedLines }

/** A run of records that becomes one row group. Delimited text is cut at a line's end, which may be inside quotes. */
export interface Block {
  /** Starts at the beginning of its own memory, which is handed from thread to thread. */
  readonly bytes: Uint8Array<ArrayBuffer>
  readonly encoding: Decoding
  readonly last: boolean
  /** For the `values` layout. */
  readonly rows?: number
  readonly notes?: RowNotes
}

/** What a reader that does its own parsing says of a block's rows, and of those that it left out among them. */
export interface RowNotes {
  readonly lines: Uint32Array
  readonly dropped: Readonly<Record<string, number>>
  readonly rejected: readonly { readonly line: number; readonly reason: Message; readonly text: string }[]
  /** Some of the dropped rows, to be shown among the rejects. */
  readonly shown?: readonly { readonly line: number; readonly rule: string; readonly text: string }[]
}

export interface BlockSupply {
  /** The most bytes that a block should hold. */
  readonly blockBytes: number
  /** Memory of at least this size. It resolves when fewer blocks are in flight than the limit. */
  take(bytes: number): Promise<Buffer<ArrayBuffer>>
  /** Returns memory that did not become a block. */
  giveBack(memory: Uint8Array<ArrayBuffer>): void
}

/** A guess that the reader had to make, and that the user should check. */
export interface Doubt extends Message {
  readonly kind:
    | 'doubtful-header'
    | 'doubtful-cells'
    | 'doubtful-shape'
    | 'mixed-encoding'
    | 'doubtful-crs'
    | 'lossy-column'
    | 'partial-reply'
    | 'total-row'
}

/** How a table is being read, as plain data. Each format gives the keys that apply to it. */
export interface Detected {
  readonly format: Format
  /** Judged by the text read so far, so ask after the blocks. ASCII counts as `utf-8`. */
  readonly encoding?: Encoding | 'utf-16le' | 'utf-16be'
  readonly separator?: string
  readonly quoting?: Quoting
  /** The lines above the header that are not blank. */
  readonly titles?: readonly string[]
  /** As the read options of the same names. */
  readonly headerRow?: number
  readonly headerRows?: number
  readonly jsonPath?: string
  readonly sheet?: string
  readonly isHidden?: true
}

/** A table's cells as they lie in its file, for the formats in which people lay out reports. */
export interface Grid {
  /** The lines of the header that the reader found, or zeros. */
  readonly header: readonly [top: number, bottom: number]
  /** The first rows, titles and header included. */
  head(): readonly { readonly line: number; readonly cells: readonly Cell[] }[]
  /** In place of `blocks`. Lines of text have as many cells as they have fields, of which `width` are expected. */
  rows(width: number): AsyncIterable<readonly SourceRow[]>
}

/** A file, an archive's member or a query's result, opened as far as its header. */
export interface Table {
  /** For messages: the file, and the member in it. */
  readonly label: string
  readonly columns: readonly SourceColumn[]
  readonly layout: Layout
  /** The number of the first block's first line or record. */
  readonly firstLine: number
  /** Lines above the header. */
  readonly preamble: number
  /** A column's values in the first rows. */
  sample(column: number): string[]
  /** What costs less than a sample: the text that it comes from, and those of its rows that are already split. */
  glance?(): { readonly text: Buffer; readonly rows: readonly (readonly string[])[] }
  /** `asText` names the typed columns that are wanted as text instead, to be cast to another type. */
  blocks(supply: BlockSupply, asText: TextColumns): AsyncIterable<Block>
  /** For the footer of the Parquet, such as GeoParquet's `geo`. */
  readonly keyValues?: Readonly<Record<string, string>>
  /** Ask after the blocks. */
  shownUnit?(column: number): ShownUnit | undefined
  /** Whether a cell had a SUBTOTAL formula. Ask after the blocks. */
  hasSubtotals?(): boolean
  readonly grid?: Grid
  /** Absent for a query. */
  readonly detected?: Detected
  /** Complete once the blocks have been read. */
  doubts?(): Doubt[]
}

/** Of delimited text, also once a report's rows have been taken out of it. */
export const separatorOf = (table: Table): string | undefined =>
  table.layout.kind === 'delimited' ? String.fromCharCode(table.layout.dialect.separator) : table.detected?.separator

const ROWS_PER_GROUP = 1 << 17

/** Sizes blocks for about 131,072 rows, which readers can still spread over their threads. */
export function blockBytesFor(recordBytes: number, supply: BlockSupply): number {
  return Math.min(supply.blockBytes, Math.max(1 << 20, Math.ceil(recordBytes * ROWS_PER_GROUP)))
}
