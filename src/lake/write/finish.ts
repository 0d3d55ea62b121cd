// Brings a dataset to rest. It works from the footers alone, so it also completes a run that was cut short.
import { join } from 'node:path'
import type { Column } from '../../columnar/types.js'
import { groupBy } from '../../platform/collections.js'
import { type Failure, toFailure } from '../../platform/errors.js'
import { publishFile, sweepDeadOwners } from '../../platform/publish.js'
import { datasetLock, STAGING_FOLDER } from '../layout.js'
import { forgetRejects } from '../rejects.js'
import { loadSchema, SchemaBuilder, sameColumns, saveSchema } from './dataset-schema.js'
import type { DatasetRequest, DatasetUpkeep } from './dataset-work.js'
import { holdsValues, type StoredFile } from './stored-files.js'
import { Survey } from './survey.js'

async function removeDisplaced(request: DatasetRequest, dir: string): Promise<string[]> {
  const { removeHoldings } = await import('./rewrite.js')
  return datasetLock(dir, async () => {
    const leaving = new Survey(request).matching.removable(request.prune)
    for (const { file, rawKey } of leaving) forgetRejects(dir, file.partition, rawKey)
    await removeHoldings(dir, leaving, request.scratchDir)
    return [...new Set(leaving.map(({ origin, rawKey }) => origin.file ?? rawKey))].sort()
  })
}

function schemaOfFiles({ blueprint, holdings }: Survey, stored: readonly Column[] | undefined): Column[] {
  const { files } = holdings
  const builder = new SchemaBuilder(blueprint)
  builder.mentionFiles(files)
  builder.requireFiles(files)
  const { mapper, trailingNames, dir } = blueprint
  const columns = builder.build()
  const known = new Set([...[...(stored ?? []), ...mapper.fields].map(({ name }) => name), ...trailingNames])
  if (columns.every(({ name }) => known.has(name))) return columns
  for (const header of new Set(files.flatMap((file) => file.headers)))
    for (const { name } of mapper.map(header)) known.add(name)
  // The header of a file that then failed must leave no trace.
  const isReal = (file: StoredFile, name: string): boolean =>
    file.counts ? holdsValues(dir, file, name) : file.columns.some((column) => column.name === name)
  return columns.filter(({ name }) => known.has(name) || files.some((file) => isReal(file, name)))
}

/** The dataset's schema and the files that lack it, unless all is in order or only other tools have written there. */
function inspect(survey: Survey): { schema: Column[]; odd: StoredFile[] } | undefined {
  const { files } = survey.holdings
  if (!files.some((file) => file.counts)) return undefined
  const stored = loadSchema(survey.blueprint.dir)
  const schema = schemaOfFiles(survey, stored)
  const odd = [...groupBy(files, ({ columns }) => columns)]
    .filter(([columns]) => !sameColumns(columns, schema) && columns.every(({ type }) => type))
    .flatMap(([, some]) => some)
  return odd.length === 0 && stored && sameColumns(stored, schema) ? undefined : { schema, odd }
}

/** Call it under the lock: writers that each saw other files would pull the dataset to different schemas. */
async function conform(request: DatasetRequest, dir: string): Promise<Omit<DatasetUpkeep, 'removed'>> {
  const upkeep = { rewritten: [] as string[], failures: [] as Failure[] }
  const pending = inspect(new Survey(request))
  if (!pending) return upkeep
  const { schema, odd } = pending
  for (const file of odd) {
    try {
      const { stageCopy } = await import('./rewrite.js')
      const writer = await stageCopy(dir, file, { schema, scratchDir: request.scratchDir })
      await publishFile(writer.path, join(dir, file.path)).finally(() => writer.discard())
      upkeep.rewritten.push(file.path)
    } catch (error) {
      const failure = toFailure(error)
      const message = `${join(dir, file.path)} could not be given the dataset's columns: ${failure.message}`
      upkeep.failures.push({ ...failure, message })
    }
  }
  await saveSchema(dir, schema)
  return upkeep
}

export async function finishDataset(request: DatasetRequest): Promise<DatasetUpkeep> {
  let survey = new Survey(request)
  const { dir } = survey.blueprint
  const nothing: DatasetUpkeep = { rewritten: [], removed: [], failures: [] }
  if (survey.hasOtherPartitions) return nothing
  if (request.narrow) {
    const stored = loadSchema(dir)
    const isInOrder = stored && survey.holdings.files.every(({ columns }) => sameColumns(columns, stored))
    return isInOrder ? nothing : finishDataset({ ...request, narrow: false })
  }
  await sweepDeadOwners(join(dir, STAGING_FOLDER))
  const removed = survey.matching.removable(request.prune).length > 0 ? await removeDisplaced(request, dir) : []
  if (removed.length > 0) survey = new Survey(request)
  const { rewritten, failures } = inspect(survey) ? await datasetLock(dir, () => conform(request, dir)) : nothing
  return { rewritten, removed, failures: [...survey.holdings.broken.values(), ...failures] }
}
