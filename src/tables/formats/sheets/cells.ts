// Spells a workbook's values as cells.
import type { NativeCell } from '../cells.js'
import { RAISED_DIGITS } from '../raised-marks.js'
import type { NumberFormat } from './number-formats.js'
import type { FlawedCell, SheetCell } from './workbook.js'

const SHOWN_DIGITS = 15
const DAY_MS = 86_400_000
const EPOCH_1900 = Date.UTC(1899, 11, 30)
const EPOCH_1904 = Date.UTC(1904, 0, 1)
/** Excel counts a 29 February 1900, which never was. */
const PHANTOM_DAY = 60
const [FIRST_MS, END_MS] = [Date.parse('0001-01-01T00:00:00Z'), Date.UTC(10_000, 0, 1)]
const SHORTEST_SPELLING = /^(?:0|-?[1-9]\d*|-?(?:0|[1-9]\d*)\.\d*[1-9])$/
const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)?(?:T?(\d\d:\d\d)(:\d\d)?([.,]\d+)?)?Z?$/

const TRUE: NativeCell = { kind: 'boolean', text: 'true' }
const FALSE: NativeCell = { kind: 'boolean', text: 'false' }
export const NO_RESULT: FlawedCell = { kind: 'flawed', flaw: 'no-result', text: '' }

export const booleanCell = (value: boolean): NativeCell => (value ? TRUE : FALSE)
export const errorCell = (text: string): FlawedCell => ({ kind: 'flawed', flaw: 'error', text })
const moment = (text: string): NativeCell => ({ kind: 'moment', text })
const two = (value: number): string => (value < 10 ? `0${value}` : String(value))

/** At 15 significant digits, with an exponent only below 1e-20 and from 1e21. */
function spell(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 10 ** SHOWN_DIGITS) return String(value)
  const rounded = value.toPrecision(SHOWN_DIGITS)
  if (rounded.includes('.') && !rounded.includes('e')) {
    let end = rounded.length
    while (rounded[end - 1] === '0') end--
    return rounded.slice(0, rounded[end - 1] === '.' ? end - 1 : end)
  }
  const text = String(Number(rounded))
  if (!text.includes('e')) return text
  const [, sign, first, rest = '', power] = /^(-?)(\d)(?:\.(\d+))?e-(\d|1\d|20)$/.exec(text) ?? []
  return power ? `${sign}0.${'0'.repeat(Number(power) - 1)}${first}${rest}` : text.replace('e+', 'e')
}

export function numberCell(value: number, unit?: string): NativeCell | FlawedCell {
  if (!Number.isFinite(value)) return errorCell('#NUM!')
  const cell: NativeCell = { kind: 'number', text: spell(value), unit }
  return Math.abs(value) < 10 ** SHOWN_DIGITS
    ? cell
    : { kind: 'flawed', flaw: 'long-integer', text: cell.text, value: cell }
}

export const inPercent = (cell: NativeCell): NativeCell => ({ ...cell, text: spell(Number(cell.text) * 100) })

function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  const fraction = ms % 1000 === 0 ? '' : String((ms % 1000) / 1000).slice(1)
  return `${two(Math.floor(seconds / 3600))}:${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}${fraction}`
}

/** Text, because it may pass 24 hours. */
export const durationCell = (ms: number): string => (ms < 0 ? `-${clock(-ms)}` : clock(ms))
export const timeCell = (ms: number): SheetCell => (ms >= 0 && ms < DAY_MS ? moment(clock(ms)) : durationCell(ms))

/** A time that a date's format hides is kept. */
function instantCell(ms: number, showsTime: boolean): NativeCell {
  const date = new Date(ms)
  const day = `${String(date.getUTCFullYear()).padStart(4, '0')}-${two(date.getUTCMonth() + 1)}-${two(date.getUTCDate())}`
  const time = ms - Math.floor(ms / DAY_MS) * DAY_MS
  return moment(showsTime || time > 0 ? `${day} ${clock(time)}` : day)
}

