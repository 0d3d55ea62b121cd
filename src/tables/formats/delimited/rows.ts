// Delimited text as rows of cells, for reports, whose lines differ in width. Tables go through the kernel instead.
import { isAscii } from 'node:buffer'
import type { SourceRow } from '../cells.js'
import { decodeText } from '../encoding.js'
import { isEmptyRow } from '../filler-rows.js'
import type { Block, BlockSupply } from '../table.js'
import { recordError } from './faults.js'
import { type Dialect, RecordParser } from './record-parser.js'

export const OWN_MEMORY: BlockSupply = {
  blockBytes: 1 << 18,
  take: async (bytes) => Buffer.alloc(bytes),
  giveBack() {},
}

/** Rows that are soon let go cost the collector nothing. */
const ROWS_PER_BATCH = 512

/** Twice as fast as `split`. */
function fieldsOf(line: string, separator: string, width: number): string[] {
  const fields = new Array<string>(width)
  let [count, start] = [0, 0]
  for (let end = line.indexOf(separator); end >= 0; end = line.indexOf(separator, start)) {
    fields[count++] = line.slice(start, end)
    start = end + 1
  }
  fields[count++] = line.slice(start)
  if (count < width) fields.length = count
  return fields
}

export async function* textRows(
  blocks: AsyncIterable<Block>,
  { dialect, width, label, lastRow = Infinity }: { dialect: Dialect; width: number; label: string; lastRow?: number },
): AsyncGenerator<SourceRow[]> {
  const parser = new RecordParser(dialect)
  const [separator, newline] = [String.fromCharCode(dialect.separator), String.fromCharCode(dialect.newline)]
  let [open, line] = [Buffer.alloc(0), 1]
  for await (const { bytes: own, encoding, last } of blocks) {
    const bytes = Buffer.concat([open, own])
    const text = bytes.toString('latin1')
    const decoded = (own: Buffer): string => decodeText(own, encoding).replaceAll('\0', '')
    const decode = (cell: string): string => (/[^\t-~]/.test(cell) ? decoded(Buffer.from(cell, 'latin1')) : cell)
    const needsDecoding = !isAscii(bytes) || bytes.includes(0)
    // Decoding costs far less for a block than for each of its cells.
    const texts = (needsDecoding ? decoded(bytes) : text).split(newline)
    const [rows, firstLine]: [SourceRow[], number] = [[], line]
    let start = 0
    while (start < bytes.length) {
      let end = text.indexOf(newline, start) + 1 || bytes.length
      let lines = 1
      const whole = texts[line - firstLine] as string
      const content = whole.endsWith('\r') ? whole.replace(/(?<!\r)\r+$/, '') : whole
      const isQuoted = dialect.quoting !== 'none' && content.includes('"') && line <= lastRow
      let cells = isQuoted ? [] : fieldsOf(content, separator, width)
      let isCut = last && end === bytes.length && !text.endsWith(newline) && cells.length < width
      if (isQuoted) {
        const verdict = parser.parse(bytes, { start, end: bytes.length, last }, width)
        if (verdict === 'incomplete') break
        if (verdict === 'ambiguous') throw recordError(label, line, { kind: verdict, lines: parser.lines })
        cells = needsDecoding ? parser.values(text).map(decode) : parser.values(text)
        ;[end, lines, isCut] = [parser.next, parser.lines, verdict === 'cut-off']
      }
      if (line > lastRow) rows.push({ line, dropped: 'after_last_row' })
      else if (!isEmptyRow(cells, width, dialect.ruler) || bytes.subarray(start, end).includes(0))
        rows.push({ line, cells, isCut })
      else rows.push({ line, dropped: cells.length > 1 ? 'empty_row' : 'blank_line' })
      start = end
      line += lines
      if (rows.length === ROWS_PER_BATCH) yield rows.splice(0)
    }
    open = bytes.subarray(start)
    yield rows
  }
}
