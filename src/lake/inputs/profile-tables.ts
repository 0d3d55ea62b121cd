// Reads a source along the road of a conversion, and keeps the shapes of its values instead of the values.

import { errorOf, type Message } from '../../platform/index.js'
import {
  type BlockProfile,
  type ColumnMapper,
  type ColumnProfile,
  type Conventions,
  convertTables,
  type DateOrder,
  type Detected,
  EMPTY_PROFILE,
  type EncoderPool,
  type Evidence,
  firstBlocks,
  isKeyName,
  isNamedForCodes,
  looksGrouped,
  type Mark,
  mergeProfiles,
  type OpenedTable,
  type OpenOptions,
  orderOf,
  type ReadOptions,
  type Reject,
  readDates,
  readNumbers,
  separatorOf,
  type Table,
  type TablePlan,
  type Warning,
} from '../../tables/index.js'
import type { Input } from '../plan.js'

export interface ProfiledTable {
  readonly label: string
  readonly member: string | undefined
  readonly detected: Detected | undefined
  /** By their names in the lake. */
  readonly columns: ReadonlyMap<string, Evidence>
  readonly rows: number
  /** All its rows were read. */
  readonly complete: boolean
  readonly lastRows: BlockProfile['lastRows']
  /** The lines above its header, and those below its rows. */
  readonly title: string
  readonly notes: readonly string[]
  /** It has gaps, subtotals, or a header that comes again under a title. */
  readonly hasBlocks: boolean
  /** The source's other tables have all its rows. */
  readonly isRepeat: boolean
  /** The reader's. */
  readonly warnings: readonly Warning[]
}

export interface ProfileRequest {
  readonly name: string
  readonly open: (
    options: Pick<OpenOptions, 'encodings' | 'headsOnly' | 'isFirstReading'> & Pick<Input, 'reports'>,
  ) => AsyncIterable<OpenedTable>
  readonly onTable?: (table: Table) => void
  readonly mapper: ColumnMapper
  readonly pool: EncoderPool
  /** Read only the first block of each table. */
  readonly sample?: boolean
  readonly read?: ReadOptions
  readonly partitionBy?: readonly string[]
  readonly decimalMark?: Mark
  readonly dateOrder?: DateOrder
  /** What was said of other files, which this one's values overrule. */
  readonly usual?: Input['conventions']
}

const SAMPLE_VALUES = 100
/** A gap in a longer table is no reason to read it again. */
export const MOST_REPORT_ROWS = 50_000
/** A title is kept and shown, so leaving it out of the rows needs no warning. */
export const TITLE_DOUBTS: readonly string[] = ['delimited.title-left-out', 'sheet.titles-left-out']
const COORDINATE = /(^|_)(lat|latitude|lon|long|lng|longitude)(_|$)/

/** The names that a table's columns get, whether or not its source types them. Nameless empty columns have none. */
export function namesOf(table: Table, mapper: ColumnMapper): (string | undefined)[] {
  const mapped = mapper.map(table.columns.map(({ header }) => ({ header })))
  return mapped.map(({ name }, from) => (table.columns[from]?.type === 'nothing' ? undefined : name))
}

const usualMark = (table: Table): Mark =>
  separatorOf(table) === ';' || /^(xls|ods|fixed)/.test(table.detected?.format ?? '') ? ',' : '.'

/** What one column proves holds for the others, unless two disagree. */
function conventionsOf(
  table: Table,
  profiles: readonly (ColumnProfile & { name: string })[],
  request: ProfileRequest,
): Conventions {
  const [marks, orders] = [new Set<Mark>(), new Set<DateOrder>()]
  let likelyMark = usualMark(table)
  for (const { name, shapes } of profiles.filter(({ prose }) => prose === undefined)) {
    const written = shapes.filter(({ native, text }) => !native && /[09]/.test(text))
    const hasAmounts = !isNamedForCodes(name)
    if (hasAmounts && looksGrouped(name, written)) likelyMark = ','
    const [numbers, dates] = [readNumbers(written, '.'), readDates(written, 'dmy')]
    if (hasAmounts && numbers.proved && numbers.fitting.length === written.length && numbers.leadingZeros.length === 0)
      marks.add(numbers.mark)
    if (
      !dates.doubtful &&
      orderOf(dates.format) &&
      dates.fitting.some(({ most }) => Math.max(most[0] ?? 0, most[1] ?? 0) > 12)
    ) {
      orders.add(dates.format?.startsWith('MM') ? 'mdy' : 'dmy')
    }
  }
  const only = <Value>(values: Set<Value>): Value | undefined => (values.size === 1 ? [...values][0] : undefined)
  return {
    usualMark: usualMark(table),
    hasLayout: table.detected?.format === 'fixed',
    mark: only(marks) ?? request.usual?.decimalMark ?? likelyMark,
    markIsProved: marks.size === 1,
    order: only(orders) ?? request.usual?.dateOrder ?? 'dmy',
    orderIsProved: orders.size === 1,
    hasDoubles: /^(xls|ods)/.test(table.detected?.format ?? ''),
    isAsWritten: Boolean(request.read?.asWritten),
    fixedMark: request.decimalMark,
    fixedOrder: request.dateOrder,
  }
}

