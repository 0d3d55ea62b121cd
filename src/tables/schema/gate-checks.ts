// Rules bound to a dataset's columns: names are resolved, and bounds are values of the column's type. Plain data.

import { about, type Message, mistakeAt, msg, type Path, spellPath, suggest } from '../../platform/index.js'
import { normalizeHeader } from '../columnar/names.js'
import { type Column, integerParts } from '../columnar/types.js'
import type { GateAction, GateRule } from './gate.js'
import { isCnpj, isCpf } from './gate-documents.js'
import { GateMistake } from './gate-rules.js'
import { minOverMax, wholeMatcher } from './gate-schema.js'
import { castLiteral, type GateValue, spellerOf } from './gate-values.js'

/** A thousand to a Brazilian, and one to YAML. */
const THOUSANDS = /^[-+]?[1-9]\d{0,2}\.\d{3}$/
const ZONE = /(?<=:.*)(?:Z|([-+]\d\d)(?::?(\d\d))?)$/

interface Bound {
  readonly value: GateValue
  readonly text: string
}

/** Judges each value of a column by itself. */
export type ValueCheck = { readonly action: GateAction; readonly column: Column } & (
  | { readonly rule: 'not_null' | 'cpf' | 'cnpj' }
  | { readonly rule: 'range'; readonly min: Bound | undefined; readonly max: Bound | undefined }
  | { readonly rule: 'pattern'; readonly pattern: string }
  | { readonly rule: 'allowed'; readonly values: readonly GateValue[] }
)

export interface UniqueCheck {
  readonly rule: 'unique'
  readonly action: GateAction
  readonly columns: readonly Column[]
}

export interface CastsCheck {
  readonly rule: 'failed_casts'
  readonly action: GateAction
  readonly columns: readonly Column[]
  readonly maxShare: number
}

/** A column without which a rule would pass a file unseen. */
export interface NeededColumn {
  readonly rule: GateRule['rule']
  readonly action: GateAction
  readonly name: string
  readonly missingIn: readonly string[]
}

export interface GateChecks {
  readonly needed: readonly NeededColumn[]
  readonly values: readonly ValueCheck[]
  readonly uniques: readonly UniqueCheck[]
  readonly casts: readonly CastsCheck[]
  readonly rowCounts: readonly Extract<GateRule, { rule: 'row_count' }>[]
}

const mistake = (path: Path, fault: Message, hint: Message | undefined): GateMistake =>
  new GateMistake(mistakeAt(path, about(spellPath(path), fault), hint))

function columnNamed(name: string, columns: readonly Column[], path: Path): Column {
  const folded = normalizeHeader(name)
  const alike = columns.filter((column) => folded !== '' && normalizeHeader(column.name) === folded)
  const found = columns.find((column) => column.name === name) ?? (alike.length === 1 ? alike[0] : undefined)
  if (found) return found
  const names = columns.map((column) => column.name)
  // A Delta writer knows only the columns of the run's own files.
  const hint = msg('rule.or-declare', { choices: suggest(name, names) ?? '' })
  throw mistake(path, msg('rule.no-column', { name: JSON.stringify(name) }), hint)
}

/** `not_null` needs none: it objects to every row of a file that lacks its column. */
function namesNeededBy(rule: GateRule): readonly string[] {
  if (rule.rule === 'unique') return rule.columns
  return rule.rule === 'not_null' || rule.rule === 'row_count' || rule.column === undefined ? [] : [rule.column]
}

/** Without a zone it is on this machine's clock, as in a query. */
function instantOf(text: string): GateValue | undefined {
  const [zone, hours = '0', minutes = '0'] = ZONE.exec(text) ?? []
  const clock = castLiteral(text.replace(ZONE, ''), 'timestamptz') as bigint | undefined
  if (clock === undefined) return undefined
  const ahead = zone
    ? Number(hours) * 60 + Number(minutes) * (hours.startsWith('-') ? -1 : 1)
    : -new Date(new Date(Number(clock / 1000n)).toISOString().slice(0, -1)).getTimezoneOffset()
  return clock - BigInt(Math.round(ahead)) * 60_000_000n
}

function literalFor(given: string | number | boolean, { name, type }: Column, path: Path): GateValue {
  if (Number.isInteger(given) && !Number.isSafeInteger(given) && type !== 'double' && type !== 'float')
    throw mistake(path, msg('rule.too-many-digits', { given: String(given) }), msg('rule.give-string'))
  const isNumber = /^(u?int|decimal|float|double)/.test(type)
  if (isNumber && typeof given === 'string' && THOUSANDS.test(given))
    throw mistake(
      path,
      msg('rule.thousands', { given }),
      msg('rule.unmistakable', {
        whole: given.replace('.', ''),
        fraction: given.endsWith('0') ? given.replace(/0{1,2}$/, '') : `${given}0`,
      }),
    )
  const value = type === 'timestamptz' ? instantOf(String(given)) : castLiteral(String(given), type)
  if (value !== undefined) return value
  const fault = msg('rule.misfit', { given: JSON.stringify(given), name, type })
  throw mistake(path, fault, msg('rule.spelling', { type }))
}

