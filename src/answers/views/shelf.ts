// The ready views of one lake, as SQL over its datasets.

import {
  type DatasetLocation,
  datasetName,
  datasetSelectSql,
  openDataset,
  type ReadableDataset,
} from '../../lake/index.js'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import {
  type Count,
  type Declared,
  type Indicator,
  type JoinedColumn,
  joinedBy,
  type View,
  type ViewPart,
} from '../../sources/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import { monthOf, monthsLacking, monthsOf, partialMonths, shareHeld, speltMonth, statesLacking } from './months.js'
import { codeOf, filled, oncePerCode } from './placeholders.js'
import { notesIn, publishedIn, type ShownColumn } from './published.js'
import { FILE_YEAR, keepsToFileYears, type MayRead, mayHaveIn, stateRanges } from './skipping.js'
import { type Narrowed, narrowed, storedColumns } from './stored.js'

export interface Wishes {
  /** Of the columns that need a join, those to keep. By default, all. */
  readonly isWanted?: (column: string) => boolean
  /** By default, every file is read. */
  readonly mayRead?: MayRead
  /** Labels compare only in their own case, which groups faster. */
  readonly isExact?: boolean
  /** Only its columns matter, so one file of each dataset is enough. */
  readonly isSample?: boolean
  /** Of a view that is joined by month: those that are needed. */
  readonly months?: readonly number[]
}

export interface Assembled {
  readonly sql: string
  readonly columns: ReadonlyMap<string, ShownColumn>
  /** The columns that it lacks, each with the datasets of which one would bring it. A month may follow a name. */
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

export class Shelf {
  readonly declared: Declared
  readonly #locations: ReadonlyMap<string, DatasetLocation>
  readonly #opened = new Map<string, ReadableDataset>()

  constructor(
    declared: Declared,
    datasets: readonly DatasetLocation[],
    private readonly open: (location: DatasetLocation) => ReadableDataset = ({ dir }) => openDataset(dir),
  ) {
    this.#locations = new Map(datasets.map((location) => [datasetName(location), location]))
    const withSiblings = (part: ViewPart): ViewPart[] => {
      const held = datasets.filter(({ sourceId }) => part.hasSiblings && part.dataset?.startsWith(`${sourceId}/`))
      return held.length > 0 ? held.map((location) => ({ ...part, dataset: datasetName(location) })) : [part]
    }
    const views = Array.from(
      declared.views,
      ([name, view]) => [name, { ...view, parts: view.parts.flatMap(withSiblings) }] as const,
    )
    this.declared = { ...declared, views: new Map(views) }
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
    return numerator.some(isHeld) && (!denominator || isHeld(denominator))
  }

  /** The parts that the lake has, with the files that count. */
  partsOf(view: View): HeldPart[] {
    const held = view.parts.flatMap((part) => {
      const dataset = part.dataset ? this.#dataset(part.dataset) : undefined
      return part.dataset && !dataset?.parquets.length ? [] : { part, dataset }
    })
    if (!view.periods) return held
    const taken = new Set<number>()
    const latest = this.#latestMonth(view)
    return held.flatMap(({ part, dataset }) => {
      const months = new Set(dataset?.parquets.map(monthOf))
      const own = [...months].filter((month) => (view.periods === 'latest' ? month === latest : !taken.has(month)))
      for (const month of own) taken.add(month)
      if (!dataset || own.length === 0) return []
      if (own.length === months.size) return { part, dataset }
      const where = `100 * {ano:BIGINT} + coalesce({mes:BIGINT}, 0) IN (${own.join(', ')})`
      return { part, where, dataset: narrowed(dataset, (path) => own.includes(monthOf(path))) }
    })
  }

  /** The latest that is whole or, with none, the one that has most. */
  #latestMonth({ parts, together = [] }: View): number | undefined {
    const own = parts[0]?.dataset ?? ''
    const shareOf = (name: string, month: number): number => {
      const dataset = this.#dataset(name)
      return dataset?.parquets.length ? shareHeld(name, dataset, month) : 1
    }
    const months = monthsOf(this.#dataset(own))
    return (
      months.find((month) => [own, ...together].every((name) => shareOf(name, month) === 1)) ??
      months.sort((a, b) => shareOf(own, b) - shareOf(own, a))[0]
    )
  }

  #noticesOf(view: View): Message[] {
    const dataset = view.periods === 'latest' && this.#dataset(view.parts[0]?.dataset ?? '')
    if (!dataset) return monthsLacking(view, (name) => this.#dataset(name))
    const month = this.#latestMonth(view) ?? 0
    const later = monthsOf(dataset)
      .filter((each) => each > month)
      .map(speltMonth)
    if (later.length === 0) return statesLacking(view, dataset)
    return [msg('view.earlier-month', { view: view.name, month: speltMonth(month), later: someOf(later) })]
  }

