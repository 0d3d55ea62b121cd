// The step of one of a publisher's datasets: sync, convert, and fetch the reference tables that it needs.

import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { listCurrent, type SyncedFile, type SyncOptions, type SyncReport, withoutStamp } from '../../archive/index.js'
import { plainName } from '../../lake/index.js'
import {
  about,
  checkStop,
  commandOf,
  type Failure,
  hinted,
  type Message,
  msg,
  reworded,
  toFailure,
} from '../../platform/index.js'
import { loadLakeConverter, SourceScope, snapshotsOf, syncSource } from '../../sources/index.js'
import { sourceStatus } from '../audit/index.js'
import {
  type BuildSummary,
  convertAfterSync,
  Earlier,
  syncWithHeadStart,
  type TaskFailure,
  taskName,
  troublesOf,
} from '../build/index.js'
import { lackedReferences } from '../download/index.js'
import { type FileChange, heldBack } from './changes.js'
import { type Project, urlIn } from './project-file.js'
import type { Done, Step, UpdateOptions } from './step.js'
import { type Request, scopeOf } from './wishes.js'
import { FIRST_YEAR, yearsAmong, yearsFrom } from './years.js'

interface Context {
  readonly project: Project
  /** Of the whole project. */
  readonly requests: readonly Request[]
  readonly options: UpdateOptions
}

const NO_ROWS = { rowsBefore: null, rowsAfter: null }

function syncOptions({ sourceId, entry, at }: Request, { project, options }: Context): SyncOptions {
  const { caFiles, attempts, retryDelayMs, stallSeconds, dryRun, check } = options
  return {
    ...{ caFiles, attempts, retryDelayMs, stallSeconds, dryRun, comparesContent: check },
    baseUrl: options.baseUrl ?? (entry.base_url && urlIn(project, entry.base_url, [...at, 'base_url'])),
    outputDir: join(project.rawDir, sourceId),
    onEvent: (event) => options.onEvent?.({ kind: 'sync', event }),
  }
}

async function sync(
  request: Request,
  context: Context,
  earlier: Earlier,
  alsoWanted?: readonly string[],
): Promise<SyncReport> {
  const { sourceId, datasetId, catalog, years, months, ufs, options } = request
  const settings = { ...syncOptions(request, context), options, alsoWanted }
  const { listSlices } = await import('../../archive/fetch/sync/look.js')
  const slices = years?.last ? await listSlices(catalog, datasetId, { ...settings, years: yearsFrom(FIRST_YEAR) }) : []
  const published = slices.flatMap(({ year, isDue }) => (isDue ? [year] : []))
  const choice = { years: years && yearsAmong(years, published), isOpenEnded: years?.isOpenEnded, months, ufs }
  const {
    project,
    requests,
    options: { accept },
  } = context
  const building = { lakeDir: project.lakeDir, accept, scope: scopeOf(project, requests), earlier }
  return syncWithHeadStart(sourceId, { ...settings, ...choice, datasets: [datasetId] }, building)
}

/** Where every file is gone, the portal has moved, and nothing was withdrawn. */
function outcomeOfSync(
  { files, datasets, unlisted, warningMessages }: SyncReport,
  request: Request,
): Required<Omit<Done, 'summary'>> {
  const dataset = `${request.sourceId}/${request.datasetId}`
  const isServed = files.some(({ outcome }) => /^(downloaded|unchanged|to-download)$/.test(outcome))
  const isGone = ({ heldAs, error }: SyncedFile): boolean =>
    Boolean(isServed && heldAs && /^not-(found|published)$/.test(error?.code ?? ''))
  // Without years, only its latest period is listed.
  const isListedWhole = request.years !== undefined || !snapshotsOf(dataset)
  const gone = [
    ...(isServed && isListedWhole ? unlisted : []),
    ...files.filter(isGone).map(({ heldAs = '' }) => heldAs),
  ]
  const change = (kind: FileChange['kind'], path: string): FileChange => ({
    kind,
    dataset,
    file: posix.basename(path),
    ...NO_ROWS,
  })
  const failures = [
    ...datasets.flatMap(({ error }) => error ?? []),
    ...files.flatMap((file) => (file.error && !isGone(file) ? reworded(file.error, about(file.path, file.error)) : [])),
  ]
  const isEmpty = failures.length === 0 && !isServed && (files.length === 0 || unlisted.length > 0)
  return {
    failures: isEmpty ? [{ code: 'not-found', ...msg('update.nothing-listed') }] : failures,
    warnings: isEmpty ? [] : warningMessages,
    changes: [
      ...files.flatMap(({ outcome, heldAs, path }) =>
        outcome === 'to-download' ? change(heldAs ? 'republished' : 'new', path) : [],
      ),
      ...gone.map((path) => change('withdrawn', path)),
    ],
  }
}

