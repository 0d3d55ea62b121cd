// What a conversion is told of each table that was read beforehand: how it spells its values, and what to warn of.
import { LagoaKey } from '../../lake/index.js'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import {
  ambiguityOf,
  type ColumnRecord,
  countOf,
  type Evidence,
  farShortYear,
  looksSwapped,
  type NumberReading,
  pivotOf,
  type Readings,
  readingsOf,
  type SchemaColumn,
  serialDateOf,
  storedTypeOf,
  type TableHints,
  type Warning,
} from '../../tables/index.js'
import { recordOf } from './column-types.js'
import { type ProfiledTable, TITLE_DOUBTS } from './profile-tables.js'

export const TABLE_COLUMN = '_table'

/** One line names all the columns of a table that have the doubt. */
const SAID_ONCE = /^(ambiguous-|doubtful-number)/

type Spelling = TableHints['spellings'][string]
type Warn = (kind: Warning['kind'], problem: Message) => void

/** `15%` is stored as 15 and `0,15` as 0.15, so the two are on different scales. A bare amount suits any currency. */
function unitDoubt(
  { unit: saved = '' }: SchemaColumn,
  { unit: found = '', fitting }: NumberReading,
): Message | undefined {
  if (!saved || saved === found || (found === '' && saved !== '%') || !fitting[0]) return undefined
  return msg('ingest.other-unit', { example: fitting[0].example, found: found || 'none', saved })
}

function dateSpelling(column: SchemaColumn, { conventions }: Evidence, { dates }: Readings, warn: Warn): Spelling {
  const pivot = pivotOf(column.name)
  const year = pivot === undefined && farShortYear(dates)
  if (year) warn('doubtful-cells', msg('ingest.short-years', { year }))
  if (looksSwapped(dates)) warn('doubtful-cells', msg('ingest.swapped-dates'))
  const { fixedOrder } = conventions
  const declared = column.inferred ? undefined : column.format
  const format =
    (fixedOrder && declared?.replace(/^(?:DD|MM)(\W)(?:DD|MM)/, fixedOrder === 'mdy' ? 'MM$1DD' : 'DD$1MM')) ??
    declared ??
    dates.format
  return { pivot, ...(format && { formats: [format] }) }
}

function numberSpelling(column: SchemaColumn, { numbers }: Readings, warn: Warn): Spelling {
  const serial = column.inferred && serialDateOf(column.name, numbers)
  if (serial) warn('doubtful-cells', msg('ingest.serial-date', { value: serial }))
  const nines = numbers.fitting.find(({ example, varies, count }) => !varies && count > 1 && /^-9{3,}$/.test(example))
  if (nines && column.inferred) warn('doubtful-number', msg('ingest.nines', { value: nines.example }))
  const otherUnit = !column.inferred && unitDoubt(column, numbers)
  if (otherUnit) warn('doubtful-cells', otherUnit)
  const [zero] = numbers.leadingZeros
  const count = countOf(numbers.leadingZeros)
  if (zero)
    warn('leading-zero', msg('ingest.leading-zeros', { count, example: zero.example, type: column.target_type }))
  return { decimalMark: numbers.mark, unit: numbers.unit }
}

export function spellingFor(column: SchemaColumn, evidence: Evidence, warn: Warn = () => {}): Spelling | undefined {
  const { target_type: type, inferred } = column
  const { typed, type: own, nullTokens: legend } = evidence.source
  if (type === 'TEXT')
    return legend
      ? { nullTokens: [...legend, ...(column.null_tokens ?? [])] }
      : typed && inferred
        ? { trim: false }
        : undefined
  if (typed && own !== 'text') return undefined
  const declared = inferred ? undefined : column
  const readings = readingsOf(evidence, declared)
  const isDate = /DATE|TIME/.test(type)
  const ambiguity = (isDate ? declared?.format : declared?.decimal_mark)
    ? undefined
    : ambiguityOf(type, readings, evidence.conventions)
  if (ambiguity) warn(isDate ? 'ambiguous-date' : 'ambiguous-number', ambiguity)
  const zeros = isDate ? readings.zeroDates.map(({ example }) => example) : []
  const tokens = [...new Set([...(declared?.null_tokens ?? []), ...readings.nullTokens, ...zeros])]
  const spelling = isDate
    ? dateSpelling(column, evidence, readings, warn)
    : type === 'BOOLEAN'
      ? {}
      : numberSpelling(column, readings, warn)
  return { nullTokens: tokens.length > 0 ? tokens : undefined, ...spelling }
}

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
}

export function hintsFor(table: ProfiledTable, { columns, expected, hasTableColumn, notes }: HintContext): TableHints {
  const { label, member, title } = table
  const [spellings, trials] = [new Map<string, Spelling>(), new Map<string, TableHints['trials'][string]>()]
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
    records.set(name, { ...record, statedUnit: evidence.source.unit })
    if (record.type) continue
    strict.push(name)
    // A shape does not show that February has no 31st, and the column may become a date later, without this file.
    if (column.target_type === 'TEXT' && record.format && !record.number) {
      const type = record.date?.zone ? 'timestamptz' : 'timestamp'
      trials.set(name, { type, formats: [record.format], pivot: record.pivot, nullTokens: record.tokens })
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
    constants: hasTableColumn ? { [TABLE_COLUMN]: member ?? null } : {},
    keyValues: {
      [LagoaKey.readings]: JSON.stringify(Object.fromEntries(records)),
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
