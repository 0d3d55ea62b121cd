// Examples of rejected rows and failed values: one JSON Lines file for each raw file, under the dataset's `.rejects/`.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Reject } from '../convert/report.js'
import { LagoaError } from '../platform/errors.js'
import { writeFileAtomic } from '../platform/publish.js'
import { STAGING_FOLDER } from './layout.js'
import { partitionOf } from './listing.js'

export const rejectsDirOf = (datasetDir: string): string => join(datasetDir, '.rejects')

const rejectsPath = (datasetDir: string, folder: string, key: string): string =>
  join(rejectsDirOf(datasetDir), folder, `${key}.jsonl`)

/** Replaces what was stored for this key. */
export async function storeRejects(
  datasetDir: string,
  folder: string,
  key: string,
  rejects: readonly Reject[],
): Promise<void> {
  const path = rejectsPath(datasetDir, folder, key)
  if (rejects.length > 0) {
    const lines = rejects.map((reject) => `${JSON.stringify(reject)}\n`)
    await writeFileAtomic(path, lines.join(''), join(datasetDir, STAGING_FOLDER))
  } else if (existsSync(path)) rmSync(path, { force: true })
}

/** Where partitions come from the rows, the examples lie in a folder above the Parquet's. */
export function forgetRejects(datasetDir: string, partition: string, key: string): void {
  const path = rejectsPath(datasetDir, partition, key)
  if (existsSync(path)) rmSync(path, { force: true })
  else if (partition !== '') forgetRejects(datasetDir, partitionOf(partition), key)
}

async function* rejectsIn(root: string): AsyncGenerator<Reject> {
  const paths = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : []
  for (const path of paths.filter((each) => each.endsWith('.jsonl')).sort()) {
    const lines = (await readFile(join(root, path), 'utf8')).split('\n').filter(Boolean)
    let rejects: Reject[]
    try {
      rejects = lines.map((line) => JSON.parse(line))
    } catch (cause) {
      const hint = 'Delete it, or build the dataset with --force to write it again.'
      throw new LagoaError(`${join(root, path)} is not JSON Lines`, { code: 'invalid-lake', hint, cause })
    }
    yield* rejects
  }
}

/** The stored examples of a dataset, by partition, raw file and line. */
export const readRejects = (datasetDir: string): AsyncGenerator<Reject> => rejectsIn(rejectsDirOf(datasetDir))

/** At most `most` rejected rows, and as many failed values of each column: of these raw files, or of all. */
export async function firstRejects(rejectsDir: string, most: number, files?: readonly string[]): Promise<Reject[]> {
  const kinds = new Map<string, Reject[]>()
  for await (const reject of rejectsIn(rejectsDir)) {
    const kind = `${reject.kind} ${reject.column ?? ''}`
    const alike = kinds.get(kind) ?? []
    if (alike.length < most && (files?.includes(reject.file) ?? true)) kinds.set(kind, [...alike, reject])
  }
  return [...kinds.values()].flat()
}
