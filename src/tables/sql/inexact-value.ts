// SQL can raise only text. The error of a cast that would change a value is written and read back here.
import { messageOf } from '../../platform/index.js'
import { quoteLiteral } from './quote.js'

const RAISED = /Invalid Input Error: the column (.*?) holds (.*), which a (\S+) cannot hold exactly/s

/** SQL that stops the query. `value` is SQL too. */
export function raiseInexact(column: string, value: string, type: string): string {
  const [start, end] = [`the column ${column} holds `, `, which a ${type} cannot hold exactly`].map(quoteLiteral)
  return `error(${start} || CAST(${value} AS VARCHAR) || ${end})`
}

/** The value that stopped a query, if this is such an error of DuckDB's. */
export function inexactValueOf(error: unknown): Record<'column' | 'value' | 'type', string> | undefined {
  const [, column = '', value = '', type] = RAISED.exec(messageOf(error)) ?? []
  return type ? { column, value, type } : undefined
}
