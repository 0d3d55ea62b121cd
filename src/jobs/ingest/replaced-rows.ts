// The earlier rows whose place a run's files have taken.

import { type DatasetState, keyOf, type Outcome } from '../../lake/index.js'
import { msg, sumOf } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import { tablesChosenBy } from './copies.js'
import type { IngestSettings } from './settings-types.js'
import type { SourceInput } from './sources.js'

/** `state` and `saved` are from before the run. */
export function replacedIn(
  inputs: readonly SourceInput[],
  outcomes: readonly Outcome[],
  state: DatasetState,
  saved: IngestSettings | undefined,
): { rows: number; notices: Warning[] } {
  const choseOthers = (input: SourceInput): boolean => {
    const earlier = saved?.file_options.get(keyOf(input))
    return earlier !== undefined && tablesChosenBy(earlier) !== tablesChosenBy(input.options)
  }
  const replacing = inputs.filter((input, at) => {
    const outcome = outcomes[at]
    return (
      outcome?.kind === 'converted' &&
      (choseOthers(input) || outcome.warnings.some(({ kind }) => kind === 'replaced-file'))
    )
  })
  const held = replacing.flatMap((input) => state.heldOf(input))
  return {
    rows: sumOf(held, ({ origin }) => origin.rows) + sumOf(inputs, ({ repeatedRows = 0 }) => repeatedRows),
    notices: replacing.some(choseOthers) ? [{ kind: 'replaced-file', ...msg('ingest.other-tables-replace') }] : [],
  }
}
