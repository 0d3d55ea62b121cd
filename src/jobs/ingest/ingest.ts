import {
  checkDatasetPlace,
  datasetDir,
  firstRejects,
  Holdings,
  lakeRoot,
  readHoldings,
  rejectsDirOf,
} from '../../lake/index.js'
import { checkIsDataset } from '../../lake/write/index.js'
import { withScratch } from '../../platform/files/index.js'
import { checkValue, choice, errorOf, groupBy, inRun, localPath, msg } from '../../platform/index.js'
import { checkReadOptions, parseTableSchema, quoteIdentifier } from '../../tables/index.js'
import { assignKeys } from './file-keys.js'
import { withOptions } from './file-options.js'
import { DatasetIngest } from './ingest-dataset.js'
import type { IngestedDataset, IngestOptions, IngestReport, IngestSource } from './options.js'
import { splitSources } from './parts.js'
import { loadSettings } from './settings.js'
import { type DatasetName, datasetNameOf, inputsOf, type SourceInput } from './sources.js'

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

/** A dry run is made in a lake of its own. */
function dryRun(
  name: DatasetName,
  options: IngestOptions,
  run: (lake: string) => Promise<IngestedDataset>,
): Promise<IngestedDataset> {
  return withScratch('.preview', async (aside) => {
    const built = datasetDir(aside, name.sourceId, name.datasetId)
    const result = await run(aside)
    if (!result.outcomes.some(({ kind }) => kind === 'converted')) return result
    const examples = options.sample && { rejects: await firstRejects(rejectsDirOf(built), SAMPLE_REJECTS) }
    return { ...result, ...examples, preview: await previewOf(result, aside) }
  })
}

async function ingestAll(sources: readonly IngestSource[], options: IngestOptions): Promise<IngestReport> {
  if (sources.length === 0) throw errorOf('usage', 'ingest.no-sources')
  const lakeDir = localPath(options.lakeDir ?? lakeRoot())
  const inputs = inputsOf(sources).map((input) => (options.sample ? { ...input, isSample: true } : input))
  const base = datasetNameOf(options.to, inputs)
  const baseDir = datasetDir(lakeDir, base.sourceId, base.datasetId)
  const saved = options.replace ? undefined : loadSettings(baseDir)
  const read: SourceInput[] = []
  for (const input of inputs)
    read.push(await withOptions(input, options.inheritRead === false ? undefined : saved, { ...options, lakeDir }))
  const { parts, stranded, unfed } = await splitSources(read, options.read ?? {}, {
    dir: baseDir,
    columns: saved?.columns.map(({ name }) => name),
  })
  // Whatever stops the run does so before its first dataset changes.
  const [lost] = options.sample ? [] : stranded
  if (lost && !options.force && !options.replace)
    throw errorOf('conflict', 'ingest.table-gone', {
      file: lost.file,
      dataset: `${base.sourceId}/${base.datasetId}${lost.suffix}`,
    })
  const planned = []
  for (const [suffix, some] of groupBy(parts, (part) => part.suffix)) {
    const name = { ...base, datasetId: base.datasetId + suffix }
    const dir = datasetDir(lakeDir, name.sourceId, name.datasetId)
    if (!options.sample) {
      checkDatasetPlace(lakeDir, name.sourceId, name.datasetId)
      await checkIsDataset(dir)
    }
    const isAnew = options.replace || options.sample
    const holdings = isAnew ? new Holdings([], new Map()) : readHoldings(dir)
    const paths = (isAnew ? undefined : loadSettings(dir)?.files) ?? {}
    const own = some.map(({ input }) => input)
    const keyed = await assignKeys(own, { lakeDir, holdings, paths }, options.sameName)
    planned.push({
      name,
      dir,
      keyed,
      severalTables: some.some(({ tables }) => tables > 1),
      partOf: suffix ? base.datasetId : undefined,
    })
  }
  const beforeCommit = (): void => {
    for (const source of sources) if (typeof source !== 'string' && 'sql' in source) source.views?.check()
  }
  const datasets: IngestedDataset[] = []
  for (const { name, dir, keyed, ...own } of planned) {
    const run = (lake: string): Promise<IngestedDataset> =>
      new DatasetIngest(name, lake, keyed, { ...options, ...own, heldDir: dir, beforeCommit }).run()
    datasets.push(await (options.dryRun ? dryRun(name, options, run) : run(lakeDir)))
  }
  // A pipeline that starts over has all its files in the run.
  const prune = (options.replace && options.inheritRead === false) || options.prune
  const pruned = unfed.filter(
    (part) => (typeof prune === 'object' ? prune.includes(part.key) : prune) && part.hasRows(),
  )
  const leaving = options.dryRun || datasets.some(hasFailed) ? [] : [...stranded, ...pruned]
  for (const [suffix, some] of groupBy(leaving, (part) => part.suffix)) {
    const name = { ...base, datasetId: base.datasetId + suffix }
    const pruning = {
      prune: some.map(({ key }) => key),
      isOnlyPruned: true,
      severalTables: false,
      heldDir: baseDir + suffix,
      beforeCommit,
    }
    datasets.push(await new DatasetIngest(name, lakeDir, { inputs: [], paths: {} }, pruning).run())
  }
  return { ok: !datasets.some(hasFailed), lakeDir, dryRun: options.dryRun ?? false, datasets }
}

/**
 * Turns files or queries into a typed dataset. Each source replaces its own earlier rows, and is skipped when it has not
 * changed. A dataset gets all of a run's sources or, if one of them or a rule fails, none.
 */
export async function ingest(sources: readonly IngestSource[], given: IngestOptions = {}): Promise<IngestReport> {
  const options = checked(given)
  return inRun(options, () => ingestAll(sources, options))
}
