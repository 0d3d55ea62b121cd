// A Delta table has no footers of Lagoa's, so a property keeps what its files showed of their decimal marks and dates.
import * as v from 'valibot'
import type { Snapshot } from '../../lake/delta/index.js'
import { readHoldings } from '../../lake/index.js'
import { groupBy, tryOr } from '../../platform/index.js'
import { conventionsOf, type FileConvention, type IngestedDataset } from '../ingest/index.js'

const CONVENTIONS_KEY = 'lagoa.conventions'
const CONVENTIONS = v.array(
  v.object({ label: v.string(), column: v.string(), proved: v.optional(v.string()), guessed: v.optional(v.string()) }),
)

/** A guess about a file that is read again no longer counts. */
export function heldConventions(snapshot: Snapshot | undefined, readAgain: readonly string[]): FileConvention[] {
  const text = snapshot?.metadata.configuration?.[CONVENTIONS_KEY] ?? '[]'
  const held = tryOr([], () => v.parse(CONVENTIONS, JSON.parse(text)))
  return held.filter(({ label, proved }) => proved ?? !readAgain.includes(label))
}

/** The table's property, with the first file of each convention. */
export function conventionsProperty(
  held: readonly FileConvention[],
  castDir: string,
  { schema }: IngestedDataset,
): Record<string, string | undefined> {
  const { files } = readHoldings(castDir)
  const all = [...held, ...schema.columns.flatMap(({ name }) => conventionsOf(files, name))]
  const alike = groupBy(all, ({ column, proved, guessed }) => JSON.stringify([column, proved, guessed]))
  const firsts = [...alike.keys()].sort().map((key) => alike.get(key)?.[0])
  return { [CONVENTIONS_KEY]: all.length > 0 ? JSON.stringify(firsts) : undefined }
}
