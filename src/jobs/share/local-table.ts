// A table of the lake as files with digests, and what this lake remembers of it and of one bucket.

import { createHash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sha256File } from '../../archive/index.js'
import { dataFilesOf, filesOfTable, loadSnapshot, logFilesOf, Work } from '../../lake/delta/index.js'
import {
  asCommitted,
  DESCRIPTOR_FILE,
  identityOf,
  isForeign,
  readCommitted,
  readHoldings,
  SCHEMA_FILE,
  stateDir,
} from '../../lake/index.js'
import { isUnder, writeFileAtomic } from '../../platform/files/index.js'
import { fromFailure, inParallel, tryOr } from '../../platform/index.js'
import type { Bucket } from './bucket.js'
import type { Manifest, SharedFile } from './manifest.js'
import { isLog, markOf } from './plan.js'

export interface FoundFile extends Pick<SharedFile, 'path' | 'shape' | 'origins' | 'raw'> {
  /** Where it is read. */
  readonly location: string
  readonly identity: string
  /** Of a dataset's Parquet, unless Lagoa can make them again from a raw archive. */
  readonly ownRows?: number
  readonly isResult?: boolean
}

export type LocalFile = FoundFile & SharedFile

const shortDigest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16)

const keysOf = ({ origins = {} }: SharedFile): string[] => Object.keys(origins)

export const mirrorDir = (lakeDir: string, { store, url }: Bucket): string =>
  join(stateDir(lakeDir), 'mirrors', shortDigest(`${store} ${url}`))

export class LocalTable {
  readonly dir: string
  /** The files that both sides have had. Any other was changed on one side alone. */
  readonly shared: Set<string>
  /** The user's rows that pulls have brought, and the files that gave way to them. */
  readonly #pulled: Set<string>
  readonly #displaced: Set<string>
  /** By identity, so that an unchanged file is not read. */
  #digests: Map<string, string>
  readonly #memoryPath: string

