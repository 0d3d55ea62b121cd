// Turns a station's lines into rows of cells. A year has a hundred million cells, so the usual line is never a string.
import { DAMAGED_FILE_HINT, errorOf, type LagoaError, type Message, msg } from '../../platform/index.js'
import { MEASURES, MISSING } from './columns.js'
import { DAY_MINUTES, dayOf, type MomentSet, minuteOf } from './moments.js'
import type { RowBuffer } from './row-buffer.js'
import { isNumber, type StationHead } from './station-head.js'

const [LF, CR, COMMA, MINUS, ZERO, NINE, COLON, SEMICOLON] = [10, 13, 44, 45, 48, 57, 58, 59]
const NAMES = [...MEASURES.keys()]
const FIELDS = NAMES.length + 2
const DATE_BYTES = 10
/** Its cells fit in what `RowBuffer` keeps free. */
export const MAX_LINE_BYTES = 4096
/** As 32 bits, lowest byte first. */
const [NINES, UTC] = [0x39393939, 0x43545520]
const MICROS_PER_MINUTE = 60e6

function cellsOf(texts: readonly string[]): Buffer {
  return Buffer.concat(
    texts.flatMap((text) => {
      const [length, bytes] = [Buffer.alloc(4), Buffer.from(text)]
      length.writeInt32LE(bytes.length || -1)
      return [length, bytes]
    }),
  )
}

export class StationLines {
  /** Rows of another year than the file's. */
  strays = 0
  readonly #seen: MomentSet
  readonly #rows: RowBuffer
  readonly #facts: Buffer
  readonly #isUsualLayout: boolean
  readonly #firstDay: number
  readonly #lastDay: number
  #line: number
  #bytes: Buffer = Buffer.alloc(0)
  #view: DataView = new DataView(new ArrayBuffer(0))
  /** The last date that was read: its ten bytes, and its day. */
  readonly #date = { first: 0, second: 0, third: 0, day: undefined as number | undefined }

  constructor(
    private readonly label: string,
    private readonly head: StationHead,
    context: { seen: MomentSet; rows: RowBuffer; year: number },
  ) {
    this.#seen = context.seen
    this.#rows = context.rows
    this.#facts = cellsOf(head.facts)
    this.#isUsualLayout = head.endsInSeparator && head.places.every((place, at) => place === at + 2)
    this.#firstDay = dayOf(`${context.year}-01-01`) as number
    this.#lastDay = dayOf(`${context.year}-12-31`) as number
    this.#line = head.line
  }

