// Brings a dataset to rest. It works from the footers alone, so it also completes a run that was cut short.

import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { type Failure, groupBy, msg, reworded, toFailure } from '../../platform/index.js'
import type { Column } from '../../tables/index.js'
import { storedTypeOf, typeFor } from '../../tables/index.js'
import { SCHEMA_FILE } from '../layout.js'
import type { Update } from '../plan.js'
import { DatasetState } from '../state/dataset-state.js'
import { FooterCache, type Holding, holdsValues, isForeign, recordsOf, type StoredFile } from '../state/stored-files.js'
import { commit, type OnCommit } from './commit.js'
import { foreignRows, loadSchema, SchemaBuilder, sameColumns, schemaText } from './dataset-schema.js'
import { RETENTION, trimHistory } from './history.js'
import type { Finished } from './job.js'
import { sealIfFresh } from './seal.js'

/** Takes out, in one commit, the rows that `choose` finds under the lock. Returns them. */
export function removeRows(dir: string, choose: () => readonly Holding[]): Promise<readonly Holding[]> {
  return commit(dir, async (pending) => {
    const leaving = choose()
    pending.change = randomUUID()
    await (await import('./rewrite.js')).removeHoldings(pending, leaving)
    return leaving
  })
}

function schemaOfFiles({ dataset, files }: DatasetState, stored: readonly Column[] | undefined): Column[] {
  const builder = new SchemaBuilder(dataset)
  builder.mentionFiles(files)
  builder.requireFiles(files)
  const { mapper, trailingNames } = dataset
  // Another ingest may have added files since this one chose the types.
  const columns = builder.build().map(({ name, type }) => ({
    name,
    type: dataset.isInferred(name) ? storedTypeOf(typeFor(name, recordsOf(files, name))) : type,
  }))
  const known = new Set([...[...(stored ?? []), ...mapper.fields].map(({ name }) => name), ...trailingNames])
  if (columns.every(({ name }) => known.has(name))) return columns
  for (const header of new Set(files.flatMap((file) => file.headers)))
    for (const { name, textName = name } of mapper.map(header)) known.add(name).add(textName)
  // The header of a file that then failed must leave no trace.
  const isReal = (file: StoredFile, name: string): boolean =>
    file.counts ? holdsValues(file, name) : file.columns.some((column) => column.name === name)
  return columns.filter(({ name }) => known.has(name) || files.some((file) => isReal(file, name)))
}

/** The dataset's schema and the files that lack it, unless all is in order or only other tools have written there. */
function inspect(state: DatasetState): { schema: Column[]; odd: StoredFile[] } | undefined {
  if (!state.files.some((file) => file.counts)) return undefined
  const stored = loadSchema(state.dataset.dir)
  const schema = schemaOfFiles(state, stored)
  const odd = [...groupBy(state.files, ({ columns }) => columns)]
    .filter(([columns]) => !sameColumns(columns, schema) && columns.every(({ type }) => type))
    .flatMap(([, some]) => some)
  return odd.length === 0 && stored && sameColumns(stored, schema) ? undefined : { schema, odd }
}

/** A commit for each file, so that a large dataset needs no room for two of itself. No count or value changes. */
async function conform(update: Update, state: DatasetState, rewritten: string[]): Promise<Failure[]> {
  const { dir } = state.dataset
  const failures = new Map<string, Failure>()
  // Until all is in order under the lock, since writers that each saw other files would pull it to different schemas.
  for (let due = inspect(state); due; ) {
    const { schema, odd } = due
    for (const file of odd.filter(({ path }) => !failures.has(path))) {
      await commit(dir, async (pending) => {
        if (FooterCache.of(dir).read([file.path]).files[0]?.identity !== file.identity) return
        await (await import('./rewrite.js')).rewrite(pending, file, { schema })
      }).then(
        () => rewritten.push(file.path),
        (error: unknown) => {
          const failure = toFailure(error)
          const message = msg('write.not-conformed', { path: file.location, cause: failure })
          failures.set(file.path, reworded(failure, message))
        },
      )
    }
    due = await commit(dir, async (pending) => {
      const now = new DatasetState(update)
      const left = inspect(now)
      if (left?.odd.some(({ path }) => !failures.has(path))) return left
      for (const { kind } of now.files) pending.keep(RETENTION[kind])
      if (left) await pending.write(SCHEMA_FILE, schemaText(left.schema))
      return undefined
    })
  }
  return [...failures.values()]
}

export async function finishUpdate(given: Update, onCommit?: OnCommit): Promise<Finished> {
  const update = { ...given, replace: false }
  let state = new DatasetState(update)
  const { dataset, holdings } = state
  const done = { rewritten: [] as string[], removed: [] as string[], failures: [] }
  if (state.hasOtherPartitions || (state.isLeftAlone && !update.prune)) return done
  if (update.inputs.some(({ kind }) => kind === 'query') && existsSync(dataset.dir)) await trimHistory(dataset.dir)
  if (update.narrow) {
    const stored = loadSchema(dataset.dir)
    const isInOrder = stored && holdings.files.every(({ columns }) => sameColumns(columns, stored))
    return isInOrder ? done : finishUpdate({ ...update, narrow: false })
  }
  if (onCommit && state.descriptor) await commit(dataset.dir, onCommit)
  if (state.matching.removable(update.prune).length > 0) {
    const choose = (): Holding[] => new DatasetState(update).matching.removable(update.prune)
    const gone = await removeRows(dataset.dir, choose)
    done.removed = [...new Set(gone.map(({ origin, rawKey }) => origin.file ?? rawKey))].sort()
    state = new DatasetState(update)
  }
  const foreign = update.shared || state.isForeign ? [] : [...state.matching.unplanned].filter(isForeign)
  const failures = [
    ...state.holdings.broken.values(),
    ...foreign.map((holding) => toFailure(foreignRows(dataset, holding))),
    ...(await conform(update, state, done.rewritten)),
  ]
  if (failures.length === 0 && update.rawIdentity)
    sealIfFresh(new DatasetState({ ...update, reconvert: false, rehash: false }))
  return { ...done, failures }
}
