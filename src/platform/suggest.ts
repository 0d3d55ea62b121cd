import { distance } from 'fastest-levenshtein'

const LISTED_NAMES = 8

/** A hint for a name that is not among the known ones: the nearest, or all of them if they are few. */
export function suggestName(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase()
  const names = [...new Set(known)].sort()
  const near = names
    .map((candidate) => ({ candidate, edits: distance(typed, candidate.toLowerCase()) }))
    .filter(({ candidate, edits }) => edits <= Math.max(2, typed.length / 4) || candidate.includes(typed))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
  if (near.length > 0) return `Did you mean ${near.map(({ candidate }) => candidate).join(' or ')}?`
  if (names.length === 0) return undefined
  const more = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : ''
  return `The choices are ${names.slice(0, LISTED_NAMES).join(', ')}${more}.`
}
