import { groupBy } from '../../platform/index.js'
import { digestOf } from './digest.js'
import type { Ledger } from './ledger.js'
import { newestOf, prefixOf, type RawFolder, rawFile } from './listing.js'
import type { RawFile } from './raw-file.js'

/** Finds the file that holds some content, reading each file's digest at most once. */
export class ContentIndex {
  private readonly pathByDigest = new Map<string, string>()
  private readonly listed: Map<string | undefined, RawFile[]>

  constructor(files: readonly RawFile[], ledger: Ledger) {
    this.listed = groupBy(files, (file) => ledger.get(file.relativePath)?.at(-1))
  }

  async find(digest: string): Promise<string | undefined> {
    // The ledger only says where to look: a stale mirror has other bytes under a listed name.
    for (const candidates of [this.listed.get(digest), this.listed.get(undefined)]) {
      while (!this.pathByDigest.has(digest)) {
        const file = candidates?.pop()
        if (!file) break
        this.pathByDigest.set(await digestOf(file.path), file.path)
      }
    }
    return this.pathByDigest.get(digest)
  }
}

export interface MirrorRepair {
  /** The folders, with a file for each name whose content is held elsewhere. Its `path` is that content's. */
  readonly folders: RawFolder[]
  /** Current paths of the ledger whose content is nowhere in the mirror. */
  readonly absent: string[]
}

/** A compact mirror keeps one copy of each content. This gives back the other names that the ledger lists for it. */
export async function withLedgerNames(onDisk: readonly RawFolder[], ledger: Ledger): Promise<MirrorRepair> {
  const files = onDisk.flatMap((folder) => folder.files)
  const present = new Set(files.map((file) => file.relativePath))
  const content = new ContentIndex(files, ledger)
  const folders = new Map(onDisk.map((folder) => [folder.prefix, folder]))
  const absent: string[] = []
  const missingPaths = [...ledger.keys()].filter((path) => !present.has(path))
  for (const [prefix, paths] of groupBy(missingPaths, prefixOf)) {
    const folder = folders.get(prefix) ?? emptyFolder(prefix)
    const missing = paths.map((path) => rawFile('', path, path.slice(prefix.length)))
    const restored: RawFile[] = []
    for (const file of newestOf([...folder.files, ...missing])) {
      if (present.has(file.relativePath)) continue
      const path = await content.find(ledger.get(file.relativePath)?.at(-1) ?? '')
      if (path) restored.push({ ...file, path })
      else absent.push(file.relativePath)
    }
    // What holds the content may itself be a link, so these names are resolved like links.
    const symlinks = new Set([...folder.symlinks, ...restored.map((file) => file.name)])
    folders.set(prefix, { ...folder, files: [...folder.files, ...restored], symlinks })
  }
  return { folders: [...folders.values()], absent }
}

export function emptyFolder(prefix: string): RawFolder {
  return { path: '', prefix, files: [], manifests: new Set(), symlinks: new Set(), linkedFolders: [], hasState: false }
}
