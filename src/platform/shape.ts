// Places in untrusted data, and what is wrong there.
import { type Hinted, hinted } from './errors.js'
import { type Message, msg } from './messages/message.js'

export type Path = readonly (string | number)[]

export interface Mistake extends Message, Hinted {
  readonly path: Path
  /** It lies in the last key of the path, not in that key's value. */
  readonly inKey?: boolean
}

export const mistakeAt = (path: Path, text: Message, hint?: Message): Mistake => ({ path, ...text, ...hinted(hint) })

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** `gate[0].min` */
export function spellPath(path: Path): string | Message {
  const steps = path.map((step, at) => (typeof step === 'number' ? `[${step}]` : at > 0 ? `.${step}` : step))
  return steps.join('') || msg('valid.top-level')
}

// Only lake/delta/write/origin.ts uses what follows.
type Shape = { check(value: unknown, path: Path): unknown[] }
const shape = (fits: (value: unknown) => boolean): Shape => ({ check: (value) => (fits(value) ? [] : [value]) })
const fits = (kind: Shape | undefined, value: unknown): boolean => kind?.check(value, []).length === 0
export const ANY_TEXT = shape((value) => typeof value === 'string')
export const BOOLEAN = shape((value) => typeof value === 'boolean')
export const listOf = (item: Shape, least = 1): Shape =>
  shape((value) => Array.isArray(value) && value.length >= least && value.every((each) => fits(item, each)))
export const record = (fields: Record<string, Shape>): Shape =>
  shape((value) => isRecord(value) && Object.entries(value).every(([key, each]) => fits(fields[key], each)))
