// Gives the values of a query's parameters types in which DuckDB changes none of them. It casts a text to whatever that
// meets, so `n >= '10.4'` holds for 10, and `01/03/24` is a day of the year 1.
import type { DuckDBConnection, DuckDBPreparedStatement, DuckDBValue } from '@duckdb/node-api'
import { errorOf, loadPackage } from '../../platform/index.js'
import { MAX_PRECISION, quoteLiteral, splitAtParameters } from '../../tables/index.js'
import { untypedNumbers } from './untyped-parameters.js'

export type QueryParameter = string | number | bigint | boolean | null

export interface Parameterised {
  /** Values for the last statement's `$1` and `?`, or for its `$name`s. */
  readonly parameters?: readonly QueryParameter[] | Readonly<Record<string, QueryParameter>>
}

export interface Untyped {
  /** The values come from a command line, where a number is a string too. */
  readonly hasUntypedParameters?: boolean
}

type DuckDB = typeof import('@duckdb/node-api')

const FRACTION = /^(?=.*[.e])\s*([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(e[-+]?\d+)?\s*$/i
const SHORT_DATE = /^\s*\d\d?[-/]\d\d?[-/]\d\d?(?!\d)/
/** A thousand to a Brazilian, and one to SQL. */
const THOUSANDS = /^\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*$/
const CAST_TO = /INT|DECIMAL|FLOAT|DOUBLE|DATE|TIMESTAMP/

const mayChange = (value: QueryParameter | undefined): value is string =>
  typeof value === 'string' && (FRACTION.test(value) || SHORT_DATE.test(value))

export function valuesByName({ parameters = [] }: Parameterised): Map<string, QueryParameter> {
  const isList = Array.isArray(parameters)
  return new Map(Object.entries(parameters).map(([key, value]) => [isList ? String(+key + 1) : key, value]))
}

/** With its values in their places, to be checked as if they had been typed there. It is never run. */
export function speltOut(statement: string, options: Parameterised): string {
  const [{ texts, names }, values] = [splitAtParameters(statement), valuesByName(options)]
  const spelt = names.map((name) => {
    const value = values.get(name)
    if (typeof value !== 'string') return value
    // In `$uf = 'todos' OR uf = $uf`, the query itself expects it.
    return value === '' || statement.includes(quoteLiteral(value)) ? 'NULL' : quoteLiteral(value)
  })
  return String.raw({ raw: texts }, ...spelt)
}

/** Each use is prepared alone, since one whose type DuckDB cannot tell hides the types of all. */
async function isUsedAsText(
  { DuckDBTypeId }: DuckDB,
  connection: DuckDBConnection,
  statement: string,
  values: ReadonlyMap<string, QueryParameter>,
  name: string,
): Promise<boolean> {
  const { texts, names } = splitAtParameters(statement)
  const standIns = names
    .map((each) => values.get(each) ?? null)
    .map((value) => (mayChange(value) ? 'NULL' : typeof value === 'string' ? quoteLiteral(value) : `(${value})`))
  const preparedWith = (use: number, sql: string): Promise<DuckDBPreparedStatement | undefined> =>
    connection.prepare(String.raw({ raw: texts }, ...standIns.with(use, ` ${sql} `))).catch(() => undefined)
  for (const [use, each] of names.entries()) {
    if (each !== name) continue
    const [asText, open] = [await preparedWith(use, '(NULL::VARCHAR)'), await preparedWith(use, '$1')]
    // An equality casts even a text, but then the other side gives the parameter its type.
    const isCast = open && CAST_TO.test(DuckDBTypeId[open.parameterTypeId(1)] ?? '')
    for (const prepared of [asText, open]) prepared?.destroySync()
    if (!asText || isCast) return false
  }
  return true
}

function asNumber({ decimalValue }: DuckDB, name: string, value: string): DuckDBValue {
  if (SHORT_DATE.test(value)) throw errorOf('usage', 'query.short-date', { name, value })
  if (THOUSANDS.test(value))
    throw errorOf('usage', 'query.thousands', {
      name,
      value,
      whole: value.replace('.', ''),
      fraction: `${value.trim()}0`,
    })
  const [, sign, whole = '', fraction = '', exponent] = FRACTION.exec(value) ?? []
  const digits = whole + fraction
  if (exponent || digits.length > MAX_PRECISION) return Number(value)
  return decimalValue(BigInt(sign + digits), digits.length, fraction.length)
}

export async function boundValues(
  connection: DuckDBConnection,
  statement: string,
  options: Parameterised & Untyped,
): Promise<DuckDBValue[] | Record<string, DuckDBValue> | undefined> {
  if (!options.parameters) return undefined
  const duckdb = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
  const values = valuesByName(options)
  const bound = new Map<string, DuckDBValue>()
  const numbers = options.hasUntypedParameters ? await untypedNumbers(duckdb, connection, statement, values) : undefined
  for (const [name, value] of values) {
    if (mayChange(value) && (numbers?.has(name) || !(await isUsedAsText(duckdb, connection, statement, values, name))))
      bound.set(name, asNumber(duckdb, name, value))
    // Functions such as `left` take no integer as wide as a bigint's.
    else if (numbers?.has(name)) bound.set(name, Math.abs(Number(value)) < 2 ** 31 ? Number(value) : BigInt(`${value}`))
    // The binding would cut a number that is whole and large to 32 bits.
    else bound.set(name, Number.isSafeInteger(value) ? BigInt(value as number) : value)
  }
  return Array.isArray(options.parameters) ? [...bound.values()] : Object.fromEntries(bound)
}
