// A failed download is often a sound file: a header alone, an error message, or text that is cut at a line's end.
// A query is as sound when the table that it reads has been emptied.

import { errorOf, LagoaError, msg, sumOf, verbatim } from '../../platform/index.js'
import type { Tally, Warning } from '../../tables/index.js'
import type { Dataset } from '../dataset.js'
import { type Input, keyOf } from '../plan.js'
import { type Header, type Holding, headersOf } from '../state/stored-files.js'

/** What the lake has of one file. */
export interface Revision {
  readonly file: string
  readonly sha256: string | undefined
  readonly rows: number
  /** Only of users' files, which have no contract to keep. */
  readonly columns?: readonly string[]
}

interface NewRevision {
  readonly input: Input
  readonly sha256: string | undefined
  readonly tally: Tally
  readonly headers: readonly Header[]
}

/** Publishers drop a few rows as they correct a file. */
const USUAL_LOSS = 0.05

export const losesMost = (before: number, rows: number): boolean => 2 * rows < before

const namesIn = ({ mapper }: Dataset, headers: readonly Header[]): string[] => [
  ...new Set(headers.flatMap((header) => mapper.map(header).map(({ name }) => name))),
]

export function revisionOf(dataset: Dataset, held: readonly Holding[]): Revision | undefined {
  const [first] = held
  if (!first) return undefined
  const { file, sha256 } = first.origin
  const columns = first.file.kind !== 'raw' ? namesIn(dataset, headersOf(first)) : undefined
  return { file: file ?? first.rawKey, sha256, rows: sumOf(held, ({ origin }) => origin.rows), columns }
}

/** Throws if the inputs that take a revision's place have lost most of it. Otherwise says what is worth knowing. */
export function judgeRevision(dataset: Dataset, previous: Revision, next: readonly NewRevision[]): Warning[] {
  const [first] = next
  // What other options, or another query, make of the same file is what the user asked for.
  if (!first || (first.sha256 !== undefined && first.sha256 === previous.sha256)) return []
  // Its reader leaves out the rows that its companions have.
  if (first.input.companions?.length && first.tally.rows.read >= previous.rows) return []
  const { acceptsLoss, command } = dataset.plan
  const name = next
    .map(({ input }) => verbatim(input.file.relativePath))
    .reduce((first, rest) => msg('write.file-with', { first, rest }))
  const rows = sumOf(next, ({ tally }) => tally.written)
  const facts = { name, earlier: previous.file, rows, before: previous.rows }
  const names = previous.columns ? namesIn(dataset, first.headers) : []
  const isOtherTable = previous.rows > 0 && previous.columns?.every((column) => !names.includes(column))
  const isAccepted =
    typeof acceptsLoss === 'object' ? next.some(({ input }) => acceptsLoss.includes(input.file.name)) : acceptsLoss
  if (first.input.kind === 'query') {
    const result = { key: keyOf(first.input), rows, before: previous.rows }
    if (!isAccepted && losesMost(previous.rows, rows))
      throw errorOf('lost-rows', 'write.result-lost-rows', result, msg('write.accept-result'))
    return rows < previous.rows ? [{ kind: 'replaced-file', ...msg('write.result-fewer-rows', result) }] : []
  }
  if (!isAccepted && (isOtherTable || losesMost(previous.rows, rows))) {
    const message = isOtherTable
      ? msg('write.lost-columns', { name, earlier: previous.file })
      : msg('write.lost-rows', facts)
    const hint = command ? msg('write.accept-by-command', { command }) : msg('write.accept-loss')
    throw new LagoaError(message, { code: 'lost-rows', hint })
  }
  if (first.input.kind === 'file')
    return [
      { kind: 'replaced-file', ...msg('write.replaced-file', { name, earlier: previous.file, before: previous.rows }) },
    ]
  if (rows >= previous.rows * (1 - USUAL_LOSS)) return []
  return [{ kind: 'inventory', ...msg('write.fewer-rows', facts) }]
}
