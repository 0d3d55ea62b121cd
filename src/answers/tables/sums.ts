// The cells of a table, added up exactly.

import type { QueryValue } from '../../tables/index.js'
import { type Interval, replicateInterval } from './weights.js'

/** Decimals and large integers are text, as a query gives them. */
type Amount = number | string

function added(a: Amount, b: Amount): Amount {
  if (typeof a === 'number' && typeof b === 'number') return a + b
  const parts = [a, b].map((amount) => String(amount).split('.'))
  const places = Math.max(...parts.map(([, fraction = '']) => fraction.length))
  const sum = parts.reduce((total, [whole, fraction = '']) => total + BigInt(whole + fraction.padEnd(places, '0')), 0n)
  const digits = String(sum < 0n ? -sum : sum).padStart(places + 1, '0')
  return `${sum < 0n ? '-' : ''}${places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits}`
}

const EXACT_DIGITS = 15

export class Cell {
  #sum: Amount = 0
  #count = 0
  /** It has rows, and none has a value. */
  #isBlank: boolean | undefined

  #replicates: Cell[] = []

  /** `replicates` has a sum and a count for each. */
  add(sum: QueryValue, count: QueryValue, replicates: readonly QueryValue[][] = []): void {
    for (const [at, [total = null, size = null]] of replicates.entries()) {
      if (total === null) continue
      this.#replicates[at] ??= new Cell()
      this.#replicates[at].add(total, size)
    }
    this.#sum = added(this.#sum, (sum ?? 0) as Amount)
    this.#count += Number(count)
    this.#isBlank = sum === null && this.#isBlank !== false
  }

  interval(isMean: boolean): Interval | null {
    const values = this.#replicates.map((each) => Number(each.value(isMean) ?? Number.NaN))
    return replicateInterval(Number(this.value(isMean)), values)
  }

  /** A number, unless that would round it. The mean of nothing is null, and so is the sum of blanks. */
  value(isMean: boolean): number | string | null {
    if (isMean) return this.#count !== 0 ? Number(this.#sum) / this.#count : null
    if (this.#isBlank) return null
    return typeof this.#sum === 'string' && this.#sum.replace(/\D/g, '').length > EXACT_DIGITS
      ? this.#sum
      : Number(this.#sum)
  }
}
