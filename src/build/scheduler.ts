import type { Outcome } from '../lake/outcome.js'
import type { DatasetTarget } from '../lake/write/dataset-work.js'
import { isSealed } from '../lake/write/seal.js'
import { WORTH_A_PROCESS } from './job-queue.js'
import type { BuildProgress } from './options.js'
import { type Batch, jobName, NO_MORE, type Notice } from './protocol.js'
import { convertRemotely } from './queue/convert-remotely.js'
import type { Dispatcher } from './queue/dispatcher.js'
import { LIGHT_TASK_BYTES, type Resources } from './resources.js'
import { RunningTask } from './running-task.js'
import { blankResult, sum, type TaskResult } from './summary.js'
import type { Task } from './task.js'
import type { ProcessSupply, TaskProcess } from './task-process.js'

export interface TaskHooks {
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
export class Scheduler {
  readonly started: Task[] = []
  readonly #waiting: Task[]
  readonly #running = new Set<RunningTask>()
  readonly #supply: ProcessSupply
  readonly #resources: Resources
  readonly #hooks: TaskHooks
  #busyWorkers = 0
  #finishedBytes = 0
  #stopped = false
  #settle: { resolve(): void; reject(error: unknown): void } | undefined

  constructor(
    tasks: readonly Task[],
    supply: ProcessSupply,
    resources: Resources,
    hooks: TaskHooks,
    private readonly dispatcher?: Dispatcher,
  ) {
    this.#waiting = tasks.toSorted((a, b) => b.rawBytes - a.rawBytes)
    this.#supply = supply
    this.#resources = resources
    this.#hooks = hooks
  }

  /** Resolves when every task has its result, and rejects when `stop` is called or a hook throws. */
  run(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#settle = { resolve, reject }
      this.#fillWorkers()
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
    const unfinishedBytes = sum(running, (task) => task.totalBytes) + sum(this.#waiting, (task) => task.rawBytes)
    return {
      doneBytes: this.#finishedBytes + sum(running, (task) => task.doneBytes),
      totalBytes: this.#finishedBytes + unfinishedBytes,
      doneTasks: this.started.length - running.length,
      totalTasks: this.started.length + this.#waiting.length,
      running,
    }
  }

  #fillWorkers(): void {
    while (!this.#stopped && this.#busyWorkers < this.#resources.workers) {
      const run = this.#startNextTask() ?? this.#taskToJoin()
      if (!run) break
      this.#busyWorkers++
      const work = this.dispatcher ? this.#workThroughQueue(run, this.dispatcher) : this.#work(run)
      work.then(
        () => {
          this.#busyWorkers--
          this.#fillWorkers()
        },
        (error) => this.stop(error),
      )
    }
    if (this.#busyWorkers + this.#running.size === 0) this.#settle?.resolve()
  }

  #startNextTask(): RunningTask | undefined {
    const task = this.#waiting.shift()
    if (!task) return undefined
    if (task.rawIdentity && isSealed(task.request, task.rawIdentity)) {
      this.started.push(task)
      this.#hooks.onResult(task, { ...blankResult(task, 'ok'), skipped: task.request.plan.inputs.length })
      return this.#stopped ? undefined : this.#startNextTask()
    }
    const run = new RunningTask(task)
    this.started.push(task)
    this.#running.add(run)
    return run
  }

