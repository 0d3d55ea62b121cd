import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { DESCRIPTOR_FILE, datasetDir, hasSettled, rawBytesOf, statOf, type Update } from '../../lake/index.js'
import { FEWEST_SEALED_INPUTS } from '../../lake/write/index.js'
import { VERSION } from '../../platform/index.js'
import type { ExtentOf } from '../../sources/index.js'
import type { TaskId } from './summary.js'

/** An update as a build schedules and records it. */
export interface Task extends TaskId {
  readonly update: Update
  readonly dir: string
  /** Of all its raw files, fresh or not. */
  readonly rawBytes: number
  /** Changes when a raw file or an option does, so that a resumed run skips only what is still done. */
  readonly fingerprint: string
  readonly inLake: boolean
  readonly extentOf: ExtentOf | undefined
}

const digestOf = (...pieces: (string | Float64Array)[]): string =>
  pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest('hex')

export function makeTask(update: Update, extentOf: ExtentOf | undefined): Task {
  const { sourceId, datasetId, inputs } = update
  const dir = datasetDir(update.lakeDir, sourceId, datasetId)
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
    ...{ sourceId, datasetId, dir, rawBytes, extentOf },
    // The raw files down to their inodes, unless a seal is not worth having or could miss a write.
    update: { ...update, rawIdentity: canBeSealed ? digestOf(files, inodesAndChanges) : undefined },
    fingerprint: digestOf(
      files,
      `${Boolean(update.prune)} ${Boolean(update.rehash)}`,
      update.trustNames ? 'trust' : '',
    ).slice(0, 16),
    inLake: existsSync(join(dir, DESCRIPTOR_FILE)),
  }
}
