import { isAscii } from 'node:buffer'
import { errorOf, type Message, msg } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import { newlineOf } from '../delimited/header.js'
import { firstLines } from '../delimited/last-row.js'
import { contentEnd } from '../delimited/record-parser.js'
import { lineBlocks, readHead } from '../delimited/table.js'
import { decodeText, type EncodingDetector, hasWideCharacters, type Utf16 } from '../encoding.js'
import type { ReadOptions } from '../read-options.js'
import type { Block, Doubt, Table } from '../table.js'
import { endOf, type FixedField } from './layout.js'

const SAMPLE_LINES = 500

/** Counts the lines that end before the layout does, as the blocks go by. */
class ShortLines {
  count = 0
  first = 0
  #line: number

  constructor(
    readonly end: number,
    readonly newline: number,
    firstLine: number,
    readonly usual: number | undefined,
  ) {
    this.#line = firstLine
  }

  add(block: Block): void {
    const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length)
    const mayBeWide = block.encoding.startsWith('utf-8') && !isAscii(bytes)
    for (let start = 0, next = 0; start < bytes.length; start = next, this.#line++) {
      next = bytes.indexOf(this.newline, start) + 1 || bytes.length
      const end = contentEnd(bytes, start, next)
      let length = end - start
      if (mayBeWide && length !== this.usual && hasWideCharacters(bytes.subarray(start, end), block.encoding))
        for (let at = start; at < end; at++) if (((bytes[at] as number) & 0xc0) === 0x80) length--
      if (length >= this.end || bytes.subarray(start, end).every((byte) => byte <= 0x20)) continue
      if (this.count++ === 0) this.first = this.#line
    }
  }
}

/** A layout may leave out the last fields. Then the lines show their own length, if they agree on one. */
function longestLine(lines: readonly (readonly string[])[], end: number): number {
  const longer = lines.filter((line) => line.findLastIndex((character) => character !== ' ') >= end)
  if (longer.length * 2 <= lines.length) return end
  const usual = lines.map(({ length }) => length).sort((a, b) => a - b)[lines.length >> 1] as number
  return lines.filter(({ length }) => length === usual).length * 2 > lines.length ? usual : Number.MAX_SAFE_INTEGER
}

/** In characters or in bytes. The last of the lines may be cut. */
function usualLength(lines: readonly (readonly string[])[], end: number): number | undefined {
  const lengths = lines
    .slice(0, lines.length > 2 ? -1 : undefined)
    .map((line) => [line.length, Buffer.byteLength(line.join(''))])
  return lengths[0]?.find((length) => length >= end && lengths.every((each) => each.includes(length)))
}

const cellsOf = (lines: readonly (readonly string[])[], { start, width }: FixedField): string[] =>
  lines.map((line) =>
    line
      .slice(start - 1, start - 1 + width)
      .join('')
      .trim(),
  )

/** `1.234` beside `100` in a field with no decimals is a thousand, and is left to the column's inference. */
function isGrouped(cells: readonly string[]): boolean {
  const filled = cells.filter((cell) => /\d/.test(cell))
  const points = new Set(filled.map((cell) => cell.split('.').length))
  return (points.size > 1 || points.has(3)) && filled.every((cell) => /^-?(0|[1-9]\d{0,2}(\.\d{3})*)$/.test(cell))
}

export async function openFixed(
  source: ByteStream,
  layout: readonly FixedField[],
  options: ReadOptions,
  context: { label: string; detector: EncodingDetector; utf16?: Utf16 },
): Promise<Table> {
  const { label, detector } = context
  const head = await readHead(source, label, options)
  const newline = newlineOf(head)
  const { headerRow = 0, headerRows = 1 } = options
  const above = headerRow && headerRow + headerRows - 1
  let bodyStart = 0
  for (let line = 0; line < above; line++) bodyStart = head.indexOf(newline, bodyStart) + 1 || head.length
  const lines = decodeText(head.subarray(bodyStart), detector.peek(head, head))
    .split(String.fromCharCode(newline), SAMPLE_LINES)
    .filter((line) => line.trim() !== '')
    .map((line) => [...line.replaceAll('\r', '')])
  const fields = layout.map((field) =>
    field.decimals === 0 && isGrouped(cellsOf(lines, field)) ? { ...field, decimals: undefined } : field,
  )
  const end = endOf(fields)
  if (!head.includes(newline) && (lines[0]?.length ?? 0) >= 2 * end)
    throw errorOf('ambiguous-source', 'fixed.no-line-breaks', { label, end })
  const longest = longestLine(lines, end)
  const usual = usualLength(lines, end)
  const short = new ShortLines(end, newline, above + 1, usual)
  const doubt = (message: Message): Doubt => ({ kind: 'doubtful-shape', ...message })
  source.skip(bodyStart)
  return {
    label,
    columns: fields.map(({ name, text }) => ({ header: name, ...(text && { isText: true }) })),
    layout: { kind: 'values', width: fields.length, fixed: { fields, newline, longest, usual } },
    firstLine: above + 1,
    preamble: Math.max(0, headerRow - 1),
    sample(column) {
      const field = fields[column] as FixedField
      const cells = cellsOf(lines, field)
      // Numbers have their own spelling, which says nothing of the text beside them.
      return field.decimals === undefined ? cells : cells.filter((cell) => !/^[-+]?\d*(\.\d*)?[-+]?$/.test(cell))
    },
    async *blocks(supply) {
      const blocks = lineBlocks(source, supply, { label, newline, lineBytes: lines[0]?.length ?? end, detector })
      for await (const block of firstLines(blocks, newline, (options.lastRow ?? Infinity) - above)) {
        short.add(block)
        yield block
      }
    },
    get detected() {
      return { format: 'fixed' as const, encoding: context.utf16 ?? detector.detected(head), headerRow }
    },
    doubts: () => [
      ...(longest > end ? [doubt(msg('fixed.long-lines', { label, end }))] : []),
      ...(short.count > 0
        ? [doubt(msg('fixed.short-lines', { label, end, count: short.count, first: short.first }))]
        : []),
      ...detector.doubts(label),
    ],
  }
}
