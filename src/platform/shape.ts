// Shapes of untrusted data. Each one both checks a value and describes itself as JSON Schema, so the two cannot drift.
import { suggestName } from './suggest.js'

export type Path = readonly (string | number)[]

export interface Mistake {
  readonly path: Path
  /** It lies in the last key of the path, not in that key's value. */
  readonly inKey?: boolean
  readonly message: string
  readonly hint?: string
}

export interface Shape {
  readonly json: Readonly<Record<string, unknown>>
  check(value: unknown, path: Path): Mistake[]
}

type Fields = Readonly<Record<string, Shape>>

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `gate[0].min` */
export function spellPath(path: Path): string {
  const steps = path.map((step, at) => (typeof step === 'number' ? `[${step}]` : at > 0 ? `.${step}` : step))
  return steps.join('') || 'the top level'
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return 'empty'
  if (Array.isArray(value)) return value.length > 0 ? 'a list' : 'an empty list'
  if (isRecord(value)) return 'a mapping'
  return (typeof value === 'string' ? JSON.stringify(value) : String(value)).slice(0, 60)
}

function mismatch(value: unknown, path: Path, wanted: string, hint?: string): Mistake[] {
  return [{ path, message: `${spellPath(path)} must be ${wanted}, and it is ${describe(value)}`, hint }]
}

export function leaf(json: Shape['json'], wanted: string, fits: (value: unknown) => boolean, hint?: string): Shape {
  return { json, check: (value, path) => (fits(value) ? [] : mismatch(value, path, wanted, hint)) }
}

export const described = (description: string, shape: Shape): Shape => ({
  ...shape,
  json: { description, ...shape.json },
})

export function matching(pattern: RegExp, wanted: string, hint?: string): Shape {
  const fits = (value: unknown): boolean => typeof value === 'string' && pattern.test(value)
  return leaf({ type: 'string', pattern: pattern.source }, wanted, fits, hint)
}

const TEXT_HINT = 'Write some text; put it in quotes if it looks like a number or a truth value.'
export const TEXT = matching(/\S/, 'text', TEXT_HINT)
export const ANY_TEXT = leaf({ type: 'string' }, 'text', (value) => typeof value === 'string', TEXT_HINT)
export const BOOLEAN = leaf({ type: 'boolean' }, 'true or false', (value) => typeof value === 'boolean')
export const ANYTHING: Shape = { json: {}, check: () => [] }

export function numeric(type: 'integer' | 'number', minimum: number, maximum?: number, hint?: string): Shape {
  const isNumber = type === 'integer' ? Number.isInteger : Number.isFinite
  const range = `from ${minimum} ${maximum === undefined ? 'up' : `to ${maximum}`}`
  return leaf(
    { type, minimum, maximum },
    `a ${type === 'integer' ? 'whole ' : ''}number ${range}`,
    (value) => isNumber(value) && (value as number) >= minimum && (value as number) <= (maximum ?? Infinity),
    hint,
  )
}

export function choice(choices: readonly string[]): Shape {
  const wanted = `one of ${choices.map((each) => JSON.stringify(each)).join(', ')}`
  return {
    json: { enum: choices },
    check(value, path) {
      if (choices.includes(value as string)) return []
      const hint = suggestName(String(value), choices)
      return mismatch(value, path, wanted, hint?.startsWith('Did') ? hint : undefined)
    },
  }
}

export function listOf(item: Shape, minItems = 1): Shape {
  return {
    json: { type: 'array', items: item.json, minItems },
    check: (value, path) =>
      Array.isArray(value) && value.length >= minItems
        ? Array.from(value, (each, index) => item.check(each, [...path, index])).flat()
        : mismatch(
            value,
            path,
            minItems > 0 ? 'a list of one or more' : 'a list',
            'Write it as [a, b], or as lines that start with "- ".',
          ),
  }
}

export function oneOrMore(item: Shape): Shape {
  const list = listOf(item)
  return {
    json: { anyOf: [item.json, list.json] },
    check: (value, path) => (Array.isArray(value) ? list : item).check(value, path),
  }
}

/** Keys of the user's choosing. */
export function mappingOf(key: Shape, item: Shape): Shape {
  return {
    json: { type: 'object', propertyNames: key.json, additionalProperties: item.json },
    check(value, path) {
      if (!isRecord(value)) return mismatch(value, path, 'a mapping')
      return Object.entries(value).flatMap(([name, each]) => [
        ...key.check(name, [...path, name]).map((mistake) => ({ ...mistake, inKey: true })),
        ...item.check(each, [...path, name]),
      ])
    },
  }
}

