import type { Command } from 'commander'
import type { WorkerEvent } from '../../jobs/build/index.js'
import { untilInterrupted } from '../exit.js'
import { say, tell } from '../language.js'
import { QUEUE_HELP } from '../options.js'
import { note } from '../output.js'
import { addResourceFlags, type BuildFlags, optionsFrom } from './flags.js'

function lineFor(event: WorkerEvent): string {
  if (event.kind === 'notice') return tell(event)
  if (event.kind === 'ready') return say('meter.worker-ready', event)
  const { outcome } = event
  const { file } = outcome
  if (outcome.kind === 'failed') return `${say('meter.file-failed', { file })}: ${tell(outcome.error)}`
  if (outcome.kind === 'skipped') return say('meter.already-in-lake', { file })
  return `${file}: ${say('report.rows', { rows: outcome.rows.written })}`
}

async function work(flags: BuildFlags & { readonly queue: string }): Promise<void> {
  const { runWorker } = await import('../../jobs/build/queue/worker.js')
  const onEvent = (event: WorkerEvent): void => note(lineFor(event))
  await untilInterrupted(() => runWorker({ ...optionsFrom(flags), queue: flags.queue, onEvent }))
}

export function register(parent: Command): void {
  const command = parent.command('worker').description(say('help.worker')).requiredOption('--queue <url>', QUEUE_HELP)
  addResourceFlags(command).action(work)
}
