// When a new revision of an archive lacks a table, no task visits that table's earlier rows: they lie in a dataset
// where the archive has no input. They go once all that the new revision does have is in the lake.
import { basename, dirname } from 'node:path'
import {
  type DatasetPlan,
  datasetDir,
  type Holding,
  listParquets,
  type PlannedInput,
  partNumber,
} from '../../lake/index.js'
import { dropDataset, removeRows } from '../../lake/write/index.js'
import { isFolder, readFolder } from '../../platform/files/index.js'
import { type Failure, groupBy, toFailure } from '../../platform/index.js'
import { withdrawBuildRecord } from './build-record.js'
import { blankResult, type TaskResult } from './summary.js'

export interface SourcePlans {
  readonly sourceId: string
  /** All of the source's, asked for or not. */
  readonly plans: readonly DatasetPlan[]
  /** The publisher's dataset that this one is a table of. */
  readonly familyOf: (datasetId: string) => string | undefined
  readonly isRequested: (datasetId: string) => boolean
}

/** The inputs of one raw file. */
type Archive = readonly { readonly plan: DatasetPlan; readonly input: PlannedInput }[]

/** The archives that are split into tables, by their keys and those that they replace. */
function archivesByKey(plans: readonly DatasetPlan[]): Map<string, Archive> {
  const placed = plans.flatMap((plan) =>
    plan.inputs.filter(({ portion }) => portion !== undefined).map((input) => ({ plan, input })),
  )
  const keyed = placed.flatMap((each) =>
    [each.input.file.key, ...(each.input.replaces ?? [])].map((key) => ({ key, ...each })),
  )
  return groupBy(keyed, ({ key }) => key)
}

/** The archive's digest, if every one of its tables is in the lake as it is now. */
async function digestIfConverted(archive: Archive, lakeDir: string): Promise<string | undefined> {
  const { DatasetState } = await import('../../lake/state/dataset-state.js')
  let sha256: string | undefined
  for (const { plan, input } of archive) {
    const state = new DatasetState({ ...plan, lakeDir })
    if (!(await state.isFresh(input))) return undefined
    sha256 ??= await state.digestOf(input)
  }
  return sha256
}

async function sweepDataset(
  dir: string,
  archives: ReadonlyMap<string, Archive>,
  isPlanned: boolean,
  lakeDir: string,
): Promise<string[]> {
  const isNamedAfter = (name: string, key: string): boolean =>
    name.startsWith(`${key}__`) || partNumber(name, key) !== undefined
  const keys = [...archives.keys()]
  const suspects = (): string[] =>
    listParquets(dir).filter((path) => keys.some((key) => isNamedAfter(basename(path), key)))
  if (keys.length === 0 || suspects().length === 0) return []

  const { FooterCache } = await import('../../lake/state/stored-files.js')
  // What another tool wrote is laid out by other rules.
  const ours = (): Holding[] =>
    FooterCache.of(dir)
      .read(suspects())
      .all.filter(({ file, rawKey }) => file.counts && file.kind === 'raw' && archives.has(rawKey))
  const current = new Map<string, string | undefined>()
  for (const key of new Set(ours().map(({ rawKey }) => rawKey)))
    current.set(key, await digestIfConverted(archives.get(key) as Archive, lakeDir))
  const superseded = (): Holding[] =>
    ours().filter(({ rawKey, origin }) => (current.get(rawKey) ?? origin.sha256) !== origin.sha256)
  if (superseded().length === 0) return []

  const gone = await removeRows(dir, superseded)
  if (!isPlanned && listParquets(dir).length === 0) await dropDataset(lakeDir, basename(dirname(dir)), basename(dir))
  return [...new Set(gone.map(({ origin, rawKey }) => origin.file ?? rawKey))].sort()
}

/**
 * Call it after the source's tasks, to whose results it adds. It works from the footers, so it also completes a run
 * that was cut short.
 */
export async function removeDroppedTables(source: SourcePlans, lakeDir: string, results: TaskResult[]): Promise<void> {
  const { sourceId, plans, familyOf, isRequested } = source
  const families = groupBy(plans, ({ datasetId }) => familyOf(datasetId))
  const archivesOf = new Map(Array.from(families, ([family, some]) => [family, archivesByKey(some)]))
  const sourceDir = dirname(datasetDir(lakeDir, sourceId, sourceId))
  if (![...archivesOf.values()].some(({ size }) => size > 0) || !isFolder(sourceDir)) return
  for (const { name: datasetId } of readFolder(sourceDir)) {
    const family = familyOf(datasetId)
    if (family === undefined || !isRequested(datasetId)) continue
    const plan = plans.find((each) => each.datasetId === datasetId)
    const own = new Set(plan?.inputs.flatMap(({ file, replaces = [] }) => [file.key, ...replaces]))
    const absent = new Map([...(archivesOf.get(family) ?? [])].filter(([key]) => !own.has(key)))
    const [removed, failures] = [[] as string[], [] as Failure[]]
    try {
      const dir = datasetDir(lakeDir, sourceId, datasetId)
      if (isFolder(dir)) removed.push(...(await sweepDataset(dir, absent, plan !== undefined, lakeDir)))
    } catch (error) {
      failures.push(toFailure(error))
    }
    if (removed.length + failures.length === 0) continue
    withdrawBuildRecord({ lakeDir, sourceId })
    const at = results.findIndex((result) => result.sourceId === sourceId && result.datasetId === datasetId)
    const result = results[at] ?? blankResult({ sourceId, datasetId }, 'ok')
    results[at < 0 ? results.length : at] = {
      ...result,
      status: failures.length > 0 ? 'failed' : result.status,
      errors: result.errors + failures.length,
      failures: [...result.failures, ...failures],
      removed: [...result.removed, ...removed],
    }
  }
}
