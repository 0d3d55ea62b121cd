// The audit's work on single files, which runs on any thread.
import { statSync } from 'node:fs'
import type { Compressors } from 'hyparquet'
import { sha256File, trustedDigest } from '../raw/digest.js'
import { type Inspection, inspectParquet } from './inspect.js'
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

async function inspectWithPages(paths: readonly string[], all: boolean): Promise<Inspection[]> {
  decompressors ??= loadDecompressors()
  const compressors = await decompressors
  return paths.map((path) => inspectParquet(path, { compressors, all }))
}

export const FILE_TASKS: { readonly [Name in TaskName]: (paths: readonly string[]) => Promise<TaskResults[Name][]> } = {
  footer: async (paths) => paths.map((path) => inspectParquet(path, undefined)),
  footerAndOneChunk: (paths) => inspectWithPages(paths, false),
  footerAndAllPages: (paths) => inspectWithPages(paths, true),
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
