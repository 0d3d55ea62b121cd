import { createHash } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DESCRIPTOR_FILE } from '../lake/descriptor.js'
import { datasetDir } from '../lake/layout.js'
import type { DatasetRequest } from '../lake/write/dataset-work.js'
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
  readonly inLake: boolean
}

function sizeAndTime(path: string): { size: number; mtimeMs: number } {
  try {
    return statSync(path)
  } catch {
    // The task itself reports a file that it cannot open.
    return { size: 0, mtimeMs: 0 }
  }
}

export function makeTask(request: DatasetRequest): Task {
  const { sourceId, datasetId, inputs } = request.plan
  const dir = datasetDir(request.lakeDir, sourceId, datasetId)
  let rawBytes = 0
  let facts = `${VERSION} ${Boolean(request.prune)} ${Boolean(request.rehash)}`
  for (const { file } of inputs) {
    const { size, mtimeMs } = sizeAndTime(file.path)
    rawBytes += size
    facts += `\n${file.relativePath} ${size} ${mtimeMs}`
  }
  const fingerprint = createHash('sha256').update(facts).digest('hex').slice(0, 16)
  return { sourceId, datasetId, request, dir, rawBytes, fingerprint, inLake: existsSync(join(dir, DESCRIPTOR_FILE)) }
}
