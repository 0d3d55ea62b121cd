// A failed download is often a sound file: a header alone, an error message, or text that is cut at a line's end.

import { sumOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import type { Warning } from '../../tables/convert/report.js'
import type { Tally } from '../../tables/convert/tally.js'
import type { Dataset } from '../dataset.js'
import type { Input } from '../plan.js'
import { type Header, type Holding, headersOf } from '../state/stored-files.js'

/** What the lake has of one file. */
export interface Revision {
  readonly file: string
  readonly sha256: string | undefined
  readonly rows: number
  /** Only of users' files, which have no contract to keep. */
  readonly columns?: readonly string[]
}

interface Arrival {
  readonly input: Input
  readonly sha256: string | undefined
  readonly tally: Tally
  readonly headers: readonly Header[]
}

/** Publishers drop a few rows as they correct a file. */
const USUAL_LOSS = 0.05

const namesIn = ({ mapper }: Dataset, headers: readonly Header[]): string[] => [
  ...new Set(headers.flatMap((header) => mapper.map(header).map(({ name }) => name))),
]

export function revisionOf(dataset: Dataset, held: readonly Holding[]): Revision | undefined {
  const [first] = held
  if (!first) return undefined
  const { file = first.rawKey, sha256 } = first.origin
  const columns = first.file.kind === 'file' ? namesIn(dataset, headersOf(first)) : undefined
  return { file, sha256, rows: sumOf(held, ({ origin }) => origin.rows), columns }
}

/** Throws if the files that take a revision's place have lost most of it. Otherwise says what is worth knowing. */
export function judgeRevision(dataset: Dataset, previous: Revision, next: readonly Arrival[]): Warning[] {
  const [first] = next
  // A query's rows, and what other options make of the same file, are what the user asked for.
  if (!first || first.input.kind === 'query' || first.sha256 === previous.sha256) return []
  const { acceptsLoss, command } = dataset.plan
  const name = next.map(({ input }) => input.file.relativePath).join(' with ')
  const rows = sumOf(next, ({ tally }) => tally.written)
  const isOtherTable =
    previous.rows > 0 && previous.columns?.every((column) => !namesIn(dataset, first.headers).includes(column))
  if (!acceptsLoss && (isOtherTable || 2 * rows < previous.rows)) {
    const cause = isOtherTable ? 'has none of the columns' : `has ${rows} of the ${previous.rows} rows`
    const remedy = command ? `run: ${command} --force` : 'run the command again with --force.'
    throw new LagoaError(`${name} ${cause} that the earlier ${previous.file} had, so the earlier rows stay`, {
      code: 'lost-rows',
      hint: `If it is a failed download, get it again. If it is right, ${remedy}`,
    })
  }
  if (first.input.kind === 'file') {
    const message = `${name} takes the place of the ${previous.rows} row${previous.rows === 1 ? '' : 's'} that came from the earlier ${previous.file}`
    return [{ kind: 'replaced-file', message }]
  }
  if (rows >= previous.rows * (1 - USUAL_LOSS)) return []
  const message = `${name} replaced ${previous.file}, and its rows fell from ${previous.rows} to ${rows}. If the publisher did not remove them, download it again.`
  return [{ kind: 'inventory', message }]
}
