// Sorts the rows under a header into data, notes, and the titles and headers of further blocks.
import { errorOf } from '../../../platform/index.js'
import { folded } from '../filler-rows.js'
import { amountsOf, filledIn, hasThreeFilled, isValue, type Row, textOf } from './cells.js'
import { type Frame, isLone, isMarkedNote, signatureOf } from './frame.js'
import { Habits } from './habits.js'
import { type Apart, isNoName, otherTable, Strangers, startsTable, tableAmong } from './other-tables.js'
import { isCompany, isTotalLabel } from './total-labels.js'

const NOTE =
  /^(fontes?|notas?|legendas?|obs|observa[cç](ão|ões)|elabora[cç][aã]o|sources?|notes?)\s*\d*\s*([:.\-–]|$)|^(\(\d\d?\)|\*+|[¹²³⁴-⁹][¹²³⁰⁴-⁹]?[ .)\-–]*)\s*\p{L}|^(relat[oó]rio )?(gerado|elaborado|revisado|conferido|emitido|atualizado|extra[ií]do|impresso|exportado) (em|por)\b|^(nenhum|não (há|foram encontrados|existem)) (registro|resultado|dado|lançamento)s?\b|^p[aá]g(ina|\.)?:? \d+( de | ?\/ ?)\d+$|^\(\d+ (rows?|linhas?|registros?)( affected| afetadas)?\)$/iu
const CREDIT = /^(fontes?|sources?|notas?|obs\.?|elabora[cç][aã]o) ?: ?\p{L}/iu
const NUMBERED = /^Tabela \d/
/** As a footnote starts whose digit is not raised, and as `11 Rondônia` does. */
const COUNTED = /^\d\d?(?:[.)]? ?[-–]? |(?=\p{Lu}\p{Ll}))\p{Lu}/u
const FIRST_FOOTNOTE = /^1\W*\p{Lu}\p{Ll}* \p{Ll}\P{Lu}*$/u
const MOST_WAITING = 500

/** `Variável - Área colhida (Hectares)` and the like, by column. */
export type BlockLabels = Readonly<Record<string, string>>

export interface Block {
  /** Its rows lie below this line. */
  readonly line: number
  readonly labels: BlockLabels
}

const namesTotal = (cell: Row['cells'][number]): boolean => typeof cell === 'string' && isTotalLabel(cell.trim())

export function startsNote(row: Row): boolean {
  if (hasThreeFilled(row)) return false
  const [first = '', ...rest] = filledIn(row)
  if (isMarkedNote([first, ...rest])) return !isValue(rest[0])
  return (
    NOTE.test(first) &&
    (rest.length === 0 || (rest.length === 1 && (/:$| por$/i.test(first) || /^p[aá]g/i.test(rest[0] ?? ''))))
  )
}

function variableOf(title: string): BlockLabels {
  const [, name = title, unit] = /^(.*?\S)\s*\(([^()]*(?:\([^()]*\)[^()]*)*)\)$/.exec(title) ?? []
  return { Variável: name, Unidade: unit ?? (/percentual/.test(title) ? '%' : '') }
}

function labelsOf(titles: readonly string[], { publisher }: Frame): BlockLabels {
  if (publisher !== 'sidra') return titles.length > 0 ? variableOf(titles.at(-1)?.trim() ?? '') : {}
  const named = titles.map((title) => /^(?!Tabela \d|Fonte)(.+?) - (.+)$/s.exec(title)?.slice(1) ?? [])
  return Object.assign(
    {},
    ...named.map(([name, value = '']) => (name === 'Variável' ? variableOf(value) : name && { [name]: value })),
  )
}

/** Rows of one cell wait until the row after them shows what they are. */
export class Body {
  readonly dropped = new Map<number, string>()
  readonly notes = new Set<string>()
  readonly blocks: Block[]
  /** Rows of one cell among the data, with the first cell of the row after each. */
  readonly #headings: { row: Row; next: string }[] = []
  #waiting: Row[] = []
  /** Where the notes start among them. */
  #notesAt: number | undefined
  /** One of them calls itself a note. */
  #hasNote = false
  #last: Row | undefined
  #isAfterGap = false
  /** A gap has come since the last row of data. */
  #isPastGap = false
  /** The row before this one, if it was set apart as the header of another table would be. */
  #apart: Apart | undefined
  readonly #habits: Habits
  readonly #headers: readonly string[]
  /** Rows that were set apart, of which none so far has been like those above. */
  #strangers: Strangers | undefined

