// Finds subtotals that leave a label blank, as SQL's ROLLUP writes them: `SP;;11` beside `SP;Santos;4` and `SP;Bauru;7`.
import { groupBy, sumOf } from '../../../platform/index.js'
import { amountsOf, digitsOf, isSymbol, type Row, textOf } from './cells.js'
import { Sums } from './sums.js'
import { isTotalLabel } from './total-labels.js'

const MOST_PATTERNS = 16
const MOST_COLUMNS = 8
/** Of the rows with the same blanks. An unknown town adds up now and then. */
const MOSTLY = 0.8
/** In all the subtotals together, with one more for each of three parts or more. Half as many do for one of the whole table. */
const LEAST_DIGITS = 4

export interface Rollup {
  readonly totals: readonly Row[]
  /** They have the same blanks, and do not add up, or may do so by chance. */
  readonly doubtful: readonly Row[]
  readonly hasItsBlanks: (row: Row) => boolean
}

const isFilled = (text: string): boolean => text !== '' && !isSymbol(text) && !/^(null|\\N)$/i.test(text)

/** It may add up only in `part`, beside a count of distinct customers or a share. */
function fitOf(total: Row, parts: readonly Row[], isLabel: readonly boolean[]): 'whole' | 'part' | undefined {
  // With a number that only it has, such as an order's freight, it is data.
  if (total.cells.some((cell, at) => textOf(cell) && !parts.some(({ cells }) => textOf(cells[at])))) return undefined
  const sums = parts.reduce((all, part) => all.add(part), new Sums(isLabel.length))
  if (sums.areTotalledBy(total, (at) => Boolean(isLabel[at]))) return 'whole'
  const telling = [...isLabel.keys()].filter((at) => !isLabel[at] && digitsOf(textOf(total.cells[at])) > 1)
  return telling.slice(0, MOST_COLUMNS).some((column) => sums.areTotalledBy(total, (at) => at !== column))
    ? 'part'
    : undefined
}

/** One for each set of blanks. A row with no label at all counts only beside such subtotals. */
export function rollupsAmong(rows: readonly Row[], isLabel: readonly boolean[]): Rollup[] {
  const labels = [...isLabel.keys()].filter((at) => isLabel[at])
  const filledOf = ({ cells }: Row): number[] => labels.filter((at) => isFilled(textOf(cells[at])))
  const mayCount = ({ cells }: Row): boolean => !labels.some((at) => isTotalLabel(textOf(cells[at])))
  const sizeOf = ({ cells }: Row): number =>
    Math.abs(amountsOf(cells.find((cell, at) => !isLabel[at] && amountsOf(cell)?.some(Boolean)))?.find(Boolean) ?? 0)
  const isFull = ({ cells }: Row): boolean => labels.every((at) => isFilled(textOf(cells[at])))
  const partial = new Map(rows.filter((row) => !isFull(row)).map((row) => [row, filledOf(row)]))
  const patterns = [...groupBy(partial.values(), String).values()]
    .map(([filled]) => filled)
    .sort((one, other) => other.length - one.length)
  let left = patterns.length > 0 ? rows.map((row) => ({ row, filled: partial.get(row) ?? labels })) : []
  return patterns.slice(0, MOST_PATTERNS).flatMap((pattern): Rollup[] => {
    if (pattern.length === 0 && left.length === rows.length) return []
    const within = left.filter(({ row, filled }) => pattern.every((at) => filled.includes(at)) && mayCount(row))
    // Rows that share not even the first label with one of these blanks are in no total's group.
    const firstOf = ({ row }: { row: Row }): string => textOf(row.cells[pattern[0] ?? -1])
    const firsts = new Set(within.filter(({ filled }) => filled.length === pattern.length).map(firstOf))
    const near = within.filter((each) => firsts.has(firstOf(each)))
    if (2 * near.length < within.length) return []
    const groups = [...groupBy(near, ({ row }) => pattern.map((at) => textOf(row.cells[at])).join('\t')).values()]
    const trials = groups.flatMap((group) => {
      const blanks = group.filter(({ filled }) => filled.length === pattern.length).map(({ row }) => row)
      // The others are of an unknown town.
      const [total] = blanks.sort((one, other) => sizeOf(other) - sizeOf(one))
      if (!total) return []
      const parts = group.map(({ row }) => row).filter((row) => row !== total)
      const hasParts = blanks.length < group.length
      const isVoid = hasParts && [total, ...parts].every((row) => sizeOf(row) === 0)
      const addends = parts.filter(sizeOf).length
      const fit = isVoid ? 'whole' : hasParts ? fitOf(total, parts, isLabel) : undefined
      return { total, parts: parts.length, addends, fit, isVoid }
    })
    const telling = trials.filter(({ isVoid }) => !isVoid)
    const right = telling.filter(({ fit }) => fit)
    const fits =
      right.length >= MOSTLY * telling.length &&
      right.some(({ addends }) => addends > 1) &&
      2 * sumOf(trials, ({ parts }) => parts + 1) >= within.length
    if (!fits) return []
    const digits = sumOf(right, ({ total, addends }) => digitsOf(sizeOf(total)) + Number(addends > 2))
    const isProved =
      pattern.length === 0 || digits >= (right[0]?.parts === within.length - 1 ? LEAST_DIGITS / 2 : LEAST_DIGITS)
    const gone = new Set(trials.map(({ total }) => total))
    left = left.filter(({ row }) => !gone.has(row))
    const rowsThat = (addUp: boolean): Row[] =>
      trials.flatMap(({ total, fit }) => ((fit === 'whole' && isProved) === addUp ? total : []))
    const hasItsBlanks = (row: Row): boolean => String(filledOf(row)) === String(pattern)
    return [{ totals: rowsThat(true), doubtful: rowsThat(false), hasItsBlanks }]
  })
}
