// One worker's try at one job.

import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Lease, type Outcome, statOf } from '../../../lake/index.js'
import { attemptsIn, isHeld, type Settled } from '../../../lake/write/index.js'
import { moveOwn, stagingName } from '../../../platform/files/index.js'
import { distPath, errorOf, type Message, msg, sumOf, systemCode, toFailure } from '../../../platform/index.js'
import type { ProcessSupply } from '../process-supply.js'
import { NO_MORE, type Notice } from '../protocol.js'
import { LIGHT_TASK_BYTES } from '../resources.js'
import type { TaskProcess } from '../task-process.js'
import { pathOf, type QueuedOrder, type QueuedResult, type Ticket } from './ticket.js'

export interface WorkerContext {
  readonly supply: ProcessSupply
  readonly threads: number
  readonly memoryBytes: number | undefined
  readonly signal: AbortSignal
}

const MOST_ATTEMPTS = 5
const WATCH_MS = 500

/** Undefined once the build has its result, or has ended. A reader of Lagoa's own is loaded from this machine's copy. */
export function orderOf(ticket: Ticket): QueuedOrder | undefined {
  try {
    const order: QueuedOrder = JSON.parse(readFileSync(pathOf(ticket, 'order'), 'utf8'))
    const { reader } = order.update
    if (reader?.moduleUrl.startsWith(order.distUrl))
      Object.assign(reader, {
        moduleUrl: pathToFileURL(distPath('')).href + reader.moduleUrl.slice(order.distUrl.length),
      })
    return order
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined
    throw error
  }
}

export function mismatchedInput({ jobs, sizes }: QueuedOrder): string | undefined {
  const inputs = jobs.flatMap((job) => job.inputs)
  return inputs.find((input, at) => sizes[at] !== null && statOf(input)?.size !== sizes[at])?.file.path
}

async function convert(
  ticket: Ticket,
  order: QueuedOrder,
  lease: Lease,
  child: TaskProcess,
  context: WorkerContext,
): Promise<QueuedResult> {
  const [{ jobs }, { threads, memoryBytes }] = [order, context]
  const attempts = attemptsIn(lease.path).length
  const doing = (): Message => msg('build.converting', { file: jobs[0]?.inputs[0]?.file.relativePath ?? '', count: 1 })
  const settled: Settled[] = []
  let doneBytes = 0
  const onNotice = (notice: Notice): void => {
    if (notice.kind === 'more') child.supply(NO_MORE)
    else doneBytes += notice.rawBytes
    if (notice.kind === 'done') settled.push(...notice.settled)
  }
  const watch = setInterval(() => {
    if (!isHeld(lease)) child.kill()
    else writeFile(pathOf(ticket, 'progress'), String(doneBytes)).catch(() => {})
  }, WATCH_MS)
  try {
    if (attempts > MOST_ATTEMPTS)
      throw errorOf('crashed', 'queue.workers-lost', { count: MOST_ATTEMPTS, doing: doing() })
    // An earlier attempt may have published without reporting, and the summary needs its counts.
    const update = { ...order.update, lease, reconvert: order.update.reconvert || attempts > 1 }
    await child.order('convert', { update, batch: { jobs, light: false }, threads, memoryBytes }, { doing, onNotice })
    return { settled }
  } catch (error) {
    return { failure: toFailure(error) }
  } finally {
    clearInterval(watch)
  }
}

/** Returns what it reported, which is nothing if the job was taken from it. */
export async function attempt(ticket: Ticket, context: WorkerContext): Promise<readonly Outcome[]> {
  const [order, resultPath] = [orderOf(ticket), pathOf(ticket, 'result')]
  if (!order || existsSync(resultPath)) return []
  const child = context.supply.take()
  const lease = { path: pathOf(ticket, 'lease'), token: stagingName('', child.pid) }
  try {
    appendFileSync(lease.path, `\n${lease.token}\n`)
    const result = isHeld(lease) && (await convert(ticket, order, lease, child, context))
    if (!result || context.signal.aborted || !isHeld(lease)) return []
    const staged = join(dirname(resultPath), stagingName('.tmp'))
    writeFileSync(staged, JSON.stringify(result))
    moveOwn(staged, resultPath)
    return 'settled' in result ? result.settled.map(([, outcome]) => outcome) : []
  } finally {
    if (sumOf(order.jobs, (job) => job.rawBytes) <= LIGHT_TASK_BYTES) context.supply.giveBack(child)
    else await child.close()
  }
}
