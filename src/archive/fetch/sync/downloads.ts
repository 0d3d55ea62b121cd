// Downloads the files that the archive lacks, a few at a time, and tells how it is going.

import { statfsSync } from 'node:fs'
import { errorOf, inParallel, sumOf } from '../../../platform/index.js'
import type { SyncOptions } from './report.js'
import type { WantedFile } from './wanted-file.js'

const PROGRESS_MS = 200

function checkDiskSpace(dir: string, bytes: number): void {
  const { bavail, bsize, blocks } = statfsSync(dir)
  // Some network file systems report no size at all.
  if (bytes <= bavail * bsize || blocks === 0) return
  throw errorOf('no-space', 'sync.no-space', { bytes, dir, free: bavail * bsize })
}

/** Returns the lesser copies that took the place of blocked files. */
export async function downloadAll(
  files: readonly WantedFile[],
  { outputDir, workers, onEvent, onDownloads }: SyncOptions & { readonly workers: number },
): Promise<WantedFile[]> {
  const standIns: WantedFile[] = []
  const running = new Set<{ path: string; doneBytes: number; totalBytes: number }>()
  const totals = {
    doneFiles: 0,
    totalFiles: files.length,
    doneBytes: 0,
    totalBytes: sumOf(files, ({ remote }) => remote.size ?? 0),
  }
  checkDiskSpace(outputDir, totals.totalBytes)
  onDownloads?.(files.map(({ place, remote }) => ({ path: place.path, bytes: remote.size ?? null })))
  const tell = (): void => {
    const doneBytes = totals.doneBytes + sumOf(running, (each) => each.doneBytes)
    onEvent?.({ kind: 'progress', ...totals, doneBytes, running: Array.from(running, (each) => ({ ...each })) })
  }
  const fetchOne = async (wanted: WantedFile): Promise<void> => {
    const state = { path: wanted.place.path, doneBytes: 0, totalBytes: wanted.remote.size ?? 0 }
    const onProgress = (bytes: number, total = bytes): void => {
      totals.totalBytes += total - state.totalBytes
      state.doneBytes = bytes
      state.totalBytes = total
    }
    running.add(state)
    await wanted.download(onProgress).catch((error) => wanted.fail(error))
    const standIn = wanted.giveWay()
    if (standIn) {
      standIns.push(standIn)
      await standIn
        .check()
        .then(() => (standIn.result ? undefined : standIn.download(onProgress)))
        .catch((error) => standIn.fail(error))
    }
    running.delete(state)
    totals.doneFiles++
    totals.doneBytes += state.doneBytes
    totals.totalBytes -= state.totalBytes - state.doneBytes
    const file = (standIn ?? wanted).result
    if (file) onEvent?.({ kind: 'file', file })
  }
  const timer = setInterval(tell, PROGRESS_MS)
  await inParallel(files, workers, fetchOne).finally(() => clearInterval(timer))
  return standIns
}
