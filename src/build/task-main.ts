// The program of a task's process. It loads the engine only when there is something to convert.

import type { Outcome } from '../lake/outcome.js'
import type { DatasetRequest, OutputJob } from '../lake/write/dataset-work.js'
import { finishDataset } from '../lake/write/finish.js'
import { pendingRawBytes, prepareDataset } from '../lake/write/prepare.js'
import { sealIfFresh } from '../lake/write/seal.js'
import { toFailure } from '../platform/errors.js'
import { endOwnTree } from '../platform/process-tree.js'
import {
  type Answers,
  type Batch,
  type FromProcess,
  jobName,
  type Order,
  type Orders,
  type ToProcess,
} from './protocol.js'

const PROGRESS_INTERVAL_MS = 100

let prepared: DatasetRequest | undefined
let receiveBatch: ((batch: Batch) => void) | undefined

function send(message: FromProcess): void {
  process.send?.(message, (error: Error | null) => error && endOwnTree())
}

function askForBatch(): Promise<Batch> {
  send({ kind: 'more' })
  return new Promise((resolve) => {
    receiveBatch = resolve
  })
}

async function* pullJobs(first: Batch): AsyncGenerator<OutputJob> {
  for (let batch = first; batch.jobs.length > 0; ) {
    const askedAhead = batch.light ? askForBatch() : undefined
    yield* batch.jobs
    batch = await (askedAhead ?? askForBatch())
  }
}

async function prepare(request: DatasetRequest): Promise<Answers['prepare']> {
  prepared = request
  const { target, jobs, settled, warnings } = await prepareDataset(request)
  const failed = settled.filter((outcome) => outcome.kind !== 'skipped')
  return { target, jobs, skipped: settled.length - failed.length, failed, warnings }
}

async function convert({ target, batch, threads, memoryBytes }: Orders['convert']): Promise<void> {
  const { convertJobs } = await import('../lake/write/jobs.js')
  let unreported = 0
  let reportedAt = 0
  const takeUnreported = (): number => {
    const rawBytes = unreported
    unreported = 0
    reportedAt = performance.now()
    return rawBytes
  }
  // Small jobs end in bursts, and each message wakes the build.
  const done = { jobs: [] as string[], outcomes: [] as Outcome[] }
  const reportDone = (): void => {
    if (done.jobs.length > 0)
      send({ kind: 'done', jobs: done.jobs.splice(0), rawBytes: takeUnreported(), outcomes: done.outcomes.splice(0) })
  }
  await convertJobs(target, pullJobs(batch), {
    threads,
    memoryBytes,
    onProgress(rawBytes) {
      unreported += rawBytes
      if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) send({ kind: 'progress', rawBytes: takeUnreported() })
    },
    onJobDone(job, outcomes) {
      done.outcomes.push(...outcomes)
      if (done.jobs.push(jobName(job)) === 1) setImmediate(reportDone)
    },
  }).finally(reportDone)
}

async function obey(order: Order): Promise<unknown> {
  if (order.kind === 'measure') return pendingRawBytes(order.request)
  if (order.kind === 'prepare') return prepare(order.request)
  if (order.kind === 'convert') return convert(order)
  const request = order.request ?? prepared
  if (!request) throw new Error('told to finish a dataset that this process does not know')
  const upkeep = await finishDataset(request)
  if (order.rawIdentity && upkeep.failures.length === 0) await sealIfFresh(request, order.rawIdentity)
  return upkeep
}

process.on('message', (message: ToProcess) => {
  if (message.kind === 'exit') process.exit(0)
  if (message.kind === 'batch') return receiveBatch?.(message.batch)
  obey(message).then(
    (answer) => send({ kind: 'answer', answer }),
    (error) => send({ kind: 'failure', failure: toFailure(error) }),
  )
})
process.on('disconnect', endOwnTree)
// A Windows console sends Ctrl+C to every process. It is for the build to decide what ends.
process.on('SIGINT', () => {})
