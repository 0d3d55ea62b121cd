// What a dataset holds, as its footers tell it. There is no other record to fall out of step.

import { basename, join, sep } from 'node:path'
import { fileKey } from '../../archive/index.js'
import {
  describeError,
  type Failure,
  groupBy,
  hinted,
  LagoaError,
  msg,
  remembered,
  systemCode,
} from '../../platform/index.js'
import { type ColumnRecord, readFooter, type SourceColumn, type StoredColumn } from '../../tables/index.js'
import { isParquet, type Locations, readCommitted } from '../committed.js'
import { LagoaKey, StandardKey } from '../footer-keys.js'
import { identityOf } from '../inputs/raw-stat.js'
import { partitionOf } from '../listing.js'
import type { Input } from '../plan.js'
import { jsonKey, type Origin, type Provenance, provenanceOf } from '../provenance.js'

/** The columns of one table, as its source presents them. */
export type Header = readonly SourceColumn[]

export type Readings = Readonly<Record<string, ColumnRecord>>

export interface StoredFile extends Provenance {
  /** From the dataset's folder. */
  readonly path: string
  /** Where it is read. */
  readonly location: string
  readonly partition: string
  /** Changes when the file is replaced. */
  readonly identity: string
  readonly rows: number
  /** Files with equal columns share one list. */
  readonly columns: readonly StoredColumn[]
  readonly convertedAt: string | undefined
  readonly layoutVersion: string | undefined
  readonly headers: readonly Header[]
  /** The key that its writer chose in place of the raw file's. */
  readonly inputKey: string | undefined
  readonly memberColumns: readonly string[]
  /** What its file's values allowed each column to be. Only where types are inferred. */
  readonly readings: Readings | undefined
}

/** The rows of one origin in one Parquet. */
export interface Holding {
  readonly file: StoredFile
  readonly origin: Origin
  /** The key of the raw file, or the one that was chosen for it. */
  readonly rawKey: string
}

/** No writer of the standard made it, so it is never changed or removed. */
const isStranger = ({ fileKey, layoutVersion }: StoredFile): boolean => (fileKey ?? layoutVersion) === undefined

/** Another tool of the standard wrote these rows, by its own conventions. */
export const isForeign = ({ file, origin }: Holding): boolean => !file.counts || origin.optionsDigest === undefined

/** All that a dataset holds, as its last finished commit left it. */
export const readHoldings = (dir: string): Holdings =>
  readCommitted(dir, (parquets) => FooterCache.of(dir).read(parquets.keys(), parquets))

/** The Parquets that a commit is about to place. */
export const readStaged = (dir: string, placed: Locations): Holdings =>
  FooterCache.of(dir).read([...placed.keys()].filter(isParquet), placed)

export function headersOf({ file, origin }: Holding): readonly Header[] {
  if (!origin.member) return file.headers
  return origin.member.lagoa?.headers.map((position) => file.headers[position] ?? []) ?? []
}

/** Some of a dataset's Parquets. */
export class Holdings {
  readonly all: readonly Holding[]
  readonly #byRawKey: ReadonlyMap<string, readonly Holding[]>
  #byOwnKey: ReadonlyMap<string, readonly Holding[]> | undefined
  #byPath: ReadonlyMap<string, readonly Holding[]> | undefined

  constructor(
    readonly files: readonly StoredFile[],
    /** Those whose footer cannot be read, by path. */
    readonly broken: ReadonlyMap<string, Failure>,
  ) {
    this.all = files.flatMap((file) =>
      file.origins.map((origin) => {
        const name = typeof origin.file === 'string' && origin.file
        const rawKey = file.inputKey ?? (name ? fileKey(name) : origin.key || basename(file.path, '.parquet'))
        return { file, origin, rawKey }
      }),
    )
    this.#byRawKey = groupBy(this.all, ({ rawKey }) => rawKey)
  }

  /** Those in one Parquet. */
  at(path: string): readonly Holding[] {
    this.#byPath ??= groupBy(this.all, ({ file }) => file.path)
    return this.#byPath.get(path) ?? []
  }

  /** In any partition. */
  ofRawKey(key: string): readonly Holding[] {
    return this.#byRawKey.get(key) ?? []
  }

