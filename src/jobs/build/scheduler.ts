import type { Outcome } from '../../lake/index.js'
import { type Settled, type UpdateReport, updateDataset } from '../../lake/write/index.js'
import { secondsSince, sumOf, toFailure } from '../../platform/index.js'
import type { Earlier } from './earlier.js'
import { WORTH_A_PROCESS } from './job-queue.js'
import type { BuildProgress } from './options.js'
import type { ProcessSupply } from './process-supply.js'
import type { Dispatcher } from './queue/dispatcher.js'
import { LIGHT_TASK_BYTES, type Resources } from './resources.js'
import { type TaskResult, taskResult } from './summary.js'
import type { Task } from './task.js'
import { TaskRun, type Workers } from './task-run.js'

export interface TaskHooks {
  readonly earlier: Earlier | undefined
  /** The task is about to change Parquets, or has just removed or rewritten some. */
  onChange(task: Task): void
  onFile(task: Task, outcome: Outcome): void
  /** Its last process has ended. */
  onResult(task: Task, result: TaskResult): void
}

/**
 * Keeps the cores busy. Tasks start largest first, each in a process of its own; a worker that has no task to start
 * joins the task with the longest queue; and a job gets threads in proportion to its share of all that is left.
 */
export class Scheduler implements Workers {
  readonly started: Task[] = []
  readonly memoryBytes: number | undefined
  readonly #waiting: Task[]
  readonly #running = new Set<TaskRun>()
  #busyWorkers = 0
  #finishedBytes = 0
  #stopped = false
  #settle: { resolve(): void; reject(error: unknown): void } | undefined

  constructor(
    tasks: readonly Task[],
    readonly supply: ProcessSupply,
    private readonly resources: Resources,
    private readonly hooks: TaskHooks,
    readonly dispatcher: Dispatcher | undefined,
  ) {
    this.#waiting = tasks.toSorted((a, b) => b.rawBytes - a.rawBytes)
    this.memoryBytes = resources.memoryBytes
  }

  /** Resolves when every task has its result, and rejects when `stop` is called or a hook throws. */
  run(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject }
      this.hold(0)
    })
  }

  /** Nothing starts or gets a result after this. Ending the processes is left to their owner. */
  stop(reason: unknown): void {
    this.#stopped = true
    this.#settle?.reject(reason)
  }

  progress(): BuildProgress {
    const running = [...this.#running].map(({ task, step, doneBytes, totalBytes }) => {
      return { sourceId: task.sourceId, datasetId: task.datasetId, step, doneBytes, totalBytes }
    })
    const unfinishedBytes = sumOf(running, (task) => task.totalBytes) + sumOf(this.#waiting, (task) => task.rawBytes)
    return {
      doneBytes: this.#finishedBytes + sumOf(running, (task) => task.doneBytes),
      totalBytes: this.#finishedBytes + unfinishedBytes,
      doneTasks: this.started.length - running.length,
      totalTasks: this.started.length + this.#waiting.length,
      running,
    }
  }

  hold(count: number): void {
    this.#busyWorkers += count
    while (!this.#stopped && this.#busyWorkers < this.resources.workers) {
      const task = this.#waiting.shift()
      const joined = task ? undefined : this.#taskToJoin()
      if (!task && !joined) break
      this.#busyWorkers++
      if (task) this.#runTask(task).catch((error) => this.stop(error))
      else joined?.join()
    }
    if (this.#busyWorkers + this.#running.size === 0) this.#settle?.resolve()
  }

  #taskToJoin(): TaskRun | undefined {
    if (!this.resources.shareTasks || this.dispatcher) return undefined
    const backlog = (run: TaskRun): number => run.queue.weight / run.children
    return [...this.#running]
      .filter((run) => backlog(run) >= WORTH_A_PROCESS)
      .sort((a, b) => backlog(b) - backlog(a))[0]
  }

  threadsFor(run: TaskRun): number {
    const { threads, cores, workers } = this.resources
    if (threads) return threads
    const evenShare = Math.max(1, Math.floor(cores / workers))
    const jobBytes = run.queue.next?.rawBytes ?? 0
    if (jobBytes < WORTH_A_PROCESS) return evenShare
    // A dataset that is in the lake and has not been checked yet is most likely fresh.
    const expected = (task: Task): number => (task.inLake && !task.update.reconvert ? 0 : task.rawBytes)
    const left = ({ step, task, totalBytes, doneBytes }: TaskRun): number =>
      step === 'checking' ? expected(task) : totalBytes - doneBytes
    const leftBytes = Math.max(jobBytes, sumOf([...this.#running], left) + sumOf(this.#waiting, expected))
    return Math.max(evenShare, Math.ceil((cores * jobBytes) / leftBytes))
  }

  onConverting({ task, totalBytes }: TaskRun): void {
    this.hooks.onChange(task)
    if (totalBytes > LIGHT_TASK_BYTES && this.#waiting.length > 0 && !this.dispatcher) this.supply.startAhead()
  }

  onSettled({ task }: TaskRun, settled: readonly Settled[]): void {
    for (const [, outcome] of settled)
      if (outcome.kind !== 'skipped' && !this.#stopped) this.hooks.onFile(task, outcome)
  }

  async #runTask(task: Task): Promise<void> {
    const [run, start] = [new TaskRun(task, this), performance.now()]
    this.started.push(task)
    this.#running.add(run)
    const report = await updateDataset(task.update, run).catch(
      (error): UpdateReport => ({
        outcomes: [],
        warnings: [],
        rewritten: [],
        removed: [],
        failures: [toFailure(error)],
      }),
    )
    await run.release()
    if (this.#stopped) return
    if (report.removed.length + report.rewritten.length > 0) this.hooks.onChange(task)
    this.#running.delete(run)
    this.#finishedBytes += run.doneBytes
    const result = taskResult(task, this.hooks.earlier?.join(task, report) ?? report)
    this.hooks.onResult(task, { ...result, seconds: secondsSince(start), processes: run.processes })
    this.hold(-1)
  }
}
