import type { Warning } from '../convert/report.js'
import type { Outcome } from '../lake/outcome.js'
import type { DatasetUpkeep } from '../lake/write/dataset-work.js'
import { LagoaError, toFailure } from '../platform/errors.js'
import { JobQueue } from './job-queue.js'
import type { BuildProgress } from './options.js'
import type { Answers } from './protocol.js'
import {
  addCounts,
  addRows,
  blankResult,
  NO_ROWS,
  secondsSince,
  sum,
  type TaskFailure,
  type TaskResult,
} from './summary.js'
import type { Task } from './task.js'

/** The state of a task from its first process to its result. */
export class RunningTask {
  step: BuildProgress['running'][number]['step'] = 'checking'
  queue = new JobQueue()
  target: Answers['prepare']['target'] | undefined
  doneBytes = 0
  totalBytes: number
  liveProcesses = 0
  startedProcesses = 0
  /** The task as a whole has failed, so it starts no more jobs and is not finished. */
  abandoned = false

  readonly task: Task
  readonly #start = performance.now()
  readonly #failures: TaskFailure[] = []
  readonly #warnings: Warning[] = []
  #converted = 0
  #skipped = 0
  #rows = NO_ROWS
  #failedValues: TaskResult['failedValues'] = {}
  #upkeep: DatasetUpkeep | undefined

  constructor(task: Task) {
    this.task = task
    this.totalBytes = task.rawBytes
  }

  prepared({ target, jobs, skipped, warnings }: Answers['prepare']): void {
    this.step = 'converting'
    this.target = target
    this.queue = new JobQueue(jobs)
    this.totalBytes = sum(jobs, (job) => job.rawBytes)
    this.#skipped += skipped
    this.#warnings.push(...warnings)
  }

  record(outcome: Outcome): void {
    if (outcome.kind === 'skipped') this.#skipped++
    else if (outcome.kind === 'failed') this.#failures.push({ file: outcome.file, ...outcome.error })
    else {
      this.#converted++
      this.#rows = addRows(this.#rows, outcome.rows)
      this.#failedValues = addCounts(this.#failedValues, outcome.failedValues)
      this.#warnings.push(...outcome.warnings)
    }
  }

  finished(upkeep: DatasetUpkeep): void {
    this.#upkeep = upkeep
    for (const failure of upkeep.failures) this.#failures.push(failure)
  }

  abandon(error: unknown): void {
    this.abandoned = true
    this.queue = new JobQueue()
    const traced = error instanceof LagoaError && (error.code === 'crashed' || error.code === 'internal')
    this.#failures.push({ ...toFailure(error), ...(traced && { stack: error.stack }) })
  }

  result(): TaskResult {
    return {
      ...blankResult(this.task, this.#failures.length > 0 ? 'failed' : 'ok'),
      seconds: secondsSince(this.#start),
      processes: this.startedProcesses,
      converted: this.#converted,
      skipped: this.#skipped,
      errors: this.#failures.length,
      rows: this.#rows,
      failedValues: this.#failedValues,
      // Processes finish in any order, and a report should not.
      failures: this.#failures.sort((a, b) => (a.message < b.message ? -1 : 1)),
      warnings: this.#warnings.sort((a, b) => (a.message < b.message ? -1 : 1)),
      rewritten: this.#upkeep?.rewritten ?? [],
      removed: this.#upkeep?.removed ?? [],
    }
  }
}
