// The columns of a dataset during one run: those that the user declared, and those that its files decide.
import { type ProfiledTable, recordsOf, spellingFor } from '../../lake/index.js'
import { errorOf, msg, sumOf } from '../../platform/index.js'
import { type Contract, countOf, fieldOf, type SchemaColumn, storedTypeOf, type Warning } from '../../tables/index.js'
import { evidenceFor, inferColumn, namesAmong } from './column-types.js'
import { TABLE_COLUMN } from './hints.js'
import type { IngestedDataset, IngestOptions } from './options.js'
import type { Arrival } from './refusals.js'
import type { PartitionKey } from './settings-types.js'

/** The reasons for TEXT that one stray value or spelling can cause. */
const MIXED_REASONS: readonly (string | undefined)[] = [
  'infer.mostly',
  'infer.mixed-files',
  'infer.mixed-units',
  'infer.mixed-scales',
]

function withOverrides(columns: readonly SchemaColumn[], { convert = [], types = [] }: IngestOptions): SchemaColumn[] {
  return columns.map((column, order) => {
    const override = [...convert, ...types].find(({ name }) => name === column.name)
    return { ...(override ? { ...override, header: column.header } : column), order }
  })
}

/** The columns that the run starts from: the user's first, and then those that the dataset had. */
export function startingColumns(saved: readonly SchemaColumn[], options: IngestOptions): SchemaColumn[] {
  const listed = options.schema?.columns ?? []
  return withOverrides(
    [...listed, ...saved.filter(({ name }) => !listed.some((column) => column.name === name))],
    options,
  )
}

/** How an inferred column is spelt is each file's own matter, and has no say in whether another file is fresh. */
export function contractOf(id: string, columns: readonly SchemaColumn[]): Contract | undefined {
  const unspelt = { format: undefined, decimal_mark: undefined, null_tokens: undefined }
  const fields = columns.map((column) => fieldOf(column.inferred ? { ...column, ...unspelt } : column))
  return fields.length > 0 ? { id, version: 1, fields } : undefined
}

/** Gives each inferred column the type that the files now ask for. */
export function retyped({ columns, tables, staying }: Arrival, keys: readonly PartitionKey[]): SchemaColumn[] {
  return columns.map((column) => {
    const { name, header, order, inferred, nullable } = column
    if (!inferred) return column
    const isKey = keys.some((key) => key.column === name)
    const now = inferColumn(
      name,
      tables,
      isKey ? [{ values: 2, type: storedTypeOf(column) }] : recordsOf(staying, name),
    )
    if (!isKey) return { ...now, header: header ?? now.header, order, inferred, nullable }
    // Its values name folders, which stay as they are.
    const own = inferColumn(name, tables)
    const fits =
      [own, now].some(({ target_type }) => target_type === column.target_type) || column.target_type === 'TEXT'
    if (fits) return column
    throw errorOf('conflict', 'ingest.partition-retyped', {
      column: name,
      type: column.target_type,
      reason: own.reasonMessage ?? '',
    })
  })
}

/** Adds the columns that files bring, and settles every type. */
export function settleColumns(arrival: Arrival, keys: readonly PartitionKey[], options: IngestOptions): SchemaColumn[] {
  const { columns: known, tables, staying } = arrival
  const { convert } = options
  const stored = new Set(staying.flatMap(({ columns }) => columns.map(({ name }) => name)))
  const names = new Set([...stored, ...namesAmong(tables)])
  for (const name of [TABLE_COLUMN, ...known.map((column) => column.name)]) names.delete(name)
  const added = Array.from(names, (name): SchemaColumn => {
    const column = { ...inferColumn(name, tables, recordsOf(staying, name)), inferred: true }
    const isTyped = evidenceFor(name, tables).every(({ source }) => source.type)
    const asRead = { name, header: column.header, target_type: 'TEXT', nullable: true, trim: false } as const
    return convert && !(isTyped && column.reasonMessage?.id === 'infer.declared') ? asRead : column
  })
  return withOverrides([...retyped(arrival, keys), ...added], options)
}

/** Columns that are inferred again keep their places among the declared ones. */
export function inOrder(columns: readonly SchemaColumn[], names: readonly string[]): SchemaColumn[] {
  const placeOf = ({ name }: SchemaColumn): number => (names.includes(name) ? names.indexOf(name) : names.length)
  return columns.toSorted((a, b) => placeOf(a) - placeOf(b)).map((column, order) => ({ ...column, order }))
}

/** A type may be for any of the run's datasets. */
export function checkTyped(
  datasets: readonly { readonly label: string; readonly columns: readonly SchemaColumn[] }[],
  { convert = [], types = [] }: IngestOptions,
): void {
  const columns = [...new Set(datasets.flatMap((each) => each.columns.map(({ name }) => name)))]
  const absent = [...convert, ...types].find(({ name }) => !columns.includes(name))
  if (!absent) return
  const facts = { dataset: datasets.map(({ label }) => label), count: datasets.length, column: absent.name, columns }
  throw errorOf('usage', 'ingest.no-column-to-type', facts)
}

/** For the columns that are new or have changed. */
export function typeWarnings({ columns, staying }: Arrival, before: readonly SchemaColumn[]): Warning[] {
  const earlier = new Map(before.map((column) => [column.name, column.target_type]))
  return columns.flatMap(({ name: column, target_type: type, reasonMessage: reason, inferred }): Warning[] => {
    const was = earlier.get(column)
    if (!inferred || !reason || was === type) return []
    if (MIXED_REASONS.includes(reason.id))
      return [{ kind: 'mixed-column', ...msg('ingest.mixed-column', { column, reason }) }]
    const hadValues = recordsOf(staying, column).some(({ values }) => values > 0)
    return was && hadValues
      ? [{ kind: 'retyped-column', ...msg('ingest.retyped-column', { column, was, type, reason }) }]
      : []
  })
}

/** What the casts did beyond the types, for each column that had any. */
export function cleaningOf(
  columns: readonly SchemaColumn[],
  tables: readonly ProfiledTable[],
): IngestedDataset['cleaning'] {
  return columns.flatMap((column) => {
    const evidence = evidenceFor(column.name, tables)
    const isTrimmed = storedTypeOf(column) === 'text' && column.trim !== false
    const trimmed = sumOf(evidence, ({ source, profile }) =>
      isTrimmed && (!source.type || (source.typed && !column.inferred)) ? profile.trimmed : 0,
    )
    const nullTokens: Record<string, number> = {}
    let tidied = 0
    for (const each of evidence) {
      const { tidy, dropsPointZero, nullTokens: tokens = [] } = spellingFor(column, each) ?? {}
      if (tidy && isTrimmed)
        tidied += dropsPointZero
          ? countOf(each.profile.shapes.filter(({ text }) => text.endsWith('9.9')))
          : each.profile.tidied
      for (const { example, varies, count } of each.profile.shapes)
        if (!varies && tokens.includes(example)) nullTokens[example] = (nullTokens[example] ?? 0) + count
    }
    return trimmed + tidied + Object.keys(nullTokens).length > 0
      ? [{ column: column.name, trimmed, tidied, nullTokens }]
      : []
  })
}
