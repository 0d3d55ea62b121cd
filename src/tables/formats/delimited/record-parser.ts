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
  /** No mode was declared, so a record whose quotes are flawed may be in another `Style`. */
  readonly guessesStyle?: boolean
  /** The row under the header, if it is a line of short dashes. */
  readonly ruler?: readonly string[]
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

/**
 * How other writers quote. A record is read so only if that leaves it flawless, and the standard does not.
 * - `spaced`: spaces may stand around the quotes, as in `SP, "Silva, Ana"`.
 * - `backslashed`: the same, with `\"` for a quote inside them.
 * - `enclosed`: a spreadsheet put the whole line in quotes, and doubled those that it had.
 */
type Style = 'spaced' | 'backslashed' | 'enclosed'

const STYLES = ['spaced', 'backslashed', 'enclosed'] as const
/** How a field spells the quotes in its value. */
const [PLAIN, DOUBLED, DOUBLED_TWICE, BACKSLASHED] = [0, 1, 2, 3]
const LINE_READINGS = ['line', 'eager', 'literal'] as const
const WRAPPED_READINGS = ['line', 'eager', 'stripped', 'literal'] as const
const QUOTE = 0x22
const BACKSLASH = 0x5c
const SPACE = 0x20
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

function unescaped(raw: string, spelling: number): string {
  if (spelling === BACKSLASHED)
    return raw.replace(/\\+"?/g, (run) => (run.endsWith('"') ? run.slice(run.length / 2) : run))
  return raw.replaceAll(spelling === DOUBLED ? '""' : '""""', '"')
}

/** Parses one record at a time. Its public fields describe the last one. */
export class RecordParser {
  #bytes: Uint8Array = new Uint8Array(0)
  #end = 0
  #width = 0
  /** Start, end and the spelling of quotes, for each field. */
  readonly #fields: number[] = []
  #open = false
  #strayAcrossLines = false

  fieldCount = 0
  /** Where the next record starts. */
  next = 0
  lines = 0
  strayQuotes = 0

  constructor(private readonly dialect: Dialect) {}

  #addField(start: number, end: number, spelling: number | boolean): void {
    const at = 3 * this.fieldCount++
    this.#fields[at] = start
    this.#fields[at + 1] = end
    this.#fields[at + 2] = Number(spelling)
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

  #pastSpaces(at: number): number {
    while (at < this.#end && this.#bytes[at] === SPACE && this.dialect.separator !== SPACE) at++
    return at
  }

  /** Adds the field whose value starts here, and returns where its closing quote ends, or -1. */
  #styledField(start: number, style: Style): number {
    const bytes = this.#bytes
    const size = style === 'enclosed' ? 2 : 1
    const areQuotes = (at: number): boolean =>
      at + size <= this.#end && bytes[at] === QUOTE && bytes[at + size - 1] === QUOTE
    let spelling = PLAIN
    for (let at = start; at < this.#end; at++) {
      if (bytes[at] === this.dialect.newline && ++this.lines > MAX_DOUBTFUL_LINES) return -1
      if (style === 'backslashed' && bytes[at] === BACKSLASH) {
        if (bytes[at + 1] === QUOTE) spelling = BACKSLASHED
        if (bytes[at + 1] === QUOTE || bytes[at + 1] === BACKSLASH) at++
      } else if (style !== 'backslashed' && areQuotes(at) && areQuotes(at + size)) {
        spelling = size === 1 ? DOUBLED : DOUBLED_TWICE
        at += 2 * size - 1
      } else if (bytes[at] === QUOTE) {
        this.#addField(start, at, spelling)
        return areQuotes(at) ? at + size : -1
      }
    }
    this.#open = true
    return -1
  }

  /** Whether the record is flawless in this style. */
  #scanStyled(start: number, style: Style): boolean {
    const [bytes, { separator, newline }, isEnclosed] = [this.#bytes, this.dialect, style === 'enclosed']
    this.fieldCount = this.strayQuotes = 0
    this.lines = 1
    this.#open = false
    if (isEnclosed && bytes[start] !== QUOTE) return false
    let hasQuotes = false
    let at = start + Number(isEnclosed)
    do {
      const opening = isEnclosed ? at + 1 : this.#pastSpaces(at)
      if (opening < this.#end && bytes[opening] === QUOTE && (!isEnclosed || bytes[at] === QUOTE)) {
        hasQuotes = true
        at = this.#styledField(opening + 1, style)
        if (at < 0) return false
        at = this.#pastSpaces(at)
      } else {
        const from = at
        while (at < this.#end && bytes[at] !== separator && bytes[at] !== newline && bytes[at] !== QUOTE) at++
        this.#addField(from, this.#withoutReturns(from, at), PLAIN)
      }
    } while (at < this.#end && bytes[at] === separator && ++at)
    if (isEnclosed && (at === this.#end || bytes[at++] !== QUOTE || bytes[at] === separator)) return false
    const delimiter = this.#delimiterAt(at)
    this.next = Math.min(delimiter + 1, this.#end)
    // Without quotes of its own, an enclosed line is as likely a note.
    return delimiter >= 0 && hasQuotes
  }

  #parseStyled(start: number, width: number, last: boolean): Verdict | undefined {
    for (const style of STYLES) {
      const isFlawless = this.#scanStyled(start, style)
      if (this.#open && !last) return 'incomplete'
      if (!isFlawless || this.fieldCount !== width) continue
      if (this.lines === 1 || this.dialect.trustQuotes) return 'record'
      if (this.#wholeLines(start, this.next, width) < 2 && this.#scanStyled(start, style)) return 'record'
    }
    return undefined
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
    let verdict = standard ? this.#parseAcrossLines(start, width, last) : undefined
    if (this.dialect.guessesStyle && verdict !== 'incomplete' && (verdict !== 'record' || this.strayQuotes > 0))
      verdict = this.#parseStyled(start, width, last) ?? this.#parseAcrossLines(start, width, last)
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
    const reading = this.dialect.quoting === 'standard' ? 'multiline' : 'line'
    this.#scan(start, reading)
    if (this.dialect.guessesStyle && (this.strayQuotes > 0 || this.fieldCount === 1)) {
      const styles = this.strayQuotes > 0 ? STYLES : (['enclosed'] as const)
      const fits = (style: Style): boolean =>
        this.#scanStyled(start, style) && (style !== 'enclosed' || this.fieldCount > 1)
      // With no width to go by, a record of several lines might swallow rows.
      if (styles.some((style) => fits(style) && this.lines === 1)) return
      this.#scan(start, reading)
    }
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

  /** Where a field's value ends, after its quotes are unescaped in place. Call it once for each field. */
  unescapeField(index: number): number {
    const end = this.#fields[3 * index + 1] as number
    const spelling = this.#fields[3 * index + 2]
    if (!spelling) return end
    const bytes = this.#bytes
    let to = this.fieldStart(index)
    if (spelling !== DOUBLED) {
      const raw = Buffer.from(bytes.buffer, bytes.byteOffset + to, end - to)
      return to + raw.write(unescaped(raw.toString('latin1'), spelling), 'latin1')
    }
    for (let from = to; from < end; from += bytes[to++] === QUOTE ? 2 : 1) bytes[to] = bytes[from] as number
    return to
  }

  /** Each field's value, cut from the same bytes as a string of one character each, which starts at `offset`. */
  values(text: string, offset = 0): string[] {
    const values: string[] = []
    for (let at = 0; at < 3 * this.fieldCount; at += 3) {
      const raw = text.slice((this.#fields[at] as number) - offset, (this.#fields[at + 1] as number) - offset)
      const spelling = this.#fields[at + 2]
      values.push(spelling ? unescaped(raw, spelling) : raw)
    }
    return values
  }
}
