// Reconciles a dataset's schema with the tables of one run: types for new columns, and how each table spells the rest.

import { type Message, msg, someOf } from '../../platform/index.js'
import {
  ambiguityOf,
  countOf,
  type DateReading,
  decimalFor,
  decimalParts,
  type Evidence,
  farShortYear,
  inferType,
  looksSwapped,
  MAX_PRECISION,
  type NumberReading,
  readingsOf,
  type SchemaColumn,
  serialDateOf,
  storedTypeOf,
  type TableHints,
  type Warning,
} from '../../tables/index.js'
import type { ProfiledTable } from './profile-tables.js'

const EXAMPLES = 3
const TOTAL_LABEL = /^\W*((sub-? ?)?total|totais|soma|grand total|total geral)\b/i

export const evidenceFor = (name: string, tables: readonly ProfiledTable[]): Evidence[] =>
  tables.flatMap(({ columns }) => columns.get(name) ?? [])

/** A header is recorded where it says more than the name, and where no other column of its table has it. */
function headerOf(name: string, tables: readonly ProfiledTable[]): string | undefined {
  const { columns } = tables.find((table) => table.columns.has(name)) as ProfiledTable
  const header = columns.get(name)?.source.header.trim()
  const isShared =
    /_\d+$/.test(name) || columns.has(`${name}_1`)
      ? [...columns.values()].filter(({ source }) => source.header.trim() === header).length > 1
      : false
  return header && header !== name && !isShared ? header : undefined
}

/** With its examples, its reason and any ambiguity. */
export function inferColumn(name: string, order: number, tables: readonly ProfiledTable[]): SchemaColumn {
  const evidence = evidenceFor(name, tables)
  const { target_type, reason, ...details } = inferType(name, evidence)
  const seen = evidence.flatMap(({ sample, profile }) => [
    ...sample,
    ...profile.shapes.map(({ example }) => example),
    profile.prose ?? '',
  ])
  const examples = [...new Set(seen.map((value) => value.trim().slice(0, 60)).filter(Boolean))].slice(0, EXAMPLES)
  const trim = target_type === 'TEXT' && evidence.every(({ source }) => source.typed) ? false : undefined
  const column = {
    name,
    target_type,
    nullable: true,
    order,
    header: headerOf(name, tables),
    ...details,
    trim,
    examples,
    reason: reason.message,
    reasonMessage: reason,
  }
  const ambiguity = evidence.map((each) => ambiguityOf(column, readingsOf(each), each.conventions)).find(Boolean)
  return { ...column, ambiguity: ambiguity?.message, ambiguityMessage: ambiguity }
}

export const namesAmong = (tables: readonly ProfiledTable[]): string[] => [
  ...new Set(tables.flatMap(({ columns }) => [...columns.keys()])),
]

/** A DECIMAL that nobody chose grows to hold what a later file brings. */
export function grown(column: SchemaColumn, tables: readonly ProfiledTable[]): SchemaColumn {
  const now = decimalParts(storedTypeOf(column))
  if (!now || !column.inferred) return column
  const readings = evidenceFor(column.name, tables).map(
    (each) => decimalParts(each.source.type ?? '') ?? readingsOf(each, column).numbers,
  )
  const scale = Math.max(now.scale, ...readings.map((each) => each.scale))
  const whole = Math.max(0, ...readings.map((each) => ('whole' in each ? each.whole : each.precision - each.scale)))
  if ((scale === now.scale && whole + scale <= now.precision) || whole + scale > MAX_PRECISION) return column
  // Stored values may use all the digits that they had.
  return { ...column, ...decimalFor(Math.max(whole, now.precision - now.scale), scale) }
}

const orderOf = (format: string | undefined): string | undefined => /^(DD|MM)\W/.exec(format ?? '')?.[1]

/** What may be wrong with dates that all fit their format. */
function dateDoubts(column: SchemaColumn, dates: DateReading): Message[] {
  const [saved, found, year] = [orderOf(column.format), orderOf(dates.format), farShortYear(dates)]
  const doubts: Message[] = []
  if (column.inferred && saved && found && saved !== found)
    doubts.push(msg('ingest.other-date-order', { found: String(dates.format), saved: String(column.format) }))
  if (year) doubts.push(msg('ingest.short-years', { year }))
  if (looksSwapped(dates)) doubts.push(msg('ingest.swapped-dates'))
  return doubts
}

/** `15%` is stored as 15 and `0,15` as 0.15, so the two are on different scales. A bare amount suits any currency. */
function unitDoubt(
  { unit: saved = '', inferred }: SchemaColumn,
  { unit: found = '', fitting }: NumberReading,
): Message | undefined {
  const isComparable = [saved, found].includes('%') || (saved !== '' && found !== '')
  if (saved === found || !isComparable || fitting.length === 0 || (!saved && !inferred)) return undefined
  return msg('ingest.other-unit', {
    example: String(fitting[0]?.example),
    found: found || 'none',
    saved: saved || 'none',
  })
}

