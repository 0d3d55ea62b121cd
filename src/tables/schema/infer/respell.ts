// Gives a stored value the text that its file had, so that a column can change its type without that file.
import { CAST_FAILED, Kernel } from '../../columnar/kernel.js'
import { FORMAT_PART, nativeRule, type ValueRule } from '../../columnar/kernel-rule.js'
import type { ColumnType } from '../../columnar/types.js'
import { FALSE_TOKENS, TRUE_TOKENS } from '../column-mapper.js'
import { decoderOf, spellerOf } from '../gate-values.js'
import type { Shape } from './profile.js'
import { type Evidence, pivotOf, readingsOf } from './readings.js'
import type { Traits } from './traits.js'

/** How a table wrote a column. Stored in footers. */
export interface Spelling {
  readonly mark?: ',' | '.'
  readonly unit?: string
  readonly format?: string
  readonly pivot?: number
  readonly tokens?: readonly string[]
  /** The token that every null was. */
  readonly nullAs?: string
  /** In the order in which to try them. A `#` is any digit, and a first `=` means a cell of the file's own kind. */
  readonly forms?: readonly string[]
}

/** What a Parquet's footer keeps of one column. */
export type ColumnRecord = Traits & Spelling & { readonly statedUnit?: string }

const MOST_FORMS = 64
const MOST_CACHED = 100_000
const ZONE = /(?<=:\d\d(?:\.\d+)? ?)[-+]\d\d(:?\d\d)?$/

/** Exponents and zones are not in the stored value, so their digits stay as they are. */
function formOf({ example, native, varies }: Shape, isTwofold: boolean): string {
  const kept =
    isTwofold && !varies ? example : (ZONE.exec(example)?.[0] ?? /\d[eE][-+]?\d+$/.exec(example)?.[0].slice(1) ?? '')
  return (native ? '=' : '') + example.slice(0, example.length - kept.length).replace(/\d/g, '#') + kept
}

export function spellingOf(name: string, evidence: Evidence, { number, date, words, values }: Traits): Spelling {
  if (values > 0 && !number && !date && !words) return {}
  const { values: shapes, numbers, dates, nullTokens, zeroDates } = readingsOf(evidence)
  const tokens = [...nullTokens, ...(date ? zeroDates.map(({ example }) => example) : [])]
  const isPlain = shapes.every(({ text }) => /^-?(0|9+)$/.test(text)) && !date
  // `1,5` and `2,50` could each be written in the other's form, so a value that has a form to itself is kept whole.
  const isTwofold = new Set(shapes.map(({ text }) => /[.,]9+\D*$/.exec(text)?.[0].length)).size > 1
  const byUse = shapes.toSorted((a, b) => b.count - a.count).slice(0, MOST_FORMS)
  const forms = [...new Set(byUse.map((shape) => formOf(shape, isTwofold || Boolean(date))))]
  const digitsOf = (form: string): number => form.split('#').length
  return {
    ...(number && { mark: numbers.mark, unit: numbers.unit }),
    ...(date && { format: dates.format, pivot: pivotOf(name) }),
    tokens: tokens.length > 0 ? tokens : undefined,
    nullAs: tokens.length === 1 && evidence.profile.empty === 0 && !evidence.source.nullTokens ? tokens[0] : undefined,
    forms: isPlain ? undefined : forms.sort((a, b) => digitsOf(a) - digitsOf(b)),
  }
}

export function ruleOf(type: ColumnType, { mark, unit, format, pivot, tokens }: Spelling): ValueRule {
  const isMoment = /date|time/.test(type)
  const nullTokens = tokens?.filter((token) => isMoment || !/^0/.test(token))
  const spelling = isMoment ? { format, pivot } : { decimalMark: mark, thousands: true, unit }
  return { type, nullTokens, trueTokens: TRUE_TOKENS, falseTokens: FALSE_TOKENS, ...spelling }
}

/** Undefined unless the digits are just as many as the places. */
function filled(form: string, digits: string): string | undefined {
  let at = 0
  const text = form.replaceAll('#', () => digits.charAt(at++))
  return at === digits.length ? text : undefined
}

