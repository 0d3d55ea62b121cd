import type { Outcome } from '../../lake/index.js'
import type { Message, RunOptions } from '../../platform/index.js'
import type { Scope } from '../../sources/index.js'
import type { Awaited } from './awaited.js'
import type { Earlier } from './earlier.js'
import type { TaskId, TaskResult } from './summary.js'

/** What `buildLake` and `convertSource` have in common. */
export interface ConvertOptions extends RunOptions {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  /** Dataset ids, bare or as `source/dataset`. A publisher's id takes every `<id>-<table>` that it was split into. */
  readonly datasets?: readonly string[]
  /** Convert even what is fresh. */
  readonly force?: boolean
  /** Remove from the lake what came from raw files that the input no longer has. */
  readonly prune?: boolean
  /** Names of raw files that may come in although they have lost most of their rows. */
  readonly accept?: readonly string[]
  /** Convert only this part of the input. `prune` then removes what lies outside it too. */
  readonly scope?: Scope
  /** Hash every raw file instead of trusting its manifest. */
  readonly rehash?: boolean
  /** Convert a file whose content contradicts its name. Later builds and the audit then accept that content. */
  readonly trustNames?: boolean
  /** Processes at a time. Default: one for each core, as far as memory allows. */
  readonly workers?: number
  /** Default true: refuse to start when the estimated output does not fit. */
  readonly diskCheck?: boolean
  /** Let the machine sleep during the build. */
  readonly allowSleep?: boolean
  readonly onEvent?: (event: BuildEvent) => void
}

/** For the builds of a command that converts while it downloads. */
export interface RoundOptions extends ConvertOptions {
  /** Given to each build but the last. */
  readonly awaited?: Awaited
  readonly earlier?: Earlier
}

export interface BuildOptions extends ConvertOptions {
  /** A raw archive or a view of one, with a folder for each source. */
  readonly inputDir: string
  /** Default: every source of the input that has a converter. */
  readonly sources?: readonly string[]
  /** Run again the tasks that failed in the latest run. */
  readonly retryErrors?: boolean
  /** A `postgres://` or `redis://` URL. The files are then converted by `runWorker`, on any machine. */
  readonly queue?: string
}

/** Raw bytes. The total falls as files turn out to be fresh. */
export interface ByteProgress {
  readonly doneBytes: number
  readonly totalBytes: number
}

export interface BuildProgress extends ByteProgress {
  readonly doneTasks: number
  readonly totalTasks: number
  readonly running: readonly (TaskId & ByteProgress & { readonly step: 'checking' | 'converting' | 'finishing' })[]
}

export type BuildEvent =
  | { readonly kind: 'listing'; readonly sourceId: string }
  | {
      readonly kind: 'started'
      readonly runId: string | null
      readonly resumed: boolean
      readonly tasks: number
      readonly rawBytes: number
      readonly workers: number
    }
  /** The build waits for its queue or for workers. */
  | ({ readonly kind: 'notice' } & Message)
  /** A few times a second. */
  | ({ readonly kind: 'progress' } & BuildProgress)
  /** A raw file was converted or has failed. Fresh files are only counted. */
  | ({ readonly kind: 'file'; readonly outcome: Outcome } & TaskId)
  | { readonly kind: 'task'; readonly result: TaskResult }
