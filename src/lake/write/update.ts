// Brings a dataset up to date. Ingest, pipelines, builds and `LakeWriter` all come through here.

import { toFailure, unstoppable } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import type { Outcome } from '../outcome.js'
import { isAtomic, type Update } from '../plan.js'
import type { ConvertSettings } from './convert-jobs.js'
import { type Finished, type Job, type Prepared, type Settled, skipped } from './job.js'
import { isSealed } from './seal.js'

/** Where the steps run: in this process, in children, or on the workers of a queue. */
export interface Executor {
  prepare(update: Update): Promise<Prepared>
  /** Converts and commits each job, and tells what became of its inputs. */
  convert(update: Update, jobs: readonly Job[], onSettled: (settled: readonly Settled[]) => void): Promise<void>
  finish(update: Update): Promise<Finished>
}

export interface UpdateReport extends Finished {
  /** In the order of the inputs. One is missing only if its process died, which `failures` then tells. */
  readonly outcomes: readonly (Outcome | undefined)[]
  readonly warnings: readonly Warning[]
}

const UNTOUCHED: Finished = { rewritten: [], removed: [], failures: [] }

/**
 * It throws only while preparing, before any row has changed. Each step works from what is on disk, so running it again
 * completes an update that was cut short.
 */
export async function updateDataset(update: Update, executor: Executor): Promise<UpdateReport> {
  const outcomes: (Outcome | undefined)[] = update.inputs.map(skipped)
  if (isSealed(update)) return { ...UNTOUCHED, outcomes, warnings: [] }
  const prepared = await executor.prepare(update)
  const { jobs, settled, warnings } = prepared
  const onSettled = (some: readonly Settled[]): void => {
    for (const [position, outcome] of some) outcomes[position] = outcome
  }
  onSettled(settled)
  for (const { inputs } of jobs) for (const { position } of inputs) outcomes[position] = undefined
  try {
    if (jobs.length > 0) await executor.convert(prepared.update, jobs, onSettled)
    const isRefused = isAtomic(prepared.update) && outcomes.some((outcome) => outcome?.kind === 'failed')
    if (isRefused) return { ...UNTOUCHED, outcomes, warnings }
    const finish = (): Promise<Finished> => executor.finish(update)
    const hasCommitted = outcomes.some((outcome) => outcome?.kind === 'converted')
    return { ...(await (hasCommitted ? unstoppable(finish) : finish())), outcomes, warnings }
  } catch (error) {
    return { ...UNTOUCHED, outcomes, warnings, failures: [toFailure(error)] }
  }
}

/** Its jobs may also arrive one by one, as they do in a child of a build. */
export interface LocalExecutor extends Executor {
  convert(
    update: Update,
    jobs: Iterable<Job> | AsyncIterable<Job>,
    onSettled: (settled: readonly Settled[]) => void,
  ): Promise<void>
}

/** The engine loads only when there is something to convert. */
export function inProcess(settings: ConvertSettings = {}): LocalExecutor {
  // With no job, the caller's own files still get their commit.
  let { onCommit } = settings
  return {
    prepare: async (update) => (await import('./prepare.js')).prepareUpdate(update),
    async convert(...given) {
      onCommit = undefined
      return (await import('./convert-jobs.js')).convertJobs(...given, settings)
    },
    finish: async (update) => (await import('./finish.js')).finishUpdate(update, onCommit),
  }
}
