// A label that is merged over several rows belongs to each of them. An amount stays in the first, so that no sum doubles.
import { amountsOf } from '../report/cells.js'
import { isKeyName, isTaxIdName } from '../report/total-signs.js'
import { isFilled, type Merge, type SheetCell, type SheetRow, shownText } from './workbook.js'

export class MergedLabels {
  /** Those that no row has reached yet, the highest last. */
  readonly #ahead: Merge[]
  #open: { readonly merge: Merge; readonly label: SheetCell }[] = []
  /** The merged cells whose value only their first row has. */
  readonly unfilled: Merge[] = []

  /** `names` are by the sheet's column. Without them, nothing is taken for a label. */
  constructor(
    merges: readonly Merge[],
    private readonly names: ReadonlyMap<number, string> | undefined,
  ) {
    this.#ahead = merges.toSorted((one, other) => other.top - one.top)
  }

  #isLabel(cell: SheetCell, column: number): boolean {
    const name = this.names?.get(column) ?? ''
    if (!this.names || (typeof cell === 'object' && cell.kind === 'flawed')) return false
    // A number in the table's first column is a code or a year.
    const [first] = this.names.keys()
    return !amountsOf(shownText(cell)) || isKeyName(name) || isTaxIdName(name) || column === first
  }

  /** Takes the rows in order. */
  fill(row: SheetRow): SheetRow {
    if (this.#ahead.length + this.#open.length === 0) return row
    const cells = [...row.cells]
    this.#open = this.#open.filter(({ merge }) => merge.bottom >= row.line)
    for (const { merge, label } of this.#open) cells[merge.left] = label
    while ((this.#ahead.at(-1)?.top ?? Infinity) <= row.line) {
      const merge = this.#ahead.pop() as Merge
      if (merge.top < row.line || !isFilled(cells[merge.left])) continue
      if (this.#isLabel(cells[merge.left], merge.left)) this.#open.push({ merge, label: cells[merge.left] })
      else this.unfilled.push(merge)
    }
    return { ...row, cells }
  }
}
