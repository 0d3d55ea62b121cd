import type { Message } from '../../platform/index.js'

/** For each output, `read` = `written` + `rejected` + the sum of `dropped`. */
export interface RowCounts {
  readonly read: number
  readonly written: number
  readonly rejected: number
  /** By the rule that dropped them: `blank_line`, `empty_row`, `preamble`, `repeated_header`, `deleted_record`, `after_last_row`, and a report's `note`, `unit_row`, `total_row` and `repeated_table`. */
  readonly dropped: Readonly<Record<string, number>>
}

export type WarningKind =
  | 'rejected-rows'
  | 'lossy-column'
  | 'unknown-header'
  | 'partition-mismatch'
  | 'stray-quotes'
  /** Separators outside quotes were kept as the text of one column. */
  | 'mended-rows'
  | 'mixed-encoding'
  /** Lines were taken for a title, or the header looks like data. */
  | 'doubtful-header'
  /** A sheet has error cells, formulas without a result, or cells merged over rows of data. */
  | 'doubtful-cells'
  /** JSON records were chosen by a guess or repeat a key, or lines do not fit their fixed-width layout. */
  | 'doubtful-shape'
  /** Nothing showed whether `1.234` has a fraction or a group of thousands. */
  | 'ambiguous-number'
  /** Nothing showed whether `03/04/2024` has the day or the month first. */
  | 'ambiguous-date'
  /** A number such as -9999 may stand for no value. */
  | 'doubtful-number'
  | 'leading-zero'
  | 'missing-column'
  | 'new-column'
  /** A later file gave a column another type, in the earlier rows too. */
  | 'retyped-column'
  /** A column is text because a few of its values are unlike the rest. */
  | 'mixed-column'
  | 'total-row'
  /** A file took the place of an earlier one with its key. */
  | 'replaced-file'
  /** The data breaks a quality rule whose action is `warn`. */
  | 'gate'
  /** The coordinate system was assumed or overridden, or the coordinates do not look like it. */
  | 'doubtful-crs'
  /** A saved reply of a web service is one page of several. */
  | 'partial-reply'
  /** The server sent nothing by which a reply that was cut off could be told from a whole one. */
  | 'unverified-download'
  | 'source-notice'
  /** About a source's files as a whole: a missing part, a file that no converter knows. */
  | 'inventory'

/** Its message names the raw file. */
export interface Warning extends Message {
  readonly kind: WarningKind
}

/** A row that was rejected, a value that became null, or a total or repeated row that was dropped. */
export interface Reject {
  readonly kind: 'row' | 'value' | 'dropped'
  /** The raw file's name. */
  readonly file: string
  /** Its path inside an archive. */
  readonly member?: string
  /** From 1: the line of a text file, the record of a DBF, the row of a query. */
  readonly line: number
  /** The value's column, or those of the rule that rejected the row. */
  readonly column?: string
  readonly reason: string
  /** Absent from the rejects that release 0.1.0 stored. */
  readonly reasonMessage?: Message
  /** The row or the value as it was read. */
  readonly text: string
}

/** The most examples that are stored for each raw file. Counts are always exact. */
export const REJECT_CAPS = { rows: 10_000, valuesPerColumn: 1000, values: 20_000 } as const

/** How many rows were dropped although they had values. They are stored with the rejects. */
export const shownDrops = ({ dropped }: Pick<RowCounts, 'dropped'>): number =>
  (dropped.note ?? 0) + (dropped.total_row ?? 0) + (dropped.repeated_table ?? 0)
