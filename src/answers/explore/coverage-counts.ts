// Counts rows by period and state, and nulls by period and column: from footers where they can tell, or else by a scan.

import { HIVE_DEFAULT_PARTITION, type Locations, provenanceOf, readCommitted } from '../../lake/index.js'
import { errorOf, type LagoaError, sumOf } from '../../platform/index.js'
import { type Footer, quoteIdentifier } from '../../tables/index.js'
import { queryLake } from '../query/query.js'
import type { QueryOptions, SessionOptions } from '../query/query-session.js'
import { type LakeTable, readableFooters, type TableColumn } from './tables.js'

/** Columns. An empty name stands for none. */
export interface Axes {
  readonly period: string
  readonly state: string
}

/** An empty period or state is one that the rows do not have. Nulls are NaN where a footer does not say. */
export interface Count {
  readonly period: string
  readonly rows: readonly (readonly [state: string, rows: number])[]
  /** In the order of the columns. */
  readonly nulls: readonly number[]
}

const MOST_GROUPS = 100_000
const YEAR_PARTS = ['ano', 'mes', 'trimestre', 'semestre']

export const tooManyValues = (): LagoaError => errorOf('limit-exceeded', 'explore.too-many-values')

function periodOf({ ano, mes, trimestre, semestre }: Readonly<Record<string, string | undefined>>): string {
  if (!ano) return ''
  if (mes) return `${ano}-${mes.padStart(2, '0')}`
  return trimestre ? `${ano}-T${Number(trimestre)}` : semestre ? `${ano}-S${Number(semestre)}` : ano
}

function nullsIn(footer: Footer): Map<string, number> {
  const groups = footer.rowGroups().filter(({ rows }) => rows > 0)
  let leaf = 0
  return new Map(
    footer.columns.map(({ name, leaves }) => {
      const at = leaf
      leaf += leaves ?? 1
      return [name, sumOf(groups, ({ chunks }) => (leaves ? undefined : chunks[at]?.statistics?.nulls) ?? Number.NaN)]
    }),
  )
}

export const countFooters = ({ dir }: LakeTable, axes: Axes, columns: readonly TableColumn[]): Count[] =>
  readCommitted(dir, (parquets) => [...countsIn(parquets, axes, columns)])

function* countsIn(parquets: Locations, axes: Axes, columns: readonly TableColumn[]): Generator<Count> {
  for (const [path, footer] of readableFooters(parquets, true)) {
    const folders = path.split('/').map((folder) => folder.replace(`=${HIVE_DEFAULT_PARTITION}`, '=').split('='))
    const partition: Record<string, string | undefined> = Object.fromEntries(folders)
    const { grouped, origins } = provenanceOf(footer)
    const nulls = nullsIn(footer)
    yield {
      period: axes.period === 'ano' ? periodOf(partition) : (partition[axes.period] ?? ''),
      rows:
        grouped && !(axes.state in partition)
          ? origins.map(({ member, rows }) => [String(member?.[axes.state] ?? ''), rows])
          : [[partition[axes.state] ?? '', footer.rows]],
      nulls: columns.map(
        ({ name, isPartition }) => nulls.get(name) ?? (isPartition && partition[name] ? 0 : footer.rows),
      ),
    }
  }
}

export async function* countByScan(
  { view }: LakeTable,
  axes: Axes,
  columns: readonly TableColumn[],
  options: QueryOptions,
): AsyncGenerator<Count> {
  const typeOf = (name: string): string | undefined => columns.find((column) => column.name === name)?.type
  const text = (name: string): string => {
    if (!typeOf(name)) return "''"
    const value = quoteIdentifier(name)
    return `coalesce(${/^(date|timestamp)/.test(typeOf(name) ?? '') ? `strftime(${value}, '%Y-%m')` : `${value}::VARCHAR`}, '')`
  }
  const parts = axes.period === 'ano' ? YEAR_PARTS : [axes.period]
  const keys = [axes.state, ...parts].map(text)
  const nulls = columns.map(({ name }) => `count(*) - count(${quoteIdentifier(name)})`)
  const sql = `SELECT [${keys}], count(*), [${nulls}] FROM ${quoteIdentifier(view)} GROUP BY 1`
  let groups = 0
  for await (const batch of queryLake(sql, { ...options, isExact: true } as SessionOptions)) {
    groups += batch.rows.length
    if (groups > MOST_GROUPS) throw tooManyValues()
    for (const [[state = '', ...values], rows, counts] of batch.rows as [string[], number, number[]][]) {
      const period =
        axes.period === 'ano' ? periodOf(Object.fromEntries(parts.map((name, at) => [name, values[at]]))) : values[0]
      yield { period: period ?? '', rows: [[state, rows]], nulls: counts }
    }
  }
}
