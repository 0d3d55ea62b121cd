// An inferred column's type follows from every file of the dataset: those at hand, and the records that the others left.
import { type ProfiledTable, recordOf } from '../../lake/index.js'
import { type Message, msg } from '../../platform/index.js'
import {
  ambiguityOf,
  type ColumnRecord,
  type Evidence,
  readingsOf,
  type SchemaColumn,
  typeFor,
} from '../../tables/index.js'

const EXAMPLES = 3

export const evidenceFor = (name: string, tables: readonly ProfiledTable[]): Evidence[] =>
  tables.flatMap(({ columns }) => columns.get(name) ?? [])

export const namesAmong = (tables: readonly ProfiledTable[]): string[] => [
  ...new Set(tables.flatMap(({ columns }) => [...columns.keys()])),
]

/** A header is recorded where it says more than the name, and where no other column of its table has it. */
function headerOf(name: string, tables: readonly ProfiledTable[]): string | undefined {
  const columns = tables.find((table) => table.columns.has(name))?.columns
  const header = columns?.get(name)?.source.header.trim()
  const mayBeShared = /_\d+$/.test(name) || columns?.has(`${name}_1`)
  const isShared =
    mayBeShared && [...(columns?.values() ?? [])].filter(({ source }) => source.header.trim() === header).length > 1
  return header && header !== name && !isShared ? header : undefined
}

/** How the files write it, for a user who makes a schema of it. */
function detailsOf(type: string, records: readonly ColumnRecord[]): Partial<SchemaColumn> {
  if (type === 'TEXT') return { trim: records.length > 0 && records.every((record) => record.type) ? false : undefined }
  const isDate = /DATE|TIME/.test(type)
  const tokens = [...new Set(records.flatMap(({ tokens = [] }) => tokens))].filter(
    (token) => isDate || !token.startsWith('0'),
  )
  const null_tokens = tokens.length > 0 ? tokens : undefined
  if (isDate) return { format: records.find(({ format }) => format)?.format, null_tokens }
  const marked = records.find(({ forms }) => forms?.some((form) => /^[^=].*[.,]|^[.,]/.test(form)))
  return { decimal_mark: marked?.mark, unit: records.find(({ unit }) => unit)?.unit, null_tokens }
}

/** With its examples, its reason and any ambiguity. `stored` are the records of the files that are not at hand. */
export function inferColumn(
  name: string,
  tables: readonly ProfiledTable[],
  stored: readonly ColumnRecord[] = [],
): SchemaColumn {
  const evidence = evidenceFor(name, tables)
  const records = [...stored, ...evidence.map((each) => recordOf(name, each))]
  const { reason: found, ...type } = typeFor(name, records)
  const details = detailsOf(type.target_type, records)
  const reason: Message =
    found.id === 'infer.dates'
      ? msg('infer.dates', { hasTime: type.target_type !== 'DATE', format: details.format ?? 'none' })
      : found
  const seen = evidence.flatMap(({ sample, profile }) => [
    ...sample,
    ...profile.shapes.map(({ example }) => example),
    profile.prose ?? '',
  ])
  const examples = [...new Set(seen.map((value) => value.trim().slice(0, 60)).filter(Boolean))].slice(0, EXAMPLES)
  const doubtful = evidence.find((each) => recordOf(name, each).guessed)
  const ambiguity = doubtful && ambiguityOf(type.target_type, readingsOf(doubtful), doubtful.conventions)
  return {
    ...{ name, ...type, nullable: true, header: headerOf(name, tables), ...details, examples },
    ...{ reason: reason.message, reasonMessage: reason, ambiguity: ambiguity?.message, ambiguityMessage: ambiguity },
  }
}
