import { Worker } from 'node:worker_threads'
import { distPath, type Failure, fromFailure, interrupted, onStop } from '../../platform/index.js'
import { type Done, type Order, type TaskName, type TaskResults, takeBatches } from './file-tasks.js'
import type { SignsByFolder } from './inspect.js'

/** A thread takes longer to start than a fast disk takes to serve this much work. */
const HEAD_START_MS = 50
const FILES_WORTH_A_THREAD = 2000

/**
 * Runs tasks on files, on up to `count` threads, this one among them. The others start only if a task lasts, so a slow
 * disk gets them however few its files are. They stay for the next task.
 */
export class FileThreads {
  readonly #workers: Worker[] = []
  #receive: (reply: Done | { readonly failure: Failure }) => void = () => {}
  #fail: (error: unknown) => void = () => {}

  constructor(private readonly count: number) {}

  #start(most: number, order?: Order): void {
    while (this.#workers.length < Math.min(this.count - 1, most)) {
      const worker = new Worker(distPath('jobs/audit/worker.js'), { execArgv: [] })
      worker.on('message', (reply) => this.#receive(reply)).on('error', (error) => this.#fail(error))
      if (order) worker.postMessage(order)
      this.#workers.push(worker)
    }
  }

  /** Tells of files to come, so that threads can start while the rest are listed. */
  expect(files: number): void {
    this.#start(Math.floor(files / FILES_WORTH_A_THREAD))
  }

  async map<Name extends TaskName>(
    task: Name,
    paths: readonly string[],
    onProgress?: (done: number, total: number) => void,
    signs: SignsByFolder = new Map(),
  ): Promise<TaskResults[Name][]> {
    const results = new Array<TaskResults[Name]>(paths.length)
    if (paths.length === 0) return results
    const order = { task, paths, signs, taken: new Int32Array(new SharedArrayBuffer(4)) }
    const hiring = setTimeout(() => this.#start(paths.length - Atomics.load(order.taken, 0), order), HEAD_START_MS)
    const unwatch = onStop(() => this.#fail(interrupted()))
    let done = 0
    await new Promise<void>((resolve, reject) => {
      this.#fail = reject
      this.#receive = (reply) => {
        if ('failure' in reply) return reject(fromFailure(reply.failure))
        for (const [at, result] of reply.results.entries()) results[reply.start + at] = result as TaskResults[Name]
        done += reply.results.length
        if (done === paths.length) resolve()
      }
      for (const worker of this.#workers) worker.postMessage(order)
      takeBatches(order, (batch) => {
        this.#receive(batch)
        onProgress?.(done, paths.length)
      }).catch(reject)
    }).finally(() => {
      Atomics.store(order.taken, 0, paths.length)
      clearTimeout(hiring)
      unwatch()
    })
    onProgress?.(done, paths.length)
    return results
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()))
  }
}
