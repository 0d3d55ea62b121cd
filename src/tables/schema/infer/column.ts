// From the traits of a column in each table to a type that holds every one of its values.
import { allOf, type Message, msg, sumOf } from '../../../platform/index.js'
import { type ColumnType, decimalParts, integerParts, MAX_PRECISION } from '../../columnar/types.js'
import type { SchemaColumn } from '../table-schema.js'
import { columnOfType } from '../user-contract.js'
import { widen } from '../widen.js'
import { codeReason } from './codes.js'
import type { NumberReading } from './numbers.js'
import type { Shape } from './profile.js'
import type { NumberTraits, Traits } from './traits.js'

const MONEY_WORDS =
  /(^|_)(valor|vl|vlr|val|preco|pu|salario|custo|receita|despesa|saldo|montante|renda|remuneracao|capital|price|amount|r|brl)(_|$)/
const DATE_WORDS = /(^|_)(data|dt|date|dia|nasc|nascimento|vencimento|emissao)|^dt/
const ID_WORDS = /(^|_)(id|num|numero|nr|nu|matricula)(_|$)/
const DOUBLE_DIGITS = 15
const NARROW_DIGITS = 18

/** A value, if the column is named as a date and all its numbers are a spreadsheet's days from 1954 to 2064. */
export function serialDateOf(name: string, { fitting }: NumberReading): string | undefined {
  const areDays = fitting.every(
    ({ text, least, most }) =>
      /^9{5}([.,]9+)?$/.test(text) && (least[0] as number) >= 20_000 && (most[0] as number) <= 60_000,
  )
  return areDays && DATE_WORDS.test(name) && !MONEY_WORDS.test(name) ? fitting[0]?.example : undefined
}

/** A value such as `1,23457E+13` in a column of codes, which a spreadsheet took for numbers and rounded. */
export const roundedCodeOf = (name: string, shapes: readonly Shape[]): string | undefined =>
  ID_WORDS.test(name) || codeReason(name, [])
    ? shapes.find(({ text, native }) => !native && /^9([.,]9+)?E\+99$/i.test(text))?.example
    : undefined

export type InferredType = Pick<SchemaColumn, 'target_type' | 'precision' | 'scale' | 'stored_as'> & {
  readonly reason: Message
}

const text = (reason: Message): InferredType => ({ target_type: 'TEXT', reason })

/** Room to grow, in 64 bits where that is enough. */
function decimal(whole: number, scale: number, reason: Message): InferredType {
  if (whole + scale > MAX_PRECISION) return text(msg('infer.too-many-digits', { digits: MAX_PRECISION }))
  return {
    target_type: 'DECIMAL',
    precision: whole + scale + 2 <= NARROW_DIGITS ? NARROW_DIGITS : MAX_PRECISION,
    scale,
    reason,
  }
}

function numberType(name: string, all: readonly NumberTraits[]): InferredType {
  const most = (digits: 'whole' | 'scale' | 'longest' | 'exponentScale'): number =>
    all.reduce((most, each) => Math.max(most, each[digits] ?? 0), 0)
  const [whole, scale, exponentScale] = [most('whole'), most('scale'), most('exponentScale')]
  const units = [...new Set(all.flatMap(({ unit }) => unit ?? []))].sort()
  const [unit] = units
  if (units.length > 1) return text(msg('infer.mixed-units', { units: allOf(units) }))
  if (unit === '%' && all.some(({ areShares }) => areShares)) return text(msg('infer.mixed-scales'))
  const noted = (reason: Message): Message => (unit ? msg('infer.without-unit', { reason, unit }) : reason)
  const hasExponent = all.some((each) => each.exponentScale !== undefined)
  const isNamedAsMoney = MONEY_WORDS.test(name) && (scale > 0 || hasExponent) && scale <= 10
  const isMoney = (unit !== undefined && unit !== '%') || scale === 2 || isNamedAsMoney
  if (isMoney && exponentScale <= 10)
    return decimal(whole, Math.max(2, scale, exponentScale), noted(msg('infer.amounts')))
  if (hasExponent) return { target_type: 'DOUBLE', reason: msg('infer.exponents') }
  if (scale === 0 && whole > NARROW_DIGITS) return text(msg('infer.long-integers'))
  if (scale === 0) return { target_type: 'BIGINT', reason: noted(msg('infer.integers')) }
  if (most('longest') <= DOUBLE_DIGITS) return { target_type: 'DOUBLE', reason: noted(msg('infer.fractions')) }
  return decimal(whole, scale, noted(msg('infer.long-fractions')))
}