function outcomeOfBuild(summary: BuildSummary | undefined): Required<Omit<Done, 'summary'>> {
  const { failures, warningMessages } = troublesOf(summary ? [summary] : [])
  const nameOf = ({ file = '' }: TaskFailure): string => posix.basename(file)
  const changes = (summary?.sources ?? [])
    .flatMap(({ tasks }) => tasks)
    .flatMap((task) =>
      task.failures
        .filter(({ code }) => code === 'lost-rows')
        .map((failure) => heldBack(taskName(task), nameOf(failure), failure)),
    )
  const withOwnHint = (failure: Failure): Failure =>
    failure.code === 'lost-rows'
      ? {
          ...failure,
          ...hinted(msg('update.accept-with', { command: commandOf('update', '--accept', nameOf(failure)) })),
        }
      : failure
  return { failures: failures.map(withOwnHint), warnings: warningMessages, changes }
}

const convert = (
  sourceId: string,
  ids: readonly string[],
  { project, options }: Context,
  more = {},
): Promise<BuildSummary | undefined> =>
  convertAfterSync(sourceId, ids, {
    ...{ inputDir: join(project.rawDir, sourceId), lakeDir: project.lakeDir, allowSleep: true, ...more },
    onEvent: (event) => options.onEvent?.({ kind: 'build', event }),
  })

/** A table that cannot be had leaves the dataset whole, and the next update tries again. */
async function fetchReferences(request: Request, datasets: readonly string[], context: Context): Promise<Message[]> {
  const { project, requests } = context
  const warnings: Message[] = []
  for (const { sourceId, datasetIds } of (await lackedReferences(datasets, project.lakeDir)).lacked) {
    const ids = datasetIds.filter((id) => !requests.some((each) => each.sourceId === sourceId && each.datasetId === id))
    if (ids.length === 0) continue
    const settings = { ...syncOptions({ ...request, sourceId }, context), datasets: ids, isOptional: true }
    const { ok } = await syncSource(sourceId, { ...settings, attempts: settings.attempts ?? 2 })
    if (!ok || !(await convert(sourceId, ids, context))?.ok)
      warnings.push(msg('update.references-failed', { sourceId, datasets: ids }))
  }
  return warnings
}

async function surplusOf(own: readonly [Request, ...Request[]], project: Project): Promise<FileChange[]> {
  const [{ sourceId, datasetId }] = own
  const dir = join(project.rawDir, sourceId)
  const scope = new SourceScope(scopeOf(project, own), sourceId, dir)
  const { surplus } = await scope.narrow(await loadLakeConverter(sourceId), await listCurrent(dir), project)
  return surplus.map(({ name: file }) => ({ kind: 'removed', dataset: `${sourceId}/${datasetId}`, file, ...NO_ROWS }))
}

