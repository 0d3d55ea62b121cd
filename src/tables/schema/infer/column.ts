// From the shapes of a column's values to a type that holds every one of them, and to the way each table spells it.
import { allOf, type Message, msg, ownText } from '../../../platform/index.js'
import { type ColumnType, decimalParts, MAX_PRECISION } from '../../columnar/types.js'
import type { SourceColumn } from '../../formats/table.js'
import type { SchemaColumn } from '../table-schema.js'
import { columnOfType } from '../user-contract.js'
import { widen } from '../widen.js'
import { codeReason } from './codes.js'
import { type DateOrder, type DateReading, readDates } from './dates.js'
import { lookalikeReason } from './lookalikes.js'
import { type Mark, type NumberReading, readNumbers } from './numbers.js'
import { type ColumnProfile, countOf, type Shape } from './profile.js'

/** How to read what the values cannot decide. What is `fixed` holds even against them. */
export interface Conventions {
  readonly mark: Mark
  /** Other columns of the table have proved it. */
  readonly markIsProved: boolean
  readonly order: DateOrder
  readonly orderIsProved: boolean
  /** Its number cells were doubles to begin with, as a sheet's are. */
  readonly hasDoubles: boolean
  readonly fixedMark?: Mark
  readonly fixedOrder?: DateOrder
}

/** One column of one table. */
export interface Evidence {
  readonly source: SourceColumn
  readonly profile: ColumnProfile
  readonly sample: readonly string[]
  readonly conventions: Conventions
}

export interface Readings {
  /** The shapes that are neither empty nor null tokens. */
  readonly values: readonly Shape[]
  readonly nullTokens: readonly string[]
  readonly numbers: NumberReading
  readonly dates: DateReading
  /** The dates, where zeros also stand for none. */
  readonly zeroDates: readonly Shape[]
}

