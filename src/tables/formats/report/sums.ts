// What some rows add up to, and whether another row is their total.
import { type Amounts, amountsOf, isSymbol, type Row, textOf } from './cells.js'
import { isCount } from './total-signs.js'

const [SUM, LEAST, MOST, ADDENDS] = [0, 1, 2, 3]
const FACTS = 4
/** By width. Copying them is many times faster than making them. */
const NO_FACTS: number[][] = []
/** Of the total, where its parts were rounded. */
const MOST_ROUNDING = 0.002
/** Of the total, where a part is missing or was changed. */
const MOST_CLOSE = 0.05

const BEST_FIRST = ['sum', 'same', 'mean', 'close', 'above', 'odd'] as const
type Verdict = (typeof BEST_FIRST)[number]

/** What speaks for a total that does not add up: a number that is at or `close` to the sum, `above` every part, or at least `within` their range. */
export type Likeness = 'close' | 'above' | 'within' | 'none'

const REACHES = ['half', 'close', 'over'] as const
/** How a number stands to the sum of some rows. No mean or rate of them gets that far. */
export type Reach = (typeof REACHES)[number]

export const placesOf = (text: string): number => /[.,](\d{1,2}|\d{4,})\D*$/.exec(text)?.[1]?.length ?? 0

export class Sums {
  rows = 0
  /** For each column and each decimal mark. */
  readonly #facts: number[]
  /** By column, the one text that all the rows have, or null. */
  readonly #texts: (string | null | undefined)[]
  /** By column, whether some row leaves it blank. */
  readonly #hasBlank: boolean[] = []

  constructor(private readonly width: number) {
    NO_FACTS[width] ??= Array.from({ length: 2 * width }, () => [0, Infinity, -Infinity, 0]).flat()
    this.#facts = NO_FACTS[width].slice()
    this.#texts = new Array(width)
  }

