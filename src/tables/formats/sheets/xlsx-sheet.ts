// The rows of one worksheet part.
import { msg } from '../../../platform/index.js'
import { asSubtotal, booleanCell, errorCell, isoCell, NO_RESULT, withSuperscript, writtenNumberCell } from './cells.js'
import { type NumberFormat, PLAIN_NUMBER } from './number-formats.js'
import { checkPlace, columnLetters, damaged, type SheetCell, type SheetRow, type Surveyor } from './workbook.js'
import { type SharedStrings, unescapeCell } from './xlsx-strings.js'
import { type Bytes, scanXml, type Tag, type XmlHandler, xmlPieces } from './xml.js'

export interface XlsxBook {
  readonly strings: SharedStrings
  /** By a cell's style. */
  readonly formats: readonly NumberFormat[]
  /** By a cell's style, and empty if none has one. */
  readonly indents: readonly (number | undefined)[]
  readonly from1904: boolean
  /** Its writer asked for every formula to be computed on opening, so it may not have done so itself. */
  readonly awaitsCalculation: boolean
  /** Set by a formula whose result shows that it did. */
  hasResults?: boolean
}

/** `AB12` is column 27. */
function columnOf(reference: string, start = 0): number {
  let column = 0
  for (let at = start; at < reference.length && reference.charCodeAt(at) > 64; at++)
    column = 26 * column + (reference.charCodeAt(at) & 31)
  return column - 1
}

const lineOf = (reference: string): number => Number(reference.replace(/^[a-z]+/i, ''))

/** Cells as the common programs write them, with no formula or entity. Once matched, their parts lie at known places. */
const PLAIN_CELLS =
  /(?:<c r="[A-Z]{1,3}\d+"(?: s="\d{1,9}")?(?: t="(?:s|n|inlineStr)")?(?:\/>|><v>[^<&]*<\/v><\/c>|><is><t(?: xml:space="preserve")?>[^<&]*<\/t><\/is><\/c>)){1,256}/y
