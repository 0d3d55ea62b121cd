// Fills the kernel's table from a block of delimited text: the kernel takes the clean records, the parser the rest.
import { msg, withoutAccents } from '../../../platform/index.js'
import type { Address, Kernel } from '../../columnar/kernel.js'
import { decodeText } from '../encoding.js'
import { headerIn, isEmptyRow } from '../filler-rows.js'
import { type LoadReport, wrongWidth } from '../load-report.js'
import type { Decoding } from '../read-options.js'
import type { Block, DelimitedLayout } from '../table.js'
import { contentEnd, RecordParser, type Verdict } from './record-parser.js'
import { addRejoined, type ColumnHabits, surplusHolders } from './surplus.js'

const QUOTE = 0x22
const CR = 0x0d
const END_OF_FILE = 0x1a
const BLANK_BYTES = [0x20, 0x09, CR, 0x0a, END_OF_FILE]
// Doubtful records come in runs, and each handover costs the kernel a walk over all the columns.
const RECORDS_PER_HANDOVER = 16
/** At the start of a row. The kernel has room for two spellings of each. */
const NAMES_LOOKED_FOR = 32
const WINDOW_BYTES = 256 << 10
const WINDOW_BYTES_PER_COLUMN = 512

type Filler = 'empty' | 'repeated' | 'reordered'

class DelimitedLoader {
  readonly #usualParser: RecordParser
  /** The one that read the last record. */
  #parser: RecordParser
  readonly #range: { start: Address; readonly end: Address; readonly last: boolean }
  #gathered = 0

  constructor(
    private readonly kernel: Kernel,
    private readonly layout: DelimitedLayout,
    range: { start: Address; end: Address; last: boolean },
    private readonly report: LoadReport,
    private readonly encoding: Decoding,
  ) {
    this.#parser = this.#usualParser = new RecordParser(layout.dialect)
    this.#range = { ...range }
  }

