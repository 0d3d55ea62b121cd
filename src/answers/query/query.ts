import type { DuckDBDataChunk, DuckDBValueConverter } from '@duckdb/node-api'
import { errorOf, loadPackage } from '../../platform/index.js'
import {
  exactValues,
  GEO_KEY,
  geoParquetValues,
  QUERY_CRS,
  type QueryValue,
  quoteIdentifier,
  quoteLiteral,
  readFooter,
} from '../../tables/index.js'
import { boundValues } from './parameters.js'
import { despiteWriters, mayRunAgain, type QueryOptions, QuerySession, type SessionOptions } from './query-session.js'
import type { OpenedView } from './view-catalog.js'

const MOST_GATHERED = 2_000_000

export interface QueryColumn {
  /** Unique in its result: a second `a` is `a:1`. */
  readonly name: string
  /** As DuckDB spells it: `BIGINT`, `DECIMAL(20,2)`. */
  readonly type: string
}

export interface QueryBatch {
  readonly columns: readonly QueryColumn[]
  /** Integers are numbers while they are safe and strings beyond that. Decimals and ISO 8601 dates are strings. */
  readonly rows: readonly (readonly QueryValue[])[]
}

export const isGeometry = ({ name, type }: QueryColumn): boolean =>
  type === 'BLOB' && /^(geom|geometry|geometria)$|wkb$/i.test(name)

/** Rows as DuckDB holds them. An empty result has one piece, with no chunk. */
export interface Piece extends Pick<QueryBatch, 'columns'> {
  readonly chunk?: DuckDBDataChunk
  readonly views: readonly OpenedView[]
  rows(): QueryBatch['rows']
}

/** By column, since the binding's own rows cost calls into DuckDB for each. */
function rowsIn(chunk: DuckDBDataChunk, convert: DuckDBValueConverter<QueryValue>): QueryValue[][] {
  const columns = chunk.convertColumns(convert)
  return Array.from({ length: chunk.rowCount }, (_, row) => columns.map((values) => values[row] ?? null))
}

export async function* piecesOf(sql: string, options: SessionOptions): AsyncGenerator<Piece> {
  const duckdb = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
  const convert = exactValues(duckdb)
  const query = await QuerySession.open(sql, options)
  const { connection, lastStatement } = query
  try {
    const values = await query.run(() => boundValues(connection, lastStatement, options))
    const result = await query.run(() => connection.stream(lastStatement, values))
    const columns = result
      .deduplicatedColumnNames()
      .map((name, index) => ({ name, type: String(result.columnType(index)) }))
    const isSelect = result.statementType === duckdb.StatementType.SELECT
    let isEmpty = true
    for (;;) {
      const chunk = await query.run(() => result.fetchChunk())
      if (!chunk?.rowCount) break
      if (isEmpty) query.checkSteady()
      isEmpty = false
      yield { columns, views: query.views, chunk, rows: () => rowsIn(chunk, convert) }
    }
    // The binding ends a stream that fails as if it were whole, and keeps the cause. Only a second run can tell it.
    if (result.returnType === duckdb.ResultReturnType.INVALID) {
      if (isSelect) await query.run(() => connection.run(`EXPLAIN ANALYZE ${lastStatement}`, values))
      query.checkSteady()
      throw errorOf('query-failed', 'query.failed-late')
    }
    query.checkSteady()
    if (isEmpty) yield { columns, views: query.views, rows: () => [] }
  } finally {
    query.close()
  }
}

async function* batchesOf(sql: string, options: SessionOptions): AsyncGenerator<QueryBatch> {
  for await (const { columns, rows } of piecesOf(sql, options)) yield { columns, rows: rows() }
}

/**
 * Runs SQL in which each dataset is a view, under its alias and under `<source>_<dataset>`. The rows of the last
 * statement come in batches as DuckDB makes them; a result without rows is one empty batch.
 */
export async function* queryLake(sql: string, options: QueryOptions = {}): AsyncGenerator<QueryBatch> {
  let hasRows = false
  try {
    for await (const batch of batchesOf(sql, options)) {
      hasRows = true
      yield batch
    }
  } catch (error) {
    if (hasRows || !mayRunAgain(sql, error)) throw error
    yield* batchesOf(sql, { ...options, usesLinks: true })
  }
}

/** For a result that is known to be small. */
export async function allRows(sql: string, options: SessionOptions): Promise<QueryValue[][]> {
  const rows: QueryValue[][] = []
  for await (const batch of queryLake(sql, options)) {
    if (rows.push(...(batch.rows as QueryValue[][])) > MOST_GATHERED)
      throw errorOf('limit-exceeded', 'tab.too-large', { most: MOST_GATHERED })
  }
  return rows
}

/** Writes the result to `path`, which the caller stages, and returns how many rows it has. */
export const copyQueryToParquet = (sql: string, path: string, options: QueryOptions): Promise<number> =>
  despiteWriters(sql, (usesLinks) => copyOnce(sql, path, { ...options, usesLinks }))

async function copyOnce(sql: string, path: string, options: SessionOptions): Promise<number> {
  const query = await QuerySession.open(sql, { ...options, output: path })
  const { connection, lastStatement } = query
  try {
    return await query.run(async () => {
      const values = await boundValues(connection, lastStatement, options)
      const described = await connection.runAndReadAll(`DESCRIBE FROM (${lastStatement})`, values)
      // DuckDB would store a sum of integers, which has 128 bits, as a double.
      const casts = described
        .getRows()
        .filter(([, type]) => type === 'HUGEINT' || type === 'UHUGEINT')
        .map(([name]) => quoteIdentifier(String(name)))
        .map((name) => `CAST(${name} AS DECIMAL(38, 0)) AS ${name}`)
      const select = `SELECT *${casts.length > 0 ? ` REPLACE (${casts.join(', ')})` : ''} FROM (${lastStatement})`
      const shape = described
        .getRows()
        .map(([name, type]) => ({ name: String(name), type: String(type) }))
        .find(isGeometry)
      const geo = shape
        ? `, KV_METADATA {${GEO_KEY}: ${quoteLiteral(geoParquetValues(QUERY_CRS, shape.name)[GEO_KEY] as string)}}`
        : ''
      const format = `FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false${geo}`
      await connection.run(`COPY (${select}) TO ${quoteLiteral(path)} (${format})`, values)
      query.checkSteady()
      return readFooter(path).rows
    })
  } finally {
    query.close()
  }
}
