import { basename, dirname } from 'node:path'
import type { DuckDBAppender } from '@duckdb/node-api'
import { removeOwn } from '../../platform/files/index.js'
import type { Message } from '../../platform/index.js'
import { quoteIdentifier, quoteLiteral, SqlSession } from '../../tables/index.js'
import { sourceLine } from '../questions/reach.js'
import { piecesOf, type QueryBatch } from './query.js'
import { despiteWriters, type SessionOptions } from './query-session.js'

// The start of a result for a screen, with a copy of it to export. Run again, a query may give other rows.

export interface FirstRows extends QueryBatch {
  readonly hasMore: boolean
  /** Whether the copy has the whole result. */
  readonly isKept: boolean
  readonly source: Message
}

/** What a browser holds with ease. */
const [MOST_ROWS, MOST_CHARACTERS] = [10_000, 20e6]
/** A query that picks some rows is read to its end, up to a spreadsheet's worth. */
const [PICKS_ROWS, MOST_KEPT] = [/\b(limit|sample|tablesample|fetch\s+(first|next))\b/i, 1 << 20]

async function read(sql: string, path: string, options: SessionOptions): Promise<FirstRows> {
  const rows: QueryBatch['rows'][number][] = []
  const copy = await SqlSession.open({ threads: 1 })
  let columns: QueryBatch['columns'] = []
  let [characters, kept, hasMore] = [0, 0, false]
  let appender: DuckDBAppender | undefined
  let source = sourceLine([], 'SQL')
  try {
    removeOwn(path)
    for await (const { chunk, ...piece } of piecesOf(sql, options)) {
      columns = piece.columns
      if (!appender) {
        const parts = piece.views.flatMap(({ dir, dataset, isIdle }) =>
          dataset && !isIdle ? { name: `${basename(dirname(dir))}/${basename(dir)}`, dataset } : [],
        )
        source = sourceLine(parts, 'SQL')
        const fields = columns.map(({ type }, at) => `c${at} ${type}`)
        await copy.connection.run(`ATTACH ${quoteLiteral(path)} AS kept; CREATE TABLE kept.result (${fields})`)
        appender = await copy.connection.createAppender('result', 'main', 'kept')
      }
      for (const row of hasMore ? [] : piece.rows()) {
        characters += JSON.stringify(row).length
        hasMore = rows.length === MOST_ROWS || characters > MOST_CHARACTERS
        if (hasMore) break
        rows.push(row)
      }
      kept += chunk?.rowCount ?? 0
      if (hasMore && (kept > MOST_KEPT || !PICKS_ROWS.test(sql)))
        return { columns, rows, hasMore, source, isKept: false }
      if (chunk) appender.appendDataChunk(chunk)
    }
    return { columns, rows, hasMore, source, isKept: true }
  } finally {
    appender?.closeSync()
    copy.close()
  }
}

/** `path` is a staged name, for the copy. */
export const firstRows = (sql: string, path: string, options: SessionOptions): Promise<FirstRows> =>
  despiteWriters(sql, (usesLinks) => read(sql, path, { ...options, usesLinks }))

/** A script that gives the copy's rows, under these names. */
export const keptSql = (path: string, names: readonly string[]): string =>
  `ATTACH ${quoteLiteral(path)} AS kept (READ_ONLY);
  SELECT ${names.map((name, at) => `c${at} AS ${quoteIdentifier(name)}`)} FROM kept.result`
