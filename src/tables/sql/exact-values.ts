import type * as DuckDB from '@duckdb/node-api'

export type QueryValue = DuckDB.Json

function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits))
    if (Math.fround(shorter) === value) return shorter
  }
  return Number(value.toPrecision(9))
}

/** The binding spells the infinite dates as if they were days. */
function infinity(value: object): string | undefined {
  if (!('isFinite' in value) || value.isFinite) return undefined
  const [sinceEpoch] = Object.values(value)
  return Number(sinceEpoch) > 0 ? 'infinity' : '-infinity'
}

/**
 * Makes JSON values that lose nothing. Integers are numbers while they are safe and strings beyond that; decimals are
 * always strings; dates and timestamps are ISO 8601, in UTC where they have a zone.
 */
export function exactValues(duckdb: typeof DuckDB): DuckDB.DuckDBValueConverter<QueryValue> {
  const { DuckDBTypeId: Type, DuckDBTimestampTZValue, DuckDBTimestampValue, JsonDuckDBValueConverter } = duckdb
  const timestamps = new Set([Type.TIMESTAMP, Type.TIMESTAMP_S, Type.TIMESTAMP_MS, Type.TIMESTAMP_NS])
  const iso = (timestamp: object): string => String(timestamp).replace(/ (?=\d)/, 'T')
  return (value, type, convert) => {
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value)
    if (typeof value === 'number') {
      if (!Number.isFinite(value)) return String(value)
      return type.typeId === Type.FLOAT ? shortestFloat(value) : value
    }
    if (value === null || typeof value !== 'object') return value
    if (value instanceof DuckDBTimestampTZValue)
      return infinity(value) ?? `${iso(new DuckDBTimestampValue(value.micros))}Z`
    if (timestamps.has(type.typeId)) return infinity(value) ?? iso(value)
    if (type.typeId === Type.DATE) return infinity(value) ?? String(value)
    return type.typeId === Type.INTERVAL ? String(value) : JsonDuckDBValueConverter(value, type, convert)
  }
}
