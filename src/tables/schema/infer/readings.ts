// How one table spells a column, as far as its own values show. No other file has a say, so the order of files has none.
import { type Message, msg, ownText } from '../../../platform/index.js'
import { normalizeHeader } from '../../columnar/names.js'
import type { ShownUnit } from '../../formats/shown-unit.js'
import type { SourceColumn } from '../../formats/table.js'
import type { SchemaColumn } from '../table-schema.js'
import { type DateOrder, type DateReading, orderOf, readDates } from './dates.js'
import { type Mark, type NumberReading, readNumbers } from './numbers.js'
import type { ColumnProfile, Shape } from './profile.js'

/** How to read what the values cannot decide. What is `fixed` holds even against them. */
export interface Conventions {
  /** By the file's format and separator. */
  readonly usualMark: Mark
  readonly mark: Mark
  /** Other columns of the table have proved it. */
  readonly markIsProved: boolean
  readonly order: DateOrder
  readonly orderIsProved: boolean
  /** Its number cells were doubles to begin with, as a sheet's are. */
  readonly hasDoubles: boolean
  /** Its number cells are numbers by a layout, whatever their names. */
  readonly hasLayout: boolean
  readonly isAsWritten: boolean
  readonly fixedMark?: Mark
  readonly fixedOrder?: DateOrder
}

/** One column of one table. */
export interface Evidence {
  readonly source: SourceColumn
  readonly profile: ColumnProfile
  readonly sample: readonly string[]
  readonly conventions: Conventions
  readonly shown?: ShownUnit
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
  /^(-+|–|—|\.{1,3}|\?|na|n\/a|n\.a\.|n\/d|n\.d\.?|nd|s\/i|nan|null|nulo|none|nil|\\n|#n\/[ad]|_*\/( +|_+)\/_*|não disp\.?|nao disp\.?)$/i
/** A spreadsheet shows a date cell of 0 as `00/01/1900`. */
const ZERO_DATE = /^(0|0{8}|(0000[-/]00[-/]00|00[-/.]00[-/.](00|0000)|0?0\/0?1\/1900)([ T]00:00(:00(\.0+)?)?)?)$/
const COORDINATE_WORDS = /(^|_)(lat|latitude|lon|long|lng|longitude)(_|$)/
const BIRTH_WORDS = /nasc|birth|(^|_)dob(_|$)/

export const isUsualToken = (token: string): boolean => NULL_WORDS.test(token) || ZERO_DATE.test(token)

/** `declared` is the column as the user gave it. */
export function readingsOf({ source, profile, conventions, shown }: Evidence, declared?: SchemaColumn): Readings {
  const given = [...(declared?.null_tokens ?? []), ...(source.nullTokens ?? [])]
  const isToken = ({ varies, example }: Shape): boolean =>
    !varies && (NULL_WORDS.test(example) || given.includes(example))
  const values = profile.shapes.filter((shape) => !isToken(shape))
  const zeroDates = values.filter(({ varies, example }) => !varies && ZERO_DATE.test(example))
  const order = conventions.orderIsProved ? conventions.order : (orderOf(declared?.format) ?? conventions.order)
  const fixedMark = conventions.fixedMark ?? declared?.decimal_mark
  let numbers = readNumbers(values, conventions.mark, fixedMark, shown?.unit === '%')
  // No place lies at -23,550 degrees.
  if (numbers.doubtful && COORDINATE_WORDS.test(normalizeHeader(source.header)))
    numbers = readNumbers(values, conventions.mark, numbers.doubtful.includes(',') ? ',' : '.')
  const filled = values.filter((shape) => !zeroDates.includes(shape))
  // A token that shares its shape with other values shows in no example.
  const mayBeMet = (token: string): boolean =>
    profile.shapes.some(({ varies, text }) => varies && text.length === token.length && /\d/.test(token))
  const nullTokens = [...profile.shapes.filter(isToken).map(({ example }) => example), ...given.filter(mayBeMet)]
  return { values, nullTokens, numbers, dates: readDates(filled, order, conventions.fixedOrder), zeroDates }
}

/** The first two-digit year that is 19xx, where it is not the usual one. Nobody was born next year. */
export const pivotOf = (name: string): number | undefined =>
  BIRTH_WORDS.test(name) ? (new Date().getFullYear() % 100) + 1 : undefined

/** What was assumed of a column of this type, if its values could not decide. */
export function ambiguityOf(type: string, { numbers, dates }: Readings, conventions: Conventions): Message | undefined {
  if (/DATE|TIME/.test(type)) {
    if (!dates.doubtful || conventions.orderIsProved) return undefined
    const [taken, other] = orderOf(dates.format) === 'mdy' ? ['mdy', 'dmy'] : ['dmy', 'mdy']
    return msg('infer.ambiguous-date', { value: dates.doubtful, taken, other })
  }
  if (/TEXT|BOOL/.test(type) || !numbers.doubtful || conventions.markIsProved) return undefined
  const { doubtful, mark } = numbers
  const other = mark === ',' ? '.' : ','
  const taken = doubtful.replaceAll(other, '')
  const read = ownText({ en: taken.replace(mark, '.'), pt: taken.replace(mark, ',') })
  return msg('infer.ambiguous-number', { value: doubtful, read, other })
}
