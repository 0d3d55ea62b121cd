import type { BuildEvent, BuildProgress, ByteProgress } from '../build/options.js'
import { taskName } from '../build/summary.js'
import { formatBytes } from '../platform/bytes.js'
import { formatCount, formatDuration, note, plural, printable } from './output.js'

const RATE_WINDOW_MS = 60_000
const FIRST_PLAIN_LINE_MS = 2000
const PLAIN_LINE_INTERVAL_MS = 30_000
const BAR_WIDTH = 20
const NAME_WIDTH = 28

export interface ProgressDisplay {
  show(event: BuildEvent): void
  close(): void
}

/** Bytes a second over the last minute, so that time spent checking fresh files is soon forgotten. */
class Speedometer {
  readonly #samples = [{ at: performance.now(), bytes: 0 }]

  measure(bytes: number): number {
    const at = performance.now()
    this.#samples.push({ at, bytes })
    while (this.#samples.length > 2 && at - (this.#samples[1]?.at ?? at) > RATE_WINDOW_MS) this.#samples.shift()
    const [oldest = { at, bytes }] = this.#samples
    return at > oldest.at ? ((bytes - oldest.bytes) * 1000) / (at - oldest.at) : 0
  }
}

const shareOf = ({ doneBytes, totalBytes }: ByteProgress): number =>
  totalBytes > 0 ? Math.min(1, doneBytes / totalBytes) : 0
const percent = (progress: ByteProgress): string => `${Math.floor(shareOf(progress) * 100)}%`
const amount = ({ doneBytes, totalBytes }: ByteProgress): string =>
  `${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`

function bar(progress: ByteProgress): string {
  return `${'█'.repeat(Math.floor(shareOf(progress) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')} ${percent(progress).padStart(4)}`
}

function pace(progress: BuildProgress, rate: number): string {
  const tasks = `${progress.doneTasks}/${progress.totalTasks} tasks`
  if (rate <= 0) return tasks
  return `${formatBytes(rate)}/s, ${formatDuration(Math.max(0, progress.totalBytes - progress.doneBytes) / rate)} left, ${tasks}`
}

function frame(progress: BuildProgress, rate: number): string {
  const { columns, rows } = process.stderr
  const lines = progress.running.slice(0, Math.max(1, (rows || 24) - 4)).map((task) => {
    const state = task.step === 'converting' ? `${bar(task)} ${amount(task)}` : task.step
    return `${taskName(task).slice(-NAME_WIDTH).padEnd(NAME_WIDTH)} ${state}`
  })
  lines.push(`${amount(progress).padEnd(NAME_WIDTH)} ${bar(progress)}`, pace(progress, rate))
  return lines.map((line) => printable(line).slice(0, (columns || 80) - 1)).join('\n')
}

/** The line that an event leaves behind. A terminal has bars, so there only what went wrong does, unless `verbose`. */
function lineFor(event: BuildEvent, verbose: boolean, live: boolean): string | undefined {
  if (event.kind === 'listing') return verbose ? `Listing ${event.sourceId}` : undefined
  if (event.kind === 'started') {
    const work = `${plural(event.tasks, 'task')}, ${formatBytes(event.rawBytes)} of raw files, ${plural(event.workers, 'worker')}`
    return event.resumed ? `Resuming run ${event.runId}: ${work}` : `Starting ${work}`
  }
  if (event.kind === 'file') {
    const { outcome } = event
    if (outcome.kind === 'failed') return `${taskName(event)}: ${outcome.file} failed`
    if (outcome.kind !== 'converted' || !verbose) return undefined
    return `${taskName(event)}: ${outcome.file} -> ${outcome.outputs.join(', ')} (${plural(outcome.rows.written, 'row')})`
  }
  if (event.kind !== 'task') return undefined
  const { status, converted, skipped, errors, seconds } = event.result
  if (status === 'ok' && !verbose && (live || converted === 0)) return undefined
  const counts = `${formatCount(converted)} converted, ${formatCount(skipped)} skipped, ${plural(errors, 'error')}`
  return `${taskName(event.result)}: ${status} in ${formatDuration(seconds)} (${counts})`
}

/** Live bars on a terminal, plain lines anywhere else; both on stderr. */
export async function openProgress(verbose: boolean): Promise<ProgressDisplay> {
  const live = process.stderr.isTTY && process.env.TERM !== 'dumb'
  // Hiding the cursor would install signal handlers that end the process before the build has tidied up.
  const draw = live ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true }) : undefined
  let speedometer = new Speedometer()
  let nextPlainLine = performance.now() + FIRST_PLAIN_LINE_MS
  return {
    show(event: BuildEvent): void {
      if (event.kind === 'started') speedometer = new Speedometer()
      const line = lineFor(event, verbose, draw !== undefined)
      if (line) {
        draw?.clear()
        note(printable(line))
      }
      if (event.kind === 'listing') draw?.(`Listing ${event.sourceId}`)
      if (event.kind !== 'progress') return
      const rate = speedometer.measure(event.doneBytes)
      draw?.(frame(event, rate))
      if (draw || performance.now() < nextPlainLine) return
      nextPlainLine = performance.now() + PLAIN_LINE_INTERVAL_MS
      note(`${percent(event)}: ${amount(event)}, ${pace(event, rate)}`)
    },
    close: () => draw?.clear(),
  }
}
