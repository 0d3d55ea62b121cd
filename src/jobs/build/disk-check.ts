import { existsSync, statfsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { errorOf, type LagoaError, scratchFolder, sumOf } from '../../platform/index.js'
import type { Task } from './task.js'

// The standard's estimate, as shares of the raw bytes that have to be converted.
const LAKE_SHARE = 0.6
const SCRATCH_SHARE = 0.25

interface Volume {
  readonly path: string
  readonly freeBytes: number
  holdsScratch: boolean
  /** The tasks that write their Parquets here. A linked dataset can be on a disk of its own. */
  readonly tasks: Task[]
}

function volumesOf(tasks: readonly Task[]): Volume[] {
  const volumes = new Map<number, Volume>()
  const volumeOf = (wanted: string): Volume => {
    let path = wanted
    while (!existsSync(path) && dirname(path) !== path) path = dirname(path)
    const { dev } = statSync(path)
    const { bavail, bsize, blocks } = statfsSync(path)
    // Some network file systems report no size at all.
    const freeBytes = blocks === 0 ? Number.POSITIVE_INFINITY : bavail * bsize
    const volume = volumes.get(dev) ?? { path, freeBytes, holdsScratch: false, tasks: [] }
    volumes.set(dev, volume)
    return volume
  }
  for (const task of tasks) volumeOf(task.dir).tasks.push(task)
  volumeOf(scratchFolder()).holdsScratch = true
  return [...volumes.values()]
}

function noSpace({ path, freeBytes, holdsScratch, tasks }: Volume, neededBytes: number): LagoaError {
  const use = tasks.length === 0 ? 'scratch' : holdsScratch ? 'both' : 'lake'
  return errorOf('no-space', 'build.no-space', { path, neededBytes, use, freeBytes, holdsScratch })
}

/** Takes every raw file to be pending, and measures what truly is only while that does not fit. */
export async function checkDiskSpace(
  tasks: readonly Task[],
  measurePending: (task: Task) => Promise<number>,
): Promise<void> {
  const measured = new Map<Task, number>()
  const pending = (among: readonly Task[]): number => sumOf(among, (task) => measured.get(task) ?? task.rawBytes)
  for (const volume of volumesOf(tasks)) {
    const needed = (): number =>
      LAKE_SHARE * pending(volume.tasks) + (volume.holdsScratch ? SCRATCH_SHARE * pending(tasks) : 0)
    for (const task of (volume.holdsScratch ? tasks : volume.tasks).toSorted((a, b) => b.rawBytes - a.rawBytes)) {
      if (needed() <= volume.freeBytes) break
      if (task.inLake && !task.update.reconvert && !measured.has(task)) measured.set(task, await measurePending(task))
    }
    if (needed() > volume.freeBytes) throw noSpace(volume, needed())
  }
}
