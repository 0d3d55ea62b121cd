import type { UpdateReport } from '../../lake/write/index.js'
import { type Failure, sumOf, type Warned, warned } from '../../platform/index.js'
import type { RowCounts, Warning } from '../../tables/index.js'

export interface TaskId {
  readonly sourceId: string
  readonly datasetId: string
}

/** Raw files. A failure of a whole task or source counts as one error. */
export interface FileCounts {
  readonly converted: number
  readonly skipped: number
  readonly errors: number
}

export interface TaskFailure extends Failure {
  /** Absent when the failure is the whole task's. */
  readonly file?: string
}

export interface TaskResult extends TaskId, FileCounts {
  /** `already-done`: the run that this one resumes or retries had finished it. */
  readonly status: 'ok' | 'failed' | 'already-done'
  readonly seconds: number
  /** How many processes worked on it. */
  readonly processes: number
  /** Of the files that were converted now. */
  readonly rows: RowCounts
  /** Values that failed their cast, by column. */
  readonly failedValues: Readonly<Record<string, number>>
  readonly failures: readonly TaskFailure[]
  readonly warnings: readonly Warning[]
  /** Parquets that were brought to the dataset's schema without their raw files. */
  readonly rewritten: readonly string[]
  /** Raw files whose rows were taken out of the lake. */
  readonly removed: readonly string[]
}

/** What listing a source's folder showed, apart from its tasks. */
export interface SourceNotes {
  readonly sourceId: string
  /** How many files the converter declares that it leaves out: twins, superseded editions, documents. */
  readonly ignored: number
  /** Files that look like data but that the converter cannot place, from the source's folder. */
  readonly unknownFiles: readonly string[]
  readonly warnings: readonly Warning[]
  /** Why the folder could not be listed. */
  readonly failure?: Failure
}

export interface SourceSummary extends SourceNotes, FileCounts {
  readonly tasks: readonly TaskResult[]
}

export interface BuildSummary extends FileCounts {
  readonly ok: boolean
  /** Names the run's state in `<lake>/.build/`. Null for `convertSource`, which keeps none. */
  readonly runId: string | null
  readonly resumed: boolean
  readonly inputDir: string
  readonly lakeDir: string
  readonly seconds: number
  readonly rows: RowCounts
  readonly sources: readonly SourceSummary[]
  readonly sourcesWithoutConverter: readonly string[]
}

export const NO_ROWS: RowCounts = { read: 0, written: 0, rejected: 0, dropped: {} }

/** Stands for the dataset when a whole source could not be listed. */
export const EVERY_DATASET = '*'

export const taskName = ({ sourceId, datasetId }: TaskId): string => `${sourceId}/${datasetId}`

type Counts = Readonly<Record<string, number>>

export function addCounts(left: Counts, right: Counts): Counts {
  if (Object.keys(right).length === 0) return left
  const total = new Map(Object.entries(left))
  for (const [name, count] of Object.entries(right)) total.set(name, (total.get(name) ?? 0) + count)
  return Object.fromEntries(total)
}

export function addRows(left: RowCounts, right: RowCounts): RowCounts {
  return {
    read: left.read + right.read,
    written: left.written + right.written,
    rejected: left.rejected + right.rejected,
    dropped: addCounts(left.dropped, right.dropped),
  }
}

export function addFileCounts(parts: readonly FileCounts[]): FileCounts {
  return {
    converted: sumOf(parts, (part) => part.converted),
    skipped: sumOf(parts, (part) => part.skipped),
    errors: sumOf(parts, (part) => part.errors),
  }
}

/** The result of a task before it has done anything. */
export function blankResult({ sourceId, datasetId }: TaskId, status: TaskResult['status']): TaskResult {
  const counts = { seconds: 0, processes: 0, converted: 0, skipped: 0, errors: 0, rows: NO_ROWS, failedValues: {} }
  return { sourceId, datasetId, status, ...counts, failures: [], warnings: [], rewritten: [], removed: [] }
}

export function taskResult(task: TaskId, report: UpdateReport): TaskResult {
  const outcomes = report.outcomes.filter((outcome) => outcome !== undefined)
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  const refused = outcomes.filter((outcome) => outcome.kind === 'failed')
  const failures: TaskFailure[] = [...refused.map(({ file, error }) => ({ file, ...error })), ...report.failures]
  const warnings = [
    ...report.warnings,
    ...outcomes.flatMap((outcome) => ('warnings' in outcome && outcome.warnings) || []),
  ]
  return {
    ...blankResult(task, failures.length > 0 ? 'failed' : 'ok'),
    converted: converted.length,
    skipped: outcomes.length - converted.length - refused.length,
    errors: failures.length,
    rows: converted.map(({ rows }) => rows).reduce(addRows, NO_ROWS),
    failedValues: converted.map(({ failedValues }) => failedValues).reduce(addCounts, {}),
    failures: failures.sort((a, b) => (a.message < b.message ? -1 : 1)),
    warnings: warnings.sort((a, b) => (a.message < b.message ? -1 : 1)),
    rewritten: report.rewritten,
    removed: report.removed,
  }
}

export function summariseSource(notes: SourceNotes, results: readonly TaskResult[]): SourceSummary {
  const tasks = results
    .filter((result) => result.sourceId === notes.sourceId)
    .sort((a, b) => (a.datasetId < b.datasetId ? -1 : 1))
  const counts = addFileCounts(tasks)
  return { ...notes, ...counts, errors: counts.errors + (notes.failure ? 1 : 0), tasks }
}

/** All that went wrong in some builds, and all that they warned of. */
export function troublesOf(summaries: readonly BuildSummary[]): Warned & { readonly failures: readonly Failure[] } {
  const sources = summaries.flatMap((summary) => summary.sources)
  const tasks = sources.flatMap((source) => source.tasks)
  return {
    failures: [...sources.flatMap(({ failure }) => failure ?? []), ...tasks.flatMap(({ failures }) => failures)],
    ...warned([...sources, ...tasks].flatMap(({ warnings }) => warnings)),
  }
}