  #taskToJoin(): RunningTask | undefined {
    if (!this.#resources.shareTasks || this.dispatcher) return undefined
    const backlog = (run: RunningTask): number => run.queue.weight / run.liveProcesses
    return [...this.#running]
      .filter((run) => backlog(run) >= WORTH_A_PROCESS)
      .sort((a, b) => backlog(b) - backlog(a))[0]
  }

  #threadsForNextJob(run: RunningTask): number {
    const { threads, cores, workers } = this.#resources
    if (threads) return threads
    const evenShare = Math.max(1, Math.floor(cores / workers))
    const jobBytes = run.queue.next?.rawBytes ?? 0
    if (jobBytes < WORTH_A_PROCESS) return evenShare
    // A dataset that is in the lake and has not been checked yet is most likely fresh.
    const expected = (task: Task): number => (task.inLake && !task.request.force ? 0 : task.rawBytes)
    const left = ({ target, task, totalBytes, doneBytes }: RunningTask): number =>
      target ? totalBytes - doneBytes : expected(task)
    const leftBytes = Math.max(jobBytes, sum([...this.#running], left) + sum(this.#waiting, expected))
    return Math.max(evenShare, Math.ceil((cores * jobBytes) / leftBytes))
  }

  /** The life of one process. The task's first prepares it, all convert, and the last one to be done finishes it. */
  async #work(run: RunningTask): Promise<void> {
    const child = this.#supply.take()
    const first = run.startedProcesses++ === 0
    run.liveProcesses++
    try {
      if (first) await this.#prepare(run, child)
      if (run.totalBytes > LIGHT_TASK_BYTES && this.#waiting.length > 0) this.#supply.startAhead()
      while (run.target && run.queue.next) await this.#convert(run, run.target, child)
    } catch (error) {
      run.abandon(error)
    }
    const last = --run.liveProcesses === 0
    if (last && !run.abandoned && !this.#stopped)
      await this.#finish(run, child, first).catch((error) => run.abandon(error))
    if (run.totalBytes <= LIGHT_TASK_BYTES && !run.abandoned) this.#supply.giveBack(child)
    else await child.close()
    if (last) this.#end(run)
  }

  /** The task is prepared and finished here. While other machines convert, it leaves its worker to the next task. */
  async #workThroughQueue(run: RunningTask, dispatcher: Dispatcher): Promise<void> {
    const locally = async (step: (child: TaskProcess) => Promise<void>): Promise<void> => {
      const child = this.#supply.take()
      await step(child).catch((error) => run.abandon(error))
      this.#supply.giveBack(child)
    }
    await locally((child) => this.#prepare(run, child))
    if (run.queue.next) {
      this.#busyWorkers--
      this.#fillWorkers()
      await convertRemotely(run, dispatcher, (outcomes) => this.#record(run, outcomes))
      this.#busyWorkers++
    }
    if (!run.abandoned && !this.#stopped) await locally((child) => this.#finish(run, child, false))
    this.#end(run)
  }

  #end(run: RunningTask): void {
    if (this.#stopped) return
    this.#running.delete(run)
    this.#finishedBytes += run.doneBytes
    this.#hooks.onResult(run.task, run.result())
  }

  async #prepare(run: RunningTask, child: TaskProcess): Promise<void> {
    const { request } = run.task
    // With no raw file there is nothing to prepare: the task only prunes.
    if (request.plan.inputs.length === 0) return
    const work = await child.order('prepare', { request }, { doing: () => 'checking the raw files' })
    run.prepared(work)
    this.#record(run, work.failed)
    if (work.jobs.length > 0) this.#hooks.onChange(run.task)
  }

  /** Feeds the process until the queue is empty, or until its next job deserves more threads than it has. */
  async #convert(run: RunningTask, target: DatasetTarget, child: TaskProcess): Promise<void> {
    const threads = this.#threadsForNextJob(run)
    const taken = new Set<string>()
    const take = (): Batch => {
      const batch = run.queue.take()
      for (const job of batch.jobs) taken.add(jobName(job))
      return batch
    }
    const onNotice = (notice: Notice): void => {
      if (notice.kind === 'more') child.supply(this.#threadsForNextJob(run) > threads ? NO_MORE : take())
      else run.doneBytes += notice.rawBytes
      if (notice.kind !== 'done') return
      for (const job of notice.jobs) taken.delete(job)
      this.#record(run, notice.outcomes)
    }
    const doing = (): string =>
      `converting ${[...taken][0] ?? 'its files'}${taken.size > 1 ? ' or a file after it' : ''}`
    const details = { target, batch: take(), threads, memoryBytes: this.#resources.memoryBytes }
    const answered = child.order('convert', details, { doing, onNotice })
    queueMicrotask(() => this.#fillWorkers())
    await answered
    if (taken.size > 0) throw new Error(`${[...taken].join(', ')} went to a process that never said what became of it`)
  }

  async #finish(run: RunningTask, child: TaskProcess, knowsRequest: boolean): Promise<void> {
    run.step = 'finishing'
    const request = knowsRequest && run.target ? undefined : run.task.request
    const upkeep = await child.order(
      'finish',
      { request, rawIdentity: run.task.rawIdentity },
      { doing: () => 'tidying the dataset' },
    )
    run.finished(upkeep)
    if (upkeep.removed.length + upkeep.rewritten.length > 0) this.#hooks.onChange(run.task)
  }

  #record(run: RunningTask, outcomes: readonly Outcome[]): void {
    for (const outcome of outcomes) {
      run.record(outcome)
      if (outcome.kind !== 'skipped' && !this.#stopped) this.#hooks.onFile(run.task, outcome)
    }
  }
}
