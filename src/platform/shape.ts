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
