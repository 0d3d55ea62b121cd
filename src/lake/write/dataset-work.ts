import type { Column } from '../../columnar/types.js'
import type { Warning } from '../../convert/report.js'
import { someOf } from '../../platform/collections.js'
import type { Failure } from '../../platform/errors.js'
import type { Outcome } from '../outcome.js'
import type { DatasetPlan, PlannedInput } from '../plan.js'
import type { Lease } from './lease.js'

// A dataset is brought up to date in three steps, between which only plain data passes:
// `prepareDataset` finds what is stale, `convertJobs` converts it in any number of processes, `finishDataset` tidies.

export interface DatasetRequest {
  readonly lakeDir: string
  readonly plan: DatasetPlan
  /** Convert even what is fresh. */
  readonly force?: boolean
  /** Remove what came from raw files that the plan no longer has. */
  readonly prune?: boolean
  /** Hash every raw file instead of trusting its manifest. */
  readonly rehash?: boolean
  readonly scratchDir?: string
  /** Another tool's Parquet that names no contract is stale too. Otherwise its origin alone decides. */
  readonly requireContract?: boolean
  /** The dataset was just seen to be in order, so look only at the Parquets named after these inputs. */
  readonly narrow?: boolean
  /**
   * Publish all the stale inputs or, if one of them or a rule of the gate fails, none. A `unique` rule implies it.
   * After a failure, skip `finishDataset`: it would still remove what was to give way.
   */
  readonly allOrNothing?: boolean
}

export const comparesKeys = ({ gate }: Pick<DatasetPlan, 'gate'>): boolean =>
  gate?.some(({ rule }) => rule === 'unique') ?? false

/** If a file failed by itself, its earlier rows would stay, and their keys were never compared. */
export const standsTogether = ({ allOrNothing, plan }: DatasetRequest | DatasetTarget): boolean =>
  allOrNothing === true || comparesKeys(plan)

export function heldBack(input: PlannedInput, culprits: readonly PlannedInput[]): Failure {
  const names = someOf(culprits.map(({ file }) => file.name))
  return { code: 'held-back', message: `${input.file.name} was not published, because ${names} failed` }
}

/** What every job of a dataset needs to know. */
export interface DatasetTarget extends Omit<DatasetRequest, 'plan'> {
  readonly plan: Omit<DatasetPlan, 'inputs'>
  readonly schema: readonly Column[]
  /** Under a `unique` rule: the Parquets that will be removed at the end, whose keys are therefore free. */
  readonly pruned?: readonly string[]
  /** For a job that came through a queue. */
  readonly lease?: Lease
}

/** Stale inputs that are published together: one raw file, members of one grouped file, or the heirs of one file. */
export interface OutputJob {
  readonly inputs: readonly PlannedInput[]
  readonly rawBytes: number
  /** The Parquets that held these inputs, or what they displace, when the job was planned. */
  readonly earlier: readonly string[]
  readonly displaces: readonly Displacement[]
}

/** The rows of a raw file must leave the lake once the inputs in `by`, which it still lacks, are in. */
export interface Displacement {
  readonly key: string
  readonly by: readonly string[]
}

export interface DatasetWork {
  readonly target: DatasetTarget
  /** Largest first, unless they stand together: then in the plan's order. */
  readonly jobs: readonly OutputJob[]
  /** Inputs that need no job: skipped as fresh, or refused. */
  readonly settled: readonly Outcome[]
  readonly warnings: readonly Warning[]
}

export interface JobOptions {
  /** Threads that encode. With 1, all the work is done on the calling thread. Default: by cores and memory. */
  readonly threads?: number
  /** The most that this process should use. Default 600 MB. */
  readonly memoryBytes?: number
  /** Receives raw bytes as they are done; a job's calls add up to its `rawBytes`. */
  readonly onProgress?: (rawBytes: number) => void
  /** For jobs that stand together: the lock is held and the first rename is next, so a stop would publish only some. */
  readonly onPublishing?: () => void | Promise<void>
  /** Called once for each job, when it is published or has failed, with one outcome for each input. */
  readonly onJobDone: (job: OutputJob, outcomes: readonly Outcome[]) => void
}

export interface DatasetUpkeep {
  /** Parquets that were brought to the dataset's schema without their raw files. */
  readonly rewritten: readonly string[]
  /** Raw files whose rows were taken out: displaced, or absent under `prune`. */
  readonly removed: readonly string[]
  readonly failures: readonly Failure[]
}
