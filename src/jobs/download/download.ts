// From a publisher to the lake, step by step.

import { join } from 'node:path'
import {
  chooseDatasets,
  defaultRawFolder,
  type NetworkOptions,
  type Slice,
  type SyncOptions,
  type SyncReport,
  sliceName,
} from '../../archive/index.js'
import {
  about,
  checkStop,
  type Failure,
  inhibitSleep,
  inParallel,
  type Message,
  msg,
  ProcessTrees,
  reworded,
  someOf,
  toFailure,
  verbatim,
  type Warned,
  warned,
} from '../../platform/index.js'
import { catalogOfSource, declaredDataset, STATES, snapshotsOf, syncSource } from '../../sources/index.js'
import {
  type BuildSummary,
  type ByteProgress,
  convertAfterSync,
  Earlier,
  syncWithHeadStart,
  troublesOf,
} from '../build/index.js'
import { type Choice, type Step, stepsFor } from './plan.js'

export interface DownloadOptions extends NetworkOptions {
  readonly lakeDir: string
  /** The archive's root. Default: each source's own default folder. */
  readonly rawDir?: string
}

export interface Published {
  readonly years: readonly number[]
  readonly months: readonly number[]
  /** In lower case. Empty where the files are of the whole country. */
  readonly ufs: readonly string[]
  /** Each period repeats the whole stock, so one is usually enough. */
  readonly isSnapshot: boolean
  readonly last?: Pick<Slice, 'year' | 'month'>
}

export interface StepState extends Step, Warned {
  readonly titles: readonly Message[]
  readonly stage: 'waiting' | 'asking' | 'sized' | 'downloading' | 'converting' | 'done' | 'failed'
  /** Of the files that the archive lacks. `unsized` of them have no known size. */
  readonly size?: { readonly files: number; readonly bytes: number; readonly unsized: number; readonly held: number }
  readonly progress?: ByteProgress
  readonly rows?: Pick<BuildSummary['rows'], 'written' | 'rejected'>
  readonly failures: readonly Failure[]
}

type Report = (steps: readonly StepState[]) => void

const distinct = <Value>(values: readonly (Value | undefined)[]): Value[] =>
  [...new Set(values)].filter((value) => value !== undefined)

/** Somebody is waiting for the answer. */
const impatient = (options: NetworkOptions): NetworkOptions => ({ ...options, attempts: options.attempts ?? 2 })

export async function publishedOf(name: string, options: NetworkOptions): Promise<Published> {
  const [sourceId = '', datasetId = ''] = name.split('/')
  const catalog = await catalogOfSource(sourceId)
  const { listSlices } = await import('../../archive/fetch/sync/look.js')
  const isSnapshot = snapshotsOf(name) !== undefined
  // Without years, some would list only their latest month.
  const years = isSnapshot ? Array.from({ length: 150 }, (_, at) => 1970 + at) : undefined
  const slices = await listSlices(catalog, chooseDatasets(sourceId, catalog, [datasetId])[0] as string, {
    ...impatient(options),
    years,
  })
  const inOrder = slices.toSorted((a, b) => (a.year ?? 0) - (b.year ?? 0) || (a.month ?? 0) - (b.month ?? 0))
  return {
    years: distinct(inOrder.map(({ year }) => year)),
    months: distinct(slices.map(({ month }) => month)).sort((a, b) => a - b),
    ufs: [...STATES].filter((state) => slices.some(({ uf, states }) => uf === state || states?.includes(state))),
    isSnapshot,
    last: inOrder.map(({ year, month }) => ({ year, month })).at(-1),
  }
}

const folderOf = ({ sourceId }: Step, { rawDir }: DownloadOptions): string =>
  rawDir ? join(rawDir, sourceId) : defaultRawFolder(sourceId)

function syncOptions(step: Step, options: DownloadOptions): SyncOptions {
  const { datasets, years, months, ufs, isOptional } = step
  return {
    ...(isOptional ? impatient(options) : options),
    datasets,
    years,
    months,
    ufs,
    isOptional,
    outputDir: folderOf(step, options),
  }
}

