// Decides which dataset each table of a workbook or an archive goes to.

import { existsSync } from 'node:fs'
import { fileKey } from '../../archive/index.js'
import { normalizeHeader, type ReadOptions } from '../../tables/index.js'
import { type FormerPart, formerParts, stemOf } from './former-parts.js'
import { checkOptionsApply, type Head, headsOf, isSheet, type Kind, kindsOf } from './kinds.js'
import { OTHER_EXTENSIONS, type SourceInput } from './sources.js'

/** The tables of one source that go to one dataset. */
export interface SourcePart {
  /** Added to the dataset's name. */
  readonly suffix: string
  readonly input: SourceInput
  readonly tables: number
}

const likeness = ([{ names }]: Kind, columns: readonly (string | undefined)[]): number =>
  names.filter((name) => columns.includes(name)).length / Math.max(1, names.length)

/** The user has said which of its tables to read. */
const isChosenFrom = ({ read }: SourceInput): boolean => Boolean(read?.sheets ?? read?.members ?? read?.jsonPath)

/** A sheet that was renamed, or that another of its kind now precedes, goes on to the dataset that it went to. */
function followed(suffixes: readonly string[], kinds: readonly Kind[], former: readonly FormerPart[]): string[] {
  const vacant = new Set(former.filter(({ suffix }) => !suffixes.includes(suffix)))
  return suffixes.map((suffix, at) => {
    const share = ({ columns }: FormerPart): number => likeness(kinds[at] as Kind, columns)
    const [best] = former.some((part) => part.suffix === suffix) ? [] : [...vacant].sort((a, b) => share(b) - share(a))
    if (!best || share(best) < 2 / 3) return suffix
    vacant.delete(best)
    return best.suffix
  })
}

export interface Split {
  readonly parts: readonly SourcePart[]
  /** They have rows of a table that its file no longer has. */
  readonly stranded: readonly (FormerPart & { readonly file: string })[]
  /** Of files that the run does not have, in datasets that get nothing from it. */
  readonly unfed: readonly FormerPart[]
}

/**
 * A source with one kind of table goes to the dataset that was named. Of several kinds, so does the one that is like its
 * `columns`, and each other has a dataset of its own, beside `dir`.
 */
export async function splitSources(
  inputs: readonly SourceInput[],
  given: ReadOptions,
  { dir, columns }: { readonly dir: string; readonly columns: readonly string[] | undefined },
): Promise<Split> {
  const sources = []
  const all: Head[] = []
  for (const input of inputs) {
    const { heads, notices } = await headsOf(input)
    all.push(...heads)
    sources.push(await kindsOf({ ...input, notices }, heads))
  }
  checkOptionsApply(given, all)
  const named = columns ?? sources.find(({ kinds }) => kinds.length === 1)?.kinds[0]?.[0].names ?? []
  const former = formerParts(dir)
  const formerOf = (input: SourceInput): FormerPart[] => former.get(stemOf(input)) ?? []
  const parts = sources.flatMap(({ input, kinds, isNarrowed }): SourcePart[] => {
    if (kinds.length === 0) return [{ suffix: '', input, tables: 0 }]
    const main = kinds
      .toSorted((a, b) => likeness(b, named) - likeness(a, named))
      .find((kind) => likeness(kind, named) >= 1 / 2)
    const taken = new Set<string>()
    const byName = kinds.map((kind, index) => {
      const slug = normalizeHeader(fileKey(kind[0].member).replace(OTHER_EXTENSIONS, '')).replaceAll('_', '-')
      const own = slug && !taken.has(slug) ? `-${slug}` : `-${slug}${index + 1}`
      taken.add(slug)
      // A workbook that has lost its other sheets still feeds the dataset that it fed.
      const isNamed =
        kinds.length === 1 ? columns !== undefined || !existsSync(dir + own) : kind === main && !existsSync(dir + own)
      return isNamed ? '' : own
    })
    const suffixes = followed(byName, kinds, formerOf(input))
    return kinds.map((kind, index) => {
      const members = kind.map(({ member }) => member)
      // Naming the sheets spares opening the others.
      const narrowed = kind.every(isSheet) ? { read: { ...input.read, sheets: members } } : { tables: members }
      const own = { ...input, ...(isNarrowed && narrowed), ...(index > 0 && { notices: [] }) }
      return { suffix: suffixes[index] as string, input: own, tables: kind.length }
    })
  })
  const fed = new Set(parts.map(({ input, suffix }) => `${suffix}/${stemOf(input)}`))
  const stranded = sources
    .filter(({ input, kinds }) => kinds.length > 0 && !isChosenFrom(input))
    .flatMap(({ input }) => formerOf(input).map((part) => ({ ...part, file: input.file.name })))
    .filter((part) => !fed.has(`${part.suffix}/${part.stem}`) && part.hasRows())
  const [stems, suffixes] = [new Set(inputs.map(stemOf)), new Set(parts.map(({ suffix }) => suffix))]
  const unfed = [...former.values()].flat().filter(({ stem, suffix }) => !stems.has(stem) && !suffixes.has(suffix))
  return { parts, stranded, unfed }
}
