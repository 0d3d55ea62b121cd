// Tells a row of names from a row of values by comparing it with the rows below.
import { folded, headerIn } from './filler-rows.js'

export interface HeaderVerdict {
  readonly isHeader: boolean
  /** The rows below show it, or its words are those of headers. */
  readonly isSure: boolean
}

type Row = readonly string[]

const VALUE = /^(R\$\s*)?[-+(]?[.,]?\d[-\d.,/: ]*(T[\d:.]+)?(Z|UTC|%|\)|[eE][-+]?\d+)?$/
const PERIOD = /^((\d\d?[-/]){0,2}(19|20)\d\d|(19|20)\d\d([-/.]?\d\d){1,2})$/
const MISSING = /^(n\/?[ad]|null|nan|none|[-.*?]*|\\n)$/i
const CODE = /^(?=.*\d)[-A-Z\d./]+$/
const USUAL_NAME = new RegExp(
  `^(${[
    'id|c[oó]d(igo)?|nome|descri[cç][aã]o|tipo|sigla|uf|estado|cidade|munic[ií]pio|regi[aã]o|pa[ií]s|bairro|endere[cç]o',
    'data|ano|m[eê]s|valor|total|obs|categoria|produto|cliente|situa[cç][aã]o|status|e-?mail|sexo|cargo|cpf|cnpj|cep',
    'name|code|type|city|state|country|date|value|description|key|label|title|text|texto',
  ].join('|')})( \\S+){0,2}$|^[a-z]$|^\\p{L}+(_[\\p{L}\\d]+)+$`,
  'iu',
)
const NUMBERED_NAME = /^[a-z]+\d+$/
const MOST = 0.8

export const isUsualName = (text: string): boolean => USUAL_NAME.test(text)

const isMostly = (cells: Row, pattern: RegExp): boolean =>
  cells.length > 0 && cells.filter((cell) => pattern.test(cell)).length >= MOST * cells.length

const maskOf = (cell: string): string => cell.replace(/\d/g, '9').replace(/[A-Z]/g, 'A')

type Vote = 'name' | 'period' | 'value' | 'alike' | undefined

function voteOf(cell: string, below: Row): Vote {
  if (MISSING.test(cell) || below.length === 0) return undefined
  const isCode = CODE.test(cell) && below.some((other) => maskOf(other) === maskOf(cell))
  if (VALUE.test(cell)) return PERIOD.test(cell) && !isMostly(below, PERIOD) ? 'period' : 'value'
  if (isCode || below.includes(cell)) return 'alike'
  return isMostly(below, VALUE) ? 'name' : undefined
}

export function judgeHeader(first: Row, rows: readonly Row[]): HeaderVerdict {
  const cells = first.map((cell) => cell.trim())
  // The same row again is a repeated header as easily as a repeated record.
  const lowered = cells.map(folded)
  const others = rows.filter((row) => !(lowered.includes(folded(row[0]?.trim() ?? '')) && headerIn(row, first)))
  const votes = cells.map((cell, at) => {
    const below = others.map((row) => row[at]?.trim() ?? '').filter((other) => !MISSING.test(other))
    return voteOf(cell, below) ?? (VALUE.test(cell) ? (at > 0 && PERIOD.test(cell) ? 'period' : 'value') : undefined)
  })
  const count = (vote: Vote): number => votes.filter((each) => each === vote).length
  const [names, periods, values] = [count('name'), count('period'), count('value')]
  const filled = cells.filter((cell) => cell !== '')
  const isWorded =
    filled.filter((cell) => USUAL_NAME.test(cell) || NUMBERED_NAME.test(cell)).length * 2 >= filled.length
  if (values > 0) {
    const numbers = cells.filter((_, at) => votes[at] === 'value').map(Number)
    const countsUp = numbers.length > 2 && numbers.every((number, at) => number === (numbers[0] as number) + at)
    return { isHeader: names + periods > values || (names > 0 && (countsUp || names === values)), isSure: false }
  }
  if (count('alike') > names + periods)
    return { isHeader: isWorded, isSure: isWorded && count('alike') * 2 <= filled.length }
  return { isHeader: true, isSure: names > 0 || periods > 1 || isWorded }
}

export const positionalNames = (width: number): string[] => Array.from({ length: width }, (_, at) => `column${at}`)

/** The names in a header of several rows. A gap above a name is a merged cell, which the text to its left covers. */
export function joinHeaderRows(rows: readonly Row[]): string[] {
  const covering = rows.map(() => '')
  return Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, column) => {
    const cells = rows.map((row) => row[column]?.trim() ?? '')
    const lowest = cells.findLastIndex((cell) => cell !== '')
    cells.forEach((cell, level) => {
      if (cell !== '') covering.fill('', level)[level] = cell
    })
    return covering
      .slice(0, lowest + 1)
      .filter((cell) => cell !== '')
      .join(' ')
  })
}

const STAMP = /^(p[aá]g(ina|\.)?:? ?\d+( ?(\/|de) ?\d+)?|\p{L}[\p{L} ]*: ?\d\d?\/\d\d\/\d[\d :]*)$/iu

/** A report's line above its table, however wide: `Período:;01/01/2024;31/01/2024`, or a title beside `Página 1`. */
export function isCaption(cells: Row): boolean {
  const [first = '', ...rest] = cells.map((cell) => cell.trim()).filter(Boolean)
  const isLabelled = first.endsWith(':') && rest.some((cell) => VALUE.test(cell) && !/^(19|20)\d\d$/.test(cell))
  return isLabelled || (rest.length < 3 && rest.filter((cell) => STAMP.test(cell)).length === 1)
}
