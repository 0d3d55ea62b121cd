// Finds the rows that are named as totals and add up. A company called TOTAL is named so, and does not.

import { groupBy, sumOf } from '../../../platform/index.js'
import { amountsOf, filledIn, isSubtotal, isValue, type Row, textOf, withoutFootnote } from './cells.js'
import type { Frame } from './frame.js'
import { periodIn } from './long.js'
import { isCountry, widerPlacesIn } from './places.js'
import { type Reach, Sums } from './sums.js'
import {
  groupNamedBy,
  isAlsoFirmLabel,
  isOnlyTotalLabel,
  isPeriodTotalLabel,
  isPlainTotalLabel,
  isSummingLabel,
  isTotalLabel,
  mayBeTotalLabel,
} from './total-labels.js'
import { isFirmName, isKeyName, isTaxIdName } from './total-signs.js'

/** Past these, totals are only compared with the rows beside them, and then not at all. */
const MOST_KEPT_CELLS = 1_000_000
const MOST_CANDIDATE_CELLS = 1_000_000
/** In a larger table, a total lies beside its rows or is not found. */
export const MOST_GROUPED_CELLS = MOST_KEPT_CELLS + MOST_CANDIDATE_CELLS
const MOST_GROUPINGS = 16
const MOST_IN_A_RUN = 16
const MOST_NAMELESS = 1000
const SUBTOTAL = /^\W*sub/i
const YEAR_NAME = /^(ano|year|exerc[ií]cio)$/i
const BARE_TOTAL = /^\W*(sub.?|grand )?tota(l|is)( geral)?\W*$|^sub.?total/i

interface Candidate {
  readonly row: Row
  readonly block: number
  /** The columns that name it as a total. */
  readonly labels: readonly number[]
  /** The first or the last row of its block. */
  readonly isAtEdge: boolean
  /** Its formula made it a candidate, and its labels are those of its group. */
  readonly isUnnamed: boolean
  isTotal: boolean
  /** Its name or its place leaves no doubt, once it adds up. */
  isSure?: boolean
  /** It added up by chance. */
  isBarred?: boolean
  /** It has no name, and only repeats one row, as an instalment under a merged name would. */
  isEcho?: boolean
  /** Whatever its name, its numbers are those of one row. */
  isOfOnePart?: boolean
  /** Its name is a total's alone, or that of its rows' group. */
  isWellNamed?: boolean
  /** Zeros under zeros, which prove nothing either way. */
  isVoid?: boolean
  /** It may be a total of rows that are rounded, hidden or left out. */
  isLikely?: boolean
  /** How it stands to the rows that it does not add up to. */
  reaches?: Set<Reach>
  /** It leaves blank what those rows fill. */
  isSparse?: boolean
}

const labelOf = ({ row, labels }: Candidate): string =>
  labels.map((at) => withoutFootnote(textOf(row.cells[at]))).join()

const isClose = ({ reaches }: Candidate): boolean => Boolean(reaches?.has('close'))
const isAtLeastSum = (each: Candidate): boolean => isClose(each) || Boolean(each.reaches?.has('over'))
const areMostly = (some: readonly Candidate[], test: (each: Candidate) => boolean): boolean =>
  2 * some.filter((each) => each.isTotal || each.isVoid || test(each)).length > some.length

/** For or against the rows of its name. Small and round numbers add up by chance, and are equal more often still. */
function voteOf({ row, labels, isTotal, isOfOnePart }: Candidate): number {
  if (!isTotal) return -1
  const last = textOf(row.cells.findLast(amountsOf))
  const isTelling = last.replace(/\D/g, '').replace(/^0+|0+$/g, '').length > 2
  if (isTelling || labels.length === 0 || labels.some((at) => SUBTOTAL.test(textOf(row.cells[at])))) return 1
  return isOfOnePart ? 0.1 : 0.9
}

export interface FoundTotals {
  readonly rows: readonly Row[]
  /** The rows that are named as totals, where those are expected, and do not add up. */
  readonly doubtful: readonly Row[]
  /** The first of them that is more like a total than like a row. */
  readonly likely: Row | undefined
  /** One that is half of the other rows, which then hold subtotals that nothing names. */
  readonly halved?: Row
  /** The first that is named as a total, where there are too many to check. */
  readonly unchecked?: Row
}

