// The usual kinds of rows that do not add up.
import type { Apart } from './form.js'

export const EVERY_FIGURE: Apart['spoils'] = ['count', 'sum', 'mean']

/** Each value of these columns repeats the whole stock. */
export const stockBy = (...columns: readonly string[]): Apart[] =>
  columns.map((column) => ({ column, why: 'periods', spoils: EVERY_FIGURE }))

/** Prices, rates and indexes have a mean, but no sum. */
export const noSum = (measures: RegExp): Apart => ({ measures, per: [], spoils: ['sum'] })
