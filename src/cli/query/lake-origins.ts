// What a lake says of a file outside it: whether it was made from that file, or would read it as its own.

import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileKey, sha256File } from '../../archive/index.js'
import { listLog, logPath } from '../../lake/delta/index.js'
import {
  listDatasets,
  listDeltaTables,
  listParquets,
  type Provenance,
  provenanceOf,
  StandardKey,
} from '../../lake/index.js'
import { foldersAround, realPath } from '../../platform/files/index.js'
import { groupBy, tryOr } from '../../platform/index.js'
import { readFooter } from '../../tables/index.js'

/** A damaged table stops no export. */
const unlessDamaged = <Result>(read: () => Result): Result | undefined => tryOr(undefined, read)

const parquetsOf = (dir: string): string[] => unlessDamaged(() => listParquets(dir)) ?? []
const provenanceAt = (path: string): Provenance | undefined => unlessDamaged(() => provenanceOf(readFooter(path)))

/**
 * It reads the footers of the Parquets named after `key`. To find a file that was renamed, a dataset of users' files
 * also has one footer read for each other name, however many partitions have that name.
 */
function* digestsIn(dir: string, key: string): Generator<string | undefined> {
  let isOfRawFiles = false
  for (const [name, paths] of groupBy(parquetsOf(dir), (path) => basename(path))) {
    const isNamesake = name.startsWith(key)
    if (isOfRawFiles && !isNamesake) continue
    for (const path of isNamesake ? paths : paths.slice(0, 1)) {
      const provenance = provenanceAt(join(dir, path))
      if (provenance?.kind === 'raw') isOfRawFiles = true
      yield* provenance?.origins.map(({ sha256 }) => sha256) ?? []
    }
  }
}

/** The folder of a table that holds rows from a file with this one's content. */
export async function tableMadeFrom(lakeDir: string, path: string): Promise<string | undefined> {
  let known: Promise<string> | undefined
  const sha256 = (): Promise<string> => {
    known ??= sha256File(path)
    return known
  }
  for (const { dir } of unlessDamaged(() => listDatasets(lakeDir)) ?? [])
    for (const digest of digestsIn(dir, fileKey(path))) if (digest && digest === (await sha256())) return dir
  // A pipeline's commit names the digest of each file that it brings.
  for (const { dir } of unlessDamaged(() => listDeltaTables(lakeDir)) ?? []) {
    const digest = await sha256()
    if (unlessDamaged(() => listLog(dir).commits.some((at) => readFileSync(logPath(dir, at)).includes(digest))))
      return dir
  }
  return undefined
}

const datasetIdIn = (parquet: string): string | undefined =>
  unlessDamaged(() => readFooter(parquet).keyValues.get(StandardKey.datasetId))

/** The dataset that would read a file, where no descriptor above it says so: it is lost, or a partition is a link. */
export function datasetAround(lakeDir: string, path: string): string | undefined {
  const [around, folder] = [foldersAround(path), dirname(realPath(path))]
  const neighbour = unlessDamaged(() => readdirSync(folder))?.find((name) => name.endsWith('.parquet'))
  const neighbourId = neighbour && datasetIdIn(join(folder, neighbour))
  return unlessDamaged(() => listDatasets(lakeDir))?.find(({ datasetId, dir }) => {
    if (around.includes(realPath(dir))) return parquetsOf(dir).some((parquet) => datasetIdIn(join(dir, parquet)))
    return (
      datasetId === neighbourId && parquetsOf(dir).some((parquet) => realPath(dirname(join(dir, parquet))) === folder)
    )
  })?.dir
}
