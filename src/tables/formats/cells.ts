import type { Message } from '../../platform/index.js'

/**
 * A value whose kind the file itself states, in one spelling that no option changes: a number as `-1234.5` or `1e-7`,
 * a moment as `2024-03-15`, `2024-03-15 10:30:00.25` or `10:30:00`, a boolean as `true` or `false`.
 */
export interface NativeCell {
  readonly kind: 'number' | 'moment' | 'boolean'
  readonly text: string
  /** The `%` or the currency that a sheet shows this number with. */
  readonly unit?: string
  /** Its formula sums up the rows that a filter shows. */
  readonly isSubtotal?: true
}

/** Text is cast as a field of a CSV would be. Bytes are the Parquet value, and belong in a `typed` column. */
export type Cell = string | NativeCell | Uint8Array | null | undefined

/**
 * `line` counts from 1: a sheet's row, a text line, a record. Cells that are left out at the end are null.
 * `rejected` says what the row has, as in "3 fields, expected 5". Plain text is for plug-ins.
 * A dropped row with a `text` is shown among the rejects. With `isCut`, the file ends before the row does.
 */
export type SourceRow = { readonly line: number } & (
  | { readonly cells: readonly Cell[]; readonly isCut?: boolean }
  | { readonly dropped: string; readonly text?: string }
  | { readonly rejected: string | Message; readonly text: string }
)

export function cellText(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell && 'kind' in cell ? cell.text : ''
}
