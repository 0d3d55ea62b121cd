import type { SyncEvent } from '../../archive/fetch/sync/report.js'
import { openDisplay } from '../meters.js'
import { formatCount } from '../output.js'

export async function openSyncProgress(verbose: boolean): Promise<{ show(event: SyncEvent): void; close(): void }> {
  const display = await openDisplay()
  const share = (event: { doneFiles: number; totalFiles: number }): string =>
    `${formatCount(event.doneFiles)}/${formatCount(event.totalFiles)} files`
  return {
    show(event) {
      if (event.kind === 'waiting') display.say(`Waiting for another sync of ${event.datasetId}`)
      else if (event.kind === 'listing') display.doing(`Listing ${event.datasetId}`)
      else if (event.kind === 'progress')
        display.measure(
          event,
          share(event),
          event.running.map((each) => ({ ...each, name: each.path })),
        )
      else if (event.kind === 'file') {
        const { outcome, path, error } = event.file
        if (error || verbose) display.say(`${path}: ${outcome}`)
      } else {
        display.restart()
        display.doing(`Checking ${share(event)}`)
      }
    },
    close: display.close,
  }
}
