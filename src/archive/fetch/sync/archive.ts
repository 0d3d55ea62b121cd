// One source's folder, as sync sees it: the versions that a file has there, and the name that the next one takes.

import { constants, lstatSync, readFileSync, statSync } from 'node:fs'
import { copyFile, open } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import {
  checkReplaceable,
  compareText,
  isFolder,
  isStaged,
  publishFile,
  readFolder,
  removeOwn,
  stagingName,
  sweepDeadOwners,
} from '../../../platform/files/index.js'
import { groupBy, systemCode, tryOr } from '../../../platform/index.js'
import { digestOf } from '../../raw/digest.js'
import type { DownloadManifest, ManifestFields } from '../../raw/download-manifest.js'
import { isDataPath, isSyncState } from '../../raw/listing.js'
import { MANIFEST_SUFFIX, readManifest } from '../../raw/manifest.js'
import { fileKey, stampIn, stampOf, withoutStamp } from '../../raw/names.js'
import { safeEnding, safeFolder, safeName } from '../../raw/safe-names.js'
import type { RemoteFile } from '../catalog.js'
import type { RemoteState } from '../transport.js'

/** Where a file goes, before it has a stamp. Paths start at the source's folder. */
export interface Place {
  readonly path: string
  readonly stamped: (stamp: string) => string
}

export interface Revision {
  readonly path: string
  /** 14 digits, or empty. */
  readonly version: string
}

export interface Naming {
  readonly path: string
  readonly stampSource: 'server' | 'time_seen' | 'none'
  /** It is older than the current version, and does not take its place. */
  readonly isBehind?: boolean
}

export function placeOf({ folder, base, extension }: RemoteFile): Place {
  const [stem, ending] = [posix.join(safeFolder(folder), safeName(base)), safeEnding(base, extension)]
  return { path: stem + ending, stamped: (stamp) => `${stem}@${stamp}${ending}` }
}

const momentOf = (version: string): number =>
  Date.parse(version.replace(/(....)(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6Z')) || 0

/** A link counts even while its disk is not mounted. */
const isThere = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined

export class SourceArchive {
  readonly #swept = new Set<string>()
  /** By folder, and then by key. */
  readonly #folders = new Map<string, Map<string, string[]>>()

  /** `listed` holds the path of every file that the publisher offers now. */
  constructor(
    readonly dir: string,
    private readonly listed: ReadonlySet<string>,
  ) {}

  /** Oldest first. Another format of the same table is a version too, unless the publisher still offers both. */
  revisionsOf({ path }: Pick<Place, 'path'>): Revision[] {
    const folder = posix.dirname(path)
    if (!this.#folders.has(folder)) {
      const dir = join(this.dir, folder)
      const names = isFolder(dir) ? readFolder(dir).flatMap((entry) => (entry.isDirectory() ? [] : entry.name)) : []
      this.#folders.set(
        folder,
        groupBy(names.filter(isDataPath), (name) => fileKey(withoutStamp(name.normalize()))),
      )
    }
    return (this.#folders.get(folder)?.get(fileKey(path)) ?? [])
      .map((name) => ({ path: posix.join(folder, name), version: stampIn(name) }))
      .filter((each) => withoutStamp(each.path) === path || !this.listed.has(withoutStamp(each.path)))
      .sort((a, b) => compareText(a.version, b.version))
  }

  #manifestOf({ path }: Revision): Partial<ManifestFields> {
    return tryOr({}, () => ({ ...JSON.parse(readFileSync(join(this.dir, path) + MANIFEST_SUFFIX, 'utf8')) }))
  }

  /** Its size, unless it is gone or no longer has the size that it arrived with. */
  intactSize(revision: Revision): number | undefined {
    const size = statSync(join(this.dir, revision.path), { throwIfNoEntry: false })?.size
    return (this.#manifestOf(revision).size_bytes ?? size) === size ? size : undefined
  }

  /** Whether the server, by what it says now, still has this version. */
  matches(revision: Revision, remote: RemoteState, precision: RemoteFile['precision']): boolean {
    const { etag, last_modified: modified } = this.#manifestOf(revision).source_meta ?? {}
    const size = this.intactSize(revision)
    const verdicts = [
      ...(etag && remote.etag ? [etag === remote.etag] : []),
      ...(modified && remote.modified ? [modified === remote.modified.toUTCString()] : []),
    ]
    // A copy that another tool made may have only its name to go by.
    if (verdicts.length === 0)
      verdicts.push(
        Boolean(remote.modified && stampIn(`@${stampOf(remote.modified, { precision })}`) === revision.version),
      )
    return size !== undefined && (remote.size ?? size) === size && verdicts.every(Boolean)
  }

  async holds(revision: Revision, sha256: string): Promise<boolean> {
    return this.intactSize(revision) !== undefined && (await digestOf(join(this.dir, revision.path))) === sha256
  }

  /** A manifest without its file is the record of a version, unless it describes these very bytes. */
  #isTaken(path: string, sha256: string): boolean {
    const full = join(this.dir, path)
    return isThere(full) || (isThere(full + MANIFEST_SUFFIX) && readManifest(full)?.sha256 !== sha256)
  }

  /** When the server dated a version, which its stamp does not say if that is the time it was seen. */
  #publishedAt(revision: Revision): number {
    const { metadata, source_meta: meta } = this.#manifestOf(revision)
    return metadata?.stamp_source === 'time_seen'
      ? Date.parse(meta?.last_modified ?? '') || 0
      : momentOf(revision.version)
  }

  /** For content that differs from the current version. */
  nameFor(place: Place, content: { sha256: string; modified?: Date; precision: RemoteFile['precision'] }): Naming {
    const { sha256, modified, precision } = content
    const current = this.revisionsOf(place).at(-1)
    const path = modified ? place.stamped(stampOf(modified, { precision })) : place.path
    if (!this.#isTaken(path, sha256)) {
      if (!current || stampIn(path) > current.version) return { path, stampSource: modified ? 'server' : 'none' }
      if (modified && modified.getTime() < this.#publishedAt(current))
        return { path, stampSource: 'server', isBehind: true }
    }
    for (let seen = Math.max(Date.now(), momentOf(current?.version ?? '') + 1000); ; seen += 1000) {
      const free = place.stamped(stampOf(new Date(seen), { precision: 'datetime' }))
      if (!this.#isTaken(free, sha256)) return { path: free, stampSource: 'time_seen' }
    }
  }

  /** The manifest goes first, so that no file is ever seen without one. */
  async store(partialPath: string, path: string, manifest: DownloadManifest): Promise<void> {
    const full = join(this.dir, path)
    // Manifests are staged beside their files.
    if (this.#swept.size < this.#swept.add(dirname(full)).size) await sweepDeadOwners(dirname(full))
    checkReplaceable(full, isSyncState)
    await manifest.write(full)
    await publishFile(partialPath, full, isSyncState).catch(async (error) => {
      if (systemCode(error) !== 'EXDEV') throw error
      // The dataset's folder is a link to another disk.
      const staged = join(dirname(full), stagingName('.tmp'))
      await copyFile(partialPath, staged, constants.COPYFILE_EXCL)
      const copy = await open(staged, 'r+')
      await copy.sync().finally(() => copy.close())
      await manifest.write(full)
      await publishFile(staged, full, isStaged)
      removeOwn(partialPath, isSyncState)
    })
  }
}
