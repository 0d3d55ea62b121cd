// The part of a raw archive that a project asks for. The build converts no more, and the audit expects no more.

import { basename } from 'node:path'
import {
  askedAmong,
  fileKey,
  listingPaths,
  type RawFile,
  readListing,
  type Slice,
  withoutStamp,
} from '../archive/index.js'
import { listDatasets, partitionsOf, readHoldings } from '../lake/index.js'
import { tryOr } from '../platform/index.js'
import { type LakeConverter, publisherId } from './converter.js'

export interface Wish {
  readonly sourceId: string
  /** The publisher's. */
  readonly datasetId: string
  readonly years?: readonly number[]
  readonly months?: readonly number[]
  /** In lower case. */
  readonly ufs?: readonly string[]
}

export interface Scope {
  readonly wishes: readonly Wish[]
  /** A dataset that no wish names is taken whole. Otherwise, only as far as the lake has it. */
  readonly takesOthers?: boolean
  /** Names of files that were asked for in so many words, whatever the wishes say. */
  readonly files?: readonly string[]
  /** Pruning removes what lies outside the wishes, and no row whose raw file is gone. */
  readonly prunesOnlySurplus?: boolean
}

interface Placed {
  readonly datasetId: string | undefined
  readonly slices: readonly Slice[]
}

export interface Narrowed {
  readonly files: RawFile[]
  /** The keys of rows that the lake has and the archive cannot give again. */
  readonly orphanKeys: readonly string[]
  /** In the lake, and outside the wishes for their dataset. */
  readonly surplus: readonly RawFile[]
}

export class SourceScope {
  readonly #listed = new Map<string, Placed>()
  #byKey: Map<string, Placed> | undefined
  readonly #tests = new Map<string, ((slice: Slice) => boolean)[]>()

  constructor(
    private readonly scope: Scope,
    private readonly sourceId: string,
    dir: string,
  ) {
    // The audit reports a listing that cannot be read.
    const listings = listingPaths(dir).flatMap((path) => tryOr([], () => [readListing(path)]))
    for (const { dataset_id: datasetId, files } of listings)
      for (const file of files) this.#listed.set(file.path, { datasetId, slices: [file] })
    for (const wish of scope.wishes.filter((each) => each.sourceId === sourceId)) {
      const offered = listings.find(({ dataset_id }) => dataset_id === wish.datasetId)?.files ?? []
      this.#tests.set(wish.datasetId, [...(this.#tests.get(wish.datasetId) ?? []), askedAmong(offered, wish)])
    }
  }

  asks(datasetId: string, slice: Slice = {}): boolean {
    return this.#tests.get(datasetId)?.some((isAsked) => isAsked(slice)) ?? Boolean(this.scope.takesOthers)
  }

  /** Rows outside the wishes may have been pulled from another lake, with no raw file. */
  owesRawFile(datasetId: string, key: string, year: number | undefined): boolean {
    this.#byKey ??= new Map(Array.from(this.#listed, ([path, placed]) => [fileKey(basename(path)), placed]))
    const { datasetId: id = datasetId, slices = [{ year }] } = this.#byKey.get(key) ?? {}
    return slices.some((slice) => this.asks(id, slice))
  }

  /** A file that was imported is in no listing, so its converter tells its dataset and year. */
  async #place(
    converter: LakeConverter | undefined,
    files: readonly RawFile[],
  ): Promise<Map<RawFile, Placed | undefined>> {
    const places = new Map(files.map((file) => [file, this.#listed.get(withoutStamp(file.relativePath).normalize())]))
    if (!converter || [...places.values()].every(Boolean)) return places
    for (const { datasetId, inputs } of (await converter.inventory(files)).datasets)
      for (const input of inputs.filter(({ file }) => !places.get(file))) {
        const slices = partitionsOf(input).map(({ ano }) => ({ year: Number(ano) || undefined }))
        places.set(input.file, { datasetId: publisherId(converter, datasetId), slices })
      }
    return places
  }

  /** What the lake already has stays in, and so is kept current, unless `frees` lets the surplus go. */
  async narrow(
    converter: LakeConverter | undefined,
    files: readonly RawFile[],
    { lakeDir, frees }: { readonly lakeDir: string; readonly frees?: boolean },
  ): Promise<Narrowed> {
    const places = await this.#place(converter, files)
    const isAsked = (file: RawFile): boolean => {
      const { datasetId, slices = [] } = places.get(file) ?? {}
      if (datasetId === undefined) return this.#tests.size > 0 || Boolean(this.scope.takesOthers)
      return slices.some((slice) => this.asks(datasetId, slice))
    }
    const named = new Set(this.scope.files?.map((path) => fileKey(basename(path))))
    const outside = new Set(files.filter((file) => !isAsked(file) && !named.has(file.key)))
    const own = outside.size > 0 || frees ? listDatasets(lakeDir).filter((each) => each.sourceId === this.sourceId) : []
    const held = new Set(own.flatMap(({ dir }) => readHoldings(dir).all.map(({ rawKey }) => rawKey)))
    const isSurplus = (file: RawFile): boolean => this.#tests.has(places.get(file)?.datasetId ?? '')
    const present = new Set(files.map(({ key }) => key))
    return {
      files: files.filter((file) => !outside.has(file) || (held.has(file.key) && !(frees && isSurplus(file)))),
      orphanKeys: this.scope.prunesOnlySurplus ? [...held].filter((key) => !present.has(key)) : [],
      surplus: [...outside].filter((file) => held.has(file.key) && isSurplus(file)),
    }
  }
}
