// A query's result as rows of cells that the kernel can take.
import type * as DuckDB from '@duckdb/node-api'
import { physicalLayout } from '../columnar/parquet-schema.js'
import type { Column, ColumnType } from '../columnar/types.js'
import { LagoaError, messageOf } from '../platform/errors.js'
import type { SqlSession } from './session.js'

/** Rows of cells, each a 32-bit length (-1 for null) and then the Parquet value or, where asked for, UTF-8. */
export interface Batch {
  readonly bytes: Buffer
  readonly rows: number
}

/** A batch ends when it reaches either. */
export interface BatchSize {
  readonly bytes: number
  readonly rows?: number
}

export interface QueryBatches {
  readonly columns: readonly Column[]
  /** Each batch is valid until the next is asked for. */
  batches(size: BatchSize, asText?: ReadonlySet<number>): AsyncGenerator<Batch>
}

const MAX_BATCH_ROWS = 1 << 17

const TYPES: Readonly<Record<string, ColumnType>> = {
  BOOLEAN: 'boolean',
  TINYINT: 'int8',
  SMALLINT: 'int16',
  INTEGER: 'int32',
  BIGINT: 'int64',
  UTINYINT: 'uint8',
  USMALLINT: 'uint16',
  UINTEGER: 'uint32',
  UBIGINT: 'uint64',
  HUGEINT: 'decimal(38,0)',
  FLOAT: 'float',
  DOUBLE: 'double',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
  TIMESTAMP_S: 'timestamp',
  TIMESTAMP_MS: 'timestamp',
  'TIMESTAMP WITH TIME ZONE': 'timestamptz',
  VARCHAR: 'text',
  UUID: 'text',
  BLOB: 'binary',
}

/** DuckDB's name for a column type. */
export function sqlTypeOf(type: ColumnType): string {
  return type.startsWith('decimal') ? type : (Object.keys(TYPES).find((name) => TYPES[name] === type) as string)
}

function columnType(name: string, type: DuckDB.DuckDBType): ColumnType {
  const sql = type.toString()
  if ('scale' in type) return `decimal(${type.width},${type.scale})`
  const known = TYPES[sql] ?? (/^(ENUM\(.*\)|JSON)$/s.test(sql) ? 'text' : undefined)
  if (known) return known
  throw new LagoaError(`The column ${name} has the type ${sql}, which a lake does not store`, {
    code: 'unsupported-format',
    hint: 'Cast it in the query: to VARCHAR, to TIMESTAMP, or with to_json().',
  })
}

type Value = Exclude<DuckDB.DuckDBValue, null>

/** The integer that Parquet stores for a date, a time, a timestamp or a decimal. */
function storedInteger(value: Value): bigint {
  if (typeof value !== 'object') return BigInt(value)
  if ('seconds' in value) return value.seconds * 1_000_000n
  if ('millis' in value) return value.millis * 1000n
  if ('micros' in value) return value.micros
  return 'days' in value ? BigInt(value.days) : (value as DuckDB.DuckDBDecimalValue).value
}

class CellBuffer {
  bytes: Buffer = Buffer.allocUnsafe(1 << 16)
  length = 0

  /** Writes a cell's length and returns where its bytes go. */
  begin(size: number): number {
    const end = this.length + 4 + Math.max(size, 0)
    if (end > this.bytes.length) this.bytes = Buffer.concat([this.bytes.subarray(0, this.length)], 2 * end)
    const start = this.bytes.writeInt32LE(size, this.length)
    this.length = end
    return start
  }

  text(value: string): void {
    const start = this.begin(Buffer.byteLength(value))
    this.bytes.write(value, start)
  }
}

function cellWriter({ name, type }: Column, asText: boolean, cells: CellBuffer): (value: Value) => void {
  if (asText || type === 'text') return (value) => cells.text(String(value))
  const fixed = (size: number, write: (value: Value, at: number) => unknown) => (value: Value) =>
    write(value, cells.begin(size))
  if (type === 'binary') {
    return (value) => {
      const { bytes } = value as DuckDB.DuckDBBlobValue
      const start = cells.begin(bytes.length)
      cells.bytes.set(bytes, start)
    }
  }
  if (type === 'boolean') return fixed(1, (value, at) => cells.bytes.writeUInt8(Number(value), at))
  if (type === 'float') return fixed(4, (value, at) => cells.bytes.writeFloatLE(value as number, at))
  if (type === 'double') return fixed(8, (value, at) => cells.bytes.writeDoubleLE(value as number, at))
  const { width } = physicalLayout(type)
  if (width === 4) return fixed(4, (value, at) => cells.bytes.writeInt32LE(Number(storedInteger(value)) | 0, at))
  if (width === 8)
    return fixed(8, (value, at) => cells.bytes.writeBigInt64LE(BigInt.asIntN(64, storedInteger(value)), at))
  const limit = 10n ** 38n
  return fixed(16, (value, at) => {
    const integer = storedInteger(value)
    if (integer >= limit || integer <= -limit) {
      throw new LagoaError(`The column ${name} holds ${integer}, which has more than 38 digits`, {
        code: 'limit-exceeded',
      })
    }
    cells.bytes.writeBigInt64BE(integer >> 64n, at)
    cells.bytes.writeBigUInt64BE(BigInt.asUintN(64, integer), at + 8)
  })
}

function queryFailed(cause: unknown): never {
  throw new LagoaError(`The query failed: ${messageOf(cause)}`, { code: 'query-failed', cause })
}

async function* batchesOf(
  result: DuckDB.DuckDBResult,
  columns: readonly Column[],
  { bytes: batchBytes, rows: batchRows = MAX_BATCH_ROWS }: BatchSize,
  asText: ReadonlySet<number>,
): AsyncGenerator<Batch> {
  const cells = new CellBuffer()
  const writers = columns.map((column, index) => cellWriter(column, asText.has(index), cells))
  let rows = 0
  for (;;) {
    const chunk = await result.fetchChunk().catch(queryFailed)
    if (!chunk || chunk.rowCount === 0) break
    const vectors = columns.map((_, index) => chunk.getColumnVector(index))
    for (let row = 0, count = chunk.rowCount; row < count; row++) {
      vectors.forEach((vector, index) => {
        const value = vector.getItem(row)
        if (value === null) cells.begin(-1)
        else writers[index]?.(value)
      })
      if (++rows < batchRows && cells.length < batchBytes) continue
      yield { bytes: cells.bytes.subarray(0, cells.length), rows }
      rows = cells.length = 0
    }
  }
  if (rows > 0) yield { bytes: cells.bytes.subarray(0, cells.length), rows }
}

/** Binds a query, which runs only when its batches are read. */
export async function queryBatches(session: SqlSession, sql: string): Promise<QueryBatches> {
  const statement = await session.connection.prepare(sql).catch(queryFailed)
  const columns = Array.from({ length: statement.columnCount }, (_, index) => {
    const name = statement.columnName(index)
    return { name, type: columnType(name, statement.columnType(index)) }
  })
  return {
    columns,
    async *batches(size, asText = new Set()) {
      yield* batchesOf(await statement.stream().catch(queryFailed), columns, size, asText)
    },
  }
}
