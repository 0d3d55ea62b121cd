// Fills in the `{column}` of a view's fields. Eras have other columns, and release 0.1.0 stored dates as text.
import { quoteIdentifier, TEXT_SUFFIX } from '../../tables/index.js'

const PLACEHOLDER = /\{([\w|]+)(?::([^}]+))?\}/g
const DATE_FORMAT = /^[DMY]+$/

export const strftimeOf = (format: string): string =>
  format.replace(/YYYY|YY|MM|DD/g, (part) => ({ YYYY: '%Y', YY: '%y', MM: '%m', DD: '%d' })[part] as string)

function asType(name: string, stored: string, wanted: string): string {
  const column = quoteIdentifier(name)
  if (!DATE_FORMAT.test(wanted)) return `TRY_CAST(${column} AS ${wanted})`
  if (stored !== 'text') return `CAST(${column} AS DATE)`
  const parsed = `try_strptime(${column}, '${strftimeOf(wanted)}')`
  return `CASE WHEN length(${column}) = ${wanted.length} THEN CAST(${parsed} AS DATE) ELSE TRY_CAST(${column} AS DATE) END`
}

export function filled(sql: string, types: ReadonlyMap<string, string>): string {
  const storedAs = (name: string): string => {
    const base = name.endsWith(TEXT_SUFFIX) ? name.slice(0, -TEXT_SUFFIX.length) : ''
    return types.get(base) === 'text' ? base : name
  }
  return sql.replace(PLACEHOLDER, (_, names: string, wanted = 'VARCHAR') => {
    const present = names
      .split('|')
      .map(storedAs)
      .filter((name) => types.has(name))
    const values = present.map((name) => asType(name, types.get(name) as string, wanted))
    if (values.length > 1) return `coalesce(${values.join(', ')})`
    return values[0] ?? `CAST(NULL AS ${DATE_FORMAT.test(wanted) ? 'DATE' : wanted})`
  })
}
