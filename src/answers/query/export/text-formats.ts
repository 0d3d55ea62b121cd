import { printable } from '../../../platform/index.js'
import type { QueryValue } from '../../../tables/index.js'
import type { QueryBatch, QueryColumn } from '../query.js'

type Rows = QueryBatch['rows']

/** Spells a result piece by piece. */
export interface ResultFormat {
  readonly head: string
  body(rows: Rows): string
  tail(rowCount: number): string
}

export interface CsvOptions {
  readonly onTerminal: boolean
  /** Called for each cell that gets an apostrophe. Without it none does. */
  readonly onFormula: (() => void) | undefined
}

export const isNumeric = ({ type }: QueryColumn): boolean =>
  /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(type)
export const textOf = (value: QueryValue): string => (typeof value === 'object' ? JSON.stringify(value) : String(value))

/** A spreadsheet keeps 15 significant digits of an integer or a decimal. */
export const fitsSpreadsheet = (digits: string): boolean =>
  digits.length <= 15 || digits.replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '').replace(/^[-0.]+|\./g, '').length <= 15

export function jsonFormat({ columns }: QueryBatch): ResultFormat {
  // Written by hand, since an object would reorder columns whose names are numbers.
  const keys = columns.map(({ name }) => `${JSON.stringify(name)}:`)
  const object = (row: Rows[number]): string =>
    printable(`{${row.map((value, index) => keys[index] + JSON.stringify(value)).join(',')}}`)
  let separator = '\n'
  return {
    head: '[',
    body(rows: Rows): string {
      const text = rows.length > 0 ? separator + rows.map(object).join(',\n') : ''
      separator = ',\n'
      return text
    },
    tail: (rowCount) => (rowCount > 0 ? '\n]\n' : ']\n'),
  }
}

/** A spreadsheet would compute it. Signed numbers and dashes that stand for "no value" are not formulas. */
export const isFormula = (text: string): boolean => /^\s*[=+\-@]/.test(text) && !/^\s*(?:[+-][\d.,]*|-+)\s*$/.test(text)

export function csvFormat({ columns }: QueryBatch, { onTerminal, onFormula }: CsvOptions): ResultFormat {
  const field = (value: QueryValue, isText: boolean | undefined): string => {
    if (value === null) return ''
    let text = textOf(value)
    if (isText && onFormula && isFormula(text)) {
      onFormula()
      text = `'${text}`
    }
    if (onTerminal) text = printable(text)
    // Quotes tell empty text from null, and keep a cell whole in a spreadsheet that splits at semicolons.
    return text === '' || /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
  }
  const textual = columns.map(({ type }) => /^(VARCHAR|JSON|BLOB|ENUM)/.test(type))
  return {
    head: `${columns.map(({ name }) => field(name, true)).join(',')}\n`,
    body: (rows) =>
      rows.map((row) => `${row.map((value, index) => field(value, textual[index])).join(',')}\n`).join(''),
    tail: () => '',
  }
}

/** A spreadsheet has no zones, so an instant gets the day and hour that the query's own functions give it. */
export function onLocalClock(moment: string): string {
  const [, seconds, fraction = ''] = /^(\d{4}-[\d-]{5}T[\d:]{8})(\.\d+)?Z$/.exec(moment) ?? []
  if (!seconds) return moment
  const instant = new Date(`${seconds}Z`)
  return new Date(+instant - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, -5) + fraction
}