  /** In any partition. A key that the caller chose is matched as it is, so one raw file can feed several. */
  of(input: Input): readonly Holding[] {
    if (input.key === undefined) return this.ofRawKey(input.file.key)
    // Other writers do not record that a key was chosen.
    this.#byOwnKey ??= groupBy(
      this.all.filter(({ file }) => !file.counts),
      ({ origin }) => origin.key,
    )
    return [...new Set([...this.ofRawKey(input.key), ...(this.#byOwnKey.get(input.key) ?? [])])]
  }
}

/** Reads a dataset's footers, each once for as long as its file stays the same. */
export class FooterCache {
  static #latest: FooterCache | undefined
  readonly #files = new Map<string, StoredFile>()
  readonly #shared = new Map<string, unknown>()

  /** The steps of a task come one after another, so only the latest dataset is remembered. */
  static of(dir: string): FooterCache {
    if (FooterCache.#latest?.dir !== dir) FooterCache.#latest = new FooterCache(dir)
    return FooterCache.#latest
  }

  private constructor(readonly dir: string) {}

  #share<Value>(signature: string, make: () => Value): Value {
    if (!this.#shared.has(signature)) this.#shared.set(signature, make())
    return this.#shared.get(signature) as Value
  }

  readonly #shareColumns = remembered((columns: readonly StoredColumn[]) =>
    this.#share(`columns ${JSON.stringify(columns)}`, () => columns),
  )

  #load(path: string, location: string, identity: string): StoredFile {
    const footer = readFooter(location)
    const { keyValues, rows, columns } = footer
    return {
      ...provenanceOf(footer),
      path,
      location,
      partition: partitionOf(path),
      identity,
      rows,
      columns: this.#shareColumns(columns),
      convertedAt: keyValues.get(StandardKey.convertedAt),
      layoutVersion: keyValues.get(StandardKey.layoutVersion),
      inputKey: keyValues.get(LagoaKey.inputKey),
      memberColumns: jsonKey(keyValues, StandardKey.memberColumns, 'list') ?? [],
      readings: this.#share(`readings ${keyValues.get(LagoaKey.readings)}`, () =>
        jsonKey(keyValues, LagoaKey.readings, 'object'),
      ),
      headers: this.#share(
        keyValues.get(LagoaKey.headers) ?? '',
        () => jsonKey(keyValues, LagoaKey.headers, 'list') ?? [],
      ),
    }
  }

  /** Paths that do not exist are left out, and so are strangers. */
  read(paths: Iterable<string>, locations?: Locations): Holdings {
    const files: StoredFile[] = []
    const broken = new Map<string, Failure>()
    for (const path of new Set(paths)) {
      const location = locations?.get(path) ?? this.dir + sep + path
      const identity = identityOf(location)
      if (identity === undefined) continue
      try {
        const known = this.#files.get(path)
        const file =
          known?.identity === identity && known.location === location ? known : this.#load(path, location, identity)
        this.#files.set(path, file)
        if (!isStranger(file)) files.push(file)
      } catch (error) {
        const cause = error instanceof LagoaError ? (error.cause ?? error) : error
        if (systemCode(cause) === 'ENOENT') continue
        // A file that the system will not open may be sound, and must not be written over.
        if (systemCode(cause)) throw cause
        const message = msg('lake.unreadable', { path: join(this.dir, path), cause: describeError(cause) })
        broken.set(path, { code: 'invalid-lake', ...message, ...hinted(msg('lake.unreadable-hint')) })
      }
    }
    return new Holdings(files, broken)
  }
}

/** Whether the column has anything but nulls, as far as the statistics tell. */
export function holdsValues(file: StoredFile, name: string): boolean {
  if (!file.columns.some((column) => column.name === name)) return false
  if (file.columns.some(({ type }) => !type)) return true
  const path = file.location
  try {
    const footer = readFooter(path)
    const position = footer.columns.findIndex((column) => column.name === name)
    return footer.rowGroups().some(({ rows, chunks }) => chunks[position]?.statistics.nulls !== rows)
  } catch (error) {
    // Another writer has removed it.
    if (identityOf(path) === undefined) return false
    throw error
  }
}

/** What each of the files allows a column to be. One that recorded nothing keeps the type that it has. */
export function recordsOf(files: readonly StoredFile[], name: string): ColumnRecord[] {
  // A file in several partitions has the same record in each.
  const once = new Map(files.map((file) => [file.readings ? file.fileKey : file.path, file]))
  return [...once.values()].flatMap((file) => {
    if (file.readings) return Object.hasOwn(file.readings, name) ? (file.readings[name] as ColumnRecord) : []
    const type = file.columns.find((column) => column.name === name)?.type
    return type ? { values: holdsValues(file, name) ? 2 : 0, type } : []
  })
}
