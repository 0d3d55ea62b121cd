// The shapes of a block's values, in place of its row group.
import type { Address, Kernel } from '../columnar/kernel.js'
import type { NativeCell } from '../formats/cells.js'
import { CELL_MARKS } from '../formats/row-table.js'
import type { ColumnProfile, Shape } from '../schema/infer/profile.js'

export interface ProfiledColumn {
  readonly from: number
  /** It may name folders, so every value must be looked at. */
  readonly forFolders: boolean
}

export interface BlockProfile {
  /** One for each profiled column. */
  readonly columns: readonly ColumnProfile[]
  /** The last rows, as text. */
  readonly lastRows: readonly { readonly cells: readonly string[] }[]
}

const SHAPE_WORDS = 13
const LAST_ROWS = 4
const KINDS = new Map(Object.entries(CELL_MARKS).map(([kind, mark]) => [mark as number, kind as NativeCell['kind']]))

function readShape({ words, bytes }: Kernel, at: number): Shape {
  const [text = 0, length = 0, example = 0, count = 0, varies, yearFirstDates = 0, dayFirstDates = 0, ...bounds] =
    words.subarray(at, at + SHAPE_WORDS)
  return {
    text: bytes.toString('utf8', text + 1, text + 1 + length),
    native: KINDS.get(bytes[text] as number),
    example: bytes.toString('utf8', example, example + length),
    ...{ count, varies: varies === 1, yearFirstDates, dayFirstDates, least: bounds.slice(0, 3), most: bounds.slice(3) },
  }
}

function profileColumn(kernel: Kernel, { from, forFolders }: ProfiledColumn, rule: Address): ColumnProfile {
  const at = kernel.wasm.profileColumn(kernel.wasm.columnAt(from), rule, forFolders) >> 2
  const [shapes = 0, length = 0, empty = 0, trimmed = 0, unfit, prose = 0, proseLength = 0, signs] =
    kernel.words.subarray(at, at + 8)
  return {
    shapes: Array.from({ length }, (_, index) => readShape(kernel, (shapes >> 2) + index * SHAPE_WORDS)),
    empty,
    trimmed,
    unfitForFolder: unfit === 1,
    hasReportSigns: signs === 1,
    prose: prose ? kernel.bytes.toString('utf8', prose, prose + proseLength) : undefined,
  }
}

/** `rule` makes trimmed text. */
export function profileBlock(kernel: Kernel, columns: readonly ProfiledColumn[], rule: Address): BlockProfile {
  const { wasm } = kernel
  const textOf = (from: number, row: number): string => {
    const length = wasm.castCell(wasm.columnAt(from), row, rule)
    return kernel.bytes.toString('utf8', wasm.page.value, wasm.page.value + Math.max(0, Math.min(length, 80)))
  }
  const rows = wasm.rows.value
  const last = Array.from({ length: Math.min(LAST_ROWS, rows) }, (_, back) => rows - 1 - back).reverse()
  return {
    columns: columns.map((column) => kernel.scoped(() => profileColumn(kernel, column, rule))),
    lastRows: last.map((row) => ({ cells: columns.map(({ from }) => kernel.scoped(() => textOf(from, row))) })),
  }
}
