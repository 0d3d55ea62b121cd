// Intervals of 95%, on the scale of 1.

import jStat from 'jstat'
import { type Interval, Z } from '../tables/weights.js'

/** From here on, Wilson and Hilferty's formula is within two millionths, and jStat's time grows with the count. */
const MANY_EVENTS = 500

function quantile(isUpper: boolean, mean: number, variance: number): number {
  const shape = mean ** 2 / variance
  if (shape > MANY_EVENTS) return mean * (1 - 1 / (9 * shape) + (isUpper ? Z : -Z) / (3 * Math.sqrt(shape))) ** 3
  return mean > 0 ? jStat.gamma.inv(isUpper ? 0.975 : 0.025, shape, variance / mean) : 0
}

/**
 * Fay and Feuer's, for a weighted sum of counts. `heaviest` is the most that one more event could add.
 * With equal weights it is the exact interval of a Poisson count.
 */
export const gammaInterval = (rate: number, variance: number, heaviest: number): Interval => [
  quantile(false, rate, variance),
  quantile(true, rate + heaviest, variance + heaviest ** 2),
]

export const poissonInterval = (events: number, exposure: number): Interval =>
  gammaInterval(events / exposure, events / exposure ** 2, 1 / exposure)

/** Wilson's. */
export function shareInterval(events: number, trials: number): Interval {
  const centre = (events + Z ** 2 / 2) / (trials + Z ** 2)
  const half = (Z * Math.sqrt((events * (trials - events)) / trials + Z ** 2 / 4)) / (trials + Z ** 2)
  return [events === 0 ? 0 : centre - half, events === trials ? 1 : centre + half]
}