function outcomeOf({
  datasets,
  files,
  bytes,
  counts,
  warningMessages,
  dryRun,
}: SyncReport): Pick<StepState, 'size' | 'failures' | keyof Warned> {
  const wanted = files.filter(({ outcome }) => outcome === (dryRun ? 'to-download' : 'downloaded'))
  const awaited = files.filter(({ outcome }) => outcome === 'not-published').map((file) => sliceName(file) || file.path)
  return {
    size: {
      files: wanted.length,
      bytes,
      unsized: wanted.filter((file) => file.bytes === null).length,
      held: counts.unchanged,
    },
    failures: [
      ...datasets.flatMap(({ error }) => error ?? []),
      ...files.flatMap(({ path, error }) => (error ? reworded(error, about(path, error)) : [])),
    ],
    ...warned([
      ...warningMessages,
      ...(awaited.length > 0
        ? [msg('report.awaited', { id: datasets[0]?.datasetId ?? '', slices: someOf([...new Set(awaited)], 12) })]
        : []),
    ]),
  }
}

/** A step that fails stops no other. */
async function follow(
  choice: Choice,
  { lakeDir }: DownloadOptions,
  report: Report,
  atOnce: number,
  run: (step: Step, change: (fields: Partial<StepState>) => void) => Promise<void>,
): Promise<StepState[]> {
  const states: StepState[] = []
  for (const step of await stepsFor(choice, lakeDir)) {
    const titles = step.datasets.map(
      async (id) => (await declaredDataset(step.sourceId, id))?.description ?? verbatim(id),
    )
    states.push({ ...step, titles: await Promise.all(titles), stage: 'waiting', failures: [], ...warned([]) })
  }
  await inParallel([...states.entries()], atOnce, async ([at, step]) => {
    const change = (fields: Partial<StepState>): void => {
      states[at] = { ...(states[at] as StepState), ...fields }
      report(states)
    }
    change({ stage: 'asking' })
    await run(step, change).catch((error) => {
      checkStop()
      change({ stage: 'failed', failures: [toFailure(error)] })
    })
  })
  return states
}

/** Asks the publishers what each step would fetch, and writes nothing. */
export const sizeDownload = (choice: Choice, options: DownloadOptions, report: Report): Promise<StepState[]> =>
  follow(choice, options, report, 4, async (step, change) => {
    const sync = await syncSource(step.sourceId, { ...syncOptions(step, options), ...impatient(options), dryRun: true })
    change({ ...outcomeOf(sync), stage: 'sized' })
  })

async function fetchStep(
  step: Step,
  options: DownloadOptions,
  change: (fields: Partial<StepState>) => void,
  earlier: Earlier,
): Promise<void> {
  // The archive may have years that were pruned from the lake, and that nobody has asked for again.
  const building = { lakeDir: options.lakeDir, earlier, scope: { wishes: [] } }
  const sync = await syncWithHeadStart(
    step.sourceId,
    {
      ...syncOptions(step, options),
      onEvent: (event) => event.kind === 'progress' && change({ stage: 'downloading', progress: event }),
    },
    building,
  )
  const fetched = outcomeOf(sync)
  if (sync.counts.downloaded + sync.counts.unchanged === 0) return change({ ...fetched, stage: 'failed' })
  change({ ...fetched, stage: 'converting', progress: undefined })
  const summary = await convertAfterSync(step.sourceId, step.datasets, {
    ...{ ...building, inputDir: folderOf(step, options), allowSleep: true },
    scope: { wishes: [], files: sync.files.map(({ path }) => path) },
    onEvent: (event) => event.kind === 'progress' && change({ progress: event }),
  })
  const { failures, warningMessages } = troublesOf(summary ? [summary] : [])
  change({
    stage: sync.ok && failures.length === 0 ? 'done' : 'failed',
    ...{ rows: summary?.rows, failures: [...fetched.failures, ...failures] },
    ...warned([...fetched.warningMessages, ...warningMessages]),
  })
}

/** Run again after a stop or a failure, it goes on from the bytes that had arrived. */
export async function download(choice: Choice, options: DownloadOptions, report: Report): Promise<StepState[]> {
  const trees = new ProcessTrees()
  const allowSleep = await inhibitSleep(trees, msg('meter.downloading').message)
  try {
    return await follow(choice, options, report, 1, (step, change) =>
      Earlier.during((earlier) => fetchStep(step, options, change, earlier)),
    )
  } finally {
    allowSleep()
    await trees.close()
  }
}
