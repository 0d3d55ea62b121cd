import { type BatchOptions, queryBatches } from '../sql/batches.js'
import { SqlSession } from '../sql/session.js'
import { GEOMETRY_COLUMN, geoParquetValues, QUERY_CRS } from './geo/geoparquet.js'
import type { Table } from './table.js'

export async function queryTable(
  session: SqlSession,
  sql: string,
  label: string,
  doubles?: BatchOptions['doubles'],
): Promise<Table> {
  const { columns, batches } = await queryBatches(session, sql)
  return {
    label,
    columns: columns.map(({ name, type }) => ({ header: name, type, typed: true })),
    layout: { kind: 'values', width: columns.length },
    keyValues: columns.some(({ name, type }) => name === GEOMETRY_COLUMN && type === 'binary')
      ? geoParquetValues(QUERY_CRS)
      : undefined,
    firstLine: 1,
    preamble: 0,
    sample: () => [],
    async *blocks(supply, asText) {
      for await (const { bytes, rows } of batches({ bytes: supply.blockBytes }, { asText, doubles })) {
        const memory = await supply.take(bytes.length)
        memory.set(bytes)
        yield { bytes: memory.subarray(0, bytes.length), encoding: 'utf-8', last: false, rows }
      }
    },
  }
}

/** A query's result as the one table of a source. */
export async function* openQuery(
  sql: string,
  label: string,
  doubles: BatchOptions['doubles'],
): AsyncGenerator<{ table: Table; member: undefined }> {
  const session = await SqlSession.open()
  try {
    yield { table: await queryTable(session, sql, label, doubles), member: undefined }
  } finally {
    session.close()
  }
}
