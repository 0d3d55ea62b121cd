// Holds a commit back if it would have a dataset count the same rows twice.

import { type Holding, Holdings, keyOf, readHoldings, type StoredFile } from '../../lake/index.js'
import { groupBy, type LagoaError, sumOf } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import { type FileRows, rowsOfHoldings } from './file-rows.js'
import type { IngestOptions } from './options.js'
import { comparedIn } from './repeat-columns.js'
import { type Repeat, refusalOfRepeat, repeatsAmong, replacementOf } from './repeats.js'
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

/** Those of a workbook are alike, and nobody adds them up. */
function isCodeList(rows: FileRows): boolean {
  const { isDated, measures } = comparedIn([rows])
  return !isDated && measures.length === 0
}

/** The dataset's files, and then the sheets or members of each new one. With them goes each file's key. */
function* groupsOf({ staged, staying, heldDir }: Arriving): Generator<Map<FileRows, string>> {
  const holdings = [...staged, ...new Holdings(staying, new Map()).all].filter(({ file }) => file.kind === 'file')
  if (holdings.length < 2) return
  // A file that is only converted again brings nothing new.
  const known = new Set(readHoldings(heldDir).all.map(({ origin }) => origin.sha256))
  const byKey = groupBy(holdings, ({ rawKey }) => rawKey)
  const tables = [...groupBy(staged, ({ rawKey }) => rawKey).values()].map((own) =>
    groupBy(own, ({ origin }) => origin.key),
  )
  for (const group of [byKey, ...tables].filter(({ size }) => size > 1)) {
    const rowsOf = (own: [Holding, ...Holding[]]): FileRows =>
      rowsOfHoldings(own, (sha256) => known.has(sha256), group !== byKey)
    const all = Array.from(group.values(), (own) => [rowsOf(own), own[0].rawKey] as const)
    yield new Map(all.filter(([rows]) => !rows.isTable || !isCodeList(rows)))
  }
}

export async function judgeRepeats(arriving: Arriving): Promise<Verdict> {
  const { inputs, sameName } = arriving
  const inRun = new Set(inputs.map(keyOf))
  const replaced: { key: string | undefined; other: string; repeat: Repeat }[] = []
  for (const keys of groupsOf(arriving)) {
    for await (const repeat of repeatsAmong([...keys.keys()])) {
      if (sameName === 'add') return { kind: 'kept' }
      const other = keys.get(repeat.other) as string
      if (!sameName || !repeat.covers || inRun.has(other))
        return { kind: 'refused', error: refusalOfRepeat(repeat, inRun.has(other)) }
      if (!replaced.some((each) => each.other === other)) replaced.push({ key: keys.get(repeat.file), other, repeat })
    }
  }
  if (!replaced[0]) return { kind: 'none' }
  const withReplaced = (input: SourceInput): SourceInput => {
    const own = replaced.filter(({ key }) => key === keyOf(input))
    const notices = own.map(({ repeat }): Warning => ({ kind: 'inventory', ...replacementOf(repeat) }))
    return {
      ...input,
      replaces: own.length > 0 ? [...(input.replaces ?? []), ...own.map(({ other }) => other)] : input.replaces,
      repeatedRows: (input.repeatedRows ?? 0) + sumOf(own, ({ repeat }) => repeat.other.rows),
      notices: [...(input.notices ?? []), ...notices],
    }
  }
  return { kind: 'replacing', error: refusalOfRepeat(replaced[0].repeat, false), inputs: inputs.map(withReplaced) }
}