  fault(cause: Message, code: 'corrupt-source' | 'truncated-source' = 'corrupt-source'): LagoaError {
    return errorOf(code, 'inmet.at-line', { label: this.label, line: this.#line + 1, cause }, DAMAGED_FILE_HINT)
  }

  /** Completes a row whose measures end at `to`. */
  #keep(to: number, day: number, minute: number): void {
    const rows = this.#rows
    const micros = (day * DAY_MINUTES + minute) * MICROS_PER_MINUTE
    if (!this.#seen.add(day, minute)) {
      const moment = new Date(micros / 1000).toISOString().slice(0, 16).replace('T', ' ')
      throw this.fault(msg('inmet.repeated-moment', { code: this.head.code, moment }))
    }
    if (day < this.#firstDay || day > this.#lastDay) this.strays++
    const high = Math.floor(micros / 2 ** 32)
    rows.view.setInt32(to, 8, true)
    rows.view.setUint32(to + 4, micros - high * 2 ** 32, true)
    rows.view.setInt32(to + 8, high, true)
    rows.bytes.set(this.#facts, to + 12)
    rows.endRow(to + 12 + this.#facts.length, this.#line + 1)
  }

  #dayAt(at: number): number | undefined {
    const [view, date] = [this.#view, this.#date]
    const [first, second, third] = [view.getInt32(at), view.getInt32(at + 4), view.getInt16(at + 8)]
    if (first === date.first && second === date.second && third === date.third) return date.day
    const day = dayOf(this.#bytes.toString('latin1', at, at + DATE_BYTES))
    return Object.assign(date, { first, second, third, day }).day
  }

  /** Takes a line that is beyond doubt, and returns where the next starts. Otherwise it changes nothing, and returns 0. */
  #usualLine(start: number): number {
    const bytes = this.#bytes
    const view = this.#view
    if (start + DATE_BYTES + 12 > bytes.length || bytes[start + DATE_BYTES] !== SEMICOLON) return 0
    const day = this.#dayAt(start)
    let at = start + DATE_BYTES + 1
    const tens = ((bytes[at++] as number) - ZERO) >>> 0
    const units = ((bytes[at++] as number) - ZERO) >>> 0
    const hasColon = bytes[at] === COLON
    if (hasColon) at++
    if (bytes[at++] !== ZERO || bytes[at++] !== ZERO || day === undefined) return 0
    if (!hasColon && view.getInt32(at, true) === UTC) at += 4
    if (bytes[at++] !== SEMICOLON || units > 9 || 10 * tens + units > 23) return 0

    const { bytes: out, view: outView } = this.#rows
    const limit = Math.min(bytes.length, start + MAX_LINE_BYTES)
    let to = this.#rows.length
    let measured = 0
    for (let measure = 0; measure < NAMES.length; measure++) {
      const [from, cell] = [at, to]
      let marks = 0
      let comma = false
      to += 4
      for (; ; at++) {
        if (at >= limit) return 0
        const byte = bytes[at] as number
        if (byte < ZERO || byte > NINE) {
          if (byte === SEMICOLON) break
          if (byte === COMMA ? comma : byte !== MINUS || at > from) return 0
          comma ||= byte === COMMA
          marks++
        }
        out[to++] = byte
      }
      const length = at++ - from
      outView.setInt32(cell, length || -1, true)
      if (length === 0) continue
      if (length === marks) return 0
      if (length < MISSING.length || bytes[from] !== MINUS) measured++
      else if (length > MISSING.length && bytes[from + 1] !== ZERO && view.getInt32(from + 1) !== NINES) measured++
      else if (length > MISSING.length) return 0
      else if (view.getInt32(from + 1) !== NINES) measured++
    }
    if (bytes[at] === CR) at++
    if (bytes[at] !== LF) return 0
    if (measured > 0) this.#keep(to, day, 60 * (10 * tens + units))
    else this.#rows.drop('no_measure')
    return at + 1
  }

  /** Defines how a line is read. */
  #anyLine(text: string): void {
    const fields = text.split(';').map((field) => field.trim())
    if (fields.every((field) => field === '' || field === '\x1a')) {
      this.#rows.drop(fields.length > 1 ? 'empty_row' : 'blank_line')
      return
    }
    const expected = FIELDS + Number(this.head.endsInSeparator)
    if (fields.length < expected && !text.endsWith('\n')) throw this.fault(msg('inmet.cut-line'), 'truncated-source')
    if (fields.length < expected || fields.length > FIELDS + 1 || fields[FIELDS])
      throw this.fault(msg('inmet.ragged-line', { found: fields.length, expected }))
    const [date = '', hour = ''] = fields
    const [day, minute] = [dayOf(date), minuteOf(hour)]
    if (day === undefined || minute === undefined)
      throw this.fault(msg('inmet.bad-moment', { text: JSON.stringify(`${date};${hour}`) }))
    const measures = this.head.places.map((place, at) => {
      const value = fields[place] as string
      if (value !== '' && !isNumber(value))
        throw this.fault(msg('inmet.bad-number', { text: JSON.stringify(value), column: NAMES[at] ?? '' }))
      return Number(value.replace(',', '.')) === Number(MISSING) ? MISSING : value
    })
    if (measures.every((value) => value === '' || value === MISSING)) this.#rows.drop('no_measure')
    else this.#keep(this.#rows.length + cellsOf(measures).copy(this.#rows.bytes, this.#rows.length), day, minute)
  }

  /** Reads whole lines until they end or the rows are full, and returns how many bytes that was. */
  read(bytes: Buffer): number {
    this.#bytes = bytes
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    let at = 0
    for (; at < bytes.length && !this.#rows.isFull; this.#line++) {
      const next = this.#isUsualLayout ? this.#usualLine(at) : 0
      const end = next || bytes.indexOf(LF, at) + 1 || bytes.length
      if (end - at > MAX_LINE_BYTES) throw this.fault(msg('inmet.long-line', { most: MAX_LINE_BYTES }))
      if (!next) this.#anyLine(bytes.toString('latin1', at, end))
      at = end
    }
    return at
  }
}
