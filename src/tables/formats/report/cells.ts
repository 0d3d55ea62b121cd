// What a cell of a report looks like, before any type is chosen.
import { type Cell, cellText } from '../cells.js'

export interface Row {
  readonly line: number
  readonly cells: readonly Cell[]
}

/** As read with a decimal comma and with a point. NaN where that mark does not fit. */
export type Amounts = readonly [byComma: number, byPoint: number]

const LEADING_MARK = /^(?:\(\d{1,2}\)|[¹²³⁴-⁹])\s*(?=\d)/
/** Read backwards from the end, so that a long run of asterisks is passed once. */
const TRAILING_MARKS = /$(?<=((?:\s*(?:\((?:\d{1,2}|\*+)\)|[*¹²³⁰⁴-⁹]|,(?=[¹²³⁴-⁹])))+))/
const [COMMA, POINT] = [0x2c, 0x2e]
const EXACT_DIGITS = 15
/** It leaves out dates, times and most texts. */
const MAY_BE_AMOUNT = /^[-−+(\sRUS$€,.¹²³⁴-⁹]*\d(?![\d.]*(?:[/:]|-\d))/
const BARE = /^-?[\d.,]+$/
const BY_COMMA = /^-?(?:\d{1,3}(?:\.\d{3})+|\d*)(?:,\d+)?$/
const BY_POINT = /^-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?$/
const MOMENT = /^\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}\b|^\d\d?:\d\d/
const SYMBOL = /^(?:-+|[–—]|\.{2,3}|…|x|nd|n\/?[ad])$/i
const GUARDED = /^="([^"]*)"$/

export const textOf = (cell: Cell): string => cellText(cell).trim()
export const filledIn = ({ cells }: Row): string[] => cells.map(textOf).filter(Boolean)

/** The usual row of data, which is neither a heading nor a note. */
export function hasThreeFilled({ cells }: Row): boolean {
  let count = 0
  for (const cell of cells) if (textOf(cell) !== '' && ++count === 3) return true
  return false
}

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39
const isAlphanumeric = (code: number): boolean => isDigit(code) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a)

/** An ASCII letter or digit at both ends, as most cells have, rules out marks, guards and padding at little cost. */
export const hasPlainEnds = (text: string): boolean =>
  isAlphanumeric(text.charCodeAt(0)) && isAlphanumeric(text.charCodeAt(text.length - 1))

export function withoutFootnote(text: string): string {
  if (hasPlainEnds(text)) return text
  if (LEADING_MARK.test(text)) return text.replace(LEADING_MARK, '')
  return text.slice(0, text.length - (TRAILING_MARKS.exec(text)?.[1]?.length ?? 0)) || text
}

/** It stands in the place of a number. */
export const isSymbol = (text: string): boolean => SYMBOL.test(withoutFootnote(text))

/** Digits, with at most one mark that can only be a decimal one. Most amounts are so, and need no pattern. */
function simpleAmounts(text: string): Amounts | undefined {
  let [digits, scale, mark] = [0, 1, 0]
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (isDigit(code)) {
      digits = 10 * digits + (code - 0x30)
      if (mark) scale *= 10
    } else if (!mark && (code === COMMA || code === POINT)) mark = code
    else return undefined
  }
  if (text === '' || text.length > EXACT_DIGITS || (mark && (scale === 1 || scale === 1000))) return undefined
  return [mark === POINT ? Number.NaN : digits / scale, mark === COMMA ? Number.NaN : digits / scale]
}

export function amountsOf(cell: Cell): Amounts | undefined {
  if (typeof cell !== 'string')
    return cell && 'kind' in cell && cell.kind === 'number' ? [Number(cell.text), Number(cell.text)] : undefined
  return simpleAmounts(cell) ?? (MAY_BE_AMOUNT.test(cell) ? writtenAmounts(cell) : undefined)
}

function writtenAmounts(text: string): Amounts | undefined {
  const bare = BARE.test(text)
    ? text
    : withoutFootnote(text.replace(/(?:R|US)?\$|[€%+\s]/g, '')).replace(/^\((.*)\)$|^(.*)-$|^−(.*)/, '-$1$2$3')
  const byComma = BY_COMMA.test(bare) ? Number(bare.replaceAll('.', '').replace(',', '.')) : Number.NaN
  const byPoint = BY_POINT.test(bare) ? Number(bare.replaceAll(',', '')) : Number.NaN
  return Number.isNaN(byComma) && Number.isNaN(byPoint) ? undefined : [byComma, byPoint]
}

/** Without the zeros at its ends. The more it has, the less it is a sum by chance. */
export const digitsOf = (value: number | string): number =>
  String(value)
    .replace(/\D/g, '')
    .replace(/^0+|0+$/g, '').length

/** A number, a date or a time. */
export const isValue = (cell: Cell): boolean => amountsOf(cell) !== undefined || MOMENT.test(textOf(cell))

/** Without the `="…"` or the apostrophe that keeps a spreadsheet from making a number or a formula of it. */
export const unguarded = (text: string): string => GUARDED.exec(text)?.[1] ?? text.replace(/^'(?=[-=+@])/, '')

/** `(Em R$ mil)` and `R$ mil` are one unit. */
export const plainUnit = (unit: string): string => unit.toLowerCase().replace(/^\W?em |[\s()[\].]/g, '')

export const isSubtotal = (cell: Cell): boolean => typeof cell === 'object' && cell !== null && 'isSubtotal' in cell
