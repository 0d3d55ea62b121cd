import { distance } from 'fastest-levenshtein'
import { anyOf, type Message, msg, someOf } from './messages/message.js'

const LISTED_NAMES = 8

/** The known names that one may have meant, the likeliest first. */
export function nearNames(name: string, known: readonly string[]): string[] {
  const typed = name.toLowerCase()
  return [...new Set(known)]
    .sort()
    .map((candidate) => ({ candidate, edits: distance(typed, candidate.toLowerCase()) }))
    .filter(({ candidate, edits }) => edits <= Math.max(2, typed.length / 4) || candidate.includes(typed))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ candidate }) => candidate)
}

/** A hint for a name that is not among the known ones: the nearest, or all of them if they are few. */
export function suggest(name: string, known: readonly string[]): Message | undefined {
  const near = nearNames(name, known)
  if (near.length > 0) return msg('suggest.near', { names: anyOf(near) })
  const names = [...new Set(known)].sort()
  return names.length > 0 ? msg('suggest.choices', { names: someOf(names, LISTED_NAMES) }) : undefined
}
