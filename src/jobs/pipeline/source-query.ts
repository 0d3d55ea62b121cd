import { createHash } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import {
  checkOnlyReads,
  confinementSql,
  datasetView,
  describeSqlError,
  FilesChanged,
  isBeingWritten,
  MAY_ADD_UP,
  MAY_NAME_READY_VIEW,
  mentions,
  NOT_A_DATASET,
  type OpenedView,
  openView,
  reachOf,
  shortNames,
  viewCatalog,
  withoutOrigins,
} from '../../answers/index.js'
import { type DatasetLocation, listDatasets, soleDataset, stateDir } from '../../lake/index.js'
import { discardStaged, stagingName, sweepDeadOwners } from '../../platform/files/index.js'
import { errorOf, LagoaError, type Message, messageOf, mistakeAt, msg, suggest, VERSION } from '../../platform/index.js'
import { quoteLiteral, SqlSession, splitStatements } from '../../tables/index.js'
import type { IngestSource } from '../ingest/index.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey } from './pipeline-format.js'

export interface QueryPlace {
  readonly lakeDir: string
  /** The folder of the dataset that is written. */
  readonly targetDir: string
  readonly dryRun: boolean | undefined
  /** With these, it can only read, and only inside them. */
  readonly confinedTo?: readonly string[]
}

/** Gives `use` the query with its views and, where only the lake's Parquets decide its result, a digest of their state. */
export async function withQuery<Result>(
  sql: string,
  { yaml, pipeline }: PipelineFile,
  place: QueryPlace,
  use: (source: IngestSource) => Promise<Result>,
): Promise<Result> {
  const mistake = (text: Message, hint: Message): Error => yaml.error([mistakeAt(['source', 'sql'], text, hint)])
  const { syntaxError, tables, isRepeatable } = await reachOf(sql)
  if (syntaxError) throw mistake(describeSqlError(`Parser Error: ${syntaxError}`), msg('pipeline.try-query'))
  const datasets = listDatasets(place.lakeDir)
  const views = viewCatalog(place.lakeDir, datasets)
  const others = new Map([...views].map(([name, all]) => [name, all.filter(({ dir }) => dir !== place.targetDir)]))
  const parser = await SqlSession.open()
  const short = await shortNames(parser.connection, others, splitStatements(sql)).finally(() => parser.close())
  // An id of several datasets is a mistake only where it is surely read.
  for (const [name, targets] of short) if (targets.length === 1 || tables?.includes(name)) views.set(name, targets)
  const unknown = tables?.find((name) => !views.has(name) && !NOT_A_DATASET.test(name))
  if (unknown !== undefined) {
    const hint = suggest(unknown, [...views.keys()]) ?? msg('pipeline.empty-lake')
    throw mistake(msg('pipeline.no-dataset', { lake: place.lakeDir, name: unknown }), hint)
  }
  // A name that the query defines for itself may hide a view that it also reads.
  const used = [...views]
    .filter(([name]) => mentions(sql.toLowerCase(), name))
    .map(([name, datasets]) => ({ name, datasets, dir: soleDataset(name, datasets).dir }))
  const own = used.find(({ name, dir }) => dir === place.targetDir && (tables?.includes(name) ?? true))
  if (own) throw mistake(msg('pipeline.reads-own', { name: own.name }), msg('pipeline.write-elsewhere'))
  const [read, notices] = [[] as OpenedView[], [] as Message[]]
  const linksDir = join(stateDir(place.lakeDir), stagingName('.links'))
  const searchPath = `SET file_search_path = ${quoteLiteral(resolve(dirname(yaml.path)))};`
  const setup = (): string =>
    [
      searchPath,
      ...read.map((view) => view.sql),
      ...(place.confinedTo ? [confinementSql(place.confinedTo, read)] : []),
    ].join('\n')
  let script = sql
  try {
    const session = await SqlSession.open()
    try {
      if (place.confinedTo) await checkOnlyReads(session.connection, splitStatements(sql))
      for (const [at, { name, datasets, dir }] of used.entries()) {
        // The query runs more than once, and must find the same files each time.
        const needsLinks = !place.dryRun || isBeingWritten(place.lakeDir, dir)
        if (needsLinks) await sweepDeadOwners(stateDir(place.lakeDir))
        if (dir !== place.targetDir)
          read.push(
            await openView(
              session.connection,
              name,
              datasets,
              needsLinks ? join(linksDir, String(at)) : undefined,
              sql,
            ),
          )
      }
      const { checkSnapshots } = await import('../../answers/views/snapshots.js')
      notices.push(...(await checkSnapshots(session.connection, splitStatements(sql), read)))
      if (MAY_NAME_READY_VIEW.test(sql)) {
        const open = ({ dir, sourceId, datasetId }: DatasetLocation): OpenedView => {
          const needsLinks = !place.dryRun || isBeingWritten(place.lakeDir, dir)
          return {
            name: '',
            dir,
            ...datasetView(dir, '', needsLinks ? join(linksDir, sourceId, datasetId) : undefined, ''),
          }
        }
        const statements = splitStatements(sql)
        const request = { lakeDir: place.lakeDir, datasets, statements, open, isAlone: read.length === 0 }
        const ready = await (await import('../../answers/views/ready-views.js')).readyViews(session.connection, request)
        const trial = [...read.map((view) => view.sql), ready.sql, `DESCRIBE ${statements.at(-1)}`]
        const lacking = await session.connection.run(trial.join('\n')).then(
          () => undefined,
          (error) => ready.explain(messageOf(error)),
        )
        if (lacking) throw lacking
        notices.push(...ready.notices)
        read.push(...ready.views, {
          name: 'br',
          dir: place.lakeDir,
          sql: ready.sql,
          state: VERSION,
          hasChanged: () => false,
        })
      }
      const hasOrigins = read.some(({ origins }) => origins?.length)
      if (hasOrigins || MAY_ADD_UP.test(sql)) {
        const { checkSums } = await import('../../answers/sums/check.js')
        await session.connection.run(setup())
        const found = await checkSums(session.connection, splitStatements(sql), read).catch((error: unknown) => {
          throw error instanceof LagoaError
            ? error
            : errorOf('query-failed', 'sql.query-failed', { cause: messageOf(error) })
        })
        notices.push(...found)
      }
      if (hasOrigins) script = (await withoutOrigins(session.connection, splitStatements(sql), read)).join(';\n')
    } finally {
      session.close()
    }
    const check = (): void => {
      const changed = read.find((view) => view.hasChanged())
      if (changed) throw new FilesChanged(changed.name)
    }
    // A Delta view's SQL names its files, which never change.
    const state = JSON.stringify(read.map((view) => [view.name, view.state ?? view.sql]))
    const isDecided = isRepeatable && tables?.every((name) => views.has(name) || name.startsWith('br.'))
    const revision = isDecided ? createHash('sha256').update(state).digest('hex') : undefined
    return await use({
      sql: script,
      key: defaultKey(pipeline),
      revision,
      views: { sql: `${setup()}\n`, check, notices },
    })
  } finally {
    discardStaged(linksDir)
  }
}
