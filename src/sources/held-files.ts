// The raw files that a dataset of the lake holds, for the checks that must precede its conversion.
import { join } from 'node:path'
import { fileKey } from '../archive/index.js'
import { listParquets, partitionOf, provenanceOf } from '../lake/index.js'
import { LagoaError, toFailure } from '../platform/index.js'
import { readFooter } from '../tables/index.js'

export interface HeldFile {
  readonly name: string
  readonly key: string
  readonly sha256: string | undefined
  /** Its partition's folders. */
  readonly folder: string
  readonly isOurs: boolean
}

/** Another writer may remove an emptied partition in the middle of the walk. */
function parquetsOf(dir: string, attempts = 5): string[] {
  try {
    return listParquets(dir)
  } catch (error) {
    if (attempts > 1 && toFailure(error).code === 'not-found') return parquetsOf(dir, attempts - 1)
    throw error
  }
}

function heldIn(dir: string, path: string): HeldFile[] {
  try {
    const { kind, counts, origins } = provenanceOf(readFooter(join(dir, path)))
    const place = { folder: partitionOf(path), isOurs: counts !== undefined }
    return origins.flatMap(({ file: name, sha256 }) =>
      kind === 'raw' && typeof name === 'string' ? { name, key: fileKey(name), sha256, ...place } : [],
    )
  } catch (error) {
    // The dataset's own task reports a Parquet that cannot be read.
    if (error instanceof LagoaError) return []
    throw error
  }
}

/** Reads the footers of the Parquets that `isWanted` takes by their paths. */
export function heldFiles(dir: string, isWanted: (path: string) => boolean = () => true): HeldFile[] {
  return parquetsOf(dir)
    .filter(isWanted)
    .flatMap((path) => heldIn(dir, path))
}
