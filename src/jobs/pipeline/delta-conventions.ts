// A Delta table has no footers of Lagoa's, so a property keeps what its files showed of each column: the decimal mark or
// date order, the unit and the header.
import * as v from 'valibot'
import {
  dataFilesOf,
  fieldNamed,
  isChecked,
  ORIGINS_KEY,
  type Snapshot,
  scanSql,
  type Work,
} from '../../lake/delta/index.js'
import { readHoldings } from '../../lake/index.js'
import { errorOf, groupBy, tryOr } from '../../platform/index.js'
import { isUntidySql, quoteIdentifier } from '../../tables/index.js'
import { conventionsOf, type IngestedDataset, type OldReading, type OutsideRows, storedUnits } from '../ingest/index.js'

const CONVENTIONS_KEY = 'lagoa.conventions'
const TEXT = v.optional(v.string())
const CONVENTION = v.object({
  ...{ label: v.string(), column: v.string() },
  ...{ proved: TEXT, guessed: TEXT, writtenUnit: TEXT, statedUnit: TEXT, header: TEXT },
  isUnrecorded: v.optional(v.boolean()),
})
export type Convention = v.InferOutput<typeof CONVENTION>

/** Release 0.1.0 recorded neither the source of a table's rows nor their units. */
function unrecorded({ metadata, files, fields }: Snapshot): Convention[] {
  if (metadata.configuration?.[ORIGINS_KEY] || !files.some(isChecked)) return []
  return fields.map(({ name }) => ({ label: '', column: name, isUnrecorded: true }))
}

/** A guess about a file that is read again no longer counts. */
function heldConventions(snapshot: Snapshot | undefined, readAgain: readonly string[] = []): Convention[] {
  const text = snapshot?.metadata.configuration?.[CONVENTIONS_KEY] ?? '[]'
  const held: Convention[] = tryOr([], () => v.parse(v.array(CONVENTION), JSON.parse(text)))
  if (snapshot) held.push(...unrecorded(snapshot))
  return held.filter(({ label, guessed }) => !guessed || !readAgain.includes(label))
}

/** The statistics show what the old rows may be, and no longer do once a forced run has put the new reading beside them. */
function oldReadingsIn(snapshot: Snapshot, held: readonly Convention[]): OldReading[] {
  const columns = held.flatMap(({ column, isUnrecorded }) => (isUnrecorded ? column : []))
  const stats = columns.length > 0 ? snapshot.files.map((add) => tryOr({}, () => JSON.parse(add.stats ?? '{}'))) : []
  return columns.flatMap((column) => {
    const all = (kind: string): unknown[] => stats.flatMap((each) => each[kind]?.[column] ?? [])
    const bounds = [...all('minValues'), ...all('maxValues')]
    const isText = fieldNamed(snapshot.fields, column)?.type === 'string'
    const signs = {
      percent: !isText && !held.some((each) => each.column === column && each.writtenUnit === '%'),
      // Beside other numbers of its size, the release took -9999 for one too.
      nines: !isText && all('nullCount').some(Boolean) && !bounds.some((bound) => Number(bound) <= -1000),
      formulas: bounds.length > 0 && bounds.every((bound) => String(bound).startsWith('="')),
    }
    return (['percent', 'nines', 'formulas'] as const).flatMap((of) => (signs[of] ? { of, column } : []))
  })
}

/** What a run's files are held against. An overwrite leaves no row to clash with, but its nulls would still become -9999. */
export function rowsOfTable(
  snapshot: Snapshot | undefined,
  overwrites: boolean,
  readAgain: readonly string[],
): OutsideRows {
  const former = heldConventions(snapshot)
  const old = snapshot ? oldReadingsIn(snapshot, former) : []
  return overwrites
    ? { former, conventions: [], oldReadings: old.filter(({ of }) => of === 'nines') }
    : { former, conventions: heldConventions(snapshot, readAgain), oldReadings: old }
}

export function castConventions(castDir: string, { schema }: IngestedDataset): Convention[] {
  const { files } = readHoldings(castDir)
  return schema.columns.flatMap((column) => [
    ...conventionsOf(files, column.name),
    ...files.flatMap((file, at) => {
      const { label, writtenUnit, statedUnit } = storedUnits(file.origins[0]?.file ?? '', column, file)
      const facts = [{ writtenUnit }, { statedUnit }, { header: at === 0 ? column.header : undefined }]
      return facts.filter((fact) => Object.values(fact)[0]).map((fact) => ({ label, column: column.name, ...fact }))
    }),
  ])
}

/** Headers that give one name, as `Var (%)` and `Var ($)` do, are numbered in the order of each file. */
export function refuseMovedHeaders(held: readonly Convention[], cast: readonly Convention[]): void {
  const names = new Map(held.map(({ header, column }) => [header, column]))
  for (const { label, column, header } of cast) {
    const earlier = header && names.get(header)
    if (header && earlier && earlier !== column)
      throw errorOf('conflict', 'pipeline.moved-header', { label, header, column, earlier })
  }
}

/** A key that was stored as written would not match the same key tidied. */
export async function refuseUntidyKeys(
  work: Work,
  held: Snapshot,
  keys: readonly string[],
  { cleaning }: IngestedDataset,
): Promise<void> {
  for (const { column } of cleaning.filter(({ column, tidied }) => tidied > 0 && keys.includes(column))) {
    if (fieldNamed(held.fields, column)?.type !== 'string') continue
    const key = quoteIdentifier(column)
    const rows = await work.count(
      `FROM (${scanSql(held, dataFilesOf(held))}) WHERE ${isUntidySql(key)} OR ${key} SIMILAR TO '\\d{2,}\\.0'`,
    )
    if (rows > 0) throw errorOf('conflict', 'pipeline.untidy-keys', { column, rows })
  }
}

/** The table's property, with the first file of each convention. */
export function conventionsProperty(all: readonly Convention[]): Record<string, string | undefined> {
  const parsed = all.map((each) => v.parse(CONVENTION, each))
  const alike = groupBy(parsed, ({ label: _, ...facts }) => JSON.stringify(facts))
  const firsts = [...alike.keys()].sort().map((key) => alike.get(key)?.[0])
  return { [CONVENTIONS_KEY]: all.length > 0 ? JSON.stringify(firsts) : undefined }
}
