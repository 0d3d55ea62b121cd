// Fills the kernel's table from a block of delimited text: the kernel takes the clean records, the parser the rest.
import type { Address, Kernel } from '../../columnar/kernel.js'
import type { LoadReport } from '../load-report.js'
import type { DelimitedLayout } from '../table.js'
import { RecordParser } from './record-parser.js'

const CR = 0x0d
const BLANK_BYTES = [0x20, 0x09, CR, 0x0a, 0x1a]
const BOM = Buffer.of(0xef, 0xbb, 0xbf)
// Doubtful records come in runs, and each handover costs the kernel a walk over all the columns.
const RECORDS_PER_HANDOVER = 16

class DelimitedLoader {
  readonly #kernel: Kernel
  readonly #layout: DelimitedLayout
  readonly #report: LoadReport
  readonly #parser: RecordParser
  readonly #range: { start: Address; readonly end: Address; readonly last: boolean }
  #gathered = 0

  constructor(
    kernel: Kernel,
    layout: DelimitedLayout,
    range: { start: Address; end: Address; last: boolean },
    report: LoadReport,
  ) {
    this.#kernel = kernel
    this.#layout = layout
    this.#report = report
    this.#parser = new RecordParser(layout.dialect)
    this.#range = { ...range }
  }

  /** The rule by which the line at the current position is dropped, if any, and where the next line starts. */
  #droppedLine(bytes: Buffer): { rule: string; next: Address } | undefined {
    const { dialect, width, headerLine, dropEmptyRows } = this.#layout
    const { start, end } = this.#range
    let at = start
    let separators = 0
    for (; at < end && bytes[at] !== dialect.newline; at++) {
      if (bytes[at] === dialect.separator) separators++
      else if (!BLANK_BYTES.includes(bytes[at] as number)) break
    }
    if (at === end || bytes[at] === dialect.newline) {
      const next = Math.min(at + 1, end)
      if (separators === 0 && (width > 1 || dropEmptyRows)) return { rule: 'blank_line', next }
      // With spaces in it the row has values, and the kernel would have taken it.
      const isBare = bytes.subarray(start, at).every((byte) => byte === dialect.separator || byte === CR)
      return dropEmptyRows && isBare ? { rule: 'empty_row', next } : undefined
    }
    if (!headerLine || width === 1) return undefined
    at = bytes[start] === BOM[0] && BOM.compare(bytes, start, start + 3) === 0 ? start + 3 : start
    if (bytes[at] !== headerLine[0] || at + headerLine.length > end) return undefined
    if (bytes.compare(headerLine, 0, headerLine.length, at, at + headerLine.length) !== 0) return undefined
    at += headerLine.length
    while (at < end && bytes[at] === CR && dialect.newline !== CR) at++
    return at === end || bytes[at] === dialect.newline
      ? { rule: 'repeated_header', next: Math.min(at + 1, end) }
      : undefined
  }

  #gatherRecord(): void {
    const { wasm, words } = this.#kernel
    const parser = this.#parser
    let slot = (wasm.block.value >> 2) + 2 * this.#gathered * this.#layout.width
    for (let field = 0; field < this.#layout.width; field++) {
      const start = parser.fieldStart(field)
      words[slot++] = start
      words[slot++] = parser.unescapeField(field) - start
    }
    words[(wasm.lines.value >> 2) + wasm.rows.value + this.#gathered++] = this.#report.lines
    this.#report.countStrayQuotes(parser.strayQuotes)
  }

  /** Returns false when the block cannot be read any further. */
  #parseRecord(): boolean {
    const { bytes } = this.#kernel
    const [parser, report, range] = [this.#parser, this.#report, this.#range]
    const dropped = this.#droppedLine(bytes)
    if (dropped) {
      report.drop(dropped.rule, 1)
      report.lines++
      range.start = dropped.next
      return true
    }
    const verdict = parser.parse(bytes, range, this.#layout.width)
    if (verdict === 'ambiguous' || verdict === 'cut-off') report.fault = { kind: verdict, lines: parser.lines }
    if (verdict === 'incomplete' || report.fault) return false
    if (verdict === 'record') this.#gatherRecord()
    else
      report.reject(
        `${parser.fieldCount} fields, expected ${this.#layout.width}`,
        bytes.subarray(range.start, parser.next),
      )
    report.read++
    report.lines += parser.lines
    range.start = parser.next
    return true
  }

  /** Returns the address up to which the block was read. */
  load(useKernel: boolean): Address {
    const { wasm } = this.#kernel
    const [report, range] = [this.#report, this.#range]
    for (let readable = true; readable && range.start < range.end; ) {
      if (useKernel) {
        const before = wasm.rows.value
        range.start = wasm.appendDelimited(range.start, range.end, report.lines)
        report.read += wasm.rows.value - before
        report.lines += wasm.rows.value - before
      }
      for (let count = 0; readable && count < RECORDS_PER_HANDOVER && range.start < range.end; count++) {
        readable = this.#parseRecord()
      }
      wasm.appendBlock(this.#gathered)
      this.#gathered = 0
    }
    return range.start
  }
}

export function loadDelimited(
  kernel: Kernel,
  layout: DelimitedLayout,
  range: { start: Address; end: Address; last: boolean },
  report: LoadReport,
): Address {
  const { wasm } = kernel
  const { dialect, width, headerLine = new Uint8Array(0) } = layout
  const mostRows = Math.min(wasm.countByte(range.start, range.end, dialect.newline), (range.end - range.start) / width)
  wasm.beginTable(width, Math.floor(mostRows) + 1)
  wasm.setDialect(
    dialect.separator,
    dialect.newline,
    dialect.quoting !== 'none',
    kernel.place(headerLine),
    headerLine.length,
  )
  return new DelimitedLoader(kernel, layout, range, report).load(process.env.LAGOA_PARSER !== 'scalar')
}
