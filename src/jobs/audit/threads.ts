import { once } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { checkStop, currentRun, distPath, fromFailure } from '../../platform/index.js'
import { FILE_TASKS, type TaskName, type TaskResults } from './file-tasks.js'
import type { SignsByFolder } from './inspect.js'

/** A thread takes longer to start than a fast disk takes to serve this much work. */
const HEAD_START_MS = 50
const FILES_WORTH_A_THREAD = 2000
const BATCH_TARGET_MS = 25
const MAX_BATCH = 512

async function reply<Result>(worker: Worker): Promise<Result[]> {
  const [{ results, failure }] = await once(worker, 'message', currentRun())
  if (failure) throw fromFailure(failure)
  return results
}

/**
 * Runs tasks on files, on up to `count` threads, this one among them. The others start only if a task lasts, so a slow
 * disk gets them however few its files are. They stay for the next task.
 */
export class FileThreads {
  readonly #workers = new Map<Worker, Promise<unknown>>()

  constructor(private readonly count: number) {}

  #start(most: number): void {
    while (this.#workers.size < Math.min(this.count - 1, most)) {
      const worker = new Worker(distPath('jobs/audit/worker.js'), { execArgv: [] })
      const ready = reply(worker)
      // Its failure is met by the task that joins it, if any does.
      ready.catch(() => {})
      this.#workers.set(worker, ready)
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
    type Result = TaskResults[Name]
    const results = new Array<Result>(paths.length)
    let next = 0
    let done = 0
    const drain = async (run: (batch: readonly string[]) => Promise<Result[]>): Promise<void> => {
      for (let size = 1; next < paths.length; ) {
        const start = next
        const began = performance.now()
        next += size
        const batch = await run(paths.slice(start, next))
        for (const [index, result] of batch.entries()) results[start + index] = result
        done += batch.length
        onProgress?.(done, paths.length)
        size = performance.now() - began < BATCH_TARGET_MS ? Math.min(size * 2, MAX_BATCH) : Math.ceil(size / 2)
      }
    }

    const shifts: Promise<void>[] = []
    const failures: unknown[] = []
    const fail = (error: unknown): void => {
      failures.push(error)
      next = paths.length
    }
    // A worker joins the shifts once it is ready, so that nobody waits for one that starts too late to help.
    const join = (ready: Promise<unknown>, worker: Worker): void => {
      worker.postMessage({ signs })
      const run = (batch: readonly string[]): Promise<Result[]> => {
        worker.postMessage({ task, paths: batch })
        return reply(worker)
      }
      ready.then(() => shifts.push(drain(run).catch(fail)), fail)
    }
    this.#workers.forEach(join)
    const hiring = setTimeout(() => {
      const joined = this.#workers.size
      this.#start(paths.length - next)
      for (const [worker, ready] of [...this.#workers].slice(joined)) join(ready, worker)
    }, HEAD_START_MS)

    await drain(async (batch) => {
      await nextTurn()
      checkStop()
      return FILE_TASKS[task](batch, signs)
    }).catch(fail)
    clearTimeout(hiring)
    await Promise.all(shifts)
    if (failures.length > 0) throw failures[0]
    return results
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#workers.keys(), (worker) => worker.terminate()))
  }
}
