// `lagoa worker`: takes tickets, and has a task process convert each, as a local build would.

import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { Job as QueueEntry } from 'bullmq'
import type { Outcome } from '../../../lake/index.js'
import { sweepDeadOwners } from '../../../platform/files/index.js'
import {
  currentRun,
  describeError,
  errorOf,
  inhibitSleep,
  inRun,
  type Message,
  msg,
  onStop,
  ProcessTrees,
  type RunOptions,
  scratchFolder,
  VERSION,
} from '../../../platform/index.js'
import type { ConvertOptions } from '../options.js'
import { ProcessSupply } from '../process-supply.js'
import { resourcesFor } from '../resources.js'
import { attempt, mismatchedInput, orderOf, type WorkerContext } from './attempt.js'
import { closeSoon, reachQueue } from './server.js'
import { lakeIdOf, pathOf, type Ticket } from './ticket.js'

export type WorkerEvent =
  | { readonly kind: 'ready'; readonly queue: string; readonly workers: number }
  | { readonly kind: 'file'; readonly outcome: Outcome }
  | ({ readonly kind: 'notice' } & Message)

export interface WorkerOptions extends RunOptions, Pick<ConvertOptions, 'workers' | 'allowSleep'> {
  /** A `postgres://` or `redis://` URL. */
  readonly queue: string
  readonly onEvent?: (event: WorkerEvent) => void
}

/** A job goes to another worker 10 to 20 seconds after its own fell silent. */
const TIMING = { lockDuration: 10_000, stalledInterval: 5000, maxStalledCount: 100, drainDelay: 2, runRetryDelay: 1000 }
/** The build offers its open tickets again, so an old one that does not suit may be of a build that is long gone. */
const OLD_TICKET_MS = 600_000

/** Undefined where the worker can take the job, or there is nothing left to take. */
function mismatchOf(ticket: Ticket): Message | undefined {
  const { lakeDir, lakeId, version } = ticket
  if (lakeIdOf(lakeDir) !== lakeId) return msg('queue.other-lake', { lakeDir })
  if (!existsSync(pathOf(ticket, 'order'))) return undefined
  if (version !== VERSION) return msg('queue.other-version', { version: String(version), own: VERSION })
  const order = orderOf(ticket)
  const path = order && mismatchedInput(order)
  return path ? msg('queue.other-raw-file', { path }) : undefined
}

async function work(options: WorkerOptions): Promise<void> {
  const { onEvent = () => {} } = options
  const { cores, workers, threads = Math.max(1, Math.floor(cores / workers)), memoryBytes } = resourcesFor(options)
  const server = await reachQueue(options.queue)
  const { WaitingError } = await import('bullmq')
  const [trees, ending] = [new ProcessTrees(), new AbortController()]
  const context: WorkerContext = {
    supply: new ProcessSupply(trees),
    threads,
    memoryBytes,
    signal: ending.signal,
  }
  const running = new Set<Promise<unknown>>()
  let lastNotice: Message | undefined
  const notice = (message: Message): void => {
    if (!isDeepStrictEqual(message, lastNotice) && !ending.signal.aborted) onEvent({ kind: 'notice', ...message })
    lastNotice = message
  }

  async function take(entry: QueueEntry<Ticket>, token?: string): Promise<void> {
    const mismatch = mismatchOf(entry.data)
    if (mismatch && Date.now() - entry.data.issuedAt > OLD_TICKET_MS) return
    if (mismatch) {
      ending.abort(errorOf('conflict', 'queue.refused', { mismatch }))
    } else if (!ending.signal.aborted)
      for (const outcome of await attempt(entry.data, context)) onEvent({ kind: 'file', outcome })
    if (!ending.signal.aborted) return
    await entry.moveToWait(token)
    throw new WaitingError()
  }

  const worker = server.worker(
    (entry, token) => {
      const taken = take(entry, token)
      const done: Promise<unknown> = taken.catch(() => {}).finally(() => running.delete(done))
      running.add(done)
      return taken
    },
    { ...TIMING, concurrency: workers },
  )
  worker.on('error', () => notice(msg('queue.silent-to-worker', { queue: server.label })))
  worker.on('failed', (_, error) => notice(msg('queue.job-failed', { cause: describeError(error) })))
  const unwatch = onStop(() => ending.abort(null))
  const allowSleep = options.allowSleep ? undefined : await inhibitSleep(trees, 'Converting for a lake build')
  try {
    if (currentRun().signal?.aborted) ending.abort(null)
    await worker.waitUntilReady()
    onEvent({ kind: 'ready', queue: server.label, workers })
    if (!ending.signal.aborted) await new Promise((wake) => ending.signal.addEventListener('abort', wake))
    if (ending.signal.reason) throw ending.signal.reason
  } finally {
    unwatch()
    void worker.pause(true)
    allowSleep?.()
    await trees.close()
    await closeSoon(worker, Promise.all(running))
    await sweepDeadOwners(scratchFolder())
  }
}

/** Works until its signal aborts, and its jobs go to others. It rejects at a build of another version or with other folders. */
export const runWorker = (options: WorkerOptions): Promise<void> => inRun(options, () => work(options))
