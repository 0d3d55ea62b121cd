// What a source declares must not be added up, for the columns of one table. `tab` and SQL are held to the same.
import type { Apart } from '../../sources/index.js'
import { quoteIdentifier, quoteLiteral } from '../../tables/index.js'
import type { Kind } from '../query/expressions.js'

export interface Guard extends Apart {
  readonly column?: string
  readonly why: NonNullable<Apart['why']>
  /** Of an outline's codes, only one and another inside it clash. */
  readonly isNested?: boolean
}

export const guardsAmong = (declared: readonly Apart[], names: readonly string[]): Guard[] =>
  declared.flatMap(({ column: wanted, why = 'figures', ...rest }) => {
    const per = rest.per?.filter((name) => names.includes(name))
    const found = names.filter((name) => (typeof wanted === 'string' ? name === wanted : wanted?.test(name)))
    return (wanted ? found : [undefined]).map((column) => ({ ...rest, column, why, per }))
  })

/** Numbers that say when or what a row is, and not how much. */
const DESCRIBES_ROW =
  /^(ano|semestre|trimestre|mes|dia|year|quarter|month|versao|serie|nr_turno)$|^(ano|cd|co|sq)_|(^|_)(codigo|level)$/

export const isSpoilt = ({ spoils = ['sum', 'mean'], measures }: Guard, kind: Kind, column = ''): boolean =>
  spoils.includes(kind) && (kind === 'count' || (measures?.test(column) ?? !DESCRIBES_ROW.test(column)))

/** It gives one row, with the least and the greatest of the values, if rows that agree in `keys` clash. */
export function clashSql(guard: Guard, from: string, conditions: readonly string[], keys: readonly string[]): string {
  const { column, per = [], totals, where } = guard
  const own = column ? quoteIdentifier(column) : 'NULL'
  const kind = totals ? `${own} IN (${totals.map(quoteLiteral).join(', ')})` : own
  const codes = `list(DISTINCT ${own})`
  const clash = guard.isNested
    ? `len(list_filter(${codes}, lambda a: len(list_filter(${codes}, lambda b: starts_with(b, a || '.'))) > 0)) > 0`
    : `min(${kind}) <> max(${kind})`
  return `SELECT CAST(min(${own}) AS VARCHAR), CAST(max(${own}) AS VARCHAR) FROM ${from}
    WHERE ${[...conditions, where ?? 'true'].join(' AND ')}
    GROUP BY ${[...new Set([...keys, ...per.map(quoteIdentifier)])].join(', ') || '()'}
    HAVING ${column ? clash : 'count(*) > 1'} ORDER BY 1, 2 LIMIT 1`
}
