import { join } from 'node:path'
import { STAGING_FOLDER } from '../../lake/layout.js'
import type { Outcome } from '../../lake/outcome.js'
import { ownerOf, removeStagedBy } from '../../platform/publish.js'
import type { RunningTask } from '../running-task.js'
import type { Dispatcher } from './dispatcher.js'

/** Sends out all of a task's jobs: each large output alone, and small ones a few together. */
export async function convertRemotely(
  run: RunningTask,
  dispatcher: Dispatcher,
  onOutcomes: (outcomes: readonly Outcome[]) => void,
): Promise<void> {
  const [{ target, queue }, stagingDir] = [run, join(run.task.dir, STAGING_FOLDER)]
  const [sent, attempts]: [Promise<void>[], string[]] = [[], []]
  const onProgress = (rawBytes: number): void => {
    run.doneBytes += rawBytes
  }
  while (target && queue.next) {
    const dispatch = { target, jobs: queue.take().jobs, stagingDir, onProgress, onWorker: attempts.push.bind(attempts) }
    sent.push(dispatcher.convert(dispatch).then(onOutcomes, (error) => run.abandon(error)))
  }
  await Promise.all(sent)
  run.startedProcesses = new Set(attempts.map(ownerOf)).size
  // Nobody can ask another machine whether its process is alive, but none has a job here any more.
  removeStagedBy(stagingDir, attempts)
}
