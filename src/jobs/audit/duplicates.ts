// The ways in which one dataset can hold the same rows twice.

import { prefixOf, versionOf } from '../../archive/index.js'
import { compareText } from '../../platform/files/index.js'
import { groupBy, type Message, msg, someOf } from '../../platform/index.js'
import { lakePath } from './findings.js'
import { type Holding, hasOrigin, isTraced, outputNamesOf, parquetsOf, type TracedHolding } from './holdings.js'
import { matchOrigin } from './origins.js'
import type { Placement } from './placement.js'
import type { Checking } from './repairs.js'

interface Duplicate {
  /** The one that should go. */
  readonly extra: Holding
  readonly others: readonly Holding[]
  readonly message: Message
}

const withoutYear = (place: string): string => place.replace(/(^|\/)ano=[^/]*/, '')

/** Equal for the places that one conversion of a raw file filled. Splitting by year needs no declaration. */
function conversionOf({ outputs, partition, isOurs }: Holding): string {
  if (outputs) return outputs.length > 1 ? outputs.join() : withoutYear(outputs.join())
  return isOurs ? partition : withoutYear(partition)
}

function isStray(holding: Holding): boolean {
  const { outputs, set } = holding
  if (set.output === holding.path) return true
  return outputs !== undefined && !outputNamesOf(holding).some((name) => outputs.includes(name))
}

/** One raw file in more places than the raw side has copies of it. */
function* repeatedFiles(holdings: readonly TracedHolding[], { side, placement }: Checking): Generator<Duplicate> {
  for (const places of groupBy(holdings, ({ file, sha256, member }) => `${file}/${sha256}/${member}`).values()) {
    if (places.length === 1) continue
    const [first] = places
    const copies = side?.withKey(first.key).filter((file) => side.isOriginOf(file, first)).length ?? Infinity
    const sharing = [...groupBy(places, ({ partition }) => partition).values()].find((some) => some.length > 1)
    const planned = new Set(placement.namesakesOf(first).map(({ folder }) => folder))
    const isTooMany = new Set(places.map(conversionOf)).size > Math.max(1, copies)
    const surplus = isTooMany
      ? (places.findLast(({ partition }) => !planned.has(partition)) ?? places.at(-1))
      : undefined
    const extra = places.find(isStray) ?? sharing?.at(-1) ?? surplus
    if (!extra) continue
    const others = places.filter((place) => place !== extra)
    yield {
      extra,
      others,
      message: msg('finding.held-twice', { file: first.file, others: someOf(others.map(({ path }) => path)) }),
    }
  }
}

/** Two names for one key of one raw folder. Where the raw side cannot tell the folder, the partition stands for it. */
function* repeatedKeys(holdings: readonly TracedHolding[], { side, placement }: Checking): Generator<Duplicate> {
  const folderOf = (holding: TracedHolding): string => {
    const match = side && matchOrigin(holding, side, placement)
    const isCertain =
      match?.file &&
      (match.kind === 'same' ||
        side?.withKey(holding.key).every((file) => prefixOf(file.relativePath) === prefixOf(match.file.relativePath)))
    return isCertain ? `raw ${prefixOf(match.file.relativePath)}` : `lake ${holding.partition}`
  }
  const hasTwoNames = (some: readonly TracedHolding[]): boolean => some.some(({ file }) => file !== some[0]?.file)
  for (const namesakes of groupBy(holdings, ({ key }) => key).values()) {
    if (!hasTwoNames(namesakes)) continue
    const groups = [...groupBy(namesakes, folderOf).values()].filter(hasTwoNames)
    for (const versions of groups) {
      const [extra] = versions.sort((a, b) => compareText(versionOf(a.file), versionOf(b.file)))
      const others = versions.filter(({ file }) => file !== extra.file)
      const rivals = someOf(others.map(({ file, path }) => msg('finding.file-in', { file, path })))
      yield { extra, others, message: msg('finding.two-versions', { file: extra.file, rivals }) }
    }
  }
}

/** A preliminary edition, a national twin or an older snapshot, beside the file that takes its place. */
function* displacedFiles(holdings: readonly TracedHolding[], placement: Placement): Generator<Duplicate> {
  if (!placement.datasets.get(holdings[0]?.dataset ?? '')?.followsPlan) return
  const unplanned = holdings.filter((holding) => !placement.inputOf(holding))
  for (const [extra] of groupBy(unplanned, ({ partition, key }) => `${partition}/${key}`).values()) {
    const inputs = placement.replacementsOf(extra)
    if (inputs.length === 0) continue
    const others = holdings.filter((holding) => inputs.some((input) => input === placement.inputOf(holding)))
    const rivals = someOf(others.map(({ file }) => file))
    if (others.length > 0) yield { extra, others, message: msg('finding.displaced', { file: extra.file, rivals }) }
  }
}

/** Checks the holdings of one dataset. */
export function checkDuplicates(holdings: readonly Holding[], checking: Checking): void {
  const { placement, findings, repairs } = checking
  const report = ({ extra, others, message }: Duplicate, repair: Message): void => {
    const paths = [...new Set([extra, ...others].map(({ path }) => lakePath(extra, path)))]
    findings.addTo(extra, { category: 'versao_duplicada', path: extra.path, message, repair, details: { paths } })
  }
  for (const [set, [extra]] of groupBy(holdings, (holding) => holding.set)) {
    if (!set.mixed) continue
    const message = msg('finding.mixed-parts', { files: someOf(set.files.map(({ path }) => path)) })
    report({ extra, others: [], message }, repairs.restore(extra.dataset, extra.path))
  }
  const traced = holdings.filter(isTraced).filter(({ set }) => !set.mixed)
  // No raw side has a user's files, so only their footers can show a copy.
  const ingested = holdings.filter(hasOrigin).filter(({ isRaw, set }) => !isRaw && !set.mixed)
  const copies = [...repeatedFiles(traced, checking), ...repeatedFiles(ingested, { ...checking, side: undefined })]
  const versions = [...repeatedKeys(traced, checking)]
  for (const { extra } of [...copies, ...versions]) repairs.copies.add(extra)
  for (const duplicate of [...copies, ...versions])
    report(duplicate, repairs.takeOut(duplicate.extra.dataset, parquetsOf([duplicate.extra])))
  for (const duplicate of displacedFiles(traced, placement))
    report(duplicate, repairs.convert(msg('repair.to-take-out'), duplicate.extra.dataset))
}
