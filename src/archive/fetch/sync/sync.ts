// A sync: list what the publisher has, check it against the archive, download the rest.

import { join, posix } from 'node:path'
import { makeDurableFolder, sweepDeadOwners, withFileLock } from '../../../platform/files/index.js'
import {
  checkStop,
  errorOf,
  type Failure,
  groupBy,
  inParallel,
  localPath,
  type Message,
  msg,
  sumOf,
  toFailure,
  verbatim,
  type Warned,
  warned,
} from '../../../platform/index.js'
import { STATE_FOLDER } from '../../raw/listing.js'
import { safeName } from '../../raw/safe-names.js'
import type { Catalog, ListingContext, RemoteFile } from '../catalog.js'
import { isLoopback, parseBaseUrl } from '../transfer/address.js'
import { openTransport } from '../transfer/open.js'
import type { Transport } from '../transport.js'
import { placeOf, SourceArchive } from './archive.js'
import { askedAmong, chooseDatasets, unmetWishes } from './choice.js'
import { downloadAll } from './downloads.js'
import { ListingKeeper } from './listing-keeper.js'
import { type NetworkOptions, OUTCOMES, type SyncedFile, type SyncOptions, type SyncReport } from './report.js'
import { type Run, WantedFile } from './wanted-file.js'

const SAVE_MS = 15_000
const MOST_FILES_IN_A_DATASET = 1_000_000

interface Listed {
  readonly datasetId: string
  readonly files: readonly RemoteFile[]
  readonly error?: Failure
}

export function transportFor({ access = {} }: Catalog, options: NetworkOptions): Transport {
  const { baseUrl, caFiles, attempts, retryDelayMs, stallSeconds } = options
  const isOwnMachine = baseUrl !== undefined && isLoopback(parseBaseUrl(baseUrl))
  return openTransport({
    ...{ ...access, baseUrl, caFiles, attempts, retryDelayMs },
    ...(stallSeconds && { stallSeconds, probeSeconds: stallSeconds }),
    ...(isOwnMachine && { pauseMs: 0 }),
    headers: { ...access.headers, ...options.headers },
  })
}

export async function listDataset(catalog: Catalog, datasetId: string, context: ListingContext): Promise<Listed> {
  const files: RemoteFile[] = []
  try {
    for await (const file of catalog.list(datasetId, context)) {
      if (files.push(file) > MOST_FILES_IN_A_DATASET)
        throw errorOf('limit-exceeded', 'sync.too-many-files', { most: MOST_FILES_IN_A_DATASET })
    }
    if (files.length > 0 || context.years || context.months || context.ufs) return { datasetId, files }
    throw errorOf('not-found', 'sync.empty-listing')
  } catch (cause) {
    checkStop()
    const error = toFailure(cause)
    if (error.code === 'usage') throw cause
    return { datasetId, files, error }
  }
}

/** Brings the listing up to date, and returns the files that were asked for. */
function enterFiles(
  { datasetId, files, error }: Listed,
  listing: ListingKeeper,
  context: ListingContext & Pick<SyncOptions, 'isOpenEnded' | 'alsoWanted'>,
  run: Run,
  unlisted: string[],
): WantedFile[] {
  const isAsked = askedAmong(
    files.map(({ slice = {} }) => slice),
    context,
  )
  const offered = groupBy(
    files.map((file) => new WantedFile(file, datasetId, listing, run)),
    ({ place }) => place.path,
  )
  listing.error = error
  for (const known of error ? [] : listing.files.values()) {
    if (offered.has(known.path)) continue
    if (known.options && context.alsoWanted && !context.alsoWanted.includes(known.path)) {
      const { options, error, errorMessage, ...released } = known
      listing.set({ ...released, status: known.archived_as ? 'archived' : 'listed' })
      continue
    }
    if (!isAsked(known)) continue
    // What was withdrawn before anybody asked for it is no longer worth knowing.
    if (known.status === 'listed') listing.files.delete(known.path)
    else if (known.archived_as) unlisted.push(posix.join(posix.dirname(known.path), known.archived_as))
  }
  const asked: WantedFile[] = []
  for (const [first, ...namesakes] of offered.values()) {
    const wanted = isAsked(first.file.slice ?? {})
    first.enter(wanted)
    if (!wanted) continue
    const rivals = namesakes.filter(({ file }) => file.url !== first.file.url)
    for (const rival of rivals) {
      const clash = msg('sync.name-clash', { url: run.transport.shownAddress(rival.file.url), datasetId })
      rival.settle('failed', { error: { code: 'conflict', ...clash } })
    }
    asked.push(first, ...rivals)
  }
  if (!error)
    for (const wish of unmetWishes(
      datasetId,
      asked.map(({ file }) => file.slice ?? {}),
      context,
    ))
      run.warn(wish)
  return asked
}

function warnOfMovedDatasets(files: readonly SyncedFile[], run: Run): void {
  for (const [datasetId, some] of groupBy(files, (file) => file.datasetId)) {
    if (
      some.some(({ error }) => error?.code === 'not-found') &&
      some.every(({ outcome, error }) => outcome === 'not-published' || error?.code === 'not-found')
    )
      run.warn(msg('sync.all-absent', { datasetId }))
  }
}

