import { copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { checkReadOptions } from '../formats/read-options.js'
import { stagingBeside, swapDataset } from '../lake/drop.js'
import { datasetDir, lakeRoot } from '../lake/layout.js'
import { firstRejects, rejectsDirOf } from '../lake/rejects.js'
import { groupBy } from '../platform/collections.js'
import { LagoaError } from '../platform/errors.js'
import { stagingName } from '../platform/publish.js'
import { parseTableSchema } from '../schema/user-contract.js'
import { quoteIdentifier } from '../sql/quote.js'
import { DatasetIngest } from './ingest-dataset.js'
import type { IngestedDataset, IngestOptions, IngestReport, IngestSource } from './ingest-options.js'
import { loadSettings, SETTINGS_FILE } from './ingest-settings.js'
import { type DatasetName, datasetNameOf, inputsOf, type Share, sharesOf } from './ingest-sources.js'

const PREVIEW_ROWS = 10
const SAMPLE_REJECTS = 5

const hasFailed = ({ outcomes }: IngestedDataset): boolean => outcomes.some(({ kind }) => kind === 'failed')

function checked(options: IngestOptions): IngestOptions {
  const { schema, convert, types, read, decimalMark, dateOrder } = options
  if (![undefined, ',', '.'].includes(decimalMark) || ![undefined, 'dmy', 'mdy'].includes(dateOrder)) {
    throw new LagoaError('decimalMark is "," or ".", and dateOrder is "dmy" or "mdy".', { code: 'usage' })
  }
  checkReadOptions(read ?? {})
  return {
    ...options,
    ...(options.sample && { dryRun: true, threads: 1 }),
    schema: schema && parseTableSchema(schema, 'the schema'),
    convert: convert?.length ? parseTableSchema(convert, 'the types to convert').columns : convert,
    types: types?.length ? parseTableSchema(types, 'the types').columns : undefined,
  }
}

async function previewOf({ alias }: IngestedDataset, lakeDir: string): Promise<IngestedDataset['preview']> {
  const { queryLake } = await import('../query/query.js')
  const preview: Record<string, unknown>[] = []
  for await (const { columns, rows } of queryLake(`FROM ${quoteIdentifier(alias)} LIMIT ${PREVIEW_ROWS}`, {
    lakeDir,
  })) {
    for (const row of rows) preview.push(Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])))
  }
  return preview
}

/** A dry run and a replacement are built in a lake of their own. */
async function ingestAside(
  name: DatasetName,
  lakeDir: string,
  options: IngestOptions,
  run: (lake: string) => Promise<IngestedDataset>,
): Promise<IngestedDataset> {
  const dir = datasetDir(lakeDir, name.sourceId, name.datasetId)
  const aside = options.dryRun
    ? join(options.scratchDir ?? tmpdir(), stagingName('.preview'))
    : await stagingBeside(dir)
  const built = datasetDir(aside, name.sourceId, name.datasetId)
  try {
    if (!options.replace && existsSync(join(dir, SETTINGS_FILE))) {
      mkdirSync(built, { recursive: true })
      copyFileSync(join(dir, SETTINGS_FILE), join(built, SETTINGS_FILE))
    }
    const result = await run(aside)
    if (hasFailed(result)) return result
    const examples = options.sample && { rejects: await firstRejects(rejectsDirOf(built), SAMPLE_REJECTS) }
    if (options.dryRun) return { ...result, ...examples, preview: await previewOf(result, aside) }
    await swapDataset(dir, built)
    return result
  } finally {
    await rm(aside, { recursive: true, force: true })
  }
}

/**
 * Turns files or queries into a typed dataset. Each source replaces its own earlier rows, and is skipped when it has not
 * changed. A dataset gets all of a run's sources or, if one of them or a rule fails, none.
 */
export async function ingest(sources: readonly IngestSource[], given: IngestOptions = {}): Promise<IngestReport> {
  if (sources.length === 0) throw new LagoaError('Name at least one file to ingest.', { code: 'usage' })
  const options = checked(given)
  const lakeDir = resolve(options.lakeDir ?? lakeRoot())
  const inputs = inputsOf(sources).map((input) => (options.sample ? { ...input, isSample: true } : input))
  const base = datasetNameOf(options.to, inputs)
  const saved =
    options.replace || options.inheritRead === false
      ? undefined
      : loadSettings(datasetDir(lakeDir, base.sourceId, base.datasetId))
  // A last row belongs to one file, so it does not carry over.
  const { lastRow: _, ...remembered } = saved?.read ?? {}
  const read = { ...remembered, ...JSON.parse(JSON.stringify(options.read ?? {})) }
  const shares: Share[] = []
  for (const input of inputs) shares.push(...(await sharesOf(input, read, options.scratchDir)))

  const datasets: IngestedDataset[] = []
  for (const [suffix, some] of groupBy(shares, (share) => share.suffix)) {
    const name = { ...base, datasetId: base.datasetId + suffix }
    const details = { ...options, read, severalTables: some.some(({ tables }) => tables > 1) }
    const run = (lake: string): Promise<IngestedDataset> =>
      new DatasetIngest(
        name,
        lake,
        some.map(({ input }) => input),
        details,
      ).run()
    datasets.push(await (options.replace || options.dryRun ? ingestAside(name, lakeDir, options, run) : run(lakeDir)))
  }
  return { ok: !datasets.some(hasFailed), lakeDir, dryRun: options.dryRun ?? false, datasets }
}
