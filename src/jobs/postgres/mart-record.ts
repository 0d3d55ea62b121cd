// The record of what was published in a schema, which also tells Lagoa's tables from those of others.

import { errorOf, LagoaError, msg, VERSION } from '../../platform/index.js'
import type { Postgres } from '../../tables/index.js'

export const RECORD_TABLE = 'lagoa_mart_publications'

/** Both are quoted. */
export interface MartPlace {
  readonly schema: string
  readonly name: string
}

/**
 * Whether the table got its name, or gained a partition, after the transaction $2. A row of the catalog bears the
 * transaction that wrote it, and unlike an OID this stays true through a dump and a restore. The mask undoes wraparound.
 */
const CAME_LATER = `
  WITH RECURSIVE tree AS (
    SELECT typrelid AS oid, xmin AS since FROM pg_catalog.pg_type WHERE typrelid = $1::regclass
    UNION ALL SELECT inhrelid, i.xmin FROM pg_catalog.pg_inherits i JOIN tree ON inhparent = tree.oid)
  SELECT FROM tree WHERE age(since) & 4294967295 < age($2::xid) & 4294967295`

/** The transaction that last published under this name. */
async function lastPublication(database: Postgres, { schema, name }: MartPlace): Promise<string | undefined> {
  const [record] = await database.rows('SELECT to_regclass($1) AS oid', `${schema}.${RECORD_TABLE}`)
  if (!record?.oid) return undefined
  const [last] = await database.rows(
    `SELECT xmin::text FROM ${schema}.${RECORD_TABLE} WHERE table_name = (parse_ident($1))[1] ORDER BY id DESC LIMIT 1`,
    name,
  )
  return last?.xmin
}

/** Throws unless the name is free, or its table is the one that was last published, or has no row of anyone else's. */
export async function checkPublishable(database: Postgres, place: MartPlace, adopt = false): Promise<void> {
  const table = `${place.schema}.${place.name}`
  const [found] = await database.rows(
    `SELECT oid::regclass::text AS name, relkind, row_security_active(oid) AS hides_rows
      FROM pg_catalog.pg_class WHERE oid = to_regclass($1)`,
    table,
  )
  if (!found) return
  const shown = { table: found.name as string, database: database.label }
  if (!['r', 'p'].includes(found.relkind)) throw errorOf('conflict', 'mart.not-a-table', shown)
  if (adopt) return
  const last = await lastPublication(database, place)
  if (last && (await database.rows(CAME_LATER, table, last)).length === 0) return
  const others = await database.rows(`SELECT FROM ${table} WHERE xmin IS DISTINCT FROM $1::xid LIMIT 1`, last)
  if (others.length === 0 && !found.hides_rows) return
  throw new LagoaError(msg(last ? 'mart.table-changed' : 'mart.table-foreign', shown), {
    code: 'conflict',
    hint: msg('mart.rename-or-adopt'),
  })
}

/** In the transaction that wrote the rows. */
export async function recordPublication(
  database: Postgres,
  { schema, name }: MartPlace,
  { query, rows, sources }: { readonly query: string; readonly rows: number; readonly sources: readonly object[] },
): Promise<void> {
  await database.createMissing(
    `${schema}.${RECORD_TABLE}`,
    `CREATE TABLE ${schema}.${RECORD_TABLE} (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, table_name text NOT NULL, published_at timestamptz NOT NULL,
      query text NOT NULL, row_count bigint NOT NULL, lagoa_version text NOT NULL, sources jsonb NOT NULL)`,
  )
  await database.rows(
    `INSERT INTO ${schema}.${RECORD_TABLE} (table_name, published_at, query, row_count, lagoa_version, sources)
      VALUES ((parse_ident($1))[1], now(), $2, $3, $4, $5)`,
    ...[name, query, rows, VERSION, JSON.stringify(sources)],
  )
}
