import type { Kernel } from '../columnar/kernel.js'
import { DELETED_FLAG } from './dbf/header.js'
import { loadDelimited } from './delimited/load.js'
import type { LoadReport } from './load-report.js'
import type { Block, Layout } from './table.js'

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
  const { wasm } = kernel
  const start = kernel.place(block.bytes)
  const { length } = block.bytes
  const hints = kernel.place(numeric)
  const beginTable = (rows: number): void => wasm.beginTable(numeric.length, rows, hints)
  if (layout.kind === 'delimited')
    return loadDelimited(kernel, layout, { start, end: start + length, last: block.last }, report, beginTable) - start

  if (layout.kind === 'values') {
    report.read = report.lines = block.rows ?? 0
    beginTable(report.read)
    wasm.appendValues(start, report.read)
    return length
  }
  let recordLength = 1
  const fields = layout.widths.flatMap((width) => {
    recordLength += width
    return [recordLength - width, width]
  })
  report.lines = length / recordLength
  beginTable(report.lines)
  const deleted = wasm.appendFixed(
    start,
    report.lines,
    recordLength,
    kernel.place(Uint32Array.from(fields)),
    DELETED_FLAG,
  )
  report.read = report.lines - deleted
  report.drop('deleted_record', deleted)
  return length
}
