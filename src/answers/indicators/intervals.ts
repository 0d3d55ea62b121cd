// Intervals of 95%, on the scale of 1.
import jStat from 'jstat'

export type Interval = readonly [low: number, high: number]

const Z = 1.959963984540054

const quantile = (probability: number, mean: number, variance: number): number =>
  mean > 0 ? jStat.gamma.inv(probability, mean ** 2 / variance, variance / mean) : 0

/**
 * Fay and Feuer's, for a weighted sum of counts. `heaviest` is the most that one more event could add.
 * With equal weights it is the exact interval of a Poisson count.
 */
export const gammaInterval = (rate: number, variance: number, heaviest: number): Interval => [
  quantile(0.025, rate, variance),
  quantile(0.975, rate + heaviest, variance + heaviest ** 2),
]

export const poissonInterval = (events: number, exposure: number): Interval =>
  gammaInterval(events / exposure, events / exposure ** 2, 1 / exposure)

/** Wilson's. */
export function shareInterval(events: number, trials: number): Interval {
  const centre = (events + Z ** 2 / 2) / (trials + Z ** 2)
  const half = (Z * Math.sqrt((events * (trials - events)) / trials + Z ** 2 / 4)) / (trials + Z ** 2)
  return [events === 0 ? 0 : centre - half, events === trials ? 1 : centre + half]
}
