// What can be said of rules without knowing the table.
import { LagoaError, messageOf } from '../../platform/errors.js'
import {
  choice,
  described,
  leaf,
  listOf,
  type Mistake,
  numeric,
  type Path,
  type RecordRules,
  record,
  type Shape,
  spellPath,
  TEXT,
  taggedBy,
} from '../../platform/shape.js'
import type { GateRule } from './gate.js'

const isPlain = (value: unknown): boolean => typeof value === 'string' || Number.isFinite(value)

const column = described('The name or the header of a column.', TEXT)
const bound = described(
  'Included. A number with a point as its decimal mark, YYYY-MM-DD or YYYY-MM-DD HH:mm:ss.',
  leaf({ type: ['string', 'number'] }, 'a number or a date', isPlain),
)
const allowedValue = leaf(
  { type: ['string', 'number', 'boolean'] },
  'text, a number or a truth value',
  (value) => isPlain(value) || typeof value === 'boolean',
  'Nulls always pass; the rule not_null refuses them.',
)
const count = described('A number of rows.', numeric('integer', 0))
const ROW_ACTIONS = ['warn', 'reject', 'fail']
const FILE_ACTIONS = ['warn', 'fail']

function variant(
  rule: GateRule['rule'],
  actions: readonly string[],
  fields: Readonly<Record<string, Shape>>,
  { required = [], some }: RecordRules,
): [string, Shape] {
  const all = { rule: choice([rule]), ...fields, action: choice(actions) }
  return [rule, record(all, { required: ['rule', ...required, 'action'], some })]
}

export const GATE_SHAPE = listOf(
  taggedBy(
    'rule',
    Object.fromEntries([
      variant('not_null', ROW_ACTIONS, { column }, { required: ['column'] }),
      variant(
        'unique',
        ROW_ACTIONS,
        { columns: described('The list of columns that make the key.', listOf(TEXT)) },
        { required: ['columns'] },
      ),
      variant('range', ROW_ACTIONS, { column, min: bound, max: bound }, { required: ['column'], some: ['min', 'max'] }),
      variant(
        'pattern',
        ROW_ACTIONS,
        { column, pattern: described('A regular expression that the whole value must match.', TEXT) },
        { required: ['column', 'pattern'] },
      ),
      variant(
        'allowed',
        ROW_ACTIONS,
        { column, values: described('The list of values that pass.', listOf(allowedValue)) },
        { required: ['column', 'values'] },
      ),
      variant('cpf', ROW_ACTIONS, { column }, { required: ['column'] }),
      variant('cnpj', ROW_ACTIONS, { column }, { required: ['column'] }),
      variant('row_count', FILE_ACTIONS, { min: count, max: count }, { some: ['min', 'max'] }),
      variant(
        'failed_casts',
        FILE_ACTIONS,
        { column, max_share: described('A share from 0 to 1.', numeric('number', 0, 1, 'Write 5% as 0.05.')) },
        { required: ['max_share'] },
      ),
    ]),
  ),
  0,
)

/** Matches whole values. Any punctuation may be escaped, as other dialects allow. */
export function wholeMatcher(pattern: string): RegExp {
  const source = pattern.replace(/\\(\W)/gu, (_, symbol: string) => `\\u{${symbol.codePointAt(0)?.toString(16)}}`)
  // Compiled alone first, so that `a)|(b` cannot slip out of the anchors.
  return new RegExp(`^(?:${new RegExp(source, 'u').source})$`, 'u')
}

function senseMistakes(rule: GateRule, path: Path): Mistake[] {
  const mistake = (key: string, fault: string, hint: string): Mistake[] => [
    { path: [...path, key], message: `${spellPath([...path, key])} ${fault}`, hint },
  ]
  if (rule.rule === 'pattern') {
    try {
      wholeMatcher(rule.pattern)
    } catch (error) {
      const cause = messageOf(error).split(': ').at(-1)
      return mistake('pattern', `is not a regular expression: ${cause}`, "Use JavaScript's syntax, without slashes.")
    }
  }
  if (rule.rule === 'row_count' && (rule.min ?? 0) > (rule.max ?? Infinity))
    return mistake('min', 'is greater than max', 'Swap them.')
  return []
}

export function gateMistakes(rules: unknown, path: Path = ['gate']): Mistake[] {
  const mistakes = GATE_SHAPE.check(rules, path)
  if (!Array.isArray(rules)) return mistakes
  const faulty = new Set(mistakes.map((mistake) => mistake.path[path.length]))
  const sound = [...rules.entries()].filter(([index]) => !faulty.has(index))
  return [...mistakes, ...sound.flatMap(([index, rule]) => senseMistakes(rule, [...path, index]))]
}

/** A usage error that knows which part of which rule it is about. */
export class GateMistake extends LagoaError {
  readonly path: Path

  constructor({ path, message, hint }: Mistake) {
    super(message, { code: 'usage', hint })
    this.path = path
  }
}

/** Returns a copy of untrusted rules, or throws a usage error that names the first mistake. */
export function checkGate(rules: unknown): GateRule[] {
  const [mistake] = gateMistakes(rules)
  if (mistake) throw new GateMistake(mistake)
  return JSON.parse(JSON.stringify(rules))
}
