// Holds a script's sums and means to what the sources declare, by asking the rows that each would put together.
import { basename, dirname } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { allOf, errorOf, type LagoaError, type Message, messageOf, msg } from '../../platform/index.js'
import { type Apart, declaredDataset, loadDeclared, noSum, type View } from '../../sources/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import { columnNode } from '../query/expressions.js'
import { locate, tableFilledBy } from '../query/located.js'
import type { OpenedView } from '../query/view-catalog.js'
import { checkOtherPlace, kindOfTally, namesOtherPlace } from './elsewhere.js'
import { type Guard, guardsAmong } from './guards.js'
import { Probe, spellNaturalJoins } from './probe.js'
import { type Figure, type Rows, Trace } from './trace.js'
import { type Doubt, doubtsOf } from './verdict.js'

interface Table {
  readonly probe: Probe
  readonly columns: readonly string[]
  readonly numbers: readonly string[]
  readonly guards: readonly Guard[]
  /** The ready view, if the script names the place that its files do not go by. */
  readonly twoPlaces?: View
}

const readyView = async (name: string): Promise<View | undefined> =>
  name.startsWith('br.')
    ? (await loadDeclared(({ views }) => views.has(name.slice(3)))).views.get(name.slice(3))
    : undefined

async function declaredOf({ name, dir, dataset }: OpenedView): Promise<readonly Apart[]> {
  if (!name.startsWith('br.'))
    return (dataset && (await declaredDataset(basename(dirname(dir)), basename(dir)))?.apart) ?? []
  const { apart = [], columns = {} } = (await readyView(name)) ?? {}
  const compounded = Object.keys(columns).filter((column) => columns[column]?.isCompounded)
  return [...apart, ...compounded.map((column) => noSum(new RegExp(`^${column}$`)))]
}

async function tablesAmong(
  connection: DuckDBConnection,
  views: readonly OpenedView[],
  script: string,
): Promise<Map<string, Table>> {
  const tables = new Map<string, Table>()
  for (const [name, view] of new Map(views.map((each) => [each.name, each]))) {
    const declared = await declaredOf(view)
    const ready = await readyView(name)
    const twoPlaces = ready && namesOtherPlace(ready, script) ? ready : undefined
    if (declared.length === 0 && !twoPlaces) continue
    const sql = name.startsWith('br.') ? name : quoteIdentifier(name)
    // A view that could not be made is the query's own error.
    const described = await connection.runAndReadAll(`DESCRIBE ${sql}`).catch((error: unknown) => {
      if (!messageOf(error).startsWith('Catalog Error')) throw error
    })
    const types = (described?.getRows() ?? []) as [name: string, type: string][]
    const columns = types.map(([column]) => column)
    const numbers = types.flatMap(([column, type]) => (/INT|DECIMAL|DOUBLE|FLOAT/.test(type) ? column : []))
    const guards = guardsAmong(declared, columns)
    tables.set(name, { probe: new Probe(connection, name), columns, numbers, guards, twoPlaces })
  }
  return tables
}

function refusal(table: string, doubts: readonly [Doubt, ...Doubt[]]): LagoaError {
  const [{ measure: name = '' }] = doubts
  const nested = doubts.find(({ guard }) => guard.isNested)
  if (nested?.isUnchecked) return errorOf('query-failed', 'sql.nested-unchecked', { table, name })
  if (nested) return errorOf('query-failed', 'sql.nested', { table, name: nested.guard.column as string })
  const guards = [...new Map(doubts.map(({ guard }) => [guard.column ?? '', guard]))]
  const names = guards.map(([column]) => column)
  if (names.includes('')) {
    const isInflation = /(^br\.ipca|433)$/.test(table)
    return errorOf(
      'query-failed',
      'tab.no-sum',
      { name },
      isInflation ? msg('tab.compounded-hint') : msg('sql.take-mean', { name }),
    )
  }
  const [list, chosen] = [
    names.join(', '),
    guards.flatMap(([column, { isNeverFiltered }]) => (isNeverFiltered ? [] : column)),
  ]
  const hint =
    chosen.length > 0 ? msg('sql.group-or-choose', { list, names: allOf(chosen) }) : msg('sql.group', { list })
  return errorOf('query-failed', 'sql.mixed', { table, names: allOf(names) }, hint)
}

/** The figures that a script makes of these tables' rows. */
async function figuresIn(
  connection: DuckDBConnection,
  statements: readonly string[],
  tables: ReadonlyMap<string, Table>,
  trace: Trace,
): Promise<Figure[]> {
  const scope = new Map<string, readonly Rows[]>()
  for (const [table, { columns }] of tables)
    scope.set(table, [
      {
        table,
        owner: '',
        conditions: [],
        ctes: [],
        open: [],
        columns: new Map(columns.map((name) => [name, columnNode(name)])),
      },
    ])
  for (const statement of tables.size > 0 ? statements : []) {
    const { queries } = await locate(connection, statement)
    if (/natural/i.test(statement)) await spellNaturalJoins(connection, queries)
    const rows = queries.flatMap((query) => trace.query(query, scope)).map(trace.settled)
    const made = tableFilledBy(statement)
    if (made) scope.set(made, [...(/^insert/i.test(statement) ? (scope.get(made) ?? []) : []), ...rows])
  }
  return trace.figures
}

/**
 * The views must exist. It fails where a figure would mix rows by a column that the script does not name, or would lack
 * the files of the states that it is of.
 */
export async function checkSums(
  connection: DuckDBConnection,
  statements: readonly string[],
  views: readonly OpenedView[],
  municipalities?: () => string | undefined,
): Promise<Message[]> {
  const script = statements.join(';')
  const tables = await tablesAmong(connection, views, script)
  const notices = new Map<string, Message>()
  for (const [name, table] of tables) {
    if (!table.twoPlaces) continue
    const figures = await figuresIn(connection, statements, new Map([[name, table]]), new Trace(kindOfTally))
    const opened = views.filter((view) => view.name === name)
    const places = /municipio/i.test(script) ? municipalities?.() : undefined
    const notice = await checkOtherPlace(connection, table.twoPlaces, opened, figures, places)
    if (notice) notices.set(name, notice)
  }
  const guarded = new Map([...tables].filter(([, { guards }]) => guards.length > 0))
  for (const figure of await figuresIn(connection, statements, guarded, new Trace())) {
    const { probe, guards, numbers } = tables.get(figure.table) as Table
    const doubts = guards.flatMap((guard) => doubtsOf(figure, guard, numbers))
    const found = await probe.confirmed(doubts, figure)
    const [first, ...others] = found.filter(({ isRefused }) => isRefused)
    if (first) throw refusal(figure.table, [first, ...others])
    for (const { column: name = '', why } of found.map(({ guard }) => guard))
      notices.set(`${figure.table} ${name}`, msg('sql.mixed-named', { table: figure.table, name, why }))
  }
  return [...notices.values()]
}
