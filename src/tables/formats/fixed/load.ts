// Cuts a block of fixed-width lines into the kernel's cells, on the thread that encodes it.

import { isAscii } from 'node:buffer'
import { type Message, msg } from '../../../platform/index.js'
import type { Address, Kernel } from '../../columnar/kernel.js'
import { contentEnd } from '../delimited/record-parser.js'
import { hasWideCharacters } from '../encoding.js'
import type { LoadReport } from '../load-report.js'
import { CELL_MARKS } from '../row-table.js'
import type { Block } from '../table.js'
import { type FixedField, type FixedLines, MAX_DECIMALS } from './layout.js'

const [END_OF_FILE, SPACE, PLUS, MINUS, POINT, ZERO] = [0x1a, 0x20, 0x2b, 0x2d, 0x2e, 0x30]
const WINDOW_BYTES = 192 << 10
const LEAST_ROWS = 32
const NULL = -1

const isSign = (byte: number | undefined): boolean => byte === MINUS || byte === PLUS

/** Writes cells as `appendValues` reads them. */
class CellWriter {
  readonly #view: DataView
  length = 0

  constructor(
    private readonly line: Buffer,
    private readonly out: Buffer,
  ) {
    this.#view = new DataView(out.buffer, out.byteOffset, out.length)
  }

  #end(size: number, mark = 0): void {
    this.#view.setInt32(this.length, size | (mark << 28), true)
    this.length += 4 + Math.max(size, 0)
  }

  #text(start: number, end: number): void {
    const line = this.line
    const out = this.out
    for (let from = start, to = this.length + 4; from < end; ) out[to++] = line[from++] as number
    this.#end(end - start)
  }

  /** False if it is not digits with, at most, a sign and a point. */
  #number(start: number, end: number, decimals: number): boolean {
    const line = this.line
    const out = this.out
    let to = this.length + 4
    // Mainframes write the sign last.
    const sign = isSign(line[start]) ? start++ : isSign(line[end - 1]) ? --end : start
    if (line[sign] === MINUS) out[to++] = MINUS
    let point = -1
    for (let at = start; at < end; at++) {
      const byte = line[at] as number
      if (byte === POINT && point < 0) point = at
      else if (byte < ZERO || byte > ZERO + 9) return false
    }
    if (end - start === Number(point >= 0)) return false
    const wholeEnd = point >= 0 ? point : end - decimals
    let from = start
    while (from < wholeEnd && line[from] === ZERO) from++
    if (from >= wholeEnd) out[to++] = ZERO
    while (from < wholeEnd) out[to++] = line[from++] as number
    from = point >= 0 ? point + 1 : wholeEnd
    if (from < end) out[to++] = POINT
    for (; from < end; from++) out[to++] = from < start ? ZERO : (line[from] as number)
    this.#end(to - this.length - 4, CELL_MARKS.number)
    return true
  }

  add(start: number, end: number, decimals: number): void {
    const line = this.line
    while (start < end && line[start] === SPACE) start++
    while (start < end && line[end - 1] === SPACE) end--
    // SAS writes a point for a missing number.
    if (start >= end || (decimals >= 0 && end - start === 1 && line[start] === POINT)) this.#end(NULL)
    else if (decimals < 0 || !this.#number(start, end, decimals)) this.#text(start, end)
  }
}

/** Where each character of a line of UTF-8 starts, and where the last ends. */
function characterStarts(bytes: Buffer, start: number, end: number): number[] {
  const starts: number[] = []
  for (let at = start; at < end; at++) if (((bytes[at] as number) & 0xc0) !== 0x80) starts.push(at)
  starts.push(end)
  return starts
}

/** A number that lost its last digits would be read as another. */
function cutNumber(fields: readonly FixedField[], length: number): FixedField | undefined {
  return fields.find(
    ({ start, width, decimals }) => decimals !== undefined && start <= length && length < start + width - 1,
  )
}

export function loadFixedLines(
  kernel: Kernel,
  layout: FixedLines,
  block: Block,
  report: LoadReport,
  hints: Address,
): void {
  const { wasm } = kernel
  const { fields, newline, longest, usual } = layout
  const bytes = Buffer.from(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length)
  const places = Int32Array.from(
    fields.flatMap(({ start, width, decimals }) => [start - 1, start - 1 + width, decimals ?? -1]),
  )
  const fieldsEnd = places.reduce((most, place, at) => (at % 3 === 1 ? Math.max(most, place) : most), 0)
  const mayBeWide = block.encoding.startsWith('utf-8') && !isAscii(bytes)
  const mostRowBytes = fields.reduce((sum, { width }) => sum + 8 + MAX_DECIMALS + Math.min(4 * width, bytes.length), 0)
  const out = Buffer.allocUnsafe(Math.max(WINDOW_BYTES, Math.min(LEAST_ROWS * mostRowBytes, 16 << 20)) + mostRowBytes)
  const cells = new CellWriter(bytes, out)
  let capacity = 1
  for (let at = bytes.indexOf(newline); at >= 0; at = bytes.indexOf(newline, at + 1)) capacity++
  wasm.beginTable(fields.length, capacity, hints)
  const window = wasm.allocate(out.length)
  const lines: number[] = []
  const flush = (): void => {
    out.copy(kernel.bytes, window, 0, cells.length)
    wasm.appendValues(window, lines.length - wasm.rows.value)
    cells.length = 0
  }

  const isInBytes = (start: number, end: number): boolean =>
    end - start === usual && places.every((place, at) => at % 3 === 2 || ((bytes[start + place] ?? 0) & 0xc0) !== 0x80)
  // Each is made once, since every line may need it.
  const reasons = new Map<number, Message>()
  for (let start = 0, next = 0; start < bytes.length; start = next, report.lines++) {
    next = bytes.indexOf(newline, start) + 1 || bytes.length
    const end = contentEnd(bytes, start, next)
    let filledEnd = end
    while (filledEnd > start && (bytes[filledEnd - 1] === SPACE || bytes[filledEnd - 1] === END_OF_FILE)) filledEnd--
    if (filledEnd === start) {
      report.drop('blank_line', 1)
      continue
    }
    const isWide = mayBeWide && hasWideCharacters(bytes.subarray(start, end), block.encoding) && !isInBytes(start, end)
    const starts = isWide ? characterStarts(bytes, start, end) : undefined
    const length = starts ? starts.length - 1 : end - start
    if (length < fieldsEnd && next === end) {
      report.fault = { kind: 'cut-off', lines: 1 }
      break
    }
    report.read++
    const cut = length < fieldsEnd && filledEnd === end ? cutNumber(fields, length) : undefined
    if (cut || length - (end - filledEnd) > longest) {
      const key = cut ? -length : length
      const reason =
        reasons.get(key) ??
        (cut ? msg('reject.cut-field', { length, name: cut.name }) : msg('reject.long-line', { length, longest }))
      reasons.set(key, reason)
      report.reject(reason, bytes.subarray(start, end))
      continue
    }
    for (let at = 0; at < places.length; at += 3) {
      const from = Math.min(places[at] as number, length)
      const to = Math.min(places[at + 1] as number, length)
      cells.add(
        starts ? (starts[from] as number) : start + from,
        starts ? (starts[to] as number) : start + to,
        places[at + 2] as number,
      )
    }
    lines.push(report.lines)
    if (cells.length > out.length - mostRowBytes) flush()
  }
  flush()
  kernel.words.set(lines, wasm.lines.value >> 2)
}
