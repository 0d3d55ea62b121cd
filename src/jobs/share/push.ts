// Sends a lake's tables to a bucket: the files wait among the staged ones, the manifest names them, then they take their places.

import { join } from 'node:path'
import { datasetName, datasetsOfLake, identityOf, isDeltaTable, listDeltaTables } from '../../lake/index.js'
import { commandOf, errorOf, inParallel, someOf, sumOf } from '../../platform/index.js'
import { type Bucket, MOST_BYTES, type StoredObject } from './bucket.js'
import { type FoundFile, LocalTable } from './local-table.js'
import { type Manifest, manifestKey, readManifest, type SharedFile, stagedFolder } from './manifest.js'
import {
  type Mirror,
  type MirrorOptions,
  type MirrorReport,
  type Moved,
  mirror,
  TRANSFERS,
  transfer,
} from './mirror.js'
import { apartFrom, filesToHave, inLogOrder, isLog, markOf, yearsIn } from './plan.js'

const ATTEMPTS = 3

type Objects = ReadonlyMap<string, StoredObject>

/** A file without a tag may or may not have reached its place. */
const isOurs = ({ path, etag }: SharedFile, objects: Objects): boolean =>
  etag === undefined || objects.get(path)?.etag === etag

/** It can be cut short: the manifest that it is given says all that is left to do. */
async function settle(
  bucket: Bucket,
  table: string,
  manifest: Manifest,
  etag: string,
  objects: Objects,
): Promise<void> {
  const [staged, tags] = [stagedFolder(table), new Map<string, string>()]
  const waiting = manifest.files.filter((file) => file.etag === undefined)
  const place = async ({ path, sha256 }: SharedFile): Promise<void> =>
    void tags.set(path, await bucket.copy(staged + sha256, `${table}/${path}`))
  await inParallel(
    waiting.filter((file) => !isLog(file)),
    TRANSFERS,
    place,
  )
  await inParallel(inLogOrder(waiting), 1, place)
  const paths = new Set(manifest.files.map(({ path }) => path))
  const gone = manifest.leaving.filter((file) => !paths.has(file.path) && isOurs(file, objects))
  const remove = ({ path }: SharedFile): Promise<void> => bucket.remove(`${table}/${path}`)
  await inParallel(inLogOrder(gone), 1, remove)
  await inParallel(
    gone.filter((file) => !isLog(file)),
    TRANSFERS,
    remove,
  )
  // Listed first: what is staged after the manifest is written belongs to the next push.
  const leftovers = [...(await bucket.list(staged)).keys()].filter((name) => /^[\da-f]{64}$/.test(name))
  const files = manifest.files.map((file) => ({ ...file, etag: file.etag ?? tags.get(file.path) }))
  await bucket.writeText(manifestKey(table), JSON.stringify({ ...manifest, files, leaving: [] }), etag)
  await inParallel(leftovers, TRANSFERS, (name) => bucket.remove(staged + name))
}

