import type { BuildEvent } from '../../jobs/build/options.js'
import { taskName } from '../../jobs/build/summary.js'
import { formatBytes } from '../../platform/bytes.js'
import { openDisplay } from '../meters.js'
import { formatCount, formatDuration, plural } from '../output.js'

export interface ProgressDisplay {
  show(event: BuildEvent): void
  close(): void
}

/** The line that an event leaves behind. A terminal has bars, so there only what went wrong does, unless `verbose`. */
function lineFor(event: BuildEvent, verbose: boolean, live: boolean): string | undefined {
  if (event.kind === 'listing') return verbose ? `Listing ${event.sourceId}` : undefined
  if (event.kind === 'notice') return event.message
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

export async function openProgress(verbose: boolean): Promise<ProgressDisplay> {
  const display = await openDisplay()
  return {
    show(event: BuildEvent): void {
      if (event.kind === 'started') display.restart()
      const line = lineFor(event, verbose, display.isLive)
      if (line) display.say(line)
      if (event.kind === 'listing' && display.isLive) display.doing(`Listing ${event.sourceId}`)
      if (event.kind !== 'progress') return
      const running = event.running.map((task) => ({
        ...task,
        name: taskName(task),
        step: task.step === 'converting' ? undefined : task.step,
      }))
      display.measure(event, `${event.doneTasks}/${event.totalTasks} tasks`, running)
    },
    close: display.close,
  }
}
