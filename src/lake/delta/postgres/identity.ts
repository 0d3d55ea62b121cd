// Which database and tables a source is, in terms that no address, role or search path changes.
import type { Postgres } from '../../../tables/index.js'
import type { Origin } from '../write/origin.js'

/** A statement locks all that it reads. What it reaches only through a view or a parent table is left out. */
const TABLES_READ = `
  WITH locked AS (
    SELECT c.oid, relkind, relnamespace, relname FROM pg_catalog.pg_class c
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND relnamespace <> 'pg_catalog'::regnamespace AND c.oid IN
      (SELECT relation FROM pg_catalog.pg_locks WHERE pid = pg_backend_pid()))
  SELECT format('%s.%I', relnamespace::regnamespace, relname) AS name, oid::regclass::text AS shown FROM locked
  WHERE oid NOT IN (SELECT inhrelid FROM pg_catalog.pg_inherits JOIN locked ON locked.oid = inhparent)
    AND oid NOT IN (
      SELECT refobjid FROM locked JOIN pg_catalog.pg_rewrite r ON ev_class = locked.oid AND relkind = 'v'
      JOIN pg_catalog.pg_depend ON classid = 'pg_catalog.pg_rewrite'::regclass AND objid = r.oid
      WHERE refclassid = 'pg_catalog.pg_class'::regclass AND refobjid <> ev_class)
  ORDER BY 1`

/** Ask outside a transaction: some hosts deny the function. A replica answers as its primary does. */
export async function databaseOf(database: Postgres): Promise<Origin> {
  const [told] = await database
    .rows("SELECT system_identifier || '/' || current_database() AS id FROM pg_catalog.pg_control_system()")
    .catch(() => [])
  return { address: database.label, database: told?.id }
}

/** Those that this transaction has read so far. */
export async function tablesRead(database: Postgres): Promise<Origin> {
  const found = await database.rows(TABLES_READ)
  return { tables: found.map(({ name }) => name), shownTables: found.map(({ shown }) => shown) }
}