function bindRange(rule: Extract<GateRule, { rule: 'range' }>, column: Column, path: Path): ValueCheck {
  const [min, max] = (['min', 'max'] as const).map((end): Bound | undefined => {
    const given = rule[end]
    if (given === undefined) return undefined
    const text = String(given)
    // "Up to 31 December" takes in all of that day.
    const isLastDay = end === 'max' && column.type.startsWith('timestamp') && /^[\d-]{10}$/.test(text)
    return { text, value: literalFor(isLastDay ? `${text} 23:59:59.999999` : given, column, [...path, end]) }
  })
  if (min && max && min.value > max.value) throw new GateMistake(minOverMax(path))
  return { rule: 'range', action: rule.action, column, min, max }
}

function bindValueRule(
  rule: Exclude<GateRule, { rule: 'unique' | 'row_count' | 'failed_casts' }>,
  columns: readonly Column[],
  path: Path,
): ValueCheck {
  const column = columnNamed(rule.column, columns, [...path, 'column'])
  const { name, type } = column
  const refuseUnless = (isFit: boolean, wanted: 'ordered' | 'spelt' | 'codes'): void => {
    if (isFit) return
    const fault = msg('rule.wrong-type', { rule: rule.rule, wanted, name, type })
    throw mistake([...path, 'column'], fault, msg('rule.retype'))
  }
  if (rule.rule === 'range') {
    refuseUnless(!['text', 'binary', 'boolean'].includes(type), 'ordered')
    return bindRange(rule, column, path)
  }
  if (rule.rule === 'allowed') {
    refuseUnless(type !== 'binary', 'spelt')
    return { ...rule, column, values: rule.values.map((each, at) => literalFor(each, column, [...path, 'values', at])) }
  }
  if (rule.rule !== 'not_null') refuseUnless(type === 'text' || Boolean(integerParts(type)), 'codes')
  return { ...rule, column }
}

/** Throws a usage error for a column that does not exist, or a value that does not fit its column. */
export function bindGate(rules: readonly GateRule[], columns: readonly Column[]): GateChecks {
  const values: ValueCheck[] = []
  const uniques: UniqueCheck[] = []
  const casts: CastsCheck[] = []
  const needed: NeededColumn[] = []
  for (const [index, rule] of rules.entries()) {
    const path = ['gate', index]
    if (rule.rule === 'unique') {
      const key = rule.columns.map((name, at) => columnNamed(name, columns, [...path, 'columns', at]))
      uniques.push({ ...rule, columns: key })
    } else if (rule.rule === 'failed_casts') {
      const judged = rule.column === undefined ? columns : [columnNamed(rule.column, columns, [...path, 'column'])]
      casts.push({ rule: rule.rule, action: rule.action, columns: judged, maxShare: rule.max_share })
    } else if (rule.rule !== 'row_count') values.push(bindValueRule(rule, columns, path))
    const missingIn = [rule.missing_in ?? []].flat()
    for (const name of namesNeededBy(rule))
      needed.push({ rule: rule.rule, action: rule.action, name: columnNamed(name, columns, path).name, missingIn })
  }
  return { needed, values, uniques, casts, rowCounts: rules.filter((rule) => rule.rule === 'row_count') }
}

/** A function that says what is wrong with a value that is not null, if anything is, in words that follow the value. */
export function faultTeller(check: ValueCheck): (value: GateValue) => Message | undefined {
  switch (check.rule) {
    case 'not_null':
      return () => undefined
    case 'range': {
      const { min, max } = check
      const [below, above] = [msg('rule.below', { min: min?.text ?? '' }), msg('rule.above', { max: max?.text ?? '' })]
      const notNumber = msg('rule.not-number')
      return (value) => {
        if (Number.isNaN(value)) return notNumber
        return min && value < min.value ? below : max && value > max.value ? above : undefined
      }
    }
    case 'pattern': {
      const [matcher, fault] = [wholeMatcher(check.pattern), msg('rule.no-match', { pattern: check.pattern })]
      return (value) => (matcher.test(String(value)) ? undefined : fault)
    }
    case 'allowed': {
      const [allowed, fault] = [new Set(check.values), msg('rule.not-allowed')]
      return (value) => (allowed.has(value) ? undefined : fault)
    }
    default: {
      const [isValid, digits] = check.rule === 'cpf' ? [isCpf, 11] : [isCnpj, 14]
      const fault = msg('rule.bad-document', { document: check.rule.toUpperCase() })
      // A number has lost its leading zeros.
      return (value) =>
        isValid(typeof value === 'string' ? value : String(value).padStart(digits, '0')) ? undefined : fault
    }
  }
}

const SHOWN_CHARACTERS = 80

/** A value for a message. */
export function showValue(value: GateValue, { type }: Column): string {
  return type === 'text' ? JSON.stringify((value as string).slice(0, SHOWN_CHARACTERS)) : spellerOf(type)(value)
}
