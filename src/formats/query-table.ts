import { type BatchOptions, queryBatches } from '../sql/batches.js'
import { type SqlOptions, SqlSession } from '../sql/session.js'
import type { OpenedTable } from './open-tables.js'
import type { Table } from './table.js'

/** A query's result as the one table of a source. */
export async function* openQuery(
  sql: string,
  label: string,
  options: SqlOptions & Pick<BatchOptions, 'doubles'>,
): AsyncGenerator<OpenedTable> {
  const session = await SqlSession.open(options)
  try {
    const { columns, batches } = await queryBatches(session, sql)
    const table: Table = {
      label,
      columns: columns.map(({ name, type }) => ({ header: name, type, typed: true })),
      layout: { kind: 'values', width: columns.length },
      firstLine: 1,
      preamble: 0,
      sample: () => [],
      async *blocks(supply, asText) {
        for await (const { bytes, rows } of batches(
          { bytes: supply.blockBytes },
          { asText, doubles: options.doubles },
        )) {
          const memory = await supply.take(bytes.length)
          memory.set(bytes)
          yield { bytes: memory.subarray(0, bytes.length), encoding: 'utf-8', last: false, rows }
        }
      },
    }
    yield { table, member: undefined }
  } finally {
    session.close()
  }
}
