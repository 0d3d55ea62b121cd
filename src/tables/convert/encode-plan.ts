import { errorOf, type LagoaError, msg, someOf } from '../../platform/index.js'
import type { TextColumns, ValueRule } from '../columnar/kernel-rule.js'
import type { Column, ColumnType } from '../columnar/types.js'
import { habitsOf } from '../formats/delimited/surplus.js'
import type { Layout, Table } from '../formats/table.js'
import type { Cast, ColumnMapper, MappedColumn } from '../schema/column-mapper.js'
import { type AssumedMark, settleCasts } from '../schema/file-conventions.js'
import { literalRule } from '../schema/gate-values.js'
import type { GatePlan, ValueSource } from './gate-block.js'
import type { Gate } from './gate-keys.js'
import type { ProfiledColumn } from './profile-block.js'
import type { Warning } from './report.js'
import type { TableHints } from './table-hints.js'

/** What a table's rows must become. */
export interface Destination {
  readonly schema: readonly Column[]
  readonly mapper: ColumnMapper
  /** Values for columns of the schema that are the same in every row. */
  readonly constants: Readonly<Record<string, string | boolean | null>>
  /** Partition values that all the rows share. */
  readonly fixedPartition: Readonly<Record<string, string | number | boolean | null>>
  /** Partition keys whose values come from the rows. */
  readonly rowPartition: readonly Column[]
  readonly gate?: Gate
  /** Those of them that are made from a column which is also stored, with that column. */
  readonly derivedKeys?: Readonly<Record<string, string>>
  /** It gets a Bloom filter. */
  readonly searchedColumn?: string
  /** By position among the source's tables. */
  readonly hints?: readonly TableHints[]
}

export interface CastColumn {
  readonly name: string
  readonly from: number
  readonly rule: ValueRule
}

/** All that a thread needs to turn a table's blocks into row groups. Plain data. */
export interface EncodePlan extends Pick<Destination, 'searchedColumn'> {
  readonly layout: Layout
  /** One for each column of the schema; null where the table lacks it. */
  readonly stored: readonly (CastColumn | { readonly constant: string; readonly rule: ValueRule } | null)[]
  /** Columns that are not stored because they should say nothing new. Any value that does is a failure. */
  readonly checked: readonly CastColumn[]
  readonly partitionBy: readonly (CastColumn & { readonly derived?: boolean })[]
  /** Instead of encoding, find the shapes of these columns. */
  readonly profiled?: readonly ProfiledColumn[]
  readonly gate?: GatePlan
}

export interface TablePlan extends Partial<Pick<TableHints, 'strict' | 'keyValues' | 'settled'>> {
  readonly encode: EncodePlan
  readonly asText: TextColumns
  readonly warnings: readonly Warning[]
}

export function isPartitionColumn(column: MappedColumn, keys: readonly string[]): boolean {
  return keys.includes(column.name.toLowerCase())
}

/** The spellings under which a column merely repeats a partition's value: `01` and `1`, `sp` and `SP`. */
function spellingsOf(value: string | number | boolean | null): string[] {
  if (value === null) return []
  const text = String(value)
  const numeric = /^\d+$/.test(text) ? [String(Number(text)), text.padStart(2, '0')] : []
  return [text, text.toLowerCase(), text.toUpperCase(), ...numeric]
}

function constantColumn(value: string | boolean | null, type: ColumnType): EncodePlan['stored'][number] {
  if (value === null) return null
  return {
    constant: type === 'boolean' ? String.fromCharCode(Number(value)) : String(value),
    rule: { type, verbatim: true },
  }
}

function unknownHeaderWarning(label: string, unknown: readonly MappedColumn[], missing: readonly string[]): Warning[] {
  if (unknown.length === 0 || missing.length === 0) return []
  const headers = unknown.map(({ source }) => JSON.stringify(source.header))
  const names = { headers: someOf(headers, 8), missing: someOf(missing, 8) }
  return [{ kind: 'unknown-header', ...msg('convert.unknown-header', { label, ...names }) }]
}

function assumedMarkWarning(label: string, { name }: CastColumn, { value, mark }: AssumedMark): Warning {
  return { kind: 'ambiguous-number', ...msg('convert.assumed-mark', { label, value, name, mark }) }
}

function changedWhileRead(label: string, name: string): LagoaError {
  return errorOf('conflict', 'convert.changed-while-read', { label, name })
}

