import { join } from 'node:path'
import { groupBy, someOf, sumOf } from '../../platform/collections.js'
import { type Failure, LagoaError } from '../../platform/errors.js'
import { sweepDeadOwners } from '../../platform/publish.js'
import { outputName } from '../check/part-sets.js'
import { datasetLock, STAGING_FOLDER } from '../layout.js'
import type { Outcome } from '../outcome.js'
import type { PlannedInput } from '../plan.js'
import { keyOf } from './blueprint.js'
import { loadSchema, sameColumns } from './dataset-schema.js'
import {
  comparesKeys,
  type DatasetRequest,
  type DatasetWork,
  heldBack,
  type OutputJob,
  standsTogether,
} from './dataset-work.js'
import { pendingDescriptor } from './describe.js'
import { comesFrom, needsRawFile } from './freshness.js'
import { rawBytesOf, statOf } from './raw-stat.js'
import { Survey } from './survey.js'

const skipped = ({ file }: PlannedInput): Outcome => ({ kind: 'skipped', file: file.relativePath })
const failed = ({ file }: PlannedInput, error: Failure): Outcome => ({ kind: 'failed', file: file.relativePath, error })

export function pendingRawBytes(request: DatasetRequest): number {
  return new Survey(request).pendingBytes()
}

async function leaveAlone(survey: Survey, request: DatasetRequest): Promise<Pick<DatasetWork, 'settled' | 'warnings'>> {
  const { blueprint, descriptor, holdings } = survey
  const spell = (types: object): string =>
    Object.entries(types)
      .map((pair) => pair.join(' '))
      .join(', ') || 'nothing'
  const theirs = descriptor ? spell(descriptor.partitionTypes) : 'other keys'
  const cause = `${blueprint.name} is partitioned by ${theirs}, not by ${spell(blueprint.plan.partitionTypes)}`
  const hint = `To rebuild it, move ${blueprint.dir} out of the lake and build again.`
  const settled: Outcome[] = []
  for (const input of request.plan.inputs) {
    const sha256 = request.force ? undefined : await survey.digestOf(input)
    const isHeld = holdings.of(input).some((holding) => comesFrom([holding], sha256))
    const message = `${input.file.name} was not converted: ${cause}`
    settled.push(isHeld ? skipped(input) : failed(input, input.refusal ?? { code: 'conflict', message, hint }))
  }
  return { settled, warnings: [{ kind: 'inventory', message: `${cause}, so it is left as it is. ${hint}` }] }
}

/** Inputs that their converter refused, or that would overwrite each other, or double rows that the lake has. */
function conflictsOf({ blueprint, matching }: Survey, request: DatasetRequest): Map<PlannedInput, Failure> {
  const conflicts = new Map<PlannedInput, Failure>()
  for (const namesakes of groupBy(request.plan.inputs, keyOf).values()) {
    if (namesakes.length === 1) continue
    for (const rivals of groupBy(namesakes, (input) => blueprint.folderOf(input)).values()) {
      const message = `${someOf(rivals.map(({ file }) => file.relativePath))} have the same key and partition, so none was converted`
      const hint = 'Keep one of them, or give them different names.'
      for (const input of rivals.length > 1 ? rivals : []) conflicts.set(input, { code: 'conflict', message, hint })
    }
  }
  for (const input of request.prune || matching.unplanned.size === 0 ? [] : request.plan.inputs) {
    const [cover] = matching.rivals(input, input.coveredBy)
    if (!cover) continue
    const message = `${input.file.name} was not converted: the lake holds ${cover.origin.file}, which covers the same rows`
    conflicts.set(input, {
      code: 'conflict',
      message,
      hint: 'Restore that raw file, or build with --prune to drop its rows.',
    })
  }
  for (const input of request.plan.inputs) if (input.refusal) conflicts.set(input, input.refusal)
  return conflicts
}

