// Converts the files of a sync as they arrive, in rounds. The build that follows the sync does the rest, and reports it all.
import { type SyncedFile, type SyncOptions, type SyncReport, withoutStamp } from '../../archive/index.js'
import { sumOf } from '../../platform/index.js'
import { syncSource } from '../../sources/index.js'
import { convertAfterSync } from './build-lake.js'
import type { Earlier } from './earlier.js'
import type { RoundOptions } from './options.js'

/** Less converts in about the time that a round takes to start. */
const LEAST_BYTES = 4e6
/** Each round lists the folder and reads the footers, so a long download must not have one for every few files. */
const LEAST_SHARE = 1 / 64

export async function syncWithHeadStart(
  sourceId: string,
  sync: SyncOptions,
  convert: Omit<RoundOptions, 'onEvent'> & { readonly earlier: Earlier },
): Promise<SyncReport> {
  // A forced build would convert them all again.
  if (convert.force || sync.dryRun) return syncSource(sourceId, sync)
  const coming = new Map<string, number>()
  const [asked, arrived, refused] = [[] as string[], [] as SyncedFile[], new Set<string>()]
  let [isOver, wake] = [false, (): void => {}]
  const syncing = syncSource(sourceId, {
    ...sync,
    onDownloads(files) {
      for (const { path, bytes } of files) coming.set(path, bytes ?? 0)
    },
    onEvent(event) {
      sync.onEvent?.(event)
      if (event.kind !== 'file' || event.file.error) return
      asked.push(event.file.path)
      coming.delete(withoutStamp(event.file.path))
      if (event.file.outcome !== 'downloaded') return
      arrived.push(event.file)
      wake()
    },
  }).finally(() => {
    isOver = true
    wake()
  })
  syncing.catch(() => {})

  const round = (datasets: readonly string[]): Promise<unknown> =>
    convertAfterSync(sourceId, datasets, {
      ...convert,
      ...{ inputDir: sync.outputDir, prune: false, allowSleep: true },
      awaited: new Set([...coming.keys(), ...refused]),
      // Which years a project wishes for may change with this very sync.
      scope: convert.scope && { wishes: [], files: [...asked, ...coming.keys()] },
      onEvent(event) {
        if (event.kind === 'file' && event.outcome.kind === 'failed') refused.add(withoutStamp(event.outcome.file))
      },
    })
  const isWorthARound = (): boolean =>
    coming.size > 0 &&
    sumOf(arrived, ({ bytes }) => bytes ?? 0) >=
      Math.max(LEAST_BYTES, LEAST_SHARE * sumOf(coming.values(), (bytes) => bytes))
  while (!isOver) {
    // Whatever goes wrong in a round, the last build meets again and reports.
    if (isWorthARound()) await round([...new Set(arrived.splice(0).map(({ datasetId }) => datasetId))]).catch(() => {})
    else
      await new Promise<void>((resolve) => {
        wake = resolve
      })
  }
  return syncing
}
