// PostgreSQL's SQL for a value as the table stores it, and for a row's checksum, which ../checksum.ts must agree with.

import { LagoaError, messageOf, msg } from '../../../platform/index.js'
import { checksumLabel, inChecksumOrder } from '../checksum.js'
import { decimalOf, typeName } from '../schema.js'
import { depthOf, leafOf, type SourceColumn } from './columns.js'

const CASTS: Readonly<Record<string, string>> = {
  ...{ boolean: 'bool', byte: 'int4', short: 'int4', integer: 'int4', long: 'int8', float: 'float4', double: 'float8' },
  ...{ binary: 'bytea', string: 'text', date: 'date', timestamp_ntz: 'timestamp', timestamp: 'timestamptz' },
}
const MOST_ARGUMENTS = 100
/** A query cannot raise an error of its own, but a failed cast quotes its text. */
const REFUSAL = /lagoa-refuses (\d+) (.*?) \$/s

/** `brackets` is `[]` for a whole array. */
function cast(value: string, { base, type }: SourceColumn, brackets = ''): string {
  const leaf = leafOf(type)
  // As text, money would have the server's currency sign.
  return `${value}${base === 'money' ? `::numeric${brackets}` : ''}::${CASTS[leaf] ?? leaf}${brackets}`
}

export const storedValue = (column: SourceColumn): string =>
  cast(column.alias, column, depthOf(column.type) > 0 ? '[]' : '')

/** True of a value that the table's type cannot hold. */
function misfit(value: string, { type, isLooseNumber }: SourceColumn): string | undefined {
  const leaf = leafOf(type)
  const decimal = decimalOf(leaf)
  if (/^(date|timestamp)/.test(leaf)) {
    const zone = leaf === 'timestamp' ? '+00' : ''
    return `${value} < '0001-01-01 00:00${zone}' OR ${value} >= '10000-01-01 00:00${zone}'`
  }
  if (!decimal) return undefined
  // NaN is above every number.
  const number = `${value}::numeric`
  const tooLarge = `abs(${number}) >= 1e${decimal.precision - decimal.scale}`
  return isLooseNumber ? `${tooLarge} OR ${number} <> round(${number}, ${decimal.scale})` : tooLarge
}

function refusing(test: string | undefined, shown: string, { alias }: SourceColumn, otherwise: string): string {
  const error = `('lagoa-refuses ${alias.slice(1)} ' || left(${shown}::text, 60) || ' $')::int::text`
  return test ? `CASE WHEN ${test} THEN ${error} ELSE ${otherwise} END` : otherwise
}

/** The pieces of a value's encoding. All are null for a null. */
function encodedLeaf(raw: string, column: SourceColumn, isUtf8: boolean): [string, string?] {
  const [leaf, value] = [leafOf(column.type), cast(raw, column)]
  if (leaf === 'string') return [`octet_length(${isUtf8 ? value : `convert_to(${value}, 'UTF8')`}) || ':'`, value]
  if (leaf === 'binary') return [`'x' || encode(${value}, 'hex')`]
  if (leaf === 'float' || leaf === 'double')
    return [`CASE WHEN ${value} = 'NaN' THEN 'NaN' ELSE encode(${CASTS[leaf]}send(${value}), 'hex') END`]
  const text = leaf === 'timestamp' ? `(${value} AT TIME ZONE 'UTC')::text` : `${value}::text`
  return [refusing(misfit(raw, column), raw, column, text)]
}

function encodedArray(column: SourceColumn, isUtf8: boolean): string {
  const { alias } = column
  const depth = depthOf(column.type)
  const list = (item: string, from: string, order: string): string =>
    `'[' || coalesce((SELECT string_agg(concat(${item}, ';'), '' ORDER BY ${order}) FROM ${from}), '') || ']'`
  const levels = Array.from({ length: depth }, (_, at) => at + 1)
  const leaf = (value: string): string => encodedLeaf(value, column, isUtf8).join(', ')
  // A subscript walks the array from its start, so the usual array of one dimension goes without.
  const items =
    depth === 1
      ? list(
          leaf('item'),
          `(SELECT unnest(${alias}) AS item, generate_subscripts(${alias}, 1) AS place) items`,
          'place',
        )
      : levels.reduceRight(
          (item, level) => list(item, `generate_subscripts(${alias}, ${level}) i${level}`, `i${level}`),
          leaf(alias + levels.map((level) => `[i${level}]`).join('')),
        )
  const isMisshapen = `array_dims(${alias}) !~ '^(\\[1:\\d+\\]){${depth}}$'`
  return refusing(isMisshapen, alias, column, `CASE WHEN ${alias} IS NOT NULL THEN ${items} END`)
}

function concatenated(pieces: readonly string[]): string {
  if (pieces.length <= MOST_ARGUMENTS) return `concat(${pieces.join(', ')})`
  const runs = Array.from({ length: Math.ceil(pieces.length / MOST_ARGUMENTS) }, (_, at) => at * MOST_ARGUMENTS)
  return concatenated(runs.map((start) => concatenated(pieces.slice(start, start + MOST_ARGUMENTS))))
}

/** It also stops the query at a value that the table cannot hold. `explainRefusal` words that error. */
export function rowChecksum(columns: readonly SourceColumn[], isUtf8: boolean): string {
  const pieces = inChecksumOrder(columns).flatMap((column) => {
    const [start, text] =
      depthOf(column.type) > 0 ? [encodedArray(column, isUtf8)] : encodedLeaf(column.alias, column, isUtf8)
    const where = (piece: string): string => `CASE WHEN ${cast(column.alias, column)} IS NOT NULL THEN ${piece} END`
    // Each || would copy a long text again, and concat passes over nulls.
    return text
      ? [`${checksumLabel(column.name)} || ${start}`, text, where("';'")]
      : [`${checksumLabel(column.name)} || ${start} || ';'`]
  })
  return `md5(${isUtf8 ? concatenated(pieces) : `convert_to(${concatenated(pieces)}, 'UTF8')`})`
}

export function explainRefusal(error: unknown, columns: readonly SourceColumn[]): unknown {
  const [, place, value = ''] = REFUSAL.exec(error instanceof LagoaError ? messageOf(error.cause) : '') ?? []
  const column = columns[Number(place)]
  if (!column) return error
  const { name, type } = column
  const hint = /^[{[]/.test(value)
    ? msg('delta.misshapen-array', { name })
    : msg('delta.change-value', { name, literal: `'${value}'` })
  return new LagoaError(msg('delta.value-unfit', { name, value, type: typeName(type) }), {
    code: 'contract-violation',
    hint,
  })
}
