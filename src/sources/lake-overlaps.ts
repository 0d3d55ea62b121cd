// Refuses an input whose rows the lake already holds from a raw file that the input no longer has.
import { datasetDir, partitionPath } from '../lake/layout.js'
import { type DatasetPlan, type PlannedInput, partitionsOf } from '../lake/plan.js'
import { someOf } from '../platform/collections.js'
import type { Failure } from '../platform/errors.js'
import { isFolder } from '../platform/folders.js'
import { byScope, claimsOf, clash, type ExtentOf, mayClash } from './extents.js'
import { heldFiles, partitionIn } from './held-files.js'
import { withRefusals } from './overlapping-inputs.js'

/**
 * A grouped Parquet names its raw files only in its footer, and reading thousands would slow every build. Its rivals
 * share its partition, so a larger dataset is left to `coveredBy`, which the writer checks.
 */
const MOST_GROUPED_INPUTS = 1000

const MEMBER_OR_PART = /(__.*|-\d{3})?\.parquet$/

/** Where the inputs have rows under their own keys and under those that they replace, as `<folder>/<key>`. */
function placesOf({ inputs, partitionTypes }: DatasetPlan, keysOf: (input: PlannedInput) => string[]): Set<string> {
  const partitionKeys = Object.keys(partitionTypes)
  return new Set(
    inputs.flatMap((input) =>
      partitionsOf(input).flatMap((partition) => {
        const folder = partitionPath(partitionKeys, partition)
        return keysOf(input).map((key) => `${folder}/${key}`)
      }),
    ),
  )
}

export function refuseHeldRows(plan: DatasetPlan, extentOf: ExtentOf, lakeDir: string): DatasetPlan {
  const dir = datasetDir(lakeDir, plan.sourceId, plan.datasetId)
  const isLarge = plan.inputs.length > MOST_GROUPED_INPUTS && plan.inputs[0]?.group !== undefined
  // Whatever a snapshot holds gives way to its inputs.
  if (plan.snapshot || isLarge || !isFolder(dir)) return plan
  const own = placesOf(plan, ({ file }) => [file.key])
  const others = heldFiles(dir, (path) => !own.has(path.replace(MEMBER_OR_PART, ''))).filter(
    ({ folder, key }) => !own.has(`${folder}/${key}`),
  )
  if (others.length === 0) return plan

  const replaced = placesOf(plan, ({ replaces = [] }) => [...replaces])
  const replacedAnywhere = new Set(plan.inputs.flatMap((input) => (input.memberPartitions && input.replaces) || []))
  const staying = byScope(
    others.flatMap(({ name, key, folder }) => {
      const isReplaced = replaced.has(`${folder}/${key}`) || replacedAnywhere.has(key)
      const extent = isReplaced ? undefined : extentOf(key, partitionIn(folder))
      return extent ? { name, key, extent } : []
    }),
  )
  const refusals = new Map<PlannedInput, Failure>()
  const isHeld = ({ file }: PlannedInput): boolean =>
    heldFiles(dir, (path) => path.includes(file.key)).some(({ name }) => name === file.name)
  for (const claim of plan.inputs.flatMap((input) => claimsOf(input, extentOf))) {
    const { input, extent } = claim
    const rivals = staying.get(extent.scope)?.filter((held) => mayClash(claim, held)) ?? []
    // Files that only may overlap were compared by their content when they were converted together.
    if (rivals.length === 0 || (!rivals.some((held) => clash(claim, held)) && isHeld(input))) continue
    const names = someOf([...new Set(rivals.map(({ name }) => name))])
    refusals.set(input, {
      code: 'conflict',
      message: `${input.file.name} was not converted: the lake holds ${names}, with which it has rows in common`,
      hint: `Build with --prune to take those rows out of the lake, or move ${input.file.name} out of the input.`,
    })
  }
  return withRefusals(plan, refusals)
}
