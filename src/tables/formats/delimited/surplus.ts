// Finds the text column whose unquoted separators gave a row too many fields.
import { type Message, msg } from '../../../platform/index.js'

export type Spelling = 'number' | 'date'

/** What is known of a column's values. Plain data, as part of a layout. */
export interface ColumnHabits {
  readonly header: string
  /** By its type. A reading that breaks it is none. */
  readonly declared: Spelling | undefined
  /** The rest is what the first rows show, which only chooses between readings. */
  readonly usual: Spelling | undefined
  readonly isAlwaysFilled: boolean
  /** Where they are few. */
  readonly values: readonly string[] | undefined
}

const SPELLINGS: Readonly<Record<Spelling, RegExp>> = {
  number: /^\s*[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s*$/,
  date: /^\s*(\d{4}-\d\d-\d\d|\d\d\/\d\d\/\d{4})([ T][\d:.]+)?\s*$/,
}
const FEW_VALUES = 8
const MOST_LINES_NAMED = 20

const spellingOf = (type: string): Spelling | undefined =>
  type === 'date' ? 'date' : /int|decimal|float|double/.test(type) ? 'number' : undefined

export function habitsOf(
  columns: readonly { header: string; type: string; sample: readonly string[] }[],
): ColumnHabits[] {
  return columns.map(({ header, type, sample }) => {
    const filled = sample.filter((value) => value !== '')
    const distinct = [...new Set(filled)]
    const isSpelt = (spelling: Spelling): boolean => distinct.every((value) => SPELLINGS[spelling].test(value))
    const usual = filled.length > 0 ? (['number', 'date'] as const).find(isSpelt) : undefined
    const areFew = !usual && distinct.length > 0 && distinct.length <= Math.min(FEW_VALUES, filled.length / 2)
    return {
      header,
      declared: spellingOf(type),
      usual,
      isAlwaysFilled: filled.length > 0 && filled.length === sample.length,
      values: areFew ? distinct : undefined,
    }
  })
}

/** In how many ways a value is odd in its column. Infinite where it cannot be there. */
function oddness(value: string, { declared, usual, isAlwaysFilled, values }: ColumnHabits, separator: string): number {
  if (value === '') return Number(isAlwaysFilled)
  if (declared) return SPELLINGS[declared].test(value) ? 0 : Infinity
  if (values?.includes(value)) return 0
  const startsMidSentence = value.startsWith(' ') || value.startsWith(separator)
  return Number(startsMidSentence) + Number(usual ? !SPELLINGS[usual].test(value) : values !== undefined)
}

/**
 * The columns that can best hold the surplus of `fields`: one where the row can be mended, several where it is ambiguous.
 * `columns.length` among them stands for separators that merely end the line.
 */
export function surplusHolders(
  fields: readonly string[],
  columns: readonly ColumnHabits[],
  separator: string,
): number[] {
  const surplus = fields.length - columns.length
  const oddAt = (column: number, value: string | undefined): number =>
    oddness(value as string, columns[column] as ColumnHabits, separator)
  const totals = columns.map(() => 0)
  for (let column = columns.length - 2; column >= 0; column--)
    totals[column] = (totals[column + 1] as number) + oddAt(column + 1, fields[column + 1 + surplus])
  let before = 0
  for (let column = 0; column < columns.length; column++) {
    const rest = before + (totals[column] as number)
    const joined = (): string => fields.slice(column, column + surplus + 1).join(separator)
    totals[column] = rest === Infinity ? rest : rest + oddAt(column, joined())
    before += oddAt(column, fields[column])
  }
  totals.push(fields.slice(columns.length).every((field) => field === '') ? before : Infinity)
  const least = Math.min(...totals)
  return least === Infinity ? [] : totals.flatMap((total, column) => (total === least ? [column] : []))
}

/** The rows that were mended: how many, and the first of them. */
export interface Rejoined {
  readonly count: number
  readonly rows: readonly { readonly line: number; readonly header: string }[]
}

export const NONE_REJOINED: Rejoined = { count: 0, rows: [] }

/** The lines of `later` count from `offset`. */
export function addRejoined(earlier: Rejoined, later: Rejoined, offset = 0): Rejoined {
  if (later.count === 0) return earlier
  const room = later.rows.slice(0, MOST_LINES_NAMED - earlier.rows.length)
  const rows = [...earlier.rows, ...room.map(({ line, header }) => ({ line: line + offset, header }))]
  return { count: earlier.count + later.count, rows }
}

export function rejoinedMessage(label: string, { count, rows }: Rejoined): Message {
  const shown = rows.map((row) => msg('delimited.mended-place', row))
  const places = count > rows.length ? msg('list.some', { shown, more: count - rows.length }) : shown
  return msg('delimited.mended-rows', { label, count, places })
}
