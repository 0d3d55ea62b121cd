// A table that is already worked out, as a query, so that it can be written in any of the formats.

import { quoteIdentifier, quoteLiteral } from '../../../tables/index.js'
import type { Label } from '../../questions/question.js'

export interface SmallTable {
  readonly names: readonly string[]
  /** How many of the columns are labels. */
  readonly labels: number
  readonly rows: readonly (readonly Label[])[]
}

function columnSql(values: readonly Label[], isLabel: boolean): string {
  const kinds = new Set(values.flatMap((value) => (value === null ? [] : typeof value)))
  const isText = isLabel
    ? !(kinds.size === 1 && kinds.has('number'))
    : values.some((value) => Number.isNaN(Number(value)))
  const places =
    Math.max(0, ...new Set(values.map((value) => /\.(\d+)$|e/.exec(String(value ?? ''))?.[0].length ?? 1))) - 1
  const type = isText
    ? 'VARCHAR'
    : values.some((value) => /e/.test(String(value ?? ''))) || places > 6
      ? 'DOUBLE'
      : places > 0
        ? `DECIMAL(38, ${places})`
        : 'BIGINT'
  return `unnest([${values.map((value) => (value === null ? 'NULL' : quoteLiteral(String(value))))}]::${type}[])`
}

export function smallTableSql({ names, labels, rows }: SmallTable): string {
  const columns = names.map(
    (name, at) =>
      `${columnSql(
        rows.map((row) => row[at] ?? null),
        at < labels,
      )} AS ${quoteIdentifier(name || '-')}`,
  )
  return `SELECT ${columns.join(', ')}`
}
