import type { Outcome } from '../../lake/index.js'
import type { UpdateReport } from '../../lake/write/index.js'
import type { ProcessSupply } from './process-supply.js'
import { taskName } from './summary.js'
import type { Task } from './task.js'

interface Done extends Pick<UpdateReport, 'rewritten' | 'removed'> {
  readonly converted: Map<string, Outcome>
}

/** A download that keeps them waiting longer loses nothing by starting others, and may want their memory for hours. */
const MOST_IDLE_MS = 10_000

const union = (left: readonly string[], right: readonly string[]): string[] => [...new Set([...left, ...right])].sort()

/** What the earlier builds of one command leave: their work, which the last tells as its own, and their warm processes. */
export class Earlier {
  readonly #done = new Map<string, Done>()
  #supply: ProcessSupply | undefined
  #expiry: NodeJS.Timeout | undefined

  private constructor() {}

  /** No process is left once `work` has ended. */
  static during<Result>(work: (earlier: Earlier) => Promise<Result>): Promise<Result> {
    const earlier = new Earlier()
    return work(earlier).finally(() => earlier.#closeSupply())
  }

  takeSupply(): ProcessSupply | undefined {
    const supply = this.#supply
    this.#supply = undefined
    clearTimeout(this.#expiry)
    return supply
  }

  keepSupply(supply: ProcessSupply): void {
    this.#supply = supply
    this.#expiry = setTimeout(() => this.#closeSupply(), MOST_IDLE_MS)
  }

  async #closeSupply(): Promise<void> {
    await this.takeSupply()?.trees.close()
  }

  /** Takes note of a task's report, and returns it with what came before. */
  join(task: Task, report: UpdateReport): UpdateReport {
    const names = task.update.inputs.map(({ file, key, partition }) =>
      JSON.stringify([file.relativePath, key, partition]),
    )
    const { converted = new Map(), rewritten = [], removed = [] } = this.#done.get(taskName(task)) ?? {}
    const outcomes = report.outcomes.map((outcome, at) => {
      if (outcome?.kind === 'converted') converted.set(names[at], outcome)
      return (outcome?.kind === 'skipped' && converted.get(names[at])) || outcome
    })
    const changed = { rewritten: union(rewritten, report.rewritten), removed: union(removed, report.removed) }
    this.#done.set(taskName(task), { converted, ...changed })
    return { ...report, ...changed, outcomes }
  }
}