function jobsFor(survey: Survey, stale: readonly PlannedInput[]): OutputJob[] {
  const { blueprint, matching, holdings } = survey
  const displacing = groupBy(
    [...matching.displaced].flatMap(([holding, by]) => by.map((input) => ({ input, holding, by }))),
    ({ input }) => input,
  )
  const outputOf = (input: PlannedInput): string => outputName(blueprint.folderOf(input), input.group ?? keyOf(input))
  const leaderOf = (input: PlannedInput): PlannedInput => {
    const [first] = displacing.get(input)?.toSorted((a, b) => b.by.length - a.by.length) ?? []
    return (input.group === undefined && first?.by.find((other) => other.group === undefined)) || input
  }
  return [...groupBy(stale, (input) => outputOf(leaderOf(input))).values()].map((inputs): OutputJob => {
    const displaced = inputs.flatMap((input) => displacing.get(input) ?? [])
    const held = [...inputs.flatMap((input) => survey.heldOf(input)), ...displaced.map(({ holding }) => holding)]
    const broken = [...holdings.broken.keys()].filter((path) =>
      inputs.some((input) => path.startsWith(outputOf(input))),
    )
    return {
      inputs,
      rawBytes: sumOf(inputs, (input) => rawBytesOf(input, statOf(input))),
      earlier: [...new Set([...held.map(({ file }) => file.path), ...broken])],
      displaces: [...groupBy(displaced, ({ holding }) => holding.rawKey)].map(([key, [{ by }]]) => ({
        key,
        by: by.filter((input) => !matching.isHeld(input)).map(keyOf),
      })),
    }
  })
}

/** Finds the stale inputs and fixes the schema that they will be written with. */
export async function prepareDataset(request: DatasetRequest): Promise<DatasetWork> {
  const { inputs, ...plan } = request.plan
  const together = standsTogether(request)
  if (together && inputs.some(({ group }) => group !== undefined))
    throw new LagoaError('The members of a grouped file cannot pass a unique rule.', { code: 'usage' })
  const survey = new Survey(request)
  const { dir } = survey.blueprint
  if (survey.hasOtherPartitions) {
    return { target: { ...request, plan, schema: [] }, jobs: [], ...(await leaveAlone(survey, request)) }
  }
  await sweepDeadOwners(join(dir, STAGING_FOLDER))
  const conflicts = conflictsOf(survey, request)
  const wanted = inputs.filter((input) => !conflicts.has(input))
  const stale = new Set<PlannedInput>()
  for (const input of wanted) if (!(await survey.isFresh(input))) stale.add(input)
  if (!request.narrow && !request.requireContract) survey.digests.compact()

  const { files } = survey.holdings
  const isOurs = files.some((file) => file.counts)
  // Files that differ were left by a run that was cut short, and some may be waiting for their raw files.
  const needsSchema = stale.size > 0 || (isOurs && files.some(({ columns }) => columns !== files[0]?.columns))
  const { schema, refused } = needsSchema
    ? await (await import('./plan-schema.js')).planSchema(survey, request, [...stale])
    : { schema: [], refused: new Map<PlannedInput, Failure>() }
  if (request.narrow && needsSchema) {
    // Only the whole dataset can tell what becomes of a column that changes, or that a replaced file brought.
    const replacesRows = [...stale].some((input) => survey.matching.isHeld(input))
    if (replacesRows || !sameColumns(loadSchema(dir) ?? [], schema))
      return prepareDataset({ ...request, narrow: false })
  }
  for (const input of needsSchema ? wanted : []) if (needsRawFile(dir, survey.heldOf(input), schema)) stale.add(input)
  for (const [input, failure] of refused) {
    stale.delete(input)
    conflicts.set(input, failure)
  }
  if (plan.gate?.length && stale.size > 0) (await import('./gate-run.js')).checksFor(survey.blueprint, schema)
  if (together && conflicts.size > 0) {
    const culprits = [...conflicts.keys()]
    for (const input of stale) conflicts.set(input, heldBack(input, culprits))
    stale.clear()
  }
  // Jobs that stand together describe the dataset when they publish.
  const wantsDescriptor = stale.size > 0 || (survey.descriptor ? isOurs && inputs.length > 0 : files.length > 0)
  const descriptor =
    wantsDescriptor &&
    !(together && stale.size + conflicts.size > 0) &&
    pendingDescriptor(survey.blueprint, survey.descriptor)
  if (descriptor) await datasetLock(dir, () => descriptor.save(dir))
  const pruned = comparesKeys(plan) ? survey.matching.removable(request.prune).map(({ file }) => file.path) : undefined
  const jobs = jobsFor(survey, together ? wanted.filter((input) => stale.has(input)) : [...stale])
  return {
    target: { ...request, plan, schema, pruned },
    jobs: together ? jobs : jobs.sort((a, b) => b.rawBytes - a.rawBytes),
    settled: [
      ...wanted.filter((input) => !stale.has(input) && !conflicts.has(input)).map(skipped),
      ...Array.from(conflicts, ([input, conflict]) => failed(input, conflict)),
    ],
    warnings: [],
  }
}
