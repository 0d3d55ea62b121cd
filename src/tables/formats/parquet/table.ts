// A Parquet file as a table of typed columns, read by DuckDB.

import { open } from 'node:fs/promises'
import type { DuckDBConnection } from '@duckdb/node-api'
import { DAMAGED_FILE_HINT, errorOf, LagoaError, messageOf, msg } from '../../../platform/index.js'
import { MAX_PRECISION } from '../../columnar/types.js'
import { quoteGlobFreePath, quoteIdentifier } from '../../sql/quote.js'
import { SqlSession } from '../../sql/session.js'
import type { ByteStream } from '../byte-stream.js'
import { truncatedFile } from '../damaged.js'
import { GEO_KEY, GEOMETRY_COLUMN } from '../geo/geoparquet.js'
import type { LocalFile } from '../local-file.js'
import { queryTable } from '../query-table.js'
import type { Doubt, Table } from '../table.js'

const MAGIC = 'PAR1'

async function endsWithMagic(path: string): Promise<boolean> {
  const file = await open(path)
  try {
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, Math.max(4, (await file.stat()).size - 4))
    return buffer.toString('latin1') === MAGIC
  } finally {
    await file.close()
  }
}

/** SQL for a column in a type that a lake stores. */
function storable(column: string, type: string): string {
  if (/^(STRUCT|MAP|UNION|VARIANT)|\]$/.test(type)) return `to_json(${column})`
  if (type.startsWith('GEOMETRY')) return `st_aswkb(${column})`
  return /^(INTERVAL|TIME WITH TIME ZONE|BIT|"?NULL"?)$/.test(type) ? `CAST(${column} AS VARCHAR)` : column
}

async function textRows(connection: DuckDBConnection, sql: string): Promise<string[][]> {
  return (await connection.runAndReadAll(sql)).getRows().map((row) => row.map(String))
}

/** DuckDB rounds two types as it reads them, and says nothing. */
async function checkPrecision(connection: DuckDBConnection, file: string, label: string): Promise<Doubt[]> {
  const namesWhere = async (condition: string): Promise<string[]> =>
    (await textRows(connection, `SELECT name FROM parquet_schema(${file}) WHERE ${condition}`)).flat()
  const [wide] = await namesWhere(`precision > ${MAX_PRECISION}`)
  if (wide !== undefined)
    throw errorOf('unsupported-format', 'parquet.wide-decimal', { label, column: wide, most: MAX_PRECISION })
  const fine = await namesWhere(`type = 'INT96' OR logical_type LIKE 'TimestampType(isAdjustedToUTC=1%NANOS=Nano%'`)
  return fine.length > 0 ? [{ kind: 'doubtful-shape', ...msg('parquet.nanoseconds', { label, columns: fine }) }] : []
}

export async function openParquet(source: ByteStream, context: { label: string; file: LocalFile }): Promise<Table> {
  const { label } = context
  const { path } = await context.file.onDisk(source)
  if (!(await endsWithMagic(path))) throw truncatedFile(msg('parquet.cut', { label }))
  const unreadable = (cause: unknown): unknown => {
    if (cause instanceof LagoaError && cause.code !== 'query-failed') return cause
    const isInexact = cause instanceof LagoaError && cause.id === 'sql.inexact-value'
    // The query is ours, so only what DuckDB said of the file is of use.
    const said = cause instanceof LagoaError && !isInexact ? (cause.cause ?? cause) : cause
    const reason = said instanceof LagoaError ? said : messageOf(said).replace(/\n.*/s, '')
    const isUnsupported =
      /unsupported|only supported|not supported|not implemented/i.test(messageOf(said)) &&
      /codec|encoding/i.test(messageOf(said))
    return new LagoaError(msg('parquet.unreadable', { label, reason }), {
      code: isInexact || isUnsupported ? 'unsupported-format' : 'corrupt-source',
      hint: isInexact
        ? msg('parquet.inexact-hint')
        : isUnsupported
          ? msg('parquet.unsupported-hint')
          : DAMAGED_FILE_HINT,
      cause,
    })
  }
  const session = await SqlSession.open()
  context.file.onRelease(() => session.close())
  const { connection } = session
  const file = quoteGlobFreePath(path)
  // The folders above a file are not its columns.
  const scan = `read_parquet(${file}, hive_partitioning = false)`
  try {
    await connection.run('SET enable_geoparquet_conversion = false')
    const doubts = await checkPrecision(connection, file, label)
    const columns = (await textRows(connection, `DESCRIBE FROM ${scan}`)).map(
      ([name = '', type = ''], at) => `${storable(`#${at + 1}`, type)} AS ${quoteIdentifier(name)}`,
    )
    const [[geo] = []] = await textRows(
      connection,
      `SELECT decode(value) FROM parquet_kv_metadata(${file}) WHERE key = 'geo'`,
    )
    const table = await queryTable(session, `SELECT ${columns.join(', ')} FROM ${scan}`, label)
    if (geo !== undefined && !table.columns.some(({ header }) => header === GEOMETRY_COLUMN)) {
      doubts.push({ kind: 'doubtful-crs', ...msg('parquet.plain-geometry', { label, column: GEOMETRY_COLUMN }) })
    }
    return {
      ...table,
      detected: { format: 'parquet' },
      keyValues: geo === undefined ? undefined : { [GEO_KEY]: geo },
      doubts: () => doubts,
      async *blocks(supply, asText) {
        try {
          yield* table.blocks(supply, asText)
        } catch (cause) {
          throw cause instanceof LagoaError ? unreadable(cause) : cause
        }
      },
    }
  } catch (cause) {
    throw unreadable(cause)
  }
}