function spellingOf(
  column: SchemaColumn,
  evidence: Evidence,
  warn: (kind: Warning['kind'], problem: Message) => void,
): TableHints['spellings'][string] {
  const readings = readingsOf(evidence, column)
  const { numbers, dates, zeroDates } = readings
  const isDate = /DATE|TIME/.test(column.target_type)
  const isSettled = isDate
    ? (column.inferred ? orderOf(column.format) : column.format) !== undefined
    : column.decimal_mark !== undefined
  // A mark that was saved from files of another style is no more than a guess for this one.
  const isForeign = !isDate && column.inferred && column.decimal_mark !== evidence.conventions.mark
  const ambiguity =
    isSettled && !isForeign && !column.ambiguity ? undefined : ambiguityOf(column, readings, evidence.conventions)
  if (ambiguity) warn(isDate ? 'ambiguous-date' : 'ambiguous-number', ambiguity)
  const tokens = [
    ...(column.null_tokens ?? []),
    ...readings.nullTokens,
    ...(isDate ? zeroDates.map(({ example }) => example) : []),
  ]
  // Only a schema that was inferred may take -9999 for no value unasked.
  const allowed = tokens.filter(
    (token) => column.inferred || !/^-?\d/.test(token) || isDate || column.null_tokens?.includes(token),
  )
  const nullTokens = allowed.length > 0 ? [...new Set(allowed)] : undefined
  if (isDate) {
    for (const doubt of dateDoubts(column, dates)) warn('ambiguous-date', doubt)
    const format = column.format && !column.inferred ? column.format : dates.format
    // A zone moves the moment, which only a column in UTC can store.
    const fitsZone = (format?.endsWith('XXX') ?? false) === (storedTypeOf(column) === 'timestamptz') || !column.inferred
    return { nullTokens, ...(format && fitsZone && { formats: [format] }) }
  }
  if (column.target_type === 'BOOLEAN') return { nullTokens }
  const serial = column.inferred && serialDateOf(column.name, numbers)
  if (serial) warn('ambiguous-date', msg('ingest.serial-date', { value: serial }))
  const otherUnit = unitDoubt(column, numbers)
  if (otherUnit) warn('ambiguous-number', otherUnit)
  const [zero] = numbers.leadingZeros
  if (zero)
    warn(
      'leading-zero',
      msg('ingest.leading-zeros', {
        count: countOf(numbers.leadingZeros),
        example: zero.example,
        type: column.target_type,
      }),
    )
  return { nullTokens, decimalMark: numbers.mark, unit: numbers.unit }
}

export function totalRowWarnings({ label, lastRows, rows, complete }: ProfiledTable): Warning[] {
  const isTotal = ({ cells }: { cells: readonly string[] }): boolean =>
    TOTAL_LABEL.test(cells.find(Boolean) ?? '') && cells.some((cell) => /^[-+(R$\s]*\d/.test(cell))
  const [before, last] = [lastRows.at(-2)?.cells ?? [], lastRows.at(-1)?.cells ?? []]
  const isBareSum =
    before[0] &&
    !last[0] &&
    last.some(Boolean) &&
    last.every((cell) => /^([-+(R$\s]*[\d.,]+\)?)?$/.test(cell)) &&
    before.some((cell) => /\p{L}{2}/u.test(cell))
  const total = lastRows.findLast(isTotal)?.cells ?? (isBareSum ? last : undefined)
  if (!total || !complete || rows < 3) return []
  const shown = JSON.stringify(total.filter(Boolean).slice(0, 4).join(' | '))
  return [{ kind: 'total-row', ...msg('ingest.total-row', { label, shown }) }]
}

/** `expected` names the columns that the dataset had before this run, if it had a schema. */
export function hintsFor(
  table: ProfiledTable,
  columns: readonly SchemaColumn[],
  expected: readonly string[] | undefined,
): Omit<TableHints, 'constants'> {
  // Once the schema knows a doubtful header's names, the reader no longer doubts them.
  const warnings = [...table.warnings.filter(({ kind }) => kind === 'doubtful-header'), ...totalRowWarnings(table)]
  const { label } = table
  const spellings: Record<string, TableHints['spellings'][string]> = Object.create(null)
  for (const column of columns) {
    const evidence = table.columns.get(column.name)
    if (!evidence || column.target_type === 'TEXT' || (evidence.source.typed && evidence.source.type !== 'text'))
      continue
    spellings[column.name] = spellingOf(column, evidence, (kind, problem) => {
      warnings.push({ kind, ...msg('ingest.in-column', { label, column: column.name, problem }) })
    })
  }
  const missing = columns.map(({ name }) => name).filter((name) => !table.columns.has(name))
  const added = expected ? [...table.columns.keys()].filter((name) => !expected.includes(name)) : []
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
  return { spellings, warnings }
}
