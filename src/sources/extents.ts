// Which rows a raw file holds, as far as its name tells. It shows the files that overlap and the parts that are missing.
import type { Slice } from '../archive/index.js'
import { type Partition, type PlannedInput, partitionsOf } from '../lake/index.js'
import { groupBy } from '../platform/index.js'

/** The values that a file holds, for each way of dividing its scope. It holds all of a way that it does not name. */
type Within = Readonly<Record<string, readonly string[] | undefined>>

/** One file of a whole that is published in several. */
export interface Part extends Slice {
  /** Where sync puts it, from the source's folder and without a stamp. */
  readonly path: string
  readonly within: Within
}

export interface Extent {
  /** Files of one dataset can share rows only if their scopes are equal. Mostly a period. */
  readonly scope: string
  readonly within?: Within
  /** The files of its scope that must come with it. */
  readonly needs?: () => readonly Part[]
  /** It may hold less, and only its content can tell. */
  readonly isUpperBound?: boolean
}

/** For the rows that the raw file with this key has in this partition. Undefined for a name that is not known. */
export type ExtentOf = (key: string, partition: Partition) => Extent | undefined

/** The rows of one raw file in one partition, planned or already in the lake. */
export interface Claim {
  readonly key: string
  readonly extent: Extent
}

export interface InputClaim extends Claim {
  readonly input: PlannedInput
}

export function claimsOf(input: PlannedInput, extentOf: ExtentOf): InputClaim[] {
  const { key } = input.file
  return partitionsOf(input).flatMap((partition) => {
    const extent = extentOf(key, partition)
    return extent ? [{ key, extent, input }] : []
  })
}

function overlap({ within: one }: Pick<Extent, 'within'>, { within: other }: Pick<Extent, 'within'>): boolean {
  for (const way in one) {
    const [ours, theirs] = [one[way], other?.[way]]
    if (ours && theirs && !ours.some((value) => theirs.includes(value))) return false
  }
  return true
}

/** Whether two claims of one scope are different raw files that may have rows in common. */
export const mayClash = (one: Claim, other: Claim): boolean =>
  overlap(one.extent, other.extent) && one.key !== other.key

/** Whether they certainly have. */
export const clash = (one: Claim, other: Claim): boolean =>
  mayClash(one, other) && !one.extent.isUpperBound && !other.extent.isUpperBound

export const byScope = <Each extends Claim>(claims: readonly Each[]): Map<string, [Each, ...Each[]]> =>
  groupBy(claims, ({ extent }) => extent.scope)

export const holdsAnyOf = (claims: readonly Claim[], rows: Pick<Extent, 'within'>): boolean =>
  claims.some(({ extent }) => overlap(extent, rows))

/** The parts that `needing` must come with, and whose rows none of `present` holds. All are of one scope. */
export function missingParts(needing: readonly Claim[], present: readonly Claim[]): Part[] {
  const missing = needing.flatMap(({ extent }) => extent.needs?.().filter((part) => !holdsAnyOf(present, part)) ?? [])
  return needing.length > 1 ? [...new Map(missing.map((part) => [part.path, part])).values()] : missing
}
