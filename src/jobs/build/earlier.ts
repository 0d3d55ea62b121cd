import type { Outcome } from '../../lake/index.js'
import type { UpdateReport } from '../../lake/write/index.js'
import { taskName } from './summary.js'
import type { Task } from './task.js'

interface Done extends Pick<UpdateReport, 'rewritten' | 'removed'> {
  readonly converted: Map<string, Outcome>
}

const union = (left: readonly string[], right: readonly string[]): string[] => [...new Set([...left, ...right])].sort()

/** What the earlier builds of one command have done, so that its last tells it as its own. */
export class Earlier {
  readonly #done = new Map<string, Done>()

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
