// Judges the rows that are named as totals and do not add up. As rows, those that are totals would double every sum.

import { groupBy } from '../../../platform/index.js'
import { filledIn, type Row } from './cells.js'
import { isCountry } from './places.js'
import { type Reach, Sums } from './sums.js'
import {
  BARE_TOTAL,
  isAlsoFirmLabel,
  isOnlyTotalLabel,
  isSummingLabel,
  isTotalLabel,
  SUBTOTAL,
} from './total-labels.js'
import { type Candidate, type Item, labelOf, type Trials } from './total-trials.js'

export interface Unproved {
  /** The rows that are named as totals, where those are expected, and do not add up. */
  readonly doubtful: readonly Row[]
  /** The first of them that is more like a total than like a row. */
  readonly likely: Row | undefined
  /** One that is taken for a company, though it lies where a total would. */
  readonly firm?: Row
  /** One that shows subtotals which nothing names: it is half of the other rows, or such a subtotal itself. */
  readonly group?: Row
}

/** The candidates of one name in one block. */
export interface Namesakes {
  readonly alike: readonly [Candidate, ...Candidate[]]
  readonly mostlyAddUp: boolean
}

interface Search {
  readonly candidates: readonly Candidate[]
  readonly groups: readonly Namesakes[]
  readonly blocks: readonly (readonly Item[])[]
  /** Some candidate added up. */
  readonly hasTotals: boolean
}

const NEARLY_ALL = 0.9

/** pandas names its margin so, be it a sum or a mean. */
const isBareTotal = (each: Candidate): boolean =>
  BARE_TOTAL.test(labelOf(each)) || (each.isLast && labelOf(each) === 'All')
const isClose = ({ reaches }: Candidate): boolean => Boolean(reaches?.has('close'))
const isAtLeastSum = (each: Candidate): boolean => isClose(each) || Boolean(each.reaches?.has('over'))
const areMostly = (some: readonly Candidate[], test: (each: Candidate) => boolean): boolean =>
  2 * some.filter((each) => each.isTotal || each.isVoid || test(each)).length > some.length

/** Whether the first or the last row of these is the total of those sums. */
function isGrandOf(trials: Trials, items: readonly Item[], sumsFor: (grand: Candidate) => Sums): boolean {
  return [items[0], items.at(-1)].some((grand) => {
    if (!grand || grand instanceof Sums) return false
    const [trial, sums] = [{ ...grand, isTotal: false, reaches: undefined }, sumsFor(grand)]
    if (sums.rows > 1) trials.try(trial, sums)
    return trial.isTotal && !trial.isOfOnePart
  })
}

/** The rows that would stay add up to twice this one. */
function isHalved(trials: Trials, grand: Candidate, items: readonly Item[], doubtful: readonly Candidate[]): boolean {
  const [gone, trial] = [new Set<Item>(doubtful), { ...grand, reaches: new Set<Reach>() }]
  trials.try(
    trial,
    trials.sumsBeside(
      grand,
      items.filter((item) => !gone.has(item)),
    ),
  )
  return trial.reaches.has('half')
}

/** Those that a grand total is the sum of, though they are not the sums of their own rows. */
function brokenSubtotals(trials: Trials, items: readonly Item[]): Candidate[] {
  const inner = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isAtEdge)
  const levels = groupBy(inner, (each) => String(SUBTOTAL.test(labelOf(each))))
  const sumsOf = (level: readonly Candidate[]): Sums =>
    level.reduce((sums, { row }) => sums.add(row), new Sums(trials.frame.names.length))
  return [...levels.values()].filter((level) => isGrandOf(trials, items, () => sumsOf(level))).flat()
}

/** Of the rows of one name that do not add up, those whose name and size are a total's all the same. */
function suspectsAmong(trials: Trials, alike: readonly Candidate[], hasTotals: boolean): Candidate[] {
  const label = labelOf(alike[0] as Candidate)
  const isLarge = (each: Candidate): boolean => (trials.mayBeFirm(each) ? isClose : isAtLeastSum)(each)
  const isMostly = (test: (each: Candidate) => boolean): boolean => areMostly(alike, test)
  const left = alike.filter(({ isTotal }) => !isTotal)
  // One blank is also what a merged name leaves.
  const isBare = ({ row }: Candidate): boolean => trials.frame.names.length - filledIn(row).length > 1
  if (label === '')
    return left.filter(
      (each) =>
        alike.length === 1 &&
        each.isAtEdge &&
        (each.reaches?.has('half') || (isBare(each) ? isAtLeastSum : isClose)(each)),
    )
  if (left.length < alike.length) return left.filter(isAtLeastSum)
  if (isSummingLabel(label)) return isMostly(isAlsoFirmLabel(label) ? isLarge : isAtLeastSum) ? left : []
  if (BARE_TOTAL.test(label)) {
    // Categories may hold each other, as `Pública` does `Estadual`. No mean is always above them all.
    const isAbove = (each: Candidate): boolean =>
      (each.inGroup === 'above' || each.inGroup === 'close') && !trials.mayBeFirm(each)
    const isAlwaysAbove = alike.length > 2 && alike.filter(isAbove).length >= NEARLY_ALL * alike.length
    // A category `Total` may well be greater than `Parcial`, but not in a publisher's table.
    return alike.length > 1 && (isAlwaysAbove || isMostly(trials.frame.publisher ? isLarge : isClose)) ? left : []
  }
  if (!alike.every(({ isWellNamed }) => isWellNamed) || !isTotalLabel(label) || /^\W*sub/i.test(label)) return []
  return isMostly((each) => (hasTotals ? isLarge(each) : each.isAtEdge && isClose(each))) ? left : []
}

