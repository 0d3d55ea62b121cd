// What passes between the steps of an update. All of it is plain data, so any process may take any step.

import { about, type Failure, mentions, msg, reworded, someOf, toFailure } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import type { Outcome } from '../outcome.js'
import type { Input, Update } from '../plan.js'
import type { Revision } from './revisions.js'

export type StaleInput = Input & {
  /** In the plan's inputs. */
  readonly position: number
  /** What the lake has under its key. */
  readonly previous?: Revision
}

/** The rows of a raw file must leave the lake once the inputs in `by`, which it still lacks, are in. */
export interface Displacement extends Revision {
  readonly key: string
  readonly by: readonly string[]
}

/** Stale inputs that share a commit: one file, members of one grouped file, what replaces one file, or a whole run. */
export interface Job {
  readonly inputs: readonly StaleInput[]
  readonly rawBytes: number
  /** The Parquets that held these inputs, or what they displace, when the job was planned. */
  readonly earlier: readonly string[]
  readonly displaces: readonly Displacement[]
}

/** An input's position, and what became of it. */
export type Settled = readonly [position: number, outcome: Outcome]

export interface Prepared {
  /** With its schema, and without its inputs. */
  readonly update: Update
  /** Largest first. */
  readonly jobs: readonly Job[]
  /** Inputs that were refused or passed over. Any other that is in no job is fresh. */
  readonly settled: readonly Settled[]
  readonly warnings: readonly Warning[]
  /** The raw files that the dataset holds and the plan lacks, with their partitions' folders. */
  readonly unplanned?: readonly (readonly [name: string, folder: string])[]
}

export interface Finished {
  /** Parquets that were brought to the dataset's schema without their raw files. */
  readonly rewritten: readonly string[]
  /** Raw files whose rows were taken out: displaced, or absent under `prune`. */
  readonly removed: readonly string[]
  readonly failures: readonly Failure[]
}

export function failureOf({ file }: Input, error: unknown): Failure {
  const failure = toFailure(error)
  return mentions(failure, file.name) ? failure : reworded(failure, about(file.name, failure))
}

export const skipped = ({ file }: Input): Outcome => ({ kind: 'skipped', file: file.relativePath })

export const failed = ({ file }: Input, error: Failure): Outcome => ({ kind: 'failed', file: file.relativePath, error })

export function heldBack(input: Input, failing: readonly Input[]): Failure {
  const names = someOf(failing.map(({ file }) => file.name))
  return { code: 'held-back', ...msg('write.held-back', { file: input.file.name, names }) }
}
