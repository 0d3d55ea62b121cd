// A job's road: its inputs are converted into staged Parquets, and one commit puts them in the place of the earlier rows.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { discardStaged, removeIfEmpty, stagingName } from '../../platform/files/index.js'
import { errorOf, type Failure, groupBy, someOf, unstoppable } from '../../platform/index.js'
import { EncoderPool } from '../../tables/index.js'
import { Dataset } from '../dataset.js'
import { STAGING_FOLDER } from '../layout.js'
import type { Outcome } from '../outcome.js'
import { isAtomic, keyOf, type Update } from '../plan.js'
import type { OnCommit } from './commit.js'
import { type Staged, type Staging, StartAgain } from './convert-input.js'
import { removeUnusedFolder } from './folder.js'
import { type Displacement, failed, failureOf, heldBack, type Job, type Settled, type StaleInput } from './job.js'
import { areSmall, overlapping } from './overlapping.js'
import { publish } from './publish.js'
import { judgeRevision } from './revisions.js'
import { StagedGroup } from './stage-group.js'
import { StagedFile } from './stage-plain.js'

export interface ConvertSettings {
  /** Receives raw bytes as they are done; a job's calls add up to its `rawBytes`. */
  readonly onProgress?: (rawBytes: number) => void
  readonly onCommit?: OnCommit
}

/** Raw files are mostly compressed, about this many times. */
const USUAL_COMPRESSION = 4
const SMALLEST_BLOCK = 4096
const SMALL_PART_BYTES = 64 << 20

/** What gives way to the converted inputs. Throws if it must stay although part of its replacement is here. */
function givingWay(dataset: Dataset, job: Job, ready: readonly Staged[]): Displacement[] {
  const byKey = new Map(ready.flatMap(({ converted }) => converted).map((each) => [keyOf(each.input), each]))
  return job.displaces.filter((displacement) => {
    const here = displacement.by.flatMap((key) => byKey.get(key) ?? [])
    const missing = displacement.by.filter((key) => !byKey.has(key))
    if (missing.length === 0) here[0]?.notices.push(...judgeRevision(dataset, displacement, here))
    if (missing.length === 0 || here.length === 0) return missing.length === 0
    throw errorOf('conflict', 'write.partial-replacement', { key: displacement.key, missing: someOf(missing) })
  })
}

/** It goes on after a failure, so that one run names them all. */
async function runJob(dataset: Dataset, job: Job, staging: Staging, onCommit?: OnCommit): Promise<Settled[]> {
  const failures = new Map<StaleInput, Failure>()
  const onFailure = (input: StaleInput, error: unknown): unknown => failures.set(input, failureOf(input, error))
  const outputs: Staged[] = []
  let outcomes = new Map<StaleInput, Outcome>()
  try {
    const { gate, checkUnchanged } = dataset.plan.gate?.length
      ? await (await import('./gate.js')).openGate(dataset, job)
      : {}
    const groupOf = (input: StaleInput): unknown => (input.group ? `${dataset.folderOf(input)}/${input.group}` : input)
    for (const inputs of groupBy(job.inputs, groupOf).values())
      outputs.push(
        inputs[0].group ? new StagedGroup(dataset, inputs, staging) : new StagedFile(dataset, inputs[0], staging),
      )
    await overlapping(
      outputs,
      // Under a gate the first row with a key wins.
      (output) => !gate && outputs.length > 1 && areSmall(output.inputs),
      (output, onRead) => output.convert({ gate, onRead, onFailure }),
      staging.onRead,
    )
    const ready = outputs.filter(({ converted }) => converted.length > 0)
    if (ready.length > 0 && !(isAtomic(dataset.plan) && failures.size > 0)) {
      const displaced = givingWay(dataset, job, ready)
      outcomes = await publish(dataset, job, ready, displaced, async (commit) => {
        checkUnchanged?.()
        await onCommit?.(commit)
      })
    }
  } catch (error) {
    if (error instanceof StartAgain)
      return runJob(new Dataset({ ...dataset.plan, schema: error.schema }), job, staging, onCommit)
    for (const input of job.inputs) if (!failures.has(input)) onFailure(input, error)
  } finally {
    for (const output of outputs)
      if (!output.converted.some(({ input }) => outcomes.get(input)?.kind === 'converted')) output.discard()
  }
  return job.inputs.map((input) => [
    input.position,
    outcomes.get(input) ?? failed(input, failures.get(input) ?? heldBack(input, [...failures.keys()])),
  ])
}

/** One job that fails stops no other. */
export async function convertJobs(
  update: Update,
  jobs: Iterable<Job> | AsyncIterable<Job>,
  onSettled: (settled: readonly Settled[]) => void,
  settings: ConvertSettings,
): Promise<void> {
  const { maxPartBytes, rowGroupBytes } = update
  // A part ends between row groups, so small parts need smaller ones.
  const blockBytes =
    rowGroupBytes ??
    (maxPartBytes && maxPartBytes < SMALL_PART_BYTES ? Math.max(SMALLEST_BLOCK, maxPartBytes >> 1) : undefined)
  const dataset = new Dataset(update)
  const pool = new EncoderPool({ blockBytes, columns: dataset.schema.length })
  // A new dataset is staged beside its folder, so that a run that fails leaves no dataset behind.
  const isNew = !existsSync(dataset.dir)
  const folder = join(isNew ? dirname(dataset.dir) : dataset.dir, STAGING_FOLDER, stagingName(''))
  const onCommit: ConvertSettings['onCommit'] = async (commit) => {
    // Its one job is encoded, and what the caller does now may need the threads' memory.
    if (isAtomic(update)) await pool.close()
    await settings.onCommit?.(commit)
  }
  try {
    await overlapping(
      jobs,
      ({ inputs }) => areSmall(inputs),
      async (job, onRead) => {
        let unreported = job.rawBytes
        const onProgress = (rawBytes: number): void => {
          const bytes = Math.min(rawBytes, unreported)
          unreported -= bytes
          if (bytes > 0) settings.onProgress?.(bytes)
        }
        pool.expect(job.rawBytes * USUAL_COMPRESSION)
        const settled = await runJob(dataset, job, { pool, folder, onProgress, onRead }, onCommit)
        onProgress(unreported)
        onSettled(settled)
      },
    )
  } finally {
    await pool.close()
    discardStaged(folder)
    if (isNew) {
      removeIfEmpty(dirname(folder))
      await unstoppable(() => removeUnusedFolder(dataset.dir))
    }
  }
}
