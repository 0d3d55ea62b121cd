// Works out what follows from placing one archive several times, so that a converter need not.
import type { DatasetPlan, PlannedInput } from '../lake/index.js'
import { groupBy, sumOf } from '../platform/index.js'
import { listingOf } from './members.js'

const isSelection = ({ file, read, tables }: PlannedInput): boolean =>
  Boolean(read?.members ?? read?.sheets ?? tables ?? listingOf(file))

function unionOf<Item>(lists: readonly (readonly Item[] | undefined)[]): Item[] | undefined {
  return lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined
}

/** Equal for placements that one reading of the archive can serve. */
function treatmentOf({ file, read, constants, hints, tables }: PlannedInput): string {
  return JSON.stringify([file.path, { ...read, members: undefined }, constants, hints, Boolean(tables)])
}

/** One input is read once, is published whole, and declares all its outputs in each of them. */
function joined(placements: readonly [PlannedInput, ...PlannedInput[]]): PlannedInput[] {
  const [first] = placements
  const canJoin = (input: PlannedInput): boolean =>
    input.read?.members !== undefined &&
    (input.key ?? input.group ?? input.refusal) === undefined &&
    treatmentOf(input) === treatmentOf(first)
  if (!listingOf(first.file) || !placements.every(canJoin)) return [...placements]
  const membersOf = (some: readonly PlannedInput[]): string[] => unionOf(some.map(({ read }) => read?.members)) ?? []
  const byPartition = groupBy(placements, ({ partition }) => JSON.stringify(Object.entries(partition).sort()))
  const input: PlannedInput = {
    ...first,
    read: { ...first.read, members: membersOf(placements) },
    tables: unionOf(placements.map(({ tables }) => tables)),
    replaces: unionOf(placements.map(({ replaces }) => replaces)),
    coveredBy: unionOf(placements.map(({ coveredBy }) => coveredBy)),
    memberPartitions: Array.from(byPartition.values(), (some) => ({
      members: membersOf(some),
      partition: some[0].partition,
    })),
  }
  return [input]
}

/** Read as a whole, an archive would mix its tables, even if it could now be opened. */
function refusedIfUnlisted(input: PlannedInput): PlannedInput {
  const refusal = listingOf(input.file)?.failure
  return refusal && !input.refusal ? { ...input, refusal } : input
}

function withPortions(inputs: readonly PlannedInput[]): Map<PlannedInput, PlannedInput> {
  const weightOf = ({ file, read, refusal }: PlannedInput): number =>
    refusal ? 0 : (read?.members && listingOf(file)?.weigh(read.members)) || 1
  const portioned = new Map<PlannedInput, PlannedInput>()
  // Most sources place each file once and whole.
  if (!inputs.some(isSelection) && new Set(inputs.map(({ file }) => file)).size === inputs.length) return portioned
  for (const sharing of groupBy(inputs, ({ file }) => file).values()) {
    if (sharing.length === 1 && !isSelection(sharing[0])) continue
    const total = sumOf(sharing, weightOf) || 1
    for (const input of sharing) portioned.set(input, { ...input, portion: weightOf(input) / total })
  }
  return portioned
}

/** Makes one input of an archive's placements in a dataset. */
export function joinPlacements(plan: DatasetPlan): DatasetPlan {
  if (!plan.inputs.some(({ file }) => listingOf(file))) return plan
  const byKey = groupBy(plan.inputs.map(refusedIfUnlisted), ({ file }) => file.key)
  return { ...plan, inputs: [...byKey.values()].flatMap(joined) }
}

/** Gives each input its portion of its archive, and each plan the keys of the files that any of them refuses. */
export function shareArchives(plans: readonly DatasetPlan[]): readonly DatasetPlan[] {
  const inputs = plans.flatMap((plan) => plan.inputs)
  const portioned = withPortions(inputs)
  const sparedKeys = unionOf(
    inputs.flatMap(({ file, refusal, replaces = [] }) => (refusal ? [[file.key, ...replaces]] : [])),
  )
  if (portioned.size === 0 && !sparedKeys) return plans
  return plans.map((plan) => ({
    ...plan,
    ...(sparedKeys && { sparedKeys }),
    inputs: plan.inputs.map((input) => portioned.get(input) ?? input),
  }))
}
