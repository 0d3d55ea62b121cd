// The executor of one task: each step of its update runs in a child, or its jobs go to the workers of a queue.

import { join } from 'node:path'
import { STAGING_FOLDER, type Update } from '../../lake/index.js'
import type { Executor, Finished, Job, Prepared, Settled } from '../../lake/write/index.js'
import { ownerOf, removeStagedBy } from '../../platform/files/index.js'
import { type Message, msg, sumOf } from '../../platform/index.js'
import { refuseHeldRows } from '../../sources/index.js'
import { JobQueue } from './job-queue.js'
import type { BuildProgress } from './options.js'
import type { ProcessSupply } from './process-supply.js'
import { type Batch, NO_MORE, type Notice } from './protocol.js'
import type { Dispatcher } from './queue/dispatcher.js'
import { LIGHT_TASK_BYTES } from './resources.js'
import type { Task } from './task.js'
import type { TaskProcess } from './task-process.js'

/** What a task gets from the scheduler. A task holds one worker, and one more for each child that has joined it. */
export interface Workers {
  readonly supply: ProcessSupply
  readonly dispatcher: Dispatcher | undefined
  readonly memoryBytes: number | undefined
  threadsFor(run: TaskRun): number
  /** Takes workers, or gives them back, and hands out those that are idle. */
  hold(count: number): void
  onConverting(run: TaskRun): void
  onSettled(run: TaskRun, settled: readonly Settled[]): void
}

export class TaskRun implements Executor {
  step: BuildProgress['running'][number]['step'] = 'checking'
  queue = new JobQueue()
  doneBytes = 0
  totalBytes: number
  /** Those that are converting. */
  children = 0
  processes = 0
  /** Takes jobs from the queue in one more child. */
  join: () => void = () => {}
  #child: TaskProcess | undefined
  #preparedBy: TaskProcess | undefined

  constructor(
    readonly task: Task,
    private readonly workers: Workers,
  ) {
    this.totalBytes = task.rawBytes
  }

  #take(): TaskProcess {
    if (!this.workers.dispatcher) this.processes++
    return this.workers.supply.take()
  }

  async release(child: TaskProcess | undefined = this.#child): Promise<void> {
    if (!child) return
    const { supply, dispatcher } = this.workers
    if (this.totalBytes <= LIGHT_TASK_BYTES || dispatcher) supply.giveBack(child)
    else await supply.retire(child)
  }

  async prepare(update: Update): Promise<Prepared> {
    const child = this.#take()
    this.#child = this.#preparedBy = child
    const order = (update: Update): Promise<Prepared> =>
      child.order('prepare', { update }, { doing: () => msg('build.checking') })
    // The child has read the footers, but only this process has the converter, which knows what overlaps.
    const first = await order(update)
    const guarded = refuseHeldRows(update, this.task.extentOf, first.unplanned ?? [])
    const prepared = guarded === update ? first : await order(guarded)
    this.totalBytes = sumOf(prepared.jobs, (job) => job.rawBytes)
    this.workers.onSettled(this, prepared.settled)
    return prepared
  }

  convert(update: Update, jobs: readonly Job[], record: (settled: readonly Settled[]) => void): Promise<void> {
    const onSettled = (settled: readonly Settled[]): void => {
      record(settled)
      this.workers.onSettled(this, settled)
    }
    this.step = 'converting'
    this.queue = new JobQueue(jobs)
    this.workers.onConverting(this)
    const { dispatcher } = this.workers
    return dispatcher ? this.#throughQueue(update, dispatcher, onSettled) : this.#inChildren(update, onSettled)
  }

  finish(update: Update): Promise<Finished> {
    this.step = 'finishing'
    this.#child ??= this.#take()
    const details = { update: this.#child === this.#preparedBy ? undefined : update }
    return this.#child.order('finish', details, { doing: () => msg('build.tidying') })
  }

  /** The last child to run out of jobs stays for the task's last step. */
  #inChildren(update: Update, onSettled: (settled: readonly Settled[]) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const errors: unknown[] = []
      const work = async (child: TaskProcess): Promise<void> => {
        this.children++
        try {
          while (this.queue.next) await this.#feed(child, update, onSettled)
        } catch (error) {
          errors.push(error)
          this.queue = new JobQueue()
        }
        if (--this.children > 0) return this.release(child).then(() => this.workers.hold(-1))
        this.#child = child
        return errors.length > 0 ? reject(errors[0]) : resolve()
      }
      this.join = () => void work(this.#take())
      void work(this.#child as TaskProcess)
    })
  }

  /** Feeds the child until the queue is empty, or until its next job deserves more threads than it has. */
  async #feed(child: TaskProcess, update: Update, onSettled: (settled: readonly Settled[]) => void): Promise<void> {
    const { memoryBytes } = this.workers
    const threads = this.workers.threadsFor(this)
    const taken = new Map<number, string>()
    const take = (): Batch => {
      const batch = this.queue.take()
      for (const { position, file } of batch.jobs.flatMap(({ inputs }) => inputs))
        taken.set(position, file.relativePath)
      return batch
    }
    const onNotice = (notice: Notice): void => {
      if (notice.kind === 'more') child.supply(this.workers.threadsFor(this) > threads ? NO_MORE : take())
      else this.doneBytes += notice.rawBytes
      if (notice.kind !== 'done') return
      for (const [position] of notice.settled) taken.delete(position)
      onSettled(notice.settled)
    }
    const doing = (): Message => msg('build.converting', { file: [...taken.values()][0] ?? '', count: taken.size })
    const answered = child.order('convert', { update, batch: take(), threads, memoryBytes }, { doing, onNotice })
    queueMicrotask(() => this.workers.hold(0))
    await answered
    if (taken.size > 0) throw new Error(`${[...taken.values()]} went to a process that never said what became of it`)
  }

  /** While other machines convert, the task leaves its worker to the next. */
  async #throughQueue(
    update: Update,
    dispatcher: Dispatcher,
    onSettled: (settled: readonly Settled[]) => void,
  ): Promise<void> {
    const [sent, attempts, stagingDir] = [[] as Promise<void>[], [] as string[], join(this.task.dir, STAGING_FOLDER)]
    const onProgress = (rawBytes: number): void => {
      this.doneBytes += rawBytes
    }
    const onWorker = (owner: string): void => void attempts.push(owner)
    while (this.queue.next)
      sent.push(
        dispatcher.convert({ update, jobs: this.queue.take().jobs, stagingDir, onProgress, onWorker }).then(onSettled),
      )
    await this.release()
    this.#child = this.#preparedBy = undefined
    this.workers.hold(-1)
    await Promise.allSettled(sent)
    this.workers.hold(1)
    this.processes = new Set(attempts.map(ownerOf)).size
    // Nobody can ask another machine whether its process is alive, but none has a job here any more.
    removeStagedBy(stagingDir, attempts)
    await Promise.all(sent)
  }
}
