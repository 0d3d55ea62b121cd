// Tells a table of groups and their parts by its numbers alone, as a compact pivot table is.
import type { Cell } from '../cells.js'
import { amountsOf, digitsOf, type Row, textOf } from './cells.js'

/** In whole units of this, sums are exact. */
const SCALE = 10_000
/** In all the sums together. With three times as many, some rows may belong to no group. */
const LEAST_DIGITS = 4
const FIRST_COLUMNS = 3
/** A table's head has more rows, so one with fewer is whole. */
const WHOLE_HEAD = 25

interface Amount {
  readonly row: Row
  readonly value: number
}

/** With codes or more labels, as a chart of accounts has, a row shows its level, and a query can filter by it. */
export function hidesLevel({ cells }: Row, isLabel: readonly boolean[]): boolean {
  const isName = (cell: Cell, at: number): boolean => Boolean(isLabel[at] && textOf(cell))
  const at = cells.findIndex(isName)
  return at >= 0 && at === cells.findLastIndex(isName) && !/^\d/.test(textOf(cells[at]))
}

/** The numbers that are not zero, of each of the first columns with amounts, under each decimal mark that fits them all. */
function readingsOf(rows: readonly Row[], isLabel: readonly boolean[]): Amount[][] {
  const columns =
    2 * rows.filter((row) => hidesLevel(row, isLabel)).length > rows.length
      ? [...isLabel.keys()].filter((at) => !isLabel[at]).slice(0, FIRST_COLUMNS)
      : []
  return columns
    .map((column) => rows.map((row) => ({ row, amounts: amountsOf(row.cells[column]) })))
    .flatMap((all) =>
      [0, 1].map((mark) => all.map(({ row, amounts }) => ({ row, value: Math.round((amounts?.[mark] ?? 0) * SCALE) }))),
    )
    .filter((reading) => !reading.some(({ value }) => Number.isNaN(value)))
    .map((reading) => reading.filter(({ value }) => value !== 0))
}

/** The rows that sum several before them, if nearly all rows are such sums or their parts. A sum may be a part of the next. */
function sumsAfterParts(amounts: readonly Amount[]): Row[] {
  // For each row that is no part yet, the running sum before it.
  const open: { before: number; isSum: boolean }[] = []
  const starts = new Map<number, number>()
  const sums: Row[] = []
  let [running, digits, echoes] = [0, 0, 0]
  for (const { row, value } of amounts) {
    const start = starts.get(running - value)
    // Inside a group, a few parts may add up to the next by chance.
    const isGroup =
      start !== undefined && (open[start - 1]?.isSum !== false || (digitsOf(value) > 2 && start < open.length - 1))
    const parts = isGroup ? open.splice(start) : []
    for (const { before } of parts) starts.delete(before)
    if (parts.length > 0) running -= value
    if (parts.length === 1) echoes++
    if (parts.length > 1) {
      sums.push(row)
      // Every few small counts add up to the next.
      if (Math.abs(value) >= 10 * SCALE) digits += digitsOf(value)
    }
    starts.set(running, open.push({ before: running, isSum: parts.length > 0 }) - 1)
    running += value
  }
  const loose = open.filter(({ isSum }) => !isSum).length
  const fits = loose <= (digits < 3 * LEAST_DIGITS ? 0 : Math.max(sums.length, amounts.length / 10))
  return fits && sums.length >= Math.max(2, echoes) && digits >= Math.max(LEAST_DIGITS, sums.length) ? sums : []
}

/** The first row that is the sum of the rows under it or above it, where the whole table is made so. */
export function firstGroupIn(rows: readonly Row[], isLabel: readonly boolean[]): Row | undefined {
  return readingsOf(rows, isLabel)
    .map((amounts) => sumsAfterParts(amounts.toReversed()).at(-1) ?? sumsAfterParts(amounts)[0])
    .find(Boolean)
}

/** Whether a table that starts with these rows is worth reading whole for groups. */
export function mayStartGroup(rows: readonly Row[], isLabel: readonly boolean[]): boolean {
  if (rows.length < WHOLE_HEAD) return firstGroupIn(rows, isLabel) !== undefined
  return readingsOf(rows, isLabel).some(([first, ...others]) => {
    if (!first || others.length < 2) return false
    let [sum, most] = [0, first.value]
    for (const [at, { value }] of others.entries()) {
      if (value === first.value + sum || (at > 0 && sum + value === first.value)) return true
      sum += value
      most = Math.max(most, value)
    }
    // Under its first row, the groups of a lower level may count twice or more.
    return most === first.value && sum < 8 * first.value
  })
}