/** The rows that stand for all the others, and would be their mean if they are not their sum. */
function wholesAmong(trials: Trials, candidates: readonly Candidate[], lone: ReadonlySet<Candidate>): Candidate[] {
  const left = candidates.filter((each) => !each.isTotal && each.inGroup)
  const hasCountry = left.some((each) => trials.isPlace(each) && isCountry(labelOf(each)))
  return left.filter((each) => {
    const [isAmongPlaces, hasRates] = [
      each.labels.includes(trials.frame.places?.column ?? -1),
      trials.hasOnlyRates(each),
    ]
    if (trials.isPlace(each)) return hasCountry || (isAmongPlaces && hasRates)
    const isLone = lone.has(each) && each.isAtEdge && each.inGroup !== 'none' && !trials.isAmongNames(each)
    return hasRates && isBareTotal(each) && (isAmongPlaces || isLone)
  })
}

export function unprovedAmong(
  { candidates, groups, blocks, hasTotals }: Search,
  trials: Trials,
): Unproved & { means: Row[] } {
  const hasParts = blocks.flat().some((item) => item instanceof Sums)
  const [named, lone, suspects] = [new Set<Candidate>(), new Set<Candidate>(), new Set<Candidate>()]
  for (const { alike, mostlyAddUp } of groups) {
    const label = labelOf(alike[0])
    const isInside = hasTotals && !alike.includes(candidates.at(-1) as Candidate)
    const isExpected = SUBTOTAL.test(label) || (alike.length === 1 && !isInside) || mostlyAddUp
    if (isExpected && (isBareTotal(alike[0]) || (hasParts && isCountry(label))))
      for (const each of alike) named.add(each)
    if (alike.length === 1) lone.add(alike[0])
    for (const each of suspectsAmong(trials, alike, hasTotals)) suspects.add(each)
  }
  // One region's rate may pass the sum of another's states, so they are judged together.
  const places = candidates.filter(
    (each) => each.labels.includes(trials.frame.places?.column ?? -1) && trials.isPlace(each),
  )
  if (areMostly(places, isAtLeastSum)) for (const each of places.filter(isAtLeastSum)) suspects.add(each)
  const wholes = wholesAmong(trials, candidates, lone)
  const areMeans = wholes.every((each) => each.inGroup === 'within' && trials.hasOnlyRates(each))
  const means = new Set(areMeans ? wholes : [])
  if (!areMeans) for (const each of wholes) suspects.add(each)
  for (const items of blocks) {
    const left = items.filter((item): item is Candidate => !(item instanceof Sums) && !item.isTotal)
    if (left.length === 0) continue
    // A grand total that counts them shows that they are rows.
    if (isGrandOf(trials, items, (grand) => trials.sumsBeside(grand, items)))
      for (const each of left) suspects.delete(each)
    else for (const each of brokenSubtotals(trials, items)) suspects.add(each)
  }
  // A formula that missed the latest rows leaves a total of any size.
  const mayBeStale = (each: Candidate): boolean =>
    Boolean(each.mayBeSum) &&
    lone.has(each) &&
    !trials.isPlace(each) &&
    !trials.mayBeFirm(each) &&
    !trials.hasOnlyRates(each)
  const isLikely = (each: Candidate): boolean =>
    suspects.has(each) || (named.has(each) && (each.isLikely || mayBeStale(each) || isOnlyTotalLabel(labelOf(each))))
  const isFirm = (each: Candidate): boolean =>
    trials.taxIdOf(each) !== undefined || (trials.mayBeFirm(each) && !isClose(each) && lone.has(each))
  const left = candidates.filter((each) => !each.isTotal && !means.has(each) && (isLikely(each) || named.has(each)))
  const doubtful = left.filter((each) => isLikely(each) || !isFirm(each))
  const firm = doubtful.length > 0 ? undefined : left.find((each) => each.isAtEdge && !trials.taxIdOf(each))?.row
  const likely = doubtful.find(isLikely)?.row
  const group = doubtful.find(
    (each) => each.isAtEdge && isLikely(each) && isHalved(trials, each, blocks[each.block] ?? [], doubtful),
  )?.row
  return { doubtful: doubtful.map(({ row }) => row), likely, group, firm, means: [...means].map(({ row }) => row) }
}
