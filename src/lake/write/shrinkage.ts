import { sumOf } from '../../platform/collections.js'
import type { Outcome } from '../outcome.js'
import type { Holding } from './stored-files.js'

/** Publishers drop a few rows as they correct a file. */
const USUAL_LOSS = 0.05

/** Warns of a revision with far fewer rows than the one it replaced: text cut at a line's end shows in no other way. */
export function warnOfShrinkage(outcome: Outcome, replaced: readonly Holding[]): Outcome {
  if (outcome.kind !== 'converted') return outcome
  const earlier = replaced.filter(({ file }) => file.kind !== 'query')
  const [before, now] = [sumOf(earlier, ({ origin }) => origin.rows), outcome.rows.written]
  if (now >= before * (1 - USUAL_LOSS)) return outcome
  const message =
    `${outcome.file} replaced ${earlier[0]?.origin.file ?? 'an earlier revision'}, and its rows fell from ${before} ` +
    `to ${now}. If the publisher did not remove them, download it again.`
  return { ...outcome, warnings: [...outcome.warnings, { kind: 'inventory', message }] }
}
