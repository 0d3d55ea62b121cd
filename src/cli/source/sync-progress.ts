import type { SyncEvent } from '../../archive/index.js'
import { say } from '../language.js'
import { type Display, openDisplay } from '../meters.js'

export const OUTCOMES = {
  downloaded: 'report.downloaded',
  unchanged: 'report.unchanged',
  'to-download': 'report.to-download',
  'not-published': 'report.not-published',
  blocked: 'report.blocked',
  failed: 'report.download-failed',
} as const

const named = <Each extends { readonly path: string }>(each: Each): Each & { name: string } => ({
  ...each,
  name: each.path,
})

export async function openSyncProgress(
  verbose: boolean,
  shared?: Display,
): Promise<{ show(event: SyncEvent): void; close(): void }> {
  const display = shared ?? (await openDisplay())
  const share = (event: { doneFiles: number; totalFiles: number }): string =>
    say('meter.files', { done: event.doneFiles, total: event.totalFiles })
  return {
    show(event) {
      if (event.kind === 'waiting') display.say(say('meter.waiting', event))
      else if (event.kind === 'listing') display.doing(say('meter.listing', { name: event.datasetId }))
      else if (event.kind === 'progress') display.measure(event, share(event), event.running.map(named))
      else if (event.kind === 'file') {
        const { outcome, path, error } = event.file
        if (error || verbose) display.say(`${path}: ${say(OUTCOMES[outcome])}`)
      } else {
        display.restart()
        display.doing(say('meter.checking-files', { share: share(event) }))
      }
    },
    close: display.close,
  }
}
