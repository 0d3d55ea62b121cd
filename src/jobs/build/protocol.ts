// What the build and a task's process say to each other. The build gives one order at a time.
import type { Update } from '../../lake/index.js'
import type { Finished, Job, Prepared, Settled } from '../../lake/write/index.js'
import type { Failure } from '../../platform/index.js'

/** Jobs for one process. An empty batch ends its `convert` order. */
export interface Batch {
  readonly jobs: readonly Job[]
  /** These take about as long as a round trip, so ask for the next batch before starting them. */
  readonly light: boolean
}

export const NO_MORE: Batch = { jobs: [], light: false }

export interface Orders {
  measure: { readonly update: Update }
  prepare: { readonly update: Update }
  convert: {
    readonly update: Update
    readonly batch: Batch
    readonly threads: number
    readonly memoryBytes: number | undefined
  }
  /** The process that prepared the dataset still has the update, which can be large. */
  finish: { readonly update: Update | undefined }
}

export interface Answers {
  measure: number
  prepare: Prepared
  convert: undefined
  finish: Finished
}

export type Order = { [Kind in keyof Orders]: { readonly kind: Kind } & Orders[Kind] }[keyof Orders]

export type ToProcess = Order | { readonly kind: 'batch'; readonly batch: Batch } | { readonly kind: 'exit' }

/** Sent while a `convert` order runs. */
export type Notice =
  | { readonly kind: 'more' }
  | { readonly kind: 'progress'; readonly rawBytes: number }
  | { readonly kind: 'done'; readonly rawBytes: number; readonly settled: readonly Settled[] }

export type FromProcess =
  | Notice
  | { readonly kind: 'answer'; readonly answer: unknown }
  | { readonly kind: 'failure'; readonly failure: Failure }