export class Totals {
  /** For each block, in order: the candidates, and the sums of the rows between them. */
  readonly #blocks: (Candidate | Sums)[][] = [[]]
  readonly #candidates: Candidate[] = []
  readonly #isKey: readonly boolean[]
  readonly #isFirm: readonly boolean[]
  readonly #years: readonly number[]
  readonly #taxIds: readonly number[]
  readonly #width: number
  #details: { row: Row; block: number }[] | undefined = []
  /** It waits until it is known whether it is the last. */
  #held: Row | undefined
  #isCrowded = false

  constructor(private readonly frame: Frame) {
    this.#width = frame.names.length
    this.#isKey = frame.names.map(isKeyName)
    this.#isFirm = frame.names.map((name) => !frame.publisher && isFirmName(name))
    this.#taxIds = frame.names.flatMap((name, at) => (isTaxIdName(name) ? at : []))
    this.#years = frame.names.flatMap((name, at) => (YEAR_NAME.test(name.trim()) ? at : []))
  }

  #placesOf({ cells }: Row): number[] {
    return this.frame.places ? widerPlacesIn(cells, this.frame.places) : []
  }

  #labelsOf(row: Row, isLast: boolean): number[] {
    const labels = this.#placesOf(row)
    for (const [column, cell] of row.cells.entries()) {
      if (typeof cell !== 'string' || cell.length < 3) continue
      if (isTotalLabel(cell.trim()) || (isLast && mayBeTotalLabel(cell.trim()))) labels.push(column)
    }
    return labels
  }

  #place(row: Row, isLast: boolean): void {
    const block = this.#blocks.length - 1
    const items = this.#blocks[block] as (Candidate | Sums)[]
    const labels = this.#labelsOf(row, isLast)
    const isNameless =
      items.length > 0 && !textOf(row.cells[0]) && row.cells.every((cell) => !textOf(cell) || amountsOf(cell))
    const isPlaced = labels.length > 0 || (isNameless && (isLast || this.#candidates.length < MOST_NAMELESS))
    const isUnnamed = !isPlaced && row.cells.some(isSubtotal)
    if (isUnnamed)
      labels.push(...[...row.cells.keys()].filter((at) => textOf(row.cells[at]) && !isSubtotal(row.cells[at])))
    if ((isPlaced || isUnnamed) && row.cells.some(amountsOf)) {
      const isAtEdge = isLast || items.length === 0
      const candidate = { row, block, labels, isAtEdge, isUnnamed, isTotal: false }
      this.#isCrowded ||= this.#candidates.length * this.#width > MOST_CANDIDATE_CELLS
      for (const list of this.#isCrowded ? [] : [items, this.#candidates]) list.push(candidate)
      if (!this.#isCrowded) return
    }
    if (!(items.at(-1) instanceof Sums)) items.push(new Sums(this.#width))
    ;(items.at(-1) as Sums).add(row)
    if (this.#details && this.#details.push({ row, block }) * this.#width > MOST_KEPT_CELLS) this.#details = undefined
  }

  add(row: Row): void {
    if (this.#held) this.#place(this.#held, false)
    this.#held = row
  }

  endBlock(): void {
    if (this.#held) this.#place(this.#held, true)
    this.#held = undefined
    this.#blocks.push([])
  }

  #isPlace({ row }: Candidate): boolean {
    return this.#placesOf(row).length > 0
  }

  #mayBeFirm({ labels, isSparse }: Candidate): boolean {
    return !isSparse && labels.some((at) => this.#isFirm[at])
  }

  #taxIdOf({ row }: Candidate): string | undefined {
    return this.#taxIds.map((at) => textOf(row.cells[at])).find((text) => /^[\d./-]{11,18}$/.test(text))
  }

  /** Under a table of one row, with blanks in the place of two or more of its cells. */
  #repeatsOnlyRow({ row, isAtEdge }: Candidate): boolean {
    const [only, ...others] = this.#details?.slice(0, 2) ?? []
    return (
      isAtEdge && only !== undefined && others.length === 0 && filledIn(only.row).length >= filledIn(row).length + 2
    )
  }

  #try(candidate: Candidate, sums: Sums): void {
    const { row, labels } = candidate
    const names = labels.map((at) => textOf(row.cells[at]))
    const isOfOnlyRow = labels.length === 0 && this.#repeatsOnlyRow(candidate)
    if (candidate.isTotal || candidate.isBarred || sums.rows === 0) return
    if (this.#years.some((at) => sums.areOfOtherYear(at, textOf(row.cells[at]), candidate.isAtEdge))) return
    const taxId = this.#taxIdOf(candidate)
    if (taxId && !sums.share(taxId)) return
    // A report's own total may say when it was closed, and how many rows it has. A payment called `Total` has a date too.
    const isOwn =
      names.some(isPeriodTotalLabel) ||
      (candidate.isAtEdge && names.some((name) => BARE_TOTAL.test(name)) && (sums.rows > 2 || labels[0] === 0))
    const isAboutRows = (text: string): boolean =>
      amountsOf(text) ? text === String(sums.rows) && sums.rows > 1 : isValue(text) || periodIn(text)?.rest === ''
    // A wider place has its own level and abbreviation beside its name.
    const isPlace = this.#isPlace(candidate)
    const lastAmount = row.cells.findLastIndex(amountsOf)
    const isSkipped = (column: number): boolean =>
      labels.includes(column) ||
      Boolean(this.#isKey[column]) ||
      (isPlace && !this.frame.measures[column]) ||
      (isOwn && column !== lastAmount && isAboutRows(textOf(row.cells[column])))
    // Beside a blank state, it may as well be a row whose state is unknown.
    const { column = -1, hasStates = false } = this.frame.places ?? {}
    const isAmongPlaces = isPlace && labels.includes(column)
    candidate.isTotal = sums.areTotalledBy(row, isSkipped, isAmongPlaces && hasStates)
    const likeness = candidate.isAtEdge || (isAmongPlaces && hasStates) ? sums.likenessOf(row, isSkipped) : undefined
    const reach = candidate.isTotal ? undefined : sums.reachOf(row, isSkipped)
    if (reach) candidate.reaches = (candidate.reaches ?? new Set<Reach>()).add(reach)
    candidate.isSparse ||= reach !== undefined && sums.areFullerThan(row)
    candidate.isLikely ||=
      likeness === 'close' ||
      (likeness === 'above' && !this.#mayBeFirm(candidate)) ||
      (reach === 'close' && candidate.isAtEdge)
    candidate.isVoid ||= sums.areZerosOf(row, isSkipped)
    candidate.isEcho = labels.length === 0 && sums.rows === 1 && !isOfOnlyRow
    candidate.isOfOnePart = !isPlace && sums.haveOneAddend(isSkipped)
    const isWellNamed = !isPlace && names.some((name) => isPlainTotalLabel(name) || sums.share(groupNamedBy(name)))
    candidate.isWellNamed ||= isWellNamed
    candidate.isSure =
      candidate.isUnnamed ||
      isOfOnlyRow ||
      isAmongPlaces ||
      isWellNamed ||
      ((isPlace || candidate.isAtEdge) && sums.rows > 1)
  }

  /** Each against the rows that come before it, back to the last candidate, and to the last that was not yet a total. */
  #sweep(items: readonly (Candidate | Sums)[]): void {
    let [near, far] = [new Sums(this.#width), new Sums(this.#width)]
    for (const item of items) {
      if (item instanceof Sums) {
        near = item
        far.merge(item)
        continue
      }
      const wasTotal = item.isTotal
      for (const sums of wasTotal ? [] : [near, far]) this.#try(item, sums)
      near = new Sums(this.#width)
      if (!wasTotal) far = new Sums(this.#width)
    }
  }

  /** All the rows but this one, those that are only named as totals among them. */
  #sumsBeside(candidate: Candidate, items: readonly (Candidate | Sums)[]): Sums {
    const sums = new Sums(this.#width)
    for (const item of items) {
      if (item instanceof Sums) sums.merge(item)
      else if (item !== candidate && !item.isTotal) sums.add(item.row)
    }
    return sums
  }

  /** The grand total adds up without this row, and would not with it. */
  #isLeftOut(candidate: Candidate): boolean {
    const items = this.#blocks[candidate.block] as (Candidate | Sums)[]
    return [items[0], items.at(-1)].some((grand) => {
      if (!grand || grand instanceof Sums || grand === candidate || !grand.isTotal || !grand.isSure) return false
      const [without, within] = [
        { ...grand, isTotal: false },
        { ...grand, isTotal: false },
      ]
      const sums = this.#sumsBeside(grand, items)
      this.#try(without, sums)
      this.#try(within, sums.add(candidate.row))
      return without.isTotal && !within.isTotal
    })
  }

  #tryGrandTotals(items: readonly (Candidate | Sums)[]): void {
    const left = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isTotal)
    for (const candidate of new Set([left.at(-1), left[0]]))
      if (candidate) this.#try(candidate, this.#sumsBeside(candidate, items))
  }

  /** Against each run of subtotals, as `Centro-Sul` is of three regions. */
  #tryRuns(items: readonly (Candidate | Sums)[]): void {
    const all = items.filter((item): item is Candidate => !(item instanceof Sums))
    const found = all.length <= MOST_IN_A_RUN ? all.filter(({ isTotal }) => isTotal) : []
    for (const start of found.keys()) {
      const sums = new Sums(this.#width)
      for (const { row } of found.slice(start)) {
        sums.add(row)
        for (const candidate of all) if (sums.rows > 1 || this.#isPlace(candidate)) this.#try(candidate, sums)
      }
    }
  }

  /** Against the rows, wherever they are, that share its other texts and codes: `SP;Total` against every `SP`. */
  #tryGroups(): void {
    const keysOf = ({ row: { cells }, labels }: Candidate): number[] =>
      [...cells.keys()].filter(
        (at) => !labels.includes(at) && textOf(cells[at]) && (this.#isKey[at] || !this.frame.measures[at]),
      )
    const groupings = groupBy(
      this.#candidates.filter(({ isTotal }) => !isTotal),
      (each) => String(keysOf(each)),
    )
    for (const candidates of [...groupings.values()].slice(0, MOST_GROUPINGS)) {
      const columns = keysOf(candidates[0])
      const keyOf = ({ row, block }: { row: Row; block: number }): string =>
        `${block} ${columns.map((at) => textOf(row.cells[at])).join('\t')}`
      const sums = new Map(candidates.map((each) => [keyOf(each), new Sums(this.#width)]))
      for (const detail of this.#details ?? []) sums.get(keyOf(detail))?.add(detail.row)
      for (const candidate of candidates) this.#try(candidate, sums.get(keyOf(candidate)) as Sums)
    }
  }

  #find(): Candidate[] {
    const candidates = this.#candidates
    const found = (): Candidate[] => candidates.filter(({ isTotal }) => isTotal)
    for (const each of candidates) {
      // Under a filter it does not add up.
      each.isTotal = !each.isUnnamed && each.row.cells.some(isSubtotal)
      each.isSure ||= each.isTotal
    }
    for (let before = -1; before < found().length && found().length < candidates.length; ) {
      before = found().length
      for (const items of this.#blocks) for (const order of [items, items.toReversed()]) this.#sweep(order)
      if (before === 0) this.#tryGroups()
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
    const hasLikes = this.#isPlace(unsure) && found.filter((each) => this.#isPlace(each)).length > 1
    return hasLikes || this.#isLeftOut(unsure) ? [] : [unsure, ...others]
  }

  /** Whether the first or the last row of these is the total of those sums. */
  #isGrandOf(items: readonly (Candidate | Sums)[], sumsFor: (grand: Candidate) => Sums): boolean {
    return [items[0], items.at(-1)].some((grand) => {
      if (!grand || grand instanceof Sums) return false
      const [trial, sums] = [{ ...grand, isTotal: false, reaches: undefined }, sumsFor(grand)]
      if (sums.rows > 1) this.#try(trial, sums)
      return trial.isTotal && !trial.isOfOnePart
    })
  }

  /** The rows that would stay add up to twice this one. */
  #isHalved(grand: Candidate, doubtful: readonly Candidate[]): boolean {
    const [gone, trial] = [new Set<Candidate | Sums>(doubtful), { ...grand, reaches: new Set<Reach>() }]
    this.#try(
      trial,
      this.#sumsBeside(
        grand,
        (this.#blocks[grand.block] ?? []).filter((item) => !gone.has(item)),
      ),
    )
    return trial.reaches.has('half')
  }

  /** Those that a grand total is the sum of, though they are not the sums of their own rows. */
  #brokenSubtotals(items: readonly (Candidate | Sums)[]): Candidate[] {
    const inner = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isAtEdge)
    const levels = groupBy(inner, (each) => String(SUBTOTAL.test(labelOf(each))))
    const sumsOf = (level: readonly Candidate[]): Sums =>
      level.reduce((sums, { row }) => sums.add(row), new Sums(this.#width))
    return [...levels.values()].filter((level) => this.#isGrandOf(items, () => sumsOf(level))).flat()
  }

  /** Of the rows of one name that do not add up, those whose name and size are a total's all the same. */
  #suspectsAmong(alike: readonly Candidate[], hasTotals: boolean): Candidate[] {
    const label = labelOf(alike[0] as Candidate)
    const isLarge = (each: Candidate): boolean => (this.#mayBeFirm(each) ? isClose : isAtLeastSum)(each)
    const isMostly = (test: (each: Candidate) => boolean): boolean => areMostly(alike, test)
    const left = alike.filter(({ isTotal }) => !isTotal)
    // One blank is also what a merged name leaves.
    const isBare = ({ row }: Candidate): boolean => this.#width - filledIn(row).length > 1
    if (label === '')
      return left.filter((each) => alike.length === 1 && each.isAtEdge && (isBare(each) ? isAtLeastSum : isClose)(each))
    if (left.length < alike.length) return left.filter(isAtLeastSum)
    if (isSummingLabel(label)) return isMostly(isAlsoFirmLabel(label) ? isLarge : isAtLeastSum) ? left : []
    // A category `Total` may well be greater than `Parcial`, but not in a publisher's table.
    if (BARE_TOTAL.test(label))
      return alike.length > 1 && isMostly(this.frame.publisher ? isLarge : isClose) ? left : []
    if (!alike.every(({ isWellNamed }) => isWellNamed) || !isTotalLabel(label) || /^\W*sub/i.test(label)) return []
    return isMostly((each) => (hasTotals ? isLarge(each) : each.isAtEdge && isClose(each))) ? left : []
  }

  close(): FoundTotals {
    this.endBlock()
    const candidates = this.#candidates
    if (this.#isCrowded) return { rows: [], doubtful: [], likely: undefined, unchecked: candidates[0]?.row }
    const found = this.#find().length
    const hasParts = this.#blocks.flat().some((item) => item instanceof Sums)
    const [named, lone, suspects] = [new Set<Candidate>(), new Set<Candidate>(), new Set<Candidate>()]
    for (const alike of groupBy(candidates, (each) => `${each.block} ${labelOf(each)}`).values()) {
      const [label, telling] = [labelOf(alike[0]), alike.filter(({ isTotal, isVoid }) => isTotal || !isVoid)]
      const wrong = telling.filter(({ isTotal }) => !isTotal)
      // Among many rows of one name, a few add up by chance. Those of zeros go as the others do.
      const areTotals =
        telling.length > 0
          ? sumOf(telling, voteOf) >= 0
          : BARE_TOTAL.test(label) || (found > 0 && alike.every(({ isWellNamed }) => isWellNamed))
      for (const each of alike) each.isTotal = areTotals && (each.isTotal || Boolean(each.isVoid))
      // TabNet's totals of means and rates are no sums.
      if (this.frame.publisher === 'tabnet' && /^total$/i.test(label)) for (const each of alike) each.isTotal = true
      const isInside = found > 0 && !alike.includes(candidates.at(-1) as Candidate)
      const isExpected = SUBTOTAL.test(label) || (alike.length === 1 && !isInside) || 2 * wrong.length <= telling.length
      if (isExpected && (BARE_TOTAL.test(label) || (hasParts && isCountry(label))))
        for (const each of alike) named.add(each)
      if (alike.length === 1) lone.add(alike[0])
      for (const each of this.#suspectsAmong(alike, found > 0)) suspects.add(each)
    }
    // One region's rate may pass the sum of another's states, so they are judged together.
    const places = candidates.filter(
      (each) => each.labels.includes(this.frame.places?.column ?? -1) && this.#isPlace(each),
    )
    if (areMostly(places, isAtLeastSum)) for (const each of places.filter(isAtLeastSum)) suspects.add(each)
    for (const items of this.#blocks) {
      const left = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isTotal)
      if (left.length === 0) continue
      // A grand total that counts them shows that they are rows.
      if (this.#isGrandOf(items, (grand) => this.#sumsBeside(grand, items)))
        for (const each of left) suspects.delete(each)
      else for (const each of this.#brokenSubtotals(items)) suspects.add(each)
    }
    const isLikely = (each: Candidate): boolean =>
      suspects.has(each) || (named.has(each) && (each.isLikely || isOnlyTotalLabel(labelOf(each))))
    const hasLikely = candidates.some((each) => !each.isTotal && isLikely(each))
    const isFirm = (each: Candidate): boolean =>
      this.#taxIdOf(each) !== undefined ||
      (this.#mayBeFirm(each) && (!each.isAtEdge || hasLikely) && !isClose(each) && lone.has(each))
    const doubtful = candidates.filter(
      (each) => !each.isTotal && (isLikely(each) || (named.has(each) && !isFirm(each))),
    )
    const likely = doubtful.find(isLikely)?.row
    const halved = doubtful.find((each) => each.isAtEdge && isLikely(each) && this.#isHalved(each, doubtful))?.row
    const rowsOf = (some: readonly Candidate[]): Row[] => some.map(({ row }) => row)
    return { rows: rowsOf(candidates.filter(({ isTotal }) => isTotal)), doubtful: rowsOf(doubtful), likely, halved }
  }
}
