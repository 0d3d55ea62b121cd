// Which rows must leave the lake so that no row is in it twice.
import { someOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import type { PlannedInput } from '../plan.js'
import type { Blueprint } from './blueprint.js'
import type { OutputJob } from './dataset-work.js'
import type { Holding, Holdings } from './stored-files.js'

/** A dataset's holdings, matched with the inputs of its plan. */
export class Matching {
  readonly held = new Map<PlannedInput, readonly Holding[]>()
  /** Holdings of no input. */
  readonly unplanned: Set<Holding>
  /** Those of them that give way, and to which inputs. */
  readonly displaced = new Map<Holding, PlannedInput[]>()
  readonly #blueprint: Blueprint
  readonly #holdings: Holdings

  constructor(blueprint: Blueprint, inputs: readonly PlannedInput[], holdings: Holdings) {
    this.#blueprint = blueprint
    this.#holdings = holdings
    this.unplanned = new Set(holdings.all)
    for (const input of inputs) {
      const held = blueprint.inReach(input, holdings.of(input))
      this.held.set(input, held)
      for (const holding of held) this.unplanned.delete(holding)
    }
    if (this.unplanned.size === 0) return
    const snapshot = blueprint.plan.snapshot ? [...this.unplanned].filter(({ file }) => file.kind === 'raw') : undefined
    for (const input of inputs) {
      for (const holding of snapshot ?? this.rivals(input, input.replaces)) {
        this.displaced.set(holding, [...(this.displaced.get(holding) ?? []), input])
      }
    }
  }

  /** What the input's partition holds under these keys, apart from other inputs. */
  rivals(input: PlannedInput, keys: readonly string[] | undefined): Holding[] {
    const named = keys?.flatMap((key) => this.#holdings.ofRawKey(key)) ?? []
    return this.#blueprint.inReach(input, named).filter((holding) => this.unplanned.has(holding))
  }

  isHeld(input: PlannedInput): boolean {
    return Boolean(this.held.get(input)?.length)
  }

  /** What can go now. Rows whose replacement is not all in the lake stay, even under `prune`. */
  removable(prune: boolean | undefined): Holding[] {
    const inputs = [...this.held.keys()]
    // Such a plan exists only to name a failure, and says nothing of what the dataset should hold.
    if (inputs.length > 0 && inputs.every(({ refusal }) => refusal)) return []
    const isAbsent = ({ file, rawKey }: Holding): boolean =>
      file.kind === 'raw' && !this.#blueprint.plan.sparedKeys?.includes(rawKey)
    return [...this.unplanned].filter(
      (holding) => this.displaced.get(holding)?.every((input) => this.isHeld(input)) ?? (prune && isAbsent(holding)),
    )
  }
}

/** The keys that give way to the converted ones. Throws if one must stay although part of its replacement is here. */
export function keysGivingWay({ displaces }: OutputJob, converted: ReadonlySet<string>): string[] {
  const isHere = (key: string): boolean => converted.has(key)
  const blocked = displaces.find(({ by }) => by.some(isHere) && !by.every(isHere))
  if (!blocked) return displaces.filter(({ by }) => by.every(isHere)).map(({ key }) => key)
  const missing = someOf(blocked.by.filter((key) => !isHere(key)))
  throw new LagoaError(`held back, since the lake keeps ${blocked.key} until ${missing} can replace it too`, {
    code: 'conflict',
    hint: 'Repair the files that failed, and build again.',
  })
}
