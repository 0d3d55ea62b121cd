// Brings a dataset to rest. It works from the footers alone, so it also completes a run that was cut short.
import { join } from 'node:path'
import type { Column } from '../../columnar/types.js'
import { type Failure, toFailure } from '../../platform/errors.js'
import { publishFile, sweepDeadOwners } from '../../platform/publish.js'
import { datasetLock, STAGING_FOLDER } from '../layout.js'
import { forgetRejects } from '../rejects.js'
import { loadSchema, SchemaBuilder, sameColumns, saveSchema } from './dataset-schema.js'
import type { DatasetRequest, DatasetUpkeep } from './dataset-work.js'
import { holdsValues, identityOf, type StoredFile } from './stored-files.js'
import { Survey } from './survey.js'

async function removeDisplaced(request: DatasetRequest, dir: string): Promise<string[]> {
  const { removeHoldings } = await import('./rewrite.js')
  return datasetLock(dir, async () => {
    const leaving = new Survey(request).matching.removable(request.prune)
    await removeHoldings(dir, leaving, request.scratchDir)
    for (const { file, rawKey } of leaving) forgetRejects(dir, file.partition, rawKey)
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

/** Returns false if another writer replaced the file first. That writer's own finish then sees to it. */
async function conform(
  dir: string,
  file: StoredFile,
  schema: readonly Column[],
  scratchDir: string | undefined,
): Promise<boolean> {
  const { stageCopy } = await import('./rewrite.js')
  const path = join(dir, file.path)
  const isUnchanged = (): boolean => identityOf(path) === file.identity
  const writer = await stageCopy(dir, file, { schema, scratchDir }).catch((error: unknown) => {
    if (isUnchanged()) throw error
  })
  if (!writer) return false
  return datasetLock(dir, async () => {
    if (!isUnchanged()) return false
    await publishFile(writer.path, path)
    return true
  }).finally(() => writer.discard())
}

export async function finishDataset(request: DatasetRequest): Promise<DatasetUpkeep> {
  let survey = new Survey(request)
  const { dir } = survey.blueprint
  const upkeep = { rewritten: [] as string[], removed: [] as string[], failures: [] as Failure[] }
  if (survey.hasOtherPartitions) return upkeep
  const stored = loadSchema(dir)
  if (request.narrow) {
    const isInOrder = stored && survey.holdings.files.every(({ columns }) => sameColumns(columns, stored))
    return isInOrder ? upkeep : finishDataset({ ...request, narrow: false })
  }
  await sweepDeadOwners(join(dir, STAGING_FOLDER))
  if (survey.matching.removable(request.prune).length > 0) {
    upkeep.removed = await removeDisplaced(request, dir)
    survey = new Survey(request)
  }
  const { files, broken } = survey.holdings
  upkeep.failures.push(...broken.values())
  // A dataset that only other tools have written stays as they left it.
  if (!files.some((file) => file.counts)) return upkeep

  const schema = schemaOfFiles(survey, stored)
  const odd = new Set(
    [...new Set(files.map(({ columns }) => columns))].filter((columns) => !sameColumns(columns, schema)),
  )
  for (const file of files.filter(({ columns }) => odd.has(columns) && columns.every(({ type }) => type))) {
    try {
      if (await conform(dir, file, schema, request.scratchDir)) upkeep.rewritten.push(file.path)
    } catch (error) {
      upkeep.failures.push(toFailure(error))
    }
  }
  if (!stored || !sameColumns(stored, schema)) await saveSchema(dir, schema)
  return upkeep
}
