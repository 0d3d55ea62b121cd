// A small result on the terminal, or through `query`'s own formats.
import { formatNumber } from '../../platform/index.js'
import { quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import { COMMAND } from '../language.js'
import { print } from '../output.js'
import type { QueryFlags } from '../query/run.js'
import { formatTable } from '../table.js'

export type Value = string | number | boolean | null

export interface Result {
  readonly names: readonly string[]
  /** How many of the columns are labels. */
  readonly labels: number
  readonly rows: readonly (readonly Value[])[]
}

export const isForTerminal = ({ format, out }: QueryFlags): boolean =>
  (format ?? (out ? '' : 'table')) === 'table' && !out

export function printResult({ names, labels, rows }: Result): void {
  const places = names.map((_, at) =>
    rows.some((row) => typeof row[at] === 'number' && !Number.isInteger(row[at])) ? 2 : 0,
  )
  const shown = (value: Value, at: number): string => {
    if (typeof value !== 'number' || at < labels) return String(value ?? '')
    // A small rate keeps two digits.
    const digits = value !== 0 && Math.abs(value) < 0.1 ? 1 - Math.floor(Math.log10(Math.abs(value))) : places[at]
    return formatNumber(value, COMMAND.language, { maximumFractionDigits: digits })
  }
  print(
    formatTable(
      names.map((name, at) => ({ name, numeric: at >= labels })),
      rows.map((row) => row.map(shown)),
    ),
  )
}

function columnSql(values: readonly Value[], isLabel: boolean): string {
  const kinds = new Set(values.flatMap((value) => (value === null ? [] : typeof value)))
  const isText = isLabel && !(kinds.size === 1 && kinds.has('number'))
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

export async function exportResult({ names, labels, rows }: Result, flags: QueryFlags): Promise<void> {
  const columns = names.map(
    (name, at) =>
      `${columnSql(
        rows.map((row) => row[at] ?? null),
        at < labels,
      )} AS ${quoteIdentifier(name || '-')}`,
  )
  await (await import('../query/run.js')).runQuery(`SELECT ${columns.join(', ')}`, flags)
}