function dateType(name: string, all: readonly Traits[]): InferredType | undefined {
  const filled = all.filter(({ date }) => !date?.zeros)
  const has = (trait: 'time' | 'zone' | 'packed'): boolean => filled.some(({ date }) => date?.[trait])
  if (filled.length === 0 || filled.some(({ date }) => !date || Boolean(date.zone) !== has('zone'))) return undefined
  // One eight-digit number in five hundred is a date by chance, but consecutive identifiers can all be.
  const mayBeNumbers = has('packed') && !DATE_WORDS.test(name)
  if (mayBeNumbers && (ID_WORDS.test(name) || codeReason(name, []) || sumOf(filled, ({ values }) => values) < 2))
    return undefined
  if (has('zone')) return { target_type: 'TIMESTAMP', stored_as: 'timestamptz', reason: msg('infer.zoned-timestamps') }
  return {
    target_type: has('time') ? 'TIMESTAMP' : 'DATE',
    reason: msg('infer.dates', { hasTime: has('time'), format: 'none' }),
  }
}

/** The North is `NO`, and the system of death records is `SIM`. Each needs its opposite to be a yes or a no. */
const areBooleans = (words: readonly string[]): boolean => words.some((word) => word !== 'SIM' && !/^no$/i.test(word))

/** A type that one file declares, beside values that others only show. */
function asTraits(type: ColumnType): Traits {
  const { precision = NARROW_DIGITS + 2, scale = 0 } = decimalParts(type) ?? {}
  const whole = Math.max(1, precision - scale - 2)
  if (decimalParts(type) || integerParts(type)) return { values: 2, number: { whole, scale, longest: MAX_PRECISION } }
  if (type === 'double' || type === 'float')
    return { values: 2, number: { whole: 0, scale, longest: 0, exponentScale: MAX_PRECISION } }
  if (/^(date|timestamp)/.test(type))
    return { values: 2, date: { time: type !== 'date', zone: type === 'timestamptz' } }
  return { values: 2, words: type === 'boolean' ? ['true'] : undefined }
}

/** A type that holds every value of all these tables, whatever their order. */
export function typeFor(name: string, tables: readonly Traits[]): InferredType {
  const filled = tables.filter(({ values }) => values > 0)
  if (filled.length === 0) return text(msg('infer.no-values'))
  const declared = filled.flatMap(({ type }) => type ?? [])
  if (declared.length === filled.length) {
    const type = declared.reduce(widen)
    return { ...columnOfType(type), ...decimalParts(type), reason: msg('infer.declared') }
  }
  const all = filled.map((each) => (each.type ? asTraits(each.type) : each))
  if (all.every(({ words }) => words) && areBooleans(all.flatMap(({ words = [] }) => words)))
    return { target_type: 'BOOLEAN', reason: msg('infer.booleans') }
  const numbers = all.flatMap(({ number }) => number ?? [])
  const areNumbers = numbers.length === all.length && sumOf(numbers, ({ codes = 0 }) => codes) <= 0
  const typed = dateType(name, all) ?? (areNumbers ? numberType(name, numbers) : undefined)
  if (typed) return typed
  const reason = all.find((each) => each.reason && each.reason.id !== 'infer.text')?.reason
  const isMixed = all.some(({ number, date }) => number ?? date)
  return text(reason ?? (isMixed ? msg('infer.mixed-files') : msg('infer.text')))
}