const NULL_WORDS =
  /^(-+|–|—|\.{1,3}|\?|na|n\/a|n\.a\.|n\/d|n\.d\.?|nd|s\/i|nan|null|nulo|none|nil|\\n|#n\/[ad]|não disp\.?|nao disp\.?)$/i
const MISSING_NUMBER = /^-9999([.,]0+)?$/
const ZERO_DATE = /^(0|0{8}|0000-00-00( 00:00:00)?|00\/00\/0000)$/
const BOOLEAN_WORDS = /^(sim|não|nao|true|false|verdadeiro|falso|yes|no)$/i
const MONEY_WORDS =
  /(^|_)(valor|vl|vlr|val|preco|pu|salario|custo|receita|despesa|saldo|montante|renda|remuneracao|capital|price|amount|r|brl)(_|$)/
const DATE_WORDS = /(^|_)(data|dt|date|dia|nasc|nascimento|vencimento|emissao)|^dt/
const DOUBLE_DIGITS = 15
const NARROW_DIGITS = 18

export function readingsOf({ profile, conventions }: Evidence, saved?: SchemaColumn): Readings {
  const constant = (pattern: RegExp) => (shape: Shape) => !shape.varies && pattern.test(shape.example)
  // -9999 is a measure like any other where others come near it.
  const nearMissing = profile.shapes.some(
    (shape) => /^-9[9.]{3}/.test(shape.text.replace(/\.9{1,2}$/, '')) && !constant(MISSING_NUMBER)(shape),
  )
  const isToken = (shape: Shape): boolean =>
    constant(NULL_WORDS)(shape) ||
    (!nearMissing && constant(MISSING_NUMBER)(shape)) ||
    (!shape.varies && Boolean(saved?.null_tokens?.includes(shape.example)))
  const values = profile.shapes.filter((shape) => !isToken(shape))
  const zeroDates = values.filter(constant(ZERO_DATE))
  const savedOrder =
    saved?.format && /^(DD|MM)\W/.test(saved.format) ? (saved.format.startsWith('MM') ? 'mdy' : 'dmy') : undefined
  const mark = conventions.markIsProved ? conventions.mark : (saved?.decimal_mark ?? conventions.mark)
  const order = conventions.orderIsProved ? conventions.order : (savedOrder ?? conventions.order)
  return {
    values,
    nullTokens: profile.shapes.filter(isToken).map(({ example }) => example),
    numbers: readNumbers(values, mark, conventions.fixedMark ?? (saved?.inferred ? undefined : saved?.decimal_mark)),
    dates: readDates(
      values.filter((shape) => !zeroDates.includes(shape)),
      order,
      conventions.fixedOrder,
    ),
    zeroDates,
  }
}

/** A value, if the column is named as a date and all its numbers are a spreadsheet's days from 1954 to 2064. */
export function serialDateOf(name: string, { fitting }: NumberReading): string | undefined {
  const areDays = fitting.every(
    ({ text, least, most }) =>
      /^9{5}([.,]9+)?$/.test(text) && (least[0] as number) >= 20_000 && (most[0] as number) <= 60_000,
  )
  return areDays && DATE_WORDS.test(name) && !MONEY_WORDS.test(name) ? fitting[0]?.example : undefined
}

/** What was assumed of a column of this type, if its values could not decide. */
export function ambiguityOf(
  { target_type: type }: SchemaColumn,
  { numbers, dates }: Readings,
  conventions: Conventions,
): Message | undefined {
  if (/DATE|TIME/.test(type)) {
    if (!dates.doubtful || conventions.orderIsProved) return undefined
    const [taken, other] = dates.format?.startsWith('MM') ? ['mdy', 'dmy'] : ['dmy', 'mdy']
    return msg('infer.ambiguous-date', { value: dates.doubtful, taken, other })
  }
  if (/TEXT|BOOL/.test(type) || !numbers.doubtful || conventions.markIsProved) return undefined
  const { doubtful, mark } = numbers
  const other = mark === ',' ? '.' : ','
  const taken = doubtful.replaceAll(other, '')
  const read = ownText({ en: taken.replace(mark, '.'), pt: taken.replace(mark, ',') })
  return msg('infer.ambiguous-number', { value: doubtful, read, other })
}

type InferredType = Pick<
  SchemaColumn,
  'target_type' | 'precision' | 'scale' | 'format' | 'decimal_mark' | 'unit' | 'null_tokens' | 'stored_as'
> & { readonly reason: Message }

const text = (reason: Message): InferredType => ({ target_type: 'TEXT', reason })

/** Room to grow, in 64 bits where that is enough. */
export function decimalFor(whole: number, scale: number): Pick<SchemaColumn, 'precision' | 'scale'> {
  return { precision: whole + scale + 2 <= NARROW_DIGITS ? NARROW_DIGITS : MAX_PRECISION, scale }
}

function inferNumber(name: string, evidence: readonly Evidence[], readings: readonly NumberReading[]): InferredType {
  const most = (digits: 'whole' | 'scale'): number => Math.max(...readings.map((reading) => reading[digits]))
  const [whole, scale] = [most('whole'), most('scale')]
  const units = new Set(readings.flatMap(({ unit }) => (unit ? [unit] : [])))
  const [unit] = units
  const zero = readings.flatMap(({ leadingZeros }) => leadingZeros)[0]
  const allText = evidence.every(({ profile }) => profile.shapes.every(({ native }) => !native))
  const sample = evidence.flatMap((each) => [...each.sample, ...each.profile.shapes.map(({ example }) => example)])
  const code = unit || (scale > 0 && !allText) ? undefined : codeReason(name, sample)
  if (code) return text(code)
  if (zero) return text(msg('infer.leading-zero', { example: zero.example }))
  if (units.size > 1) return text(msg('infer.mixed-units', { units: allOf([...units]) }))
  const spelling = { decimal_mark: readings.find(({ proved, doubtful }) => proved || doubtful)?.mark, unit }
  const noted = (reason: Message): Message => (unit ? msg('infer.without-unit', { reason, unit }) : reason)
  if (readings.some(({ exponent }) => exponent))
    return { target_type: 'DOUBLE', ...spelling, reason: msg('infer.exponents') }
  if (whole + scale > MAX_PRECISION) return text(msg('infer.too-many-digits', { digits: MAX_PRECISION }))
  const isMoney =
    (unit !== undefined && unit !== '%') || (scale > 0 && (scale === 2 || (MONEY_WORDS.test(name) && scale <= 10)))
  if (isMoney)
    return {
      target_type: 'DECIMAL',
      ...decimalFor(whole, Math.max(2, scale)),
      ...spelling,
      reason: noted(msg('infer.amounts')),
    }
  if (scale === 0) {
    if (evidence.some(({ source }) => source.type === 'text')) return text(msg('infer.declared-text'))
    return whole > NARROW_DIGITS
      ? text(msg('infer.long-integers'))
      : { target_type: 'BIGINT', ...spelling, reason: noted(msg('infer.integers')) }
  }
  const written = readings.flatMap(({ fitting }, at) =>
    fitting.filter(({ native }) => !(native && evidence[at]?.conventions.hasDoubles)),
  )
  const longest = Math.max(0, ...written.map((shape) => shape.text.replace(/^\D*0|\D/g, '').length))
  if (longest <= DOUBLE_DIGITS) return { target_type: 'DOUBLE', ...spelling, reason: noted(msg('infer.fractions')) }
  return {
    target_type: 'DECIMAL',
    ...decimalFor(whole, scale),
    ...spelling,
    reason: noted(msg('infer.long-fractions')),
  }
}

function inferDate(name: string, readings: readonly Readings[]): InferredType | undefined {
  const filled = readings.filter(({ dates }) => dates.fitting.length > 0).map(({ dates }) => dates)
  const fits = readings.every(
    ({ values, dates, zeroDates }) => dates.fitting.length + zeroDates.length === values.length,
  )
  const zones = new Set(filled.map(({ format }) => Boolean(format?.endsWith('XXX'))))
  if (!fits || filled.length === 0 || zones.size > 1) return undefined
  // One eight-digit number in five hundred is a date by chance, but consecutive identifiers can all be.
  const isPacked = filled.some(({ packed }) => packed)
  if (
    isPacked &&
    !DATE_WORDS.test(name) &&
    (/(^|_)(id|num|numero|nr|nu|matricula)(_|$)/.test(name) ||
      codeReason(name, []) ||
      countOf(filled.flatMap(({ fitting }) => fitting)) < 2)
  )
    return undefined
  const format = filled.find((dates) => dates.format)?.format
  const null_tokens = readings.flatMap(({ zeroDates }) => zeroDates.map(({ example }) => example))
  if (zones.has(true))
    return {
      target_type: 'TIMESTAMP',
      format,
      null_tokens,
      stored_as: 'timestamptz',
      reason: msg('infer.zoned-timestamps'),
    }
  const hasTime = filled.some((dates) => dates.hasTime)
  return {
    target_type: hasTime ? 'TIMESTAMP' : 'DATE',
    format,
    null_tokens,
    reason: msg('infer.dates', { hasTime, format: format ?? 'none' }),
  }
}

/** Says which value keeps a column of mostly numbers or dates from being one. */
function inferText(name: string, evidence: readonly Evidence[], readings: readonly Readings[]): InferredType {
  const values = readings.flatMap((reading) => reading.values)
  const code = codeReason(
    name,
    evidence.flatMap(({ sample }) => sample),
  )
  const reason = lookalikeReason(values) ?? code
  if (reason) return text(reason)
  for (const kind of ['numbers', 'dates'] as const) {
    const fitting = new Set(readings.flatMap((reading) => reading[kind].fitting))
    const odd =
      values.find((shape) => !fitting.has(shape))?.example ??
      evidence.find(({ profile }) => profile.prose)?.profile.prose
    if (odd && countOf([...fitting]) * 2 >= Math.max(1, countOf(values)))
      return text(msg('infer.mostly', { kind, example: odd.slice(0, 40) }))
  }
  return text(msg('infer.text'))
}

function declaredType(evidence: readonly Evidence[]): InferredType | undefined {
  const types = evidence.map(({ source }) => (source.type === 'text' && !source.typed ? undefined : source.type))
  if (types.some((type) => !type || type === 'nothing')) return undefined
  const type = (types as ColumnType[]).reduce(widen)
  return { ...columnOfType(type), ...decimalParts(type), reason: msg('infer.declared') }
}

/** A type that holds every value that was seen, in all the tables that have the column. */
export function inferType(name: string, evidence: readonly Evidence[]): InferredType {
  const declared = declaredType(evidence)
  if (declared) return declared
  const readings = evidence.map((each) => readingsOf(each))
  const values = readings.flatMap((reading) => reading.values)
  if (evidence.some(({ profile }) => profile.prose !== undefined)) return inferText(name, evidence, readings)
  const tokens = readings.flatMap(({ nullTokens }) => nullTokens)
  if (values.length === 0 && !tokens.some((token) => MISSING_NUMBER.test(token))) return text(msg('infer.no-values'))
  const isBoolean = values.length > 0 && values.every(({ example }) => BOOLEAN_WORDS.test(example))
  const areNumbers = readings.every((reading) => reading.numbers.fitting.length === reading.values.length)
  const inferred: InferredType | undefined =
    values.length === 0
      ? { target_type: 'DOUBLE', reason: msg('infer.only-missing') }
      : isBoolean
        ? { target_type: 'BOOLEAN', reason: msg('infer.booleans') }
        : (inferDate(name, readings) ??
          (areNumbers
            ? inferNumber(
                name,
                evidence,
                readings.map(({ numbers }) => numbers),
              )
            : undefined))
  if (!inferred) return inferText(name, evidence, readings)
  const null_tokens = [...new Set([...tokens, ...(inferred.null_tokens ?? [])])]
  return {
    ...inferred,
    null_tokens: inferred.target_type !== 'TEXT' && null_tokens.length > 0 ? null_tokens : undefined,
  }
}