  constructor(
    private readonly frame: Frame,
    private readonly label: string,
    /** The user has said where the table ends. */
    private readonly isBounded: boolean,
    private readonly listener: { onData(row: Row): void; onBlock(): void },
  ) {
    this.#habits = new Habits(frame.names)
    this.#headers = frame.headerRows.map(folded)
    this.blocks = [{ line: frame.bottom, labels: labelsOf(frame.titles, frame) }]
  }

  addNotes(rows: readonly Row[]): void {
    for (const row of rows) {
      this.dropped.set(row.line, 'note')
      this.notes.add(filledIn(row).join(' '))
    }
  }

  #settle(notesAt = this.#notesAt ?? this.#waiting.length): Row[] {
    const [data, notes] = [this.#waiting.slice(0, notesAt), this.#waiting.slice(notesAt)]
    const table = this.isBounded ? undefined : tableAmong(notes)
    if (table) throw otherTable(this.label, table.line)
    for (const row of data) this.listener.onData(row)
    this.addNotes(notes)
    this.#waiting = []
    this.#notesAt = undefined
    this.#hasNote = false
    return data
  }

  /** The header has come again, under titles of its own if the first had any. */
  addHeader(line: number): void {
    const { titles } = this.frame
    this.#endRows()
    this.#apart = undefined
    const start = Math.max(this.#waiting.length - titles.length, this.#waiting.findLastIndex(startsNote) + 1)
    const own = this.#waiting.splice(start)
    this.#settle()
    for (const row of [...own, { line }]) this.dropped.set(row.line, 'repeated_header')
    if (own.length === 0) return
    const texts = own.map(signatureOf)
    // SIDRA repeats one title over all its blocks. Other reports number their tables in the same way.
    if (texts.some((text) => NUMBERED.test(text) && !titles.includes(text)) && this.frame.publisher === 'sidra')
      throw errorOf('ambiguous-source', 'layout.other-title', { label: this.label, line: own[0]?.line ?? line })
    this.blocks.push({ line, labels: labelsOf(texts, this.frame) })
    this.listener.onBlock()
  }

  addBlank(): void {
    this.#isAfterGap = this.#isPastGap = true
  }

  /** Under `Fonte:` or `Legenda`, only numbers or a full row of a table without them end the notes. */
  #continuesNotes(row: Row): boolean {
    if (!this.#hasNote) return false
    const { measures, names } = this.frame
    const hasAmount = (at: number): boolean => Boolean(measures[at] && amountsOf(row.cells[at]))
    if (names.some((_, at) => at > 0 && hasAmount(at))) return false
    return filledIn(row).length <= 2 && (names.length > 2 || measures.includes(true))
  }

  /** Under rows that are numbered themselves, it takes both a gap and a full stop. */
  #mayBeFootnote(text: string, isSetApart: boolean): boolean {
    if (!this.#last || !COUNTED.test(text)) return false
    const hasStop = text.endsWith('.') && !isCompany(text)
    if (/^\d+\W*\p{L}/u.test(filledIn(this.#last)[0] ?? '')) return isSetApart && hasStop
    return isSetApart || hasStop || FIRST_FOOTNOTE.test(text)
  }

  #refuseOtherTable(row: Row): void {
    const isApart = this.#isAfterGap || this.#waiting.length > 0
    if (!isApart && !this.#apart && !this.#strangers) return
    const [name, first] = [this.frame.names[0], textOf(row.cells[0])]
    const isSidraTitle =
      this.frame.publisher === 'sidra' && this.#waiting.some((each) => NUMBERED.test(signatureOf(each)))
    const isHeader = first === name && first !== '' && this.frame.measures.includes(true) && !isValue(first)
    if (isSidraTitle || (isApart && isHeader)) throw otherTable(this.label, row.line)
    const above = this.isBounded || this.#apart?.row.cells.some(isNoName) ? undefined : this.#apart
    if (above && startsTable(above, row, this.#habits)) throw otherTable(this.label, above.row.line)
    if (above) this.#strangers ??= new Strangers(above.row, this.#habits)
    if (this.#strangers?.add(row) === false) this.#strangers = undefined
  }

  /** Where the rows end, it is known that they never went back to the first table's ways. */
  #endRows(): void {
    if (this.#strangers) throw otherTable(this.label, this.#strangers.header.line)
  }

  /** Between rows of data, only what calls itself a note is one. */
  #settleBetweenData(next: string): void {
    const named = this.#waiting.findIndex(startsNote)
    const heading = this.#settle(named < 0 ? this.#waiting.length : named).at(-1)
    if (heading && this.#headings.length < MOST_WAITING) this.#headings.push({ row: heading, next })
  }

  /** `Fonte: IBGE, 2022` is a sentence that the separator has cut, unless the rows above start so too. */
  #rejoined(row: Row): Row {
    const [first, second] = row.cells
    if (typeof first !== 'string' || typeof second !== 'string' || !CREDIT.test(first)) return row
    const isSetApart = this.#isPastGap || this.#hasNote || /^ \S/.test(second)
    const isNote = isSetApart && this.#last && !CREDIT.test(textOf(this.#last.cells[0]))
    return isNote ? { ...row, cells: [filledIn(row).join(', ')] } : row
  }

  add(given: Row): void {
    const row = this.#rejoined(given)
    const { names } = this.frame
    const isAfterTotal = this.#waiting.length === 0 && this.#last?.cells.some(namesTotal)
    const first = textOf(row.cells.find(textOf))
    const start = folded(first)
    const isHeader =
      names.length > 1 && this.#headers.some((each) => each.startsWith(start) && each === folded(signatureOf(row)))
    const isApart = this.#isPastGap || this.#hasNote || isAfterTotal
    const mayStartTable = isApart && !isHeader && !startsNote(row)
    const apart = mayStartTable && this.#last ? { row, last: this.#last, followsNotes: this.#hasNote } : undefined
    if (isHeader) this.addHeader(row.line)
    else if (
      names.length > 1 &&
      this.#waiting.length < MOST_WAITING &&
      (isLone(row) || startsNote(row) || this.#continuesNotes(row))
    ) {
      const isSetApart = Boolean(this.#isAfterGap || isAfterTotal)
      const isSentence = (isSetApart && first.split(/\s+/).length > 4) || this.#mayBeFootnote(first, isSetApart)
      this.#hasNote ||= startsNote(row)
      if (this.#hasNote || isSentence) this.#notesAt ??= this.#waiting.length
      this.#waiting.push(row)
    } else {
      this.#refuseOtherTable(row)
      if (this.#waiting.length > 0) this.#settleBetweenData(first)
      if (!apart && !this.#strangers) this.#habits.add(row)
      this.#last = row
      this.#isPastGap = false
      this.listener.onData(row)
    }
    this.#isAfterGap = false
    this.#apart = apart
  }

  /** Under one header, a heading over each run of the same labels names a variable. */
  #headedBlocks(firstLine: number | undefined): Block[] | undefined {
    const [first, ...others] = this.#headings
    if (!first || first.row.line !== firstLine || others.length === 0 || others.some(({ next }) => next !== first.next))
      return undefined
    for (const { row } of this.#headings) this.dropped.set(row.line, 'repeated_header')
    return this.#headings.map(({ row }) => ({ line: row.line, labels: variableOf(signatureOf(row)) }))
  }

  /** The blocks, if their labels tell them apart. `firstLine` is that of the first row under the header. */
  close(firstLine: number | undefined): readonly Block[] {
    this.#endRows()
    this.#settle()
    const differ = new Set(this.blocks.map(({ labels }) => JSON.stringify(labels))).size > 1
    return differ || this.frame.publisher === 'sidra' ? this.blocks : (this.#headedBlocks(firstLine) ?? [])
  }
}
