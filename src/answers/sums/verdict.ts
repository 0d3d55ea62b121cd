// Whether one figure of a query may mix the rows of one guard, and whether the query shows that it means to.

import { columnNode, columnOf, columnsIn, isOfOneRow, listOf, replaced } from '../query/expressions.js'
import type { Node } from '../query/located.js'
import { nodesOf } from '../query/query-reach.js'
import { type Guard, isSpoilt } from './guards.js'
import type { Figure } from './trace.js'

/** If rows of the figure that agree in the keys clash, the query is refused or warned. */
export interface Doubt {
  readonly guard: Guard
  readonly measure: string | undefined
  /** The figure has no other column, so a row that lacks it does not count. */
  readonly isSole: boolean
  readonly keys: readonly Node[]
  readonly isRefused: boolean
  /** Other tables choose the values. */
  readonly isChosenElsewhere?: boolean
  /** They could not be read before the script runs. */
  readonly isUnchecked?: boolean
}

export const isTest = (node: Node): boolean =>
  /^(COMPARISON|CONJUNCTION|BETWEEN|FOREIGN|SUBQUERY)$/.test(`${node.class}`) ||
  /^(COMPARE_|OPERATOR_(IS|NOT))/.test(`${node.type}`)
const without = (tree: unknown, isLeftOut: (node: Node) => boolean): unknown =>
  replaced(tree, (node) => (isLeftOut(node) ? {} : undefined))

/** The columns whose values it gives, and not those that it only tests. */
export const valuesIn = (argument: unknown): string[] =>
  columnsIn(
    without(
      replaced(argument, (node) => (node.when_expr ? { value: valuesIn(node.then_expr).map(columnNode) } : undefined)),
      isTest,
    ),
  )
const testsIn = (tree: unknown): Node[] =>
  [...nodesOf(tree)].flatMap(({ when_expr }) => (when_expr ? [when_expr as Node] : []))

/** `sum(CASE WHEN a THEN x END)` is a sum of the rows that meet `a`. */
function casesOf(argument: Node | undefined): Node[] {
  if (argument?.class !== 'CASE' || valuesIn(argument.else_expr).length > 0) return []
  const children = listOf(argument.case_checks).map(({ when_expr }) => when_expr)
  return children.length > 1 ? [{ class: 'CONJUNCTION', type: 'CONJUNCTION_OR', children }] : listOf(children)
}

export const conditionsOf = ({ conditions, argument }: Figure): Node[] => [...conditions, ...casesOf(argument)]

/** `sum(price * litres)` and `sum(ln(1 + rate / 100))` are no sums of a price or a rate. */
const isBare = (argument: Node | undefined): boolean =>
  ![...nodesOf(without(argument, isTest))].some(({ function_name: name }) => name && name !== 'round')

/** The side of `a = (SELECT …)` that has one value, though only running the query would tell which. */
function fixedBy({ type, left, right }: Node): Node[] {
  const isOne = (side: unknown): boolean =>
    ![...nodesOf(side)].some((node) => node.class === 'FOREIGN') && columnsIn(without(side, isTest)).length === 0
  const sides = type === 'COMPARE_EQUAL' ? [left, right] : []
  return listOf(sides.filter((side, at) => isOfOneRow(side) && isOne(sides[1 - at])))
}

const isPattern = ({ function_name: name }: Node): boolean =>
  /^(~~|like|ilike|regexp|contains|starts_with|prefix|ends_with|suffix)/.test(`${name}`)
const isNegation = ({ type, function_name: name }: Node): boolean => /NOT|^!/.test(`${name ?? type}`)
const isRange = ({ type }: Node): boolean => /THAN|BETWEEN/.test(`${type}`)

/** `numbers` are the table's columns that can be added up. */
export function doubtsOf(figure: Figure, guard: Guard, numbers: readonly string[]): Doubt[] {
  const { kind, argument } = figure
  const { column, why, per, labels = [] } = guard
  const nodes = [...nodesOf(argument)]
  const values = nodes.some((node) => node.class === 'STAR') ? numbers : valuesIn(argument)
  const isCast = nodes.some((node) => node.class === 'CAST')
  const measure = values.find(
    (name) => ((isCast && !labels.includes(name)) || numbers.includes(name)) && isSpoilt(guard, kind, name),
  )
  // A count of rows is right as such, unless they repeat one thing. A stock has a mean over its periods.
  const isDoubted =
    kind === 'count'
      ? isSpoilt(guard, kind) && why !== 'figures'
      : measure !== undefined && !(why === 'periods' && kind === 'mean')
  if (!isDoubted || figure.keys.some((key) => column && columnOf(key) === column)) return []
  const all = conditionsOf(figure)
  const shown = [...figure.keys, ...all.filter((each) => !isOfOneRow(each)).flatMap(fixedBy)]
  const doubt = { guard, measure, isSole: values.length === 1, keys: shown, isRefused: kind !== 'count' }
  if (!column) return isBare(argument) ? [doubt] : []

  const names = (tree: unknown, name = column): boolean => columnsIn(tree).includes(name)
  // The query converts or signs each value itself.
  if (names(argument) && !casesOf(argument).some((each) => names(each))) return []
  // Figures of different scales cannot even be ranked, unless each is shown with its own.
  const isRanked = why === 'units' && !per && !figure.isRatio && !figure.beside.includes(column)
  const keys = isRanked ? shown.filter((key) => names(key)) : shown
  const tests = [...all, ...testsIn([argument, figure.keys])]
  const lists = (name: string): boolean =>
    why === 'figures' &&
    tests.some((test) =>
      names(
        without(test, (node) => isNegation(node) || isRange(node)),
        name,
      ),
    )
  const isNested = guard.isOutline && kind === 'sum' && isBare(argument)
  const isChosenElsewhere = all.some((each) => !isOfOneRow(each) && names(each))
  const nested = isNested ? [{ ...doubt, guard: { ...guard, isNested }, keys, isChosenElsewhere }] : []
  if (isChosenElsewhere || lists(column)) return nested
  if (names(tests)) return [...nested, { ...doubt, keys, isRefused: false }]
  // A name chooses as its code does, unless it is searched by a pattern or several codes share it.
  const chosen = [column.replace(/_codigo$/, ''), ...labels].filter((name) =>
    names(
      without(tests, (node) => isNegation(node) || isPattern(node)),
      name,
    ),
  )
  const strict = { ...doubt, keys: [...keys, ...chosen.map(columnNode)] }
  return chosen.every(lists) ? [strict] : [strict, { ...doubt, keys, isRefused: false }]
}
