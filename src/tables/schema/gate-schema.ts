// What can be said of rules without knowing the table.
import * as v from 'valibot'
import {
  choice,
  described,
  expecting,
  listOf,
  type Mistake,
  mapping,
  messageOf,
  mistakeAt,
  msg,
  numeric,
  oneOrMore,
  type Path,
  type Schema,
  sense,
  spellPath,
  TEXT,
  taggedBy,
} from '../../platform/index.js'
import type { GateRule } from './gate.js'

/** Matches whole values. Any punctuation may be escaped, as other dialects allow. */
export function wholeMatcher(pattern: string): RegExp {
  const source = pattern.replace(/\\(\W)/gu, (_, symbol: string) => `\\u{${symbol.codePointAt(0)?.toString(16)}}`)
  // Compiled alone first, so that `a)|(b` cannot slip out of the anchors.
  return new RegExp(`^(?:${new RegExp(source, 'u').source})$`, 'u')
}

function patternMistakes(path: Path, pattern: string): Mistake[] {
  try {
    wholeMatcher(pattern)
    return []
  } catch (error) {
    const cause = messageOf(error).split(': ').at(-1) ?? ''
    return [mistakeAt(path, msg('rule.bad-pattern', { where: spellPath(path), cause }), msg('rule.pattern-syntax'))]
  }
}

export const minOverMax = (rule: Path): Mistake =>
  mistakeAt([...rule, 'min'], msg('rule.min-over-max', { where: spellPath([...rule, 'min']) }), msg('rule.swap'))

const finite = v.pipe(v.number(), v.finite())
const column = described(msg('rule.about-column'), TEXT)
const bound = v.optional(
  described(msg('rule.about-bound'), expecting(v.union([v.string(), finite]), msg('rule.a-bound'))),
)
const value = expecting(v.union([v.string(), finite, v.boolean()]), msg('rule.a-value'), msg('rule.nulls-pass'))
const count = v.optional(described(msg('rule.about-count'), numeric('integer', 0)))
const action = choice(['warn', 'reject', 'fail'])
const fileAction = choice(['warn', 'fail'])
const missing_in = v.optional(described(msg('rule.about-missing-in'), oneOrMore(TEXT)))
const AN_END = { some: ['min', 'max'] }

const RULES: Readonly<Record<GateRule['rule'], Schema>> = {
  not_null: mapping({ rule: v.literal('not_null'), column, action }),
  unique: mapping({
    rule: v.literal('unique'),
    columns: described(msg('rule.about-key'), listOf(TEXT)),
    action,
    missing_in,
  }),
  range: mapping({ rule: v.literal('range'), column, min: bound, max: bound, action, missing_in }, AN_END),
  pattern: mapping({
    rule: v.literal('pattern'),
    column,
    pattern: described(msg('rule.about-pattern'), v.pipe(TEXT, sense(patternMistakes))),
    action,
    missing_in,
  }),
  allowed: mapping({
    rule: v.literal('allowed'),
    column,
    values: described(msg('rule.about-values'), listOf(value)),
    action,
    missing_in,
  }),
  cpf: mapping({ rule: v.literal('cpf'), column, action, missing_in }),
  cnpj: mapping({ rule: v.literal('cnpj'), column, action, missing_in }),
  row_count: v.pipe(
    mapping({ rule: v.literal('row_count'), min: count, max: count, action: fileAction }, AN_END),
    sense((path, { min = 0, max = Infinity }) => (min > max ? [minOverMax(path)] : [])),
  ),
  failed_casts: mapping({
    rule: v.literal('failed_casts'),
    column: v.optional(column),
    max_share: described(msg('rule.about-share'), numeric('number', 0, 1, msg('rule.write-share'))),
    action: fileAction,
    missing_in,
  }),
}

export const GATE = listOf(taggedBy('rule', RULES), 0)
