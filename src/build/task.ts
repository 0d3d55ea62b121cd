import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { DESCRIPTOR_FILE } from '../lake/descriptor.js'
import { datasetDir } from '../lake/layout.js'
import type { DatasetRequest } from '../lake/write/dataset-work.js'
import { hasSettled, rawBytesOf, statOf } from '../lake/write/raw-stat.js'
import { FEWEST_SEALED_INPUTS } from '../lake/write/seal.js'
import { VERSION } from '../platform/package.js'
import type { TaskId } from './summary.js'

/** Bringing one dataset up to date. */
export interface Task extends TaskId {
  readonly request: DatasetRequest
  readonly dir: string
  /** Of all its raw files, fresh or not. */
  readonly rawBytes: number
  /** Changes when a raw file or an option does, so that a resumed run skips only what is still done. */
  readonly fingerprint: string
  /** The raw files down to their inodes. Undefined where a seal is not worth having, or could miss a write. */
  readonly rawIdentity: string | undefined
  readonly inLake: boolean
}

const digestOf = (...pieces: (string | Float64Array)[]): string =>
  pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest('hex')

export function makeTask(request: DatasetRequest): Task {
  const { sourceId, datasetId, inputs } = request.plan
  const dir = datasetDir(request.lakeDir, sourceId, datasetId)
  const [sizesAndTimes, inodesAndChanges] = [new Float64Array(2 * inputs.length), new Float64Array(2 * inputs.length)]
  let rawBytes = 0
  let canBeSealed = inputs.length >= FEWEST_SEALED_INPUTS
  inputs.forEach((input, index) => {
    // The task itself reports a file that it cannot open.
    const stat = statOf(input)
    canBeSealed &&= stat !== undefined && hasSettled(stat)
    if (!stat) return
    rawBytes += rawBytesOf(input, stat)
    sizesAndTimes[2 * index] = stat.size
    sizesAndTimes[2 * index + 1] = stat.mtimeMs
    inodesAndChanges[2 * index] = stat.ino
    inodesAndChanges[2 * index + 1] = stat.ctimeMs
  })
  const files = digestOf(VERSION, inputs.map(({ file }) => file.relativePath).join('\n'), sizesAndTimes)
  return {
    ...{ sourceId, datasetId, request, dir, rawBytes },
    fingerprint: digestOf(files, `${Boolean(request.prune)} ${Boolean(request.rehash)}`).slice(0, 16),
    rawIdentity: canBeSealed ? digestOf(files, inodesAndChanges) : undefined,
    inLake: existsSync(join(dir, DESCRIPTOR_FILE)),
  }
}
