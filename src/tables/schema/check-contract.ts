// A rule that cannot mean what its author wanted is refused before any value is cast by it.

import * as v from 'valibot'
import {
  LagoaError,
  type Message,
  type Mistake,
  mistakeAt,
  mistakesOf,
  msg,
  type Path,
  type Schema,
  saying,
  sense,
} from '../../platform/index.js'
import { FORMAT_PART } from '../columnar/kernel-rule.js'
import { parseColumnType } from '../columnar/types.js'
import type { CastRule, Contract, Field } from './contract.js'

/** A format names each part once and skips none, from the year (or, for a time, the hour) down. */
function isSoundFormat(format: string, type: string): boolean {
  const order = (type === 'time' ? 'Hms' : 'YMDHms').split('')
  if (format.includes('SERIAL')) return format === 'SERIAL' && type === 'date'
  const parts = (format.replace(/ss ?XXX$/, 'ss').match(FORMAT_PART) ?? []).map((part) => part.charAt(0))
  const isWhole = parts.length <= order.length && order.slice(0, parts.length).every((part) => parts.includes(part))
  return parts.length > 0 && isWhole && !/\p{Cc}/u.test(format)
}

const faulted = (fault: Message, schema: Schema): Schema =>
  v.message(
    schema,
    saying((path) => [mistakeAt(path, fault)]),
  )

function ruleMistakes(
  path: Path,
  { type, format, trueTokens, falseTokens, decimalMark, thousands }: CastRule,
): Mistake[] {
  if (!parseColumnType(type))
    return [
      mistakeAt(path, msg('contract.unknown-type', { type: String(JSON.stringify(type)) }), msg('contract.types')),
    ]
  const formats = format === undefined ? [] : format.length > 0 ? [format].flat() : ['']
  const unsound = formats.find((each) => !isSoundFormat(each, type))
  if (unsound !== undefined)
    return [
      mistakeAt(
        path,
        msg('contract.bad-format', { format: JSON.stringify(unsound), type }),
        msg('contract.format-parts'),
      ),
    ]
  const both = trueTokens?.find((token) => falseTokens?.some((other) => other.toLowerCase() === token.toLowerCase()))
  if (both !== undefined) return [mistakeAt(path, msg('contract.true-and-false', { token: JSON.stringify(both) }))]
  const isAmbiguous = decimalMark === 'either' && (thousands || !type.startsWith('decimal'))
  return isAmbiguous ? [mistakeAt(path, msg('contract.either-mark'))] : []
}

function repeatedFields(_: Path, fields: readonly Field[]): Mistake[] {
  const names = fields.map(({ name }) => name.toLowerCase())
  const name = new Set(names).size < names.length && names.find((each, at) => names.indexOf(each) < at)
  return name ? [mistakeAt([], msg('contract.field-twice', { name }))] : []
}

const texts = v.optional(v.array(v.string()))
const tokens = faulted(msg('contract.bad-tokens'), texts)
const mark = (...marks: string[]): Schema => faulted(msg('contract.bad-mark'), v.optional(v.picklist(marks)))
const nullTokens = faulted(msg('contract.bad-null-tokens'), texts)
const RULE = {
  format: faulted(msg('contract.format-not-text'), v.optional(v.union([v.string(), v.array(v.string())]))),
  padTo: faulted(msg('contract.bad-pad'), v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(255)))),
  ...{ trueTokens: tokens, falseTokens: tokens, decimalMark: mark(',', '.', 'either'), nullTokens },
}
const rule = <Rule extends CastRule>(entries: v.ObjectEntries): Schema<Rule> =>
  v.pipe(v.looseObject(entries) as Schema as Schema<Rule>, sense<Rule>(ruleMistakes))
const FIELD = faulted(msg('contract.nameless-field'), rule({ name: v.pipe(v.string(), v.nonEmpty()), ...RULE }))

const CONTRACT = v.object({
  decimalMark: mark(',', '.'),
  nullTokens,
  fields: v.pipe(v.array(FIELD as Schema<Field>), sense<Field[]>(repeatedFields)),
  patterns: v.nullish(v.array(rule(RULE))),
})

export function checkContract(contract: Contract): void {
  const [fault] = mistakesOf(CONTRACT, contract)
  if (!fault) return
  const [id, [list, at]] = [String(contract.id), fault.path as [string?, number?]]
  const column = at !== undefined && (list === 'fields' ? contract.fields[at]?.name : contract.patterns?.[at]?.match)
  const text = column ? msg('contract.faulty-column', { id, column, fault }) : msg('contract.faulty', { id, fault })
  throw new LagoaError(text, { code: 'usage', hint: fault.hintMessage })
}
