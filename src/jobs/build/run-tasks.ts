import { recover } from '../../lake/write/index.js'
import { sweepDeadOwners } from '../../platform/files/index.js'
import { checkStop, interrupted, onStop, scratchFolder, unstoppable } from '../../platform/index.js'
import { withdrawBuildRecord } from './build-record.js'
import type { LiveRun } from './live-run.js'
import type { BuildEvent, RoundOptions } from './options.js'
import type { ProcessSupply } from './process-supply.js'
import type { Dispatcher } from './queue/dispatcher.js'
import type { Resources } from './resources.js'
import type { RunLog } from './run-state.js'
import { Scheduler } from './scheduler.js'
import type { TaskResult } from './summary.js'
import type { Task } from './task.js'

const PROGRESS_INTERVAL_MS = 200

interface Context {
  readonly supply: ProcessSupply
  readonly resources: Resources
  readonly log: RunLog | undefined
  readonly live: LiveRun | undefined
  readonly dispatcher: Dispatcher | undefined
  readonly options: RoundOptions
}

/** Runs the tasks, records each as it ends, and leaves nothing staged or half committed, whether it resolves or rejects. */
export async function runTasks(tasks: readonly Task[], context: Context): Promise<TaskResult[]> {
  const { onEvent } = context.options
  const results: TaskResult[] = []
  const emit = (event: BuildEvent): void => {
    try {
      onEvent?.(event)
    } catch (error) {
      scheduler.stop(error)
    }
  }
  const scheduler = new Scheduler(
    tasks,
    context.supply,
    context.resources,
    {
      earlier: context.options.earlier,
      onChange: ({ update }) => withdrawBuildRecord(update),
      onFile: ({ sourceId, datasetId }, outcome) => emit({ kind: 'file', sourceId, datasetId, outcome }),
      onResult(task, result) {
        results.push(result)
        context.log?.task(result, task)
        emit({ kind: 'task', result })
      },
    },
    context.dispatcher,
  )
  const ticker = setInterval(() => {
    const progress = scheduler.progress()
    context.live?.note(progress)
    emit({ kind: 'progress', ...progress })
  }, PROGRESS_INTERVAL_MS)
  const unwatch = onStop(() => scheduler.stop(interrupted()))
  let isDone = false
  try {
    checkStop()
    await scheduler.run()
    await context.supply.endBuild()
    isDone = true
    return results
  } finally {
    clearInterval(ticker)
    unwatch()
    if (!isDone) await context.supply.trees.killAll()
    // A folder that cannot be swept has already failed its task, which says more than this could.
    await Promise.allSettled([
      sweepDeadOwners(scratchFolder()),
      ...scheduler.started.map(({ dir }) => unstoppable(() => recover(dir))),
    ])
  }
}
