// Finds the rows that are named as totals and add up. A company called TOTAL is named so, and does not.

import { groupBy, sumOf } from '../../../platform/index.js'
import { amountsOf, digitsOf, isSubtotal, type Row, textOf } from './cells.js'
import type { Frame } from './frame.js'
import { Margins } from './margins.js'
import { Sums } from './sums.js'
import { BARE_TOTAL, groupNamedBy, isPlainTotalLabel, isTotalLabel, mayBeTotalLabel, SUBTOTAL } from './total-labels.js'
import { isPlaceCodeName } from './total-signs.js'
import { type Candidate, type Item, labelOf, Trials } from './total-trials.js'
import { type Namesakes, type Unproved, unprovedAmong } from './unproved-totals.js'

/** Past these, totals are only compared with the rows beside them, and then only all together. */
export const MOST_KEPT_CELLS = 1_000_000
const MOST_CANDIDATE_CELLS = 1_000_000
/** In a larger table, a total lies beside its rows or is not found. */
export const MOST_GROUPED_CELLS = MOST_KEPT_CELLS + MOST_CANDIDATE_CELLS
const MOST_GROUPINGS = 16
const MOST_IN_A_RUN = 16
const MOST_NAMELESS = 1000

/** Small and round numbers add up by chance, and are equal more often still. */
const hasTellingNumber = ({ row }: Candidate): boolean => digitsOf(textOf(row.cells.findLast(amountsOf))) > 2

/** For or against the rows of its name. */
function voteOf(candidate: Candidate): number {
  const { row, labels, isTotal, isOfOnePart } = candidate
  if (!isTotal) return -1
  if (hasTellingNumber(candidate) || labels.length === 0 || labels.some((at) => SUBTOTAL.test(textOf(row.cells[at]))))
    return 1
  return isOfOnePart ? 0.1 : 0.9
}

export interface FoundTotals extends Unproved {
  readonly rows: readonly Row[]
  /** They are totals by all signs, in a table too large to try each of them. */
  readonly unchecked: readonly Row[]
  /** The last block's only `Total`, where it adds up all the rows above it. */
  readonly grand?: Row
}

export class Totals {
  /** For each block, in order: the candidates, and the sums of the rows between them. */
  readonly #blocks: Item[][] = [[]]
  readonly #candidates: Candidate[] = []
  readonly #width: number
  readonly #trials: Trials
  #details: { row: Row; block: number }[] | undefined = []
  /** It waits until it is known whether it is the last. */
  #held: Row | undefined
  #isCrowded = false
  readonly #margins: Margins

  constructor(private readonly frame: Frame) {
    this.#width = frame.names.length
    this.#trials = new Trials(frame)
    this.#margins = new Margins(this.#width)
  }