function serialCell(serial: number, kind: NumberFormat['kind'], from1904: boolean): SheetCell {
  // A double holds a moment of our times to about a microsecond, and spreadsheets show milliseconds.
  const ms = Math.round(serial * DAY_MS)
  if (kind === 'duration') return durationCell(ms)
  const day = Math.floor(ms / DAY_MS)
  if (kind === 'time' ? day <= 0 : day === 0 && ms > 0 && !from1904) return timeCell(ms)
  const instant = from1904 ? EPOCH_1904 + ms : EPOCH_1900 + ms + (day > 0 && day < PHANTOM_DAY ? DAY_MS : 0)
  const exists = instant >= FIRST_MS && instant < END_MS && (from1904 || (day !== 0 && day !== PHANTOM_DAY))
  if (exists) return instantCell(instant, kind !== 'date')
  const text = spell(serial)
  return { kind: 'flawed', flaw: 'no-date', text, value: { kind: 'number', text } }
}

/** Digits that the mask has no room for go before its first. */
function masked(value: number, mask: string): string {
  const places = mask.split('0').length - 1
  const digits = String(value).padStart(places, '0')
  let end = digits.length - places
  let start = 0
  return mask.replace(/0/g, () => {
    const piece = digits.slice(start, ++end)
    start = end
    return piece
  })
}

export function formattedCell(value: number, format: NumberFormat, from1904: boolean): SheetCell {
  if (!Number.isFinite(value)) return numberCell(value)
  if (format.kind === 'number') return numberCell(value, format.unit)
  if (format.kind !== 'code') return serialCell(value, format.kind, from1904)
  const isCode = Number.isInteger(value) && value >= 0 && value < 10 ** SHOWN_DIGITS
  return isCode ? masked(value, format.mask) : numberCell(value)
}

/** What a careless writer called a number, and is none, stays text. */
export function writtenNumberCell(text: string, format: NumberFormat, from1904: boolean): SheetCell {
  if (format.kind === 'number' && text.length <= SHOWN_DIGITS && SHORTEST_SPELLING.test(text))
    return { kind: 'number', text, unit: format.unit }
  const value = Number(text)
  return Number.isNaN(value) || text.trim() === '' ? text : formattedCell(value, format, from1904)
}

/** A moment in ISO 8601. Any other spelling stays text. */
export function isoCell(text: string, kind: NumberFormat['kind']): SheetCell {
  const [, day, minutes, seconds = ':00', fraction = '.0'] = ISO_MOMENT.exec(text) ?? []
  if (!day && !minutes) return text
  const whole = Date.parse(`${day ?? '1970-01-01'}T${minutes ?? '00:00'}${seconds}Z`)
  if (Number.isNaN(whole) || (day && !minutes?.startsWith('24') && instantCell(whole, true).text.slice(0, 10) !== day))
    return text
  const ms = whole + Math.round(Number(`0.${fraction.slice(1)}`) * 1000)
  if (!day) return timeCell(ms)
  if ((kind === 'time' || kind === 'duration') && /^1899-12-3/.test(day)) return timeCell(ms - Date.parse(day))
  return instantCell(ms, minutes !== undefined && kind !== 'date')
}

/** A cell whose formula is a SUBTOTAL of its own column. One of another column is a row's number, or a running sum. */
export const asSubtotal = (cell: SheetCell): SheetCell =>
  typeof cell === 'object' && cell.kind === 'number' ? { ...cell, isSubtotal: true } : cell

/** Raised digits are a footnote's mark or a power, and no part of what they follow. `(1)` and `ha-1` are clear as they are. */
export const withSuperscript = (before: string, raised: string): string =>
  before +
  (raised.includes('(') || (/^[-−]/.test(raised) && /\p{L}$/u.test(before))
    ? raised
    : raised.replace(/\d/g, (digit) => RAISED_DIGITS.charAt(+digit)))
