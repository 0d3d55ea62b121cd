// Rows that DuckDB can read again and again, such as the Parquets that a pipeline has cast and gated.

import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { stagingName } from '../../../platform/files/index.js'
import { msg, sumOf } from '../../../platform/index.js'
import { quoteGlobFreePath, quoteIdentifier, quoteLiteral, raiseInexact, readFooter } from '../../../tables/index.js'
import { checksumSql } from '../checksum.js'
import { CHECKSUM, type DeltaType, decimalOf, deltaTypeOf, fitsIn, isInteger, newField, sqlType } from '../schema.js'
import type { Work } from '../work.js'
import { selectKeys } from './compare.js'
import { partitionText } from './data-files.js'
import { MOST_PARTITIONS, type Plan, type RowSource, SEGMENT_BYTES, type Segment, tooManyPartitions } from './source.js'

/** Delta has no unsigned integers. Whatever else it lacks is stored as text. */
const WIDER: Readonly<Record<string, string>> = {
  ...{ UTINYINT: 'short', USMALLINT: 'integer', UINTEGER: 'long', UBIGINT: 'decimal(20,0)' },
}
const STAGED = "FORMAT parquet, COMPRESSION uncompressed, ROW_GROUP_SIZE_BYTES '16MB'"

const isNumber = (type: DeltaType): boolean =>
  isInteger(type) || type === 'float' || type === 'double' || decimalOf(type) !== undefined
const isLocalTime = (type: DeltaType): boolean => type === 'date' || type === 'timestamp_ntz'

/** Inferred types vary from one day's file to the next, so it is the values that must fit. */
function exactly(value: string, from: DeltaType, { name, type }: Plan['fields'][number]): string {
  if (fitsIn(from, type)) return `CAST(${value} AS ${sqlType(type)})`
  // Through text, 0.1 is the same number as a decimal and as a double.
  const cast = (each: string, to: DeltaType): string => `TRY_CAST(CAST(${each} AS VARCHAR) AS ${sqlType(to)})`
  const there = cast(value, type)
  return `CASE WHEN ${value} IS NULL OR ${cast(there, from)} = ${value} THEN ${there}
    ELSE ${raiseInexact(name, value, String(type))} END`
}

/** A staged file as runs of whole row groups. */
function* segmentsOf(path: string, { fields }: Plan): Generator<Segment> {
  const columns = [...fields.map(({ name }, at) => `c${at} AS ${quoteIdentifier(name)}`), CHECKSUM]
  const groups = readFooter(path, true).rowGroups()
  let [start, end, bytes] = [0, 0, 0]
  for (const group of groups) {
    end += group.rows
    bytes += sumOf(group.chunks, (chunk) => chunk.bytes)
    if (end === start || (bytes < SEGMENT_BYTES && group !== groups.at(-1))) continue
    const sql = `SELECT ${columns} FROM read_parquet(${quoteGlobFreePath(path)}, hive_partitioning = false)
      WHERE file_row_number >= ${start} AND file_row_number < ${end}`
    yield { sql, bytes, isFull: bytes >= SEGMENT_BYTES }
    ;[start, bytes] = [end, 0]
  }
}

export async function sqlSource(work: Work, sql: string, label: string): Promise<RowSource> {
  const described = await work.run<[string, string]>(`DESCRIBE ${sql}`)
  const fields = described.map(([name, type]) => newField(name, deltaTypeOf(type) ?? WIDER[type] ?? 'string'))
  const typed = (plan: Plan): string => {
    const values = plan.fields.map((field, at) => {
      const from = fields[at]?.type ?? 'string'
      return `${exactly(`CAST(#${at + 1} AS ${sqlType(from)})`, from, field)} AS ${quoteIdentifier(field.name)}`
    })
    return `SELECT *, ${checksumSql(plan.fields)} AS ${CHECKSUM} FROM (SELECT ${values} FROM (${sql}))`
  }
  const [filled = []] = await work.run<bigint[]>(`SELECT count(COLUMNS(*)) FROM (${sql})`)
  return {
    ...{ label, title: msg('delta.source-pipeline'), fields, warningMessages: [] },
    fits(position, to) {
      const from = fields[position]?.type ?? 'string'
      const isSameKind = [isNumber, isLocalTime].some((isOfKind) => isOfKind(from) && isOfKind(to))
      return typeof to === 'string' && (from === to || isSameKind || filled[position] === 0n)
    },
    async keys(plan) {
      await work.run(`CREATE TABLE source_keys AS SELECT ${selectKeys(plan.keys)}, ${CHECKSUM} FROM (${typed(plan)})`)
      return 'FROM source_keys'
    },
    async *segments(plan) {
      const folder = join(work.scratchDir, stagingName(''))
      mkdirSync(folder)
      const part = `md5(to_json([${[...plan.partitions.map(partitionText), "''"]}]))`
      if ((await work.count(`SELECT DISTINCT ${part} FROM (${typed(plan)})`)) > MOST_PARTITIONS)
        throw tooManyPartitions(plan)
      const columns = plan.fields.map(({ name }, at) => `${quoteIdentifier(name)} AS c${at}`)
      await work.run(`SET partitioned_write_flush_threshold = 30000;
        COPY (SELECT ${columns}, ${CHECKSUM}, ${part} AS part FROM (${typed(plan)}))
        TO ${quoteLiteral(folder)} (${STAGED}, PARTITION_BY (part))`)
      for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort())
        if (name.endsWith('.parquet')) yield* segmentsOf(join(folder, name), plan)
    },
  }
}
