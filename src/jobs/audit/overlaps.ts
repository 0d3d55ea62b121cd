// Different raw files that have rows in common: a whole and its parts, a region and its states, a year and its months.

import { type RawFile, versionOf } from '../../archive/index.js'
import { compareText } from '../../platform/files/index.js'
import { groupBy, type Message, msg, someOf, sumOf } from '../../platform/index.js'
import { clash, mayClash, missingParts } from '../../sources/index.js'
import type { AuditedClaim, Claims } from './claims.js'
import { type Findings, type Found, lakePath } from './findings.js'
import { type Holding, parquetsOf } from './holdings.js'
import { repairText } from './repair-text.js'
import type { Repairs } from './repairs.js'

/** One raw file, with all that it claims of one scope. */
interface Rival {
  readonly name: string
  readonly claims: readonly AuditedClaim[]
  readonly holdings: readonly Holding[]
  /** Undefined unless a build would convert it. */
  readonly file: RawFile | undefined
  /** How much of the scope it holds. */
  readonly width: number
}

interface Overlap {
  readonly loser: Rival
  readonly winners: readonly Rival[]
}

/** Why a raw file has no Parquet, and what to do about it. */
export type Obstacle = Pick<Found, 'message' | 'repair'>

function widthOf({ extent: { within = {} } }: AuditedClaim): number {
  const counts = Object.values(within).flatMap((values) => values?.length ?? [])
  return counts.length > 0 ? counts.reduce((product, count) => product * count) : Number.MAX_SAFE_INTEGER
}

/** A build also refuses a new file that only may overlap rows which it cannot compare. */
const isConflict = (one: AuditedClaim, other: AuditedClaim): boolean =>
  mayClash(one, other) && (clash(one, other) || (!one.holding && !other.input) || (!other.holding && !one.input))

/** The best to keep first: what the input has, then the widest, then a set of parts without a gap, then the newest. */
function rivalsAmong(claims: readonly AuditedClaim[]): Rival[] {
  const rivals = Array.from(groupBy(claims, ({ key }) => key).values(), (own) => ({
    name: own[0].name,
    claims: own,
    holdings: own.flatMap(({ holding }) => holding ?? []),
    file: own.find(({ input }) => input)?.input?.file,
    width: sumOf(own, widthOf),
  }))
  const parts = claims.filter(({ extent }) => extent.needs)
  const gapsOf = (rival: Rival): number => missingParts(rival.claims, parts).length
  return rivals.sort(
    (a, b) =>
      Number(!a.file) - Number(!b.file) ||
      b.width - a.width ||
      gapsOf(a) - gapsOf(b) ||
      compareText(versionOf(b.name), versionOf(a.name)) ||
      a.name.length - b.name.length,
  )
}

function overlapsAmong(claims: readonly AuditedClaim[]): Overlap[] {
  if (!claims.some((one, at) => claims.some((other, before) => before < at && isConflict(one, other)))) return []
  const kept: Rival[] = []
  return rivalsAmong(claims).flatMap((rival) => {
    const winners = kept.filter((best) => best.claims.some((one) => rival.claims.some((own) => isConflict(one, own))))
    if (winners.length > 0) return { loser: rival, winners }
    kept.push(rival)
    return []
  })
}

const namesOf = (rivals: readonly Rival[]): ReturnType<typeof someOf> =>
  someOf([...new Set(rivals.map(({ name }) => name))])

/** One for the whole dataset, since its build fails while any overlap is left. */
function repairOf(dataset: string, overlaps: readonly Overlap[], hasInput: boolean, repairs: Repairs): Message {
  const aim = msg('repair.to-keep', { files: namesOf(overlaps.flatMap(({ winners }) => winners)) })
  const held = overlaps.flatMap(({ loser }) => loser.holdings)
  const isCovered = ({ loser, winners }: Overlap): boolean => winners.some(({ width }) => width > loser.width)
  if (hasInput) {
    const files = overlaps.flatMap(({ loser }) => loser.file ?? [])
    return repairs.withdraw(aim, dataset, files, held)
  }
  if (held.length === 0 || !overlaps.every(isCovered) || held.some(({ set }) => set.files[0].grouped))
    return repairs.convert(msg('repair.to-keep-one-side'), dataset)
  const outOfLake = parquetsOf(held).map((path) => repairs.pathOf(dataset, path))
  return repairText(aim, { losing: overlaps.map(({ loser }) => loser.name), outOfLake })
}

/** Reports what one dataset holds twice, and returns the raw files that a build would refuse. */
export function checkOverlaps(
  dataset: string,
  claims: Claims,
  { findings, repairs, hasInput }: { findings: Findings; repairs: Repairs; hasInput: boolean },
): Map<RawFile, Obstacle> {
  const obstacles = new Map<RawFile, Obstacle>()
  const overlaps = [...claims.values()].filter(({ length }) => length > 1).flatMap(overlapsAmong)
  if (overlaps.length === 0) return obstacles
  const repair = repairOf(dataset, overlaps, hasInput, repairs)
  const block = ({ file }: Rival, others: readonly Rival[]): unknown =>
    file && obstacles.set(file, { message: msg('finding.rows-in-common', { others: namesOf(others) }), repair })
  for (const { loser, winners } of overlaps) {
    block(loser, winners)
    for (const winner of winners) block(winner, [loser])
    const [extra] = loser.holdings
    const inLake = winners.filter(({ holdings }) => holdings.length > 0)
    if (!extra || inLake.length === 0) continue
    const paths = parquetsOf([extra, ...inLake.flatMap(({ holdings }) => holdings)]).map((path) =>
      lakePath(extra, path),
    )
    const message = msg('finding.overlap', { file: loser.name, others: namesOf(inLake) })
    findings.addTo(extra, { category: 'versao_duplicada', path: extra.path, message, repair, details: { paths } })
  }
  return obstacles
}
