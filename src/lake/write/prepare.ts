// Finds the stale inputs, fixes the schema that they will be written with, and divides them into jobs.

import { randomUUID } from 'node:crypto'
import { errorOf, type Failure, groupBy, hinted, LagoaError, msg, sentences, sumOf } from '../../platform/index.js'
import type { Warning } from '../../tables/index.js'
import { outputName } from '../check/part-sets.js'
import { rawBytesOf, statOf } from '../inputs/raw-stat.js'
import { datasetDir } from '../layout.js'
import { comparesKeys, type Input, isAtomic, keyOf, type Update } from '../plan.js'
import { DatasetState } from '../state/dataset-state.js'
import { needsRawFile, retypedColumns } from '../state/freshness.js'
import { type Holding, readHoldings } from '../state/stored-files.js'
import { commit } from './commit.js'
import { loadSchema, sameColumns } from './dataset-schema.js'
import { describe, pendingDescriptor } from './describe.js'
import { checkIsDataset } from './folder.js'
import { failed, heldBack, type Job, type Prepared, type Settled } from './job.js'
import type { PlannedSchema } from './plan-schema.js'
import { recover } from './recover.js'
import { conflictsOf, laterRevision, rowsWithoutInput, whyLeftAlone } from './refusals.js'
import { type Revision, revisionOf } from './revisions.js'

function jobsFor(state: DatasetState, stale: ReadonlySet<Input>, hintsOf: (input: Input) => Input['hints']): Job[] {
  const { dataset, matching, holdings } = state
  const { plan } = dataset
  const displacing = groupBy(
    [...matching.displaced].flatMap(([holding, by]) => by.map((input) => ({ input, holding, by }))),
    ({ input }) => input,
  )
  const outputOf = (input: Input): string => outputName(dataset.folderOf(input), input.group ?? keyOf(input))
  const leaderOf = (input: Input): Input => {
    const [first] = displacing.get(input)?.toSorted((a, b) => b.by.length - a.by.length) ?? []
    return (input.group === undefined && first?.by.find((other) => other.group === undefined)) || input
  }
  const removable = matching.removable(plan.prune)
  const replaced = plan.revises ? readHoldings(plan.revises) : undefined
  const placed = plan.inputs.flatMap((input, position) => (stale.has(input) ? [{ input, position }] : []))
  const jobs = groupBy(placed, ({ input }) => (isAtomic(plan) ? '' : outputOf(leaderOf(input))))
  return Array.from(jobs.values(), (some): Job => {
    const inputs = some.map(({ input }) => input)
    // What is due to go anyway is not carried into the new files.
    const files = new Set(inputs.flatMap((input) => state.heldOf(input).map(({ file }) => file)))
    const displaced: { holding: Holding; by: Input[] }[] = [
      ...inputs.flatMap((input) => displacing.get(input) ?? []),
      ...(isAtomic(plan) ? removable : removable.filter(({ file }) => files.has(file))).map((holding) => ({
        holding,
        by: [],
      })),
    ]
    const held = [...inputs.flatMap((input) => state.heldOf(input)), ...displaced.map(({ holding }) => holding)]
    const broken = [...holdings.broken.keys()].filter((path) =>
      inputs.some((input) => path.startsWith(outputOf(input))),
    )
    return {
      inputs: some.map(({ input, position }) => {
        const previous = revisionOf(dataset, replaced?.of(input) ?? state.heldOf(input))
        return { ...input, position, previous, hints: hintsOf(input) }
      }),
      rawBytes: sumOf(inputs, (input) => rawBytesOf(input, statOf(input))),
      earlier: [...new Set([...held.map(({ file }) => file.path), ...broken])],
      displaces: Array.from(
        groupBy(displaced, ({ holding }) => holding.rawKey),
        ([key, all]) => ({
          ...(revisionOf(dataset, [...new Set(all.map(({ holding }) => holding))]) as Revision),
          key,
          by: all[0].by.filter((input) => !matching.isHeld(input)).map(keyOf),
        }),
      ),
    }
  }).sort((a, b) => b.rawBytes - a.rawBytes)
}

function settledOf({ inputs }: Update, conflicts: ReadonlyMap<Input, Failure>): Settled[] {
  return (conflicts.size > 0 ? inputs : []).flatMap((input, position): Settled[] => {
    const failure = conflicts.get(input)
    return failure ? [[position, failed(input, failure)]] : []
  })
}

