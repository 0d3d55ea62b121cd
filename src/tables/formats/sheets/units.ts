// The `%` and the currencies that a column's number cells are shown with. The numbers themselves do not have them.
import type { NativeCell } from '../cells.js'
import { mixtureOf, type ShownCell, type ShownUnit } from '../shown-unit.js'
import { inPercent } from './cells.js'
import { columnLetters } from './workbook.js'

interface Example {
  readonly cell: NativeCell
  readonly line: number
}

/** A plain number above this is taken for no percentage. */
const MOST_POINTS = 100

export class ColumnUnits {
  /** A column has one scale, whatever format a later cell was given. */
  #isInPercent: boolean | undefined
  readonly #currencies = new Map<string, Example>()
  #percent: Example | undefined
  #other: Example | undefined
  /** How many more cells have a `%` than lack it. */
  #lead = 0
  #hasLarge = false

  /** `head` is the column's first number cells. */
  constructor(
    private readonly column: number,
    head: readonly NativeCell[],
  ) {
    // Zero is the same on both scales, and is often left without a format.
    const telling = head.filter(({ unit, text }) => unit === '%' || Number(text) !== 0)
    if (telling.length > 0) this.#isInPercent = telling.every(({ unit }) => unit === '%')
  }

  /** Returns the cell on the column's scale. */
  add(cell: NativeCell, line: number): NativeCell {
    const { unit, text } = cell
    if (text === '0') return cell
    this.#isInPercent ??= unit === '%'
    if (unit === '%') {
      this.#percent ??= { cell, line }
      this.#lead++
    } else {
      this.#other ??= { cell, line }
      this.#lead--
      this.#hasLarge ||= Math.abs(Number(text)) > MOST_POINTS
      if (unit && !this.#currencies.has(unit)) this.#currencies.set(unit, { cell, line })
    }
    return this.#scaled(cell)
  }

  #scaled(cell: NativeCell): NativeCell {
    return this.#isInPercent ? inPercent(cell) : cell
  }

  #described({ cell, line }: Example): ShownCell {
    const shown = cell.unit === '%' ? `${inPercent(cell).text}%` : `${cell.unit ?? ''} ${cell.text}`.trim()
    return { shown: `${columnLetters(this.column)}${line} (${shown})`, stored: this.#scaled(cell).text }
  }

  get shown(): ShownUnit {
    const currencies = [...this.#currencies]
    const [[currency] = []] = currencies
    const [a, b] = currencies.length > 1 ? currencies.map(([, example]) => example) : [this.#percent, this.#other]
    // A bare `$` is whatever money the writer's system had.
    const unit = this.#isInPercent ? '%' : currencies.length === 1 && currency !== '$' ? currency : undefined
    const usual = this.#isInPercent ? this.#percent : (currencies[0]?.[1] ?? this.#other)
    const example = usual && this.#described(usual)
    if (!a || !b) return { unit, example }
    // Among larger amounts, as in a table with an indicator on each row, a few shares are the fractions that Excel has.
    const isAmbiguous = currencies.length > 1 || this.#isInPercent === true || this.#lead >= 0 || !this.#hasLarge
    return { unit, example, mixture: mixtureOf(this.#described(a), this.#described(b), isAmbiguous) }
  }
}
