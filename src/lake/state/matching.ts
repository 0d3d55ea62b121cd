// Which rows must leave the lake so that no row is in it twice.

import type { Dataset } from '../dataset.js'
import type { Input } from '../plan.js'
import type { Holding, Holdings } from './stored-files.js'

/** A dataset's holdings, matched with the inputs of its plan. */
export class Matching {
  readonly held = new Map<Input, readonly Holding[]>()
  /** Holdings of no input. */
  readonly unplanned: Set<Holding>
  /** Those of them that give way, and to which inputs. */
  readonly displaced = new Map<Holding, Input[]>()

  constructor(
    private readonly dataset: Dataset,
    inputs: readonly Input[],
    private readonly holdings: Holdings,
  ) {
    this.unplanned = new Set(holdings.all)
    for (const input of inputs) {
      const held = dataset.inReach(input, holdings.of(input))
      this.held.set(input, held)
      for (const holding of held) this.unplanned.delete(holding)
    }
    if (this.unplanned.size === 0) return
    const snapshot = dataset.plan.snapshot ? [...this.unplanned].filter(({ file }) => file.kind === 'raw') : undefined
    for (const input of inputs) {
      for (const holding of snapshot ?? this.rivals(input, input.replaces)) {
        this.displaced.set(holding, [...(this.displaced.get(holding) ?? []), input])
      }
    }
  }

  /** What the input's partition holds under these keys, apart from other inputs. */
  rivals(input: Input, keys: readonly string[] | undefined): Holding[] {
    const named = keys?.flatMap((key) => this.holdings.ofRawKey(key)) ?? []
    return this.dataset.inReach(input, named).filter((holding) => this.unplanned.has(holding))
  }

  isHeld(input: Input): boolean {
    return Boolean(this.held.get(input)?.length)
  }

  /** What can go now. Rows whose replacement is not all in the lake stay, even under `prune`. */
  removable(prune: boolean | undefined): Holding[] {
    const inputs = [...this.held.keys()]
    // Such a plan exists only to name a failure, and says nothing of what the dataset should hold.
    if (inputs.length > 0 && inputs.every(({ refusal }) => refusal)) return []
    const isAbsent = ({ file, rawKey }: Holding): boolean =>
      file.kind === 'raw' && !this.dataset.plan.sparedKeys?.includes(rawKey)
    return [...this.unplanned].filter(
      (holding) =>
        this.displaced.get(holding)?.every((input) => this.isHeld(input)) ??
        ((prune && isAbsent(holding)) || this.dataset.plan.removedKeys?.includes(holding.rawKey)),
    )
  }
}
