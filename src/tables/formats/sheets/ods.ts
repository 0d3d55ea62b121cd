// The content of an OpenDocument spreadsheet.
import { msg } from '../../../platform/index.js'
import { MAX_RECORD_BYTES } from '../limits.js'
import {
  asSubtotal,
  booleanCell,
  errorCell,
  isoCell,
  NO_RESULT,
  timeCell,
  withSuperscript,
  writtenNumberCell,
} from './cells.js'
import { amountIn, PERCENT } from './number-formats.js'
import type { SheetEvent, SheetEvents } from './serial-workbook.js'
import { checkPlace, columnLetters, damaged, type SheetCell, tooLarge } from './workbook.js'
import { type Bytes, scanXml, type Tag, type XmlHandler, xmlPieces } from './xml.js'

/** A few bytes can repeat a value over a whole sheet, which has 17 billion cells. */
const MAX_REPEATED_CELLS = 100_000_000
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/
const ERROR = /^(#[A-Z/0]+[!?]?|Err:\d+)$/
const SUBTOTAL = /^(?:\w+:)?=SUBTOTAL\(\d+; ?\[\.\$?([A-Z]{1,3})\$?\d/
/** A text's position is `super`, or how far it is raised: `33% 58%`. */
const RAISED = /^(super|[1-9])/
/** Leading zeros, or the punctuation of a CEP, CPF or CNPJ. */
const SHOWN_AS_CODE = /^(0\d[-\d./ ]*|\d[\d./]*-\d+)$/
/** Comments, drawings and cached copies of other files hold text and tables that are not the sheet's. */
const ASIDES = new Set(['annotation', 'shapes', 'frame', 'custom-shape', 'tracked-changes', 'dde-links', 'g', 'rect'])
const VALUE_ATTRIBUTES: Readonly<Record<string, string>> = {
  date: 'date-value',
  time: 'time-value',
  boolean: 'boolean-value',
  string: 'string-value',
}

function durationOf(value: string): SheetCell {
  const [whole, sign, days = 0, hours = 0, minutes = 0, seconds = 0] = DURATION.exec(value) ?? []
  const ms = Math.round((((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000)
  return whole ? timeCell(sign ? -ms : ms) : value
}

class ContentHandler implements XmlHandler {
  readonly events: SheetEvent[] = []
  /** The names of the styles that hide a sheet, and of those that raise a text. */
  readonly #hiding = new Set<string | undefined>()
  readonly #raising = new Set<string | undefined>()
  #style = ''
  /** For each span that is open, whether it is raised. */
  readonly #spans: boolean[] = []
  #asideDepth = 0
  #line = 1
  #rowRepeats = 1
  #repeatedCells = 0
  #cells: SheetCell[] = []
  #column = 0
  #cellRepeats = 1
  #type: string | undefined
  #value: string | undefined
  #formula: string | undefined
  #shown = ''
  #paragraphs = 0
  #inParagraph = false

  constructor(private readonly label: string) {}

  #count(tag: Tag, name: string): number {
    const count = Number(tag.attribute(name) ?? 1)
    if (!Number.isInteger(count) || count < 0) throw damaged(this.label, msg('sheet.impossible-count', { name }))
    return count
  }

  open(name: string, tag: Tag): void {
    if (this.#asideDepth > 0) this.#asideDepth++
    else if (name === 'table-cell' || name === 'covered-table-cell') this.#openCell(tag)
    else if (name === 'p' || name === 'h') {
      if (this.#paragraphs++ > 0) this.#shown += '\n'
      this.#inParagraph = true
    } else if (name === 'table-row') {
      this.#rowRepeats = this.#count(tag, 'number-rows-repeated') || 1
      this.#column = 0
    } else if (name === 's') this.text(' '.repeat(Math.min(this.#count(tag, 'c'), MAX_RECORD_BYTES + 1)))
    else if (name === 'span') this.#spans.push(this.#raising.has(tag.attribute('style-name')))
    else if (name === 'tab') this.text('\t')
    else if (name === 'line-break') this.text('\n')
    else if (name === 'table') {
      const sheetName = tag.attribute('name') ?? ''
      if (/^'.*'#/.test(sheetName)) this.#asideDepth = 1
      else this.events.push({ sheetName })
      if (this.#asideDepth === 0 && this.#hiding.has(tag.attribute('style-name'))) this.events.push({ isHidden: true })
      this.#line = 1
    } else if (name === 'style') this.#style = tag.attribute('name') ?? ''
    else if (name === 'table-properties' && tag.attribute('display') === 'false') this.#hiding.add(this.#style)
    else if (name === 'text-properties' && RAISED.test(tag.attribute('text-position') ?? ''))
      this.#raising.add(this.#style)
    else if (ASIDES.has(name)) this.#asideDepth = 1
  }

  text(text: string): void {
    if (!this.#inParagraph || this.#asideDepth > 0) return
    this.#shown = this.#spans.includes(true) ? withSuperscript(this.#shown, text) : this.#shown + text
    if (this.#shown.length > MAX_RECORD_BYTES)
      throw tooLarge(msg('sheet.value-too-large', { file: this.label, limit: MAX_RECORD_BYTES >> 20 }))
  }

  close(name: string): void {
    if (this.#asideDepth > 0) this.#asideDepth--
    else if (name === 'p' || name === 'h') this.#inParagraph = false
    else if (name === 'span') this.#spans.pop()
    else if (name === 'table-cell' || name === 'covered-table-cell') this.#closeCell()
    else if (name === 'table-row') {
      if (this.#cells.length > 0) {
        this.events.push({ row: { line: this.#line, cells: this.#cells }, repeats: this.#rowRepeats })
        this.#cells = []
      }
      this.#line += this.#rowRepeats
    } else if (name === 'table') this.events.push({ sheetEnds: true })
  }

  #openCell(tag: Tag): void {
    this.#cellRepeats = this.#count(tag, 'number-columns-repeated') || 1
    this.#type = tag.attribute('value-type')
    this.#value = this.#type && tag.attribute(VALUE_ATTRIBUTES[this.#type] ?? 'value')
    this.#formula = tag.attribute('formula')
    this.#shown = ''
    this.#paragraphs = 0
    const [rows, columns] = [this.#count(tag, 'number-rows-spanned'), this.#count(tag, 'number-columns-spanned')]
    if (rows > 1 || columns > 1) {
      const [top, left] = [this.#line, this.#column]
      this.events.push({ merge: { top, bottom: top + rows - 1, left, right: left + columns - 1 } })
    }
  }

  #closeCell(): void {
    const cell = this.#cell()
    const end = this.#column + this.#cellRepeats
    if (cell) {
      checkPlace(this.#line + this.#rowRepeats - 1, end - 1, this.label)
      this.#repeatedCells += this.#cellRepeats * this.#rowRepeats - 1
      if (this.#repeatedCells > MAX_REPEATED_CELLS)
        throw tooLarge(msg('sheet.too-many-repeats', { file: this.label, limit: MAX_REPEATED_CELLS }))
      for (let column = this.#column; column < end; column++) this.#cells[column] = cell
    }
    this.#column = end
  }

  #cell(): SheetCell {
    const [type, value, shown, formula] = [this.#type, this.#value, this.#shown, this.#formula]
    if (type === 'error' || (formula && ERROR.test(shown))) return errorCell(shown)
    if (formula && !type && this.#paragraphs === 0) return NO_RESULT
    if (!value) return shown
    if (type === 'string') return value
    if (type === 'date') return isoCell(value, shown.includes(':') ? 'timestamp' : 'date')
    if (type === 'time') return durationOf(value)
    if (type === 'boolean') return booleanCell(value === 'true' || value === '1')
    const isCode = SHOWN_AS_CODE.test(shown) && Number(shown.replace(/\D/g, '')) === Number(value)
    if (isCode) return shown
    const cell = writtenNumberCell(value, type === 'percentage' ? PERCENT : amountIn(shown), false)
    return formula && SUBTOTAL.exec(formula)?.[1] === columnLetters(this.#column) ? asSubtotal(cell) : cell
  }
}

export async function* odsEvents(content: Bytes, label: string): SheetEvents {
  const handler = new ContentHandler(label)
  for await (const _ of scanXml(xmlPieces(content, label), handler, label)) yield handler.events.splice(0)
}
