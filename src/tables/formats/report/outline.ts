// TabNet lists a group above its parts, which it indents with dots.
import { type Row, textOf } from './cells.js'
import { Sums } from './sums.js'

const isLabel = (column: number): boolean => column === 0

export class Outline {
  /** The groups that their parts add up to. */
  readonly totals: Row[] = []
  /** Those that they do not, and the first of them that is no mean either. */
  readonly doubtful: Row[] = []
  likely: Row | undefined
  readonly #open: { readonly row: Row; readonly depth: number; parts?: Sums }[] = []

  /** Closes the groups that are at least this deep. */
  close(depth = 0): void {
    while ((this.#open.at(-1)?.depth ?? -1) >= depth) {
      const { row, parts } = this.#open.pop() as { row: Row; parts?: Sums }
      if (parts?.areTotalledBy(row, isLabel)) this.totals.push(row)
      else if (parts) {
        this.doubtful.push(row)
        const likeness = parts.likenessOf(row, isLabel)
        if (likeness === 'close' || likeness === 'above' || parts.reachOf(row, isLabel)) this.likely ??= row
      }
    }
  }

  add(row: Row): void {
    const depth = /^\.+(?= )/.exec(textOf(row.cells[0]))?.[0].length ?? 0
    this.close(depth)
    const group = this.#open.at(-1)
    if (group) group.parts = (group.parts ?? new Sums(row.cells.length)).add(row)
    this.#open.push({ row, depth })
  }
}