class TableProfiler {
  readonly plan: TablePlan
  readonly #named: readonly { readonly name: string; readonly from: number; readonly sample: readonly string[] }[]
  readonly #profiles = new Map<number, ColumnProfile>()
  #lastRows: BlockProfile['lastRows'] = []

  constructor(
    private readonly table: Table,
    { mapper, partitionBy }: ProfileRequest,
  ) {
    const names = namesOf(table, mapper)
    const unnamed = mapper.map(table.columns.map(({ header }) => ({ header })))
    // A nameless column is empty in the first rows, but a value far down must survive.
    this.#named = names.map((name, from) => ({
      name: name ?? (unnamed[from]?.name as string),
      from,
      sample: table.sample(from).slice(0, SAMPLE_VALUES),
    }))
    const profiled = this.#named
      .filter(({ from }) => !table.columns[from]?.typed || table.columns[from]?.type === 'text')
      .map(({ name, from }) => ({ from, forFolders: partitionBy?.includes(name) ?? false, isKey: isKeyName(name) }))
    this.plan = {
      encode: { layout: table.layout, stored: [], checked: [], partitionBy: [], profiled },
      asText: new Set(),
      warnings: [],
      settled: TITLE_DOUBTS,
    }
  }

  add({ columns, lastRows }: BlockProfile): void {
    this.plan.encode.profiled?.forEach(({ from }, at) => {
      this.#profiles.set(from, mergeProfiles(this.#profiles.get(from) ?? EMPTY_PROFILE, columns[at] as ColumnProfile))
    })
    this.#lastRows = lastRows
  }

  result(request: ProfileRequest): Pick<ProfiledTable, 'label' | 'detected' | 'columns' | 'lastRows'> {
    const { label, detected, columns } = this.table
    // Coordinates are pasted from maps, with a point whatever the other columns have.
    const telling = this.#named.flatMap(({ name, from }) =>
      COORDINATE.test(name) ? [] : { ...(this.#profiles.get(from) ?? EMPTY_PROFILE), name },
    )
    const conventions = conventionsOf(this.table, telling, request)
    const evidence = this.#named.flatMap(({ name, from, sample }): [string, Evidence][] => {
      const [own, profile] = [columns[from] as Evidence['source'], this.#profiles.get(from) ?? EMPTY_PROFILE]
      const given = request.read?.nullTokens
      const source = given ? { ...own, nullTokens: [...(own.nullTokens ?? []), ...given] } : own
      if (source.type !== 'nothing')
        return [[name, { source, profile, sample, conventions, shown: this.table.shownUnit?.(from) }]]
      return profile.shapes.length > 0 || profile.prose
        ? [[name, { source: { header: source.header }, profile, sample, conventions }]]
        : []
    })
    return { label, detected, columns: new Map(evidence), lastRows: this.#lastRows }
  }
}

/** Rows that the user asked to leave out must not come in because a reader has no use for the option. */
function checkLastRow({ label, detected }: Table, read: ReadOptions | undefined): void {
  const format = detected?.format ?? 'dbf'
  if (read?.lastRow === undefined || /^(delimited|fixed|json|xlsx?|ods)$/.test(format)) return
  throw errorOf('usage', 'ingest.last-row-unfit', { label })
}

export async function profileTables(
  request: ProfileRequest,
): Promise<{ tables: ProfiledTable[]; rejects: readonly Reject[] }> {
  const profilers: { table: Table; profiler: TableProfiler }[] = []
  const cut = new Set<Table>()
  const { tables, rejects } = await convertTables({
    name: request.name,
    pool: request.pool,
    open: (encodings) =>
      request.sample
        ? firstBlocks(request.open({ encodings }), cut)
        : request.open({ encodings, isFirstReading: true }),
    plan({ table }, position) {
      checkLastRow(table, request.read)
      request.onTable?.(table)
      profilers[position] = { table, profiler: new TableProfiler(table, request) }
      return profilers[position].profiler.plan
    },
    sink: { add: ({ profile }, position) => profile && profilers[position]?.profiler.add(profile), reset() {} },
  })
  const profiled = tables.map(({ member, tally, warnings }, position): ProfiledTable => {
    const { table, profiler } = profilers[position] as (typeof profilers)[number]
    const title = table.detected?.titles?.map((line) => line.trim()).join('\n') ?? ''
    const hasGaps = Boolean(tally.dropped.blank_line || tally.dropped.empty_row) && tally.written <= MOST_REPORT_ROWS
    const hasBlocks = hasGaps || table.hasSubtotals?.() || (title !== '' && Boolean(tally.dropped.repeated_header))
    return {
      ...profiler.result(request),
      member,
      rows: tally.written,
      complete: !cut.has(table),
      warnings,
      title,
      hasBlocks,
      notes: [],
      isRepeat: false,
    }
  })
  return { tables: profiled, rejects }
}

/** The table once a conversion has found values that fail the types which their shapes suggested. */
export function withMisfits(table: ProfiledTable, { params }: Message): ProfiledTable {
  const { label, columns: names, values } = params as { label: string; columns: string[]; values: string[] }
  if (label !== table.label) return table
  const columns = Array.from(table.columns, ([name, evidence]): [string, Evidence] => {
    const prose = values[names.indexOf(name)]
    return [name, prose === undefined ? evidence : { ...evidence, profile: { ...evidence.profile, prose } }]
  })
  return { ...table, columns: new Map(columns) }
}