  #rowsOf(
    view: View,
    { mayRead, isWanted, isSample, months }: Wishes,
  ): Omit<Assembled, 'absent'> & { uncoded: Set<string> } {
    const [uncoded, notices] = [new Set<string>(), this.#noticesOf(view)]
    const [columns, datasets] = [new Map<string, ShownColumn>(), [] as Narrowed[]]
    const selects = this.partsOf(view).map(({ part, dataset: whole, where }) => {
      const types = whole ? storedColumns(whole).types : new Map<string, string>()
      const isRead = (path: string, location: string): boolean =>
        !isSample &&
        (months?.includes(monthOf(path)) ?? true) &&
        (mayRead?.(mayHaveIn(view, part, path, location)) ?? true)
      const dataset = whole && narrowed(whole, isRead)
      if (dataset) datasets.push(dataset)
      if (dataset && whole) notices.push(...partialMonths(part.dataset ?? '', isSample ? whole : dataset))
      const hasOwnYears = dataset && mayRead && isWanted?.('ano') && keepsToFileYears(part, dataset)
      const items = Object.entries({ ...part.fields, ...(hasOwnYears && { _ano: FILE_YEAR }) }).map(([name, sql]) => {
        const code = codeOf(sql, types)
        if (!code) uncoded.add(name)
        return `${oncePerCode(filled(sql, types), code)} AS ${name}`
      })
      const published = part.published && { ...notesIn(this.#dataset(part.dictionary ?? '')), ...part.published }
      for (const [name, sql, notes] of publishedIn(view, { ...part, published }, types)) {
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
    return { sql, columns, datasets, uncoded, notices }
  }

  #joinedBy(view: View, name: string): JoinedColumn[] {
    return joinedBy(view, name, this.declared.views)
  }

  /** `months` are those that the view gives. */
  #lackingFor(view: View, name: string, months: readonly number[]): string[] {
    const lists = this.#joinedBy(view, name).flatMap(({ join, view: other, column }) => {
      const dataset = other.parts[0]?.dataset ?? ''
      const month = join.byMonth && months.find((each) => !monthsOf(this.#dataset(dataset)).includes(each))
      const own = month ? [`${dataset} ${speltMonth(month)}`] : this.lacking(other)
      return [own, this.#lackingFor(other, column, months), this.#lackingFor(other, join.key, months)]
    })
    return lists.find(({ length }) => length > 0) ?? []
  }

  /** A query for all the values of a column that is another view's, as it stands. */
  namesSql(view: View, name: string): string | undefined {
    const [joined] = /^\w+\.\w+$/.test(view.columns[name]?.sql ?? '') ? this.#joinedBy(view, name) : []
    if (!joined) return undefined
    const { join, view: other, column } = joined
    if (join.byMonth) return this.namesSql(other, column)
    return `SELECT DISTINCT ${column} FROM (${this.assemble(other, { isWanted: (each) => each === column, isExact: true }).sql})`
  }

  /** Grouped by its key, so that it adds no row. */
  #join(read: readonly [JoinedColumn, ...JoinedColumn[]], wishes: Wishes): Assembled {
    const [
      {
        alias,
        view,
        join: { key, on, best, byMonth },
      },
    ] = read
    const keys = [key, ...(byMonth ? ['ano', 'mes'] : [])]
    const values = [...new Set(read.map(({ column }) => column))].filter((name) => !keys.includes(name))
    const other = this.assemble(view, {
      ...{
        isExact: true,
        isSample: wishes.isSample,

        months: byMonth ? wishes.months : undefined,
      },
      isWanted: (name) => [...keys, ...values].includes(name),
    })
    const items = [
      ...keys,
      ...values.map((name) => `${best ? `arg_max_null(${name}, ${best})` : `max(${name})`} AS ${name}`),
    ]
    const sameMonth = byMonth ? ` AND ${alias}.ano = _ano_arquivo AND ${alias}.mes = _mes_arquivo` : ''
    const rows = `SELECT ${items.join(', ')} FROM (${other.sql}) GROUP BY ALL`
    return { ...other, sql: `\nLEFT JOIN (${rows}) AS ${alias} ON ${alias}.${key} = ${on}${sameMonth}` }
  }

  /** For a view that the lake does not lack. */
  assemble(view: View, wishes: Wishes = {}): Assembled {
    const rows = this.#rowsOf(view, wishes)
    const months = wishes.isSample ? monthsOf(this.partsOf(view)[0]?.dataset).slice(0, 1) : monthsOf(rows.datasets[0])
    const absent = new Map(
      Object.keys(view.columns)
        .map((name) => [name, this.#lackingFor(view, name, months)] as const)
        .filter(([, { length }]) => length > 0),
    )
    const isPlain = (name: string): boolean => this.#joinedBy(view, name).length === 0
    const own = Object.entries(view.columns).filter(
      ([name]) => !absent.has(name) && (isPlain(name) || (wishes.isWanted?.(name) ?? true)),
    )
    const reads = groupBy(
      own.flatMap(([name]) => this.#joinedBy(view, name)),
      ({ alias }) => alias,
    )
    const joined = Array.from(reads.values(), (read) => this.#join(read, { ...wishes, months }))
    const items = [
      ...own.map(([name, column]) => {
        const [field = '', other] = new Set(column.sql.match(/\b_[a-z]\w*/g))
        const isOfOneCode = !other && !rows.uncoded.has(field) && isPlain(name)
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
      notices: [
        ...new Map([rows, ...joined].flatMap(({ notices }) => notices).map((each) => [each.message, each])).values(),
      ],
    }
  }
}
