// What the build and a task's process say to each other. The build gives one order at a time.
import type { Warning } from '../convert/report.js'
import type { Outcome } from '../lake/outcome.js'
import type { DatasetRequest, DatasetTarget, DatasetUpkeep, OutputJob } from '../lake/write/dataset-work.js'
import type { Failure } from '../platform/errors.js'

/** Jobs for one process. An empty batch ends its `convert` order. */
export interface Batch {
  readonly jobs: readonly OutputJob[]
  /** These take about as long as a round trip, so ask for the next batch before starting them. */
  readonly light: boolean
}

export const NO_MORE: Batch = { jobs: [], light: false }

export interface Orders {
  measure: { readonly request: DatasetRequest }
  prepare: { readonly request: DatasetRequest }
  convert: {
    readonly target: DatasetTarget
    readonly batch: Batch
    readonly threads: number
    readonly memoryBytes: number | undefined
  }
  /** The process that prepared the dataset still has the request, which can be large. */
  finish: { readonly request: DatasetRequest | undefined; readonly rawIdentity: string | undefined }
}

export interface Answers {
  measure: number
  prepare: {
    readonly target: DatasetTarget
    readonly jobs: readonly OutputJob[]
    readonly skipped: number
    readonly failed: readonly Outcome[]
    readonly warnings: readonly Warning[]
  }
  convert: undefined
  finish: DatasetUpkeep
}

export type Order = { [Kind in keyof Orders]: { readonly kind: Kind } & Orders[Kind] }[keyof Orders]

export type ToProcess = Order | { readonly kind: 'batch'; readonly batch: Batch } | { readonly kind: 'exit' }

/** Sent while a `convert` order runs. */
export type Notice =
  | { readonly kind: 'more' }
  | { readonly kind: 'progress'; readonly rawBytes: number }
  | {
      readonly kind: 'done'
      readonly jobs: readonly string[]
      readonly rawBytes: number
      readonly outcomes: readonly Outcome[]
    }

export type FromProcess =
  | Notice
  | { readonly kind: 'answer'; readonly answer: unknown }
  | { readonly kind: 'failure'; readonly failure: Failure }

/** No raw file is in two jobs of a task. */
export const jobName = (job: OutputJob): string => job.inputs[0]?.file.relativePath ?? ''