function planGate(destination: Destination, byName: ReadonlyMap<string, CastColumn>): GatePlan | undefined {
  if (!destination.gate) return undefined
  const { keys: _, ...checks } = destination.gate
  const shared = new Map(Object.entries({ ...destination.fixedPartition, ...destination.constants }))
  const sourceOf = ({ name, type }: Column): ValueSource => {
    if (!shared.has(name)) return byName.get(name) ?? null
    return shared.get(name) === null ? null : { constant: String(shared.get(name)), rule: literalRule(type) }
  }
  const columns = [
    ...checks.values.map(({ column }) => column),
    ...[...checks.uniques, ...checks.casts].flatMap((check) => check.columns),
  ]
  return { ...checks, sources: new Map(columns.map((column) => [column.name, sourceOf(column)])) }
}

function layoutOf(table: Table, rules: readonly ValueRule[]): Table['layout'] {
  const { layout, columns } = table
  if (layout.kind !== 'delimited' || !layout.mendsRows) return layout
  const described = columns.map(({ header }, at) => ({
    header,
    type: rules[at]?.type ?? 'text',
    sample: table.sample(at),
  }))
  return { ...layout, habits: habitsOf(described) }
}

export function planTable(table: Table, destination: Destination, position: number): TablePlan {
  const hints = destination.hints?.[position]
  const constants = { ...destination.constants, ...hints?.constants }
  const { schema, mapper, fixedPartition, rowPartition } = destination
  const mapped = mapper.map(table.columns)
  const fixedKeys = Object.keys(fixedPartition)
  const keys = [...fixedKeys, ...rowPartition.map((key) => key.name)]
  const missing = mapper.missingFields(mapped, table.label, [...fixedKeys, ...Object.keys(constants)])
  const types = new Map([...schema, ...rowPartition].map(({ name, type }) => [name, type]))
  const nameOf = (column: MappedColumn): string =>
    isPartitionColumn(column, keys) ? column.name.toLowerCase() : column.name

  const casts = mapped.map((column): Cast => {
    const name = nameOf(column)
    if (column.cast.type === 'nothing') return column.cast
    if (fixedKeys.includes(name)) {
      return {
        type: 'nothing',
        nullTokens: [...(column.cast.nullTokens ?? []), ...spellingsOf(fixedPartition[name] ?? null)],
      }
    }
    const type = types.get(name)
    if (!type) throw changedWhileRead(table.label, name)
    const usual = type === column.cast.type ? column.cast : mapper.castTo(type, column.name, column.source)
    const cast = hints && Object.hasOwn(hints.spellings, name) ? { ...usual, ...hints.spellings[name] } : usual
    return keys.includes(name) && !cast.verbatim ? { ...cast, trim: true } : cast
  })
  const { rules, assumed } = settleCasts(table, casts)
  const columns = rules.map((rule, from) => ({ name: nameOf(mapped[from] as MappedColumn), from, rule }))
  const byName = new Map(columns.filter(({ rule }) => rule.type !== 'nothing').map((column) => [column.name, column]))
  for (const [from, { textName: name }] of mapped.entries())
    if (name) byName.set(name, { name, from, rule: { type: 'text', trim: true, unless: rules[from] } })

  const partitionBy = rowPartition.map(({ name }) => {
    const { derivedKeys = {} } = destination
    const derived = Object.hasOwn(derivedKeys, name)
    const column = byName.get(derived ? (derivedKeys[name] as string) : name)
    if (column) return { ...column, derived }
    throw errorOf('contract-violation', 'convert.no-partition-column', { label: table.label, name })
  })
  if (schema.length === 0) throw errorOf('contract-violation', 'convert.only-keys', { label: table.label })
  const stored = schema.map(({ name, type }) =>
    Object.hasOwn(constants, name) ? constantColumn(constants[name] ?? null, type) : (byName.get(name) ?? null),
  )
  const trials = Object.entries(hints?.trials ?? {}).flatMap(([name, { formats, ...rule }]) => {
    const column = byName.get(name)
    return column ? [{ ...column, rule: { ...rule, format: formats?.[0] } }] : []
  })
  const unknown = mapped.filter(
    (column) => !column.known && column.cast.type !== 'nothing' && !isPartitionColumn(column, keys),
  )
  return {
    encode: {
      layout: layoutOf(table, rules),
      stored,
      checked: [...columns.filter(({ rule }) => rule.type === 'nothing'), ...trials],
      partitionBy,
      searchedColumn: destination.searchedColumn,
      gate: planGate({ ...destination, constants }, byName),
    },
    ...{ strict: hints?.strict, keyValues: hints?.keyValues, settled: hints?.settled },
    asText: Object.assign(new Set(columns.filter(({ rule }) => !rule.verbatim).map(({ from }) => from)), { rules }),
    warnings: hints?.isThorough
      ? hints.warnings
      : [
          ...(hints?.warnings ?? []),
          ...unknownHeaderWarning(table.label, unknown, missing),
          ...(assumed ? [assumedMarkWarning(table.label, columns[assumed.column] as CastColumn, assumed)] : []),
        ],
  }
}
