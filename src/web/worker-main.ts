// A process that runs the page's jobs, one at a time.
import { LagoaError, toFailure } from '../platform/errors.js'
import { endOwnTree } from '../platform/process-tree.js'
import { JOBS } from './jobs/all.js'
import { CANCELLED, type Job, type Order, type WorkerMessage } from './protocol.js'

const REPORT_INTERVAL_MS = 100
const MOST_KEPT_BYTES = 400e6

const jobs: ReadonlyMap<string, Job<never, unknown, unknown>> = new Map(Object.entries(JOBS))
const send = (message: WorkerMessage): void => void process.send?.(message, () => {})
let controller = new AbortController()

async function run({ name, args, place }: Exclude<Order, 'cancel'>): Promise<void> {
  controller = new AbortController()
  const [{ signal }, job] = [controller, jobs.get(name)]
  const isSpent = (): boolean => Boolean(job?.isHeavy) || process.memoryUsage.rss() > MOST_KEPT_BYTES
  let reportedAt = 0
  let later: NodeJS.Timeout | undefined
  const report = (progress: unknown): void => {
    clearTimeout(later)
    if (Date.now() - reportedAt < REPORT_INTERVAL_MS) later = setTimeout(report, REPORT_INTERVAL_MS, progress)
    else {
      reportedAt = Date.now()
      send({ progress })
    }
  }
  try {
    if (!job) throw new LagoaError(`There is no job named ${name}.`, { code: 'usage' })
    const [mistake] = job.args.check(args, ['request'])
    if (mistake) throw new LagoaError(mistake.message, { code: 'usage', hint: mistake.hint })
    if (job.stopsItself) send({ stopsItself: true })
    send({ result: (await job.run(args as never, { ...place, signal, report })) ?? null, isSpent: isSpent() })
  } catch (error) {
    send({ failure: signal.aborted ? CANCELLED : toFailure(error), isSpent: isSpent() })
  } finally {
    clearTimeout(later)
  }
}

process.on('message', (order: Order) => (order === 'cancel' ? controller.abort() : void run(order)))
process.on('disconnect', endOwnTree)