/** Files that the archive has and the lake lacks: an update was cut short, or could not let them in. */
async function unconvertedOf(
  { sourceId, datasetId }: Request,
  { files }: SyncReport,
  project: Project,
): Promise<FileChange[]> {
  const archived = new Set(files.flatMap(({ outcome, path }) => (outcome === 'unchanged' ? path : [])))
  if (archived.size === 0) return []
  const where = { inputDir: join(project.rawDir, sourceId), lakeDir: project.lakeDir, datasets: [datasetId] }
  return (await sourceStatus(sourceId, where)).datasets
    .flatMap((dataset) => dataset.files)
    .filter(({ path, state }) => archived.has(path) && (state === 'downloaded' || state === 'out-of-date'))
    .map(({ path, state }) => ({
      kind: state === 'downloaded' ? 'new' : 'republished',
      dataset: `${sourceId}/${datasetId}`,
      file: posix.basename(path),
      ...NO_ROWS,
    }))
}

/** What the archive has is converted even if the publisher does not answer. */
async function run(own: readonly [Request, ...Request[]], context: Context, earlier: Earlier): Promise<Done> {
  const [{ sourceId, datasetId, entry }] = own
  const { project, requests, options } = context
  const parts: Done[] = []
  let [files, bytes] = [0, 0]
  const listed: SyncReport[] = []
  for (const request of own) {
    try {
      // Only the last entry, once all the others have been listed whole, knows what the project no longer asks for.
      const wanted = listed.length === own.length - 1 ? listed.flatMap((each) => each.files) : undefined
      const report = await sync(
        request,
        context,
        earlier,
        wanted?.map(({ path }) => withoutStamp(path)),
      )
      if (report.datasets.every(({ error }) => !error)) listed.push(report)
      parts.push(outcomeOfSync(report, request))
      if (options.dryRun) parts.push({ changes: await unconvertedOf(request, report, project) })
      files += report.counts.downloaded + report.counts['to-download']
      bytes += report.bytes
    } catch (error) {
      checkStop()
      parts.push({ failures: [toFailure(error)] })
    }
  }
  let summary = msg('update.to-download', { files, bytes })
  const hasFolder = existsSync(join(project.rawDir, sourceId))
  // The years that were to take the place of the old ones may not have come.
  const prune = options.prune && parts.every(({ failures = [] }) => failures.length === 0)
  if (options.dryRun && prune && hasFolder) parts.push({ changes: await surplusOf(own, project) })
  if (!options.dryRun) {
    const { accept } = options
    const built = hasFolder
      ? await convert(sourceId, [datasetId], context, { prune, accept, earlier, scope: scopeOf(project, requests) })
      : undefined
    parts.push(outcomeOfBuild(built))
    const datasets = (built?.sources ?? []).flatMap(({ tasks }) => tasks.map(taskName))
    if (entry.references !== false) parts.push({ warnings: await fetchReferences(own[0], datasets, context) })
    summary = msg('update.converted', { files, bytes, converted: built?.converted ?? 0 })
  }
  return {
    summary,
    failures: parts.flatMap(({ failures = [] }) => failures),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    changes: parts.flatMap(({ changes = [] }) => changes),
  }
}

/** A dataset that holds several tables becomes `<id>-<table>`. */
export async function sourceStep(own: readonly [Request, ...Request[]], context: Context): Promise<Step> {
  const [{ sourceId, datasetId, catalog }] = own
  const name = `${sourceId}/${datasetId}`
  const { views } = await lackedReferences([name], context.project.lakeDir)
  const isOfLonger = (read: string): boolean =>
    catalog.datasets.some(({ id }) => id.length > datasetId.length && isOf(read, id))
  const isOf = (read: string, id: string): boolean =>
    [`${sourceId}_${id}_`, `${id}_`].some((stem) => `${plainName(read)}_`.startsWith(plainName(stem)))
  return {
    ...{ name, kind: 'source', reads: [], after: [] },
    fills: (read) => views.includes(read) || read.includes(`${name}/`) || (isOf(read, datasetId) && !isOfLonger(read)),
    run: () => Earlier.during((earlier) => run(own, context, earlier)),
  }
}
