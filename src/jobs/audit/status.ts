// Where each file of a source stands, from the publisher's listing to the lake.
import { join, resolve } from 'node:path'
import { chooseDatasets } from '../../archive/fetch/sync/choice.js'
import { byListedPath, isGap, isOutdated } from '../../archive/raw/gaps.js'
import { listCurrent } from '../../archive/raw/listing.js'
import { listingPaths, type PublishedFile, readListing, type Slice } from '../../archive/raw/published.js'
import type { RawFile } from '../../archive/raw/raw-file.js'
import { lakeRoot } from '../../lake/layout.js'
import { listDatasets } from '../../lake/listing.js'
import type { PlannedInput } from '../../lake/plan.js'
import { DatasetState } from '../../lake/state/dataset-state.js'
import { readHoldings } from '../../lake/state/stored-files.js'
import { groupBy } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { compareText, isFolder } from '../../platform/folders.js'
import { publisherId } from '../../sources/converter.js'
import { loadCatalog, loadLakeConverter } from '../../sources/registry.js'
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
}

export interface DatasetStatus {
  readonly datasetId: string
  /** Null if it was never synced. */
  readonly listedAt: string | null
  /** Why its last listing failed. */
  readonly error?: string
  readonly counts: Readonly<Record<FileState, number>>
  readonly files: readonly FileStatus[]
}

export interface SourceStatus {
  readonly sourceId: string
  readonly inputDir: string
  readonly lakeDir: string
  readonly datasets: readonly DatasetStatus[]
  readonly warnings: readonly string[]
}

export interface StatusOptions {
  /** The source's own folder. */
  readonly inputDir: string
  readonly lakeDir?: string
  readonly datasets?: readonly string[]
  /** As for the audit: paths and patterns from the raw root. */
  readonly exceptions?: readonly string[]
}

type InLake = Pick<FileStatus, 'state' | 'reason'> & { readonly datasetId?: string; readonly slice?: Slice }

const DOWNLOADED: InLake = { state: 'downloaded' }
const STALE: InLake = { state: 'out-of-date', reason: 'the lake has an earlier version, or was built by other rules' }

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
  const [names, keys] = [
    new Set(holdings.map(({ origin }) => origin.file)),
    new Set(holdings.map(({ rawKey }) => rawKey)),
  ]
  return new Map(
    files.map((file) => [
      file,
      names.has(file.name) ? { state: 'converted' } : keys.has(file.key) ? STALE : DOWNLOADED,
    ]),
  )
}

async function statesInLake(
  sourceId: string,
  files: readonly RawFile[],
  lakeDir: string,
  warnings: string[],
): Promise<Map<RawFile, InLake>> {
  const converter = await loadLakeConverter(sourceId)
  if (!converter) return byOrigins(sourceId, files, lakeDir)
  const inventory = await converter.inventory(files)
  warnings.push(...inventory.warnings.map(({ message }) => message))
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
  const { year, month, semester, uf, part, status, error } = listed
  const about = { path: copy?.relativePath ?? listed.path, year, month, semester, uf, part }
  if (isGap(listed, copy) && isExcepted) return { ...about, state: 'excepted' }
  if (isGap(listed, copy))
    return {
      ...about,
      state: 'missing',
      reason: `${copy ? 'its new version: ' : ''}${error ?? 'the sync did not finish'}`,
    }
  if (!copy) return { ...about, state: status === 'not-published' ? status : 'listed' }
  if (isOutdated(listed, copy)) return { ...about, state: 'out-of-date', reason: 'the publisher has a later version' }
  return { ...about, state: inLake.state, reason: inLake.reason }
}

/** It reads the listings that sync kept, and asks no server. */
export async function sourceStatus(sourceId: string, options: StatusOptions): Promise<SourceStatus> {
  const [inputDir, lakeDir] = [resolve(options.inputDir), resolve(options.lakeDir ?? lakeRoot())]
  if (!isFolder(inputDir)) {
    const hint = `Give the folder of ${sourceId} with --input, or fill it with: lagoa ${sourceId} sync`
    throw new LagoaError(`The folder ${inputDir} does not exist.`, { code: 'not-found', hint })
  }
  const catalog = await loadCatalog(sourceId)
  const asked = options.datasets?.length
    ? catalog
      ? chooseDatasets(sourceId, catalog, options.datasets)
      : options.datasets
    : undefined
  const isException = exceptionMatcher(options.exceptions ?? [])
  const warnings: string[] = []
  const current = await listCurrent(inputDir)
  const inLake = await statesInLake(sourceId, current, lakeDir, warnings)
  const copies = byListedPath(current)
  const listings = listingPaths(inputDir).map(readListing)
  const unlisted = new Set(current)
  const found = listings.flatMap(({ dataset_id: datasetId, files }) =>
    files.map((listed) => {
      const copy = copies.get(listed.path)
      if (copy) unlisted.delete(copy)
      return {
        datasetId,
        file: statusOf(
          listed,
          copy,
          (copy && inLake.get(copy)) ?? DOWNLOADED,
          isException(`${sourceId}/${listed.path}`),
        ),
      }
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
      error: listing?.error,
      counts: counts as DatasetStatus['counts'],
      files,
    }
  })
  return { sourceId, inputDir, lakeDir, datasets, warnings }
}
