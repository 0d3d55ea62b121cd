// Code that opens a table outside Lagoa, with the same rows and types as its view.

import { datasetSelectSql, openDataset } from '../../lake/views.js'
import { LagoaError } from '../../platform/errors.js'
import type { Message } from '../../platform/messages/message.js'
import { quoteIdentifier } from '../../tables/sql/quote.js'
import { type DeltaOverview, deltaOverviews } from '../query/delta-overview.js'
import type { LakeTable } from './tables.js'

export type Snippets = Readonly<Record<'DuckDB' | 'Python' | 'R', string>>

/** Python and R both read a JSON string as it is meant. */
const quoted = (text: string): string => JSON.stringify(text)

async function viewSqlOf(table: LakeTable): Promise<string> {
  if (!table.delta)
    return `CREATE OR REPLACE VIEW ${quoteIdentifier(table.view)} AS ${datasetSelectSql(openDataset(table.dir))};`
  const [{ sql, version, problemMessages }] = (await deltaOverviews([table])) as [DeltaOverview]
  if (!sql) throw new LagoaError(problemMessages[0] as Message, { code: 'invalid-lake' })
  return `-- The files of version ${version}\n${sql}`
}

export async function snippetsOf(table: LakeTable): Promise<Snippets> {
  const [sql, name] = [await viewSqlOf(table), quoteIdentifier(table.view)]
  const first = `SELECT * FROM ${name} LIMIT 10`
  return {
    DuckDB: `${sql}\n${first};`,
    Python: table.delta
      ? `from deltalake import DeltaTable\n\nrows = DeltaTable(${quoted(table.dir)}).to_pyarrow_dataset()\nprint(rows.head(10))`
      : `import duckdb\n\nduckdb.sql(${quoted(sql)})\nrows = duckdb.sql(${quoted(`FROM ${name}`)})\nprint(rows.limit(10))`,
    R: `library(DBI)\n\ncon <- dbConnect(duckdb::duckdb())\ndbExecute(con, ${quoted(sql)})\ndbGetQuery(con, ${quoted(first)})`,
  }
}
