// The audit's work on single files, which runs on any thread.

import { statSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Compressors } from 'hyparquet'
import { sha256File, trustedDigest } from '../../archive/index.js'
import { type Inspection, inspectParquet, type SignsByFolder } from './inspect.js'
import { loadDecompressors } from './pages.js'

export interface TaskResults {
  readonly footer: Inspection
  readonly footerAndOneChunk: Inspection
  readonly footerAndAllPages: Inspection
  /** Undefined for a link that leads nowhere. */
  readonly sidecar: { readonly bytes: number; readonly sha256: string | undefined } | undefined
  readonly hash: string
}
export type TaskName = keyof TaskResults

let decompressors: Promise<Compressors> | undefined

async function inspectWithPages(paths: readonly string[], all: boolean, signs: SignsByFolder): Promise<Inspection[]> {
  decompressors ??= loadDecompressors()
  const compressors = await decompressors
  return paths.map((path) => inspectParquet(path, { compressors, all }, signs))
}

type FileTask<Result> = (paths: readonly string[], signs: SignsByFolder) => Promise<Result[]>

const FILE_TASKS: { readonly [Name in TaskName]: FileTask<TaskResults[Name]> } = {
  footer: async (paths, signs) => paths.map((path) => inspectParquet(path, undefined, signs)),
  footerAndOneChunk: (paths, signs) => inspectWithPages(paths, false, signs),
  footerAndAllPages: (paths, signs) => inspectWithPages(paths, true, signs),
  sidecar: async (paths) =>
    paths.map((path) => {
      const stat = statSync(path, { throwIfNoEntry: false })
      return stat && { bytes: stat.size, sha256: trustedDigest(path, stat) }
    }),
  hash: async (paths) => {
    const digests: string[] = []
    for (const path of paths) digests.push(await sha256File(path))
    return digests
  },
}

/** Every thread gets the whole order, and none waits for another to hand it work. */
export interface Order {
  readonly task: TaskName
  readonly paths: readonly string[]
  readonly signs: SignsByFolder
  /** How many of the paths the threads have taken, in memory that they share. */
  readonly taken: Int32Array
}

export type Done = { readonly start: number; readonly results: readonly unknown[] }

const BATCH_TARGET_MS = 20
const MAX_BATCH = 256

export async function takeBatches({ task, paths, signs, taken }: Order, onDone: (done: Done) => void): Promise<void> {
  for (let size = 1; ; await nextTurn()) {
    const [start, began] = [Atomics.add(taken, 0, size), performance.now()]
    if (start >= paths.length) return
    onDone({ start, results: await FILE_TASKS[task](paths.slice(start, start + size), signs) })
    size = performance.now() - began < BATCH_TARGET_MS ? Math.min(size * 2, MAX_BATCH) : Math.ceil(size / 2)
  }
}
