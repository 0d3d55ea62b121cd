// Brings a bucket's tables into a lake. Nothing of a table changes until all the files of one version are here.

import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { sha256File } from '../../archive/index.js'
import { dateCommitFile, deltaHistory } from '../../lake/delta/index.js'
import { checkDatasetPlace, checkDeltaPlace, STAGING_FOLDER } from '../../lake/index.js'
import { replaceFiles } from '../../lake/write/index.js'
import {
  isUnder,
  linkOrCopy,
  makeDurableFolder,
  moveOwn,
  publishFile,
  removeIfEmpty,
  removeOwn,
  stagingName,
  sweepDeadOwners,
  syncFile,
} from '../../platform/files/index.js'
import { errorOf, msg, someOf, sumOf } from '../../platform/index.js'
import { settingsAfterPull } from '../ingest/index.js'
import { compactedPaths } from './compaction.js'
import { type LocalFile, LocalTable, mirrorDir } from './local-table.js'
import { type Manifest, readManifest, type SharedFile, stagedFolder, TABLES_FOLDER } from './manifest.js'
import { type Mirror, type MirrorOptions, type MirrorReport, type Moved, mirror, transfer } from './mirror.js'
import { apartFrom, commitOf, filesToHave, inLogOrder, isLog, latestCommit, markOf, yearsIn } from './plan.js'

/** Each is a version that a push replaced while it was being fetched. What has arrived is kept. */
const ATTEMPTS = 10

/** What has arrived waits there under its digest, so that a pull that is stopped goes on from it. */
const arrivalsOf = ({ lakeDir, bucket }: Mirror): string => join(mirrorDir(lakeDir, bucket), 'arrivals')

async function fetchFile(table: string, { path, sha256, etag }: SharedFile, run: Mirror): Promise<void> {
  const dir = arrivalsOf(run)
  const [whole, part, key] = [join(dir, sha256), join(dir, `${sha256}.part`), `${table}/${path}`]
  const keys = etag ? [key] : [stagedFolder(table) + sha256, key]
  // The start that an earlier run left may be of another object.
  for (const each of existsSync(whole) ? [] : [...(existsSync(part) ? keys.slice(0, 1) : []), ...keys]) {
    await run.bucket.download(each, part)
    if (existsSync(part) && (await sha256File(part)) === sha256)
      return syncFile(part).then(() => moveOwn(part, whole, isUnder(dir)))
    removeOwn(part, isUnder(dir))
  }
  if (!existsSync(whole)) throw errorOf('corrupt-source', 'share.damaged', { url: run.bucket.url + key })
}

/** Its log comes last, so a reader sees each version whole or not at all. */
async function placeInDelta(
  dir: string,
  arriving: readonly SharedFile[],
  leaving: readonly LocalFile[],
  arrivals: string,
): Promise<void> {
  const [staging, own] = [join(dir, STAGING_FOLDER), new Set(leaving.map(({ location }) => location))]
  // It marks whatever a kill leaves behind as a table's.
  for (const folder of [join(dir, '_delta_log'), staging]) await makeDurableFolder(folder)
  await sweepDeadOwners(staging)
  for (const file of [...arriving.filter((each) => !isLog(each)), ...inLogOrder(arriving)]) {
    const { path, sha256 } = file
    const staged = join(staging, stagingName('.tmp'))
    await linkOrCopy(join(arrivals, sha256), staged)
    if (commitOf(file) >= 0) dateCommitFile(staged)
    await publishFile(staged, join(dir, path), (taken) => own.has(taken))
    own.delete(join(dir, path))
  }
  for (const { location } of [...inLogOrder(leaving), ...leaving.filter((file) => !isLog(file))])
    if (own.has(location)) removeOwn(location, isUnder(dir))
  removeIfEmpty(staging)
}

/** By what the commits that have arrived say of themselves. */
async function replacedInDelta(dir: string, held: readonly SharedFile[]): Promise<Partial<Moved>> {
  const earlierVersion = latestCommit(held)
  const later = earlierVersion < 0 ? [] : (await deltaHistory(dir)).filter(({ version }) => version > earlierVersion)
  const replacedRows = sumOf(later, ({ rows }) => (rows.updated ?? 0) + (rows.deleted ?? 0))
  return replacedRows > 0 ? { replacedRows, earlierVersion } : {}
}

/** A dataset's files are kept for `lake undo`. A Delta table has only its earlier versions, which the sender may have vacuumed. */
async function refuseLosses(
  local: LocalTable,
  changed: readonly LocalFile[],
  leaving: readonly LocalFile[],
  compacted: () => Promise<Set<string>>,
): Promise<void> {
  const hint = local.kind === 'delta' ? msg('share.delta-no-undo') : undefined
  const facts = (files: readonly LocalFile[]): { dir: string; files: ReturnType<typeof someOf> } => ({
    dir: local.dir,
    files: someOf(files.map(({ path }) => path)),
  })
  if (changed.length > 0) throw errorOf('conflict', 'share.lake-changed', facts(changed), hint)
  const own = local.kind === 'delta' ? await local.ownInUse(leaving) : []
  if (own.length === 0) return
  const moved = await compacted()
  const lost = own.filter(({ path }) => !moved.has(path))
  if (lost.length > 0) throw errorOf('conflict', 'share.own-delta-rows', facts(lost), hint)
}