/** One dataset has one writer's conventions. Only a forced build, which knows all its files, may convert it whole. */
async function leaveAlone(state: DatasetState): Promise<Prepared> {
  const update = state.dataset.plan
  const { name } = state.dataset
  if (update.command && update.reconvert && update.inputs.length > 0 && rowsWithoutInput(state).length === 0) {
    const whole = await prepareUpdate({
      ...update,
      alias: update.alias ?? state.descriptor?.alias,
      replace: true,
      revises: state.dataset.dir,
    })
    const message = msg('write.converted-whole', { name })
    return { ...whole, warnings: [...whole.warnings, { kind: 'inventory', ...message }] }
  }
  const { cause, hint } = whyLeftAlone(state)
  const left = msg('write.left-alone', { cause })
  if (!update.command) throw new LagoaError(left, { code: 'conflict', hint })
  const conflicts = new Map<Input, Failure>()
  const warnings: Warning[] = state.hasOtherPartitions ? [{ kind: 'inventory', ...sentences(left, hint) }] : []
  for (const input of update.inputs) {
    if (await state.isFresh(input)) continue
    const message = msg('write.not-converted', { file: input.file.name, cause })
    conflicts.set(input, input.refusal ?? { code: 'conflict', ...message, ...hinted(hint) })
  }
  return { update: { ...update, inputs: [] }, jobs: [], settled: settledOf(update, conflicts), warnings }
}

export async function prepareUpdate(update: Update): Promise<Prepared> {
  const { inputs, narrow } = update
  if (comparesKeys(update) && inputs.some(({ group }) => group !== undefined))
    throw errorOf('usage', 'write.unique-grouped')
  const dir = datasetDir(update.lakeDir, update.sourceId, update.datasetId)
  await recover(dir)
  checkIsDataset(dir)
  const state = new DatasetState(update)
  if (state.isLeftAlone) return leaveAlone(state)
  const conflicts = conflictsOf(state)
  const [fresh, stale, older] = [[] as Input[], new Set<Input>(), [] as Settled[]]
  for (const [position, input] of inputs.entries()) {
    if (conflicts.has(input)) continue
    if (await state.isFresh(input)) fresh.push(input)
    else {
      const later = await laterRevision(state, input)
      if (later) older.push([position, { kind: 'skipped', file: input.file.relativePath, warnings: [later] }])
      else stale.add(input)
    }
  }
  if (update.command) state.digests.compact()

  const { files, dataset } = state
  const isOurs = files.some((file) => file.counts)
  // Files that differ were left by a run that was cut short, and some may be waiting for their raw files.
  const needsSchema = stale.size > 0 || (isOurs && files.some(({ columns }) => columns !== files[0]?.columns))
  const { schema, refused, inference }: PlannedSchema = needsSchema
    ? await (await import('./plan-schema.js')).planSchema(state, [...stale])
    : { schema: [], refused: new Map<Input, Failure>() }
  if (narrow && needsSchema) {
    // Only the whole dataset can tell what becomes of a column that changes, or that a replaced file brought.
    const replacesRows = [...stale].some((input) => state.matching.isHeld(input))
    if (replacesRows || !sameColumns(loadSchema(dir) ?? [], schema)) return prepareUpdate({ ...update, narrow: false })
  }
  if (state.isForeign && !update.reconvert && files.some(({ columns }) => retypedColumns(columns, schema).length > 0))
    return leaveAlone(state)
  const retyped = needsSchema ? fresh.filter((input) => needsRawFile(state.heldOf(input), schema)) : []
  for (const input of retyped) stale.add(input)
  await inference?.read(retyped)
  for (const [input, failure] of refused) {
    stale.delete(input)
    conflicts.set(input, failure)
  }
  if (update.gate?.length && stale.size > 0) (await import('./gate.js')).checksFor(dataset, schema)
  if (isAtomic(update) && conflicts.size > 0) {
    const failing = [...conflicts.keys()]
    for (const input of stale) conflicts.set(input, heldBack(input, failing))
    stale.clear()
  }
  // An atomic update describes the dataset in its one commit.
  const wantsDescriptor = stale.size > 0 || (inputs.length > 0 && (state.descriptor ? isOurs : files.length > 0))
  const isDue = wantsDescriptor && !(isAtomic(update) && stale.size + conflicts.size > 0)
  if (isDue && pendingDescriptor(dataset, state.descriptor)) await commit(dir, (pending) => describe(pending, dataset))
  const prepared = { ...update, inputs: [], schema, change: randomUUID() }
  return {
    update: prepared,
    jobs: jobsFor(state, stale, (input) => input.hints ?? inference?.hintsOf(input, schema)),
    settled: [...older, ...settledOf(update, conflicts)],
    warnings: [],
    unplanned: [...state.matching.unplanned].flatMap(({ file, origin }) =>
      file.kind === 'raw' && typeof origin.file === 'string' ? [[origin.file, file.partition] as const] : [],
    ),
  }
}
