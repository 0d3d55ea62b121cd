// The ready views of one lake, as SQL over its datasets.
import {
  type DatasetLocation,
  datasetName,
  datasetSelectSql,
  MEMBER_KEY_COLUMN,
  openDataset,
  type ReadableDataset,
} from '../../lake/index.js'
import { type Message, msg } from '../../platform/index.js'
import {
  type ColumnNotes,
  type Count,
  type Declared,
  type Indicator,
  labelled,
  type View,
  type ViewColumn,
  type ViewPart,
} from '../../sources/index.js'
import { quoteIdentifier, TEXT_SUFFIX } from '../../tables/index.js'
import { codeOf, filled, oncePerCode } from './placeholders.js'
import { FILE_YEAR, keepsToFileYears, type MayRead, mayHaveIn, stateRanges } from './skipping.js'
import { heldIn, periodOf, storedColumns } from './stored.js'

export interface Wishes {
  /** Of the columns that need a join, those to keep. By default, all. */
  readonly isWanted?: (column: string) => boolean
  /** By default, every file is read. */
  readonly mayRead?: MayRead
  /** Labels compare only in their own case, which groups faster. */
  readonly isExact?: boolean
  /** Only its columns matter, so one file of each dataset is enough. */
  readonly isSample?: boolean
}

export type ShownColumn = Omit<ViewColumn, 'sql' | 'description'> & Partial<ColumnNotes>

/** `isIdle` where it gives no row, and keeps one file only for its columns. */
export type Narrowed = ReadableDataset & { readonly isIdle?: boolean }

export interface Assembled {
  readonly sql: string
  readonly columns: ReadonlyMap<string, ShownColumn>
  /** The columns that it lacks, each with the datasets of which one would bring it. */
  readonly absent: ReadonlyMap<string, readonly string[]>
  /** With only the files that it reads. */
  readonly datasets: readonly Narrowed[]
  readonly notices: readonly Message[]
}

interface HeldPart {
  readonly part: ViewPart
  readonly dataset: ReadableDataset | undefined
  readonly where?: string
}

const NOT_PUBLISHED = ['ano', 'mes', 'uf', 'preliminar', MEMBER_KEY_COLUMN]
const monthNumber = (path: string): number => 100 * periodOf(path).year + periodOf(path).month

function narrowed(dataset: ReadableDataset, isKept: (path: string, location: string) => boolean): Narrowed {
  const kept = [...dataset.parquets.keys()].filter((at) =>
    isKept(dataset.parquets[at] as string, dataset.locations[at] as string),
  )
  if (kept.length === dataset.parquets.length || !storedColumns(dataset).isUniform) return dataset
  const pick = (all: readonly string[]): string[] => (kept.length > 0 ? kept : [0]).map((at) => all[at] as string)
  return {
    ...dataset,
    parquets: pick(dataset.parquets),
    locations: pick(dataset.locations),
    glob: undefined,
    isIdle: kept.length === 0,
  }
}

/** The dataset's other columns, each with its SQL. */
function* publishedIn(
  view: View,
  part: ViewPart,
  types: ReadonlyMap<string, string>,
): Generator<[string, string, ShownColumn]> {
  for (const [name, type] of part.published ? types : []) {
    if (name in view.columns || NOT_PUBLISHED.includes(name) || name.endsWith(TEXT_SUFFIX) || view.hidden?.test(name))
      continue
    const [column, notes = {} as ShownColumn] = [quoteIdentifier(name), part.published?.[name]]
    const { codes, unknown, ...rest } = notes
    if (codes) {
      yield [name, labelled(`CAST(${column} AS VARCHAR)`, codes), notes]
      yield [`${name}_codigo`, column, rest]
    } else if (unknown) {
      const number = type === 'text' ? `TRY_CAST(${column} AS BIGINT)` : column
      yield [name, `CASE WHEN ${number} NOT IN (${unknown.join(', ')}) THEN ${number} END`, rest]
    } else yield [name, column, rest]
  }
}

export class Shelf {
  readonly #locations: ReadonlyMap<string, DatasetLocation>
  readonly #opened = new Map<string, ReadableDataset>()

  constructor(
    readonly declared: Declared,
    datasets: readonly DatasetLocation[],
    private readonly open: (location: DatasetLocation) => ReadableDataset = ({ dir }) => openDataset(dir),
  ) {
    this.#locations = new Map(datasets.map((location) => [datasetName(location), location]))
  }

