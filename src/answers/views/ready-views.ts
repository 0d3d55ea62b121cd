// The views of the schema `br` that one script needs.

import type { DuckDBConnection } from '@duckdb/node-api'
import { type DatasetLocation, datasetName } from '../../lake/index.js'
import { errorOf, type LagoaError, type Message, suggest } from '../../platform/index.js'
import { loadDeclared, type View } from '../../sources/index.js'
import { mentions } from '../query/short-names.js'
import type { OpenedView } from '../query/view-catalog.js'
import { checkComparisons } from './comparisons.js'
import { fetchHint, lackingError, leftOutNotices } from './lacking.js'
import { usesIn, viewsNamedIn } from './script.js'
import { type Assembled, Shelf, type Wishes } from './shelf.js'
import { checkPeriods } from './snapshots.js'

export interface ViewRequest extends Pick<Wishes, 'isExact'> {
  readonly lakeDir: string
  readonly datasets: readonly DatasetLocation[]
  readonly statements: readonly string[]
  /** The same with the values of their parameters. */
  readonly compared?: readonly string[]
  /** The script lists the tables, so it gets every view that has rows. */
  readonly isListing?: boolean
  /** It reads no other table, so a column's name can only mean a view's. */
  readonly isAlone: boolean
  readonly open: (location: DatasetLocation) => OpenedView
}

export interface ReadyViews {
  /** The statements that create them. */
  readonly sql: string
  /** The datasets under each, named after it, with only the files that it reads. */
  readonly views: readonly OpenedView[]
  readonly notices: readonly Message[]
  /** A query for `br.municipios`, which a script may read without naming it. Undefined if the lake lacks it. */
  municipalities(): string | undefined
  /** The cause of one of DuckDB's errors, if it is something that the lake lacks. */
  explain(error: string): LagoaError | undefined
}

export const createViewSql = ({ name, functions = {} }: View, { sql }: Pick<Assembled, 'sql'>): string =>
  [
    `CREATE OR REPLACE VIEW br.${name} AS ${sql};`,
    ...Object.entries(functions).map(([head, body]) => `CREATE OR REPLACE MACRO ${head} AS ${body};`),
  ].join('\n')
export const CREATE_SCHEMA = 'CREATE SCHEMA IF NOT EXISTS br;'

const NO_COLUMN = /(?:Referenced column|column named|Column) "?(\w+)"?/
const NO_INDEX = /^Invalid Input Error: IPCA lacks a month between (\S+) and (\S+)\./
const NO_TABLE = /Table with name "?(?:br\.)?(\w+)"? does not exist/

export async function readyViews(connection: DuckDBConnection, request: ViewRequest): Promise<ReadyViews> {
  const { lakeDir, statements, compared = statements, isListing, isExact } = request
  const text = statements.join('\n;')
  const named = [...new Set(viewsNamedIn(text.toLowerCase()))]
  const all = await loadDeclared(({ views }) => !isListing && named.every((name) => views.has(name)))
  const opened = new Map<string, OpenedView>()
  const shelf = new Shelf(all, request.datasets, (location) => {
    const view = request.open(location)
    opened.set(datasetName(location), view)
    return view.dataset as NonNullable<OpenedView['dataset']>
  })
  const { declared } = shelf
  const called = [...declared.views.values()].flatMap((view) => {
    const [name] =
      Object.keys(view.functions ?? {})
        .at(-1)
        ?.split('(') ?? []
    return name && mentions(text.toLowerCase(), name) ? { name, view } : []
  })
  for (const { name, view } of called)
    if (shelf.lacking(view).length > 0) throw lackingError(name, shelf.lacking(view), lakeDir)
  const wishesFor = await usesIn(connection, statements)
  const starred: Assembled[] = []
  const made = new Map<string, Assembled>()
  for (const [name, view] of declared.views) {
    const isCalled = called.some((each) => each.view === view)
    const isListed = isCalled || (isListing && view.parts.some(({ dataset }) => dataset))
    if (!(named.includes(name) || isListed) || shelf.lacking(view).length > 0 || shelf.partsOf(view).length === 0)
      continue
    const use = wishesFor(view)
    const assembled = shelf.assemble(view, { ...(!isListing && !isCalled && use), isExact })
    made.set(name, assembled)
    if (use.hasStar && named.includes(name)) starred.push(assembled)
  }
  const asked = named.flatMap((name) => made.get(name) ?? [])
  for (const name of request.isAlone && !isExact ? named.filter((each) => made.has(each)) : [])
    await checkComparisons(compared.join('\n;'), (made.get(name) as Assembled).columns, async (column) => {
      const sql = shelf.namesSql(declared.views.get(name) as View, column)
      return sql ? (await connection.runAndReadAll(sql)).getRows().map(String) : undefined
    })
  const stocks = (isExact ? [] : named).flatMap((name) => {
    const view = declared.views.get(name)
    const parquets = view?.snapshots && shelf.partsOf(view).flatMap(({ dataset }) => dataset?.parquets ?? [])
    return parquets ? { table: `br.${name}`, columns: view?.snapshots ?? [], parquets } : []
  })
  const mixed = await checkPeriods(connection, statements, stocks)
  const absent = new Map(asked.flatMap((view) => [...view.absent]))
  const leftOut = leftOutNotices(
    starred.flatMap((view) => [...view.absent]),
    lakeDir,
  )
  return {
    sql:
      made.size > 0
        ? [
            CREATE_SCHEMA,
            ...Array.from(made, ([name, view]) => createViewSql(declared.views.get(name) as View, view)),
          ].join('\n')
        : '',
    views: Array.from(made).flatMap(([name, { datasets }]) =>
      [...new Map(datasets.map((dataset) => [dataset.dir, dataset])).values()].map((dataset) => ({
        ...([...opened.values()].find((view) => view.dataset?.dir === dataset.dir) as OpenedView),
        ...{ name: `br.${name}`, sql: '', isIdle: dataset.isIdle },
        parquets: new Map(dataset.parquets.map((path, at) => [path, dataset.locations[at] as string])),
      })),
    ),
    notices: [...mixed.notices, ...asked.flatMap(({ notices }) => notices), ...leftOut],
    municipalities() {
      const view = declared.views.get('municipios')
      const isWanted = (name: string): boolean => /^(municipio|codigo_ibge6)/.test(name)
      return view && shelf.lacking(view).length === 0
        ? shelf.assemble(view, { isWanted, isExact: true }).sql
        : undefined
    },
    explain(error) {
      const [, from, to] = NO_INDEX.exec(error) ?? []
      if (from && to) return errorOf('not-found', 'view.no-index', { from, to }, fetchHint(['bcb-sgs/433'], lakeDir))
      const column = NO_COLUMN.exec(error)?.[1]?.toLowerCase() ?? ''
      const table = NO_TABLE.exec(error)?.[1]?.toLowerCase() ?? ''
      if (absent.has(column)) return lackingError(column, absent.get(column) as string[], lakeDir)
      if (!named.includes(table) || made.has(table)) return undefined
      const view = declared.views.get(table)
      if (view)
        return lackingError(
          `br.${table}`,
          view.parts.map(({ dataset }) => dataset as string),
          lakeDir,
        )
      const names = Array.from(declared.views.keys(), (name) => `br.${name}`)
      return errorOf('query-failed', 'view.unknown', { name: `br.${table}` }, suggest(`br.${table}`, names))
    },
  }
}
