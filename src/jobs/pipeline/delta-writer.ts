// A pipeline's rows are cast and gated in a lake of their own, as any ingest's are, and go from there into a Delta table.

import { cpSync, existsSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { sha256File } from '../../archive/index.js'
import {
  type Action,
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
import { datasetDir, datasetSelectSql, type Outcome, openDataset } from '../../lake/index.js'
import { removeOwnIn } from '../../platform/files/index.js'
import { errorOf, LagoaError, msg, sumOf, warned } from '../../platform/index.js'
import { normalizeHeader } from '../../tables/index.js'
import type { IngestedDataset, IngestOptions, IngestReport, IngestSource } from '../ingest/index.js'
import {
  castConventions,
  conventionsProperty,
  heldConventions,
  refuseMovedHeaders,
  refuseOtherUnits,
} from './delta-conventions.js'
import { appendedFiles, emptyMarkOf, filesToRedo, isPathMark } from './delta-corrections.js'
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

/** Each file that a pipeline has written is a `txn` of the table, at version 1 until an overwrite or a correction takes its rows. */
const FILE_MARK = 'lagoa-file-'

const NO_CHANGE = { inserted: 0, updated: 0, unchanged: 0, deleted: 0, onlyInTable: 0, filesAdded: 0, filesRemoved: 0 }

export function deltaDirOf(writer: DeltaWriter, { yaml, pipeline }: PipelineFile, lakeDir: string): string {
  const { layer, name } = targetOf(pipeline)
  return writer.path === undefined ? deltaDir(lakeDir, layer, name) : resolve(dirname(yaml.path), writer.path)
}

export function requestOf(
  writer: DeltaWriter,
  { yaml, pipeline }: PipelineFile,
  { dryRun, fetchedFrom }: Pick<DeltaRun, 'dryRun' | 'fetchedFrom'>,
  named: (name: string) => string = String,
): WriteRequest {
  const list = (names: string | readonly string[] | undefined): string[] | undefined =>
    names === undefined ? undefined : [names].flat().map(named)
  const appends = writer.mode === 'append' && !('postgres' in pipeline.source)
  return {
    ...{ origin: { ...fetchedFrom, pipeline: yaml.path, appends }, adopt: writer.adopt },
    ...{ mode: writer.mode, key: list(writer.key), partitionBy: list(writer.partition_by), dryRun },
    deleteMissing: writer.delete_missing,
    maxDeleteShare: writer.max_delete === undefined ? undefined : writer.max_delete / 100,
  }
}

const pathOf = (source: IngestSource): string | undefined =>
  typeof source === 'string' ? source : 'path' in source ? source.path : undefined

const holds = (snapshot: Snapshot | undefined, mark: string | undefined): boolean =>
  snapshot?.transactions.get(mark ?? '')?.version === 1

function markActions(snapshot: Snapshot | undefined, { mode }: DeltaWriter, marks: readonly string[]): Action[] {
  const earlier = mode === 'overwrite' ? [...(snapshot?.transactions.keys() ?? [])] : []
  const lost = earlier.filter(
    (mark) => isPathMark(mark) || (mark.startsWith(FILE_MARK) && snapshot?.transactions.get(mark)?.version),
  )
  const versions = new Map([...lost.map((mark) => [mark, 0] as const), ...marks.map((mark) => [mark, 1] as const)])
  return Array.from(versions, ([appId, version]) => ({ txn: { appId, version, lastUpdated: Date.now() } }))
}

const namesOf = (sources: readonly IngestSource[]): string[] => sources.map((each) => basename(pathOf(each) ?? ''))

/** A column that the table has as text stays text, though today's values may all look like numbers. */
async function castAside(
  sources: readonly IngestSource[],
  lakeDir: string,
  held: Snapshot | undefined,
  run: DeltaRun,
): Promise<IngestReport> {
  const options = { lakeDir, dryRun: false, replace: true, earlierConventions: heldConventions(held, namesOf(sources)) }
  const report = await run.ingest(sources, options)
  if (report.datasets.length > 1)
    throw errorOf('ambiguous-source', 'pipeline.several-tables', { count: report.datasets.length })
  const types = (report.datasets[0]?.schema.columns ?? [])
    .filter(
      ({ name, inferred, target_type }) =>
        inferred && target_type !== 'TEXT' && fieldNamed(held?.fields ?? [], name)?.type === 'string',
    )
    .map(({ name }) => ({ name, target_type: 'TEXT' as const }))
  return report.ok && types.length > 0 ? run.ingest(sources, { ...options, types }) : report
}

function lossesOf({ outcomes }: IngestedDataset): { numRowsRejected: number; numValuesFailed: number } {
  const converted = outcomes.filter((outcome) => outcome.kind === 'converted')
  return {
    numRowsRejected: sumOf(converted, ({ rows }) => rows.rejected),
    numValuesFailed: sumOf(converted, ({ failedValues }) => sumOf(Object.values(failedValues), Number)),
  }
}

/** A failed download is often a sound file, and would empty the table. */
function checkOverwrite(dir: string, before: Snapshot, { outcomes, schema }: IngestedDataset): void {
  const held = rowsIn(dataFilesOf(before))
  const rows = sumOf(outcomes, (each) => (each.kind === 'converted' ? each.rows.written : 0))
  const isOtherTable = held > 0 && !schema.columns.some(({ name }) => fieldNamed(before.fields, name))
  if (!isOtherTable && 2 * rows >= held) return
  const text = isOtherTable ? msg('pipeline.other-columns', { dir }) : msg('pipeline.few-rows', { dir, rows, held })
  throw new LagoaError(text, { code: 'lost-rows', hint: msg('pipeline.force-overwrite') })
}

function keepRejects(castDir: string, { dir, version }: DeltaWriteReport): string | undefined {
  const [from, to] = [join(castDir, '.rejects'), join(dir, '.rejects', String(version))]
  if (!existsSync(from)) return undefined
  // A run that commits nothing has the version of the run before.
  removeOwnIn(to, (path) => path.endsWith('.jsonl'))
  cpSync(from, to, { recursive: true })
  return to
}

export function writeToDelta(
  sources: readonly IngestSource[],
  writer: DeltaWriter,
  file: PipelineFile,
  run: DeltaRun,
): Promise<IngestReport & { readonly delta?: DeltaOutcome }> {
  const { lakeDir, dryRun = false } = run
  const dir = deltaDirOf(writer, file, lakeDir)
  const { layer, name } = targetOf(file.pipeline)
  return Work.during({}, async (outer) => {
    const [request, before] = [requestOf(writer, file, run, normalizeHeader), await loadOrStart(outer, dir)]
    // The commit asks again, but a refusal should not wait for the cast.
    claimTable(dir, before, request.origin, request.adopt)
    const held = writer.mode === 'overwrite' ? undefined : before
    const marks = new Map<IngestSource, string>()
    for (const source of sources) {
      const path = pathOf(source)
      if (path) marks.set(source, FILE_MARK + (await sha256File(path)))
    }
    const contents = new Map(Array.from(marks, ([each, mark]) => [pathOf(each) as string, mark]))
    const files = { pipeline: file, contents }
    const isByFile = writer.mode === 'append' && 'files' in file.pipeline.source
    const redone = held && isByFile ? filesToRedo(held, files) : new Set<string>()
    const isHeld = (source: IngestSource, mark = marks.get(source) ?? ''): boolean =>
      holds(held, mark) ? !redone.has(pathOf(source) ?? '') : holds(held, emptyMarkOf(file, mark))
    const due = sources.filter((source) => run.force || writer.mode === 'merge' || !isHeld(source))
    // A merge marks its files too, once, in case the pipeline turns to appending.
    const dueMarks = due.flatMap((source) => marks.get(source) ?? []).filter((mark) => !holds(held, mark))
    const skipped = sources
      .filter((source) => !due.includes(source))
      .map((source): Outcome => ({ kind: 'skipped', file: pathOf(source) ?? '' }))
    const asideDir = join(outer.scratchDir, 'lake')
    // Files that came in runs of their own may have one key.
    const keyed = due.map((each, at) =>
      typeof each === 'string' && redone.has(each) ? { path: each, key: `again-${at}` } : each,
    )
    const cast = due.length > 0 ? await castAside(keyed, asideDir, held, run) : undefined
    const untouched = {
      sourceId: layer,
      datasetId: name,
      alias: '',
      schema: { columns: [] },
      partitionKeys: [],
      titles: [],
    }
    const dataset = cast?.datasets[0] ?? { ...untouched, cleaning: [], outcomes: [], warnings: [] }
    const report = {
      ok: cast?.ok ?? true,
      lakeDir,
      dryRun,
      datasets: [{ ...dataset, outcomes: [...skipped, ...dataset.outcomes] }],
    }
    if (!report.ok) return report
    const stays = { dir, version: held?.version ?? null, committed: false, columnsAdded: [], ...warned([]) }
    if (!cast) return { ...report, delta: { ...NO_CHANGE, ...stays } }
    if (writer.mode === 'overwrite' && before && marks.size > 0 && !run.force) checkOverwrite(dir, before, dataset)
    run.onProgress?.({ step: 'merging' })
    const [castDir, metrics] = [datasetDir(asideDir, layer, name), lossesOf(dataset)]
    const gaveNoRow = dataset.outcomes.filter(
      (each) => isByFile && each.kind === 'converted' && each.rows.written === 0,
    )
    const empty = new Set(gaveNoRow.map((each) => contents.get(each.file)))
    const conventions = castConventions(castDir, dataset)
    const written = await withRetries({}, async (work) => {
      const snapshot = await loadOrStart(work, dir)
      const earlier = heldConventions(held && snapshot, namesOf(due))
      if (!run.force) refuseOtherUnits(earlier, conventions)
      if (!file.schema) refuseMovedHeaders(earlier, conventions)
      if (writer.mode === 'append' && !run.force && dueMarks.some((mark) => holds(snapshot, mark)))
        throw errorOf('conflict', 'pipeline.appended-meanwhile', { dir })
      const source = await sqlSource(work, datasetSelectSql(openDataset(castDir)), "the pipeline's source")
      const own = isByFile
        ? await appendedFiles(work, snapshot, { ...run, ...files, castDir, dataset, redone })
        : undefined
      const filled = dueMarks.filter((mark) => !empty.has(mark))
      return writeTable(work, { dir, snapshot }, source, {
        ...own,
        ...request,
        metrics,
        properties: conventionsProperty([...earlier, ...conventions]),
        marks: [
          ...(own?.marks ?? []).filter(({ txn }) => !filled.includes(txn?.appId ?? '')),
          ...markActions(snapshot, writer, filled),
        ],
      })
    })
    const doubts = writer.delete_missing && written.deleted > 0 && metrics.numRowsRejected > 0
    const warnings = warned([...written.warningMessages, ...(doubts ? [msg('pipeline.rejected-missing')] : [])])
    return {
      ...report,
      delta: { ...written, ...warnings, rejectsDir: dryRun ? undefined : keepRejects(castDir, written) },
    }
  })
}
