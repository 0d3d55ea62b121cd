// Jobs that stand or fall together: all are staged, and only then published, under one hold of the lock.

import { existsSync, mkdirSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { groupBy } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { stagingName, sweepDeadOwners, syncDirectories } from '../../platform/publish.js'
import { DatasetDescriptor } from '../descriptor.js'
import { datasetLock, STAGING_FOLDER } from '../layout.js'
import type { Outcome } from '../outcome.js'
import type { PlannedInput } from '../plan.js'
import { keyOf } from './blueprint.js'
import { convertInput, failedOutcome, type Workshop } from './convert-input.js'
import { comparesKeys, heldBack, type JobOptions, type OutputJob } from './dataset-work.js'
import { pendingDescriptor } from './describe.js'
import { keysGivingWay } from './displacement.js'
import { checkLease } from './lease.js'
import { clearanceFor, completeStaging, pathsOf, publish, type Ready, StagedOutputs } from './plain-job.js'
import type { StoredFile } from './stored-files.js'
import { Survey } from './survey.js'

/** Files that have been read, and wait for the disk while the next is read. */
const MOST_FILES_FLUSHING = 64

/** The Parquets whose rows the jobs neither replace nor displace. */
function keptFiles({ target }: Workshop, jobs: readonly OutputJob[]): StoredFile[] {
  const inputs = jobs.flatMap((job) => job.inputs)
  const survey = new Survey({ ...target, narrow: false, plan: { ...target.plan, inputs } })
  const { all, broken } = survey.holdings
  const earlier = new Set(jobs.flatMap((job) => job.earlier))
  const displaced = new Set(jobs.flatMap(({ displaces }) => displaces.map(({ key }) => key)))
  const leaving = new Set([
    ...inputs.flatMap((input) => survey.heldOf(input)),
    ...all.filter(({ file, rawKey }) => earlier.has(file.path) && displaced.has(rawKey)),
    ...all.filter(({ file }) => target.pruned?.includes(file.path)),
  ])
  const kept = new Set(all.filter((holding) => !leaving.has(holding)).map(({ file }) => file))
  const [, unreadable] = [...broken].find(([path]) => !earlier.has(path)) ?? []
  if (unreadable) throw new LagoaError(`The rule unique needs every stored row: ${unreadable.message}`, unreadable)
  const shared = [...leaving].find(({ file }) => kept.has(file))
  if (!shared) return [...kept]
  throw new LagoaError(`The rule unique cannot replace a member of the grouped file ${shared.file.path}`, {
    code: 'conflict',
  })
}

const signatureOf = (files: readonly StoredFile[]): string => String(files.map((file) => [file.path, file.identity]))

class JointRun {
  readonly outcomes = new Map<PlannedInput, Outcome>()
  readonly #workshop: Workshop
  readonly #jobs: readonly OutputJob[]
  readonly #stagings: StagedOutputs[] = []
  readonly #ready = new Map<PlannedInput, Ready>()

  constructor(workshop: Workshop, jobs: readonly OutputJob[]) {
    this.#workshop = workshop
    this.#jobs = jobs
  }

  /** In order, because the first row with a key wins. It goes on after a failure, so that one run names them all. */
  async stage(stagingRoot: string, onProgress: (rawBytes: number) => void): Promise<void> {
    const workshop = this.#workshop
    const flushing: Promise<unknown>[] = []
    for (const input of this.#jobs.flatMap((job) => job.inputs)) {
      const sink = new StagedOutputs(workshop, input, stagingRoot)
      const failed = (error: unknown): undefined => void this.outcomes.set(input, failedOutcome(input, error))
      this.#stagings.push(sink)
      const converted = await convertInput(workshop, input, { sink, onProgress, onRead: () => {} }).catch(failed)
      if (converted)
        flushing.push(completeStaging(workshop, sink, converted).then((ready) => this.#ready.set(input, ready), failed))
      if (flushing.length >= MOST_FILES_FLUSHING) await Promise.all(flushing.splice(0))
    }
    await Promise.all(flushing)
  }

  /** Call it under the lock. Whatever could refuse a file is asked before the first is renamed. */
  async publish(): Promise<void> {
    const workshop = this.#workshop
    const steps = this.#jobs.flatMap((job) =>
      job.inputs.map((input) => ({
        job,
        input,
        ready: this.#ready.get(input) as Ready,
        displaced: input === job.inputs.at(-1) ? keysGivingWay(job, new Set(job.inputs.map(keyOf))) : [],
      })),
    )
    const claims = groupBy(
      steps.flatMap(({ ready }) => pathsOf(ready)),
      (path) => path,
    )
    const [clash] = [...claims].find(([, same]) => same.length > 1) ?? []
    if (clash !== undefined)
      throw new LagoaError(`two files would be stored as ${clash}`, { code: 'conflict', hint: 'Rename one of them.' })
    for (const { job, input, ready, displaced } of steps) {
      try {
        clearanceFor(workshop, job, ready, displaced)
      } catch (error) {
        this.outcomes.set(input, failedOutcome(input, error))
      }
    }
    if (this.outcomes.size > 0) return
    const { dir } = workshop.blueprint
    await pendingDescriptor(workshop.blueprint, DatasetDescriptor.load(dir))?.save(dir)
    const unsynced: string[] = []
    for (const { job, input, ready, displaced } of steps) {
      if (displaced.length > 0) await syncDirectories(unsynced.splice(0))
      this.outcomes.set(input, await publish(workshop, job, ready, displaced, unsynced))
    }
    await syncDirectories(unsynced)
  }

  discard(): void {
    for (const staged of this.#stagings) staged.reset()
  }
}

function removeIfEmpty(dir: string): void {
  try {
    rmdirSync(dir)
  } catch {
    // It holds datasets, or another writer's files.
  }
}

/** A new dataset is staged beside its folder, so that a run that fails or is killed leaves no dataset behind. */
async function withStagingRoot<Result>(dir: string, work: (root: string) => Promise<Result>): Promise<Result> {
  const beside = join(dirname(dir), STAGING_FOLDER)
  await sweepDeadOwners(beside)
  const root = existsSync(dir) ? dir : join(beside, stagingName(''))
  try {
    mkdirSync(root, { recursive: true })
    return await work(root)
  } finally {
    if (root !== dir) rmSync(root, { recursive: true, force: true })
    removeIfEmpty(beside)
    removeIfEmpty(dirname(dir))
  }
}

/** Undefined if another writer changed the rows whose keys were compared. */
async function attempt(
  workshop: Workshop,
  jobs: readonly OutputJob[],
  stagingRoot: string,
  { onProgress, onPublishing }: Pick<JobOptions, 'onPublishing'> & { onProgress: (rawBytes: number) => void },
): Promise<Map<PlannedInput, Outcome> | undefined> {
  const { blueprint, target } = workshop
  const findKept = (): StoredFile[] => (comparesKeys(target.plan) ? keptFiles(workshop, jobs) : [])
  let run: JointRun | undefined
  try {
    const kept = findKept()
    const gate = target.plan.gate?.length ? await (await import('./gate-run.js')).openGate(workshop, kept) : undefined
    const joint = new JointRun({ ...workshop, gate }, jobs)
    run = joint
    await joint.stage(stagingRoot, onProgress)
    if (joint.outcomes.size > 0) return joint.outcomes
    return await datasetLock(blueprint.dir, async () => {
      if (signatureOf(findKept()) !== signatureOf(kept)) return undefined
      checkLease(target.lease)
      await onPublishing?.()
      await joint.publish()
      return joint.outcomes
    })
  } catch (error) {
    // A full or failing disk can stop the renames halfway. What was published is then reported as such.
    const done = run?.outcomes
    const inputs = jobs.flatMap((job) => job.inputs)
    const isAllDone = done?.size === inputs.length
    return new Map(inputs.map((input) => [input, (!isAllDone && done?.get(input)) || failedOutcome(input, error)]))
  } finally {
    run?.discard()
  }
}

export async function runTogether(workshop: Workshop, jobs: readonly OutputJob[], options: JobOptions): Promise<void> {
  let unreported = jobs.reduce((sum, job) => sum + job.rawBytes, 0)
  const onProgress = (rawBytes: number): void => {
    const bytes = Math.min(rawBytes, unreported)
    unreported -= bytes
    if (bytes > 0) options.onProgress?.(bytes)
  }
  const outcomes = await withStagingRoot(workshop.blueprint.dir, async (root) => {
    for (;;) {
      const done = await attempt(workshop, jobs, root, { ...options, onProgress })
      if (done) return done
    }
  })
  onProgress(unreported)
  const culprits = [...outcomes].filter(([, { kind }]) => kind === 'failed').map(([input]) => input)
  for (const job of jobs) {
    options.onJobDone(
      job,
      job.inputs.map(
        (input) =>
          outcomes.get(input) ?? { kind: 'failed', file: input.file.relativePath, error: heldBack(input, culprits) },
      ),
    )
  }
}
