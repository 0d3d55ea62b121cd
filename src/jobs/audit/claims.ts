// What one dataset holds and what a build would add to it, as the names of the raw files describe it.

import { type Partition, partitionIn } from '../../lake/index.js'
import { byScope, type Claim, type ExtentOf } from '../../sources/index.js'
import type { Holding } from './holdings.js'
import type { PlacedInput, Placement } from './placement.js'

export interface AuditedClaim extends Claim {
  readonly name: string
  readonly holding: Holding | undefined
  readonly input: PlacedInput | undefined
}

/** By scope. */
export type Claims = ReadonlyMap<string, readonly AuditedClaim[]>

/** Rows that the next build replaces are left out. */
export function claimsIn(
  dataset: string,
  holdings: readonly Holding[],
  placement: Placement,
  extentOf: ExtentOf,
): Claims {
  const claims: AuditedClaim[] = []
  const claim = (key: string, name: string, partition: Partition, holding?: Holding, input?: PlacedInput): void => {
    const extent = extentOf(key, partition)
    if (extent) claims.push({ key, name, extent, holding, input })
  }
  const held = new Set<PlacedInput | undefined>()
  for (const holding of holdings) {
    const input = placement.inputOf(holding)
    if (!holding.isRaw || (!input && placement.replacementsOf(holding).length > 0)) continue
    held.add(input)
    claim(holding.key, holding.file ?? holding.key, input?.partition ?? partitionIn(holding.partition), holding, input)
  }
  const placed = placement.datasets.get(dataset)
  for (const inputs of placed?.followsPlan ? placed.byKey.values() : [])
    for (const input of inputs)
      if (!held.has(input)) claim(input.file.key, input.file.name, input.partition, undefined, input)
  return byScope(claims)
}
