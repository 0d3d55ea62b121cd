// Refuses a count by the place that a view's files do not go by, where `tab` would leave its states out.
import { basename, dirname } from 'node:path'
import { errorOf, groupBy, msg, someOf } from '../../platform/index.js'
import type { View } from '../../sources/index.js'
import { columnOf, columnsIn, isOfOneRow, type Kind, kindOf, listOf, lower } from '../query/expressions.js'
import type { Node } from '../query/located.js'
import { nodesOf } from '../query/query-reach.js'
import type { OpenedView } from '../query/view-catalog.js'
import { isPlace, statesLacking } from '../views/other-place.js'
import { mayHold } from '../views/script.js'
import { heldIn, narrowed, periodOf } from '../views/stored.js'
import type { Probe } from './probe.js'
import type { Figure } from './trace.js'
import { conditionsOf } from './verdict.js'

/** Missing rows lower every kind of count, and not only that of rows. */
export const kindOfTally = (node: Node): Kind | undefined =>
  /^count(_?if)?$/.test(lower(node.function_name)) ? 'count' : kindOf(node)

export const namesOtherPlace = (view: View, script: string): boolean =>
  'uf_ocorrencia' in view.columns &&
  script
    .toLowerCase()
    .split(/\W+/)
    .some((word) => isPlace(view, word, false))

/** It says what a row is like. Any other column may choose whose files are read, as a hospital's number does. */
const isTrait = (view: View, name: string): boolean =>
  name in view.columns
    ? !isPlace(view, name, true)
    : view.parts.some(({ published }) => published?.[name.replace(/_codigo$/, '')]?.codes)

/** The column to which `=` or `IN` gives constants, on every side of an `OR`. */
function chosenBy({ type, left, right, children }: Node): string | undefined {
  if (type === 'CONJUNCTION_OR') {
    const [first, ...rest] = listOf(children).map(chosenBy)
    return rest.every((name) => name === first) ? first : undefined
  }
  const sides = listOf(type === 'COMPARE_EQUAL' ? [left, right] : type === 'COMPARE_IN' ? children : [])
  const [column, ...others] = sides.filter((side) => side.class !== 'CONSTANT')
  return others.length === 0 ? columnOf(column) : undefined
}

/** The columns that pair its rows with another table's, if that table's columns group or choose them. */
function joinedBy(keys: readonly Node[], conditions: readonly Node[]): string[] {
  const isForeign = (node: Node): boolean => !isOfOneRow(node) && columnsIn(node).length === 0
  const pairs = [...nodesOf(conditions)].filter((node) => node.type === 'COMPARE_EQUAL' && !isOfOneRow(node))
  return [...keys, ...conditions.filter((each) => each.class !== 'FOREIGN')].some(isForeign) ? columnsIn(pairs) : []
}

function isByOtherPlace(view: View, figure: Figure): boolean {
  const { kind, keys, argument, isRatio, isRegrouped } = figure
  if (kind === 'mean' || isRatio || isRegrouped) return false
  const conditions = conditionsOf(figure)
  const isMeasure = kind === 'sum' && columnOf(argument) !== undefined
  const names = [...keys.map(columnOf), ...conditions.map(chosenBy), ...joinedBy(keys, conditions)]
  return (
    names.some((name) => isPlace(view, name ?? '', false)) &&
    columnsIn([keys, conditions, isMeasure ? [] : argument]).every((name) => isTrait(view, name))
  )
}

/** The states with no file, for each year that is read and for the one before, whose care may be billed late. */
function lackingByYear(view: View, opened: readonly OpenedView[]): { read: number[]; lacking: Map<number, string[]> } {
  const parts = opened.filter(({ dir }) =>
    view.parts.some(({ dataset }) => dataset === `${basename(dirname(dir))}/${basename(dir)}`),
  )
  const paths = parts.flatMap(({ parquets, isIdle }) => (isIdle ? [] : [...(parquets?.keys() ?? [])]))
  const read = [...new Set(paths.map((path) => periodOf(path).year))]
  const isNear = (path: string): boolean => [0, 1].some((later) => read.includes(periodOf(path).year + later))
  const files = parts.flatMap(({ dataset }) => (dataset ? heldIn(narrowed(dataset, isNear)) : []))
  const years = groupBy(files, ({ year }) => year)
  return { read, lacking: new Map(Array.from(years, ([year, own]) => [year, statesLacking(own)])) }
}

/** `opened` are the datasets under the view. */
export async function checkOtherPlace(
  view: View,
  opened: readonly OpenedView[],
  probe: Probe,
  figures: readonly Figure[],
): Promise<void> {
  const doubted = figures.filter((figure) => isByOtherPlace(view, figure))
  if (doubted.length === 0) return
  const { read, lacking } = lackingByYear(view, opened)
  const lacks = (year: unknown, uf: string): boolean => lacking.get(Number(year))?.includes(uf) ?? true
  if (!read.some((year) => lacking.get(year)?.length)) return
  const [filed, other] = view.isFiledByOccurrence ? ['uf_ocorrencia', 'uf'] : ['uf', 'uf_ocorrencia']
  for (const figure of doubted) {
    const cells = (await probe.distinct(figure, ['ano_arquivo', 'ano', other])) ?? []
    const strays = cells.filter(([file, year, uf]) => uf && lacks(file, `${uf}`) && lacks(year, `${uf}`))
    // Where nobody travelled to the chosen states, their figure would be 0.
    const isHeld = (name: string, operator: string, uf: string): boolean =>
      name !== other || operator !== '=' || read.some((year) => !lacks(year, uf.toUpperCase()))
    const isUnheld = figure.conditions.some((condition) => !mayHold(condition, '', isHeld))
    const years = isUnheld ? read : [...new Set(strays.map(([file]) => Number(file)))]
    if (years.length === 0) continue
    const alike = groupBy(years.toSorted(), (year) => lacking.get(year)?.join(' '))
    const missing = Array.from(alike, ([states, some]) => `${some.join(', ')} (${states})`)
    const id = view.isFiledByOccurrence ? 'sql.treated-elsewhere' : 'sql.living-elsewhere'
    const hint = msg('sql.choose-files', { filed, other })
    throw errorOf('query-failed', id, { view: view.name, cells: someOf(missing, 3) }, hint)
  }
}
