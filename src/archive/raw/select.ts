import { realpathSync } from 'node:fs'
import { isFolder } from '../../platform/files/index.js'
import { errorOf, inRun, localPath, msg, type Stoppable, someOf } from '../../platform/index.js'
import { AsOf } from './as-of.js'
import { Exclusions } from './exclusions.js'
import { readLedger } from './ledger.js'
import { byRelativePath, newestOf, type RawFolder, STATE_FOLDER, walkRaw } from './listing.js'
import { MANIFEST_SUFFIX, readManifest } from './manifest.js'
import { withLedgerNames } from './mirror.js'
import { choosePinned } from './pin.js'
import type { RawFile } from './raw-file.js'
import type { Selection } from './selection.js'
import { freshDownloadWarnings, type Outranked, outrankedAmong } from './unstamped.js'

export interface SelectOptions extends Stoppable {
  /** SHA-256 digests, or exact paths from the raw root. An older version never takes an excluded file's place. */
  readonly exclude?: readonly string[]
  /** The path of a ledger. Names that it lists and the archive lacks are served by any file with their content. */
  readonly ledger?: string
  /** A day, as `2024-03-31`: only what had been published by its end, in UTC. */
  readonly asOf?: string
  /** The path of a pin: exactly its files. It goes with no other option. */
  readonly fromPin?: string
}

/** Superseded files that came from another address than their successor, and so may be different data. */
function fromOtherUrls({ files, manifests }: RawFolder, current: readonly RawFile[]): RawFile[] {
  if (current.length === files.length || manifests.size === 0) return []
  const successors = new Map(current.map((file) => [file.key, file]))
  const urlOf = (file: RawFile): string | undefined =>
    manifests.has(file.name + MANIFEST_SUFFIX) ? readManifest(file.path)?.url : undefined
  const superseded = files.filter((file) => file.version !== successors.get(file.key)?.version)
  return newestOf(superseded).filter((file) => {
    const url = urlOf(file)
    return url && url !== (urlOf(successors.get(file.key) ?? file) ?? url)
  })
}

export async function chooseCurrent(rawDir: string, options: SelectOptions): Promise<Selection> {
  if (options.fromPin !== undefined) {
    if (options.asOf ?? options.ledger ?? options.exclude?.length) throw errorOf('usage', 'select.pin-goes-alone')
    return choosePinned(rawDir, options.fromPin)
  }
  const asOf = options.asOf === undefined ? undefined : new AsOf(options.asOf)
  const exclusions = new Exclusions(options.exclude ?? [], rawDir)
  const ledger = options.ledger === undefined ? undefined : await readLedger(options.ledger)
  const onDisk = Array.from(walkRaw(rawDir), (folder) => asOf?.published(folder) ?? folder)
  const mirror = ledger
    ? await withLedgerNames(onDisk, asOf?.listed(ledger) ?? ledger)
    : { folders: onDisk, absent: [] }
  asOf?.refuseIfTooEarly(mirror.folders)
  const folders: RawFolder[] = []
  const moved: string[] = []
  const outranked: Outranked[] = []
  let excluded = 0
  for (const folder of mirror.folders) {
    const current = newestOf(folder.files)
    outranked.push(...outrankedAmong(folder.files, current))
    const files = await exclusions.filter(current)
    excluded += current.length - files.length
    for (const file of fromOtherUrls(folder, current)) moved.push(file.relativePath)
    folders.push({ ...folder, files })
  }
  const linked = onDisk.flatMap(({ prefix, linkedFolders }) => linkedFolders.map((name) => prefix + name))
  const doubts = [
    ['select.linked-folders', linked],
    ['select.undated', folders.flatMap(({ files }) => asOf?.undated(files) ?? [])],
    ['select.unused-exclusions', exclusions.unused()],
    ['select.absent-content', mirror.absent],
    ['select.other-url', moved],
  ] as const
  const warnings = doubts
    .filter(([, names]) => names.length > 0)
    .map(([id, names]) => msg(id, { files: someOf(names) }))
  return { folders, excluded, later: asOf?.later, warnings: [...warnings, ...(await freshDownloadWarnings(outranked))] }
}

/** The newest version of each file in each folder of a raw archive, sorted by path. Manifests are not listed. */
export async function selectCurrent(rawDir: string, options: SelectOptions = {}): Promise<RawFile[]> {
  const { folders } = await inRun(options, () => chooseCurrent(localPath(rawDir), options))
  return folders.flatMap((folder) => folder.files).sort(byRelativePath)
}

/** What a view should hold: for each folder's prefix, the path of the content behind each name. */
export type ViewPlan = ReadonlyMap<string, ReadonlyMap<string, string>>

/** A hard link to a relative symbolic link would dangle, so links are replaced by their targets. */
function targetOf(link: string): string {
  try {
    return realpathSync(link)
  } catch (cause) {
    throw errorOf('not-found', 'select.broken-link', { link }, { cause })
  }
}

function entriesOf({ path, files, manifests, symlinks }: RawFolder): Map<string, string> {
  const entries = new Map<string, string>()
  const add = (name: string, source: string): unknown =>
    entries.set(name, symlinks.has(name) ? targetOf(source) : source)
  for (const file of files) {
    add(file.name, file.path)
    const manifest = file.name + MANIFEST_SUFFIX
    if (manifests.has(manifest)) add(manifest, path + manifest)
  }
  return entries
}

/** Of a source's own state, only the publisher's listings go into the view. */
function listingsOf({ path, prefix, hasState }: RawFolder): RawFolder[] {
  const listings = `${STATE_FOLDER}/listings/`
  return hasState && isFolder(path + listings) ? [...walkRaw(path + listings, prefix + listings)] : []
}

export function planView({ folders }: Selection): ViewPlan {
  const filled = [...folders, ...folders.flatMap(listingsOf)].filter(({ files }) => files.length > 0)
  return new Map(filled.map((folder) => [folder.prefix, entriesOf(folder)]))
}
