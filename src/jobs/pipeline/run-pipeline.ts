import { dirname, join, resolve } from 'node:path'
import type { Origin } from '../../lake/delta/index.js'
import { checkDatasetPlace, checkDeltaPlace, datasetDir, lakeRoot } from '../../lake/index.js'
import { withScratch } from '../../platform/files/index.js'
import {
  errorOf,
  inRun,
  localPath,
  mistakeAt,
  msg,
  type RunOptions,
  rewritten,
  spellPath,
} from '../../platform/index.js'
import { GateMistake, readLayout, type Warning } from '../../tables/index.js'
import { type IngestOptions, type IngestReport, type IngestSource, ingest } from '../ingest/index.js'
import type { DeltaOutcome } from './delta-writer.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey, type PostgresSource, RULES_PATH, targetOf, type UrlSource } from './pipeline-format.js'
import { readOptionsOf } from './pipeline-keys.js'
import { explainOtherOrigin, type Refused, showingLosses } from './refusals.js'
import type { Environment } from './variables.js'

export interface PipelineOptions
  extends RunOptions,
    Pick<IngestOptions, 'lakeDir' | 'sameName' | 'force' | 'prune' | 'dryRun' | 'onProgress'> {
  /** The variables that a URL or PostgreSQL source names. Default: `process.env`. */
  readonly env?: Environment
}

export interface PipelineReport extends IngestReport, Refused {
  /** What a Delta writer did. `datasets` then tells of the cast and the gate, and is empty if the rows met neither. */
  readonly delta?: DeltaOutcome
}

export interface Run extends PipelineOptions, Pick<IngestOptions, 'sample'> {
  readonly lakeDir: string
  readonly env: Environment
  /** With these, an SQL source can only read, and only inside them. */
  readonly confinedTo?: readonly string[]
}

const SAMPLE_ROWS = 1000
const SAMPLE_FILES = 5

async function ingestSources(
  sources: readonly IngestSource[],
  file: PipelineFile,
  options: IngestOptions,
): Promise<IngestReport> {
  const { source, convert_type, lakehouse_writer: writer } = file.pipeline
  const read = ('read' in source && source.read) || {}
  const layout = read.layout === undefined ? undefined : await readLayout(resolve(dirname(file.yaml.path), read.layout))
  const { layer, name } = targetOf(file.pipeline)
  try {
    return await ingest(sources, {
      to: `${layer}/${name}`,
      read: readOptionsOf(read, layout),
      inheritRead: false,
      decimalMark: read.decimal_mark,
      dateOrder: read.date_order,
      schema: file.schema,
      convert: convert_type?.columns,
      gate: file.gate,
      partitionBy: writer?.partition_by === undefined ? undefined : [writer.partition_by].flat(),
      replace: writer?.mode === 'replace',
      checksRevisions: true,
      ...options,
    })
  } catch (error) {
    // Only the data could show that a rule names no column, or that a bound does not fit.
    if (!(error instanceof GateMistake)) throw error
    const path = [...RULES_PATH, ...error.path.slice(1)]
    const moved = rewritten(error, (text) => (text === spellPath(error.path) ? String(spellPath(path)) : text))
    throw file.yaml.error([mistakeAt(path, moved, error.hintMessage)])
  }
}

/** Every write of a run goes through here. Its source has been fetched by then, where that is a step of its own. */
function writing(run: Run, write: (run: Run) => Promise<PipelineReport>): Promise<PipelineReport> {
  const attempt = (force = run.force): Promise<PipelineReport> => write({ ...run, force }).catch(explainOtherOrigin)
  return run.dryRun ? showingLosses(attempt) : attempt()
}

async function writeSources(
  sources: readonly IngestSource[],
  file: PipelineFile,
  run: Run,
  fetchedFrom?: Origin,
): Promise<PipelineReport> {
  const { lakeDir, sameName, force, prune, dryRun, sample, onProgress } = run
  const options = { lakeDir, sameName, force, prune, dryRun, sample, onProgress }
  const writer = file.pipeline.delta_writer
  if (!writer) return ingestSources(sources, file, options)
  return (await import('./delta-writer.js')).writeToDelta(sources, writer, file, {
    ...options,
    fetchedFrom,
    ingest: (some, aside) => ingestSources(some, file, { ...options, ...aside }),
  })
}

const write = (
  sources: readonly IngestSource[],
  file: PipelineFile,
  run: Run,
  fetchedFrom?: Origin,
): Promise<PipelineReport> => writing(run, (each) => writeSources(sources, file, each, fetchedFrom))

