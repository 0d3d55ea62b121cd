// Finds all the rows of a table that sum up others. What has no total's name is set aside first, so that the totals add up.
import { amountsOf, isSubtotal, type Row } from './cells.js'
import type { Frame } from './frame.js'
import { firstGroupIn, hidesLevel } from './nested.js'
import { widerPlacesIn } from './places.js'
import { type Rollup, rollupsAmong } from './rollups.js'
import { type Footer, footerOf, footerStart } from './statistics.js'
import { isKeyName } from './total-signs.js'
import { type FoundTotals, MOST_KEPT_CELLS, Totals } from './totals.js'

const MOST_FOOTER_ROWS = 12
/** Once a long block's first rows have shown its ways, rows that wait only cost memory. */
const LATEST_ROWS = 500

export interface Summaries extends FoundTotals {
  /** The few rows under the grand total, which does not count them. */
  readonly strays: readonly Row[]
}

export class SummaryRows {
  readonly #totals: Totals
  readonly #isKey: readonly boolean[]
  /** The block's latest rows, as many as memory allows. */
  #waiting: Row[] = []
  /** The table's first rows, in which groups are looked for. */
  #first: readonly Row[] | undefined
  /** What its first rows showed, while a long block goes on. */
  #known: readonly Rollup[] | undefined
  #last: readonly Row[] = []
  readonly #found: Row[] = []
  readonly #doubtful: Row[] = []
  readonly #unchecked: Row[] = []
  readonly #footers: Footer[] = []

  constructor(private readonly frame: Frame) {
    this.#totals = new Totals(frame)
    this.#isKey = frame.names.map(isKeyName)
  }

  #pass(rows: readonly Row[], isWhole: boolean): void {
    const rollups = this.#known ?? rollupsAmong(rows, this.frame.isLabel)
    const [found, doubtful] = [
      new Set(rollups.flatMap((each) => each.totals)),
      new Set(rollups.flatMap((each) => each.doubtful)),
    ]
    // A formula or a region's name may still prove it.
    const { places } = this.frame
    const isPlace = ({ cells }: Row): boolean => places !== undefined && widerPlacesIn(cells, places).length > 0
    this.#first ??= rows.some((row) => hidesLevel(row, this.frame.isLabel)) ? rows : []
    if (!isWhole) this.#known = rollups
    for (const row of rows) {
      if (!isWhole && rollups.some(({ hasItsBlanks }) => hasItsBlanks(row))) this.#unchecked.push(row)
      else if (found.has(row)) this.#found.push(row)
      else if (doubtful.has(row) && !isPlace(row) && !row.cells.some(isSubtotal)) this.#doubtful.push(row)
      else this.#totals.add(row)
    }
  }

  add(row: Row): void {
    const count = this.#waiting.push(row)
    if (count * this.frame.names.length > MOST_KEPT_CELLS)
      this.#pass(this.#waiting.splice(0, count - MOST_FOOTER_ROWS), false)
    else if (this.#known && count > 2 * LATEST_ROWS) this.#pass(this.#waiting.splice(0, LATEST_ROWS), false)
  }

  endBlock(): void {
    this.#last = this.#waiting.slice(-MOST_FOOTER_ROWS)
    const rows = this.#waiting.splice(footerStart(this.#waiting))
    this.#pass(this.#waiting, this.#known === undefined)
    const isKey = (column: number): boolean => Boolean(this.#isKey[column])
    const footer = footerOf(rows, this.#totals.sumsOfBlock(), isKey, this.#known ? undefined : this.#waiting)
    for (const row of rows) if (!footer.statistics.includes(row)) this.#totals.add(row)
    this.#footers.push(footer)
    this.#totals.endBlock()
    this.#waiting = []
    this.#known = undefined
  }

  close(): Summaries {
    this.endBlock()
    const totals = this.#totals.close()
    const [proved, unproved] = [new Set(totals.rows), new Set(totals.likely ? totals.doubtful : [])]
    for (const { totals, statistics, isShown } of this.#footers) {
      if (totals.some((row) => proved.has(row))) this.#found.push(...statistics)
      // With no total beside it, `Média` may be a size whose number happens to be the mean.
      else if (isShown || totals.some((row) => unproved.has(row))) this.#doubtful.push(...statistics)
    }
    const [rows, doubtful] = [totals.rows.concat(this.#found), totals.doubtful.concat(this.#doubtful)]
    const unchecked = totals.unchecked.concat(this.#unchecked)
    const gone = new Set([rows, doubtful, unchecked].flat().map(({ line }) => line))
    const left = this.#first?.filter(({ line }) => !gone.has(line)) ?? []
    const group = totals.group ?? firstGroupIn(left, this.frame.isLabel)
    const grandAt = totals.grand ? this.#last.indexOf(totals.grand) : -1
    const strays = this.#last.filter(
      (row, at) => grandAt >= 0 && at > grandAt && !gone.has(row.line) && row.cells.some(amountsOf),
    )
    return { ...totals, rows, doubtful, strays, unchecked, likely: totals.likely ?? this.#doubtful[0], group }
  }
}
