// Refuses an input whose rows the lake already holds from a raw file that the input no longer has.
import { fileKey } from '../archive/index.js'
import {
  type DatasetPlan,
  datasetDir,
  type Input,
  type PlannedInput,
  partitionIn,
  partitionPath,
  partitionsOf,
  type Update,
} from '../lake/index.js'
import type { Prepared } from '../lake/write/index.js'
import { type Failure, hinted, msg, someOf } from '../platform/index.js'
import { byScope, claimsOf, clash, type ExtentOf, mayClash } from './extents.js'
import { heldFiles } from './held-files.js'
import { withRefusals } from './overlapping-inputs.js'

const isRaw = (input: Input): input is PlannedInput => (input.kind ?? 'raw') === 'raw'

/** Where the inputs take the place of other files, as `<folder>/<key>`. */
function replacedPlaces({ inputs, partitionTypes }: DatasetPlan): Set<string> {
  const partitionKeys = Object.keys(partitionTypes)
  return new Set(
    inputs.flatMap((input) =>
      partitionsOf(input).flatMap((partition) => {
        const folder = partitionPath(partitionKeys, partition)
        return input.replaces?.map((key) => `${folder}/${key}`) ?? []
      }),
    ),
  )
}

/** Returns the same update if it refuses nothing. */
export function refuseHeldRows(
  update: Update,
  extentOf: ExtentOf | undefined,
  unplanned: NonNullable<Prepared['unplanned']>,
): Update {
  // Whatever a snapshot holds gives way to its inputs.
  if (!extentOf || update.prune || update.snapshot || unplanned.length === 0) return update
  const plan = { ...update, inputs: update.inputs.filter(isRaw) }
  const dir = datasetDir(plan.lakeDir, plan.sourceId, plan.datasetId)
  const replaced = replacedPlaces(plan)
  const replacedAnywhere = new Set(plan.inputs.flatMap((input) => (input.memberPartitions && input.replaces) || []))
  const staying = byScope(
    unplanned.flatMap(([name, folder]) => {
      const key = fileKey(name)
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
    const file = input.file.name
    refusals.set(input, {
      code: 'conflict',
      ...msg('source.rows-held', { file, names }),
      ...hinted(msg('source.rows-held-hint', { file })),
    })
  }
  return refusals.size > 0 ? withRefusals(plan, refusals) : update
}
