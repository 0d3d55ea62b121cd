// A figure by the place that a view's files do not go by. It is refused if it is of a state whose own files the lake
// lacks, where `tab` would leave that state out. Otherwise it only lacks the travellers from such states, and is warned.
import { basename, dirname } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { errorOf, groupBy, isRecord, type Message, msg, someOf } from '../../platform/index.js'
import { STATE_LIST, type View } from '../../sources/index.js'
import {
  columnOf,
  columnsIn,
  conjunctsOf,
  isAggregate,
  isOfOneRow,
  type Kind,
  kindOf,
  listOf,
  lower,
  replaced,
} from '../query/expressions.js'
import { locate, type Node } from '../query/located.js'
import { nodesOf } from '../query/query-reach.js'
import type { OpenedView } from '../query/view-catalog.js'
import { isPlace, someStates, statesLacking } from '../views/other-place.js'
import { mayHold } from '../views/script.js'
import { heldIn, narrowed, periodOf } from '../views/stored.js'
import { Probe } from './probe.js'
import { type Figure, TRUE } from './trace.js'
import { isTest, valuesIn } from './verdict.js'

/** Missing rows lower every kind of count, and not only that of rows. `count_if` is the sum of a test. */
export function kindOfTally(node: Node): Kind | undefined {
  const name = lower(node.function_name)
  return /^count_?if$/.test(name)
    ? 'sum'
    : /^(count|approx_count_distinct|histogram)$/.test(name)
      ? 'count'
      : kindOf(node)
}

const otherOf = (view: View): string => (view.isFiledByOccurrence ? 'uf' : 'uf_ocorrencia')
/** The publisher's own columns for a place. */
const publishedOf = (view: View, uf: string): string[] => view.parts.flatMap(({ places }) => places?.[uf] ?? [])
const filedOf = (view: View): string => (view.isFiledByOccurrence ? 'uf_ocorrencia' : 'uf')
const isOther = (view: View, name = ''): boolean => isPlace(view, name, false)
const isFiled = (view: View, name = ''): boolean => isPlace(view, name, true)

export const namesOtherPlace = (view: View, script: string): boolean =>
  'uf_ocorrencia' in view.columns &&
  script
    .toLowerCase()
    .split(/\W+/)
    .some((word) => isOther(view, word))

/** It says what a row is like. Any other column may choose whose files are read, as a hospital's number does. */
const isTrait = (view: View, name: string): boolean =>
  name in view.columns
    ? !isFiled(view, name)
    : isOther(view, name) || view.parts.some(({ published }) => published?.[name.replace(/_codigo$/, '')]?.codes)

/** What a row must meet to add anything to a figure of this argument, as if it were written in `WHERE`. */
function countedBy(view: View, kind: Kind | undefined, node: Node | undefined): Node[] {
  if (!node || !kind || kind === 'mean') return []
  const inside = (each: unknown): Node[] => countedBy(view, kind, each as Node | undefined)
  if (node.class === 'CAST' || node.class === 'FOREIGN') return inside(node.child)
  if (isAggregate(node))
    return [...conjunctsOf(node.filter), ...countedBy(view, kindOfTally(node), listOf(node.children)[0])]
  if (node.function_name === '*') return listOf(node.children).flatMap(inside)
  if (node.class !== 'CASE')
    return kind === 'sum' && (isTest(node) || columnsIn(node).some((name) => isOther(view, name)))
      ? conjunctsOf(node)
      : []
  const adds = ({ value }: Node): boolean => !isRecord(value) || !(value.is_null || value.value === 0)
  const children = listOf(node.case_checks).flatMap((each) => (adds(each.then_expr as Node) ? [each.when_expr] : []))
  if (adds(node.else_expr as Node)) return []
  return children.length > 1 ? [{ class: 'CONJUNCTION', type: 'CONJUNCTION_OR', children }] : conjunctsOf(children[0])
}

/** It picks some of the other place. To leave some out, as `<>` does, names none. */
function chooses(view: View, node: Node): boolean {
  if (node.type === 'CONJUNCTION_AND') return listOf(node.children).some((each) => chooses(view, each))
  if (node.type === 'CONJUNCTION_OR') return listOf(node.children).every((each) => chooses(view, each))
  const names = columnsIn(node)
  return (
    !/^!|_NOT(?!_DISTINCT)|_IS_|COMPARE_DISTINCT/.test(`${node.function_name ?? node.type}`) &&
    ![...nodesOf(node)].some((each) => each.class === 'FOREIGN') &&
    names.length > 0 &&
    names.every((name) => isOther(view, name))
  )
}

