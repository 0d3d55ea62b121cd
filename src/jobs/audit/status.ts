// Where each file of a source stands, from the publisher's listing to the lake.

import { join, resolve } from 'node:path'
import {
  byListedPath,
  chooseDatasets,
  errorIn,
  isGap,
  isOutdated,
  listCurrent,
  listingPaths,
  type PublishedFile,
  type RawFile,
  readListing,
  type Slice,
  type StoredError,
  storedError,
} from '../../archive/index.js'
import { DatasetState, lakeRoot, listDatasets, type PlannedInput, readHoldings } from '../../lake/index.js'
import { compareText, isFolder } from '../../platform/files/index.js'
import { errorOf, groupBy, type Message, msg, type Warned, warned } from '../../platform/index.js'
import { loadCatalog, loadLakeConverter, publisherId } from '../../sources/index.js'
import { exceptionMatcher } from './exceptions.js'

/** The worst first. `ignored` is in the archive and, by its converter's rules, needs no Parquet. */
export const FILE_STATES = [
  'missing',
  'out-of-date',
  'downloaded',
  'listed',
  'converted',
  'ignored',
  'excepted',
  'not-published',
] as const

export type FileState = (typeof FILE_STATES)[number]

export interface FileStatus extends Slice {
  /** From the source's folder. It has its stamp once the file is archived. */
  readonly path: string
  readonly state: FileState
  /** Why it is missing or out of date. */
  readonly reason?: string
  readonly reasonMessage?: Message
}

/** It has an error if its last listing failed. */
export interface DatasetStatus extends StoredError {
  readonly datasetId: string
  /** Null if it was never synced. */
  readonly listedAt: string | null
  readonly counts: Readonly<Record<FileState, number>>
  readonly files: readonly FileStatus[]
}

export interface SourceStatus extends Warned {
  readonly sourceId: string
  readonly inputDir: string
  readonly lakeDir: string
  readonly datasets: readonly DatasetStatus[]
}

export interface StatusOptions {
  /** The source's own folder. */
  readonly inputDir: string
  readonly lakeDir?: string
  readonly datasets?: readonly string[]
  /** As for the audit: paths and patterns from the raw root. */
  readonly exceptions?: readonly string[]
}

type Standing = Pick<FileStatus, 'state' | 'reason' | 'reasonMessage'>
type InLake = Standing & { readonly datasetId?: string; readonly slice?: Slice }

const because = (state: FileState, reason: Message): Standing => ({
  state,
  reason: reason.message,
  reasonMessage: reason,
})

const DOWNLOADED: InLake = { state: 'downloaded' }
const STALE: InLake = because('out-of-date', msg('audit.stale-in-lake'))

function sliceOf({ partition, constants, memberPartitions }: PlannedInput): Slice {
  const { ano, mes, semestre, regiao, uf = regiao } = { ...constants, ...partition }
  const isWhole = (memberPartitions?.length ?? 1) === 1
  return {
    year: Number(ano) || undefined,
    ...(isWhole && {
      month: Number(mes) || undefined,
      semester: Number(semestre) || undefined,
      uf: uf ? String(uf).toLowerCase() : undefined,
    }),
  }
}

/** For a source without plans, the footers name their raw files. */
function byOrigins(sourceId: string, files: readonly RawFile[], lakeDir: string): Map<RawFile, InLake> {
  const datasets = isFolder(join(lakeDir, sourceId))
    ? listDatasets(lakeDir).filter((each) => each.sourceId === sourceId)
    : []
  const holdings = datasets.flatMap(({ dir }) => readHoldings(dir).all)
  const names = new Set(holdings.map(({ origin }) => origin.file))
  const keys = new Set(holdings.map(({ rawKey }) => rawKey))
  const stateOf = ({ name, key }: RawFile): InLake =>
    names.has(name) ? { state: 'converted' } : keys.has(key) ? STALE : DOWNLOADED
  return new Map(files.map((file) => [file, stateOf(file)]))
}