  #dataset(name: string): ReadableDataset | undefined {
    const location = this.#locations.get(name)
    if (location && !this.#opened.has(name)) this.#opened.set(name, this.open(location))
    return this.#opened.get(name)
  }

  /** Empty where the lake has rows for it, and otherwise the datasets of which one would do. */
  lacking(view: View): string[] {
    const isHeld = view.parts.some(({ dataset }) => !dataset || this.#locations.has(dataset))
    return isHeld ? [] : view.parts.map(({ dataset }) => dataset as string)
  }

  canCompute({ numerator, denominator }: Indicator): boolean {
    const isHeld = ({ view }: Count): boolean => this.lacking(this.declared.views.get(view) as View).length === 0
    return numerator.some(isHeld) && isHeld(denominator)
  }

  /** The parts that the lake has, with the files that count. */
  partsOf(view: View): HeldPart[] {
    const held = view.parts.flatMap((part) => {
      const dataset = part.dataset ? this.#dataset(part.dataset) : undefined
      return part.dataset && !dataset?.parquets.length ? [] : { part, dataset }
    })
    if (!view.periods) return held
    const taken = new Set<number>()
    const latest = Math.max(...held.flatMap(({ dataset }) => dataset?.parquets.map(monthNumber) ?? []))
    return held.flatMap(({ part, dataset }) => {
      const months = new Set(dataset?.parquets.map(monthNumber))
      const own = [...months].filter((month) => (view.periods === 'latest' ? month === latest : !taken.has(month)))
      for (const month of own) taken.add(month)
      if (!dataset || own.length === 0) return []
      if (own.length === months.size) return { part, dataset }
      const where = `100 * {ano:BIGINT} + coalesce({mes:BIGINT}, 0) IN (${own.join(', ')})`
      return { part, where, dataset: narrowed(dataset, (path) => own.includes(monthNumber(path))) }
    })
  }

  /** A month that is still arriving would pass for a fall. */
  #partialMonth(view: View): Message[] {
    const dataset = view.periods === 'latest' && this.#dataset(view.parts[0]?.dataset ?? '')
    if (!dataset) return []
    const [latest, before] = [...new Set(dataset.parquets.map(monthNumber))].sort((a, b) => b - a)
    const statesIn = (month?: number): string[] =>
      heldIn(narrowed(dataset, (path) => monthNumber(path) === month)).flatMap(
        ({ year, month: own, uf }) => (100 * year + own === month && uf) || [],
      )
    const present = statesIn(latest)
    const states = [...new Set(statesIn(before))].filter((uf) => !present.includes(uf))
    const month = String(latest).replace(/..$/, '-$&')
    return states.length > 0 && present.length > 0
      ? [msg('view.partial-month', { view: view.name, month, states })]
      : []
  }

