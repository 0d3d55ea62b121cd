import { type BuildEvent, taskName } from '../../jobs/build/index.js'
import { say, tell } from '../language.js'
import { type Display, openDisplay } from '../meters.js'

export interface ProgressDisplay {
  show(event: BuildEvent): void
  close(): void
}

const STEPS = { checking: 'meter.checking', finishing: 'meter.finishing' } as const

const listing = (name: string): string => say('meter.listing', { name })

/** The line that an event leaves behind. Of files and tasks, only what went wrong does, unless `verbose`. */
function lineFor(event: BuildEvent, verbose: boolean): string | undefined {
  if (event.kind === 'listing') return verbose ? listing(event.sourceId) : undefined
  if (event.kind === 'notice') return tell(event)
  if (event.kind === 'started') return say('meter.started', { ...event, runId: event.runId ?? '' })
  if (event.kind === 'file') {
    const { outcome } = event
    if (outcome.kind === 'failed') return `${taskName(event)}: ${say('meter.file-failed', { file: outcome.file })}`
    if (outcome.kind !== 'converted' || !verbose) return undefined
    const rows = say('report.rows', { rows: outcome.rows.written })
    return `${taskName(event)}: ${outcome.file} -> ${outcome.outputs.join(', ')} (${rows})`
  }
  if (event.kind !== 'task' || (event.result.status === 'ok' && !verbose)) return undefined
  const { status, converted, skipped, errors, seconds } = event.result
  const counts = { converted, skipped, errors, seconds }
  return say('meter.task-ended', { task: taskName(event.result), status, ...counts })
}

export async function openProgress(verbose: boolean, shared?: Display): Promise<ProgressDisplay> {
  const display = shared ?? (await openDisplay())
  return {
    show(event: BuildEvent): void {
      if (event.kind === 'started') display.restart()
      const line = lineFor(event, verbose)
      if (line) display.say(line)
      if (event.kind === 'listing' && display.isLive) display.doing(listing(event.sourceId))
      if (event.kind !== 'progress') return
      const running = event.running.map((task) => ({
        ...task,
        name: taskName(task),
        step: task.step === 'converting' ? undefined : say(STEPS[task.step]),
      }))
      display.measure(event, say('meter.tasks', { done: event.doneTasks, total: event.totalTasks }), running)
    },
    close: display.close,
  }
}