async function statesInLake(
  sourceId: string,
  files: readonly RawFile[],
  lakeDir: string,
  warnings: Message[],
): Promise<Map<RawFile, InLake>> {
  const converter = await loadLakeConverter(sourceId)
  if (!converter) return byOrigins(sourceId, files, lakeDir)
  const inventory = await converter.inventory(files)
  warnings.push(...inventory.warnings)
  const states = new Map<RawFile, InLake>(inventory.ignored.map(({ file }) => [file, { state: 'ignored' }]))
  for (const plan of inventory.datasets) {
    const state = new DatasetState({ ...plan, lakeDir })
    for (const input of plan.inputs) {
      const own = (await state.isFresh(input))
        ? { state: 'converted' as const }
        : state.heldOf(input).length > 0
          ? STALE
          : DOWNLOADED
      // An archive of several tables is converted only when all of them are.
      if ((states.get(input.file)?.state ?? 'converted') === 'converted')
        states.set(input.file, { ...own, datasetId: publisherId(converter, plan.datasetId), slice: sliceOf(input) })
    }
  }
  return states
}

function statusOf(listed: PublishedFile, copy: RawFile | undefined, inLake: InLake, isExcepted: boolean): FileStatus {
  const { year, month, semester, uf, part, status } = listed
  const about = { path: copy?.relativePath ?? listed.path, year, month, semester, uf, part }
  if (isGap(listed, copy) && isExcepted) return { ...about, state: 'excepted' }
  if (isGap(listed, copy)) {
    const reason = errorIn(listed) ?? msg('audit.sync-unfinished')
    return { ...about, ...because('missing', copy ? msg('audit.new-version-missing', { reason }) : reason) }
  }
  if (!copy) return { ...about, state: status === 'not-published' ? status : 'listed' }
  if (isOutdated(listed, copy)) return { ...about, ...because('out-of-date', msg('audit.later-version')) }
  return { ...about, state: inLake.state, reason: inLake.reason, reasonMessage: inLake.reasonMessage }
}

/** It reads the listings that sync kept, and asks no server. */
export async function sourceStatus(sourceId: string, options: StatusOptions): Promise<SourceStatus> {
  const [inputDir, lakeDir] = [resolve(options.inputDir), resolve(options.lakeDir ?? lakeRoot())]
  if (!isFolder(inputDir)) throw errorOf('not-found', 'audit.no-source-folder', { inputDir, sourceId })
  const catalog = await loadCatalog(sourceId)
  const asked = options.datasets?.length
    ? catalog
      ? chooseDatasets(sourceId, catalog, options.datasets)
      : options.datasets
    : undefined
  const isException = exceptionMatcher(options.exceptions ?? [])
  const warnings: Message[] = []
  const current = await listCurrent(inputDir)
  const inLake = await statesInLake(sourceId, current, lakeDir, warnings)
  const copies = byListedPath(current)
  const listings = listingPaths(inputDir).map(readListing)
  const unlisted = new Set(current)
  const found = listings.flatMap(({ dataset_id: datasetId, files }) =>
    files.map((listed) => {
      const copy = copies.get(listed.path)
      if (copy) unlisted.delete(copy)
      const isExcepted = isException(`${sourceId}/${listed.path}`)
      return { datasetId, file: statusOf(listed, copy, (copy && inLake.get(copy)) ?? DOWNLOADED, isExcepted) }
    }),
  )
  for (const file of unlisted) {
    const { datasetId = file.relativePath.split('/')[0] ?? '', slice, ...state } = inLake.get(file) ?? DOWNLOADED
    found.push({ datasetId, file: { path: file.relativePath, ...slice, ...state } })
  }

  const byDataset = groupBy(found, ({ datasetId }) => datasetId)
  const ids = asked ?? [...new Set([...byDataset.keys(), ...listings.map((listing) => listing.dataset_id)])].sort()
  const datasets = ids.map((datasetId): DatasetStatus => {
    const listing = listings.find((each) => each.dataset_id === datasetId)
    const files = (byDataset.get(datasetId) ?? []).map(({ file }) => file).sort((a, b) => compareText(a.path, b.path))
    const counts = Object.fromEntries(
      FILE_STATES.map((state) => [state, files.filter((file) => file.state === state).length]),
    )
    return {
      datasetId,
      listedAt: listing?.listed_at ?? null,
      ...storedError(listing && errorIn(listing)),
      counts: counts as DatasetStatus['counts'],
      files,
    }
  })
  return { sourceId, inputDir, lakeDir, datasets, ...warned(warnings) }
}
