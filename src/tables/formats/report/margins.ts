// In a table too large to try each total against its own rows, all the totals of one column are tried against all the rows.
import type { Row } from './cells.js'
import { Sums } from './sums.js'

/** A column may have subtotals, those of larger groups, and the grand total. */
const MOST_LEVELS = 3
const LEAST_ROWS = 20
const NO_CELLS: Row['cells'] = []

export class Margins {
  /** By the columns that name them. Only the first keeps its cells. */
  readonly #margins = new Map<string, { readonly sums: Sums; readonly rows: Row[] }>()

  constructor(private readonly width: number) {}

  add(row: Row, labels: readonly number[]): void {
    const margin = this.#margins.get(String(labels)) ?? { sums: new Sums(this.width), rows: [] }
    this.#margins.set(String(labels), margin)
    margin.sums.add(row)
    margin.rows.push(margin.rows.length === 0 ? row : { line: row.line, cells: NO_CELLS })
  }

  /** The totals that together count these rows again. */
  over(rows: Sums, isSkipped: (column: number) => boolean): Row[] {
    const all = [...this.#margins.values()]
    const found = all.filter(({ sums }) => sums.rows >= LEAST_ROWS && sums.areMultipleOf(rows, MOST_LEVELS, isSkipped))
    // Beside those, a few more are totals of totals.
    return found.length === 0
      ? []
      : all.flatMap((each) => (found.includes(each) || each.rows.length < LEAST_ROWS ? each.rows : []))
  }
}
