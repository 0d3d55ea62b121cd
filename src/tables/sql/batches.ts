// A query's result as rows of cells that the kernel can take.

import type * as DuckDB from '@duckdb/node-api'
import { describeError, errorOf, LagoaError, msg } from '../../platform/index.js'
import type { TextColumns } from '../columnar/kernel-rule.js'
import { physicalLayout } from '../columnar/parquet-schema.js'
import type { Column, ColumnType } from '../columnar/types.js'
import { inexactValueOf, raiseInexact } from './inexact-value.js'
import { floatRounder } from './rounded-float.js'
import type { SqlSession } from './session.js'
import { splitStatements } from './statements.js'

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

export interface BatchOptions {
  /** The positions of columns that are wanted in DuckDB's spelling. */
  readonly asText?: TextColumns
  /** The names of columns that will be stored as doubles. A value that a double would round is then an error. */
  readonly doubles?: ReadonlySet<string>
}

export interface QueryBatches {
  readonly columns: readonly Column[]
  /** Each batch is valid until the next is asked for. */
  batches(size: BatchSize, options?: BatchOptions): AsyncGenerator<Batch>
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
  UHUGEINT: 'decimal(38,0)',
  FLOAT: 'float',
  DOUBLE: 'double',
  DATE: 'date',
  TIME: 'time',
  TIME_NS: 'time',
  TIMESTAMP: 'timestamp',
  TIMESTAMP_S: 'timestamp',
  TIMESTAMP_MS: 'timestamp',
  TIMESTAMP_NS: 'timestamp',
  'TIMESTAMP WITH TIME ZONE': 'timestamptz',
  VARCHAR: 'text',
  UUID: 'text',
  BLOB: 'binary',
}

/** DuckDB's name for a column type. */
export function sqlTypeOf(type: ColumnType): string {
  return type.startsWith('decimal') ? type : (Object.keys(TYPES).find((name) => TYPES[name] === type) as string)
}

/** SQL for a value in another type, or for null where that type would change it. */
function castOrNull(value: string, from: string, to: ColumnType): string {
  // Through text, 0.1 is the same number as a decimal, a float and a double.
  const isByText = to === 'double' || (/^double$/i.test(from) && to.startsWith('decimal'))
  const cast = (each: string, type: string): string =>
    `TRY_CAST(${isByText ? `CAST(${each} AS VARCHAR)` : each} AS ${type})`
  const there = cast(value, sqlTypeOf(to))
  return `CASE WHEN ${cast(there, from)} = ${value} THEN ${there} END`
}

/** SQL that casts a value from the DuckDB type `from`, and fails instead of rounding. */
export function exactCast(value: string, from: string, { name, type }: Column): string {
  if (type === 'text' || from.toLowerCase() === sqlTypeOf(type).toLowerCase())
    return `CAST(${value} AS ${sqlTypeOf(type)})`
  const refusal = raiseInexact(name, value, type)
  return `CASE WHEN ${value} IS NOT NULL THEN coalesce(${castOrNull(value, from, type)}, ${refusal}) END`
}

function columnType(name: string, type: DuckDB.DuckDBType): ColumnType {
  const sql = type.toString()
  if ('scale' in type) return `decimal(${type.width},${type.scale})`
  const known = TYPES[sql] ?? (/^(ENUM\(.*\)|JSON)$/s.test(sql) ? 'text' : undefined)
  if (known) return known
  throw errorOf('unsupported-format', 'sql.unstorable-type', { column: name, type: sql })
}

type Value = Exclude<DuckDB.DuckDBValue, null>
type Respell = (text: string) => string

/** The integer that Parquet stores for a date, a time, a timestamp or a decimal. */
function storedInteger(value: Value): bigint {
  if (typeof value !== 'object') return BigInt(value)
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
}

function cellWriter(type: ColumnType, cells: CellBuffer, respell?: Respell): (value: Value) => void {
  if (respell) {
    return (value) => {
      const text = respell(value as string)
      const start = cells.begin(text.length)
      cells.bytes.write(text, start, 'latin1')
    }
  }
  const fixed = (size: number, write: (value: Value, at: number) => unknown) => (value: Value) =>
    write(value, cells.begin(size))
  if (type === 'binary' || type === 'text') {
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
  return fixed(16, (value, at) => {
    const integer = storedInteger(value)
    cells.bytes.writeBigInt64BE(integer >> 64n, at)
    cells.bytes.writeBigUInt64BE(BigInt.asUintN(64, integer), at + 8)
  })
}

function queryFailed(cause: unknown): never {
  const inexact = inexactValueOf(cause)
  const message = inexact ? msg('sql.inexact-value', inexact) : msg('sql.query-failed', { cause: describeError(cause) })
  throw new LagoaError(message, { code: 'query-failed', cause })
}

async function* batchesOf(
  connection: DuckDB.DuckDBConnection,
  sql: string,
  types: readonly ColumnType[],
  rounders: readonly (Respell | undefined)[],
  { bytes: batchBytes, rows: batchRows = MAX_BATCH_ROWS }: BatchSize,
): AsyncGenerator<Batch> {
  const { ResultReturnType } = await import('@duckdb/node-api')
  const result = await connection.stream(sql).catch(queryFailed)
  const cells = new CellBuffer()
  const writers = types.map((type, index) => cellWriter(type, cells, rounders[index]))
  let rows = 0
  for (;;) {
    const chunk = await result.fetchChunk().catch(queryFailed)
    if (!chunk || chunk.rowCount === 0) break
    const vectors = types.map((_, index) => chunk.getColumnVector(index))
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
  // The binding ends a stream that fails as if it were whole. Only a second run can tell the cause.
  if (result.returnType === ResultReturnType.INVALID) {
    await connection.run(`EXPLAIN ANALYZE ${sql}`).catch(queryFailed)
    throw errorOf('query-failed', 'sql.query-cut-short')
  }
  if (rows > 0) yield { bytes: cells.bytes.subarray(0, cells.length), rows }
}

/** Runs all but the last statement, and binds that one, which runs only when its batches are read. */
export async function queryBatches({ connection }: SqlSession, script: string): Promise<QueryBatches> {
  const statements = splitStatements(script)
  if (statements.length === 0) throw errorOf('query-failed', 'sql.query-empty')
  const source = `(${statements.pop()}\n)`
  // What is stored must not depend on the machine's time zone.
  for (const statement of ["SET TimeZone = 'UTC'", ...statements]) await connection.run(statement).catch(queryFailed)
  const head = await connection.run(`FROM ${source} LIMIT 0`).catch(queryFailed)
  const columns = head.columnNames().map((name, index) => ({ name, type: columnType(name, head.columnType(index)) }))
  return {
    columns,
    batches(size, { asText, doubles } = {}) {
      const types = columns.map(({ type }, index) => (asText?.has(index) ? 'text' : type))
      const rounders = columns.map(({ type }, index) => {
        const rule = asText?.rules?.[index]
        return rule?.rounded ? floatRounder(type, rule) : undefined
      })
      const values = columns.map(({ name, type }, index) => {
        if (rounders[index]) return `CAST(#${index + 1} AS VARCHAR)`
        const checked = doubles?.has(name) && /int|decimal/.test(type) ? 'double' : type
        const value = exactCast(`#${index + 1}`, String(head.columnType(index)), { name, type: checked })
        // Text comes as bytes, which is how it is stored.
        return types[index] === 'text' ? `encode(CAST(${value} AS VARCHAR))` : value
      })
      return batchesOf(connection, `SELECT ${values.join(', ')} FROM ${source}`, types, rounders, size)
    },
  }
}
