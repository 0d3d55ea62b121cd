// Finds how a source and a table differ, from keys and checksums alone.

import { errorOf, groupBy, type Message, msg } from '../../../platform/index.js'
import { quoteIdentifier } from '../../../tables/index.js'
import { checksumSql } from '../checksum.js'
import { isChecked } from '../paths.js'
import { type DataFile, FILE_ID, scanSql } from '../scan.js'
import { CHECKSUM, type DeltaField } from '../schema.js'
import type { Work } from '../work.js'
import type { TablePlan } from './plan.js'
import type { RowSource } from './source.js'

/** The table `differences` has a row for each: its key, its `kind`, and the `file` that holds it. */
export type Difference = 'new' | 'changed' | 'gone'

export interface Comparison extends Readonly<Record<Difference, number>> {
  readonly sourceRows: number
  readonly tableRows: number
}

const SHOWN_KEYS = 5

const keyColumns = (keys: readonly DeltaField[]): string[] => keys.map((_, at) => `k${at}`)

export const selectKeys = (keys: readonly DeltaField[]): string =>
  keys.map(({ name }, at) => `${quoteIdentifier(name)} AS k${at}`).join(', ')

/** Joins the rows `t` to the keys `d`. */
export const sameKey = (keys: readonly DeltaField[]): string =>
  keys.map(({ name }, at) => `t.${quoteIdentifier(name)} IS NOT DISTINCT FROM d.k${at}`).join(' AND ')

/** The first keys that the SQL gives, as `id=7`. */
export async function someKeys(work: Work, keys: readonly DeltaField[], sql: string): Promise<string[]> {
  const columns = keyColumns(keys)
  const rows = await work.run<(string | null)[]>(
    `SELECT ${columns.map((column) => `${column}::VARCHAR`)} FROM (${sql}) ORDER BY ${columns} LIMIT ${SHOWN_KEYS}`,
  )
  return rows.map((row) => keys.map(({ name }, at) => `${name}=${row[at]?.slice(0, 100) ?? 'null'}`).join(' '))
}

/** `sql` gives `k0`, `k1`… Returns how many rows it has. */
export async function checkKeys(
  work: Work,
  keys: readonly DeltaField[],
  sql: string,
  owner: { readonly title: Message; readonly mayBeNull?: boolean },
): Promise<number> {
  const columns = keyColumns(keys)
  const [[rows = 0, ...filled] = []] = await work.run<bigint[]>(
    `SELECT count(*), ${columns.map((column) => `count(${column})`)} FROM (${sql})`,
  )
  const withNulls = filled.findIndex((count) => count !== rows)
  if (withNulls >= 0 && !owner.mayBeNull) {
    const nulls = Number(rows) - Number(filled[withNulls])
    throw errorOf('contract-violation', 'delta.null-key', {
      key: String(keys[withNulls]?.name),
      nulls,
      source: owner.title,
    })
  }
  const repeated = `SELECT ${columns} FROM (${sql}) GROUP BY ALL HAVING count(*) > 1`
  const count = await work.count(repeated)
  if (count === 0) return Number(rows)
  const shown = await someKeys(work, keys, repeated)
  const listed = count > shown.length ? msg('list.some', { shown, more: count - shown.length }) : shown
  throw errorOf('contract-violation', 'delta.duplicate-key', { source: owner.title, keys: listed })
}

/** With `rereads`, the stored checksums count for nothing: each is worked out again from its row. */
export async function compare(
  work: Work,
  { source, plan, files }: { source: RowSource; plan: TablePlan; files: readonly DataFile[] },
  rereads = false,
): Promise<Comparison> {
  const { keys, fields, layout } = plan
  const sourceKeys = await source.keys(plan)
  const sourceRows = await checkKeys(work, keys, sourceKeys, source)
  const actual = checksumSql(fields)
  const byTrust = groupBy(files, ({ add }) => isChecked(add))
  const tableKeys = [true, false]
    .map((isTrusted) => {
      const checksum = rereads
        ? actual
        : isTrusted
          ? CHECKSUM
          : `CASE WHEN ${CHECKSUM} = ${actual} THEN ${CHECKSUM} END`
      const scan = scanSql(layout, byTrust.get(isTrusted) ?? [], true)
      return `SELECT ${selectKeys(keys)}, ${checksum} AS checksum, ${FILE_ID} AS file FROM (${scan})`
    })
    .join(' UNION ALL ')
  await work.run(`CREATE OR REPLACE TABLE held AS ${tableKeys}`)
  const tableRows = await checkKeys(work, keys, 'FROM held', { title: msg('delta.the-table'), mayBeNull: true })
  const columns = keyColumns(keys)
  await work.run(`CREATE OR REPLACE TABLE differences AS
    SELECT ${columns.map((column) => `coalesce(s.${column}, t.${column}) AS ${column}`)}, t.file,
      CASE WHEN t.file IS NULL THEN 'new' WHEN s.checksum IS NULL THEN 'gone' ELSE 'changed' END AS kind
    FROM (${sourceKeys}) s FULL JOIN held t ON ${columns.map((column) => `s.${column} = t.${column}`).join(' AND ')}
    WHERE s.checksum IS NULL OR s.checksum IS DISTINCT FROM t.checksum;
    DROP TABLE held`)
  const counts = await work.run<[Difference, bigint]>('SELECT kind, count(*) FROM differences GROUP BY kind')
  const found = Object.fromEntries(counts.map(([kind, count]) => [kind, Number(count)]))
  return { new: 0, changed: 0, gone: 0, ...found, sourceRows, tableRows }
}
