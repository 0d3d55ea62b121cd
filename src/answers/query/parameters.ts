// Gives the values of a query's parameters types in which DuckDB changes none of them.
import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api'
import { errorOf, loadPackage } from '../../platform/index.js'
import { MAX_PRECISION } from '../../tables/index.js'
import type { QueryOptions, QueryParameter } from './query-session.js'

const NUMERAL = /^\s*([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(e[-+]?\d+)?\s*$/i

/** As text it would be rounded to the type of whatever it meets: `n >= '10.4'` holds for 10. */
const mayBeRounded = (value: QueryParameter): value is string =>
  typeof value === 'string' && NUMERAL.test(value) && /[.e]/i.test(value)

/** DuckDB takes `01/03/24` for a day of the year 1. */
const isShortDate = (value: QueryParameter): boolean => /^\s*\d\d?[-/]\d\d?[-/]\d\d?(?!\d)/.test(String(value))

export async function boundValues(
  connection: DuckDBConnection,
  statement: string,
  { parameters }: QueryOptions,
): Promise<DuckDBValue[] | Record<string, DuckDBValue> | undefined> {
  if (!parameters) return undefined
  const { decimalValue, DuckDBTypeId } = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
  const mayChange = (value: QueryParameter): value is string => mayBeRounded(value) || isShortDate(value)
  const prepared = Object.values(parameters).some(mayChange) ? await connection.prepare(statement) : undefined
  const bound = (value: QueryParameter, name: string): DuckDBValue => {
    // The binding would cut a number that is whole and large to 32 bits.
    if (Number.isSafeInteger(value)) return BigInt(value as number)
    if (!prepared || !mayChange(value)) return value
    if (prepared.parameterTypeId(prepared.parameterIndex(name)) === DuckDBTypeId.VARCHAR) return value
    if (isShortDate(value)) throw errorOf('usage', 'query.short-date', { name, value })
    const [, sign, whole = '', fraction = '', exponent] = NUMERAL.exec(value) ?? []
    const digits = whole + fraction
    return exponent || digits.length > MAX_PRECISION
      ? Number(value)
      : decimalValue(BigInt(sign + digits), digits.length, fraction.length)
  }
  try {
    if (Array.isArray(parameters)) return parameters.map((value, at) => bound(value, String(at + 1)))
    return Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, bound(value, name)]))
  } finally {
    prepared?.destroySync()
  }
}
