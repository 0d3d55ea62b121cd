// The tolerant parser, which defines each quoting mode. The kernel takes only the records on which it cannot differ.
import { MAX_COLUMNS, MAX_RECORD_BYTES } from '../limits.js'
import type { Quoting } from '../read-options.js'

export interface Dialect {
  readonly separator: number
  /** LF, after any number of CRs; or CR, in a file that has no LF. */
  readonly newline: number
  readonly quoting: Quoting
  readonly trustQuotes: boolean
  /** The writer puts quotes around values without doubling those inside them, and may lose one. */
  readonly wrapsValues?: boolean
}

export type Verdict =
  | 'record'
  /** No reading gives the expected number of fields. */
  | 'ragged'
  /** A quote is open where the bytes end, and more will come. */
  | 'incomplete'
  /** Either one record with line breaks in a field, or several records with stray quotes. */
  | 'ambiguous'
  /** The file ends in the middle of this record. */
  | 'cut-off'

/**
 * - `multiline`: RFC 4180, except that a quote which neither ends the field nor is doubled is text.
 * - `line`: the same within one line; a field that is still open ends with the line.
 * - `eager`: as `line`, but a doubled quote before a separator ends the field, as in `"1/2"";`.
 * - `literal`: a field whose quotes do not pair up is read as if quotes were text.
 * - `stripped`: every separator ends a field, which loses a quote at either end.
 */
type Reading = 'multiline' | 'line' | 'eager' | 'literal' | 'stripped'

const LINE_READINGS = ['line', 'eager', 'literal'] as const
const WRAPPED_READINGS = ['line', 'eager', 'stripped', 'literal'] as const
const QUOTE = 0x22
const CR = 0x0d
const LF = 0x0a
// This many line breaks in a record with a stray quote, or with too many fields, mean that a quote was left open.
// Without the bound, each line of such a file would be scanned to the end of the block.
const MAX_DOUBTFUL_LINES = 64

/** Where a line ends without its line break. */
export function contentEnd(bytes: Uint8Array, start: number, end: number): number {
  while (end > start && (bytes[end - 1] === CR || bytes[end - 1] === LF)) end--
  return end
}

/** Parses one record at a time. Its public fields describe the last one. */
export class RecordParser {
  #bytes: Uint8Array = new Uint8Array(0)
  #end = 0
  #width = 0
  /** Start, end and whether quotes are doubled, for each field. */
  readonly #fields: number[] = []
  #open = false
  #strayAcrossLines = false

  fieldCount = 0
  /** Where the next record starts. */
  next = 0
  lines = 0
  strayQuotes = 0

  constructor(private readonly dialect: Dialect) {}

