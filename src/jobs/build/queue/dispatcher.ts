// The build's side of the queue: hands jobs out, and gathers what became of them.

import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import type { Queue } from 'bullmq'
import { stateDir, statOf, type Update } from '../../../lake/index.js'
import { attemptsIn, HEARTBEAT_FILE, type Job, type Settled } from '../../../lake/write/index.js'
import { discardStaged, moveOwn, removeOwn, removeStagedBy, stagingName } from '../../../platform/files/index.js'
import {
  describeError,
  distPath,
  fromFailure,
  LagoaError,
  type Message,
  msg,
  sumOf,
  VERSION,
} from '../../../platform/index.js'
import { closeSoon, type QueueServer } from './server.js'
import { ensureLakeId, pathOf, type QueuedOrder, type QueuedResult, type Ticket } from './ticket.js'

const POLL_MS = 100
/** A server that restarts may forget its tickets, so those that are still open are offered again. */
const OFFER_MS = 5000
const MOST_OPEN = 1024

export interface Dispatch {
  readonly update: Update
  readonly jobs: readonly Job[]
  /** The dataset's staging folder, where a worker that dies leaves its files. */
  readonly stagingDir: string
  readonly onProgress: (rawBytes: number) => void
  readonly onWorker: (owner: string) => void
}

interface Open extends Dispatch {
  readonly ticket: Ticket
  readonly settle: (result: QueuedResult) => void
  doneBytes: number
}

export class Dispatcher {
  readonly #queue: Queue<Ticket>
  readonly #place: Pick<Ticket, 'lakeDir' | 'lakeId' | 'folder'>
  readonly #dir: string
  readonly #open = new Map<string, Open>()
  readonly #waiting: (() => void)[] = []
  readonly #timers: NodeJS.Timeout[]
  #lastNotice: Message | undefined
  #isOffering = false
  #hasWorkers = false

  constructor(
    private readonly server: QueueServer,
    lakeDir: string,
    private readonly onNotice: (message: Message) => void,
  ) {
    const folder = stagingName('.jobs')
    this.#dir = join(stateDir(lakeDir), folder)
    mkdirSync(this.#dir, { recursive: true })
    this.#place = { lakeDir, folder, lakeId: ensureLakeId(lakeDir) }
    this.#beat()
    this.#queue = server.queue().on('error', (error) => this.#unreachable(error))
    const every = (interval: number, step: () => unknown): NodeJS.Timeout =>
      setInterval(() => {
        try {
          step()
        } catch (error) {
          this.#notice(msg('queue.cannot-follow', { dir: this.#dir, cause: describeError(error) }))
        }
      }, interval)
    this.#timers = [every(POLL_MS, () => this.#poll()), every(1000, () => this.#beat())]
    this.#timers.push(every(OFFER_MS, () => this.#offerAgain()))
  }

  /** Creates the queue's tables, where the server is PostgreSQL and lacks them. */
  async ready(): Promise<void> {
    await this.#queue.waitUntilReady().catch((cause: unknown) => {
      throw new LagoaError(msg('queue.unusable', { queue: this.server.label, cause: describeError(cause) }), {
        code: 'transfer-failed',
        cause,
      })
    })
  }

  #beat(): void {
    writeFileSync(join(this.#dir, HEARTBEAT_FILE), '.')
  }

  #notice(message: Message): void {
    if (!isDeepStrictEqual(message, this.#lastNotice)) this.onNotice(message)
    this.#lastNotice = message
  }

  #unreachable(_: unknown): void {
    this.#notice(msg('queue.silent', { queue: this.server.label }))
  }

  async #offer(tickets: readonly Ticket[]): Promise<void> {
    const options = { removeOnComplete: true, removeOnFail: true }
    const jobs = tickets.map((ticket) => ({
      name: 'convert',
      data: { ...ticket, issuedAt: Date.now() },
      opts: { ...options, jobId: ticket.id },
    }))
    await this.#queue.addBulk(jobs).catch((error: unknown) => this.#unreachable(error))
  }

  async #offerAgain(): Promise<void> {
    if (this.#isOffering || this.#open.size === 0) return
    if (!this.#hasWorkers) this.#notice(msg('queue.no-workers'))
    this.#isOffering = true
    await this.#offer(Array.from(this.#open.values(), ({ ticket }) => ticket))
    this.#isOffering = false
  }

  #poll(): void {
    for (const name of readdirSync(this.#dir)) {
      const [id = '', part] = name.split('.')
      const open = this.#open.get(id)
      this.#hasWorkers ||= part === 'lease'
      if (!open || (part !== 'progress' && part !== 'result')) continue
      const text = readFileSync(join(this.#dir, name), 'utf8')
      if (part === 'result') open.settle(JSON.parse(text))
      else this.#advance(open, Number(text) || 0)
    }
  }

  #advance(open: Open, doneBytes: number): void {
    open.onProgress(Math.max(0, doneBytes - open.doneBytes))
    open.doneBytes = Math.max(doneBytes, open.doneBytes)
  }

  async convert(dispatch: Dispatch): Promise<readonly Settled[]> {
    while (this.#open.size >= MOST_OPEN) await new Promise<void>((wake) => this.#waiting.push(wake))
    const { update, jobs } = dispatch
    const ticket = { ...this.#place, id: randomUUID(), version: VERSION, issuedAt: Date.now() }
    const sizes = jobs.flatMap(({ inputs }) => inputs.map((input) => statOf(input)?.size ?? null))
    const order: QueuedOrder = { update, jobs, sizes, distUrl: pathToFileURL(distPath('')).href }
    writeFileSync(pathOf(ticket, 'order'), JSON.stringify(order))
    const result = await new Promise<QueuedResult>((settle) => {
      this.#open.set(ticket.id, { ...dispatch, ticket, settle, doneBytes: 0 })
      void this.#offer([ticket])
    })
    this.#advance(this.#open.get(ticket.id) as Open, sumOf(jobs.map((job) => job.rawBytes)))
    const owners = attemptsIn(pathOf(ticket, 'lease'))
    for (const part of ['order', 'lease', 'progress', 'result'] as const) removeOwn(pathOf(ticket, part))
    for (const owner of owners) dispatch.onWorker(owner)
    this.#open.delete(ticket.id)
    this.#waiting.shift()?.()
    if ('failure' in result) throw fromFailure(result.failure)
    return result.settled
  }

  /** Ends every lease. A worker that finds its order gone stops that job. */
  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer)
    const leftovers = Array.from(
      this.#open.values(),
      ({ ticket, stagingDir }) => [stagingDir, attemptsIn(pathOf(ticket, 'lease'))] as const,
    )
    // A worker may write there until the folder has lost its name.
    const leaving = `${this.#dir}.ended`
    moveOwn(this.#dir, leaving)
    discardStaged(leaving)
    for (const [stagingDir, owners] of leftovers) removeStagedBy(stagingDir, owners)
    const withdrawn = Promise.allSettled(Array.from(this.#open.keys(), (id) => this.#queue.remove(id)))
    await closeSoon(this.#queue, withdrawn)
  }
}
