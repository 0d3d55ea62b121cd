// Coverage: does every current raw file have its Parquet?

import { prefixOf, type RawFile } from '../../archive/index.js'
import { groupBy } from '../../platform/index.js'
import type { IgnoreReason, Inventory } from '../../sources/index.js'
import { isNonData } from '../../tables/index.js'
import type { Holding } from './holdings.js'
import type { RawSide } from './raw-side.js'
import type { SourceState } from './repairs.js'

export type Verdict =
  | { readonly kind: 'covered' }
  | { readonly kind: 'ignored'; readonly reason: IgnoreReason }
  /** `datasets` are those that should hold it and do not. There are none if no converter places it. */
  | { readonly kind: 'missing'; readonly datasets: readonly string[] }

const COVERED: Verdict = { kind: 'covered' }
const UNPLACED: Verdict = { kind: 'missing', datasets: [] }

/**
 * Which of the files that share a key the holdings stand for. A lone file goes by its key, and whether it is fresh is
 * a matter of provenance. Several go by content, and each needs a partition of its own.
 */
function coveredAmong(files: readonly RawFile[], holdings: readonly Holding[], side: RawSide): readonly RawFile[] {
  if (files.length === 1) return holdings.length > 0 ? files : []
  const taken = new Set<string>()
  return files.filter((file) => {
    const own = holdings.find((one) => side.isOriginOf(file, one) && !taken.has(`${one.partition}/${one.sha256}`))
    return own && taken.add(`${own.partition}/${own.sha256}`)
  })
}

export function coverageByInventory(
  inventory: Inventory,
  { placement, combined, holdings: byDataset }: SourceState,
  holdings: readonly Holding[],
  side: RawSide,
): Map<RawFile, Verdict> {
  const held = groupBy(holdings, ({ key }) => key)
  const verdicts = new Map<RawFile, Verdict>()
  for (const { file, reason } of inventory.ignored) verdicts.set(file, { kind: 'ignored', reason })
  for (const file of inventory.unknown) {
    const isHeld = held.get(file.key)?.some((holding) => side.isOriginOf(file, holding))
    verdicts.set(file, isHeld ? COVERED : UNPLACED)
  }
  for (const [dataset, { byKey, followsPlan }] of placement.datasets) {
    // Once a table has rows in a dataset of its own, those in a combined one no longer stand for them.
    const standsFor = ({ isOurs, dataset: other }: Holding): boolean =>
      !isOurs &&
      (combined.has(other)
        ? combined.get(dataset) === other && (dataset === other || !byDataset.get(dataset)?.length)
        : !placement.datasets.has(other))
    for (const [key, inputs] of byKey) {
      const files = [...new Set(inputs.map(({ file }) => file))]
      const own = held.get(key)?.filter((holding) => holding.dataset === dataset) ?? []
      // Another tool may keep these files in a dataset of another name.
      const foreign = held.get(key)?.filter(standsFor)
      const covered = new Set(coveredAmong(files, [...(followsPlan ? [] : own), ...(foreign ?? [])], side))
      for (const [folder, rivals] of followsPlan ? groupBy(inputs, (input) => input.folder) : []) {
        const here = own.filter(({ partition }) => partition === folder)
        for (const file of coveredAmong([...new Set(rivals.map((input) => input.file))], here, side)) covered.add(file)
      }
      // An archive that cannot be opened, as under a ledger alone, does not say which tables it should have made.
      for (const { file, refusal } of inputs)
        if (refusal && held.get(key)?.some((holding) => side.isOriginOf(file, holding))) covered.add(file)
      for (const file of files) {
        const earlier = verdicts.get(file)
        const lacking = earlier?.kind === 'missing' ? earlier.datasets : []
        if (!covered.has(file)) verdicts.set(file, { kind: 'missing', datasets: [...lacking, dataset] })
        else if (lacking.length === 0) verdicts.set(file, COVERED)
      }
    }
  }
  return verdicts
}

function uncovered({ relativePath }: RawFile): Verdict {
  if (/(^|\/)_[^/]*\//.test(relativePath)) return { kind: 'ignored', reason: 'auxiliar' }
  return isNonData(relativePath) ? { kind: 'ignored', reason: 'nao_tabular' } : UNPLACED
}

/** For a source that another tool converted. Files with one key in one folder are twins, of which one is enough. */
export function coverageByNames(holdings: readonly Holding[], side: RawSide): Map<RawFile, Verdict> {
  const held = groupBy(holdings, ({ key }) => key)
  const verdicts = new Map<RawFile, Verdict>()
  for (const twins of groupBy(side.files, ({ relativePath, key }) => prefixOf(relativePath) + key).values()) {
    const { key } = twins[0]
    const own = held.get(key) ?? []
    const isOnlyFolder = side.withKey(key).length === twins.length
    const byContent = twins.find((file) => own.some((holding) => side.isOriginOf(file, holding)))
    const converted = byContent ?? (isOnlyFolder && own.length > 0 ? twins[0] : undefined)
    for (const file of twins) {
      if (!converted) verdicts.set(file, uncovered(file))
      else verdicts.set(file, file === converted ? COVERED : { kind: 'ignored', reason: 'gemeo' })
    }
  }
  return verdicts
}
