import type { Command } from 'commander'
import type { WorkerEvent } from '../../jobs/build/queue/worker.js'
import { untilInterrupted } from '../exit.js'
import { QUEUE_HELP } from '../options.js'
import { note, plural } from '../output.js'
import { addResourceFlags, type BuildFlags, optionsFrom } from './flags.js'

function lineFor(event: WorkerEvent): string {
  if (event.kind === 'notice') return event.message
  if (event.kind === 'ready')
    return `Taking up to ${plural(event.workers, 'job')} at a time from ${event.queue}. Ctrl+C stops.`
  const { outcome } = event
  if (outcome.kind === 'failed') return `${outcome.file} failed: ${outcome.error.message}`
  return `${outcome.file}: ${outcome.kind === 'converted' ? plural(outcome.rows.written, 'row') : 'already in the lake'}`
}

async function work(flags: BuildFlags & { readonly queue: string }): Promise<void> {
  const { runWorker } = await import('../../jobs/build/queue/worker.js')
  const onEvent = (event: WorkerEvent): void => note(lineFor(event))
  await untilInterrupted((signal) => runWorker({ ...optionsFrom(flags), queue: flags.queue, signal, onEvent }))
}

export function register(parent: Command): void {
  const command = parent
    .command('worker')
    .description('convert files for builds that run with --queue, on any machine that shares their folders')
    .requiredOption('--queue <url>', QUEUE_HELP)
  addResourceFlags(command).action(work)
}
