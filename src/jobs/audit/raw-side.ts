import { join } from 'node:path'
import { byRelativePath, type Ledger, newestOf, prefixOf, type RawFile, rawFile } from '../../archive/index.js'
import { groupBy } from '../../platform/index.js'
import type { Files } from './file-tasks.js'
import type { Holding } from './holdings.js'
import type { FileThreads } from './threads.js'

/** The current raw files of one source, as a folder or a ledger has them. Paths start at the source's folder. */
export class RawSide {
  private readonly byKey: ReadonlyMap<string, readonly RawFile[]>

  constructor(
    readonly files: readonly RawFile[],
    private readonly digests: ReadonlyMap<RawFile, readonly string[]>,
  ) {
    this.byKey = groupBy(files, ({ key }) => key)
  }

  withKey(key: string): readonly RawFile[] {
    return this.byKey.get(key) ?? []
  }

  digestsOf(file: RawFile): readonly string[] {
    return this.digests.get(file) ?? []
  }

  isOriginOf(file: RawFile, { sha256 }: Holding): boolean {
    return sha256 !== undefined && this.digestsOf(file).includes(sha256)
  }
}

export const NO_RAW_FILES = new RawSide([], new Map())

/** The ledger's sources. Its files have paths that cannot be opened, as their content is not at hand. */
export function ledgerSides(ledger: Ledger, ledgerPath: string): Map<string, RawSide> {
  const inSources = [...ledger.keys()].filter((path) => /^[^._][^/]*\//.test(path))
  const sides = new Map<string, RawSide>()
  for (const [source, paths] of groupBy(inSources, (path) => path.slice(0, path.indexOf('/')))) {
    const listed = paths.map((path) =>
      rawFile(join(ledgerPath, path), path.slice(source.length + 1), path.slice(prefixOf(path).length)),
    )
    const folders = groupBy(listed, ({ relativePath }) => prefixOf(relativePath))
    const files = [...folders.values()].flatMap(newestOf).sort(byRelativePath)
    const digests = new Map(files.map((file) => [file, ledger.get(`${source}/${file.relativePath}`) ?? []]))
    sides.set(source, new RawSide(files, digests))
  }
  return sides
}

export interface HashOptions {
  readonly rehash: boolean
  readonly threads: FileThreads
  readonly onProgress: (done: number, total: number) => void
}

/** Only files that an origin may refer to are worth a digest: its namesakes or, failing those, all with its key. */
function namedByOrigins(files: readonly RawFile[], holdings: readonly Holding[]): RawFile[] {
  const present = new Set(files.map(({ name }) => name))
  const traced = holdings.filter(({ sha256 }) => sha256 !== undefined)
  const names = new Set(traced.map(({ file }) => file))
  const keys = new Set(traced.filter(({ file }) => !present.has(file ?? '')).map(({ key }) => key))
  return files.filter(({ name, key }) => names.has(name) || keys.has(key))
}

export async function folderSide(
  files: readonly RawFile[],
  holdings: readonly Holding[],
  options: HashOptions,
): Promise<RawSide> {
  const { rehash, threads, onProgress } = options
  const wanted = namedByOrigins(files, holdings)
  const pathsOf = (some: readonly RawFile[]): Files => ({ paths: some.map(({ path }) => path) })
  const sidecars = await threads.begin('sidecar', pathsOf(wanted))(onProgress)
  const digests = new Map<RawFile, readonly string[]>()
  const unhashed: { file: RawFile; bytes: number }[] = []
  for (const [index, file] of wanted.entries()) {
    const sidecar = sidecars[index]
    if (sidecar?.sha256 && !rehash) digests.set(file, [sidecar.sha256])
    else if (sidecar) unhashed.push({ file, bytes: sidecar.bytes })
  }
  // Largest first, so that no thread is left alone with one at the end.
  unhashed.sort((a, b) => b.bytes - a.bytes)
  const hashes = await threads.begin('hash', pathsOf(unhashed.map(({ file }) => file)))(onProgress)
  for (const [index, { file }] of unhashed.entries()) digests.set(file, hashes.slice(index, index + 1))
  return new RawSide(files, digests)
}
