// Gives the values of a query's parameters types in which DuckDB changes none of them. It casts a text to whatever that
// meets, so `n >= '10.4'` holds for 10, and `01/03/24` is a day of the year 1.
import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api'
import { errorOf, loadPackage } from '../../platform/index.js'
import { MAX_PRECISION, parametersIn, quoteLiteral } from '../../tables/index.js'
import { whenPrepared } from './located.js'
import { untypedNumbers } from './untyped-parameters.js'

export type QueryParameter = string | number | bigint | boolean | null

export interface Parameterised {
  /** Values for `$1` and `?`, which each statement counts from one, or for `$name`s. */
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
  return new Map(
    Object.entries(parameters).map(([key, value]) => [isList ? String(+key + 1) : key.toLowerCase(), value]),
  )
}

/** With its values in their places, to be checked as if they had been typed there. It is never run. */
export function speltOut(statement: string, options: Parameterised): string {
  const [{ names, filled }, values] = [parametersIn(statement), valuesByName(options)]
  const spelt = names.map((name) => {
    const value = values.get(name)
    if (typeof value !== 'string') return value
    // In `$uf = 'todos' OR uf = $uf`, the query itself expects it.
    return value === '' || statement.includes(quoteLiteral(value)) ? 'NULL' : quoteLiteral(value)
  })
  return filled(spelt)
}

/** Each use is prepared alone, since one whose type DuckDB cannot tell hides the types of all. */
async function isUsedAsText(
  { DuckDBTypeId }: DuckDB,
  connection: DuckDBConnection,
  statement: string,
  values: ReadonlyMap<string, QueryParameter>,
  name: string,
): Promise<boolean> {
  const { names, filled } = parametersIn(statement)
  const standIns = names
    .map((each) => values.get(each) ?? null)
    .map((value) => (mayChange(value) ? 'NULL' : typeof value === 'string' ? quoteLiteral(value) : `(${value})`))
  for (const [use, each] of names.entries()) {
    if (each !== name) continue
    const asText = await whenPrepared(connection, filled(standIns.with(use, '(NULL::VARCHAR)')), () => true)
    // An equality casts even a text, but then the other side gives the parameter its type.
    const type = await whenPrepared(connection, filled(standIns.with(use, '$1')), (open) => open.parameterTypeId(1))
    if (!asText || CAST_TO.test(DuckDBTypeId[type ?? DuckDBTypeId.INVALID] ?? '')) return false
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
): Promise<Record<string, DuckDBValue> | undefined> {
  if (!options.parameters) return undefined
  const duckdb = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
  const { names } = parametersIn(statement)
  const values = new Map([...valuesByName(options)].filter(([name]) => names.includes(name)))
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
  return Object.fromEntries(bound)
}