  /** Where the next line starts, if the one at the current position is blank. In a table of one column, that is a null. */
  #pastBlankLine(bytes: Buffer): Address | undefined {
    const { dialect, width, dropEmptyRows } = this.layout
    const { start, end } = this.#range
    let at = start
    for (; at < end && bytes[at] !== dialect.newline; at++)
      if (bytes[at] === dialect.separator || !BLANK_BYTES.includes(bytes[at] as number)) return undefined
    const isEndMark = bytes[start] === END_OF_FILE && start + 1 === end
    return width > 1 || isEndMark || dropEmptyRows ? Math.min(at + 1, end) : undefined
  }

  /** What the record that was just parsed is, unless it is data. */
  #fillerKind(bytes: Buffer): Filler | undefined {
    const { header, width, dropEmptyRows, dialect } = this.layout
    const [{ start }, parser] = [this.#range, this.#parser]
    if (width === 1 || !this.kernel.wasm.mayBeDropped(start, parser.next)) return undefined
    const cells = parser
      .values(bytes.toString('latin1', start, parser.next), start)
      .map((cell) => decodeText(Buffer.from(cell, 'latin1'), this.encoding))
    return isEmptyRow(cells, width, dialect.ruler)
      ? dropEmptyRows
        ? 'empty'
        : undefined
      : header && headerIn(cells, header)
  }

  #gatherRecord(): void {
    const { wasm, words } = this.kernel
    const parser = this.#parser
    let slot = (wasm.block.value >> 2) + 2 * this.#gathered * this.layout.width
    for (let field = 0; field < this.layout.width; field++) {
      const start = parser.fieldStart(field)
      words[slot++] = start
      words[slot++] = parser.unescapeField(field) - start
    }
    words[(wasm.lines.value >> 2) + wasm.rows.value + this.#gathered++] = this.report.lines
    this.report.countStrayQuotes(parser.strayQuotes)
  }

  /** Reads the ragged line again with its quotes as quotes, if they are flawless and give the right width. */
  #mendByQuotes(bytes: Buffer): Verdict {
    const { dialect, width } = this.layout
    // Only a short line can go on in the next. A long one would swallow it.
    const quoting = this.#parser.fieldCount < width ? 'standard' : 'line'
    const parser = new RecordParser({ ...dialect, quoting })
    const verdict = parser.parse(bytes, this.#range, width)
    if (verdict === 'incomplete') return verdict
    if (verdict !== 'record' || parser.strayQuotes > 0) return 'ragged'
    this.#parser = parser
    return verdict
  }

  #rejoinSurplus(bytes: Buffer, habits: readonly ColumnHabits[]): Verdict {
    const [parser, report, { start }] = [this.#parser, this.report, this.#range]
    const separator = String.fromCharCode(this.layout.dialect.separator)
    const line = decodeText(bytes.subarray(start, contentEnd(bytes, start, parser.next)), this.encoding)
    const holders = surplusHolders(line.split(separator), habits, separator)
    if (holders.length > 1) {
      const names = holders.map((column) => habits[column]?.header ?? msg('delimited.no-column'))
      report.fault = { kind: 'surplus', lines: 1, holders: names }
    }
    const [column = habits.length] = holders
    const header = habits[column]?.header
    if (report.fault || header === undefined) return 'ragged'
    parser.joinFields(column, parser.fieldCount - habits.length)
    report.rejoined = addRejoined(report.rejoined, { count: 1, rows: [{ line: report.lines, header }] })
    return 'record'
  }

  #parse(bytes: Buffer): Verdict | Filler {
    const { width, habits } = this.layout
    this.#parser = this.#usualParser
    const verdict = this.#parser.parse(bytes, this.#range, width)
    if (verdict === 'incomplete' || verdict === 'ambiguous') return verdict
    const filler = this.#fillerKind(bytes)
    // A last line of separators alone was not cut.
    if (
      verdict === 'cut-off' &&
      (filler !== 'empty' || bytes.subarray(this.#range.start, this.#parser.next).includes(QUOTE))
    )
      return verdict
    if (filler || verdict !== 'ragged' || !habits) return filler ?? verdict
    const byQuotes = this.#mendByQuotes(bytes)
    return byQuotes === 'ragged' && this.#parser.fieldCount > width ? this.#rejoinSurplus(bytes, habits) : byQuotes
  }

  /** Returns false when the block cannot be read any further. */
  #parseRecord(): boolean {
    const { bytes } = this.kernel
    const [report, range] = [this.report, this.#range]
    const next = this.#pastBlankLine(bytes)
    if (next !== undefined) {
      report.drop('blank_line', 1)
      report.lines++
      range.start = next
      return true
    }
    const verdict = this.#parse(bytes)
    const parser = this.#parser
    if (verdict === 'ambiguous' || verdict === 'cut-off' || verdict === 'reordered')
      report.fault = { kind: verdict, lines: parser.lines }
    if (verdict === 'incomplete' || report.fault) return false
    if (verdict === 'empty') report.drop('empty_row', 1)
    else if (verdict === 'repeated') report.drop('repeated_header', 1)
    else {
      if (verdict === 'record') this.#gatherRecord()
      else report.reject(wrongWidth(parser.fieldCount, this.layout.width), bytes.subarray(range.start, parser.next))
      report.read++
    }
    report.lines += parser.lines
    range.start = parser.next
    return true
  }

  /** Returns the address up to which the block was read. */
  load(useKernel: boolean): Address {
    const { wasm } = this.kernel
    const [report, range] = [this.report, this.#range]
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

function countLines(bytes: Buffer, newline: number): number {
  let lines = 1
  for (let at = bytes.indexOf(newline); at >= 0; at = bytes.indexOf(newline, at + 1)) lines++
  return lines
}

/** Passes whole lines through a small window of the kernel's memory. Returns how many bytes it read. */
export function loadDelimited(
  kernel: Kernel,
  layout: DelimitedLayout,
  block: Block,
  report: LoadReport,
  hints: Address,
): number {
  const { wasm } = kernel
  const { dialect, width, header = [] } = layout
  const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length)
  const mostRows = Math.floor(bytes.length / width) + 1
  wasm.beginTable(width, Math.min(mostRows, countLines(bytes, dialect.newline)), hints)
  wasm.setDialect(dialect.separator, dialect.newline, dialect.quoting !== 'none')
  for (const name of new Set(header.slice(0, NAMES_LOOKED_FOR).flatMap((each) => [each, withoutAccents(each)])))
    wasm.addHeaderName(kernel.place(Buffer.from(name)), Buffer.byteLength(name))
  const useKernel = process.env.LAGOA_PARSER !== 'scalar'
  const usualSize = Math.max(WINDOW_BYTES, WINDOW_BYTES_PER_COLUMN * width)
  let window = { start: 0, size: 0 }
  let done = 0
  for (let wanted = usualSize; done < bytes.length && !report.fault; ) {
    const end = bytes.indexOf(dialect.newline, done + wanted) + 1 || bytes.length
    const size = end - done
    if (size > window.size) window = { start: wasm.allocate(2 * size), size: 2 * size }
    const { start } = window
    bytes.copy(kernel.bytes, start, done, end)
    const range = { start, end: start + size, last: block.last && end === bytes.length }
    const read = new DelimitedLoader(kernel, layout, range, report, block.encoding).load(useKernel) - start
    done += read
    if (end === bytes.length) break
    // A quote is open at the window's end.
    wanted = Math.max(usualSize, 4 * (size - read))
  }
  return done
}