/** The columns that pair its rows with another table's, if that table's columns group or choose them. */
function joinedBy(keys: readonly Node[], conditions: readonly Node[]): string[] {
  const isForeign = (node: Node): boolean => !isOfOneRow(node) && columnsIn(node).length === 0
  const pairs = [...nodesOf(conditions)].filter((node) => node.type === 'COMPARE_EQUAL' && !isOfOneRow(node))
  return [...keys, ...conditions.filter((each) => each.class !== 'FOREIGN')].some(isForeign) ? columnsIn(pairs) : []
}

/** It names the other place, and neither chooses nor keeps apart the place of the files. */
const isDoubted = (view: View, { keys, conditions, argument, beside }: Figure): boolean =>
  [...columnsIn([keys, conditions, argument]), ...beside].some((name) => isOther(view, name)) &&
  !keys.some((key) => isFiled(view, columnOf(key))) &&
  conditions.every((each) => mayHold(each, '', (name, operator) => operator !== '=' || !isFiled(view, name)))

/** Made-up states, below and above every real one. A test that both pass only leaves places out, however it is written. */
const NOWHERE = [
  { code: '00', uf: '00', region: '00' },
  { code: '99', uf: 'ZZ', region: 'ZZ' },
]

/** A row for each year and each place, whether or not anybody travelled to it. Any code of the script may be one. */
function placesSql(view: View, years: readonly number[], figures: readonly Figure[], municipalities?: string): string {
  const written = [...nodesOf(figures.map(({ conditions, argument }) => [conditions, argument]))].flatMap(
    ({ value }) => /^\d{6,7}$/.exec(String((value as Node | undefined)?.value)) ?? [],
  )
  const all = [...STATE_LIST, ...NOWHERE]
  const codes = [...all.flatMap(({ code }) => [`${code}0000`, `${code}00011`]), ...written].map(
    (code) => `('${code}', ${NOWHERE.some((each) => code.startsWith(each.code)) ? "''" : 'NULL::VARCHAR'})`,
  )
  const listed = `SELECT unnest([municipio_codigo, codigo_ibge6]), municipio FROM (${municipalities}) UNION ALL`
  const states = all.map(({ code, uf, region }) => `('${code}', '${uf}', '${region}')`)
  const own = { uf: 'uf', regiao: 'region', municipio: 'name', municipio_codigo: 'code', codigo_ibge6: 'left(code, 6)' }
  const columns = [
    ...Object.entries(own).map(([name, sql]) => `${sql} COLLATE NOCASE AS ${name}${otherOf(view).slice(2)}`),
    ...Array.from(new Set(publishedOf(view, otherOf(view))), (name) => `code AS ${name}`),
  ]
  // The first files may bill care of the year before.
  return `SELECT ano, greatest(ano, ${years[0]}) AS ano_arquivo, ${columns} FROM (${municipalities ? listed : ''} FROM (VALUES ${codes})) places(code, name)
    JOIN (VALUES ${states}) states(prefix, uf, region) ON left(code, 2) = prefix, unnest([${years[0]} - 1, ${years}]) years(ano)`
}

/** How a count or a sum is surely of the other place: it shows each apart, picks some, or both. */
function askedBy(view: View, figure: Figure): { conditions: Node[]; isShown: boolean; isPicked: boolean } | undefined {
  const { kind, keys, argument, isRatio, isRegrouped } = figure
  const conditions = [...figure.conditions, ...countedBy(view, kind, argument)]
  const measures = kind === 'sum' ? valuesIn(argument) : []
  const tested = [...columnsIn([keys, conditions]), ...columnsIn(argument).filter((name) => !measures.includes(name))]
  if (kind === 'mean' || isRatio || !tested.every((name) => isTrait(view, name))) return undefined
  const hasOther = (names: readonly (string | undefined)[]): boolean => names.some((name) => isOther(view, name))
  const isShown = !isRegrouped && hasOther([...keys.map(columnOf), ...joinedBy(keys, conditions)])
  const isPicked = conditions.some((each) => chooses(view, each)) || hasOther(joinedBy([], conditions))
  return isShown || isPicked ? { conditions, isShown, isPicked } : undefined
}

