// CSV as an Excel set up for Brazil opens it, with a double click.

import { printable } from '../../../platform/index.js'
import type { QueryValue } from '../../../tables/index.js'
import type { QueryBatch, QueryColumn } from '../query.js'
import {
  type CsvOptions,
  fitsSpreadsheet,
  isFormula,
  isNumeric,
  onLocalClock,
  type ResultFormat,
  textOf,
} from './text-formats.js'

/** What Excel would turn into a number, a date or a time. No quote can be in it, so it is safe inside a formula. */
const WOULD_CONVERT = /^ *[-+(]?[.,]?\d[-\d.,/: ]{0,200}(e[-+]?\d{1,9})?[%)]? *$/i
/** So it would `jan/24`, `1-jan` and `R$ 5,00`. */
const WOULD_CONVERT_TOO =
  /^(?=.{0,30}\d) *((\d\d?[-/ ])?(jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)(eiro|ereiro|ço|il|o|ho|sto|embro|ubro)?([-/ ]\d{1,4})?|-?R\$ ?-?[\d.,]{1,30}) *$/i
/** Short integers come back as they were, and a punctuated CEP, CPF or CNPJ is left alone. */
const SURVIVES = /^(0|[1-9]\d{0,10}|\d{5}-\d{3}|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d\.\d{3}\.\d{3}\/\d{4}-\d\d)$/

/** Excel ignores quotes when it guesses a cell's type. Only a formula that yields text keeps `00123` as it is. */
const asText = (text: string): string => `="${text}"`

export function brazilianCsvFormat({ columns }: QueryBatch, { onTerminal, onFormula }: CsvOptions): ResultFormat {
  function text(value: QueryValue): string {
    const spelt = textOf(value)
    if (WOULD_CONVERT.test(spelt) || WOULD_CONVERT_TOO.test(spelt)) return SURVIVES.test(spelt) ? spelt : asText(spelt)
    if (!onFormula || !isFormula(spelt)) return spelt
    onFormula()
    return `'${spelt}`
  }
  function spellingOf(column: QueryColumn): (value: QueryValue) => string {
    const { type } = column
    const withComma = (value: QueryValue): string => String(value).replace('.', ',')
    const finite =
      (spell: typeof text): typeof text =>
      (value) =>
        /\d/.test(String(value)) ? spell(value) : asText(String(value))
    if (type === 'BOOLEAN') return (value) => (value ? 'VERDADEIRO' : 'FALSO')
    if (type === 'DOUBLE' || type === 'FLOAT') return finite(withComma)
    if (isNumeric(column))
      return (value) => (fitsSpreadsheet(String(value)) ? withComma(value) : asText(withComma(value)))
    if (!/^(DATE|TIME|TIMESTAMP[\w ]*)$/.test(type)) return text
    return finite((value) =>
      withComma(onLocalClock(String(value)))
        .replace(/^(\d+)-(\d\d)-(\d\d)/, '$3/$2/$1')
        .replace('T', ' ')
        .replace(/Z$/, ''),
    )
  }
  function field(spelt: string): string {
    const shown = onTerminal ? printable(spelt) : spelt
    return shown === '' || /[";\t\r\n]/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown
  }
  const spellings = columns.map(spellingOf)
  const line = (row: readonly QueryValue[]): string =>
    `${spellings.map((spell, at) => (row[at] === null ? '' : field(spell(row[at] as QueryValue)))).join(';')}\r\n`
  return {
    head: `\ufeff${columns.map(({ name }) => field(text(name))).join(';')}\r\n`,
    body: (rows) => rows.map(line).join(''),
    tail: () => '',
  }
}
