// Examples of rejected rows and failed values: one JSON Lines file for each raw file, under the dataset's `.rejects/`.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import { errorOf } from '../platform/index.js'
import type { Reject } from '../tables/index.js'
import { asCommitted, betweenCommits, type Locations } from './committed.js'

const REJECTS_FOLDER = '.rejects'

export const rejectsDirOf = (datasetDir: string): string => join(datasetDir, REJECTS_FOLDER)

/** From the dataset's folder. */
export const rejectsPath = (folder: string, key: string): string => posix.join(REJECTS_FOLDER, folder, `${key}.jsonl`)

/** By their paths from the folder above `root`. */
export function rejectsFiles(root: string): Locations {
  const [dir, prefix] = [dirname(root), `${basename(root)}/`]
  const isWanted = (path: string): boolean => path.startsWith(prefix) && path.endsWith('.jsonl')
  return betweenCommits(dir, () => {
    const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : []
    const paths = names.map((name) => prefix + name.replaceAll('\\', '/'))
    return asCommitted(dir, paths.filter(isWanted).sort(), isWanted)
  })
}

async function* rejectsIn(root: string): AsyncGenerator<Reject> {
  for (const path of rejectsFiles(root).values()) {
    const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean)
    let rejects: Reject[]
    try {
      rejects = lines.map((line) => JSON.parse(line))
    } catch (cause) {
      throw errorOf('invalid-lake', 'lake.bad-rejects', { path }, { cause })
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