/** Without the tests of what else a row is like, since any place may have such a row. */
const ofPlaces = (view: View, condition: Node): Node =>
  replaced(condition, (node) => {
    if (node.class === 'CONJUNCTION') return undefined
    return columnsIn(node).every((name) => /^ano(_arquivo)?$/.test(name) || isOther(view, name)) ? node : TRUE
  })

/** `opened` are the datasets under the view, and `municipalities` is a query for `br.municipios`. */
export async function checkOtherPlace(
  connection: DuckDBConnection,
  view: View,
  opened: readonly OpenedView[],
  figures: readonly Figure[],
  municipalities?: string,
): Promise<Message | undefined> {
  const doubted = figures.filter((figure) => isDoubted(view, figure))
  if (doubted.length === 0) return undefined
  const parts = opened.filter(({ dir }) =>
    view.parts.some(({ dataset }) => dataset === `${basename(dirname(dir))}/${basename(dir)}`),
  )
  const paths = parts.flatMap(({ parquets, isIdle }) => (isIdle ? [] : [...(parquets?.keys() ?? [])]))
  const read = [...new Set(paths.map((path) => periodOf(path).year))].sort()
  // Care may be billed in the next year.
  const isNear = (path: string): boolean => [0, 1].some((later) => read.includes(periodOf(path).year + later))
  const files = parts.flatMap(({ dataset }) => (dataset ? heldIn(narrowed(dataset, isNear)) : []))
  const held = groupBy(someStates(files.filter(({ year }) => read.includes(year))), ({ year }) => year)
  if (held.size === 0) return undefined
  const lacking = new Map(
    Array.from(
      groupBy(files, ({ year }) => year),
      ([year, own]) => [year, statesLacking(own)],
    ),
  )
  const lacks = (year: unknown, uf: unknown): boolean => lacking.get(Number(year))?.includes(`${uf}`) ?? true

  const other = otherOf(view)
  const [refusal, warning] = view.isFiledByOccurrence
    ? (['sql.treated-elsewhere', 'view.treated-elsewhere'] as const)
    : (['sql.living-elsewhere', 'view.living-elsewhere'] as const)
  const [all] = (await locate(connection, placesSql(view, read, doubted, municipalities))).queries
  const [rows, places] = [new Probe(connection, `br.${view.name}`), new Probe(connection, all as Node)]
  for (const figure of doubted) {
    const asked = askedBy(view, figure)
    if (!asked) continue
    const own = { ...figure, conditions: asked.conditions }
    const wide = { ...figure, conditions: asked.conditions.map((each) => ofPlaces(view, each)) }
    const states = groupBy(await places.distinct(wide, ['ano_arquivo', other]), ([, uf]) => uf)
    const isOpen = NOWHERE.filter(({ uf }) => states.delete(uf)).length === NOWHERE.length
    // A test that every state passes, as of a code's length, picks none.
    const isPicked = asked.isPicked && !isOpen && states.size < STATE_LIST.length
    if (!isPicked && !asked.isShown) continue
    // Where nobody travelled to a picked state, it would count as 0.
    const short = [...states.values()].filter((some) => isPicked && some.every(([year, uf]) => lacks(year, uf))).flat()
    if (short.length === 0 && (await rows.canAsk(own))) {
      const found = await rows.distinct(own, ['ano_arquivo', other, 'ano'])
      short.push(...found.filter(([file, uf, year]) => uf && lacks(file, uf) && lacks(year, uf)))
    }
    if (short.length === 0) continue
    const isNamed = (uf: string): boolean => states.has(uf) || short.some(([, each]) => each === uf)
    const years = [...new Set(short.map(([year]) => Number(year)))].sort()
    const alike = groupBy(years, (year) => lacking.get(year)?.filter(isNamed).join(' '))
    const missing = Array.from(alike, ([states, some]) => `${some.join(', ')} (${states})`)
    const hint = msg('sql.choose-files', { filed: filedOf(view), other })
    throw errorOf('query-failed', refusal, { view: view.name, cells: someOf(missing, 3) }, hint)
  }
  const cells = Array.from(held, ([year, some]) => `${year} (${some.map(({ uf }) => uf).join(' ')})`).sort()
  return msg(warning, { view: view.name, cells: someOf(cells, 8) })
}
