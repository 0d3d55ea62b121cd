// Outputs that the footers themselves say should exist. A build that was cut short leaves such gaps.

import { groupBy, msg, someOf } from '../../platform/index.js'
import { lakePath } from './findings.js'
import { type Holding, isTraced, outputNamesOf } from './holdings.js'
import { matchOrigin } from './origins.js'
import type { Checking } from './repairs.js'

/** Checks the holdings of one dataset, and returns the raw paths, from the raw root, that are only partly in it. */
export function checkCompleteness(holdings: readonly Holding[], checking: Checking): string[] {
  const { side, placement, findings, repairs } = checking
  const partial: string[] = []
  for (const ofOneFile of groupBy(holdings, ({ key, sha256 }) => `${key}/${sha256}`).values()) {
    const present = new Set(ofOneFile.flatMap(outputNamesOf))
    const reported = new Set<string>()
    for (const holding of ofOneFile) {
      const undelivered = holding.outputs?.filter((output) => !present.has(output)) ?? []
      const gaps = [...holding.set.missing, ...undelivered.map((output) => `${output}.parquet`)]
      const missing = gaps.filter((path) => !reported.has(path))
      if (missing.length === 0) continue
      for (const path of missing) reported.add(path)
      const raw = side && isTraced(holding) ? matchOrigin(holding, side, placement).file : undefined
      const path = raw ? `${holding.source}/${raw.relativePath}` : lakePath(holding, holding.path)
      if (raw) partial.push(path)
      findings.add({
        ...holding,
        category: 'sem_parquet',
        path,
        message: msg('finding.partly-in-lake', { file: holding.file ?? holding.key, missing: someOf(missing) }),
        repair: repairs.restore(holding.dataset, holding.path),
        details: { missing: missing.map((gap) => lakePath(holding, gap)) },
      })
    }
  }
  return partial
}
