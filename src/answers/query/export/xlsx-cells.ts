// Spells a result's values as the cells of an xlsx. What a spreadsheet cannot hold exactly becomes text.

import { errorOf } from '../../../platform/index.js'
import type { QueryValue } from '../../../tables/index.js'
import type { QueryColumn } from '../query.js'
import { fitsSpreadsheet, isFormula, isNumeric, onLocalClock, textOf } from './text-formats.js'

const MAX_TEXT_LENGTH = 32_767
const DAY_MS = 86_400_000
const EPOCH = Date.UTC(1899, 11, 30)
/** Programs disagree about the days before it. */
const FIRST_DAY = '1900-03-01'
const MOMENT = /^(\d{4}-\d\d-\d\d)?T?(\d\d:\d\d:\d\d(\.\d{1,3})?)?Z?$/
const MOMENT_FORMATS: readonly (readonly [type: RegExp, format: string])[] = [
  [/^DATE$/, 'yyyy\\-mm\\-dd'],
  [/^TIME$/, 'hh:mm:ss'],
  [/^TIMESTAMP(_\w+)?$/, 'yyyy\\-mm\\-dd\\ hh:mm:ss'],
  [/^TIMESTAMP WITH TIME ZONE$/, 'yyyy\\-mm\\-dd\\ hh:mm:ss\\ "UTC"'],
]
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\r': '&#13;',
}
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that XML cannot hold
const UNSAFE = /[&<>"\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4}_)/g

const escaped = (text: string): string =>
  text.replace(
    UNSAFE,
    (sign) => ENTITIES[sign] ?? `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  )

/** A cell's XML after its reference. */
export type CellSpelling = (value: Exclude<QueryValue, null>) => string

export class XlsxCells {
  /** Numbers and moments that were written as text. */
  keptAsText = 0
  /** Their styles follow the three fixed ones: plain, header, and text that stays text when it is edited. */
  readonly #formats: string[] = []

  #style(format: string): number {
    if (!this.#formats.includes(format)) this.#formats.push(format)
    return 3 + this.#formats.indexOf(format)
  }

  #text(text: string, column: string, style = isFormula(text) ? 2 : 0): string {
    if (text.length > MAX_TEXT_LENGTH) {
      throw errorOf('limit-exceeded', 'query.cell-too-long', {
        column: column.slice(0, 80),
        length: text.length,
        limit: MAX_TEXT_LENGTH,
      })
    }
    const space = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : ''
    return `${style ? ` s="${style}"` : ''} t="inlineStr"><is><t${space}>${escaped(text)}</t></is></c>`
  }

  #exactText(text: string, column: string): string {
    this.keptAsText++
    return this.#text(text, column, 2)
  }

  header(name: string): string {
    return this.#text(name, name, 1)
  }

  spellingOf(column: QueryColumn): CellSpelling {
    const { name, type } = column
    if (type === 'BOOLEAN') return (value) => ` t="b"><v>${Number(value)}</v></c>`
    if (type === 'DOUBLE' || type === 'FLOAT')
      return (value) => (typeof value === 'number' ? `><v>${value}</v></c>` : this.#exactText(textOf(value), name))
    if (isNumeric(column)) {
      const scale = Number(/,\s*(\d+)\)/.exec(type)?.[1] ?? 0)
      // Without a format, a number of 12 digits is shown with an exponent. A format has at most 30 decimals.
      const style = this.#style(scale > 0 ? `0.${'0'.repeat(Math.min(scale, 30))}` : '0')
      return (value) =>
        fitsSpreadsheet(String(value)) ? ` s="${style}"><v>${value}</v></c>` : this.#exactText(String(value), name)
    }
    const format = MOMENT_FORMATS.find(([pattern]) => pattern.test(type))?.[1]
    if (!format) return (value) => this.#text(textOf(value), name)
    const [whole, fractional] = [this.#style(format), this.#style(format.replace('ss', 'ss.000'))]
    return (value) => {
      const [fits, day, time = '00:00:00', fraction] = MOMENT.exec(onLocalClock(String(value))) ?? []
      if (!fits || (day && day < FIRST_DAY)) return this.#exactText(String(value), name)
      const serial = (Date.parse(`${day ?? '1899-12-30'}T${time}Z`) - EPOCH) / DAY_MS
      return ` s="${fraction ? fractional : whole}"><v>${serial}</v></c>`
    }
  }

  /** The content of the workbook's `styleSheet`. */
  styles(): string {
    const formats = this.#formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${escaped(code)}"/>`)
    const style = (format: number, font: number, rest: string): string =>
      `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0"${rest}/>`
    const styles = [
      style(0, 0, ' xfId="0"'),
      style(0, 1, ' xfId="0" applyFont="1" quotePrefix="1"'),
      style(0, 0, ' xfId="0" quotePrefix="1"'),
      ...formats.map((_, at) => style(164 + at, 0, ' xfId="0" applyNumberFormat="1"')),
    ]
    const font = '<sz val="11"/><name val="Calibri"/>'
    return [
      formats.length > 0 ? `<numFmts count="${formats.length}">${formats.join('')}</numFmts>` : '',
      `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>`,
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
      `<cellStyleXfs count="1">${style(0, 0, '')}</cellStyleXfs>`,
      `<cellXfs count="${styles.length}">${styles.join('')}</cellXfs>`,
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    ].join('')
  }
}
