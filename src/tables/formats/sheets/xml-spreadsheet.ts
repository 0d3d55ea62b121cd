// Excel 2003's XML, which many systems export under the name .xls.
import { msg } from '../../../platform/index.js'
import { asSubtotal, booleanCell, errorCell, isoCell, NO_RESULT, withSuperscript, writtenNumberCell } from './cells.js'
import { type NumberFormat, PERCENT, PLAIN_NUMBER, parseNumberFormat } from './number-formats.js'
import type { SheetEvent, SheetEvents } from './serial-workbook.js'
import { checkPlace, damaged, type SheetCell } from './workbook.js'
import { type Bytes, scanXml, type Tag, type XmlHandler, xmlPieces } from './xml.js'

/** `R[-3]C` is three rows up in the same column. */
const SUBTOTAL = /^(?:\w+:)?=SUBTOTAL\(\d+[,;] ?R[-\d[\]]*C(\d*):/

function formatNamed(name: string): NumberFormat {
  if (name === 'Percent') return PERCENT
  if (name === 'Euro Currency') return { kind: 'number', unit: '€' }
  if (name === 'General Date') return { kind: 'timestamp' }
  if (/^\w+ (Date|Time)$/.test(name)) return { kind: name.endsWith('Date') ? 'date' : 'time' }
  return /^[A-Z][a-z]{1,9}([ /][A-Z][a-z]+)?$/.test(name) ? PLAIN_NUMBER : parseNumberFormat(name)
}

class WorkbookHandler implements XmlHandler {
  readonly events: SheetEvent[] = []
  readonly #formats = new Map<string | undefined, NumberFormat>()
  #style: string | undefined
  #line = 0
  #column = 0
  #extraColumns = 0
  #cells: SheetCell[] = []
  #type: string | undefined
  #value = ''
  #formula: string | undefined
  #isRaised = false
  #inVisibility = false
  #inData = false
  #inComment = false

  constructor(private readonly label: string) {}

  /** `Index` skips ahead, and counts from 1. */
  #advance(tag: Tag, last: number): number {
    const index = Number(tag.attribute('Index') ?? last + 1)
    if (!(index > last)) throw damaged(this.label, msg('sheet.cells-disordered', { row: this.#line }))
    return index
  }

  open(name: string, tag: Tag): void {
    if (name === 'Cell') {
      this.#column = this.#advance(tag, this.#column)
      this.#style = tag.attribute('StyleID')
      this.#formula = tag.attribute('Formula')
      this.#type = undefined
      this.#value = ''
      this.#extraColumns = Number(tag.attribute('MergeAcross') ?? 0)
      const [top, left, down] = [this.#line, this.#column - 1, Number(tag.attribute('MergeDown') ?? 0)]
      if (down || this.#extraColumns)
        this.events.push({ merge: { top, bottom: top + down, left, right: left + this.#extraColumns } })
    } else if (name === 'Data' && !this.#inComment) {
      this.#type = tag.attribute('Type')
      this.#inData = true
    } else if (name === 'Row') {
      this.#line = this.#advance(tag, this.#line)
      this.#column = 0
    } else if (name === 'Worksheet') {
      this.events.push({ sheetName: tag.attribute('Name') ?? '' })
      this.#line = 0
    } else if (name === 'Comment') this.#inComment = true
    else if (name === 'Sup') this.#isRaised = true
    else if (name === 'Visible') this.#inVisibility = true
    else if (name === 'Style') this.#style = tag.attribute('ID')
    else if (name === 'NumberFormat') this.#formats.set(this.#style, formatNamed(tag.attribute('Format') ?? ''))
  }

  text(text: string): void {
    if (this.#inData) this.#value = this.#isRaised ? withSuperscript(this.#value, text) : this.#value + text
    else if (this.#inVisibility && text.includes('Hidden')) this.events.push({ isHidden: true })
  }

  close(name: string): void {
    if (name === 'Data') this.#inData = false
    else if (name === 'Cell') {
      checkPlace(this.#line, this.#column - 1, this.label)
      this.#cells[this.#column - 1] = this.#cell() || undefined
      this.#column += this.#extraColumns
    } else if (name === 'Row') this.events.push({ row: { line: this.#line, cells: this.#cells.splice(0) }, repeats: 1 })
    else if (name === 'Comment') this.#inComment = false
    else if (name === 'Sup') this.#isRaised = false
    else if (name === 'Visible') this.#inVisibility = false
    else if (name === 'Worksheet') this.events.push({ sheetEnds: true })
  }

  #cell(): SheetCell {
    const [type, value] = [this.#type, this.#value]
    if (value === '') return this.#formula && type !== 'String' ? NO_RESULT : undefined
    const format = this.#formats.get(this.#style) ?? PLAIN_NUMBER
    if (type === 'Number') {
      const [cell, range] = [writtenNumberCell(value, format, false), SUBTOTAL.exec(this.#formula ?? '')]
      return range && Number(range[1] || this.#column) === this.#column ? asSubtotal(cell) : cell
    }
    if (type === 'DateTime') return isoCell(value, format.kind === 'number' ? 'date' : format.kind)
    if (type === 'Boolean') return booleanCell(value === '1')
    return type === 'Error' ? errorCell(value) : value
  }
}

export async function* xmlSpreadsheetEvents(bytes: Bytes, label: string): SheetEvents {
  const handler = new WorkbookHandler(label)
  for await (const _ of scanXml(xmlPieces(bytes, label), handler, label)) yield handler.events.splice(0)
}
