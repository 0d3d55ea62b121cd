// Decides which dataset each table of a workbook or an archive goes to.

import { existsSync } from 'node:fs'
import { fileKey } from '../../archive/index.js'
import { normalizeHeader, type ReadOptions } from '../../tables/index.js'
import type { FormerPart, FormerParts } from './former-parts.js'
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

interface Target {
  readonly dir: string
  readonly columns: readonly string[] | undefined
  readonly former: FormerParts
}

/**
 * The parts of each input. A source with one kind of table goes to the dataset that was named. Of several kinds, so does
 * the one that is like its `columns`, and each other has a dataset of its own, beside `dir`.
 */
export async function splitSources(
  inputs: readonly SourceInput[],
  given: ReadOptions,
  { dir, columns, former }: Target,
): Promise<SourcePart[][]> {
  const sources = []
  const all: Head[] = []
  for (const input of inputs) {
    const { heads, notices } = await headsOf(input)
    all.push(...heads)
    sources.push(await kindsOf({ ...input, notices }, heads))
  }
  checkOptionsApply(given, all)
  const named = columns ?? sources.find(({ kinds }) => kinds.length === 1)?.kinds[0]?.[0].names ?? []
  return sources.map(({ input, kinds, isNarrowed }): SourcePart[] => {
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
    const suffixes = followed(byName, kinds, former.of(input))
    return kinds.map((kind, index) => {
      const members = kind.map(({ member }) => member)
      // Naming the sheets spares opening the others.
      const narrowed = kind.every(isSheet) ? { read: { ...input.read, sheets: members } } : { tables: members }
      const own = { ...input, ...(isNarrowed && narrowed), ...(index > 0 && { notices: [] }) }
      return { suffix: suffixes[index] as string, input: own, tables: kind.length }
    })
  })
}
