// The rows of one worksheet part.
import { msg } from '../../../platform/index.js'
import { booleanCell, errorCell, isoCell, NO_RESULT, writtenNumberCell } from './cells.js'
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
}

/** `AB12` is column 27. */
function columnOf(reference: string): number {
  let column = 0
  for (let at = 0; at < reference.length && reference.charCodeAt(at) > 64; at++)
    column = 26 * column + (reference.charCodeAt(at) & 31)
  return column - 1
}

const lineOf = (reference: string): number => Number(reference.replace(/^[a-z]+/i, ''))

/** A cell as the common programs write it, with no formula or entity. One match is much faster than its tags. */
const PLAIN_CELL =
  /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?(?:\/>|><v>([^<&]*)<\/v><\/c>|><is><t(?: xml:space="preserve")?>([^<&]*)<\/t><\/is><\/c>)/y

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
  #style: string | undefined
  #value = ''
  #hasValue = false
  #hasFormula = false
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
    } else if (name === 'f') this.#hasFormula = true
    else if (name === 'is') this.#value = ''
    else if (name === 'rPh') this.#inPhonetics = true
  }

  shortcut(text: string, start: number): number {
    if (!this.#inData || !this.#lineIsStated || this.#inValue || this.#inPhonetics) return start
    let end = start
    PLAIN_CELL.lastIndex = start
    for (let cell = PLAIN_CELL.exec(text); cell; cell = PLAIN_CELL.exec(text)) {
      end = PLAIN_CELL.lastIndex
      this.#column = columnOf(cell[1] as string)
      this.#style = cell[2]
      this.#type = cell[3]
      this.#value = cell[4] ?? cell[5] ?? ''
      this.#hasFormula = false
      this.#closeCell()
    }
    return end
  }

  text(text: string): void {
    if (this.#inValue) this.#value += text
  }

  close(name: string): void {
    if (!this.#inData) return
    if (name === 'v' || name === 't') this.#inValue = false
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
    this.#style = tag.attribute('s')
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
    const indent = this.book.indents.length > 0 && this.book.indents[Number(this.#style ?? 0)]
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
    if (isText) return unescapeCell(value)
    if (type === 's') {
      const text = book.strings.at(Number(value))
      if (text === undefined) throw damaged(this.label, msg('sheet.cell-text-missing', { cell: this.#place() }))
      return text || undefined
    }
    if (type === 'b') return booleanCell(/^\s*(1|true)/i.test(value))
    if (type === 'e') return errorCell(value)
    const format = book.formats[Number(this.#style ?? 0)] ?? PLAIN_NUMBER
    if (type === 'd') return isoCell(value, format.kind)
    if (this.#hasFormula && book.awaitsCalculation && value === '0')
      return { kind: 'flawed', flaw: 'stale-result', text: value, value: { kind: 'number', text: value } }
    return writtenNumberCell(value, format, book.from1904)
  }
}

/**
 * Cuts out the runs of rows whose cells all lie in settled columns. One search for any other cell is many times faster
 * than scanning them. XML that is spelt in another way than the common one is passed on whole.
 */
async function* withoutSettledRows(pieces: AsyncIterable<string>, surveyor: Surveyor): AsyncGenerator<string> {
  let held = ''
  let isPlain = true
  for await (const piece of pieces) {
    const text = held + piece
    isPlain &&= !text.includes('<!')
    const [start, end] = [text.indexOf('<row r="'), text.lastIndexOf('<row r="')]
    held = isPlain && start < end ? text.slice(end) : ''
    if (!held) {
      yield text
      continue
    }
    const run = text.slice(start, end)
    const named = new Set(Array.from(run.slice(0, run.indexOf('</row>')).matchAll(/<c r="([A-Z]+)/g), ([, at]) => at))
    const settled = [...named].filter((letters) => surveyor.isSettled(columnOf(letters as string)))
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