export interface RecordRules {
  readonly required?: readonly string[]
  /** At least one of these keys. */
  readonly some?: readonly string[]
  /** At most one key of each list. */
  readonly exclusive?: readonly (readonly string[])[]
}

export function record(fields: Fields, { required = [], some, exclusive = [] }: RecordRules = {}): Shape {
  const names = Object.keys(fields)
  const pairs = exclusive.flatMap((keys) =>
    keys.flatMap((first, at) => keys.slice(at + 1).map((second) => [first, second])),
  )
  return {
    json: {
      type: 'object',
      properties: Object.fromEntries(Object.entries(fields).map(([name, { json }]) => [name, json])),
      required: required.length > 0 ? required : undefined,
      anyOf: some?.map((name) => ({ required: [name] })),
      not: pairs.length > 0 ? { anyOf: pairs.map((pair) => ({ required: pair })) } : undefined,
      additionalProperties: false,
    },
    check(value, path) {
      if (!isRecord(value)) return mismatch(value, path, 'a mapping', `Its keys are ${names.join(', ')}.`)
      const where = spellPath(path)
      const given = Object.keys(value).filter((name) => value[name] !== undefined)
      const mistakes = given.flatMap((name): Mistake[] => {
        if (names.includes(name)) return (fields[name] as Shape).check(value[name], [...path, name])
        const message = `${where} takes no key ${JSON.stringify(name)}`
        return [{ path: [...path, name], inKey: true, message, hint: suggestName(name, names) }]
      })
      for (const wanted of [...required.map((name) => [name]), ...(some ? [some] : [])]) {
        // A misspelt key is one mistake, not two.
        const isMisspelt = mistakes.some(({ hint }) => wanted.some((name) => hint === `Did you mean ${name}?`))
        if (isMisspelt || wanted.some((name) => given.includes(name))) continue
        const { description, enum: choices } = fields[wanted[0] as string]?.json ?? {}
        const hint = choices ? `Add it, as one of ${(choices as string[]).join(', ')}.` : (description as string)
        mistakes.push({ path, message: `${where} lacks ${wanted.join(' or ')}`, hint })
      }
      for (const keys of exclusive) {
        const [first, second] = given.filter((name) => keys.includes(name))
        if (second === undefined) continue
        const message = `${where} has both ${first} and ${second}`
        mistakes.push({ path: [...path, second], inKey: true, message, hint: 'Keep one of them.' })
      }
      return mistakes
    },
  }
}

/** Records that the value of one key tells apart. Each must require that key, with its own name as the value. */
export function taggedBy(tag: string, variants: Fields): Shape {
  const tagOnly = record({ [tag]: choice(Object.keys(variants)) }, { required: [tag] })
  return {
    json: { oneOf: Object.values(variants).map(({ json }) => json) },
    check(value, path) {
      const mistakes = tagOnly.check(isRecord(value) ? { [tag]: value[tag] } : value, path)
      if (mistakes.length > 0 || !isRecord(value)) return mistakes
      return (variants[value[tag] as string] as Shape).check(value, path)
    },
  }
}

/** Records that are told apart by a key that only one of them has, and requires. */
export function keyedBy(variants: Fields): Shape {
  const keys = Object.keys(variants)
  return {
    json: { oneOf: Object.values(variants).map(({ json }) => json) },
    check(value, path) {
      if (!isRecord(value)) return mismatch(value, path, 'a mapping', `Give it one of the keys ${keys.join(', ')}.`)
      const given = Object.keys(value)
      const [key, second] = given.filter((name) => keys.includes(name))
      const where = spellPath(path)
      if (second !== undefined) {
        const message = `${where} has both ${key} and ${second}`
        return [{ path: [...path, second], inKey: true, message, hint: 'Keep one of them.' }]
      }
      const meant = key ?? keys.find((each) => given.some((name) => suggestName(name, [each])?.startsWith('Did')))
      if (meant) return (variants[meant] as Shape).check(value, path)
      return [{ path, message: `${where} lacks ${keys.join(' or ')}`, hint: 'Give it one of them.' }]
    },
  }
}
