import { posix } from 'node:path'
import { groupBy } from '../../platform/index.js'
import { MAX_PARTS, partNumber } from '../layout.js'
import { partitionOf } from '../listing.js'

export interface PartFile {
  /** From the dataset's folder. */
  readonly path: string
  readonly fileKey: string | undefined
  /** How many parts its footer says there are. */
  readonly parts: number | undefined
  readonly convertedAt: string | undefined
}

export interface PartSet<File extends PartFile> {
  /** `<partition>/<key>`, as `origin_outputs` spells it. A file that is not named after its key stands alone. */
  readonly output: string
  readonly files: readonly [File, ...File[]]
  /** Paths of the parts that should be there and are not. */
  readonly missing: readonly string[]
  /** Its files do not come from one conversion, so rows may be repeated or absent. */
  readonly mixed: boolean
}

export function partOf({ path, fileKey }: Pick<PartFile, 'path' | 'fileKey'>): number | undefined {
  return fileKey === undefined ? undefined : partNumber(posix.basename(path), fileKey)
}

export function outputName(partition: string, key: string): string {
  return partition === '' ? key : `${partition}/${key}`
}

/** Gathers the files that were written together under one key. */
export function partSets<File extends PartFile>(files: readonly File[]): PartSet<File>[] {
  const outputOf = (file: File): string =>
    partOf(file) === undefined ? file.path : outputName(partitionOf(file.path), file.fileKey ?? '')
  return [...groupBy(files, outputOf)].map(([output, set]) => {
    // Nearly every output is one file with no part number.
    if (set.length === 1 && !partOf(set[0])) return { output, files: set, missing: [], mixed: (set[0].parts ?? 1) < 1 }
    const numbers = new Set(set.map((file) => partOf(file) ?? 0))
    const last = numbers.has(0) ? 0 : Math.min(MAX_PARTS, Math.max(...numbers, ...set.map((file) => file.parts || 0)))
    const missing = Array.from({ length: last }, (_, index) => index + 1)
      .filter((part) => !numbers.has(part))
      .map((part) => `${output}-${String(part).padStart(3, '0')}.parquet`)
    const mixed = set.some((file) => file.convertedAt !== set[0].convertedAt || (set.length > 1 && partOf(file) === 0))
    return { output, files: set, missing, mixed: mixed || set.some((file) => (file.parts ?? MAX_PARTS) < set.length) }
  })
}