  #rowsOf(
    view: View,
    { mayRead, isWanted, isSample }: Wishes,
  ): Pick<Assembled, 'sql' | 'columns' | 'datasets'> & { uncoded: Set<string> } {
    const uncoded = new Set<string>()
    const [columns, datasets] = [new Map<string, ShownColumn>(), [] as Narrowed[]]
    const selects = this.partsOf(view).map(({ part, dataset: whole, where }) => {
      const types = whole ? storedColumns(whole).types : new Map<string, string>()
      const isRead = (path: string, location: string): boolean =>
        !isSample && (mayRead?.(mayHaveIn(part, path, location)) ?? true)
      const dataset = whole && narrowed(whole, isRead)
      if (dataset) datasets.push(dataset)
      const hasOwnYears = dataset && mayRead && isWanted?.('ano') && keepsToFileYears(part, dataset)
      const items = Object.entries({ ...part.fields, ...(hasOwnYears && { _ano: FILE_YEAR }) }).map(([name, sql]) => {
        const code = codeOf(sql, types)
        if (!code) uncoded.add(name)
        return `${oncePerCode(filled(sql, types), code)} AS ${name}`
      })
      for (const [name, sql, notes] of publishedIn(view, part, types)) {
        items.push(`${oncePerCode(sql, notes.codes && name)} AS ${quoteIdentifier(name)}`)
        if (!columns.has(name)) columns.set(name, notes)
      }
      const conditions = [
        part.where,
        where,
        dataset?.isIdle && 'false',
        ...(mayRead ? stateRanges(part, types, mayRead) : []),
      ].flatMap((each) => (each ? `(${filled(each, types)})` : []))
      const from = dataset ? datasetSelectSql(dataset) : part.rows
      return `SELECT ${items.join(', ')} FROM (${from})${conditions.length > 0 ? ` WHERE ${conditions.join(' AND ')}` : ''}`
    })
    const all = selects.join('\nUNION ALL BY NAME\n')
    const sql = view.unique ? `SELECT DISTINCT ON (${view.unique}) * FROM (${all}) ORDER BY ALL` : all
    return { sql, columns, datasets, uncoded }
  }

  /** The columns of other views that a column reads, by join. */
  #joinsOf(view: View, { sql }: ViewColumn): { alias: string; view: View; column: string }[] {
    return Array.from(sql.matchAll(/\b([a-z]\w*)\.([a-z]\w*)/g)).flatMap(([, alias = '', column = '']) => {
      const other = this.declared.views.get(view.joins?.[alias]?.view ?? '')
      return other ? { alias, view: other, column } : []
    })
  }

  #lackingFor(view: View, name: string): string[] {
    const column = view.columns[name]
    const lists = (column ? this.#joinsOf(view, column) : []).flatMap((join) => {
      const key = view.joins?.[join.alias]?.key ?? ''
      return [this.lacking(join.view), this.#lackingFor(join.view, join.column), this.#lackingFor(join.view, key)]
    })
    return lists.find(({ length }) => length > 0) ?? []
  }

  /** A query for all the values of a column that is another view's, as it stands. */
  namesSql(view: View, name: string): string | undefined {
    const column = view.columns[name]
    const [join] = column && /^\w+\.\w+$/.test(column.sql) ? this.#joinsOf(view, column) : []
    const sql = join && this.assemble(join.view, { isWanted: (each) => each === join.column, isExact: true }).sql
    return join && `SELECT DISTINCT ${join.column} FROM (${sql})`
  }

  /** For a view that the lake does not lack. */
  assemble(view: View, wishes: Wishes = {}): Assembled {
    const rows = this.#rowsOf(view, wishes)
    const absent = new Map(
      Object.keys(view.columns)
        .map((name) => [name, this.#lackingFor(view, name)] as const)
        .filter(([, { length }]) => length > 0),
    )
    const own = Object.entries(view.columns).filter(
      ([name, column]) =>
        !absent.has(name) && (this.#joinsOf(view, column).length === 0 || (wishes.isWanted?.(name) ?? true)),
    )
    const reads = own.flatMap(([, column]) => this.#joinsOf(view, column))
    const joined = Object.entries(view.joins ?? {}).flatMap(([alias, { key, on }]) => {
      const taken = reads.filter((each) => each.alias === alias)
      if (!taken[0]) return []
      const names = [...new Set([key, ...taken.map(({ column }) => column)])]
      const other = this.assemble(taken[0].view, {
        isWanted: (name) => names.includes(name),
        isExact: true,
        isSample: wishes.isSample,
      })
      return {
        ...other,
        sql: `\nLEFT JOIN (SELECT ${names.join(', ')} FROM (${other.sql})) AS ${alias} ON ${alias}.${key} = ${on}`,
      }
    })
    const items = [
      ...own.map(([name, column]) => {
        const [field = '', other] = new Set(column.sql.match(/\b_[a-z]\w*/g))
        const isOfOneCode = !other && !rows.uncoded.has(field) && this.#joinsOf(view, column).length === 0
        const sql = oncePerCode(column.sql, isOfOneCode ? field : undefined)
        return `${!wishes.isExact && (column.labels ?? column.identity) ? `(${sql}) COLLATE NOCASE` : sql} AS ${name}`
      }),
      ...Array.from(rows.columns, ([name, { codes }]) => {
        const column = quoteIdentifier(name)
        return codes && !wishes.isExact ? `fields.${column} COLLATE NOCASE AS ${column}` : `fields.${column}`
      }),
    ]
    return {
      sql: `SELECT ${items.join(',\n')}\nFROM (${rows.sql}) AS fields${joined.map(({ sql }) => sql).join('')}`,
      columns: new Map<string, ShownColumn>([...own, ...rows.columns]),
      absent,
      datasets: [...rows.datasets, ...joined.flatMap(({ datasets }) => datasets)],
      notices: [...this.#partialMonth(view), ...joined.flatMap(({ notices }) => notices)],
    }
  }
}
