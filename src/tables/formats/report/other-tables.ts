// Tells where a file has a second table, whose rows would otherwise pass for the first one's, or for titles or notes.
import { errorOf, type LagoaError } from '../../../platform/index.js'
import type { Cell } from '../cells.js'
import { amountsOf, filledIn, isSymbol, isValue, type Row, textOf } from './cells.js'
import { caseOf, type Habits, isPlaceholder } from './habits.js'

const YEAR = /^(19|20)\d\d$/
const MEASURE =
  /^(n|n[º°]|%|valor(es)?|total|qtde?|quantidade|n[uú]mero|casos|[oó]bitos|popula[cç][aã]o|pre[cç]o|saldo|taxa|percentual|m[eé]dia|receitas?|despesas?|vendas|[aá]rea|produ[cç][aã]o|frequ[eê]ncia)(?![\p{L}\d/.])/iu
const CATEGORY =
  /^(uf|estado|munic[ií]pio|cidade|regi[aã]o|sexo|faixa.et[aá]ria|categoria|produto|item|descri[cç][aã]o|tipo)$/i
const LABEL =
  /^(sigla|nome|c[oó]d(igo|\.)?|significado|campo|coluna|vari[aá]vel|unidade|cargo|setor|respons[aá]vel|e-?mail|telefone|endere[cç]o|status|situa[cç][aã]o|observa[cç](ão|ões)|data|pa[ií]s|[oó]rg[aã]o|fornecedor|cliente|cpf|cnpj)$/i
const PARAMETER =
  /:$|^(ano|m[eê]s|data|hora|per[ií]odo|exerc[ií]cio|compet[eê]ncia|emiss[aã]o|p[aá]gina|vers[aã]o|c[oó]digo|cnpj|cpf|cep|filial|banco|ag[eê]ncia|conta|saldo|registros|ibge|popula[cç][aã]o|latitude|longitude|altitude)(?!\p{L})/iu
/** So many rows with amounts are a table, whatever words are over them. */
const LONG_RUN = 5

export const otherTable = (label: string, line: number): LagoaError =>
  errorOf('ambiguous-source', 'layout.other-table', { label, line })

/** Of all values, only a year may name a column. */
export const isNoName = (cell: Cell): boolean => isValue(cell) && !YEAR.test(textOf(cell))

/** The columns in which a row has a name over an amount. None if it has any value but years that succeed each other or are `known`. */
function namedColumns(row: Row, data: Row, known: readonly string[] = []): number[] {
  const values = row.cells.filter(isValue).map(textOf)
  const isName = (text: string, at: number): boolean =>
    YEAR.test(text) && (known.includes(text) || Number(text) === Number(values[0]) + at)
  if (filledIn(row).length < 2 || values.length === 1 || !values.every(isName)) return []
  return [...data.cells.keys()].filter((at) => {
    const [name, below] = [textOf(row.cells[at]), data.cells[at]]
    return name !== '' && !isSymbol(name) && amountsOf(below) && !(YEAR.test(name) && YEAR.test(textOf(below)))
  })
}

/** One word in the place of a number, such as `pendente`, does not make a header. */
function readsAsHeader(row: Row, columns: readonly number[]): boolean {
  const names = new Set(columns.map((at) => textOf(row.cells[at])))
  return (
    names.size > 1 ||
    [...names].some((name) => MEASURE.test(name)) ||
    (names.size > 0 && CATEGORY.test(filledIn(row)[0] ?? ''))
  )
}

/** A row that is set apart from its table's, and the last of those. */
export interface Apart {
  readonly row: Row
  readonly last: Row
  readonly followsNotes: boolean
}

const filledAt = ({ cells }: Row): number[] => [...cells.keys()].filter((at) => textOf(cells[at]))

/** Its words in the place of numbers say why they are missing, or its other cells are those of the table's rows. */
function continuesTable(row: Row, next: Row, columns: readonly number[], habits: Habits): boolean {
  const words = columns.map((at) => textOf(row.cells[at]))
  const labels = filledAt(row).filter((at) => !columns.includes(at))
  if (labels.length === 0 || words.some((word) => YEAR.test(word))) return false
  if (filledAt(next).some((at) => habits.isForeign(next, at)) || labels.some((at) => habits.isForeign(row, at)))
    return false
  if (words.every(isPlaceholder)) return true
  // A header writes all its names in one way, and a group's name over its own columns stands alone.
  const areLower = words.every((word) => caseOf(word) === 'lower')
  const isUsual = (at: number): boolean => caseOf(textOf(row.cells[at])) === 'mixed' && habits.hasUsualCase(row, at)
  const isKnown = labels.some((at) => habits.isFamiliar(row, at))
  return areLower ? isKnown || labels.every(isUsual) : isKnown && labels.length > 1
}

