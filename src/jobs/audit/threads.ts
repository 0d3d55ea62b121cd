import { Worker } from 'node:worker_threads'
import { distPath, type Failure, fromFailure, interrupted, onStop, sumOf } from '../../platform/index.js'
import { type Done, type Files, type Order, type TaskName, type TaskResults, takeBatches } from './file-tasks.js'

/** A thread takes longer to start than a fast disk takes to serve this much work. */
const HEAD_START_MS = 50
const FILES_WORTH_A_THREAD = 500

/** Has this thread work on the files that are left, until all have their results. */
export type Join<Result> = (onProgress?: (done: number, total: number) => void) => Promise<Result[]>

interface Pending {
  readonly order: Order
  readonly receive: (batch: Done) => void
  readonly fail: (error: unknown) => void
}

/**
 * Runs tasks on files, on up to `count` threads, this one among them. The others start only if the files are many or
 * take long, so a slow disk gets them however few its files are. They stay for the next task.
 */
export class FileThreads {
  readonly #workers: Worker[] = []
  readonly #pending = new Map<number, Pending>()
  #orders = 0
  #files = 0
  #joinedMs = 0

  constructor(private readonly count: number) {}

  #failAll(error: unknown): void {
    for (const { fail } of this.#pending.values()) fail(error)
  }

  #start(most: number): void {
    while (this.#workers.length < Math.min(this.count - 1, most)) {
      const worker = new Worker(distPath('bundles/audit-thread.cjs'), { execArgv: [] })
      worker.on('error', (error) => this.#failAll(error))
      worker.on('message', (reply: Done | { readonly id: number; readonly failure: Failure }) => {
        const pending = this.#pending.get(reply.id)
        if ('failure' in reply) pending?.fail(fromFailure(reply.failure))
        else pending?.receive(reply)
      })
      for (const { order } of this.#pending.values()) worker.postMessage(order)
      this.#workers.push(worker)
    }
  }

  /** The other threads may begin at once, while this one has other work. */
  begin<Name extends TaskName>(task: Name, files: Files): Join<TaskResults[Name]> {
    const total = files.paths.length
    const results = new Array<TaskResults[Name]>(total)
    if (total === 0) return async () => results
    const order = { ...files, id: this.#orders++, task, taken: new Int32Array(new SharedArrayBuffer(4)) }
    let done = 0
    const finished = new Promise<void>((resolve, fail) => {
      const receive = (batch: Done): void => {
        for (const [at, result] of batch.results.entries()) results[batch.start + at] = result as TaskResults[Name]
        done += batch.results.length
        if (done === total) resolve()
      }
      this.#pending.set(order.id, { order, receive, fail })
    }).finally(() => {
      Atomics.store(order.taken, 0, total)
      this.#pending.delete(order.id)
    })
    // It may never be joined.
    finished.catch(() => {})
    for (const worker of this.#workers) worker.postMessage(order)
    this.#files += total
    this.#start(Math.floor(this.#files / FILES_WORTH_A_THREAD))
    return async (onProgress) => {
      await this.#join(order, finished, () => onProgress?.(done, total))
      onProgress?.(done, total)
      return results
    }
  }

  async #join(order: Order, finished: Promise<void>, onBatch: () => void): Promise<void> {
    const began = performance.now()
    const untaken = ({ order: { paths, taken } }: Pending): number => Math.max(0, paths.length - Atomics.load(taken, 0))
    const hire = (): void => this.#start(sumOf(this.#pending.values(), untaken))
    const hiring = setTimeout(hire, Math.max(0, HEAD_START_MS - this.#joinedMs))
    const unwatch = onStop(() => this.#failAll(interrupted()))
    const pending = this.#pending.get(order.id)
    takeBatches(order, (batch) => {
      pending?.receive(batch)
      onBatch()
    }).catch((error) => pending?.fail(error))
    await finished.finally(() => {
      this.#joinedMs += performance.now() - began
      clearTimeout(hiring)
      unwatch()
    })
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()))
  }
}
