import type { IngestedDataset } from '../../src/jobs/ingest/options.js'
import type { Failure } from '../../src/platform/errors.js'

export interface Summary {
  readonly read: number
  readonly written: number
  readonly rejected: number
  /** Blank lines, titles and repeated headers. */
  readonly dropped: number
  readonly failedValues: ReadonlyMap<string, number>
  readonly skippedFiles: number
  readonly failures: readonly Failure[]
  readonly warnings: readonly string[]
}

/** Adds up what became of a dataset's files. */
export function summaryOf({ outcomes, warnings }: IngestedDataset): Summary {
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  const total = (key: 'read' | 'written' | 'rejected'): number =>
    converted.reduce((sum, { rows }) => sum + rows[key], 0)
  const failedValues = new Map<string, number>()
  for (const [column, values] of converted.flatMap((outcome) => Object.entries(outcome.failedValues)))
    failedValues.set(column, values + (failedValues.get(column) ?? 0))
  const [read, written, rejected] = [total('read'), total('written'), total('rejected')]
  return {
    ...{ read, written, rejected, failedValues, dropped: read - written - rejected },
    skippedFiles: outcomes.filter(({ kind }) => kind === 'skipped').length,
    failures: outcomes.flatMap((outcome) => (outcome.kind === 'failed' ? outcome.error : [])),
    warnings: [...warnings, ...converted.flatMap((outcome) => outcome.warnings)].map(({ message }) => message),
  }
}
