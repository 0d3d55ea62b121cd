// A first pass over a sheet. Its columns must be known before its first row, and an xlsx lists merged cells after its last.
import { isFilled, type Merge, type SheetRow, type Workbook } from './workbook.js'

/** Room for 30 titles, a header, and rows to compare it with. */
const HEAD_ROWS = 64

export interface Survey {
  /** The first rows that are not blank, from the line that was asked for. */
  readonly head: readonly SheetRow[]
  readonly isEmpty: boolean
  /** By column, the first line below `head` that has a value in it. */
  readonly laterValues: readonly (number | undefined)[]
  /** Those that begin in the head or above it, and those that span rows. */
  readonly merges: readonly Merge[]
}

export async function surveySheet(book: Workbook, sheet: number, fromLine: number, extraRows: number): Promise<Survey> {
  const head: SheetRow[] = []
  const laterValues: (number | undefined)[] = []
  const merges: Merge[] = []
  let isEmpty = true
  const isHeadFull = (): boolean => head.length >= HEAD_ROWS + extraRows
  const onMerge = (merge: Merge): void => {
    if (merge.bottom > merge.top || !isHeadFull() || merge.top <= (head.at(-1)?.line ?? 0)) merges.push(merge)
  }
  for await (const rows of book.rows(sheet, { onMerge, isSettled: (column) => laterValues[column] !== undefined })) {
    for (const row of rows) {
      if (!row.cells.some(isFilled)) continue
      isEmpty = false
      if (isHeadFull()) {
        row.cells.forEach((cell, column) => {
          if (isFilled(cell)) laterValues[column] ??= row.line
        })
      } else if (row.line >= fromLine) head.push(row)
    }
  }
  return { head, isEmpty, laterValues, merges }
}
