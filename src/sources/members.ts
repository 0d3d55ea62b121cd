import { posix } from 'node:path'
import type { RawFile } from '../archive/index.js'
import { about, type Failure, mentions, reworded, sumOf, toFailure } from '../platform/index.js'
import { type MemberSizes, unpack } from '../tables/index.js'

export interface ListedMember {
  readonly path: string
  /** Known in a zip. */
  readonly sizes: MemberSizes | undefined
}

/** What listing an archive showed. */
export interface Listing {
  readonly failure?: Failure
  /** The packed bytes of the members that these globs select. */
  readonly weigh: (globs: readonly string[]) => number
}

const listings = new WeakMap<RawFile, Listing>()

/** Undefined unless the file's members were asked for. */
export const listingOf = (file: RawFile): Listing | undefined => listings.get(file)

/** Reads the archive's directory. Only a member that may be an archive itself is looked into. */
export async function describeMembers(file: RawFile): Promise<ListedMember[]> {
  const members: ListedMember[] = []
  try {
    for await (const { path, sizes } of unpack(file.path, { headsOnly: true, mayRead: () => false }))
      members.push({ path, sizes })
  } catch (error) {
    const failure = toFailure(error)
    const named = mentions(failure, file.name) ? failure : reworded(failure, about(file.name, failure))
    listings.set(file, { failure: named, weigh: () => 0 })
    throw error
  }
  // Weights are estimates, so a glob that `memberGlob` did not make is not worth a matcher.
  const weights = new Map(members.map(({ path, sizes }) => [memberGlob(path).toLowerCase(), sizes?.packedSize]))
  const usual = sumOf(weights.values(), (weight) => weight ?? 1) / (weights.size || 1)
  listings.set(file, { weigh: (globs) => sumOf(globs, (glob) => weights.get(glob.toLowerCase()) ?? usual) })
  return members
}

/** The paths inside an archive, for a converter whose datasets or partitions depend on them. */
export async function listMembers(file: RawFile): Promise<string[]> {
  return (await describeMembers(file)).map(({ path }) => path)
}

/** The glob that selects this member in `read.members`. */
export function memberGlob(memberPath: string): string {
  return posix.basename(memberPath).replace(/[^\p{L}\p{N}_. -]/gu, '?')
}
