// A spreadsheet that opens text by the wrong separator puts each line in a cell, and saves it in quotes or padded with its own.
import { errorOf } from '../../../platform/index.js'
import type { ReadOptions } from '../read-options.js'
import type { Block } from '../table.js'
import { headRecords, newlineOf, SEPARATORS, take } from './header.js'
import { type Dialect, RecordParser } from './record-parser.js'

/** The spreadsheet's dialect. */
interface Resaved extends Dialect {
  /** It also cut lines at its own separator. */
  readonly isPadded: boolean
  /** The header's, from 1. */
  readonly line: number
}

const LONE_CELL = /^(?:"[^"\r\n]*(?:""[^"\r\n]*)*"|[^;\r\n]+(?=;)|[^,\r\n]+(?=,))(;*|,*)[\r\n]/
const NUMBER = /^[\d.]+$/
const DECIMAL_COMMA = /^(R\$)? *-?[\d.]+,\d+%?$/
const LINES_JUDGED = 30

const filled = (cells: readonly string[]): string[] => cells.slice(0, cells.findLastIndex(Boolean) + 1)

const lineEndIn = (bytes: Buffer): number => bytes.indexOf('\n') + 1 || bytes.indexOf('\r') + 1

/**
 * Defined if the header is one cell that holds a table's line, and most of those below hold as many fields. Under a
 * title it must be named by `headerRow`, since it looks just like a second title or the first of a column of lists.
 */
export function resavedAs(start: Buffer, options: ReadOptions, label: string): Resaved | undefined {
  if (options.quoting || options.columns?.length === 1) return undefined
  const { headerRow = 1 } = options
  let head = start
  for (let line = 1; line < headerRow && lineEndIn(head) > 0; line++) head = head.subarray(lineEndIn(head))
  const lineEnd = lineEndIn(head)
  const [line, padding = ''] = LONE_CELL.exec(head.toString('latin1', 0, lineEnd)) ?? []
  if (!line) return undefined
  const newline = newlineOf(head)
  const dialectOf = (separator: string): Dialect => ({
    separator: separator.charCodeAt(0),
    newline,
    quoting: 'standard',
    trustQuotes: false,
  })
  const rowsOf = (bytes: Buffer, separator: string): (readonly string[])[] =>
    take(headRecords(bytes, dialectOf(separator), String), LINES_JUDGED).map(({ cells }) => cells)
  for (const inner of options.separator ? [options.separator] : SEPARATORS.filter((each) => line.includes(each))) {
    const outer = padding[0] ?? (inner === ';' ? ',' : ';')
    const rows = rowsOf(head, outer).map(filled)
    const text = rows.map((cells) => cells.join(outer)).join(String.fromCharCode(newline))
    const [names = [], ...below] = rowsOf(Buffer.from(text, 'latin1'), inner)
    const fits = below.map((cells) => cells.length === names.length)
    // One column of `1,5`, of `Silva, Ana` or of `PM2,5`.
    const isValue =
      names.every((name) => !/[a-z]{2}|^[a-z]$/i.test(name)) ||
      names.slice(1).every((name) => name.startsWith(' ')) ||
      (names.length === 2 && /\d,\d/.test(line))
    // Quotes that the header needs for its separators alone, the rows would need too.
    const isQuotedAlone = /^"[^"]*"[^"]*$/.test(line) && head[lineEnd + Number(head[lineEnd] === 0x0a)] !== 0x22
    const areRealCells =
      rows.filter((cells) => cells.length > 1 && !cells[0]?.includes(inner)).length * 2 >= rows.length
    const isTitle = isQuotedAlone || ((inner === ',' || inner === outer) && areRealCells)
    if (isValue || isTitle || !fits[0] || fits.filter(Boolean).length * 2 <= fits.length) continue
    const areNumbers = rows.slice(1).filter((cells) => DECIMAL_COMMA.test(cells.join(outer))).length * 2 > below.length
    if (areNumbers && !options.separator) throw errorOf('ambiguous-source', 'delimited.one-column-or-two', { label })
    return { ...dialectOf(outer), quoting: 'line', isPadded: padding !== '', line: headerRow }
  }
  return undefined
}

/** The text that the spreadsheet opened, line for line. */
export async function* restored(blocks: AsyncIterable<Block>, resaved: Resaved, label: string): AsyncGenerator<Buffer> {
  const parser = new RecordParser(resaved)
  const [separator, newline] = [String.fromCharCode(resaved.separator), String.fromCharCode(resaved.newline)]
  const padding = new RegExp(`(?<!${separator})${separator}*[\\r\\n]*$`)
  let line = 1
  for await (const block of blocks) {
    const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length)
    const text = bytes.toString('latin1')
    let lines = ''
    for (let start = 0; start < bytes.length; start = parser.next, line++) {
      parser.parseAny(bytes, start)
      const cells = filled(parser.values(text))
      // The `05` of `1,05` was saved as `5`.
      if (resaved.isPadded && line >= resaved.line && cells.some((cell, at) => at > 0 && NUMBER.test(cell)))
        throw errorOf('ambiguous-source', 'delimited.resaved', { label, line, separator })
      const ending = text[parser.next - 1] === newline ? newline : ''
      const whole = (): string => text.slice(start, parser.next).replace(padding, '')
      lines += (parser.strayQuotes > 0 ? whole() : cells.join(separator)) + ending
    }
    yield Buffer.from(lines, 'latin1')
  }
}
