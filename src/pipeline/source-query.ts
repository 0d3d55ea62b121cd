import { createHash } from 'node:crypto'
import { dirname, join, resolve } from 'node:path'
import { listDatasets, listParquets } from '../lake/listing.js'
import { soleDataset } from '../lake/view-names.js'
import { identityOf } from '../lake/write/raw-stat.js'
import { suggestName } from '../platform/suggest.js'
import { reachOf } from '../query/query-reach.js'
import { mentions } from '../query/query-session.js'
import { checkOnlyReads, confinementSql } from '../query/read-only.js'
import { type OpenedView, openView, viewCatalog } from '../query/view-catalog.js'
import { quoteLiteral } from '../sql/quote.js'
import { SqlSession } from '../sql/session.js'
import { splitStatements } from '../sql/statements.js'
import type { IngestSource } from './ingest-options.js'
import type { PipelineFile } from './pipeline-file.js'
import { defaultKey } from './pipeline-format.js'

/** A file's name, or a view of DuckDB's own. */
const NOT_A_DATASET = /[./\\]|^(duckdb|pg|sqlite|pragma)_/

export interface QueryPlace {
  readonly lakeDir: string
  /** The folder of the dataset that is written. */
  readonly targetDir: string
  readonly scratchDir: string | undefined
  /** With these, it can only read, and only inside them. */
  readonly confinedTo?: readonly string[]
}

/** The query with its views and, where only the lake's Parquets decide its result, a digest of their state. */
export async function planQuery(
  sql: string,
  { yaml, pipeline }: PipelineFile,
  place: QueryPlace,
): Promise<IngestSource> {
  const mistake = (message: string, hint: string | undefined): Error =>
    yaml.error([{ path: ['source', 'sql'], message, hint }])
  const { syntaxError, tables, isRepeatable } = await reachOf(sql, place.scratchDir)
  if (syntaxError) throw mistake(`the query has a ${syntaxError}`, 'Try it with lagoa query.')
  const views = viewCatalog(place.lakeDir, listDatasets(place.lakeDir))
  const unknown = tables?.find((name) => !views.has(name) && !NOT_A_DATASET.test(name))
  if (unknown !== undefined) {
    const hint = suggestName(unknown, [...views.keys()]) ?? 'It has no datasets at all. Give another with --lake.'
    throw mistake(`the lake ${place.lakeDir} has no dataset named ${unknown}`, hint)
  }
  // A name that the query defines for itself may hide a view that it also reads.
  const used = [...views]
    .filter(([name]) => mentions(sql.toLowerCase(), name))
    .map(([name, datasets]) => ({ name, datasets, dir: soleDataset(name, datasets).dir }))
  const own = used.find(({ name, dir }) => dir === place.targetDir && (tables?.includes(name) ?? true))
  if (own) throw mistake(`the query reads ${own.name}, which it also writes`, 'Write to another layer or dataset.')
  const read: OpenedView[] = []
  const session = await SqlSession.open({ scratchDir: place.scratchDir })
  try {
    if (place.confinedTo) await checkOnlyReads(session.connection, splitStatements(sql))
    for (const { name, datasets, dir } of used)
      if (dir !== place.targetDir) read.push(await openView(session.connection, name, datasets))
  } finally {
    session.close()
  }
  const script = [
    `SET file_search_path = ${quoteLiteral(resolve(dirname(yaml.path)))};`,
    ...read.map((view) => view.sql),
    ...(place.confinedTo ? [confinementSql(place.confinedTo, read)] : []),
    sql,
  ]
  // A Delta view's SQL names its files, which never change.
  const state = read
    .filter(({ snapshot }) => !snapshot)
    .map(({ dir }) => listParquets(dir).map((path) => [path, identityOf(join(dir, path))]))
  const isDecided = isRepeatable && tables?.every((name) => views.has(name))
  const revision = isDecided ? createHash('sha256').update(JSON.stringify(state)).digest('hex') : undefined
  return { sql: script.join('\n'), key: defaultKey(pipeline), revision }
}
