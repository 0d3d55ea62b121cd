// What every kind of workbook is reduced to, before a header is looked for.

import { DAMAGED_FILE_HINT, errorOf, LagoaError, type Message, msg } from '../../../platform/index.js'
import type { NativeCell } from '../cells.js'

export type Flaw = 'error' | 'no-result' | 'stale-result' | 'long-integer' | 'no-date'

/** A cell that the user must be told of. `text` is what it shows, and `value` is what is stored. */
export interface FlawedCell {
  readonly kind: 'flawed'
  readonly flaw: Flaw
  readonly text: string
  readonly value?: NativeCell
}

export type SheetCell = string | NativeCell | FlawedCell | undefined

export interface SheetRow {
  /** From 1, as the spreadsheet shows it. */
  readonly line: number
  readonly cells: readonly SheetCell[]
  /** By column, for the cells of an xlsx whose style has one. */
  readonly indents?: readonly (number | undefined)[]
}

/** Rows count from 1 and columns from 0. Both ends are included. */
export interface Merge {
  readonly top: number
  readonly bottom: number
  readonly left: number
  readonly right: number
}

/** A first pass over a sheet, which wants its shape more than its values. */
export interface Surveyor {
  onMerge(merge: Merge): void
  /** A reader may leave out the cells of a column for which this is true, and rows that have no others. */
  isSettled(column: number): boolean
}

export interface Workbook {
  /** What only goes by the name of an xls counts as one. */
  readonly format: 'xlsx' | 'xls' | 'ods'
  readonly sheetNames: readonly string[]
  readonly hiddenSheets?: readonly string[]
  /** In rising order. Rows without values may be left out. */
  rows(sheet: number, surveyor?: Surveyor): AsyncGenerator<readonly SheetRow[]>
  /** Whether the sheet that is being read has so far had a formula with a result other than 0. */
  hasResults?(): boolean
  close?(): Promise<void>
}

export const MAX_SHEET_COLUMNS = 16_384
/** LibreOffice's largest sheet. Excel's has a sixteenth of it. */
export const MAX_SHEET_ROWS = 1 << 24
/** For what cannot be streamed: an xls, a web page. */
export const MAX_WHOLE_BYTES = 256 << 20

export const shownText = (cell: SheetCell): string => (typeof cell === 'string' ? cell : (cell?.text ?? ''))
export const isFilled = (cell: SheetCell): boolean =>
  typeof cell === 'string' ? cell.trim() !== '' : cell !== undefined

export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26))
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last
}

export const sheetLabel = (file: string, sheet: string): string => `${file} [${sheet}]`

export function damaged(label: string, cause: Message): LagoaError {
  return errorOf('corrupt-source', 'sheet.corrupt', { file: label, cause }, DAMAGED_FILE_HINT)
}

export function unreadable(label: string, cause: Message): LagoaError {
  return errorOf('unsupported-format', 'sheet.unreadable', { file: label, cause })
}

export const PASSWORD: Message = msg('sheet.password')

export function tooLarge(message: Message): LagoaError {
  return new LagoaError(message, { code: 'limit-exceeded', hint: msg('sheet.too-large-hint') })
}

export function checkPlace(line: number, column: number, label: string): void {
  if (line > MAX_SHEET_ROWS) throw tooLarge(msg('sheet.too-many-rows', { file: label, limit: MAX_SHEET_ROWS }))
  if (column >= MAX_SHEET_COLUMNS)
    throw tooLarge(msg('sheet.too-many-columns', { file: label, limit: MAX_SHEET_COLUMNS }))
}
