import {
  listLog,
  loadSnapshot,
  type Origin,
  type PostgresRows,
  sqlType,
  Work,
  withPostgresSource,
} from '../../lake/delta/index.js'
import { type Message, msg } from '../../platform/index.js'
import { normalizeHeader, quoteIdentifier, type SchemaColumn } from '../../tables/index.js'
import type { PipelineFile } from './pipeline-file.js'
import type { PostgresSource } from './pipeline-format.js'
import { type Environment, Variables } from './variables.js'

export function postgresRowsOf(
  { postgres, table, query }: PostgresSource,
  { yaml }: PipelineFile,
  env: Environment,
): PostgresRows {
  const [variables, path] = [new Variables(env), ['source', 'postgres']]
  const from = variables.expandUrl(postgres, path)
  if (!/^postgres(ql)?:\/\//i.test(from))
    variables.refuse(path, msg('pipeline.not-postgres'), msg('pipeline.start-postgres'))
  variables.throwMistakes(yaml)
  return { from, table, query }
}

/** Fetches one snapshot into scratch space, and gives `use` the SQL that reads it there. Arrays become JSON text. */
export function withFetchedRows<Result>(
  rows: PostgresRows & {
    readonly limit?: number
    readonly tableDir?: string
    readonly declared: readonly SchemaColumn[]
  },
  use: (sql: string, warnings: readonly Message[], origin: Origin) => Promise<Result>,
): Promise<Result> {
  return Work.during({}, async (work) => {
    const held =
      rows.tableDir && listLog(rows.tableDir).latest >= 0
        ? await loadSnapshot(work.connection, rows.tableDir)
        : undefined
    // A number that is to be text keeps PostgreSQL's spelling, and gains no decimals on the way.
    const textNames = rows.declared.flatMap(({ name, header, target_type }) =>
      target_type === 'TEXT' ? [name, header ?? name] : [],
    )
    const wanted = new Set(textNames.map(normalizeHeader))
    const isWantedAsText = (name: string): boolean => wanted.has(normalizeHeader(name))
    const texts = held?.fields.filter(({ type }) => type === 'string') ?? []
    // A dataset's rows are not written by DuckDB.
    const reading = { ...rows, isWantedAsText, largestRow: rows.tableDir ? undefined : Infinity }
    const fetched = await withPostgresSource(work, reading, texts, async (source, origin) => {
      // By position, since the source's names may repeat.
      const fields = source.fields.map((field, at) => ({ ...field, name: `c${at}` }))
      const parts = [`SELECT ${fields.map(({ name, type }) => `NULL::${sqlType(type)} AS ${name}`)}, '' WHERE false`]
      for await (const segment of source.segments({ fields, keys: [], partitions: [] })) parts.push(segment.sql)
      const columns = source.fields.map(
        ({ name, type }, at) =>
          `${typeof type === 'string' ? `c${at}` : `to_json(c${at})::VARCHAR`} AS ${quoteIdentifier(name)}`,
      )
      return [`SELECT ${columns} FROM (${parts.join(' UNION ALL ')})`, source.warningMessages, origin] as const
    })
    return use(...fetched)
  })
}