async function send(local: LocalTable, found: readonly FoundFile[], run: Mirror): Promise<Moved | undefined> {
  const [{ bucket, force, dryRun }, { name: table, kind }] = [run, local]
  const own = await local.withDigests(found)
  if (hasChanged(found)) throw errorOf('conflict', 'share.changing', { table })
  const remote = await readManifest(bucket, table)
  const held = remote?.files ?? []
  // A laptop may free the old years of a publisher's dataset, and leave them to the bucket.
  const wanted = filesToHave(
    table,
    { kind, files: own },
    held,
    run,
    (file) => !file.raw && local.shared.has(markOf(file)),
  )
  if (!wanted) return undefined
  const [objects, staged] = await Promise.all([bucket.list(`${table}/`), bucket.list(stagedFolder(table))])
  const placed = new Map(
    held.filter((file) => file.etag && isOurs(file, objects)).map((file) => [markOf(file), file.etag]),
  )
  const files = wanted.map(
    ({ path, size, sha256, shape, origins, raw }): SharedFile => ({
      ...{ path, size, sha256, shape, origins, raw },
      etag: placed.get(`${path} ${sha256}`),
    }),
  )
  const [leaving, waiting] = [apartFrom(held, files), files.filter(({ etag }) => !etag)]
  const earlier = [...held, ...(remote?.leaving ?? [])]
  const ourPaths = new Set(earlier.filter((file) => isOurs(file, objects)).map(({ path }) => path))
  const strangers = waiting.filter(({ path }) => objects.has(path) && !ourPaths.has(path))
  const changed = [...leaving.filter((file) => !local.shared.has(markOf(file))), ...strangers]
  if (changed.length > 0 && (!force || strangers.some(isLog)))
    throw errorOf('conflict', 'share.bucket-changed', {
      url: bucket.url + table,
      files: someOf(changed.map(({ path }) => path)),
    })
  const others = force ? [] : local.othersRows(leaving, files)
  if (others.length > 0)
    throw errorOf('conflict', 'share.others-rows', {
      url: bucket.url + table,
      files: someOf(others.map(({ path }) => path)),
      command: commandOf('lake', 'undo', table, '--redo', '--lake', run.lakeDir),
    })

  const locations = new Map(own.map(({ sha256, location }) => [sha256, location]))
  const toUpload = [
    ...new Map(
      waiting.filter(({ sha256, size }) => staged.get(sha256)?.size !== size).map((file) => [file.sha256, file]),
    ).values(),
  ]
  for (const { path, sha256, size } of toUpload) {
    if (!locations.has(sha256)) throw errorOf('invalid-lake', 'share.damaged', { url: `${bucket.url}${table}/${path}` })
    if (size > MOST_BYTES) throw errorOf('limit-exceeded', 'share.too-large', { path: join(local.dir, path) })
  }
  const paths = new Set(files.map(({ path }) => path))
  const removed = leaving.filter(({ path }) => !paths.has(path)).length
  const moved = {
    sent: waiting.length,
    bytes: sumOf(toUpload, ({ size }) => size),
    removed,
    unchanged: files.length - waiting.length,
    yearsKept: yearsIn(apartFrom(files, own)),
  }
  if (dryRun) return moved
  // Years that only the bucket has are shared no more than they were.
  const common = apartFrom(
    files,
    apartFrom(files, own).filter((file) => !local.shared.has(markOf(file))),
  )
  const manifest: Manifest = { format_version: 1, kind, files, leaving: [...(remote?.leaving ?? []), ...leaving] }
  if (waiting.length + manifest.leaving.length + staged.size > 0) {
    local.notePush(waiting, leaving)
    await local.remember(common, true)
    await transfer(table, toUpload, run, (file) =>
      bucket.upload(stagedFolder(table) + file.sha256, locations.get(file.sha256) as string, file),
    )
    await settle(
      bucket,
      table,
      manifest,
      await bucket.writeText(manifestKey(table), JSON.stringify(manifest), remote?.etag),
      objects,
    )
  }
  await local.remember(common)
  return moved
}

const hasChanged = (found: readonly FoundFile[]): boolean =>
  found.some(({ location, identity }) => identityOf(location) !== identity)

/** A build may replace a file meanwhile, and the table is then sent as that has left it. */
async function pushTable(table: string, run: Mirror): Promise<Moved | undefined> {
  const local = new LocalTable(
    run.lakeDir,
    run.bucket,
    table,
    isDeltaTable(join(run.lakeDir, table)) ? 'delta' : 'dataset',
  )
  for (let attempt = 1; ; attempt++) {
    const found = await local.toSend()
    try {
      return await send(local, found, run)
    } catch (error) {
      if (attempt === ATTEMPTS || !hasChanged(found)) throw error
    }
  }
}

/** Makes the bucket's copy of each table equal to the lake's. Only what has changed is sent. */
export function pushLake(url: string, options: MirrorOptions = {}): Promise<MirrorReport> {
  const list = async ({ lakeDir }: Mirror): Promise<{ tables: string[]; place: string }> => {
    if (isDeltaTable(lakeDir)) throw errorOf('usage', 'share.lake-is-table', { lakeDir })
    return { tables: [...datasetsOfLake(lakeDir), ...listDeltaTables(lakeDir)].map(datasetName), place: lakeDir }
  }
  return mirror(url, options, list, pushTable)
}
