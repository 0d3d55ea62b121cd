// What the names of a dataset's inputs show: files that would double each other's rows, and parts that are missing.
import type { DatasetPlan, PlannedInput } from '../lake/index.js'
import { type Failure, hinted, msg, someOf } from '../platform/index.js'
import { byScope, claimsOf, clash, type ExtentOf, type InputClaim, missingParts, type Part } from './extents.js'

/** Names do not tell which side is right, and either choice could lose rows, so the user makes it. */
export function overlapRefusal(name: string, rivals: readonly string[]): Failure {
  return {
    code: 'conflict',
    ...msg('source.overlap', { file: name, rivals: someOf(rivals) }),
    ...hinted(msg('source.overlap-hint')),
  }
}

export function withRefusals<Plan extends DatasetPlan>(plan: Plan, refusals: ReadonlyMap<PlannedInput, Failure>): Plan {
  if (refusals.size === 0) return plan
  const refuse = (input: PlannedInput): PlannedInput =>
    refusals.has(input) && !input.refusal ? { ...input, refusal: refusals.get(input) } : input
  return { ...plan, inputs: plan.inputs.map(refuse) }
}

const scopesOf = ({ inputs }: DatasetPlan, extentOf: ExtentOf): InputClaim[][] => [
  ...byScope(inputs.flatMap((input) => claimsOf(input, extentOf))).values(),
]

export function refuseOverlaps(plan: DatasetPlan, extentOf: ExtentOf): DatasetPlan {
  const refusals = new Map<PlannedInput, Failure>()
  for (const claims of scopesOf(plan, extentOf)) {
    for (const claim of claims) {
      const rivals = claims.filter((other) => clash(claim, other)).map(({ input }) => input.file.name)
      if (rivals.length > 0) refusals.set(claim.input, overlapRefusal(claim.input.file.name, [...new Set(rivals)]))
    }
  }
  return withRefusals(plan, refusals)
}

export const partsLacking = (plan: DatasetPlan, extentOf: ExtentOf): Part[] =>
  scopesOf(plan, extentOf).flatMap((claims) => missingParts(claims, claims))