/** For a source that waited in scratch space under another name. */
function relabelled(report: PipelineReport, file: string, warnings: readonly Warning[]): PipelineReport {
  const datasets = report.datasets.map((dataset) => ({
    ...dataset,
    outcomes: dataset.outcomes.map((outcome) => ({ ...outcome, file })),
    warnings: [...dataset.warnings, ...warnings],
  }))
  return { ...report, datasets }
}

async function runOnUrl(source: UrlSource, file: PipelineFile, run: Run): Promise<PipelineReport> {
  const [{ planDownload }, { downloadTo }] = await Promise.all([import('./source-url.js'), import('./download.js')])
  const plan = planDownload(source, file, run.env)
  return withScratch('.download', async (folder) => {
    const path = join(folder, plan.fileName)
    run.onProgress?.({ step: 'fetching' })
    const { isKnownToBeWhole } = await downloadTo(path, plan)
    const report = await write([{ path, key: plan.key }], file, run)
    const doubt = msg('pipeline.no-length', { label: plan.label })
    return relabelled(report, plan.label, isKnownToBeWhole ? [] : [{ kind: 'unverified-download', ...doubt }])
  })
}

async function runOnPostgres(source: PostgresSource, file: PipelineFile, run: Run): Promise<PipelineReport> {
  const { postgresRowsOf, withFetchedRows } = await import('./source-postgres.js')
  const rows = postgresRowsOf(source, file, run.env)
  const { delta_writer: writer, schema_cast, convert_type, quality_gate } = file.pipeline
  run.onProgress?.({ step: 'fetching' })
  if (writer && !schema_cast && !convert_type && !quality_gate) {
    const [{ writeFromPostgres }, { deltaDirOf, requestOf }] = await Promise.all([
      import('../../lake/delta/sync.js'),
      import('./delta-writer.js'),
    ])
    const { lakeDir, dryRun = false } = run
    return writing(run, async (each) => {
      const delta = await writeFromPostgres(deltaDirOf(writer, file, lakeDir), rows, requestOf(writer, file, each))
      return { ok: true, lakeDir, dryRun, datasets: [], delta }
    })
  }
  const tableDir = writer && (await targetDirOf(file, run.lakeDir))
  return withFetchedRows(
    {
      ...rows,
      tableDir,
      declared: file.schema?.columns ?? convert_type?.columns ?? [],
      limit: run.sample ? SAMPLE_ROWS : undefined,
    },
    async (sql, warnings, origin) => {
      const report = await write([{ sql, key: defaultKey(file.pipeline) }], file, run, origin)
      return relabelled(
        report,
        source.table ?? 'source.query',
        warnings.map((notice) => ({ kind: 'source-notice', ...notice })),
      )
    },
  )
}

export async function targetDirOf(file: PipelineFile, lakeDir: string): Promise<string> {
  const [writer, { layer, name }] = [file.pipeline.delta_writer, targetOf(file.pipeline)]
  return writer
    ? (await import('./delta-writer.js')).deltaDirOf(writer, file, lakeDir)
    : datasetDir(lakeDir, layer, name)
}

export async function runLoaded(file: PipelineFile, run: Run): Promise<PipelineReport> {
  const { source, delta_writer: writer } = file.pipeline
  const { lakeDir } = run
  const { layer, name } = targetOf(file.pipeline)
  const targetDir = await targetDirOf(file, lakeDir)
  if (run.prune && writer && writer.mode !== 'overwrite' && !writer.delete_missing)
    throw errorOf('usage', 'pipeline.prune-delta')
  if (writer) checkDeltaPlace(lakeDir, targetDir)
  else if (!run.sample) checkDatasetPlace(lakeDir, layer, name)
  if ('url' in source) return runOnUrl(source, file, run)
  if ('postgres' in source) return runOnPostgres(source, file, run)
  if ('files' in source) {
    const paths = (await import('./source-files.js')).findFiles(source, file, lakeDir)
    return write(run.sample ? paths.slice(0, SAMPLE_FILES) : paths, file, run)
  }
  const { withQuery } = await import('./source-query.js')
  return withQuery(source.sql, file, { ...run, targetDir, dryRun: run.dryRun || run.sample }, (query) =>
    write([query], file, run),
  )
}

/** Runs a pipeline file. A mistake in it throws a `PipelineError`; data that fails gives a report that is not `ok`. */
export async function runPipeline(path: string, options: PipelineOptions = {}): Promise<PipelineReport> {
  // Only to refuse an address: mistakes name the file as it was given.
  localPath(path)
  const file = (await import('./pipeline-file.js')).loadPipeline(path)
  const run = { ...options, lakeDir: localPath(options.lakeDir ?? lakeRoot()), env: options.env ?? process.env }
  return inRun(options, () => runLoaded(file, run))
}
