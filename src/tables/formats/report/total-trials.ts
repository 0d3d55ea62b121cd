// Tries one row that is named as a total against some rows' sums.

import { amountsOf, digitsOf, filledIn, isValue, type Row, textOf, withoutFootnote } from './cells.js'
import type { Frame } from './frame.js'
import { periodIn } from './long.js'
import { widerPlacesIn } from './places.js'
import { type Likeness, type Reach, Sums } from './sums.js'
import { BARE_TOTAL, groupNamedBy, isPeriodTotalLabel, isPlainTotalLabel } from './total-labels.js'
import { isFirmName, isKeyName, isRateName, isTaxIdName } from './total-signs.js'

const FIRST_ROWS = 50
const YEAR_NAME = /^(ano|year|exerc[ií]cio)$/i

export interface Candidate {
  readonly row: Row
  readonly block: number
  /** The columns that name it as a total. */
  readonly labels: readonly number[]
  /** The first or the last row of its block. */
  readonly isAtEdge: boolean
  readonly isLast: boolean
  /** Its formula made it a candidate, and its labels are those of its group. */
  readonly isUnnamed: boolean
  isTotal: boolean
  /** Its name or its place leaves no doubt, once it adds up. */
  isSure?: boolean
  /** How many rows it adds up. */
  parts?: number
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
  /** It leaves blank what those rows fill, or is the last and either the largest or the sum of the first, as few companies are. */
  isUnlikeFirm?: boolean
  /** It has no text that those rows lack, and is not less than all of them. */
  mayBeSum?: boolean
  /** To the two or more rows that share its other labels, where no other row is named like it. */
  inGroup?: Likeness
}

/** A candidate, or the sums of the rows between two. */
export type Item = Candidate | Sums

export const labelOf = ({ row, labels }: Candidate): string =>
  labels.map((at) => withoutFootnote(textOf(row.cells[at]))).join()

export class Trials {
  readonly isKey: readonly boolean[]
  readonly #isFirm: readonly boolean[]
  readonly #isRate: readonly boolean[]
  readonly #years: readonly number[]
  readonly #taxIds: readonly number[]
  readonly #firstRows: Row[] = []

  constructor(readonly frame: Frame) {
    this.isKey = frame.names.map(isKeyName)
    this.#isFirm = frame.names.map((name) => !frame.publisher && isFirmName(name))
    this.#isRate = frame.names.map(isRateName)
    this.#taxIds = frame.names.flatMap((name, at) => (isTaxIdName(name) ? at : []))
    this.#years = frame.names.flatMap((name, at) => (YEAR_NAME.test(name.trim()) ? at : []))
  }

