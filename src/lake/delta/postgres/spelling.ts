// Texts that PostgreSQL would spell by the session's settings, or in bytes of no known encoding, get one spelling.

import { quoteLiteral } from '../../../tables/index.js'
import { depthOf, leafOf, type Relation, type SourceColumn } from './columns.js'

const ZONED = String.raw`(\d{4,}-\d\d-\d\d [\d:.]+[+-][\d:]+)|(\D+|\d)`

/** Setting the session's zone instead would change what a query's own `::date` gives. */
const inUtc = (text: string): string =>
  `(SELECT string_agg(coalesce((piece[1]::timestamptz AT TIME ZONE 'UTC') || '+00', piece[2]), '' ORDER BY place)
    FROM regexp_matches(${text}, '${ZONED}', 'g') WITH ORDINALITY pieces (piece, place))`

const inUtf8 = (text: string, encoding: string): string =>
  `convert_from(convert(convert_to(${text}, 'SQL_ASCII'), ${quoteLiteral(encoding)}, 'UTF8'), 'SQL_ASCII')`

function respelled({ alias, base, type, isLooseNumber }: SourceColumn, encoding?: string): string | undefined {
  const brackets = depthOf(type) > 0 ? '[]' : ''
  const text = `${alias}::text${brackets}::text`
  if (/^tstz(multi)?range$/.test(base)) return `${inUtc(text)}::text${brackets}`
  if (encoding && leafOf(type) === 'string' && !isLooseNumber) return `${inUtf8(text, encoding)}::text${brackets}`
  return undefined
}

/** `encoding` is what the user says that the bytes of a SQL_ASCII database are in. */
export function withOneSpelling({ from, columns }: Relation, encoding?: string): Relation {
  const values = columns.map((column) => respelled(column, encoding))
  if (!values.some(Boolean)) return { from, columns }
  return {
    from: `(SELECT ${columns.map(({ alias }, at) => `${values[at] ?? alias} AS ${alias}`)} FROM ${from}) spelled`,
    columns: columns.map((column, at) => (values[at] ? { ...column, base: 'text' } : column)),
  }
}
