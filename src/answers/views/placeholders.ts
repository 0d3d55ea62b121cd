// Fills in the `{column}` of a view's fields. Eras have other columns, and release 0.1.0 stored dates as text.
import { quoteIdentifier, TEXT_SUFFIX } from '../../tables/index.js'

const PLACEHOLDER = /\{([\w|]+)(?::([^}]+))?\}/g
const DATE_FORMAT = /^[DMY]+$/

export const strftimeOf = (format: string): string =>
  format.replace(/YYYY|YY|MM|DD/g, (part) => ({ YYYY: '%Y', YY: '%y', MM: '%m', DD: '%d' })[part] as string)

function asType(name: string, stored: string, wanted: string): string {
  const column = quoteIdentifier(name)
  if (stored === 'text' && wanted === 'VARCHAR') return column
  if (!DATE_FORMAT.test(wanted)) return `TRY_CAST(${column} AS ${wanted})`
  if (stored !== 'text') return `CAST(${column} AS DATE)`
  const parsed = `try_strptime(${column}, '${strftimeOf(wanted)}')`
  return `CASE WHEN length(${column}) = ${wanted.length} THEN CAST(${parsed} AS DATE) ELSE TRY_CAST(${column} AS DATE) END`
}

function storedIn(names: string, types: ReadonlyMap<string, string>): string[] {
  const storedAs = (name: string): string => {
    const base = name.endsWith(TEXT_SUFFIX) ? name.slice(0, -TEXT_SUFFIX.length) : ''
    return types.get(base) === 'text' ? base : name
  }
  return names
    .split('|')
    .map(storedAs)
    .filter((name) => types.has(name))
}

export const filled = (sql: string, types: ReadonlyMap<string, string>): string =>
  sql.replace(PLACEHOLDER, (_, names: string, wanted = 'VARCHAR') => {
    const values = storedIn(names, types).map((name) => asType(name, types.get(name) as string, wanted))
    if (values.length > 1) return `coalesce(${values.join(', ')})`
    return values[0] ?? `CAST(NULL AS ${DATE_FORMAT.test(wanted) ? 'DATE' : wanted})`
  })

/** The column that a field is decoded from, if that is one of text and the only one. */
export function codeOf(sql: string, types: ReadonlyMap<string, string>): string | undefined {
  const [only, other] = new Set([...sql.matchAll(PLACEHOLDER)].flatMap(([, names = '']) => storedIn(names, types)))
  return only && !other && types.get(only) === 'text' ? only : undefined
}

/**
 * DuckDB works out a function of one column once for each entry of a Parquet's dictionary, but a CASE or a cast once for each row.
 * Inside a list's function it is such a function too, and a count by age group takes half the time.
 */
export function oncePerCode(sql: string, code: string | undefined): string {
  const name = code && quoteIdentifier(code)
  return name && /CASE |CAST\(/.test(sql) ? `[${sql} FOR ${name} IN [${name}]][1]` : sql
}