export function startsTable({ row, last, followsNotes }: Apart, next: Row, habits: Habits): boolean {
  const { names } = habits
  const [columns, texts] = [namedColumns(row, next, names), filledIn(row)]
  const isKnown = (text: string): boolean => names.some((name) => name.toLowerCase() === text.toLowerCase())
  const hasUsualName = CATEGORY.test(texts[0] ?? '') || columns.some((at) => MEASURE.test(textOf(row.cells[at])))
  if (
    (readsAsHeader(row, columns) && (hasUsualName || !continuesTable(row, next, columns, habits))) ||
    (columns.length > 0 && (followsNotes || texts.some(isKnown) || LABEL.test(texts[0] ?? '')))
  )
    return true
  // Over no numbers, only its words tell a header. In a data dictionary, every row has such words.
  const isName = (text: string): boolean => isKnown(text) || LABEL.test(text) || CATEGORY.test(text)
  if (texts.length < 2 || [last, next].some((each) => filledIn(each).some(isName))) return false
  const named = new Set(texts.filter(isName))
  return (
    texts.some(isKnown) ||
    named.size > 1 ||
    (named.size > 0 && texts.every((text) => named.has(text) || YEAR.test(text)))
  )
}

/** A row of words that is set apart, and the rows under it. They are a table, whatever its names, if all are unlike those above. */
export class Strangers {
  /** Those in which every row so far has been foreign. */
  #columns: number[]
  /** The header is written as the first one is, all in capitals or all without, and no other row is. */
  #hasHeaderCase: boolean
  #rows = 0

  constructor(
    readonly header: Row,
    private readonly habits: Habits,
  ) {
    const [texts, filled] = [filledIn(header), filledAt(header)]
    const mayBeHeader =
      texts.length > 1 &&
      new Set(texts).size === texts.length &&
      filled.every((at) => !isValue(header.cells[at]) && !habits.isFamiliar(header, at))
    this.#columns = mayBeHeader ? filled.filter((at) => habits.isForeign(header, at)) : []
    const cases = new Set([...habits.names.filter(Boolean), ...texts].map(caseOf))
    this.#hasHeaderCase =
      mayBeHeader &&
      cases.size === 1 &&
      !cases.has('mixed') &&
      filled.filter((at) => !habits.hasUsualCase(header, at) && !isPlaceholder(textOf(header.cells[at]))).length > 1
  }

  /** False once a row shows that they are the first table's. */
  add(row: Row): boolean {
    const { header, habits } = this
    const isLikeHeader = (at: number): boolean => textOf(row.cells[at]) === textOf(header.cells[at])
    // Past the first row, a blank says nothing.
    const isBlank = (at: number): boolean => this.#rows > 0 && isPlaceholder(textOf(row.cells[at]) || '-')
    this.#columns = this.#columns.filter((at) => isBlank(at) || (habits.isForeign(row, at) && !isLikeHeader(at)))
    this.#rows++
    const headerCase = caseOf(filledIn(header)[0] ?? '')
    this.#hasHeaderCase &&= !row.cells.some(isValue) && filledIn(row).some((text) => caseOf(text) !== headerCase)
    return this.#hasHeaderCase || this.#columns.length > 0
  }
}

/** Where titles or notes hold a table. A report's parameters, such as `Ano;2023`, are none. */
export function tableAmong(rows: readonly Row[]): Row | undefined {
  return rows.find((row, at) => {
    const below = rows.slice(at + 1, at + 1 + LONG_RUN)
    const isData = (data: Row): boolean =>
      !PARAMETER.test(textOf(data.cells[0])) && namedColumns(row, data).some((column) => column > 0)
    const run = below.every(isData) ? below.length : below.findIndex((data) => !isData(data))
    return run === LONG_RUN || (run > 1 && readsAsHeader(row, namedColumns(row, below[0] as Row)))
  })
}
