// A DuckDB result's columns as PostgreSQL's, and each value as text that PostgreSQL reads back exactly.

import { LagoaError, msg } from '../../platform/index.js'
import { decimalParts } from '../../tables/index.js'

export interface MartColumn {
  readonly name: string
  /** As PostgreSQL's `format_type` spells it. */
  readonly type: string
  /** DuckDB's SQL. */
  readonly text: string
}

const LONGEST_NAME = 63
const TIMESTAMP = 'timestamp without time zone'
const TYPES: Readonly<Record<string, string>> = {
  ...{ BOOLEAN: 'boolean', TINYINT: 'smallint', UTINYINT: 'smallint', SMALLINT: 'smallint', USMALLINT: 'integer' },
  ...{ INTEGER: 'integer', UINTEGER: 'bigint', BIGINT: 'bigint', UBIGINT: 'numeric(20,0)', HUGEINT: 'numeric(39,0)' },
  ...{ UHUGEINT: 'numeric(39,0)', BIGNUM: 'numeric', FLOAT: 'real', DOUBLE: 'double precision', BLOB: 'bytea' },
  ...{ DATE: 'date', TIME: 'time without time zone', 'TIME WITH TIME ZONE': 'time with time zone', UUID: 'uuid' },
  ...{ TIMESTAMP, TIMESTAMP_S: TIMESTAMP, TIMESTAMP_MS: TIMESTAMP, INTERVAL: 'interval', JSON: 'jsonb' },
  'TIMESTAMP WITH TIME ZONE': 'timestamp with time zone',
}

function carried(value: string, type: string): Omit<MartColumn, 'name'> {
  const element = /^(.*)\[\d*\]$/s.exec(type)?.[1]
  if (/^(STRUCT|MAP|UNION)\(/.test(type) || element?.endsWith(']'))
    return { type: 'jsonb', text: `to_json(${value})::VARCHAR` }
  if (element) {
    const item = carried('item', element)
    const quoted = `coalesce('"' || regexp_replace(${item.text}, '["\\\\]', '\\\\\\0', 'g') || '"', 'NULL')`
    return {
      type: `${item.type}[]`,
      text: `'{' || array_to_string(list_transform(${value}, lambda item: ${quoted}), ',') || '}'`,
    }
  }
  if (type === 'BLOB') return { type: 'bytea', text: `'\\x' || hex(${value})` }
  if (/^(DATE|TIMESTAMP)/.test(type))
    return { type: TYPES[type] ?? 'text', text: `replace(${value}::VARCHAR, '(BC)', 'BC')` }
  const decimal = decimalParts(type.toLowerCase())
  return {
    type: decimal ? `numeric(${decimal.precision},${decimal.scale})` : (TYPES[type] ?? 'text'),
    text: `${value}::VARCHAR`,
  }
}

export function martColumns(described: readonly { readonly name: string; readonly type: string }[]): MartColumn[] {
  return described.map(({ name, type }, at) => {
    const isRepeated = described.findIndex((other) => other.name === name) < at
    if (!isRepeated && Buffer.byteLength(name) <= LONGEST_NAME) return { name, ...carried(`#${at + 1}`, type) }
    const message = isRepeated
      ? msg('mart.repeated-column', { name })
      : msg('mart.long-column-name', { name, bytes: LONGEST_NAME })
    throw new LagoaError(message, { code: 'usage', hint: msg('mart.name-with-as') })
  })
}
