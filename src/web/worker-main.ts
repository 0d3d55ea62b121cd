// A process that runs the page's jobs, one at a time.
import { checkValue, endOwnTree, errorOf, inRun, inVoice, toFailure } from '../platform/index.js'
import { JOBS } from './jobs/all.js'
import { BUILDER_JOBS } from './jobs/builder-jobs.js'
import { CANCELLED, type Job, type Order, type WorkerMessage } from './protocol.js'
import { pageVoice } from './voice.js'

const REPORT_INTERVAL_MS = 100
const MOST_KEPT_BYTES = 400e6

const jobs: ReadonlyMap<string, Job<unknown, unknown, unknown>> = new Map(Object.entries(JOBS))
const send = (message: WorkerMessage): void => void process.send?.(message, () => {})
let controller = new AbortController()

async function run({ name, args, language, place }: Exclude<Order, 'cancel'>): Promise<void> {
  controller = new AbortController()
  const [{ signal }, job] = [controller, jobs.get(name)]
  const voice = pageVoice(language, name in BUILDER_JOBS)
  const isSpent = (): boolean => Boolean(job?.isHeavy) || process.memoryUsage.rss() > MOST_KEPT_BYTES
  let reportedAt = 0
  let later: NodeJS.Timeout | undefined
  const report = (progress: unknown): void => {
    clearTimeout(later)
    if (Date.now() - reportedAt < REPORT_INTERVAL_MS) later = setTimeout(report, REPORT_INTERVAL_MS, progress)
    else {
      reportedAt = Date.now()
      send({ progress: inVoice(progress, voice) })
    }
  }
  try {
    if (!job) throw errorOf('usage', 'web.no-job', { name })
    checkValue(job.args, args, ['request'])
    if (job.stopsItself) send({ stopsItself: true })
    const result = await inRun({ signal }, async () => job.run(args, { ...place, report }))
    send({ result: (job.told ?? inVoice)(result, voice) ?? null, isSpent: isSpent() })
  } catch (error) {
    send({ failure: inVoice(signal.aborted ? CANCELLED : toFailure(error), voice), isSpent: isSpent() })
  } finally {
    clearTimeout(later)
  }
}

process.on('message', (order: Order) => (order === 'cancel' ? controller.abort() : void run(order)))
process.on('disconnect', endOwnTree)
