import { EncoderPool } from '../../convert/encoder-pool.js'
import { runTogether } from './all-or-nothing.js'
import { Blueprint } from './blueprint.js'
import { failedOutcome, type Workshop } from './convert-input.js'
import { type DatasetTarget, type JobOptions, type OutputJob, standsTogether } from './dataset-work.js'
import { runGroupJob } from './group-job.js'
import { runPlainJob } from './plain-job.js'

/** Jobs that have been read, and wait for the disk or the lock while the next is read. */
const MOST_JOBS_FINISHING = 64
/** Raw files are mostly compressed, about this many times. */
const USUAL_COMPRESSION = 4
const SMALLEST_BLOCK = 4096
const SMALL_PART_BYTES = 64 << 20

async function runJob(workshop: Workshop, job: OutputJob, options: JobOptions, onRead: () => void): Promise<void> {
  let unreported = job.rawBytes
  const onProgress = (rawBytes: number): void => {
    const bytes = Math.min(rawBytes, unreported)
    unreported -= bytes
    if (bytes > 0) options.onProgress?.(bytes)
  }
  const run = job.inputs[0]?.group === undefined ? runPlainJob : runGroupJob
  const outcomes = await run(workshop, job, { onProgress, onRead }).catch((error: unknown) =>
    job.inputs.map((input) => failedOutcome(input, error)),
  )
  onProgress(unreported)
  options.onJobDone(job, outcomes)
}

/** Converts and publishes each job. One that fails stops no other, unless they stand together. */
export async function convertJobs(
  target: DatasetTarget,
  jobs: Iterable<OutputJob> | AsyncIterable<OutputJob>,
  options: JobOptions,
): Promise<void> {
  const { maxPartBytes, rowGroupBytes } = target.plan
  // A part ends between row groups, so small parts need smaller ones.
  const blockBytes =
    rowGroupBytes ??
    (maxPartBytes && maxPartBytes < SMALL_PART_BYTES ? Math.max(SMALLEST_BLOCK, maxPartBytes >> 1) : undefined)
  const pool = new EncoderPool({ ...options, blockBytes })
  let workshop: Workshop = { target, blueprint: new Blueprint(target), pool }
  const running = new Set<Promise<void>>()
  try {
    if (standsTogether(target)) {
      const all: OutputJob[] = []
      for await (const job of jobs) all.push(job)
      for (const job of all) pool.expect(job.rawBytes * USUAL_COMPRESSION)
      return all.length > 0 ? await runTogether(workshop, all, options) : undefined
    }
    if (target.plan.gate?.length)
      workshop = { ...workshop, gate: await (await import('./gate-run.js')).openGate(workshop, []) }
    for await (const job of jobs) {
      pool.expect(job.rawBytes * USUAL_COMPRESSION)
      await new Promise<void>((onRead, stop) => {
        const done: Promise<void> = runJob(workshop, job, options, onRead).then(() => void running.delete(done))
        running.add(done)
        done.then(onRead, stop)
      })
      if (running.size >= MOST_JOBS_FINISHING) await Promise.all(running)
    }
    await Promise.all(running)
  } finally {
    await Promise.allSettled(running)
    await pool.close()
  }
}