function numberIn(form: string, plain: string, mark = '.'): (string | undefined)[] {
  const power = Number(/[eE]([-+]?\d+)$/.exec(form)?.[1] ?? 0)
  const [whole = '', fraction = ''] = (power ? String(Number(`${plain}e${-power}`)) : plain).replace('-', '').split('.')
  const places = form.split(form.startsWith('=') ? '.' : mark)[1]?.match(/#/g)?.length ?? 0
  const tail = fraction.replace(/(?<!0)0+$/, '').padEnd(places, '0')
  return [filled(form, whole + tail), filled(form, whole.replace(/^0$/, '') + tail)]
}

function momentIn(form: string, plain: string, format = 'YYYY-MM-DD'): (string | undefined)[] {
  const [, sign, hours = 0, minutes = 0] = /#[ ]?([-+])(\d\d):?(\d\d)?$/.exec(form) ?? []
  const shift = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
  const local = shift ? new Date(Date.parse(`${plain.slice(0, 19)}Z`) + shift).toISOString().slice(0, 19) : plain
  const [YYYY = '', MM = '', DD = '', HH = '00', mm = '00', ss = '00'] = local.match(/\d+/g) ?? []
  const dateParts = (form.startsWith('=') ? 'YYYY-MM-DD' : format)
    .match(FORMAT_PART)
    ?.filter((part) => /^(Y+|MM|DD)$/.test(part))
  const date = dateParts?.map((part) => ({ YYYY, YY: YYYY.slice(2), MM, DD })[part as 'MM']) ?? []
  const widths = form.match(/#+/g)?.map(({ length }) => length) ?? []
  return [HH, String(Number(HH) % 12 || 12).padStart(2, '0')].map((hour) => {
    const parts = [...date, hour, mm, ss, (plain.split('.')[1] ?? '').padEnd(9, '0')]
    if (widths[0] === 8) return filled(form, date.join(''))
    return filled(
      form,
      widths
        .map((width, at) => (at > date.length + 2 ? parts[at]?.slice(0, width) : parts[at]?.slice(-width)))
        .join(''),
    )
  })
}

/** The Parquet value of a text, null for a token, or undefined if it does not fit. */
function cast(text: string, rule: ValueRule): Buffer | null | undefined {
  const kernel = Kernel.shared()
  return kernel.scoped(() => {
    const length = kernel.wasm.castCell(kernel.constant(text, 1), 0, kernel.rulePlacer({})(rule))
    const page = kernel.wasm.page.value
    return length === CAST_FAILED
      ? undefined
      : length < 0
        ? null
        : Buffer.from(kernel.bytes.subarray(page, page + length))
  })
}

/** Each form is filled in, and the first that the cast reads as this very value is taken. */
function textOf(value: Buffer, type: ColumnType, spelling: Spelling): string {
  const plain = spellerOf(type)(decoderOf(type)(value, 0, value.length))
  const rule = ruleOf(type, spelling)
  for (const form of spelling.forms ?? []) {
    const isNative = form.startsWith('=')
    const texts = /date|time/.test(type) ? momentIn(form, plain, spelling.format) : numberIn(form, plain, spelling.mark)
    for (const text of form.includes('#') ? texts : [form]) {
      const bare = text?.slice(Number(isNative))
      if (bare && cast(bare, isNative ? (nativeRule(rule) as ValueRule) : rule)?.equals(value)) return bare
    }
  }
  return /decimal/.test(type) ? plain.replace(/\.0*$|(\.\d*[1-9])0+$/, '$1') : plain
}

/** Turns Parquet values of one type into what the file's text gives as another. Undefined where that does not fit. */
export function recaster(
  from: ColumnType,
  to: ColumnType,
  spelling: Spelling,
): (value: Buffer | null) => Buffer | null | undefined {
  const rule = ruleOf(to, spelling)
  const natives = spelling.forms?.filter((form) => form.startsWith('=')).map((form) => form.slice(1)) ?? []
  const recast = (value: Buffer | null): Buffer | null | undefined => {
    const text = !value ? spelling.nullAs : from === 'text' ? value.toString() : textOf(value, from, spelling)
    if (text === undefined || to === 'text') return text === undefined ? null : Buffer.from(text)
    const isNative = natives.includes(text) || natives.includes(text.replace(/\d/g, '#'))
    return cast(text, isNative ? (nativeRule(rule) as ValueRule) : rule)
  }
  const known = new Map<string | undefined, Buffer | null | undefined>()
  return (value) => {
    const key = value?.toString('latin1')
    if (known.size > MOST_CACHED) known.clear()
    if (!known.has(key)) known.set(key, recast(value))
    return known.get(key)
  }
}
