// Replaces a table's rows inside the caller's transaction. The table itself stays, with all that depends on it.

import { createReadStream } from 'node:fs'
import { LagoaError, type Message, msg, sentences } from '../../platform/index.js'
import { type Postgres, quoteIdentifier } from '../../tables/index.js'
import type { MartColumn } from './mart-columns.js'
import { checkPublishable, type MartPlace } from './mart-record.js'

interface HeldColumn {
  readonly name: string
  readonly type: string
  readonly fills_itself: boolean
}

export interface Replacement {
  readonly created: boolean
  readonly columnsAdded: readonly string[]
  readonly rows: number
  readonly rowsBefore: number
}

const HELD_COLUMNS = `SELECT attname AS name, format_type(atttypid, atttypmod) AS type, atthasdef OR attidentity <> '' AS fills_itself
  FROM pg_catalog.pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`
const CASCADES = `SELECT conrelid::regclass::text AS name FROM pg_catalog.pg_constraint
  WHERE confrelid = $1::regclass AND conrelid <> confrelid AND confdeltype IN ('c', 'n', 'd')`

const defined = ({ name, type }: MartColumn): string => `${quoteIdentifier(name)} ${type}`

const unchanged = (message: Message, hint: Message): LagoaError =>
  new LagoaError(message, { code: 'contract-violation', hint: sentences(msg('mart.table-unchanged'), hint) })

/** As in SQL, a column of the table that was named without quotes answers to any case. */
const counterpart = (held: readonly HeldColumn[], name: string): HeldColumn | undefined =>
  held.find((column) => column.name === name) ?? held.find((column) => column.name === name.toLowerCase())

/** A narrower type would round in silence, so each value must survive the trip there and back. */
async function loadThroughCasts(
  database: Postgres,
  table: string,
  columns: readonly (MartColumn & { readonly stored: string })[],
  copy: (into: string) => Promise<number>,
): Promise<number> {
  await database.query(`CREATE TEMPORARY TABLE lagoa_incoming (${columns.map(defined)}) ON COMMIT DROP`)
  await copy('pg_temp.lagoa_incoming')
  const casts = columns.map(({ name, type, stored }) => {
    // A float would keep only 15 digits on its way to a numeric.
    return `${quoteIdentifier(name)}${/^(real|double precision|jsonb)$/.test(type) ? '::text' : ''}::${stored}`
  })
  for (const [at, { name, type, stored }] of columns.entries()) {
    const back = `${casts[at]}${/^(real|double precision)$/.test(stored) ? '::text' : ''}::${type}`
    const changed = `SELECT ${quoteIdentifier(name)}::text AS value FROM pg_temp.lagoa_incoming
      WHERE ${back} IS DISTINCT FROM ${quoteIdentifier(name)} LIMIT 1`
    const [misfit] = type === stored ? [] : await database.rows(changed)
    if (misfit) {
      const message = msg('mart.value-would-change', {
        column: name,
        value: misfit.value.slice(0, 100),
        type: stored,
        table,
      })
      throw unchanged(message, msg('mart.round-or-widen'))
    }
  }
  const names = columns.map(({ name }) => quoteIdentifier(name))
  const insert = `INSERT INTO ${table} (${names}) OVERRIDING SYSTEM VALUE SELECT ${casts} FROM pg_temp.lagoa_incoming`
  return (await database.query(insert)).rowCount ?? 0
}

/** `csvPath` has a header. */
export async function replaceRows(
  database: Postgres,
  place: MartPlace,
  { columns: result, csvPath }: { readonly columns: readonly MartColumn[]; readonly csvPath: string },
  adopt: boolean | undefined,
): Promise<Replacement> {
  const table = `${place.schema}.${place.name}`
  const [found] = await database.rows('SELECT FROM pg_catalog.pg_class WHERE oid = to_regclass($1)', table)
  // Readers go on seeing the old rows until the commit. TRUNCATE would block them, and show older snapshots no rows.
  await database.query(found ? `LOCK ${table} IN EXCLUSIVE MODE` : `CREATE TABLE ${table} (${result.map(defined)})`)
  if (found) await checkPublishable(database, place, adopt)
  const [dependent] = await database.rows(CASCADES, table)
  if (dependent) throw unchanged(msg('mart.would-cascade', { table, dependent: dependent.name }), msg('mart.defer-key'))
  const held = await database.rows<HeldColumn>(HELD_COLUMNS, table)
  const matched = result.map(({ name }) => counterpart(held, name))
  const lacking = held.filter((column) => !column.fills_itself && !matched.includes(column)).map(({ name }) => name)
  if (lacking.length > 0)
    throw unchanged(
      msg('mart.missing-columns', { count: lacking.length, columns: lacking, table }),
      msg('mart.select-or-drop'),
    )
  const added = result.filter((_, at) => !matched[at])
  if (added.length > 0) await database.query(`ALTER TABLE ${table} ${added.map((column) => `ADD ${defined(column)}`)}`)

  const columns = result.map((column, at) => ({
    ...column,
    name: matched[at]?.name ?? column.name,
    stored: matched[at]?.type ?? column.type,
  }))
  const names = columns.map(({ name }) => quoteIdentifier(name))
  const copy = (into: string): Promise<number> =>
    database.copyIn(`COPY ${into} (${names}) FROM STDIN (FORMAT csv, HEADER)`, createReadStream(csvPath))
  await database.query('SET CONSTRAINTS ALL DEFERRED')
  const rowsBefore = (await database.query(`DELETE FROM ${table}`)).rowCount ?? 0
  const isAlike = columns.every(({ type, stored }) => type === stored)
  const rows = await (isAlike ? copy(table) : loadThroughCasts(database, table, columns, copy))
  await database.query(`ANALYZE ${table}`)
  return { created: !found, columnsAdded: added.map(({ name }) => name), rows, rowsBefore }
}
