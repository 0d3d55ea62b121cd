// Politeness and patience: how many requests a host gets, how often, and how a failed one is tried again.

import { setTimeout as sleep } from 'node:timers/promises'
import { checkStop, currentRun, errorOf, type LagoaError, type Message, msg, Slots } from '../../../platform/index.js'
import type { TransportOptions } from '../transport.js'
import { shown } from './address.js'
import { RetryableFailure } from './retryable.js'

const LONGEST_BACKOFF_MS = 60_000
const LONGEST_ASKED_WAIT_MS = 15 * 60_000
/** A host that leaves this many requests in a row unanswered gets no more for a while. */
const SILENT_REQUESTS = 3
const REST_MS = 120_000
/** Tries that bring new bytes are free, but not without end. */
const MOST_RESUMES = 10_000

interface Host {
  readonly slots: Slots
  nextStart: number
  silentRequests: number
  restsUntil: number
}

function failure(label: string | Message, { clause, details }: RetryableFailure, tries: number): LagoaError {
  const { code = 'transfer-failed', hint } = details
  return errorOf(code, 'transfer.failed', { label, clause, tries }, hint)
}

export class Hosts {
  readonly #hosts = new Map<string, Host>()

  constructor(private readonly options: TransportOptions) {}

  #hostOf({ origin }: URL): Host {
    const { connections = 4 } = this.options
    const host = this.#hosts.get(origin) ?? {
      slots: new Slots(connections),
      nextStart: 0,
      silentRequests: 0,
      restsUntil: 0,
    }
    this.#hosts.set(origin, host)
    return host
  }

  async #once<Result>(host: Host, attempt: () => Promise<Result>): Promise<Result> {
    const { pauseMs = 0 } = this.options
    while (host.nextStart > Date.now()) await sleep(host.nextStart - Date.now(), undefined, currentRun())
    checkStop()
    if (host.restsUntil > Date.now()) throw new RetryableFailure(msg('transfer.resting'), { tries: 1 })
    host.nextStart = Date.now() + pauseMs
    const result = await attempt()
    host.silentRequests = 0
    return result
  }

  /** Runs `attempt` in the host's turn, and again for as long as its failures deserve. */
  async persist<Result>(
    url: URL,
    attempt: (retries: number) => Promise<Result>,
    { unansweredTries = Infinity, label = shown(url) }: { unansweredTries?: number; label?: string | Message } = {},
  ): Promise<Result> {
    const { attempts = 5, retryDelayMs = 1000 } = this.options
    const host = this.#hostOf(url)
    for (let retries = 0, fruitless = 0; ; retries++) {
      try {
        return await host.slots.run(() => this.#once(host, () => attempt(retries)))
      } catch (error) {
        checkStop()
        if (!(error instanceof RetryableFailure)) throw error
        const { tries = Infinity, waitMs = 0, madeProgress, isUnreachable } = error.details
        fruitless = madeProgress ? 0 : fruitless + 1
        // The whole host is asked to wait, and not just this request.
        if (waitMs > LONGEST_ASKED_WAIT_MS) host.restsUntil = Date.now() + waitMs
        else host.nextStart = Math.max(host.nextStart, Date.now() + waitMs)
        if (
          fruitless >= Math.min(attempts, tries, isUnreachable ? unansweredTries : Infinity) ||
          waitMs > LONGEST_ASKED_WAIT_MS ||
          retries >= MOST_RESUMES
        ) {
          if (isUnreachable && ++host.silentRequests >= SILENT_REQUESTS) host.restsUntil = Date.now() + REST_MS
          throw failure(label, error, retries + 1)
        }
        const backoff = madeProgress ? 0 : Math.min(retryDelayMs * 2 ** (fruitless - 1), LONGEST_BACKOFF_MS)
        await sleep(backoff, undefined, currentRun())
      }
    }
  }
}
