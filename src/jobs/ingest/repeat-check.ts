// Holds a commit back if it would have a dataset count the same rows twice.

import { type Holding, Holdings, keyOf, readHoldings, type StoredFile } from '../../lake/index.js'
import { groupBy, type LagoaError } from '../../platform/index.js'
import { type FileRows, rowsOfHoldings } from './file-rows.js'
import type { IngestOptions } from './options.js'
import { refusalOfRepeat, repeatsAmong } from './repeats.js'
import type { SourceInput } from './sources.js'

interface Arriving extends Pick<IngestOptions, 'sameName'> {
  readonly inputs: readonly SourceInput[]
  readonly staged: readonly Holding[]
  readonly staying: readonly StoredFile[]
  readonly heldDir: string
}

export type Verdict =
  | { readonly kind: 'none' }
  | { readonly kind: 'kept' }
  | { readonly kind: 'refused'; readonly error: LagoaError }
  /** These take the place of the files that they repeat, once they are converted again. */
  | { readonly kind: 'replacing'; readonly error: LagoaError; readonly inputs: readonly SourceInput[] }

function filesByKey({ staged, staying, heldDir }: Arriving): Map<FileRows, string> {
  const holdings = [...staged, ...new Holdings(staying, new Map()).all].filter(({ file }) => file.kind === 'file')
  const byKey = groupBy(holdings, ({ rawKey }) => rawKey)
  if (byKey.size < 2) return new Map()
  // A file that is only converted again brings nothing new.
  const known = new Set(readHoldings(heldDir).all.map(({ origin }) => origin.sha256))
  return new Map(Array.from(byKey, ([key, own]) => [rowsOfHoldings(own, (sha256) => known.has(sha256)), key]))
}

export async function judgeRepeats(arriving: Arriving): Promise<Verdict> {
  const { inputs, sameName } = arriving
  const keys = filesByKey(arriving)
  const inRun = new Set(inputs.map(keyOf))
  const replaced: { key: string | undefined; other: string; error: LagoaError }[] = []
  for await (const repeat of repeatsAmong([...keys.keys()])) {
    if (sameName === 'add') return { kind: 'kept' }
    const other = keys.get(repeat.other) as string
    const mayReplace = repeat.covers && !inRun.has(other)
    const error = refusalOfRepeat(repeat, mayReplace)
    if (!mayReplace || !sameName) return { kind: 'refused', error }
    replaced.push({ key: keys.get(repeat.file), other, error })
  }
  if (!replaced[0]) return { kind: 'none' }
  const withReplaced = (input: SourceInput): SourceInput => {
    const others = replaced.filter(({ key }) => key === keyOf(input)).map(({ other }) => other)
    return others.length > 0 ? { ...input, replaces: [...(input.replaces ?? []), ...others] } : input
  }
  return { kind: 'replacing', error: replaced[0].error, inputs: inputs.map(withReplaced) }
}