async function receive(table: string, manifest: Manifest, run: Mirror): Promise<Moved | undefined> {
  const { lakeDir, bucket, force, dryRun } = run
  const local = new LocalTable(lakeDir, bucket, table, manifest.kind)
  if (manifest.kind === 'delta') checkDeltaPlace(lakeDir, local.dir)
  else checkDatasetPlace(lakeDir, ...(table.split('/') as [string, string]))
  const held = await local.withDigests(local.toReceive(manifest.files))
  const files = filesToHave(table, manifest, held, run, (file) => local.shared.has(markOf(file)))
  if (!files) return undefined
  const [arriving, leaving] = [apartFrom(files, held), apartFrom(held, files)]
  const changed = leaving.filter((file) => !local.shared.has(markOf(file)))
  if (!force)
    await refuseLosses(local, changed, leaving, () => compactedPaths(bucket, table, arriving, latestCommit(held)))
  const toFetch = [...new Map(arriving.map((file) => [file.sha256, file])).values()]
  const paths = new Set(files.map(({ path }) => path))
  const removed = leaving.filter(({ path }) => !paths.has(path)).length
  // A file that was only given other columns holds the same rows. A query's has no content to go by.
  const contents = new Set(files.flatMap(({ origins = {} }) => Object.entries(origins).map(String)))
  const isReplaced = ({ isResult, origins = {} }: LocalFile): boolean =>
    isResult || !Object.entries(origins).every((origin) => contents.has(String(origin)))
  const moved = {
    sent: arriving.length,
    bytes: sumOf(toFetch, ({ size }) => size),
    removed,
    replacedRows: sumOf(leaving.filter(isReplaced), ({ ownRows = 0 }) => ownRows),
    unchanged: files.length - arriving.length,
    yearsKept: yearsIn(apartFrom(files, manifest.files)),
  }
  if (dryRun) return moved
  // Years that only the lake has are shared no more than they were.
  const common = apartFrom(
    files,
    apartFrom(files, manifest.files).filter((file) => !local.shared.has(markOf(file))),
  )
  const arrivals = arrivalsOf(run)
  if (arriving.length + leaving.length > 0) {
    mkdirSync(arrivals, { recursive: true })
    await transfer(table, toFetch, run, (file) => fetchFile(table, file, run))
    local.notePull(arriving, leaving)
    await local.remember(common, true)
    const isAsSeen = (): boolean =>
      String(local.datasetFiles(true).map(({ identity }) => identity)) === String(held.map(({ identity }) => identity))
    if (manifest.kind === 'delta') await placeInDelta(local.dir, arriving, leaving, arrivals)
    else
      await replaceFiles(local.dir, {
        arriving: new Map(arriving.map(({ path, sha256 }) => [path, join(arrivals, sha256)])),
        leaving: leaving.map(({ path }) => path),
        // A change that only adds is kept too, since one that is not would bar the undo of those before it.
        keepsOld:
          changed.length > 0 ||
          held.some(({ ownRows }) => ownRows !== undefined) ||
          arriving.some(({ raw }) => raw === false),
        settingsOf: (staying) => settingsAfterPull(local.dir, staying),
        check() {
          if (!isAsSeen()) throw errorOf('conflict', 'share.changing', { table })
        },
      })
    for (const { sha256 } of toFetch) removeOwn(join(arrivals, sha256), isUnder(arrivals))
    local.noteDigests(arriving)
  }
  await local.remember(common)
  return manifest.kind === 'delta' && arriving.length > 0
    ? { ...moved, ...(await replacedInDelta(local.dir, held)) }
    : moved
}

async function pullTable(table: string, run: Mirror): Promise<Moved | undefined> {
  let manifest = await readManifest(run.bucket, table)
  for (let attempt = 1; manifest; attempt++) {
    try {
      return await receive(table, manifest, run)
    } catch (error) {
      const [{ etag }, later] = [manifest, await readManifest(run.bucket, table)]
      if (attempt === ATTEMPTS || later?.etag === etag) throw error
      manifest = later
    }
  }
  return undefined
}

/** Makes the lake's copy of each table equal to one whole version in the bucket. Only what has changed is fetched. */
export async function pullLake(url: string, options: MirrorOptions = {}): Promise<MirrorReport> {
  const list = async ({ bucket }: Mirror): Promise<{ tables: string[]; place: string }> => {
    const names = [...(await bucket.list(TABLES_FOLDER)).keys()]
    return {
      tables: names.flatMap((name) => (name.endsWith('.json') ? name.slice(0, -'.json'.length) : [])),
      place: bucket.url,
    }
  }
  return mirror(url, options, list, pullTable)
}
