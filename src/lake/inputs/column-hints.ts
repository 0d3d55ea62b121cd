import { type Message, msg, remembered } from '../../platform/index.js'
import {
  ambiguityOf,
  areFloats,
  type ColumnRecord,
  countOf,
  digitCodesIn,
  type Evidence,
  farShortYear,
  looksSwapped,
  type NumberReading,
  pivotOf,
  type Readings,
  readingsOf,
  roundedCodeOf,
  type SchemaColumn,
  serialDateOf,
  spellingOf,
  type TableHints,
  traitsOf,
  type Warning,
} from '../../tables/index.js'

// How a table that was read beforehand spells a column, and what its footer will record of it.

export type ColumnSpelling = TableHints['spellings'][string]
type Warn = (kind: Warning['kind'], problem: Message) => void

/** `15%` is stored as 15 and `0,15` as 0.15, so the two are on different scales. A bare amount suits any currency. */
function unitDoubt(
  { unit: saved = '' }: SchemaColumn,
  { unit: found = '', fitting }: NumberReading,
): Message | undefined {
  if (!saved || saved === found || (found === '' && saved !== '%') || !fitting[0]) return undefined
  return msg('ingest.other-unit', { example: fitting[0].example, found: found || 'none', saved })
}

function dateSpelling(
  column: SchemaColumn,
  { conventions }: Evidence,
  { dates }: Readings,
  warn: Warn,
): ColumnSpelling {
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

function numberSpelling(column: SchemaColumn, { shown }: Evidence, { numbers }: Readings, warn: Warn): ColumnSpelling {
  const serial = column.inferred && serialDateOf(column.name, numbers)
  if (serial) warn('doubtful-cells', msg('ingest.serial-date', { value: serial }))
  const nines = numbers.fitting.find(({ example, varies, count }) => !varies && count > 1 && /^-9{3,}$/.test(example))
  if (nines && column.inferred) warn('doubtful-number', msg('ingest.nines', { value: nines.example }))
  const otherUnit = !column.inferred && unitDoubt(column, numbers)
  if (otherUnit) warn('doubtful-cells', otherUnit)
  if (shown?.mixture)
    warn(
      'doubtful-cells',
      msg('ingest.mixed-cells-stored', { cells: shown.mixture.cells, stored: shown.mixture.stored }),
    )
  const [zero] = numbers.leadingZeros
  const count = countOf(numbers.leadingZeros)
  if (zero)
    warn('leading-zero', msg('ingest.leading-zeros', { count, example: zero.example, type: column.target_type }))
  return { decimalMark: numbers.mark, unit: numbers.unit }
}

function textSpelling(column: SchemaColumn, evidence: Evidence): ColumnSpelling {
  const { source, profile, conventions } = evidence
  if (source.typed && column.inferred && !source.nullTokens) return { trim: false }
  const tidy = !source.typed && column.trim !== false && !conventions.isAsWritten
  const codes = tidy ? digitCodesIn(column.name, profile) : []
  // Among codes of digits, R's `NA` is no country.
  const found = codes.length > 0 && column.inferred ? readingsOf(evidence).nullTokens : []
  const tokens = [...(source.nullTokens ?? []), ...found]
  return {
    ...{ tidy, dropsPointZero: areFloats(codes) },
    ...(tokens.length > 0 && { nullTokens: [...tokens, ...(column.null_tokens ?? [])] }),
  }
}

export function spellingFor(
  column: SchemaColumn,
  evidence: Evidence,
  warn: Warn = () => {},
): ColumnSpelling | undefined {
  const { target_type: type, inferred } = column
  const { typed, type: own } = evidence.source
  const rounded = roundedCodeOf(column.name, evidence.profile.shapes)
  if (rounded) warn('doubtful-cells', msg('ingest.rounded-code', { value: rounded }))
  if (type === 'TEXT') return textSpelling(column, evidence)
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
      : numberSpelling(column, evidence, readings, warn)
  return { tidy: true, nullTokens: tokens.length > 0 ? tokens : undefined, ...spelling }
}

const known = remembered((_: Evidence): { record?: ColumnRecord } => ({}))

export function recordOf(name: string, evidence: Evidence): ColumnRecord {
  const kept = known(evidence)
  if (kept.record) return kept.record
  const traits = traitsOf(name, evidence)
  kept.record = { ...traits, ...spellingOf(name, evidence, traits) }
  return kept.record
}
