// What the page, the server and its worker processes say to each other.
import type { NetworkOptions } from '../archive/index.js'
import { type Failure, type Language, msg, type Schema, type Voice } from '../platform/index.js'

/** What the server was started with. All folders are absolute. */
export interface Place {
  readonly lakeDir: string
  /** For pipelines and their files. */
  readonly workDir: string
  /** The raw files that the audit checks the lake against. */
  readonly inputDir: string | undefined
  /** The archive's root, for downloads. Default: each source's own folder. */
  readonly rawDir: string | undefined
  /** The `lagoa.yaml` in whose folder it was started. */
  readonly projectPath?: string
  readonly network: NetworkOptions
  /** The words that start Lagoa in the user's shell. */
  readonly launcher: readonly string[]
  /** The server's own, for exports on their way to the browser. */
  readonly exportDir: string
  /** The server's own, for dropped files on their way to the raw archive. */
  readonly dropDir: string
  /** The lake is the demo's, so that generated rows never join real ones. */
  readonly isDemo?: boolean
}

export interface JobContext<Progress> extends Place {
  readonly report: (progress: Progress) => void
}

export interface Job<Args, Result, Progress = never> {
  readonly args: Schema<Args>
  /** Its process ends with it, and gives its memory back. */
  readonly isHeavy?: boolean
  /** Only it can say whether its commit was made, so it is never killed. */
  readonly stopsItself?: boolean
  run(args: Args, context: JobContext<Progress>): Promise<Result> | Result
  /** For a result that holds the user's data, which must not be searched for messages. Default: `inVoice`. */
  told?(result: NoInfer<Result>, voice: Voice): NoInfer<Result>
}

/** A reply is any number of the first kind, and then one of the others. */
export type JobMessage<Result = unknown, Progress = unknown> =
  { readonly progress: Progress } | { readonly result: Result } | { readonly failure: Failure }

export interface JobRequest {
  readonly name: string
  readonly args: unknown
  readonly language: Language
  readonly isDemo: boolean
}

export type Order = (JobRequest & { readonly place: Place }) | 'cancel'

/** Besides messages for the page, a worker tells whether it may be killed, and whether it can take another job. */
export type WorkerMessage = (JobMessage & { readonly isSpent?: boolean }) | { readonly stopsItself: true }

export const CANCELLED: Failure = { code: 'interrupted', ...msg('web.cancelled') }

/** Lets the types of a job be inferred from its function. */
export const job = <Args, Result, Progress = never>(
  definition: Job<Args, Result, Progress>,
): Job<Args, Result, Progress> => definition
