// The program of a task's process. It loads the engine only when there is something to convert.

import { DatasetState, type Update } from '../../lake/index.js'
import { inProcess, type Job, type Settled } from '../../lake/write/index.js'
import { endOwnTree, setProcessRun, toFailure, tuneEngineIfLong } from '../../platform/index.js'
import type { Batch, FromProcess, Order, Orders, ToProcess } from './protocol.js'

const PROGRESS_INTERVAL_MS = 100

let prepared: Update | undefined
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

async function* pullJobs(first: Batch): AsyncGenerator<Job> {
  for (let batch = first; batch.jobs.length > 0; ) {
    const askedAhead = batch.light ? askForBatch() : undefined
    yield* batch.jobs
    batch = await (askedAhead ?? askForBatch())
  }
}

async function convert({ update, batch, threads, memoryBytes }: Orders['convert']): Promise<void> {
  let unreported = 0
  let reportedAt = 0
  const takeUnreported = (): number => {
    const rawBytes = unreported
    unreported = 0
    reportedAt = performance.now()
    return rawBytes
  }
  // Small jobs end in bursts, and each message wakes the build.
  const settled: Settled[] = []
  const reportDone = (): void => {
    if (settled.length > 0) send({ kind: 'done', rawBytes: takeUnreported(), settled: settled.splice(0) })
  }
  const onProgress = (rawBytes: number): void => {
    unreported += rawBytes
    if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) send({ kind: 'progress', rawBytes: takeUnreported() })
  }
  const onSettled = (some: readonly Settled[]): void => {
    if (settled.length === 0) setImmediate(reportDone)
    for (const each of some) settled.push(each)
  }
  setProcessRun({ threads, memoryBytes })
  await inProcess({ onProgress }).convert(update, pullJobs(batch), onSettled).finally(reportDone)
}

async function runOrder(order: Order): Promise<unknown> {
  if (order.kind === 'measure') return new DatasetState(order.update).pendingBytes()
  if (order.kind === 'convert') return convert(order)
  prepared = order.update ?? prepared
  if (!prepared) throw new Error('told to finish a dataset that this process does not know')
  return inProcess()[order.kind](prepared)
}

process.once('message', tuneEngineIfLong)
process.on('message', (message: ToProcess) => {
  if (message.kind === 'exit') process.exit(0)
  if (message.kind === 'batch') return receiveBatch?.(message.batch)
  runOrder(message).then(
    (answer) => send({ kind: 'answer', answer }),
    (error) => send({ kind: 'failure', failure: toFailure(error) }),
  )
})
process.on('disconnect', endOwnTree)
// A Windows console sends Ctrl+C to every process. It is for the build to decide what ends.
process.on('SIGINT', () => {})
