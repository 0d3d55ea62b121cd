import { datasetDir, firstRejects, lakeRoot, rejectsDirOf } from '../../lake/index.js'
import { withScratch } from '../../platform/files/index.js'
import { checkValue, choice, errorOf, inRun, localPath, msg } from '../../platform/index.js'
import { checkReadOptions, parseTableSchema, quoteIdentifier } from '../../tables/index.js'
import { checkTyped } from './dataset-columns.js'
import { DatasetIngest } from './ingest-dataset.js'
import type { IngestedDataset, IngestOptions, IngestReport, IngestSource } from './options.js'
import { type DatasetPlan, planRun } from './run-plan.js'
import { inputsOf } from './sources.js'

const PREVIEW_ROWS = 10
const SAMPLE_REJECTS = 5

const hasFailed = ({ outcomes }: IngestedDataset): boolean => outcomes.some(({ kind }) => kind === 'failed')

const CHOICES = { decimalMark: [',', '.'], dateOrder: ['dmy', 'mdy'], sameName: ['add', 'replace'] }

function checked(options: IngestOptions): IngestOptions {
  const { schema, convert, types, read } = options
  for (const [name, choices] of Object.entries(CHOICES))
    checkValue(choice(choices), options[name as keyof typeof CHOICES] ?? choices[0], [name])
  checkReadOptions(read ?? {})
  return {
    ...options,
    ...(options.sample && { dryRun: true, threads: 1 }),
    schema: schema && parseTableSchema(schema, msg('ingest.label-schema')),
    convert: convert?.length ? parseTableSchema(convert, msg('ingest.label-convert')).columns : convert,
    types: types?.length ? parseTableSchema(types, msg('ingest.label-types')).columns : undefined,
  }
}

async function previewOf({ alias }: IngestedDataset, lakeDir: string): Promise<IngestedDataset['preview']> {
  const { queryLake } = await import('../../answers/query/query.js')
  const preview: Record<string, unknown>[] = []
  const sql = `FROM ${quoteIdentifier(alias)} LIMIT ${PREVIEW_ROWS}`
  for await (const { columns, rows } of queryLake(sql, { lakeDir })) {
    for (const row of rows) preview.push(Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])))
  }
  return preview
}

/** With what a dry run made of it in `lakeDir`. */
async function previewed(
  result: IngestedDataset,
  lakeDir: string,
  { sample }: IngestOptions,
): Promise<IngestedDataset> {
  if (!result.outcomes.some(({ kind }) => kind === 'converted')) return result
  const built = datasetDir(lakeDir, result.sourceId, result.datasetId)
  const examples = sample && { rejects: await firstRejects(rejectsDirOf(built), SAMPLE_REJECTS) }
  return { ...result, ...examples, preview: await previewOf(result, lakeDir) }
}

async function ingestAll(sources: readonly IngestSource[], options: IngestOptions): Promise<IngestReport> {
  if (sources.length === 0) throw errorOf('usage', 'ingest.no-sources')
  const { dryRun = false, types, convert } = options
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const inputs = inputsOf(sources).map((input) => (options.sample ? { ...input, isSample: true } : input))
  const { feeding, pruning } = await planRun(inputs, lakeDir, options)
  const beforeCommit = (): void => {
    for (const source of sources) if (typeof source !== 'string' && 'sql' in source) source.views?.check()
  }
  const ingestOf = (plan: DatasetPlan, lake: string): DatasetIngest =>
    new DatasetIngest(plan.name, lake, plan.keyed, { ...plan.options, beforeCommit })
  const datasets: IngestedDataset[] = []
  async function feed(lake: string): Promise<void> {
    const ingests = feeding.map((plan) => ingestOf(plan, lake))
    if (types?.length || convert?.length) {
      for (const each of ingests) await each.read()
      if (ingests.every(({ hasColumns }) => hasColumns)) checkTyped(ingests, options)
    }
    for (const each of ingests) {
      const result = await each.run()
      datasets.push(dryRun ? await previewed(result, lake, options) : result)
    }
  }
  // A dry run is made in a lake of its own.
  await (dryRun ? withScratch('.preview', feed) : feed(lakeDir))
  for (const plan of datasets.some(hasFailed) ? [] : pruning) datasets.push(await ingestOf(plan, lakeDir).run())
  return { ok: !datasets.some(hasFailed), lakeDir, dryRun, datasets }
}

/**
 * Turns files or queries into a typed dataset. Each source replaces its own earlier rows, and is skipped when it has not
 * changed. A dataset gets all of a run's sources or, if one of them or a rule fails, none.
 */
export async function ingest(sources: readonly IngestSource[], given: IngestOptions = {}): Promise<IngestReport> {
  const options = checked(given)
  return inRun(options, () => ingestAll(sources, options))
}