async function syncDatasets(
  sourceId: string,
  catalog: Catalog,
  datasetIds: readonly string[],
  options: SyncOptions & { readonly workers: number; readonly transport: Transport },
): Promise<Pick<SyncReport, 'datasets' | 'files' | 'unlisted' | keyof Warned>> {
  const { outputDir, workers, transport, dryRun, force = false, onEvent, isOpenEnded, alsoWanted } = options
  const warnings = new Map<string, Message>()
  const warn = (text: string | Message): void => void warnings.set(verbatim(text).message, verbatim(text))
  const [years, months, ufs] = [options.years, options.months, options.ufs?.map((uf) => uf.toLowerCase())].map(
    (list) => (list?.length ? list : undefined),
  ) as [number[]?, number[]?, string[]?]
  const context: ListingContext = {
    years,
    months,
    ufs,
    options: options.options ?? {},
    portal: transport.portal,
    now: new Date(),
    warn,
  }
  const listed: Listed[] = []
  for (const datasetId of datasetIds) {
    onEvent?.({ kind: 'listing', datasetId })
    listed.push(await listDataset(catalog, datasetId, context))
  }

  const archive = new SourceArchive(
    outputDir,
    new Set(listed.flatMap(({ files }) => files.map((file) => placeOf(file).path))),
  )
  const run: Run = { sourceId, archive, transport, force, now: context.now, warn }
  const listings: ListingKeeper[] = []
  const unlisted: string[] = []
  const wanted = listed.flatMap((each) => {
    const listing = new ListingKeeper(outputDir, { source_id: sourceId, dataset_id: each.datasetId })
    const asked = enterFiles(each, listing, { ...context, isOpenEnded, alsoWanted }, run, unlisted)
    // An id that was made up is a typing mistake more often than a gap.
    if (listing.files.size > 0 || !catalog.openIds) listings.push(listing)
    return asked
  })
  let saving = Promise.resolve()
  const hasAll = (): boolean =>
    listed.every(({ error }) => !error) &&
    wanted.every(({ result }) => /^(downloaded|unchanged)$/.test(result?.outcome ?? ''))
  const save = (): Promise<void> => {
    if (options.isOptional && !hasAll()) return saving
    saving = saving
      .catch(() => {})
      .then(() => (dryRun ? undefined : inParallel(listings, 16, (listing) => listing.save())))
    return saving
  }
  await save()
  const timer = setInterval(() => save().catch(() => {}), SAVE_MS)
  try {
    let doneFiles = 0
    await inParallel(wanted, workers, async (each) => {
      if (!each.result) await each.check().catch((error) => each.fail(error))
      if (!each.result && dryRun && options.comparesContent)
        await each.compareContent().catch((error) => each.fail(error))
      onEvent?.({ kind: 'checking', doneFiles: ++doneFiles, totalFiles: wanted.length })
      if (each.result) onEvent?.({ kind: 'file', file: each.result })
    })
    await save()
    const needed = wanted.filter(({ result }) => !result)
    if (dryRun) for (const each of needed) each.settle('to-download')
    else wanted.push(...(await downloadAll(needed, options)))
  } finally {
    clearInterval(timer)
    await save()
  }
  const files = wanted.flatMap(({ result }) => result ?? [])
  warnOfMovedDatasets(files, run)
  return {
    datasets: listed.map(({ datasetId, error }) => ({ datasetId, error })),
    files,
    unlisted,
    ...warned([...warnings.values()]),
  }
}

/** Two syncs of one dataset would share its partial files. The order is fixed, so that neither waits for the other for ever. */
async function holdingLocks<Result>(
  datasetIds: readonly string[],
  options: SyncOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  const stateDir = join(options.outputDir, STATE_FOLDER)
  await makeDurableFolder(join(stateDir, 'locks'))
  await sweepDeadOwners(stateDir)
  return datasetIds.toSorted().reduce((inner, datasetId) => {
    const onWait = (): void => options.onEvent?.({ kind: 'waiting', datasetId })
    return () => withFileLock(join(stateDir, 'locks', `${safeName(datasetId)}.lock`), inner, onWait)
  }, work)()
}

/** A file that fails stops no other, and is part of the report. It rejects only when it cannot start, or is stopped. */
export async function syncCatalog(sourceId: string, catalog: Catalog, options: SyncOptions): Promise<SyncReport> {
  const startedAt = performance.now()
  const { dryRun = false, workers = 4 } = options
  if (!(workers >= 1)) throw errorOf('usage', 'sync.no-workers')
  const datasetIds = chooseDatasets(sourceId, catalog, options.datasets)
  const settings = {
    ...options,
    workers,
    outputDir: localPath(options.outputDir),
    transport: transportFor(catalog, options),
  }
  const work = (): ReturnType<typeof syncDatasets> => syncDatasets(sourceId, catalog, datasetIds, settings)
  const found = await (dryRun ? work() : holdingLocks(datasetIds, settings, work)).finally(() =>
    settings.transport.close(),
  )

  const byOutcome = groupBy(found.files, ({ outcome }) => outcome)
  const counts = Object.fromEntries(
    OUTCOMES.map((outcome) => [outcome, byOutcome.get(outcome)?.length ?? 0]),
  ) as SyncReport['counts']
  const ok =
    found.files.length > 0 && counts.blocked + counts.failed === 0 && !found.datasets.some(({ error }) => error)
  return {
    ok,
    status: ok ? 'ok' : counts.downloaded + counts.unchanged + counts['to-download'] > 0 ? 'partial' : 'failed',
    sourceId,
    outputDir: settings.outputDir,
    dryRun,
    counts,
    bytes: sumOf(byOutcome.get(dryRun ? 'to-download' : 'downloaded') ?? [], ({ bytes }) => bytes ?? 0),
    seconds: Math.round(performance.now() - startedAt) / 1000,
    ...found,
  }
}