  #labelsOf(row: Row, isLast: boolean): number[] {
    let labels = this.#trials.placesOf(row)
    for (let column = 0; column < row.cells.length; column++) {
      const cell = row.cells[column]
      if (typeof cell !== 'string' || cell.length < 3) continue
      const text = cell.trim()
      if (isTotalLabel(text) || (isLast && mayBeTotalLabel(text))) labels = labels.concat(column)
    }
    return labels
  }

  #followsParts(row: Row, above: Item | undefined): boolean {
    return above instanceof Sums && above.areTotalledBy(row, (at) => Boolean(this.#trials.isKey[at]))
  }

  #place(row: Row, isLast: boolean): void {
    const block = this.#blocks.length - 1
    const items = this.#blocks[block] as Item[]
    const labels = this.#labelsOf(row, isLast)
    const isNameless = !textOf(row.cells[0]) && row.cells.every((cell) => !textOf(cell) || amountsOf(cell))
    // Under merged names, most rows may have none.
    const isPlaced =
      labels.length > 0 ||
      (isNameless &&
        (isLast || this.#isCrowded || this.#candidates.length < MOST_NAMELESS || this.#followsParts(row, items.at(-1))))
    const isUnnamed = !isPlaced && row.cells.some(isSubtotal)
    if (isUnnamed)
      labels.push(...[...row.cells.keys()].filter((at) => textOf(row.cells[at]) && !isSubtotal(row.cells[at])))
    if ((isPlaced || isUnnamed) && row.cells.some(amountsOf)) {
      const isAtEdge = isLast || items.length === 0
      const candidate = { row, block, labels, isAtEdge, isLast, isUnnamed, isTotal: false }
      const names = labels.map((at) => textOf(row.cells[at]))
      const isMargin = names.every((name) => isPlainTotalLabel(name) || !isTotalLabel(name) || /\stotal$/i.test(name))
      if (isMargin) this.#margins.add(row, labels)
      this.#isCrowded ||= this.#candidates.length * this.#width > MOST_CANDIDATE_CELLS
      for (const list of this.#isCrowded ? [] : [items, this.#candidates]) list.push(candidate)
      if (isMargin || !this.#isCrowded) return
    }
    this.#trials.note(row)
    if (!(items.at(-1) instanceof Sums)) items.push(new Sums(this.#width))
    ;(items.at(-1) as Sums).add(row)
    if (this.#details && this.#details.push({ row, block }) * this.#width > MOST_KEPT_CELLS) this.#details = undefined
  }

  add(row: Row): void {
    if (this.#held) this.#place(this.#held, false)
    this.#held = row
  }

  #sumsOf(items: readonly Item[]): Sums {
    return items.reduce<Sums>((all, item) => (item instanceof Sums ? all.merge(item) : all), new Sums(this.#width))
  }

  /** Of its rows so far that are not named as totals. */
  sumsOfBlock(): Sums {
    const [sums, held] = [this.#sumsOf(this.#blocks.at(-1) ?? []), this.#held]
    return held && this.#labelsOf(held, false).length === 0 ? sums.add(held) : sums
  }

  endBlock(): void {
    if (this.#held) this.#place(this.#held, true)
    this.#held = undefined
    this.#blocks.push([])
  }

  /** Each against the rows that come before it, back to the last candidate, and to the last that was not yet a total. */
  #sweep(items: readonly Item[]): void {
    const none = new Sums(this.#width)
    let [near, far] = [none, new Sums(this.#width)]
    for (const item of items) {
      if (item instanceof Sums) {
        near = item
        far.merge(item)
        continue
      }
      const wasTotal = item.isTotal
      for (const sums of wasTotal ? [] : [near, far]) this.#trials.try(item, sums)
      // It may have added up from the other side, if two groups are equal.
      item.isSure ||= item.isTotal && isTotalLabel(labelOf(item)) && near.share(groupNamedBy(labelOf(item)))
      near = none
      if (!wasTotal) far = new Sums(this.#width)
    }
  }

  /** The grand total adds up without this row, and would not with it. */
  #isLeftOut(candidate: Candidate): boolean {
    const items = this.#blocks[candidate.block] as Item[]
    return [items[0], items.at(-1)].some((grand) => {
      if (!grand || grand instanceof Sums || grand === candidate || !grand.isTotal || !grand.isSure) return false
      const [without, within] = [
        { ...grand, isTotal: false },
        { ...grand, isTotal: false },
      ]
      const sums = this.#trials.sumsBeside(grand, items)
      this.#trials.try(without, sums)
      this.#trials.try(within, sums.add(candidate.row))
      return without.isTotal && !within.isTotal
    })
  }

  #tryGrandTotals(items: readonly Item[]): void {
    const left = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isTotal)
    for (const candidate of new Set([left.at(-1), left[0]]))
      if (candidate) this.#trials.try(candidate, this.#trials.sumsBeside(candidate, items))
  }

  /** Against each run of subtotals, as `Centro-Sul` is of three regions. */
  #tryRuns(items: readonly Item[]): void {
    const all = items.filter((item): item is Candidate => !(item instanceof Sums))
    const found = all.length <= MOST_IN_A_RUN ? all.filter(({ isTotal }) => isTotal) : []
    for (const start of found.keys()) {
      const sums = new Sums(this.#width)
      for (const { row } of found.slice(start)) {
        sums.add(row)
        for (const candidate of all)
          if (sums.rows > 1 || this.#trials.isPlace(candidate)) this.#trials.try(candidate, sums)
      }
    }
  }

  /** Against the rows, wherever they are, that share its other texts and codes: `SP;Total` against every `SP`. */
  #tryGroups(some: readonly Candidate[], ignored: readonly boolean[] = []): void {
    const isLabel = (at: number): boolean => !ignored[at] && Boolean(this.#trials.isKey[at] || !this.frame.measures[at])
    const keysOf = ({ row: { cells }, labels }: Candidate): number[] =>
      [...cells.keys()].filter((at) => !labels.includes(at) && textOf(cells[at]) && isLabel(at))
    const groupings = groupBy(
      some.filter(({ isTotal, inGroup }) => !isTotal && (ignored.length === 0 || !inGroup)),
      (each) => String(keysOf(each)),
    )
    for (const candidates of [...groupings.values()].slice(0, MOST_GROUPINGS)) {
      const columns = keysOf(candidates[0])
      const keyOf = ({ row, block }: { row: Row; block: number }): string =>
        `${block} ${columns.map((at) => textOf(row.cells[at])).join('\t')}`
      const sums = new Map(candidates.map((each) => [keyOf(each), new Sums(this.#width)]))
      for (const detail of this.#details ?? []) sums.get(keyOf(detail))?.add(detail.row)
      const areApart = new Set(candidates.map((each) => `${keyOf(each)}\t${labelOf(each)}`)).size === candidates.length
      for (const candidate of candidates) this.#trials.try(candidate, sums.get(keyOf(candidate)) as Sums, areApart)
    }
  }

  #find(): Candidate[] {
    const candidates = this.#candidates
    const found = (): Candidate[] => candidates.filter(({ isTotal }) => isTotal)
    const places = candidates.filter((each) => this.#trials.isPlace(each))
    for (const each of candidates) {
      // Under a filter it does not add up.
      each.isTotal = !each.isUnnamed && each.row.cells.some(isSubtotal)
      each.isSure ||= each.isTotal
    }
    for (let before = -1; before < found().length && found().length < candidates.length; ) {
      before = found().length
      for (const items of this.#blocks) for (const order of [items, items.toReversed()]) this.#sweep(order)
      if (before === 0) this.#tryGroups(candidates)
      if (before === 0) this.#tryGroups(places, this.frame.names.map(isPlaceCodeName))
      for (const items of this.#blocks) this.#tryRuns(items)
      for (const items of [...this.#blocks, this.#blocks.flat()]) this.#tryGrandTotals(items)
    }
    const chances = this.#chancesAmong(found())
    for (const each of chances) each.isBarred = true
    return chances.length > 0 ? this.#find() : found()
  }

  /** Those that add up with nothing else to show that they are totals. */
  #chancesAmong(found: readonly Candidate[]): Candidate[] {
    const echoes = found.filter(({ isEcho }) => isEcho)
    const hasNamelessSum = found.some(({ labels, isEcho }) => labels.length === 0 && !isEcho)
    if (echoes[0] && !hasNamelessSum && !this.#isLeftOut(echoes[0])) return echoes
    const [unsure, ...others] = found.filter(({ isSure, isEcho, isAtEdge }) => !isSure && (!isEcho || isAtEdge))
    if (!unsure || unsure.isEcho) return []
    // `Colesterol total` is ordered as often as `Colesterol HDL`, so two that repeat a row do not vouch for each other.
    if (others.length > 0 && ![unsure, ...others].every(({ isOfOnePart }) => isOfOnePart)) return []
    const isLike = (each: Candidate): boolean =>
      this.#trials.isPlace(unsure) ? this.#trials.isPlace(each) : !each.isOfOnePart && labelOf(each) === labelOf(unsure)
    const hasLikes = found.filter(isLike).length > 1
    return hasLikes || this.#isLeftOut(unsure) ? [] : [unsure, ...others]
  }

  /** Subtotals share out the rows. A few small counts with no name add up by chance, each to the rows beside it. */
  #spanBlock(nameless: readonly Candidate[]): boolean {
    const { rows } = this.#sumsOf(this.#blocks[nameless[0]?.block ?? 0] ?? [])
    const isProved = (each: Candidate): boolean => hasTellingNumber(each) || each.row.cells.some(isSubtotal)
    return nameless.some(isProved) || 2 * sumOf(nameless, ({ parts = 0 }) => parts) >= rows
  }

  #grandTotal(): Row | undefined {
    const items = this.#blocks.at(-2) ?? []
    const isGrand = (item: Item): item is Candidate =>
      !(item instanceof Sums) && BARE_TOTAL.test(labelOf(item)) && !SUBTOTAL.test(labelOf(item))
    const [grand, ...others] = items.filter(isGrand)
    if (!grand?.isTotal || others.length > 0) return undefined
    const { rows } = this.#sumsOf(items.slice(0, items.indexOf(grand)))
    return rows > 1 && grand.parts === rows ? grand.row : undefined
  }

  /** After the last block has ended. */
  close(): FoundTotals {
    const candidates = this.#candidates
    const isKey = (at: number): boolean => Boolean(this.frame.isLabel[at])
    const margins =
      this.#details && !this.#isCrowded ? [] : this.#margins.over(this.#sumsOf(this.#blocks.flat()), isKey)
    if (this.#isCrowded) return { rows: [], doubtful: [], likely: undefined, unchecked: margins }
    const found = this.#find().length
    const groups = [...groupBy(candidates, (each) => `${each.block} ${labelOf(each)}`).values()].map(
      (alike): Namesakes => {
        const [label, telling] = [labelOf(alike[0]), alike.filter(({ isTotal, isVoid }) => isTotal || !isVoid)]
        const wrong = telling.filter(({ isTotal }) => !isTotal)
        // Among many rows of one name, a few add up by chance. Those of zeros go as the others do.
        const areTotals =
          telling.length > 0
            ? sumOf(telling, voteOf) >= 0 && (label !== '' || this.#spanBlock(telling))
            : BARE_TOTAL.test(label) || (found > 0 && alike.every(({ isWellNamed }) => isWellNamed))
        for (const each of alike) each.isTotal = areTotals && (each.isTotal || Boolean(each.isVoid))
        // TabNet's totals of means and rates are no sums.
        if (this.frame.publisher === 'tabnet' && /^total$/i.test(label)) for (const each of alike) each.isTotal = true
        return { alike, mostlyAddUp: 2 * wrong.length <= telling.length }
      },
    )
    const { means, ...unproved } = unprovedAmong(
      { candidates, groups, blocks: this.#blocks, hasTotals: found > 0 },
      this.#trials,
    )
    const rows = candidates
      .filter(({ isTotal }) => isTotal)
      .map(({ row }) => row)
      .concat(means)
    const proved = new Set(rows.map(({ line }) => line))
    const unchecked = margins.filter(({ line }) => !proved.has(line))
    return { rows, unchecked, grand: this.#grandTotal(), ...unproved }
  }
}
