// Code that opens a table outside Lagoa, with the same rows and types as its view.

import { datasetSelectSql, openDataset } from '../../lake/index.js'
import { LagoaError, type Message, msg, verbatim } from '../../platform/index.js'
import { quoteIdentifier } from '../../tables/index.js'
import { type DeltaOverview, deltaOverviews } from '../query/delta-overview.js'
import type { LakeTable } from './tables.js'

type Snippets = Readonly<Record<'DuckDB' | 'Python' | 'R', Message>>

/** Python and R both read a JSON string as it is meant. */
const quoted = (text: string): string => JSON.stringify(text)

async function viewOf(table: LakeTable): Promise<{ sql: string; version: number | null }> {
  if (!table.delta) {
    const select = datasetSelectSql(openDataset(table.dir))
    return { sql: `CREATE OR REPLACE VIEW ${quoteIdentifier(table.view)} AS ${select};`, version: null }
  }
  const [{ sql, version, problemMessages }] = (await deltaOverviews([table])) as [DeltaOverview]
  if (!sql) throw new LagoaError(problemMessages[0] as Message, { code: 'invalid-lake' })
  return { sql, version }
}

export async function snippetsOf(table: LakeTable): Promise<Snippets> {
  const [{ sql, version }, name] = [await viewOf(table), quoteIdentifier(table.view)]
  const first = `SELECT * FROM ${name} LIMIT 10`
  const commented = (mark: string, code: string): Message =>
    version === null ? verbatim(code) : msg('explore.code-of-version', { mark, version, code })
  return {
    DuckDB: commented('--', `${sql}\n${first};`),
    Python: verbatim(
      table.delta
        ? `from deltalake import DeltaTable\n\nrows = DeltaTable(${quoted(table.dir)}).to_pyarrow_dataset()\nprint(rows.head(10))`
        : `import duckdb\n\nduckdb.sql(${quoted(sql)})\nrows = duckdb.sql(${quoted(`FROM ${name}`)})\nprint(rows.limit(10))`,
    ),
    R: commented(
      '#',
      `library(DBI)\n\ncon <- dbConnect(duckdb::duckdb())\ndbExecute(con, ${quoted(sql)})\ndbGetQuery(con, ${quoted(first)})`,
    ),
  }
}
