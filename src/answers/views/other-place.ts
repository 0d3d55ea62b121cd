// A state's files go either by residence or by occurrence. A count by the other place needs those of every state.
import type { DuckDBConnection } from '@duckdb/node-api'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST, type View } from '../../sources/index.js'
import { columnOf, listOf, lower } from '../query/expressions.js'
import { locate, type Node } from '../query/located.js'
import { nodesOf, tableNameOf } from '../query/query-reach.js'
import { groupsOf } from '../sums/trace.js'
import { mayHold, tablesIn } from './script.js'
import type { Assembled, Shelf } from './shelf.js'
import { addsUp } from './snapshots.js'
import { type Held, heldIn, narrowed, periodOf } from './stored.js'

type File = Pick<Held, 'year' | 'uf'>

/** `isFiled` asks for the place that the view's files go by. */
export const isPlace = (view: View, name: string, isFiled: boolean): boolean =>
  /^(uf|regiao|municipio|codigo_ibge6)/.test(name) &&
  name in view.columns &&
  (name.endsWith('_ocorrencia') === Boolean(view.isFiledByOccurrence)) === isFiled

export function statesLacking(files: readonly File[]): string[] {
  // Tocantins was a part of Goiás.
  const held = files.flatMap(({ year, uf }) => (uf === 'GO' && year < 1989 ? [uf, 'TO'] : [uf]))
  return held.includes(undefined) ? [] : STATE_LIST.flatMap(({ uf }) => (held.includes(uf) ? [] : uf))
}

/** The states of the years that have only some. */
export const someStates = (files: readonly File[]): { year: number; uf: string }[] =>
  [...groupBy(files, ({ year }) => year).values()].flatMap((own) =>
    statesLacking(own).length > 0 ? [...new Map(own.map(({ year, uf = '' }) => [uf, { year, uf }])).values()] : [],
  )

/** Whether some query reads the view by the other place, and neither chooses nor keeps apart the place of its files. */
function isCountedElsewhere(view: View, nodes: readonly Node[]): boolean {
  return nodes.some((select) =>
    tablesIn(select.from_table).some((table) => {
      if (tableNameOf(table) !== `br.${view.name}`) return false
      const own = lower(table.alias || table.table_name)
      const near = [...nodesOf({ ...select, cte_map: null })]
      // A star passes every column on to the rest of the script.
      const reach = listOf(select.select_list).some((item) => item.class === 'STAR') ? nodes : near
      const names = reach.flatMap((node) =>
        [columnOf(node) ?? [], listOf(node.using_columns).map(lower), listOf(node.groups).map(lower)].flat(),
      )
      const isChosen = !mayHold(
        select.where_clause,
        own,
        (name, operator) => operator !== '=' || !isPlace(view, name, true),
      )
      const isOwn = (key: Node): boolean => lower(listOf(key.column_names).at(-2) ?? own) === own
      const isApart = groupsOf(select).some((key) => isOwn(key) && isPlace(view, columnOf(key) ?? '', true))
      return !isChosen && !isApart && names.some((name) => isPlace(view, name, false))
    }),
  )
}

/** For a script that counts or adds up these views, each with the files that it reads. */
export async function otherPlaceNotices(
  connection: DuckDBConnection,
  statements: readonly string[],
  shelf: Shelf,
  made: ReadonlyMap<string, Assembled>,
): Promise<Message[]> {
  const views = [...shelf.declared.views.values()].filter(
    ({ name, columns }) => made.has(name) && 'uf_ocorrencia' in columns,
  )
  const nodes: Node[] = []
  for (const statement of views.length > 0 ? statements : []) nodes.push(...(await locate(connection, statement)).nodes)
  return (nodes.some(addsUp) ? views : []).flatMap((view) => {
    if (!isCountedElsewhere(view, nodes)) return []
    const read = made.get(view.name)?.datasets.flatMap(({ parquets, isIdle }) => (isIdle ? [] : parquets))
    const years = new Set(read?.map((path) => periodOf(path).year))
    const isRead = (path: string): boolean => years.has(periodOf(path).year)
    const files = shelf.partsOf(view).flatMap(({ dataset }) => (dataset ? heldIn(narrowed(dataset, isRead)) : []))
    const held = groupBy(someStates(files.filter(({ year }) => years.has(year))), ({ year }) => year)
    const cells = Array.from(held, ([year, some]) => `${year} (${some.map(({ uf }) => uf).join(' ')})`).sort()
    const id = view.isFiledByOccurrence ? 'view.treated-elsewhere' : 'view.living-elsewhere'
    return cells.length > 0 ? msg(id, { view: view.name, cells: someOf(cells, 8) }) : []
  })
}
