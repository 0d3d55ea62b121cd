import type { Job } from '../../lake/write/index.js'
import { sumOf } from '../../platform/index.js'
import type { Batch } from './protocol.js'

// Work is weighed in raw bytes, with an allowance for what every file costs: opening, syncing, publishing.
const FILE_WEIGHT = 40_000
/** About what a process converts in the time that another takes to start. */
export const WORTH_A_PROCESS = 3_000_000
const BATCH_WEIGHT = 1_500_000

const weightOf = (job: Job): number => job.rawBytes + FILE_WEIGHT * job.inputs.length

/** The jobs of one task that no process has taken yet, largest first. */
export class JobQueue {
  readonly #reversed: Job[]
  #weight: number

  constructor(jobs: readonly Job[] = []) {
    this.#reversed = jobs.toReversed()
    this.#weight = sumOf(jobs, weightOf)
  }

  get weight(): number {
    return this.#weight
  }

  get next(): Job | undefined {
    return this.#reversed.at(-1)
  }

  /** One large job, or a few small ones. */
  take(): Batch {
    const jobs: Job[] = []
    let weight = 0
    for (let job = this.next; job && (jobs.length === 0 || weight + weightOf(job) <= BATCH_WEIGHT); job = this.next) {
      jobs.push(job)
      weight += weightOf(job)
      this.#reversed.pop()
    }
    this.#weight -= weight
    return { jobs, light: weight <= BATCH_WEIGHT }
  }
}
