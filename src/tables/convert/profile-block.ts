// The shapes of a block's values, in place of its row group.
import type { Address, Kernel } from '../columnar/kernel.js'
import type { NativeCell } from '../formats/cells.js'
import { isTotalLabel } from '../formats/report/total-labels.js'
import { mayTotalNeighbours } from '../formats/report/total-signs.js'
import { CELL_MARKS } from '../formats/row-table.js'
import type { ColumnProfile, Shape } from '../schema/infer/profile.js'

export interface ProfiledColumn {
  readonly from: number
  /** It may name folders, so every value must be looked at. */
  readonly forFolders: boolean
  readonly isKey: boolean
}

export interface BlockProfile {
  /** One for each profiled column. */
  readonly columns: readonly ColumnProfile[]
  /** The last rows, as text. */
  readonly lastRows: readonly { readonly cells: readonly string[] }[]
}

const SHAPE_WORDS = 13
const LAST_ROWS = 4
const [NOTE_OR_GUARD, TOTAL_LABEL] = [1, 2]
const KINDS = new Map(Object.entries(CELL_MARKS).map(([kind, mark]) => [mark as number, kind as NativeCell['kind']]))

function readShape({ words, bytes }: Kernel, at: number): Shape {
  const [text = 0, length = 0, example = 0, count = 0, varies, yearFirstDates = 0, dayFirstDates = 0, ...bounds] =
    words.subarray(at, at + SHAPE_WORDS)
  return {
    text: bytes.toString('utf8', text + 1, text + 1 + length),
    native: KINDS.get((bytes[text] as number) & 0xf),
    dateClass: (bytes[text] as number) >> 4,
    example: bytes.toString('utf8', example, example + length),
    ...{ count, varies: varies === 1, yearFirstDates, dayFirstDates, least: bounds.slice(0, 3), most: bounds.slice(3) },
  }
}

function profileColumn(kernel: Kernel, { from, forFolders }: ProfiledColumn, rule: Address): ColumnProfile {
  const at = kernel.wasm.profileColumn(kernel.wasm.columnAt(from), rule, forFolders) >> 2
  const [shapes = 0, length = 0, empty = 0, trimmed = 0, unfit, prose = 0, proseLength = 0, signs = 0, tidied = 0] =
    kernel.words.subarray(at, at + 9)
  return {
    shapes: Array.from({ length }, (_, index) => readShape(kernel, (shapes >> 2) + index * SHAPE_WORDS)),
    empty,
    trimmed,
    tidied,
    unfitForFolder: unfit === 1,
    hasReportSigns: (signs & NOTE_OR_GUARD) > 0,
    hasTotalLabel: (signs & TOTAL_LABEL) > 0,
    prose: prose ? kernel.bytes.toString('utf8', prose, prose + proseLength) : undefined,
  }
}

/** `rule` makes trimmed text. */
export function profileBlock(kernel: Kernel, columns: readonly ProfiledColumn[], rule: Address): BlockProfile {
  const { wasm } = kernel
  const rows = wasm.rows.value
  const textOf = (from: number, row: number): string =>
    kernel.scoped(() => {
      const length = wasm.castCell(wasm.columnAt(from), row, rule)
      return kernel.bytes.toString('utf8', wasm.page.value, wasm.page.value + Math.max(0, length))
    })
  const textsOf = (row: number): string[] => columns.map(({ from }) => textOf(from, row))
  const isKey = columns.map((column) => column.isKey)
  function mayHaveTotal({ from }: ProfiledColumn): boolean {
    const next = (row: number): number => wasm.nextTotalLabel(wasm.columnAt(from), rule, row)
    for (let start = next(0), end = start; start < rows; start = end = next(end + 1)) {
      // A company may have several rows, so each is compared with the rows around them all.
      while (end < rows && isTotalLabel(textOf(from, end))) end++
      if (end === start) continue
      if (start === 0 || end === rows) return true
      const [above, below] = [textsOf(start - 1), textsOf(end)]
      for (let row = start; row < end; row++)
        if (mayTotalNeighbours(textOf(from, row), [above, textsOf(row), below], isKey)) return true
    }
    return false
  }
  const last = Array.from({ length: Math.min(LAST_ROWS, rows) }, (_, back) => rows - 1 - back).reverse()
  return {
    columns: columns.map((column) => {
      const profile = kernel.scoped(() => profileColumn(kernel, column, rule))
      return profile.hasTotalLabel && mayHaveTotal(column) ? { ...profile, hasReportSigns: true } : profile
    }),
    lastRows: last.map((row) => ({ cells: textsOf(row).map((text) => text.slice(0, 80)) })),
  }
}
