// A dataset in which another tool keeps several tables, beside the datasets that Lagoa makes of the same raw files.

import { groupBy, msg, someOf } from '../../platform/index.js'
import { keysOfInput, type LakeConverter, publisherId } from '../../sources/index.js'
import { lakePath } from './findings.js'
import { type Holding, parquetsOf } from './holdings.js'
import type { Placement } from './placement.js'
import { repairText } from './repair-text.js'
import type { Checking, SourceState } from './repairs.js'

const isTheirs = ({ isOurs, isRaw }: Holding): boolean => isRaw && !isOurs

/** Maps each combined dataset to itself, and each table that it holds, planned or in the lake, to it. */
export function findCombined(
  converter: LakeConverter | undefined,
  holdings: ReadonlyMap<string, readonly Holding[]>,
  placement: Placement,
): Map<string, string> {
  const combined = new Map<string, string>()
  for (const dataset of new Set([...holdings.keys(), ...placement.datasets.keys()])) {
    const family = converter && publisherId(converter, dataset)
    if (family === undefined || family === dataset) continue
    const theirs = new Set(holdings.get(family)?.flatMap((holding) => (isTheirs(holding) ? holding.key : [])))
    if (theirs.size === 0) continue
    const planned = placement.datasets.get(dataset)?.plan.inputs.flatMap(keysOfInput) ?? []
    const held = holdings.get(dataset)?.flatMap(({ isRaw, key }) => (isRaw ? key : [])) ?? []
    if ([...planned, ...held].some((key) => theirs.has(key))) combined.set(dataset, family).set(family, family)
  }
  return combined
}

export function checkCombined({ combined, holdings, placement }: SourceState, { findings, repairs }: Checking): void {
  for (const [family, datasets] of groupBy(combined.keys(), (dataset) => combined.get(dataset) ?? dataset)) {
    const tables = datasets.filter((id) => id !== family).flatMap((id) => holdings.get(id) ?? [])
    const ours = groupBy(tables, ({ key }) => key)
    const theirs = [...groupBy(holdings.get(family) ?? [], ({ key }) => key)]
    const isSpare = theirs.every(([key, { length }]) => (ours.get(key)?.length ?? 0) >= length)
    const aim = msg('repair.to-split-tables')
    const repair =
      isSpare && !placement.datasets.has(family)
        ? repairText(aim, { commands: [repairs.dropCommand(family)] })
        : repairs.convert(aim, family)
    for (const [key, held] of theirs) {
      const [extra, others] = [held.find(isTheirs), ours.get(key)]
      if (!extra || !others) continue
      const names = someOf([...new Set(others.map((holding) => lakePath(holding, '')))])
      const paths = [extra, ...others].flatMap((holding) =>
        parquetsOf([holding]).map((path) => lakePath(holding, path)),
      )
      const message = msg('finding.held-twice', { file: extra.file ?? key, others: names })
      findings.addTo(extra, { category: 'versao_duplicada', path: extra.path, message, repair, details: { paths } })
    }
  }
}
