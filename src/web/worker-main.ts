// A process that runs the page's jobs, one at a time.

import { checkValue, endOwnTree, inRun, inVoice, toFailure } from '../platform/index.js'
import { jobNamed } from './jobs/all.js'
import { CANCELLED, type Order, type WorkerMessage } from './protocol.js'
import { pageVoice } from './voice.js'

const REPORT_INTERVAL_MS = 100
const MOST_KEPT_BYTES = 400e6

const send = (message: WorkerMessage): void => void process.send?.(message, () => {})
let controller = new AbortController()

async function run({ name, args, language, place }: Exclude<Order, 'cancel'>): Promise<void> {
  controller = new AbortController()
  const { signal } = controller
  const finding = jobNamed(name)
  const found = await finding.catch(() => undefined)
  const voice = pageVoice(language, found?.group === 'builder')
  const isSpent = (): boolean => Boolean(found?.job.isHeavy) || process.memoryUsage.rss() > MOST_KEPT_BYTES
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
    const { job } = await finding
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
