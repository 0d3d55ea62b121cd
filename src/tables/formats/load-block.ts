import type { Address, Kernel } from '../columnar/kernel.js'
import { DELETED_FLAG } from './dbf/header.js'
import { loadDelimited } from './delimited/load.js'
import { loadFixedLines } from './fixed/load.js'
import type { LoadReport } from './load-report.js'
import type { Block, Layout } from './table.js'

/** Records pass through a window that stays in cache while each column walks them. */
const WINDOW_BYTES = 96 << 10
const LEAST_RECORDS = 64

function loadFixed(
  kernel: Kernel,
  widths: readonly number[],
  bytes: Uint8Array,
  report: LoadReport,
  hints: Address,
): void {
  const { wasm } = kernel
  let recordLength = 1
  const fields = widths.flatMap((width) => {
    recordLength += width
    return [recordLength - width, width]
  })
  const layout = kernel.place(Uint32Array.from(fields))
  report.lines = bytes.length / recordLength
  wasm.beginTable(widths.length, report.lines, hints)
  const perWindow = Math.max(LEAST_RECORDS, Math.floor(WINDOW_BYTES / recordLength))
  const window = wasm.allocate(perWindow * recordLength)
  let deleted = 0
  for (let first = 0; first < report.lines; first += perWindow) {
    const records = bytes.subarray(first * recordLength, (first + perWindow) * recordLength)
    kernel.bytes.set(records, window)
    deleted += wasm.appendFixed(window, records.length / recordLength, recordLength, layout, DELETED_FLAG, first)
  }
  report.read += report.lines - deleted
  report.drop('deleted_record', deleted)
}

function loadValues(
  kernel: Kernel,
  width: number,
  { bytes, rows = 0, notes }: Block,
  report: LoadReport,
  hints: Address,
): void {
  kernel.wasm.beginTable(width, rows, hints)
  kernel.wasm.appendValues(kernel.place(bytes), rows)
  report.read += rows + (notes?.rejected.length ?? 0)
  for (const { line, reason, text } of notes?.rejected ?? []) {
    report.lines = line
    report.reject(reason, Buffer.from(text))
  }
  // Noted lines already count from the table's start.
  report.lines = notes ? 0 : rows
  if (notes) kernel.words.set(notes.lines, kernel.wasm.lines.value >> 2)
}

/**
 * Fills the kernel's table with a block's records. `numeric` flags the columns whose values become numbers.
 * Returns how many bytes it read: fewer if a quote is left open.
 */
export function loadBlock(
  kernel: Kernel,
  layout: Layout,
  block: Block,
  report: LoadReport,
  numeric: Uint8Array,
): number {
  const hints = kernel.place(numeric)
  for (const [rule, count] of Object.entries(block.notes?.dropped ?? {})) report.drop(rule, count)
  if (layout.kind === 'delimited') return loadDelimited(kernel, layout, block, report, hints)
  if (layout.kind === 'dbf') loadFixed(kernel, layout.widths, block.bytes, report, hints)
  else if (layout.fixed) loadFixedLines(kernel, layout.fixed, block, report, hints)
  else loadValues(kernel, layout.width, block, report, hints)
  return block.bytes.length
}
