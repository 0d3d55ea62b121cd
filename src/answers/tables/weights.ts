import { sumOf } from '../../platform/index.js'
import type { View } from '../../sources/index.js'
import type { Subject } from './subject.js'

// Sums in a view whose rows stand for others, and the error of a survey's.

export type Interval = readonly [low: number, high: number]

export const Z = 1.959963984540054

/** `amount` is SQL for what one row counts as. `weight` takes the place of the view's multiplier. */
export function weightedSum(view: View | undefined, amount: string | undefined, weight = view?.multiplier): string {
  const own = amount ?? view?.weight
  if (own === undefined) return 'count(*)'
  if (own === view?.multiplier) return `sum(${weight})`
  const isCounted = !weight || own === view?.weight || view?.columns[own]?.isTotal
  return isCounted ? `sum(${own})` : `sum(${weight} * ${own})`
}

export const replicatesOf = ({ view, columns }: Subject): readonly string[] =>
  view?.replicates?.every((name) => columns.has(name)) ? view.replicates : []

/** Of 95%, by the bootstrap's variance. Null where the file has no replicates. */
export function replicateInterval(estimate: number, replicates: readonly number[]): Interval | null {
  const finite = replicates.filter(Number.isFinite)
  if (finite.length < 2) return null
  const error = Math.sqrt(sumOf(finite, (each) => (each - estimate) ** 2) / (finite.length - 1))
  return [estimate - Z * error, estimate + Z * error]
}