  #addFacts(at: number, sum: number, least: number, most: number, addends: number): void {
    const facts = this.#facts
    ;(facts[at + SUM] as number) += sum
    ;(facts[at + ADDENDS] as number) += addends
    facts[at + LEAST] = Math.min(facts[at + LEAST] as number, least)
    facts[at + MOST] = Math.max(facts[at + MOST] as number, most)
  }

  #factAt(column: number, mark: number, fact: number): number {
    return this.#facts[(2 * column + mark) * FACTS + fact] as number
  }

  #addText(column: number, text: string | null): void {
    if (text !== '')
      this.#texts[column] = (this.#texts[column] ?? text) === text && this.#texts[column] !== null ? text : null
  }

  add({ cells }: Row): this {
    this.rows++
    for (let column = 0; column < this.width; column++) {
      const amounts = amountsOf(cells[column])
      for (let mark = 0; amounts && mark < 2; mark++) {
        const value = amounts[mark] as number
        this.#addFacts((2 * column + mark) * FACTS, value, value, value, Number(value !== 0))
      }
      if (!amounts && !cells[column]) this.#hasBlank[column] = true
      if (this.#texts[column] !== null) this.#addText(column, textOf(cells[column]))
    }
    return this
  }

  merge(other: Sums): this {
    this.rows += other.rows
    const fact = (at: number): number => other.#facts[at] as number
    for (let at = 0; at < this.#facts.length; at += FACTS)
      this.#addFacts(at, fact(at + SUM), fact(at + LEAST), fact(at + MOST), fact(at + ADDENDS))
    for (let column = 0; column < this.width; column++) {
      const text = other.#texts[column]
      if (text !== undefined) this.#addText(column, text)
      if (other.#hasBlank[column]) this.#hasBlank[column] = true
    }
    return this
  }

  #verdict(column: number, amounts: Amounts, places: number): Verdict {
    const verdicts = amounts.map((value, mark): Verdict => {
      const at = (2 * column + mark) * FACTS
      const [sum = 0, least = 0, most = 0, addends = 0] = this.#facts.slice(at, at + FACTS)
      // Whole percentages miss their 100 by more.
      const mostRounding = (value === 100 && addends > 2 ? MOST_CLOSE : MOST_ROUNDING) * Math.abs(value)
      const slack = Math.min((addends * 10 ** -places) / 2, mostRounding) + Math.abs(value) * 1e-11
      if (Math.abs(value - sum) <= slack) return addends > 1 ? 'sum' : 'same'
      if (value >= least && value <= most) return 'mean'
      if (!(Math.abs(value) > Math.max(-least, most)) || addends < 2) return 'odd'
      return Math.abs(value - sum) <= MOST_CLOSE * Math.abs(value) ? 'close' : 'above'
    })
    return BEST_FIRST.find((verdict) => verdicts.includes(verdict)) as Verdict
  }

  /** All its numbers are zero, as the rows' sums are, and it has no text of its own. */
  areZerosOf({ cells }: Row, skipped: (column: number) => boolean): boolean {
    return cells.every((cell, column) => {
      const [text, amounts] = [textOf(cell), amountsOf(cell)]
      if (text === '' || skipped(column) || isSymbol(text)) return true
      if (!amounts) return this.share(text)
      return amounts.includes(0) && [0, 1].some((mark) => Math.abs(this.#factAt(column, mark, SUM)) < 1e-9)
    })
  }

  /** One of its numbers is the mean of rows that differ, with or without their zeros. */
  haveMean({ cells }: Row, skipped: (column: number) => boolean): boolean {
    return cells.some((cell, column) =>
      (skipped(column) ? [] : (amountsOf(cell) ?? [])).some((value, mark) => {
        const fact = (which: number): number => this.#factAt(column, mark, which)
        const isNear = (count: number): boolean =>
          Math.abs(fact(SUM) / count - value) <= 10 ** -placesOf(textOf(cell)) / 2
        return fact(LEAST) < value && value < fact(MOST) && [this.rows, fact(ADDENDS)].some(isNear)
      }),
    )
  }

  /** One of its numbers is the greatest or the least of rows that differ. */
  haveExtreme({ cells }: Row, which: 'most' | 'least'): boolean {
    return cells.some((cell, column) =>
      amountsOf(cell)?.some((value, mark) => {
        const [least, most] = [this.#factAt(column, mark, LEAST), this.#factAt(column, mark, MOST)]
        return least < most && value === (which === 'most' ? most : least)
      }),
    )
  }

  /** In some column, their sum is near once, twice or up to `most` times that of the others. */
  areMultipleOf(others: Sums, most: number, skipped: (column: number) => boolean): boolean {
    const isMultiple = (column: number, mark: number): boolean => {
      const times = this.#factAt(column, mark, SUM) / others.#factAt(column, mark, SUM)
      const areFewer = this.#factAt(column, mark, ADDENDS) < (1 - MOST_CLOSE) * others.#factAt(column, mark, ADDENDS)
      return areFewer && times > 0.5 && times < most + 0.5 && Math.abs(times - Math.round(times)) <= MOST_CLOSE
    }
    return this.#texts.some((_, column) => !skipped(column) && (isMultiple(column, 0) || isMultiple(column, 1)))
  }

  /** No column has two numbers to add up. */
  haveOneAddend(skipped: (column: number) => boolean): boolean {
    for (let column = 0; column < this.width; column++)
      if (!skipped(column) && this.#factAt(column, 0, ADDENDS) > 1) return false
    return true
  }

  /** The column has years, and the text is another. A grand total may have any from the first to the last. */
  areOfOtherYear(column: number, text: string, isGrand: boolean): boolean {
    const [least, most, year] = [this.#factAt(column, 0, LEAST), this.#factAt(column, 0, MOST), Number(text)]
    if (![least, most, year].every((each) => each >= 1900 && each <= 2100)) return false
    return year < least || year > most || (least < most && !isGrand)
  }

  /** Whether all the rows that fill some column have this text in it. */
  share(text: string): boolean {
    return this.#texts.includes(text)
  }

  /** How many of its numbers have each verdict, or undefined if it has text of its own. `skipped` are its labels and codes. */
  #verdicts({ cells }: Row, skipped: (column: number) => boolean): Record<Verdict, number> | undefined {
    const count = { sum: 0, same: 0, mean: 0, close: 0, above: 0, odd: 0 }
    for (let column = 0; column < this.width; column++) {
      const [text, amounts] = [textOf(cells[column]), amountsOf(cells[column])]
      if (text === '' || skipped(column) || isSymbol(text) || amounts?.[0] === 0) continue
      if (amounts) count[this.#verdict(column, amounts, placesOf(text))]++
      // Where the rows have nothing, it may have the label of a merged cell.
      else if (this.#texts[column] !== undefined && !this.share(text) && !isCount(text)) return undefined
    }
    return count
  }

  /**
   * Some of its numbers are the sums, the others could be means, and it has no text of its own. Where one row has all
   * the amounts, every number must repeat that row's; for a wider place, most.
   */
  areTotalledBy(row: Row, skipped: (column: number) => boolean, isPlace = false): boolean {
    const { sum = 0, same = 0, mean = 0, close = 0, above = 0, odd = 0 } = this.#verdicts(row, skipped) ?? {}
    const wrong = close + above + odd
    if (sum === 0) return same > 0 && (isPlace ? mean + wrong < same : mean + wrong === 0)
    return wrong < sum + same && 3 * (sum + same) >= mean
  }

  #reach(column: number, value: number, mark: number): Reach | undefined {
    const [share, addends] = [this.#factAt(column, mark, SUM) / value, this.#factAt(column, mark, ADDENDS)]
    // The mean of two rows is half of their sum too.
    if (addends > 3 && Math.abs(share - 2) < 1e-6) return 'half'
    if (addends > 1 && Math.abs(share - 1) <= MOST_CLOSE) return 'close'
    return share > 0 && share < 1 ? 'over' : undefined
  }

  /** What at least half of its numbers are to the sums of two rows or more, if it has no text of its own. */
  reachOf(row: Row, skipped: (column: number) => boolean): Reach | undefined {
    if (this.rows < 2) return undefined
    const reaches = row.cells.slice(0, this.width).flatMap((cell, column) => {
      const amounts = skipped(column) ? undefined : amountsOf(cell)
      if (!amounts || amounts[0] === 0) return []
      const each = amounts.map((value, mark) => this.#reach(column, value, mark))
      return [REACHES.find((reach) => each.includes(reach))]
    })
    const isMostly = (...some: (Reach | undefined)[]): boolean =>
      2 * reaches.filter((reach) => some.includes(reach)).length >= Math.max(1, reaches.length)
    const reach = REACHES.find((each) => isMostly(each)) ?? (isMostly('close', 'over') ? 'over' : undefined)
    return reach && this.#verdicts(row, skipped) ? reach : undefined
  }

  /** It leaves blank a column that all the rows fill, as a company would not. */
  areFullerThan({ cells }: Row): boolean {
    return this.rows > 1 && this.#texts.some((_, column) => !this.#hasBlank[column] && !textOf(cells[column]))
  }

  /** Undefined if it has text of its own, or no number to compare. */
  likenessOf(row: Row, skipped: (column: number) => boolean): Likeness | undefined {
    const { sum = 0, close = 0, above = 0, mean = 0, odd = 0 } = this.#verdicts(row, skipped) ?? {}
    return sum + close > 0 ? 'close' : above > 0 ? 'above' : mean > 0 ? 'within' : odd > 0 ? 'none' : undefined
  }
}