  /** Of each row that is no candidate. */
  note(row: Row): void {
    if (this.#firstRows.length < FIRST_ROWS) this.#firstRows.push(row)
  }

  placesOf({ cells }: Row): number[] {
    return this.frame.places ? widerPlacesIn(cells, this.frame.places) : []
  }

  isPlace({ row }: Candidate): boolean {
    return this.placesOf(row).length > 0
  }

  /** Its name lies among those of firms, or beside `Parcial`. */
  isAmongNames({ labels }: Candidate): boolean {
    const hasPartial = (at: number): boolean => this.#firstRows.some(({ cells }) => /parcia/i.test(textOf(cells[at])))
    return labels.some((at) => this.#isFirm[at] || hasPartial(at))
  }

  mayBeFirm({ labels, isUnlikeFirm }: Candidate): boolean {
    return !isUnlikeFirm && labels.some((at) => this.#isFirm[at])
  }

  hasOnlyRates({ row: { cells } }: Candidate): boolean {
    return cells.every(
      (cell, at) => !amountsOf(cell) || this.isKey[at] || this.#isRate[at] || textOf(cell).endsWith('%'),
    )
  }

  taxIdOf({ row }: Candidate): string | undefined {
    return this.#taxIds.map((at) => textOf(row.cells[at])).find((text) => /^[\d./-]{11,18}$/.test(text))
  }

  /** Under a table of one row, with blanks in the place of two or more of its cells. */
  #repeatsOnlyRow({ row, isAtEdge }: Candidate): boolean {
    const [only, ...others] = this.#firstRows
    return isAtEdge && only !== undefined && others.length === 0 && filledIn(only).length >= filledIn(row).length + 2
  }

  /** As a formula does that missed the latest rows. */
  #addsUpFirstRows(row: Row, isSkipped: (column: number) => boolean): boolean {
    const sums = new Sums(this.frame.names.length)
    return this.#firstRows.some((each) => sums.add(each).rows > 1 && sums.areTotalledBy(row, isSkipped))
  }

  /** Notes on the candidate what these rows show. */
  try(candidate: Candidate, sums: Sums, isOwnGroup = false): void {
    const { row, labels } = candidate
    const names = labels.map((at) => textOf(row.cells[at]))
    const isOfOnlyRow = labels.length === 0 && this.#repeatsOnlyRow(candidate)
    if (candidate.isTotal || candidate.isBarred || sums.rows === 0) return
    if (this.#years.some((at) => sums.areOfOtherYear(at, textOf(row.cells[at]), candidate.isAtEdge))) return
    const taxId = this.taxIdOf(candidate)
    if (taxId && !sums.share(taxId)) return
    // A report's own total may say when it was closed, and how many rows it has. A payment called `Total` has a date too.
    const isOwn =
      names.some(isPeriodTotalLabel) ||
      (candidate.isAtEdge && names.some((name) => BARE_TOTAL.test(name)) && (sums.rows > 2 || labels[0] === 0))
    const isAboutRows = (text: string): boolean =>
      amountsOf(text) ? text === String(sums.rows) && sums.rows > 1 : isValue(text) || periodIn(text)?.rest === ''
    // A wider place has its own level and abbreviation beside its name.
    const isPlace = this.isPlace(candidate)
    const lastAmount = row.cells.findLastIndex(amountsOf)
    const isSkipped = (column: number): boolean =>
      labels.includes(column) ||
      Boolean(this.isKey[column]) ||
      (isPlace && !this.frame.measures[column]) ||
      (isOwn && column !== lastAmount && isAboutRows(textOf(row.cells[column])))
    // Beside a blank state, it may as well be a row whose state is unknown.
    const { column = -1, hasStates = false } = this.frame.places ?? {}
    const isAmongPlaces = isPlace && labels.includes(column)
    candidate.isTotal = sums.areTotalledBy(row, isSkipped, isAmongPlaces && hasStates)
    if (candidate.isTotal) candidate.parts = sums.rows
    const standing = candidate.isTotal ? undefined : sums.likenessOf(row, isSkipped)
    const likeness = candidate.isAtEdge || (isAmongPlaces && hasStates) ? standing : undefined
    candidate.mayBeSum ||= standing !== undefined && standing !== 'none'
    if (isOwnGroup && sums.rows > 1) candidate.inGroup = standing
    const found = candidate.isTotal ? undefined : sums.reachOf(row, isSkipped)
    // Any row may be larger than two others.
    const reach = found === 'over' && labels.length === 0 && sums.rows < 3 ? undefined : found
    if (reach) candidate.reaches = (candidate.reaches ?? new Set<Reach>()).add(reach)
    candidate.isUnlikeFirm ||=
      (reach !== undefined && sums.areFullerThan(row)) ||
      (candidate.isLast && (likeness === 'above' || this.#addsUpFirstRows(row, isSkipped)))
    candidate.isLikely ||=
      likeness === 'close' ||
      (likeness === 'above' && !this.mayBeFirm(candidate) && !this.hasOnlyRates(candidate)) ||
      (reach === 'close' && candidate.isAtEdge)
    candidate.isVoid ||= sums.areZerosOf(row, isSkipped)
    candidate.isEcho = labels.length === 0 && sums.rows === 1 && !isOfOnlyRow
    candidate.isOfOnePart = !isPlace && sums.haveOneAddend(isSkipped)
    const isWellNamed = !isPlace && names.some((name) => isPlainTotalLabel(name) || sums.share(groupNamedBy(name)))
    candidate.isWellNamed ||= isWellNamed
    // Sorted rows start with those of an unknown kind.
    const mayBeUnknown = labels.length === 0 && !candidate.isLast && digitsOf(textOf(row.cells[lastAmount])) < 2
    candidate.isSure =
      candidate.isUnnamed ||
      isOfOnlyRow ||
      isAmongPlaces ||
      isWellNamed ||
      ((isPlace || candidate.isAtEdge) && sums.rows > 1 && !mayBeUnknown)
  }

  /** All the rows but this one, those that are only named as totals among them. */
  sumsBeside(candidate: Candidate, items: readonly Item[]): Sums {
    const sums = new Sums(this.frame.names.length)
    for (const item of items) {
      if (item instanceof Sums) sums.merge(item)
      else if (item !== candidate && !item.isTotal) sums.add(item.row)
    }
    return sums
  }
}
