// One step of an update, and the order of all.

import type { NetworkOptions, SyncEvent } from '../../archive/index.js'
import { errorOf, type Failure, type Message, type RunOptions, suggest } from '../../platform/index.js'
import type { BuildEvent } from '../build/index.js'
import type { Environment } from '../pipeline/index.js'
import type { FileChange } from './changes.js'

export type UpdateEvent =
  /** Another update of this lake is running. */
  | { readonly kind: 'waiting' }
  | { readonly kind: 'step'; readonly name: string }
  | { readonly kind: 'sync'; readonly event: SyncEvent }
  | { readonly kind: 'build'; readonly event: BuildEvent }

export interface UpdateOptions extends RunOptions, NetworkOptions {
  /** In place of the project's. */
  readonly lakeDir?: string
  readonly rawDir?: string
  /** Ask the publishers what they have, and write nothing. */
  readonly dryRun?: boolean
  /** A dry run that also fetches, to compare them, the files that their server does not date. */
  readonly check?: boolean
  /** Remove from the lake the years, months and states that the project no longer asks for. */
  readonly prune?: boolean
  /** Names of revisions, and of marts' steps, that were held back, to be let in. */
  readonly accept?: readonly string[]
  /** The variables that the files name. Default: `process.env`. */
  readonly env?: Environment
  readonly onEvent?: (event: UpdateEvent) => void
}

export interface Done {
  readonly summary?: Message
  readonly failures?: readonly Failure[]
  readonly warnings?: readonly Message[]
  /** Those that the lake's own files do not show. */
  readonly changes?: readonly FileChange[]
}

export interface Step {
  readonly name: string
  readonly kind: 'source' | 'delta' | 'pipeline' | 'mart' | 'views' | 'audit'
  /** Whether it fills what a query reads under this name. Without it, that is not known. */
  readonly fills?: (name: string) => boolean
  /** The tables and the paths that it reads. */
  readonly reads: readonly string[]
  /** The tables of PostgreSQL that it reads, and those that it fills. */
  readonly takes?: readonly string[]
  readonly publishes?: readonly string[]
  readonly after: readonly string[]
  /** It is told the names of the steps that have failed. */
  run(failed: readonly string[]): Promise<Done>
}

export interface OrderedStep extends Step {
  readonly needs: readonly string[]
}

/** As they are written, except that each comes after those that it needs. */
export function inOrder(steps: readonly Step[]): OrderedStep[] {
  const names = steps.map(({ name }) => name)
  const repeated = names.find((name, at) => names.indexOf(name) !== at)
  if (repeated) throw errorOf('usage', 'project.repeated-step', { name: repeated })
  const isFilled = (name: string): boolean => steps.some(({ fills }) => fills?.(name))
  const needsOf = (step: Step): Step[] => {
    const isNamed = (other: Step, wanted: string): boolean => `${other.name}/`.startsWith(`${wanted}/`)
    const name = step.after.find((wanted) => !steps.some((other) => isNamed(other, wanted)))
    if (name) throw errorOf('usage', 'project.no-step', { step: step.name, name }, suggest(name, names))
    const feeds = ({ fills = (read) => !isFilled(read), publishes = [] }: Step): boolean =>
      step.reads.some(fills) || publishes.some((table) => step.takes?.includes(table))
    return steps.filter((other) => other !== step && (feeds(other) || step.after.some((each) => isNamed(other, each))))
  }
  const ordered = new Map<Step, OrderedStep>()
  const place = (step: Step, waiting: readonly string[]): void => {
    if (ordered.has(step)) return
    if (waiting.includes(step.name))
      throw errorOf('usage', 'project.circle', {
        steps: [...waiting.slice(waiting.indexOf(step.name)), step.name].join(' → '),
      })
    const needs = needsOf(step)
    for (const each of needs) place(each, [...waiting, step.name])
    ordered.set(step, { ...step, needs: needs.map(({ name }) => name) })
  }
  for (const step of steps) place(step, [])
  return [...ordered.values()]
}
