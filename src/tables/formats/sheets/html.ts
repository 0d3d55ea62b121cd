// The tables of a web page that was exported under the name .xls. Each is a sheet.

import { Parser } from 'htmlparser2'
import { DAMAGED_FILE_HINT, errorOf, msg } from '../../../platform/index.js'
import { withSuperscript, writtenNumberCell } from './cells.js'
import { amountIn } from './number-formats.js'
import type { SheetEvent, SheetEvents } from './serial-workbook.js'
import { checkPlace, type SheetCell, unreadable } from './workbook.js'

const PIECE_LENGTH = 1 << 16
const MAX_SPAN = 1000
/** LibreOffice puts a cell's note in a `comment`. */
const UNSEEN = new Set(['script', 'style', 'comment', 'del'])
const HIDDEN = /display:\s*none/i
const SHOWN_NUMBER = /^\(?-?(?:\p{Lu}{0,2}\p{Sc} ?)?-?(?!0\d)(\d[\d.,]*)(?:E([-+]\d+))?\)?$/u

/** Otherwise it is a date, a share or a padded code, and keeps the spelling that its format gave it. */
function isRounding(shown: string, exact: string): boolean {
  const [, digits, power = '0'] = SHOWN_NUMBER.exec(shown) ?? []
  return [...(digits && exact ? ',.' : '')].some((mark) => {
    const [whole = '', fraction = '', more] = String(digits).split(mark)
    if (more !== undefined || !/^(\d+|\d{1,3}(\D\d{3})+)$/.test(whole)) return false
    const value = Number(`${whole.replace(/\D/g, '')}.${fraction}e${power}`)
    return Math.abs(value - Math.abs(Number(exact))) < 10 ** (Number(power) - fraction.length)
  })
}

const spanOf = (text: string | undefined): number => Math.min(MAX_SPAN, Math.max(1, Math.floor(Number(text)) || 1))

class Tables {
  readonly events: SheetEvent[] = []
  #count = 0
  #inTable = false
  #depth = 0
  /** The depth of the element that hides the text at hand. */
  #unseenFrom = Infinity
  #isRaised = false
  /** Excel keeps a number's exact value beside what it shows. */
  #exact = ''
  #line = 0
  #cells: SheetCell[] | undefined
  #column = 0
  /** By column, the last row that a cell from above covers. */
  #coveredUntil: number[] = []
  #text: string | undefined

  constructor(private readonly label: string) {}

  onopentag(name: string, attributes: Record<string, string>): void {
    const isCell = name === 'td' || name === 'th'
    const isHidden = this.#text !== undefined && name === 'span' && HIDDEN.test(attributes.style ?? '')
    this.#depth++
    // What a cell leaves open ends with it.
    if (isCell || name === 'tr') [this.#unseenFrom, this.#isRaised] = [Infinity, false]
    if (name === 'table') {
      if (this.#inTable) throw unreadable(this.label, msg('sheet.nested-tables'))
      this.events.push({ sheetName: `Table ${++this.#count}` })
      this.#inTable = true
      this.#line = 0
      this.#coveredUntil = []
    } else if (UNSEEN.has(name) || isHidden) this.#unseenFrom = Math.min(this.#unseenFrom, this.#depth)
    else if (!this.#inTable) return
    else if (name === 'tr') this.#startRow()
    else if (name === 'sup') this.#isRaised = true
    else if (isCell) {
      this.#startCell(spanOf(attributes.rowspan), spanOf(attributes.colspan))
      this.#exact = attributes['x:num'] ?? ''
    } else if (this.#text !== undefined && (name === 'br' || name === 'p' || name === 'div')) this.#text += '\n'
  }

  ontext(text: string): void {
    if (this.#text === undefined || this.#unseenFrom <= this.#depth) return
    const piece = text.replace(/\s+/g, ' ')
    this.#text = this.#isRaised ? withSuperscript(this.#text, piece) : this.#text + piece
  }

  onclosetag(name: string): void {
    if (--this.#depth < this.#unseenFrom) this.#unseenFrom = Infinity
    if (name === 'td' || name === 'th') this.#endCell()
    else if (name === 'tr') this.#endRow()
    else if (name === 'sup') this.#isRaised = false
    else if (name === 'table') {
      this.#endRow()
      this.events.push({ sheetEnds: true })
      this.#inTable = false
    }
  }

  /** HTML lets cells and rows go unclosed, but a table that never closes was cut short. */
  checkEnd(): void {
    if (!this.#inTable) return
    throw errorOf('truncated-source', 'sheet.cut-page', { file: this.label }, DAMAGED_FILE_HINT)
  }

  #startRow(): void {
    this.#endRow()
    this.#cells = []
    this.#line++
    this.#column = -1
  }

  #startCell(rows: number, columns: number): void {
    this.#endCell()
    if (!this.#cells) this.#startRow()
    do this.#column++
    while ((this.#coveredUntil[this.#column] ?? 0) >= this.#line)
    const [top, left] = [this.#line, this.#column]
    const merge = { top, bottom: top + rows - 1, left, right: left + columns - 1 }
    checkPlace(top, merge.right, this.label)
    for (let column = left; column <= merge.right; column++) this.#coveredUntil[column] = merge.bottom
    if (rows > 1 || columns > 1) this.events.push({ merge })
    this.#text = ''
  }

  #endCell(): void {
    const shown = this.#text?.replace(/ +/g, ' ').trim()
    if (this.#cells && shown)
      this.#cells[this.#column] = isRounding(shown, this.#exact)
        ? writtenNumberCell(this.#exact, amountIn(shown), false)
        : shown
    this.#text = undefined
  }

  #endRow(): void {
    this.#endCell()
    if (this.#cells) this.events.push({ row: { line: this.#line, cells: this.#cells }, repeats: 1 })
    this.#cells = undefined
  }
}

export async function* htmlEvents(page: string, label: string): SheetEvents {
  const tables = new Tables(label)
  const parser = new Parser(tables)
  for (let at = 0; at < page.length; at += PIECE_LENGTH) {
    parser.write(page.slice(at, at + PIECE_LENGTH))
    yield tables.events.splice(0)
  }
  tables.checkEnd()
}
