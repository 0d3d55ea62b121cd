// Valibot's issues as mistakes in the user's words, and the schemas that several formats share.
import * as v from 'valibot'
import { LagoaError } from './errors.js'
import { anyOf, type Message, msg } from './messages/message.js'
import { isRecord, type Mistake, mistakeAt, type Path, spellPath } from './shape.js'
import { nearNames, suggest } from './suggest.js'

/** `purpose` is the hint for a key that is missing. */
export type Schema<Value = unknown> = v.GenericSchema<unknown, Value> & { readonly purpose?: Message }

type Explain<Value> = (path: Path, value: Value, issue: v.GenericIssue) => readonly Mistake[]

const explanations = new WeakMap<v.GenericIssue, Explain<unknown>>()

/** Valibot's messages are strings, and are made before the path is known, so ours wait beside the issue. */
export const saying =
  (explain: Explain<unknown>) =>
  (issue: v.GenericIssue): string => {
    explanations.set(issue, explain)
    return issue.message
  }

function describe(value: unknown): string | Message {
  if (value === null || value === undefined) return msg('valid.empty')
  if (Array.isArray(value)) return msg(value.length > 0 ? 'valid.list' : 'valid.empty-list')
  if (isRecord(value)) return msg('valid.mapping')
  return (typeof value === 'string' ? JSON.stringify(value) : String(value)).slice(0, 60)
}

export const mismatch = (path: Path, value: unknown, wanted: string | Message, hint?: Message): Mistake[] => [
  mistakeAt(path, msg('valid.mismatch', { where: spellPath(path), wanted, found: describe(value) }), hint),
]

/** Every mistake in a value, which stands at `root`. */
export function mistakesOf(schema: Schema, value: unknown, root: Path = []): Mistake[] {
  const mistakes = (v.safeParse(schema, value).issues ?? []).flatMap((issue) => {
    const path = [...root, ...(issue.path ?? []).map(({ key }) => key as string | number)]
    const explain = explanations.get(issue) ?? (() => mismatch(path, issue.input, issue.expected ?? issue.type))
    const inKey = issue.path?.at(-1)?.origin === 'key'
    return explain(path, issue.input, issue).map((mistake) => ({ inKey, ...mistake }))
  })
  // -0.5 breaks two checks of a whole number from 0 up.
  return [...new Map(mistakes.map((mistake) => [`${mistake.path} ${mistake.message}`, mistake])).values()]
}

/** Throws the first mistake as a usage error. */
export function checkValue(schema: Schema, value: unknown, root: Path = []): void {
  const [mistake] = mistakesOf(schema, value, root)
  if (mistake) throw new LagoaError(mistake, { ...mistake, code: 'usage' })
}

/** A check that JSON Schema cannot express. It waits until the value has no other mistake, unless it is `eager`. */
export const sense = <Value>(find: (path: Path, value: Value) => readonly Mistake[], eager = false) =>
  v.rawCheck<Value>(({ dataset: { value, issues }, addIssue }) => {
    if ((eager || !issues) && find([], value as Value).length > 0)
      addIssue({ message: saying((path) => find(path, value as Value)) })
  })

export const expecting = <Value>(schema: Schema<Value>, wanted: string | Message, hint?: Message): Schema<Value> =>
  v.message(
    schema,
    saying((path, value) => mismatch(path, value, wanted, hint)),
  )

/** Editors show it in English. A key that may be missed needs a message, since that is then the hint. */
export const described = <Value>(text: string | Message, schema: Schema<Value>): Schema<Value> =>
  typeof text === 'string'
    ? v.pipe(schema, v.description(text))
    : { ...v.pipe(schema, v.description(text.message)), purpose: text }

export const matching = (pattern: RegExp, wanted: Message, hint?: Message): Schema<string> =>
  expecting(v.pipe(v.string(), v.regex(pattern)), wanted, hint)

export const TEXT = matching(/\S/, msg('valid.text'), msg('valid.write-text'))
export const ANY_TEXT = expecting(v.string(), msg('valid.text'), msg('valid.write-text'))
export const BOOLEAN = expecting(v.boolean(), msg('valid.boolean'))

export function numeric(kind: 'integer' | 'number', min: number, max?: number, hint?: Message): Schema<number> {
  const least = v.pipe(v.number(), kind === 'integer' ? v.integer() : v.finite(), v.minValue(min))
  const wanted = (): Message =>
    max === undefined ? msg('valid.number-from', { kind, min }) : msg('valid.number-between', { kind, min, max })
  const message = saying((path, value) => mismatch(path, value, wanted(), hint))
  return v.message(max === undefined ? least : v.pipe(least, v.maxValue(max)), message)
}

export function nearest(value: unknown, names: readonly string[]): Message | undefined {
  return nearNames(String(value), names).length > 0 ? suggest(String(value), names) : undefined
}

