// Counts the verdicts of coverage, and reports each raw file that has no Parquet with what stands in its way.

import type { RawFile } from '../../archive/index.js'
import { msg, sentences, verbatim } from '../../platform/index.js'
import type { Verdict } from './coverage.js'
import type { Obstacle } from './overlaps.js'
import type { Repairs, SourceState } from './repairs.js'
import type { SourceContext } from './tally.js'

export interface Coverage {
  readonly verdicts: ReadonlyMap<RawFile, Verdict>
  /** The paths, from the raw root, of files that are only partly in the lake. */
  readonly partial: ReadonlySet<string>
  readonly obstacles: ReadonlyMap<RawFile, Obstacle>
}

function refusalOf({ source, placement, input }: SourceState, dataset: string, file: RawFile): Obstacle | undefined {
  // A ledger's archives cannot be opened, which is no fault of theirs.
  const inputs = input && placement.datasets.get(dataset)?.byKey.get(file.key)
  const refusal = inputs?.find((each) => each.file === file)?.refusal
  if (!refusal) return undefined
  const orExcept = msg('repair.or-except', { line: `${source}/${file.relativePath}` })
  const hint = refusal.hintMessage ?? (refusal.hint && verbatim(refusal.hint))
  const repair = hint ? sentences(hint, orExcept) : orExcept
  return { message: msg('finding.refused', { refusal }), repair }
}

export function reportCoverage(
  state: SourceState,
  { verdicts, partial, obstacles }: Coverage,
  repairs: Repairs,
  { findings, tally, isException }: SourceContext,
): void {
  const { source } = state
  const aim = msg('repair.except-or-convert')
  tally.coverage.expected_files += verdicts.size
  for (const [file, verdict] of verdicts) {
    const path = `${source}/${file.relativePath}`
    const about = { category: 'sem_parquet', source, path } as const
    if (verdict.kind === 'covered') tally.coverage.with_parquet += partial.has(path) ? 0 : 1
    else if (verdict.kind === 'ignored') tally.ignored[verdict.reason]++
    else if (isException(path)) tally.ignored.excecao_conhecida++
    else if (verdict.datasets.length === 0) {
      const repair = sentences(msg('repair.rename'), msg('repair.or-except', { line: path }))
      findings.add({ ...about, dataset: null, message: msg('finding.unplaced'), repair })
    } else {
      for (const dataset of verdict.datasets) {
        const obstacle = obstacles.get(file) ?? refusalOf(state, dataset, file)
        const message = obstacle
          ? msg('finding.no-parquet-because', { source, dataset, obstacle: obstacle.message })
          : msg('finding.no-parquet', { source, dataset })
        findings.add({ ...about, dataset, message, repair: obstacle?.repair ?? repairs.convert(aim, dataset) })
      }
    }
  }
}
