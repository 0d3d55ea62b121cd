import { basename, join, resolve, sep } from 'node:path'
import { compareText, isFolder, readFolder, subfolders } from '../../platform/files/index.js'
import { MANIFEST_SUFFIX } from './manifest.js'
import { fileKey, versionOf } from './names.js'
import type { RawFile } from './raw-file.js'

/** The file by which `select` knows a folder as its own view. */
export const VIEW_MARKER = '.lagoa-view'
/** In a source's folder: partial downloads and the publisher's listings. */
export const STATE_FOLDER = '.lagoa'

/** Only sync writes in a source's state folder, and it can fetch all of that again. */
export const isSyncState = (path: string): boolean => /(^|[/\\])\.lagoa[/\\](partial|listings)[/\\][^/\\]+$/.test(path)

/** One folder of a raw archive. Revisions compete only inside a folder. */
export interface RawFolder {
  /** Absolute, ending in a separator. */
  readonly path: string
  /** From the root, ending in `/`; empty for the root. */
  readonly prefix: string
  /** Every revision of every data file. */
  readonly files: readonly RawFile[]
  readonly manifests: ReadonlySet<string>
  /** Names of the files and manifests that are symbolic links. */
  readonly symlinks: ReadonlySet<string>
  /** Names of the links to folders, which are not entered. */
  readonly linkedFolders: readonly string[]
  readonly hasState: boolean
}

export function rawFile(path: string, relativePath: string, name: string): RawFile {
  return { path, relativePath, name, key: fileKey(name), version: versionOf(name) }
}

const isIgnoredName = (name: string): boolean => name === VIEW_MARKER || name.endsWith('.tmp')

/** Whether a walk would take the file at this `/`-separated path for data. */
export function isDataPath(path: string): boolean {
  const names = path.split('/')
  return !names.includes(STATE_FOLDER) && !isIgnoredName(names.at(-1) ?? '') && !path.endsWith(MANIFEST_SUFFIX)
}

/** The folder of a relative path, as in `RawFolder.prefix`. */
export function prefixOf(relativePath: string): string {
  return relativePath.slice(0, relativePath.lastIndexOf('/') + 1)
}

/** A file that was named directly, so its `relativePath` is its name. */
export function rawFileAt(path: string): RawFile {
  return rawFile(resolve(path), basename(path), basename(path))
}

/** Visits a folder and then those below it, with one system call for each and none for plain files. */
export function* walkRaw(dir: string, prefix = ''): Generator<RawFolder> {
  const path = join(resolve(dir), sep)
  const files: RawFile[] = []
  const manifests = new Set<string>()
  const symlinks = new Set<string>()
  const linkedFolders: string[] = []
  const folders: string[] = []
  let hasState = false
  for (const entry of readFolder(dir)) {
    const { name } = entry
    if (name === STATE_FOLDER) hasState = entry.isDirectory()
    else if (entry.isDirectory()) folders.push(name)
    else if (entry.isSymbolicLink() && isFolder(path + name)) linkedFolders.push(name)
    else if ((entry.isFile() || entry.isSymbolicLink()) && !isIgnoredName(name)) {
      if (entry.isSymbolicLink()) symlinks.add(name)
      if (name.endsWith(MANIFEST_SUFFIX)) manifests.add(name)
      else files.push(rawFile(path + name, prefix + name, name))
    }
  }
  yield { path, prefix, files, manifests, symlinks, linkedFolders, hasState }
  for (const name of folders.sort()) yield* walkRaw(path + name, `${prefix}${name}/`)
}

/** Of the files of one folder, all those tied at the newest version of their key. */
export function newestOf<File extends RawFile>(files: readonly File[]): File[] {
  const newest = new Map<string, string>()
  for (const { key, version } of files) if (version >= (newest.get(key) ?? '')) newest.set(key, version)
  return files.filter(({ key, version }) => version === newest.get(key))
}

export function byRelativePath(a: RawFile, b: RawFile): number {
  return compareText(a.relativePath, b.relativePath)
}

/** The current data files below a folder, sorted by path. */
export async function listCurrent(dir: string): Promise<RawFile[]> {
  const current: RawFile[][] = []
  for (const folder of walkRaw(dir)) current.push(newestOf(folder.files))
  return current.flat().sort(byRelativePath)
}

/** Sorted names of the source folders of a raw archive or a view. */
export function sourceFolders(root: string): string[] {
  return subfolders(root).filter((name) => !/^[._]/.test(name))
}