export function choice<const Name extends string>(names: readonly Name[]): Schema<Name> {
  const wanted = (): Message => msg('valid.one-of', { names: names.map((name) => JSON.stringify(name)) })
  return v.picklist(
    names,
    saying((path, value) => mismatch(path, value, wanted(), nearest(value, names))),
  )
}

export function listOf<Item>(item: Schema<Item>, least = 1): Schema<Item[]> {
  const wanted = msg(least > 0 ? 'valid.filled-list' : 'valid.list')
  const message = saying((path, value) => mismatch(path, value, wanted, msg('valid.write-list')))
  return v.pipe(v.array(item, message), v.minLength(least, message))
}

/** Valibot takes a list for an object, so this goes first. */
export const anyMapping = (keys: readonly string[] = []): Schema =>
  v.custom(
    isRecord,
    saying((path, value) =>
      mismatch(path, value, msg('valid.mapping'), keys[0] ? msg('valid.keys', { keys }) : undefined),
    ),
  )

export interface KeyRules {
  /** At least one of these keys. */
  readonly some?: readonly string[]
  /** At most one key of each list. */
  readonly exclusive?: readonly (readonly string[])[]
  /** Other keys pass. */
  readonly isOpen?: boolean
}

/** Unlike `strictObject`, it tells every unknown key, and a misspelt key is one mistake and not two. */
export function mapping<Entries extends v.ObjectEntries>(
  entries: Entries,
  { some, exclusive = [], isOpen = false }: KeyRules = {},
): Schema<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const names = Object.keys(entries)
  const inKey = (path: Path, text: Message, hint?: Message): Mistake[] => [
    { ...mistakeAt(path, text, hint), inKey: true },
  ]
  const lacks = (path: Path, wanted: readonly string[], given: readonly string[]): Mistake[] => {
    const unknown = isOpen ? [] : given.filter((key) => !names.includes(key))
    if (unknown.some((key) => wanted.includes(nearNames(key, names)[0] ?? ''))) return []
    const entry = entries[wanted[0] ?? ''] as (Schema & { wrapped?: Schema; options?: string[] }) | undefined
    const choices = entry?.type === 'picklist' ? msg('valid.add-one-of', { names: entry.options ?? [] }) : undefined
    const hint = (entry?.wrapped ?? entry)?.purpose ?? choices
    return [mistakeAt(path, msg('valid.lacks', { where: spellPath(path), keys: anyOf(wanted) }), hint)]
  }
  const isUnknown = saying((path) => {
    const [where, key] = [spellPath(path.slice(0, -1)), String(path.at(-1))]
    return inKey(path, msg('valid.unknown-key', { where, key: JSON.stringify(key) }), suggest(key, names))
  })
  const isMissing = saying((path, _, issue) =>
    lacks(path.slice(0, -1), [String(path.at(-1))], Object.keys(issue.path?.at(-1)?.input ?? {})),
  )
  const keyMistakes = (path: Path, value: unknown): Mistake[] => {
    const given = Object.entries(value as object).flatMap(([key, each]) => (each === undefined ? [] : key))
    const clashes = exclusive.flatMap((keys) => {
      const [first, second] = given.filter((key) => keys.includes(key))
      if (!first || !second) return []
      return inKey(
        [...path, second],
        msg('valid.both', { where: spellPath(path), first, second }),
        msg('valid.keep-one'),
      )
    })
    return some && !some.some((key) => given.includes(key)) ? [...lacks(path, some, given), ...clashes] : clashes
  }
  const pairs = exclusive.flatMap((keys) => keys.flatMap((key, at) => keys.slice(at + 1).map((next) => [key, next])))
  const schema: Schema = v.pipe(
    anyMapping(names),
    v.objectWithRest(
      entries as v.ObjectEntries,
      isOpen ? v.unknown() : v.optional(v.never(isUnknown)),
      isMissing,
    ) as Schema,
    sense(keyMistakes, true),
    v.metadata({
      additionalProperties: false,
      anyOf: some?.map((key) => ({ required: [key] })),
      not: pairs.length > 0 ? { anyOf: pairs.map((required) => ({ required })) } : undefined,
    }),
  )
  return schema as Schema<never>
}

/** Only the mistakes of the option that `pick` takes are told. The union is for the JSON Schema. */
export const oneOf = (options: readonly Schema[], pick: (value: unknown) => Schema): Schema =>
  v.pipe(v.lazy(pick), v.union(options))

/** Mappings that the value of one key tells apart. */
export function taggedBy(tag: string, variants: Readonly<Record<string, Schema>>): Schema {
  const byTag = new Map<unknown, Schema>(Object.entries(variants))
  const untold = mapping({ [tag]: choice(Object.keys(variants)) }, { isOpen: true })
  return oneOf([...byTag.values()], (value) => byTag.get(isRecord(value) && value[tag]) ?? untold)
}

export function oneOrMore(item: Schema): Schema {
  const list = listOf(item)
  return oneOf([item, list], (value) => (Array.isArray(value) ? list : item))
}