  #addField(start: number, end: number, doubled: boolean): void {
    const at = 3 * this.fieldCount++
    this.#fields[at] = start
    this.#fields[at + 1] = end
    this.#fields[at + 2] = Number(doubled)
  }

  #withoutReturns(start: number, end: number): number {
    while (end > start && this.#bytes[end - 1] === CR) end--
    return end
  }

  /** The delimiter at this position, past any CRs before a line's end, or -1. */
  #delimiterAt(at: number): number {
    const { separator, newline } = this.dialect
    if (at < this.#end && this.#bytes[at] === separator) return at
    while (at < this.#end && this.#bytes[at] === CR && newline !== CR) at++
    return at >= this.#end || this.#bytes[at] === newline ? at : -1
  }

  #plainField(start: number): number {
    const { separator, newline, quoting } = this.dialect
    const bytes = this.#bytes
    let at = start
    for (; at < this.#end && bytes[at] !== separator && bytes[at] !== newline; at++) {
      if (bytes[at] === QUOTE && quoting !== 'none') this.strayQuotes++
    }
    const endsLine = at >= this.#end || bytes[at] === newline
    this.#addField(start, endsLine ? this.#withoutReturns(start, at) : at, false)
    return at
  }

  #strippedField(start: number): number {
    const delimiter = this.#plainField(start)
    const at = 3 * (this.fieldCount - 1)
    const end = this.#fields[at + 1] as number
    const isClosed = end > start + 1 && this.#bytes[end - 1] === QUOTE
    this.#fields[at] = start + 1
    this.#fields[at + 1] = end - Number(isClosed)
    // A pair around the value is no stray.
    if (isClosed) this.strayQuotes -= 2
    return delimiter
  }

  #quotedField(start: number, reading: Reading): number {
    if (reading === 'stripped') return this.#strippedField(start)
    const bytes = this.#bytes
    const { newline } = this.dialect
    const firstLine = this.lines
    let strays = 0
    let doubled = false
    let at = start + 1
    for (; at < this.#end; at++) {
      if (bytes[at] === newline) {
        const isDoubtful = strays > 0 || this.fieldCount >= this.#width
        if (reading !== 'multiline' || (isDoubtful && this.lines > MAX_DOUBTFUL_LINES)) break
        this.lines++
      }
      if (bytes[at] !== QUOTE) continue
      const delimiter = this.#delimiterAt(at + 1)
      if (delimiter >= 0) {
        this.strayQuotes += strays
        this.#strayAcrossLines ||= strays > 0 && this.lines > firstLine
        this.#addField(start + 1, at, doubled && strays === 0)
        return delimiter
      }
      const isPair = strays === 0 && bytes[at + 1] === QUOTE && !(reading === 'eager' && this.#delimiterAt(at + 2) >= 0)
      if (isPair) {
        doubled = true
        at++
      } else if (reading === 'literal') break
      else strays++
    }
    if (reading === 'literal') return this.#plainField(start)
    this.#open = true
    this.strayQuotes += strays + 1
    // In `"Spin-off" da empresa` the first quote belongs to the text.
    const isText = strays > 0 && !this.dialect.wrapsValues
    this.#addField(isText ? start : start + 1, this.#withoutReturns(start + 1, at), doubled && strays === 0)
    return at
  }

  #scan(start: number, reading: Reading): void {
    const { separator, quoting } = this.dialect
    this.fieldCount = this.strayQuotes = 0
    this.lines = 1
    this.#open = this.#strayAcrossLines = false
    let at = start
    do {
      const isQuoted = quoting !== 'none' && at < this.#end && this.#bytes[at] === QUOTE
      at = isQuoted ? this.#quotedField(at, reading) : this.#plainField(at)
    } while (at < this.#end && this.#bytes[at] === separator && ++at)
    this.next = Math.min(at + 1, this.#end)
  }

  /** Takes the first reading of one line that has `width` fields, or else leaves the plain one. */
  #scanLine(start: number, width: number): boolean {
    for (const reading of this.dialect.wrapsValues ? WRAPPED_READINGS : LINE_READINGS) {
      this.#scan(start, reading)
      if (this.fieldCount === width) return true
    }
    this.#scan(start, 'line')
    return false
  }

  #separatorsIn(start: number, end: number): number {
    let count = 0
    for (let at = start; at < end; at++) if (this.#bytes[at] === this.dialect.separator) count++
    return count
  }

  /** How many of a record's lines would be whole records by themselves, counted up to two. */
  #wholeLines(start: number, end: number, width: number): number {
    let whole = 0
    for (let at = start; at < end && whole < 2; at = this.next) {
      if (this.#scanLine(at, width) || this.#separatorsIn(at, this.next) === width - 1) whole++
    }
    return whole
  }

  /** Undefined when the record is better read line by line. */
  #parseAcrossLines(start: number, width: number, last: boolean): Verdict | undefined {
    const end = this.#end
    this.#end = Math.min(end, start + MAX_RECORD_BYTES)
    this.#scan(start, 'multiline')
    const tooLong = this.#end < end && this.next === this.#end
    this.#end = end
    if (tooLong) return undefined
    if (this.#open) return this.next === end && !last ? 'incomplete' : undefined
    const fits = this.fieldCount === width
    if (this.lines === 1) return fits ? 'record' : undefined

    const [hasStrays, next] = [this.#strayAcrossLines, this.next]
    if (hasStrays && (!fits || this.#scanLine(start, width))) return undefined
    const wholeLines = fits && this.dialect.trustQuotes ? 0 : this.#wholeLines(start, next, width)
    if (!fits && wholeLines > 0) return undefined
    this.#scan(start, 'multiline')
    return !fits ? 'ragged' : wholeLines > 1 ? 'ambiguous' : 'record'
  }

  /** Reads the record at `start`, expecting `width` fields. `last` says that nothing follows `end`. */
  parse(bytes: Uint8Array, range: { start: number; end: number; last: boolean }, width: number): Verdict {
    const { start, end, last } = range
    this.#bytes = bytes
    this.#end = end
    this.#width = width
    const standard = this.dialect.quoting === 'standard'
    const verdict = standard ? this.#parseAcrossLines(start, width, last) : undefined
    if (verdict && verdict !== 'ragged') return verdict
    const fits = verdict === undefined && this.#scanLine(start, width)
    const unterminated = this.next === end && bytes[end - 1] !== this.dialect.newline
    const endsInQuotes = standard && this.#open && bytes[this.fieldStart(this.fieldCount - 1) - 1] === QUOTE
    if (unterminated && (this.fieldCount < width || endsInQuotes)) return 'cut-off'
    return fits ? 'record' : 'ragged'
  }

  /** Reads a record whose width is not known, such as a header. */
  parseAny(bytes: Uint8Array, start: number): void {
    this.#bytes = bytes
    this.#end = bytes.length
    this.#width = MAX_COLUMNS
    this.#scan(start, this.dialect.quoting === 'standard' ? 'multiline' : 'line')
    if (this.#open || this.#strayAcrossLines) this.#scan(start, 'literal')
  }

  /** Makes one field of the one at `index` and the `more` after it, with the separators between them. */
  joinFields(index: number, more: number): void {
    this.#fields[3 * index + 1] = this.#fields[3 * (index + more) + 1] as number
    this.#fields.copyWithin(3 * (index + 1), 3 * (index + 1 + more), 3 * this.fieldCount)
    this.fieldCount -= more
  }

  fieldStart(index: number): number {
    return this.#fields[3 * index] as number
  }

  /** Where a field's value ends, after its doubled quotes are halved in place. Call it once for each field. */
  unescapeField(index: number): number {
    const end = this.#fields[3 * index + 1] as number
    if (!this.#fields[3 * index + 2]) return end
    const bytes = this.#bytes
    let to = this.fieldStart(index)
    for (let from = to; from < end; from += bytes[to++] === QUOTE ? 2 : 1) bytes[to] = bytes[from] as number
    return to
  }

  /** Each field's value, cut from the same bytes as a string of one character each, which starts at `offset`. */
  values(text: string, offset = 0): string[] {
    const values: string[] = []
    for (let at = 0; at < 3 * this.fieldCount; at += 3) {
      const raw = text.slice((this.#fields[at] as number) - offset, (this.#fields[at + 1] as number) - offset)
      values.push(this.#fields[at + 2] ? raw.replaceAll('""', '"') : raw)
    }
    return values
  }
}
