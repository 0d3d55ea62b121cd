// A pipeline's rows are cast and gated in a lake of their own, as any ingest's are, and go from there into a Delta table.

import { cpSync, existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import {
  claimTable,
  type DeltaWriteReport,
  dataFilesOf,
  deltaDir,
  fieldNamed,
  loadOrStart,
  type Origin,
  rowsIn,
  type Snapshot,
  sqlSource,
  Work,
  type WriteRequest,
  withRetries,
  writeTable,
} from '../../lake/delta/index.js'
import { datasetDir, datasetSelectSql, openDataset, readHoldings, recordsOf } from '../../lake/index.js'
import { losesMost } from '../../lake/write/index.js'
import { removeOwnIn } from '../../platform/files/index.js'
import { errorOf, msg, sumOf, warned } from '../../platform/index.js'
import { normalizeHeader, type SchemaColumn } from '../../tables/index.js'
import {
  type IngestedDataset,
  type IngestOptions,
  type IngestReport,
  type IngestSource,
  type OutsideRows,
  refuseOtherUnits,
} from '../ingest/index.js'
import {
  castConventions,
  conventionsProperty,
  refuseMovedHeaders,
  refuseUntidyKeys,
  rowsOfTable,
} from './delta-conventions.js'
import { type Appending, appendedFiles } from './delta-corrections.js'
import { dueFiles, isByFile, pathOf } from './delta-due.js'
import { holds, markActions, marksLostIn } from './delta-marks.js'
import { REPEATS_MARK, withoutRepeats } from './delta-repeats.js'
import { tracedPaths } from './delta-untraced.js'
import type { PipelineFile } from './pipeline-file.js'
import { type DeltaWriter, targetOf } from './pipeline-format.js'

export interface DeltaOutcome extends DeltaWriteReport {
  /** Where this run's rejected rows and failed values are kept, if it had any. */
  readonly rejectsDir?: string
}

export interface DeltaRun extends Pick<IngestOptions, 'force' | 'sameName' | 'dryRun' | 'onProgress'> {
  readonly lakeDir: string
  /** Where the rows were fetched, if from PostgreSQL. */
  readonly fetchedFrom?: Origin
  readonly ingest: (sources: readonly IngestSource[], options: IngestOptions) => Promise<IngestReport>
}

const NO_CHANGE = { inserted: 0, updated: 0, unchanged: 0, deleted: 0, onlyInTable: 0, filesAdded: 0, filesRemoved: 0 }
const UNTOUCHED = {
  alias: '',
  schema: { columns: [] },
  partitionKeys: [],
  titles: [],
  cleaning: [],
  outcomes: [],
  warnings: [],
}

export function deltaDirOf(writer: DeltaWriter, { yaml, pipeline }: PipelineFile, lakeDir: string): string {
  const { layer, name } = targetOf(pipeline)
  return writer.path === undefined ? deltaDir(lakeDir, layer, name) : resolve(dirname(yaml.path), writer.path)
}

/** A failed download is often a sound file, and an emptied table a sound source. Either would empty the table. */
function overwriteCheck({ source }: PipelineFile['pipeline']): WriteRequest['checkCounts'] {
  const hint = msg('files' in source || 'url' in source ? 'pipeline.force-overwrite' : 'write.accept-result')
  return ({ inserted: rows, deleted: held }) => {
    if (losesMost(held, rows)) throw errorOf('lost-rows', 'pipeline.few-rows', { rows, held }, hint)
  }
}

export function requestOf(
  writer: DeltaWriter,
  { yaml, pipeline }: PipelineFile,
  { dryRun, force, fetchedFrom }: Pick<DeltaRun, 'dryRun' | 'force' | 'fetchedFrom'>,
  named: (name: string) => string = String,
): WriteRequest {
  const list = (names: string | readonly string[] | undefined): string[] | undefined =>
    names === undefined ? undefined : [names].flat().map(named)
  const appends = writer.mode === 'append' && !('postgres' in pipeline.source)
  return {
    ...{ origin: { ...fetchedFrom, pipeline: yaml.path, appends }, adopt: writer.adopt },
    ...{ mode: writer.mode, key: list(writer.key), partitionBy: list(writer.partition_by), dryRun },
    checkCounts: writer.mode === 'overwrite' && !force ? overwriteCheck(pipeline) : undefined,
    deleteMissing: writer.delete_missing,
    maxDeleteShare: writer.max_delete === undefined ? undefined : writer.max_delete / 100,
  }
}

const namesOf = (sources: readonly IngestSource[]): string[] => sources.map((each) => basename(pathOf(each) ?? ''))

/** One day's values may all look like numbers in a column of text, or be only `SIM` or `-`, which alone are text. */
function asHeld(
  { name, target_type: found }: SchemaColumn,
  held: Snapshot | undefined,
  castDir: string,
): SchemaColumn | [] {
  const type = fieldNamed(held?.fields ?? [], name)?.type
  if (!type || (type === 'string') === (found === 'TEXT')) return []
  if (type === 'string') return { name, target_type: 'TEXT' }
  const records = recordsOf(readHoldings(castDir).files, name)
  const null_tokens = [...new Set(records.flatMap(({ tokens = [] }) => tokens))]
  if (records.every(({ values }) => values === 0))
    return null_tokens.length > 0 ? { name, target_type: 'TEXT', null_tokens } : []
  const areWords = type === 'boolean' && records.every(({ values, words }) => values === 0 || words)
  return areWords ? { name, target_type: 'BOOLEAN', null_tokens } : []
}

async function castAside(
  sources: readonly IngestSource[],
  lakeDir: string,
  held: Snapshot | undefined,
  outside: OutsideRows,
  run: DeltaRun,
): Promise<IngestReport> {
  const options = { lakeDir, dryRun: false, replace: true, checksRevisions: false, keepsRepeats: true, outside }
  const report = await run.ingest(sources, options)
  if (report.datasets.length > 1)
    throw errorOf('ambiguous-source', 'pipeline.several-tables', { count: report.datasets.length })
  const types = (report.ok ? report.datasets : []).flatMap(({ schema, sourceId, datasetId }) =>
    schema.columns.flatMap((column) =>
      column.inferred ? asHeld(column, held, datasetDir(lakeDir, sourceId, datasetId)) : [],
    ),
  )
  return types.length > 0 ? run.ingest(sources, { ...options, types }) : report
}

function lossesOf({ outcomes }: IngestedDataset): { numRowsRejected: number; numValuesFailed: number } {
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  return {
    numRowsRejected: sumOf(converted, ({ rows }) => rows.rejected),
    numValuesFailed: sumOf(converted, ({ failedValues }) => sumOf(Object.values(failedValues), Number)),
  }
}

/** A failed download may be an error message that reads as a table. */
function refuseOtherTable(dir: string, before: Snapshot, { schema }: IngestedDataset): void {
  if (rowsIn(dataFilesOf(before)) > 0 && !schema.columns.some(({ name }) => fieldNamed(before.fields, name)))
    throw errorOf('lost-rows', 'pipeline.other-columns', { dir }, msg('pipeline.force-overwrite'))
}

function keepRejects(castDir: string, { dir, version }: DeltaWriteReport): string | undefined {
  const [from, to] = [join(castDir, '.rejects'), join(dir, '.rejects', String(version))]
  if (!existsSync(from)) return undefined
  // A run that commits nothing has the version of the run before.
  removeOwnIn(to, (path) => path.endsWith('.jsonl'))
  cpSync(from, to, { recursive: true })
  return to
}

async function commitCast(
  work: Work,
  cast: Appending,
  request: WriteRequest,
  { force }: DeltaRun,
): Promise<DeltaWriteReport> {
  const { dir, castDir, dataset, pipeline, due, fresh } = cast
  const snapshot = await loadOrStart(work, dir)
  const held = request.mode === 'overwrite' ? undefined : snapshot
  const { conventions: earlier, former } = rowsOfTable(snapshot, !held, namesOf(due))
  const conventions = castConventions(castDir, dataset)
  if (!force) refuseOtherUnits(earlier, conventions, former, msg('pipeline.force-units'))
  if (!pipeline.schema) refuseMovedHeaders(earlier, conventions)
  if (held && request.mode === 'merge' && !request.deleteMissing)
    await refuseUntidyKeys(work, held, request.key ?? [], dataset)
  if (request.mode === 'append' && !force && fresh.some((mark) => holds(snapshot, mark)))
    throw errorOf('conflict', 'pipeline.appended-meanwhile', { dir })
  const source = await sqlSource(work, datasetSelectSql(openDataset(castDir)), "the pipeline's source")
  const traced = snapshot && isByFile(pipeline) ? tracedPaths(snapshot, cast, request) : []
  const appended = isByFile(pipeline) ? await appendedFiles(work, snapshot, cast) : { versions: [], warnings: [] }
  const mayDouble = 'files' in pipeline.pipeline.source && request.mode !== 'merge' && !holds(snapshot, REPEATS_MARK)
  const { versions, warnings, ...own } = mayDouble ? await withoutRepeats(cast, held, appended) : appended
  const [lost, metrics] = [held ? [] : marksLostIn(snapshot), lossesOf(dataset)]
  const written = await writeTable(work, { dir, snapshot }, source, {
    ...{ ...own, ...request, metrics },
    properties: conventionsProperty([...earlier, ...conventions]),
    // A merge marks its files too, once, in case the pipeline turns to appending.
    marks: markActions([
      ...lost.map((mark) => [mark, 0] as const),
      ...fresh.map((mark) => [mark, 1] as const),
      ...traced,
      ...versions,
    ]),
  })
  const doubts = request.deleteMissing && written.deleted > 0 && metrics.numRowsRejected > 0
  return {
    ...written,
    ...warned([...written.warningMessages, ...warnings, ...(doubts ? [msg('pipeline.rejected-missing')] : [])]),
  }
}

export function writeToDelta(
  sources: readonly IngestSource[],
  writer: DeltaWriter,
  file: PipelineFile,
  run: DeltaRun,
): Promise<IngestReport & { readonly delta?: DeltaOutcome }> {
  const { lakeDir, sameName, dryRun = false } = run
  const dir = deltaDirOf(writer, file, lakeDir)
  const { layer, name } = targetOf(file.pipeline)
  return Work.during({}, async (outer) => {
    const [request, before] = [requestOf(writer, file, run, normalizeHeader), await loadOrStart(outer, dir)]
    // The commit asks again, but a refusal should not wait for the cast.
    claimTable(dir, before, request.origin, request.adopt)
    const held = writer.mode === 'overwrite' ? undefined : before
    const files = await dueFiles(sources, file, held, run)
    const asideDir = join(outer.scratchDir, 'lake')
    // Files that came in runs of their own may have one key.
    const keyed = files.due.map((each, at) =>
      typeof each === 'string' && files.redone.has(each) ? { path: each, key: `again-${at}` } : each,
    )
    const outside = rowsOfTable(before, !held, namesOf(keyed))
    const cast = keyed.length > 0 ? await castAside(keyed, asideDir, held, outside, run) : undefined
    const dataset = cast?.datasets[0] ?? { ...UNTOUCHED, sourceId: layer, datasetId: name }
    const datasets = [{ ...dataset, outcomes: [...files.skipped, ...dataset.outcomes] }]
    const report = { ok: cast?.ok ?? true, lakeDir, dryRun, datasets }
    if (!report.ok) return report
    const stays = { dir, version: held?.version ?? null, committed: false, columnsAdded: [], ...warned([]) }
    if (!cast) return { ...report, delta: { ...NO_CHANGE, ...stays } }
    if (writer.mode === 'overwrite' && before && files.contents.size > 0 && !run.force)
      refuseOtherTable(dir, before, dataset)
    run.onProgress?.({ step: 'merging' })
    const castDir = datasetDir(asideDir, layer, name)
    const written = await withRetries({}, (work) =>
      commitCast(work, { ...files, dir, castDir, dataset, sameName }, request, run),
    )
    return { ...report, delta: { ...written, rejectsDir: dryRun ? undefined : keepRejects(castDir, written) } }
  })
}
