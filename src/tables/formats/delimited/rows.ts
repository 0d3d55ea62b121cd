// Delimited text as rows of cells, for reports, whose lines differ in width. Tables go through the kernel instead.
import { isAscii } from 'node:buffer'
import type { SourceRow } from '../cells.js'
import { decodeText } from '../encoding.js'
import type { Block, BlockSupply } from '../table.js'
import { recordError } from './faults.js'
import { contentEnd, type Dialect, RecordParser } from './record-parser.js'

export const OWN_MEMORY: BlockSupply = {
  blockBytes: 1 << 18,
  take: async (bytes) => Buffer.alloc(bytes),
  giveBack() {},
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
    const decode = (cell: string): string =>
      /[^\t-~]/.test(cell) ? decodeText(Buffer.from(cell, 'latin1'), encoding).replaceAll('\0', '') : cell
    const needsDecoding = !isAscii(bytes) || bytes.includes(0)
    const rows: SourceRow[] = []
    let start = 0
    while (start < bytes.length) {
      let [end, lines] = [text.indexOf(newline, start) + 1 || bytes.length, 1]
      const content = text.slice(start, contentEnd(bytes, start, end))
      let cells = content.split(separator)
      let isCut = last && end === bytes.length && !text.endsWith(newline) && cells.length < width
      if (dialect.quoting !== 'none' && content.includes('"') && line <= lastRow) {
        const verdict = parser.parse(bytes, { start, end: bytes.length, last }, width)
        if (verdict === 'incomplete') break
        if (verdict === 'ambiguous') throw recordError(label, line, { kind: verdict, lines: parser.lines })
        ;[cells, end, lines, isCut] = [parser.values(text), parser.next, parser.lines, verdict === 'cut-off']
      }
      if (line > lastRow) rows.push({ line, dropped: 'after_last_row' })
      else if (cells.every((cell) => !/[^\s\cZ]/.test(cell)))
        rows.push({ line, dropped: cells.length > 1 ? 'empty_row' : 'blank_line' })
      else rows.push({ line, cells: needsDecoding ? cells.map(decode) : cells, isCut })
      start = end
      line += lines
    }
    open = bytes.subarray(start)
    yield rows
  }
}
