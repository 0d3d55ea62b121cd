// The audit's work on single files, which runs on any thread.
import { statSync } from 'node:fs'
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

export const FILE_TASKS: { readonly [Name in TaskName]: FileTask<TaskResults[Name]> } = {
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
