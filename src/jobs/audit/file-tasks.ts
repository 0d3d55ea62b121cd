// The audit's work on single files, which runs on any thread.

import { statSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { sha256File, trustedDigest } from '../../archive/index.js'
import { type DatasetSigns, type Inspection, inspectParquet } from './inspect.js'
import type { PageCheck } from './pages.js'

export interface TaskResults {
  readonly footer: Inspection
  readonly footerAndOneChunk: Inspection
  readonly footerAndAllPages: Inspection
  /** Undefined for a link that leads nowhere. */
  readonly sidecar: { readonly bytes: number; readonly sha256: string | undefined } | undefined
  readonly hash: string
}
export type TaskName = keyof TaskResults

export interface Files {
  readonly paths: readonly string[]
  /** The dataset from whose folder the paths start, if they are Parquets. */
  readonly dataset?: DatasetSigns
}

const inspecting =
  (pages?: PageCheck) =>
  async ({ paths, dataset }: Files): Promise<Inspection[]> =>
    paths.map((path) => inspectParquet(dataset as DatasetSigns, path, pages))

const FILE_TASKS: { readonly [Name in TaskName]: (files: Files) => Promise<TaskResults[Name][]> } = {
  footer: inspecting(),
  footerAndOneChunk: inspecting('one-chunk'),
  footerAndAllPages: inspecting('all'),
  sidecar: async ({ paths }) =>
    paths.map((path) => {
      const stat = statSync(path, { throwIfNoEntry: false })
      return stat && { bytes: stat.size, sha256: trustedDigest(path, stat) }
    }),
  hash: async ({ paths }) => {
    const digests: string[] = []
    for (const path of paths) digests.push(await sha256File(path))
    return digests
  },
}

/** Every thread gets the whole order, and none waits for another to hand it work. */
export interface Order extends Files {
  readonly id: number
  readonly task: TaskName
  /** How many of the paths the threads have taken, in memory that they share. */
  readonly taken: Int32Array
}

export type Done = { readonly id: number; readonly start: number; readonly results: readonly unknown[] }

const BATCH_TARGET_MS = 20
const MAX_BATCH = 256

export async function takeBatches(
  { id, task, paths, dataset, taken }: Order,
  onDone: (done: Done) => void,
): Promise<void> {
  for (let size = 1; ; await nextTurn()) {
    const [start, began] = [Atomics.add(taken, 0, size), performance.now()]
    if (start >= paths.length) return
    onDone({ id, start, results: await FILE_TASKS[task]({ paths: paths.slice(start, start + size), dataset }) })
    size = performance.now() - began < BATCH_TARGET_MS ? Math.min(size * 2, MAX_BATCH) : Math.ceil(size / 2)
  }
}
