// What a conversion is told of each table that was read beforehand: how it spells its values, and what to warn of.
import {
  type ColumnSpelling,
  LagoaKey,
  type ProfiledTable,
  recordOf,
  spellingFor,
  TITLE_DOUBTS,
} from '../../lake/index.js'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import {
  type ColumnRecord,
  type SchemaColumn,
  storedTypeOf,
  type TableHints,
  type Warning,
} from '../../tables/index.js'
import { unitsOf } from './units.js'

export const TABLE_COLUMN = '_table'

/** One line names all the columns of a table that have the doubt. */
const SAID_ONCE = /^(ambiguous-|doubtful-number)/

/** `expected` names the columns that the dataset had before this run, if it had a schema. */
function columnWarnings(
  { label, columns: own }: ProfiledTable,
  names: readonly string[],
  expected: readonly string[] | undefined,
): Warning[] {
  const missing = names.filter((name) => !own.has(name))
  const added = expected ? [...own.keys()].filter((name) => !expected.includes(name)) : []
  const warnings: Warning[] = []
  if (missing.length > 0)
    warnings.push({
      kind: 'missing-column',
      ...msg('ingest.missing-columns', { label, count: missing.length, columns: someOf(missing, 20) }),
    })
  if (added.length > 0)
    warnings.push({
      kind: 'new-column',
      ...msg('ingest.new-columns', { label, count: added.length, columns: someOf(added, 20) }),
    })
  return warnings
}

export interface HintContext {
  readonly columns: readonly SchemaColumn[]
  readonly expected: readonly string[] | undefined
  readonly hasTableColumn: boolean
  /** Those of the workbook's sheets of notes. */
  readonly notes: readonly string[]
  /** For the footers. */
  readonly settings: string
}

export function hintsFor(
  table: ProfiledTable,
  { columns, expected, hasTableColumn, notes, settings }: HintContext,
): TableHints {
  const { label, member, title } = table
  const [spellings, trials] = [
    new Map<string, ColumnSpelling>(),
    new Map<string, NonNullable<TableHints['trials']>[string]>(),
  ]
  const records = new Map<string, ColumnRecord>(
    member && !hasTableColumn ? [[TABLE_COLUMN, { values: 0, nullAs: member }]] : [],
  )
  const [strict, problems] = [[] as string[], [] as { column: string; kind: Warning['kind']; problem: Message }[]]
  for (const column of columns) {
    const { name, inferred } = column
    const evidence = table.columns.get(name)
    if (!evidence) continue
    const spelling = spellingFor(column, evidence, (kind, problem) => problems.push({ column: name, kind, problem }))
    if (spelling) spellings.set(name, spelling)
    const { reason: _, ...record }: ColumnRecord = inferred
      ? recordOf(name, evidence)
      : { values: 2, type: storedTypeOf(column) }
    records.set(name, { ...record, ...unitsOf(column, evidence) })
    if (record.type) continue
    strict.push(name)
    // A shape does not show that February has no 31st, and the column may become a date later, without this file.
    if (column.target_type === 'TEXT' && record.format && !record.number) {
      const type = record.date?.zone ? 'timestamptz' : 'timestamp'
      trials.set(name, { type, tidy: true, formats: [record.format], pivot: record.pivot, nullTokens: record.tokens })
    }
  }
  const alike = groupBy(problems, ({ kind, column }) => (SAID_ONCE.test(kind) ? kind : `${kind} ${column}`))
  const inColumns = Array.from(alike.values(), (some): Warning[] =>
    (SAID_ONCE.test(some[0].kind) ? [some[0]] : some).map(({ kind, problem }) => {
      const names = [...new Set(some.map(({ column }) => column))]
      return { kind, ...msg('ingest.in-column', { label, count: names.length, column: someOf(names), problem }) }
    }),
  )
  const allNotes = [...table.notes, ...notes].join('\n')
  const absent = table.isRepeat
    ? []
    : columnWarnings(
        table,
        columns.map(({ name }) => name),
        expected,
      )
  return {
    ...{ spellings: Object.fromEntries(spellings), trials: Object.fromEntries(trials), strict, settled: TITLE_DOUBTS },
    isThorough: true,
    constants: hasTableColumn ? { [TABLE_COLUMN]: member ?? null } : {},
    keyValues: {
      [LagoaKey.readings]: JSON.stringify(Object.fromEntries(records)),
      [LagoaKey.settings]: settings,
      ...(title && { [LagoaKey.title]: title }),
      ...(allNotes && { [LagoaKey.notes]: allNotes }),
    },
    // Once the schema knows a doubtful header's names, the reader no longer doubts them.
    warnings: [
      ...table.warnings.filter(({ kind }) => kind === 'doubtful-header' || kind === 'total-row'),
      ...inColumns.flat(),
      ...absent,
    ],
  }
}