  constructor(
    lakeDir: string,
    bucket: Bucket,
    /** Its folder in the lake. */
    readonly name: string,
    readonly kind: Manifest['kind'],
  ) {
    this.dir = join(lakeDir, name)
    this.#memoryPath = join(mirrorDir(lakeDir, bucket), `${shortDigest(name)}.json`)
    const memory = tryOr({}, () => JSON.parse(readFileSync(this.#memoryPath, 'utf8')))
    this.shared = new Set(memory.shared)
    this.#pulled = new Set(memory.pulled)
    this.#displaced = new Set(memory.displaced)
    this.#digests = new Map(memory.digests)
  }

  #at(paths: Iterable<string>, locationOf = (path: string): string => join(this.dir, path)): FoundFile[] {
    return [...new Set(paths)].flatMap((path) => {
      const identity = identityOf(locationOf(path))
      return identity ? { path, location: locationOf(path), identity } : []
    })
  }

  /** As its last commit left it. Rejected rows and the paths of a user's files are not for sharing. */
  datasetFiles(takesBroken: boolean): FoundFile[] {
    if (!existsSync(this.dir)) return []
    return readCommitted(this.dir, (parquets) => {
      const holdings = readHoldings(this.dir)
      const { files, broken } = holdings
      for (const failure of takesBroken ? [] : broken.values()) throw fromFailure(failure)
      const names = [DESCRIPTOR_FILE, SCHEMA_FILE]
      const small = asCommitted(this.dir, names, (path) => names.includes(path))
      return [
        ...files.map(({ path, location, identity, columns, partition, kind, rows }) => {
          const shape = [partition.replace(/=[^/]*/g, ''), ...columns.map(({ name, type }) => `${name} ${type}`)]
          const origins = holdings.at(path).map(({ rawKey, origin }) => [rawKey, origin.sha256 ?? ''].map(shortDigest))
          return {
            path,
            location,
            identity,
            shape: shortDigest(shape.join('\n')),
            origins: Object.fromEntries(origins),
            raw: kind === 'raw',
            isResult: kind === 'query',
            ownRows: kind !== 'raw' || holdings.at(path).some(isForeign) ? rows : undefined,
          }
        }),
        ...this.#at([...small.keys(), ...broken.keys()], (path) => small.get(path) ?? parquets.get(path) ?? ''),
      ]
    })
  }

  async toSend(): Promise<FoundFile[]> {
    return this.kind === 'dataset' ? this.datasetFiles(false) : this.#at(await filesOfTable(this.dir))
  }

  /** A Delta table that a pull left unfinished has files that its log does not name yet. */
  toReceive(offered: readonly SharedFile[]): FoundFile[] {
    if (this.kind === 'dataset') return this.datasetFiles(true)
    const known = Array.from(this.shared, (mark) => mark.slice(0, mark.lastIndexOf(' ')))
    return this.#at([...logFilesOf(this.dir), ...known, ...offered.map(({ path }) => path)])
  }

  async withDigests(found: readonly FoundFile[]): Promise<LocalFile[]> {
    const [files, digests] = [[] as LocalFile[], new Map<string, string>()]
    await inParallel([...found.entries()], 2, async ([at, file]) => {
      const { size } = statSync(file.location)
      const sha256 = this.#digests.get(file.identity) ?? (await sha256File(file.location))
      digests.set(file.identity, sha256)
      files[at] = { ...file, size, sha256 }
    })
    this.#digests = digests
    return files
  }

  /** For files that have just been verified and put in their places. */
  noteDigests(files: readonly SharedFile[]): void {
    for (const { path, sha256 } of files) this.#digests.set(identityOf(join(this.dir, path)) ?? '', sha256)
  }

  notePull(arriving: readonly SharedFile[], leaving: readonly SharedFile[]): void {
    for (const file of leaving) if (file.raw === false) this.#displaced.add(markOf(file))
    for (const file of arriving) {
      if (file.raw === false || this.kind === 'delta') this.#pulled.add(markOf(file))
      this.#displaced.delete(markOf(file))
    }
  }

  /** Pulled rows are still another lake's once this one has given them a column or revised them. */
  notePush(sent: readonly SharedFile[], leaving: readonly SharedFile[]): void {
    const keys = new Set(leaving.filter((file) => this.#pulled.has(markOf(file))).flatMap(keysOf))
    for (const file of sent) if (keysOf(file).some((key) => keys.has(key))) this.#pulled.add(markOf(file))
  }

  /** Those of `leaving` that another lake sent, and of which `staying` has no later revision, as after an undo of the pull. */
  othersRows(leaving: readonly SharedFile[], staying: readonly SharedFile[]): SharedFile[] {
    const revised = new Set(staying.filter((file) => !this.#displaced.has(markOf(file))).flatMap(keysOf))
    return leaving.filter((file) => this.#pulled.has(markOf(file)) && !keysOf(file).every((key) => revised.has(key)))
  }

  /** Those of a Delta table's `leaving` files that no pull brought, and that its latest version reads. */
  async ownInUse(leaving: readonly LocalFile[]): Promise<LocalFile[]> {
    const own = leaving.filter((file) => !isLog(file) && !this.#pulled.has(markOf(file)))
    if (own.length === 0) return []
    return Work.during({}, async ({ connection }) => {
      const read = new Set(dataFilesOf(await loadSnapshot(connection, this.dir)).map(({ path }) => path))
      return own.filter(({ location }) => read.has(location))
    }).catch(() => own) // Of a table that cannot be read, any may hold its rows.
  }

  /** Called before a change with `adds`, so that a kill leaves either version known, and after it without. */
  async remember(files: readonly SharedFile[], adds = false): Promise<void> {
    if (!adds) this.shared.clear()
    for (const file of files) this.shared.add(markOf(file))
    const text = JSON.stringify({
      table: this.name,
      shared: [...this.shared],
      pulled: [...this.#pulled].filter((mark) => this.shared.has(mark)),
      displaced: [...this.#displaced],
      digests: [...this.#digests],
    })
    const dir = dirname(this.#memoryPath)
    await writeFileAtomic(this.#memoryPath, text, dir, isUnder(dir))
  }
}