/** Over cells, or over the column of an Excel table. */
const SUBTOTAL = /^SUBTOTAL\(\d+, ?(?:\$?([A-Z]{1,3})\$?\d|[^[]*\[[^[@]*\]\)$)/
const [SPACE, QUOTE, SLASH, ZERO, GREATER, LETTER_I, LETTER_S, LETTER_V] = [32, 34, 47, 48, 62, 105, 115, 118] as const

class SheetHandler implements XmlHandler {
  rows: SheetRow[] = []
  #inData = false
  #cells: SheetCell[] = []
  #indents: number[] | undefined
  #line = 0
  #lineIsStated = false
  #lastLine = 0
  #column = -1
  #type: string | undefined
  #style = 0
  #value = ''
  #hasValue = false
  #hasFormula = false
  #formula = ''
  #inFormula = false
  #isRaised = false
  #inValue = false
  #inPhonetics = false

  constructor(
    private readonly book: XlsxBook,
    private readonly label: string,
    private readonly surveyor: Surveyor | undefined,
  ) {}

  open(name: string, tag: Tag): void {
    if (!this.#inData) {
      if (name === 'sheetData') this.#inData = true
      else if (name === 'mergeCell') this.#merge(tag.attribute('ref') ?? '')
    } else if (name === 'c') this.#openCell(tag)
    else if (name === 'v' || name === 't') {
      this.#inValue = !this.#inPhonetics
      this.#hasValue = true
    } else if (name === 'row') {
      const stated = tag.attribute('r')
      this.#lineIsStated = stated !== undefined
      this.#line = stated === undefined ? this.#line + 1 : Number(stated)
      this.#column = -1
    } else if (name === 'f') {
      this.#hasFormula = this.#inFormula = true
      this.#formula = ''
    } else if (name === 'vertAlign') this.#isRaised = tag.attribute('val') === 'superscript'
    else if (name === 'is') this.#value = ''
    else if (name === 'rPh') this.#inPhonetics = true
  }

  shortcut(text: string, start: number): number {
    if (!this.#inData || !this.#lineIsStated || this.#inValue || this.#inPhonetics) return start
    PLAIN_CELLS.lastIndex = start
    if (!PLAIN_CELLS.test(text)) return start
    const end = PLAIN_CELLS.lastIndex
    for (let at = start; at < end; ) at = this.#plainCell(text, at)
    return end
  }

  /** Returns where the cell ends. It makes no string but the value, which is twice as fast as capturing the parts. */
  #plainCell(text: string, start: number): number {
    let at = start + '<c r="'.length
    this.#column = columnOf(text, at)
    while (text.charCodeAt(at++) !== QUOTE);
    this.#style = 0
    if (text.charCodeAt(at) === SPACE && text.charCodeAt(at + 1) === LETTER_S) {
      for (at += ' s="'.length; text.charCodeAt(at) !== QUOTE; at++)
        this.#style = 10 * this.#style + text.charCodeAt(at) - ZERO
      at++
    }
    const initial = text.charCodeAt(at) === SPACE ? text.charCodeAt(at + ' t="'.length) : 0
    this.#type = initial === LETTER_S ? 's' : initial === LETTER_I ? 'inlineStr' : 'n'
    if (initial) at += ' t=""'.length + this.#type.length
    if (text.charCodeAt(at) === SLASH) return at + '/>'.length
    const isInline = text.charCodeAt(at + '><'.length) !== LETTER_V
    at += isInline ? '><is><t'.length : '><v'.length
    while (text.charCodeAt(at++) !== GREATER);
    const end = text.indexOf('<', at)
    this.#value = text.slice(at, end)
    this.#hasFormula = false
    this.#closeCell()
    return end + (isInline ? '</t></is></c>' : '</v></c>').length
  }

  text(text: string): void {
    if (this.#inValue) this.#value = this.#isRaised ? withSuperscript(this.#value, text) : this.#value + text
    else if (this.#inFormula) this.#formula += text
  }

  close(name: string): void {
    if (!this.#inData) return
    if (name === 'v' || name === 't') this.#inValue = this.#isRaised = false
    else if (name === 'f') this.#inFormula = false
    else if (name === 'c') this.#closeCell()
    else if (name === 'row') this.#closeRow()
    else if (name === 'rPh') this.#inPhonetics = false
    else if (name === 'sheetData') this.#inData = false
  }

  #merge(range: string): void {
    const [from = '', to = from] = range.replaceAll('$', '').split(':')
    this.surveyor?.onMerge({ top: lineOf(from), bottom: lineOf(to), left: columnOf(from), right: columnOf(to) })
  }

  #openCell(tag: Tag): void {
    const reference = tag.attribute('r')
    this.#column = reference ? columnOf(reference) : this.#column + 1
    if (reference && !this.#lineIsStated) this.#line = lineOf(reference)
    this.#type = tag.attribute('t')
    this.#style = Number(tag.attribute('s') ?? 0)
    this.#value = ''
    this.#hasValue = this.#hasFormula = false
  }

  #closeCell(): void {
    if (this.surveyor?.isSettled(this.#column)) return
    const cell = this.#cell()
    if (cell === undefined) return
    checkPlace(this.#line, this.#column, this.label)
    if (this.#column < 0) throw damaged(this.label, msg('sheet.no-column', { row: this.#line }))
    if (this.#cells[this.#column] !== undefined)
      throw damaged(this.label, msg('sheet.cell-twice', { cell: this.#place() }))
    this.#cells[this.#column] = cell
    const indent = this.book.indents.length > 0 && this.book.indents[this.#style]
    if (!indent) return
    this.#indents ??= []
    this.#indents[this.#column] = indent
  }

  #closeRow(): void {
    if (this.#cells.length === 0) return
    if (!(this.#line > this.#lastLine))
      throw damaged(this.label, msg('sheet.rows-disordered', { row: String(this.#line), last: this.#lastLine }))
    this.rows.push({ line: this.#line, cells: this.#cells, indents: this.#indents })
    this.#indents = undefined
    this.#lastLine = this.#line
    this.#cells = []
  }

  #place(): string {
    return `${columnLetters(this.#column)}${this.#line}`
  }

  #cell(): SheetCell {
    const [value, type, book] = [this.#value, this.#type, this.book]
    const isText = type === 'str' || type === 'inlineStr'
    if (value === '') return this.#hasFormula && !(isText && this.#hasValue) ? NO_RESULT : undefined
    if (this.#hasFormula && value !== '0') book.hasResults = true
    if (isText) return unescapeCell(value)
    if (type === 's') {
      const text = book.strings.at(Number(value))
      if (text === undefined) throw damaged(this.label, msg('sheet.cell-text-missing', { cell: this.#place() }))
      return text || undefined
    }
    if (type === 'b') return booleanCell(/^\s*(1|true)/i.test(value))
    if (type === 'e') return errorCell(value)
    const format = book.formats[this.#style] ?? PLAIN_NUMBER
    if (type === 'd') return isoCell(value, format.kind)
    if (this.#hasFormula && book.awaitsCalculation && value === '0')
      return { kind: 'flawed', flaw: 'stale-result', text: value, value: { kind: 'number', text: value } }
    const cell = writtenNumberCell(value, format, book.from1904)
    const range = this.#hasFormula ? SUBTOTAL.exec(this.#formula) : null
    const isSubtotal = range !== null && (range[1] === undefined || columnOf(range[1]) === this.#column)
    return isSubtotal ? asSubtotal(cell) : cell
  }
}

/**
 * Cuts out the runs of rows whose cells all lie in settled columns. One search for any other cell is many times faster
 * than scanning them. XML that is spelt in another way than the common one is passed on whole.
 */
async function* withoutSettledRows(pieces: AsyncIterable<string>, surveyor: Surveyor): AsyncGenerator<string> {
  let held = ''
  let isPlain = true
  const named = new Set<string>()
  for await (const piece of pieces) {
    const text = held + piece
    // A search for the rare character alone is much faster.
    isPlain &&= !(text.includes('!') && text.includes('<!'))
    const [start, end] = [text.indexOf('<row r="'), text.lastIndexOf('<row r="')]
    held = isPlain && start < end ? text.slice(end) : ''
    if (!held) {
      yield text
      continue
    }
    const run = text.slice(start, end)
    for (const [, letters] of run.slice(0, run.indexOf('</row>')).matchAll(/<c r="([A-Z]{1,3})/g))
      named.add(letters as string)
    const settled = [...named].filter((letters) => surveyor.isSettled(columnOf(letters)))
    const unsettled = new RegExp(`[<:]c(?! r="(?:${settled.join('|')})\\d)(?:>|\\s[^>]*[^/]>)`)
    yield text.slice(0, settled.length > 0 && !unsettled.test(run) ? start : end)
  }
  yield held
}

export async function* xlsxRows(
  bytes: Bytes,
  book: XlsxBook,
  label: string,
  surveyor: Surveyor | undefined,
): AsyncGenerator<readonly SheetRow[]> {
  const handler = new SheetHandler(book, label, surveyor)
  const pieces = xmlPieces(bytes, label)
  for await (const _ of scanXml(surveyor ? withoutSettledRows(pieces, surveyor) : pieces, handler, label)) {
    if (handler.rows.length > 0) yield handler.rows.splice(0)
  }
}
