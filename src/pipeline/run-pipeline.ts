import { mkdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { readLayout } from '../formats/fixed/read-layout.js'
import { datasetDir, lakeRoot } from '../lake/layout.js'
import { stagingName, sweepDeadOwners } from '../platform/publish.js'
import { spellPath } from '../platform/shape.js'
import { GateMistake } from '../schema/gate-rules.js'
import { ingest } from './ingest.js'
import type { IngestOptions, IngestReport, IngestSource } from './ingest-options.js'
import type { PipelineFile } from './pipeline-file.js'
import { RULES_PATH, readOptionsOf, type UrlSource } from './pipeline-format.js'

export interface PipelineOptions
  extends Pick<IngestOptions, 'lakeDir' | 'force' | 'dryRun' | 'threads' | 'memoryBytes' | 'scratchDir'> {
  /** The variables that a URL source names. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>
}

const DEFAULT_LAYER = 'bronze'

async function ingestSources(
  sources: readonly IngestSource[],
  file: PipelineFile,
  options: PipelineOptions,
): Promise<IngestReport> {
  const { source, convert_type, lakehouse_writer: writer } = file.pipeline
  const read = ('read' in source && source.read) || {}
  const layout = read.layout === undefined ? undefined : await readLayout(resolve(dirname(file.yaml.path), read.layout))
  const { lakeDir, force, dryRun, threads, memoryBytes, scratchDir } = options
  try {
    return await ingest(sources, {
      ...{ lakeDir, force, dryRun, threads, memoryBytes, scratchDir },
      to: `${writer.layer ?? DEFAULT_LAYER}/${writer.dataset}`,
      read: readOptionsOf(read, layout),
      inheritRead: false,
      decimalMark: read.decimal_mark,
      dateOrder: read.date_order,
      schema: file.schema,
      convert: convert_type?.columns,
      gate: file.gate,
      partitionBy: writer.partition_by === undefined ? undefined : [writer.partition_by].flat(),
      replace: writer.mode === 'replace',
    })
  } catch (error) {
    // Only the data could show that a rule names no column, or that a bound does not fit.
    if (!(error instanceof GateMistake)) throw error
    const path = [...RULES_PATH, ...error.path.slice(1)]
    const message = error.message.replace(spellPath(error.path), spellPath(path))
    throw file.yaml.error([{ path, message, hint: error.hint }])
  }
}

async function ingestUrl(source: UrlSource, file: PipelineFile, options: PipelineOptions): Promise<IngestReport> {
  const [{ planDownload }, { downloadTo }] = await Promise.all([import('./source-url.js'), import('./download.js')])
  const plan = planDownload(source, file, options.env ?? process.env)
  const scratchDir = options.scratchDir ?? (process.env.QUANTILICA_LAKE_SCRATCH || tmpdir())
  const folder = resolve(scratchDir, stagingName('.download'))
  await sweepDeadOwners(scratchDir)
  mkdirSync(folder, { recursive: true })
  try {
    const path = join(folder, plan.fileName)
    const { isKnownToBeWhole } = await downloadTo(path, plan)
    const report = await ingestSources([{ path, key: plan.key }], file, options)
    const message = `${plan.label} was sent without a length, so a cut could go unseen: add a row_count rule`
    const doubts = isKnownToBeWhole ? [] : [{ kind: 'unverified-download', message } as const]
    const datasets = report.datasets.map((dataset) => ({
      ...dataset,
      outcomes: dataset.outcomes.map((outcome) => ({ ...outcome, file: plan.label })),
      warnings: [...dataset.warnings, ...doubts],
    }))
    return { ...report, datasets }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Runs a pipeline file. A mistake in it throws a `PipelineError`; data that fails gives a report that is not `ok`. */
export async function runPipeline(path: string, options: PipelineOptions = {}): Promise<IngestReport> {
  const file = (await import('./pipeline-file.js')).loadPipeline(path)
  const { source, lakehouse_writer: writer } = file.pipeline
  const lakeDir = resolve(options.lakeDir ?? lakeRoot())
  if ('url' in source) return ingestUrl(source, file, options)
  if ('files' in source)
    return ingestSources(await (await import('./source-files.js')).findFiles(source, file, lakeDir), file, options)
  const targetDir = datasetDir(lakeDir, writer.layer ?? DEFAULT_LAYER, writer.dataset)
  const { planQuery } = await import('./source-query.js')
  const query = await planQuery(source.sql, file, { lakeDir, targetDir, scratchDir: options.scratchDir })
  return ingestSources([query], file, options)
}
