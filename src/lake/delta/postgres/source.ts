// One snapshot of a PostgreSQL table or query. The server works out the checksums, so unchanged rows never travel.

import { removeOwn } from '../../../platform/files/index.js'
import { errorOf, type Message, msg, suggest } from '../../../platform/index.js'
import {
  arrayLiteral,
  type Postgres,
  quoteGlobFreePath,
  quoteIdentifier,
  quoteLiteral,
  withPostgres,
} from '../../../tables/index.js'
import { CHECKSUM, type DeltaField, type DeltaType, decimalOf, fitsIn, isInteger, newField } from '../schema.js'
import type { Work } from '../work.js'
import type { Origin } from '../write/origin.js'
import { type Plan, type RowSource, type Segment, tooManyPartitions } from '../write/source.js'
import { depthOf, describe, leafOf, type Relation, type SourceColumn } from './columns.js'
import { explainRefusal, rowChecksum } from './expressions.js'
import { databaseOf, tablesRead } from './identity.js'
import { withOneSpelling } from './spelling.js'
import { stageCopy } from './stage-copy.js'
import { type Wire, wireOf } from './wire.js'

export interface PostgresRows {
  /** A `postgres://` URL. */
  readonly from: string
  /** A table or a view, with its schema if need be. Give this or `query`. */
  readonly table?: string
  readonly query?: string
}

interface Reading {
  readonly limit?: number
  /** In bytes. Default: what the work's memory has room for. */
  readonly largestRow?: number
  readonly isWantedAsText?: (name: string) => boolean
}

/** With more, it is quicker to fetch every row than to name each. */
const MOST_NAMED_KEYS = 250_000

const FIND_TABLE = `
  SELECT oid::regclass::text AS name, format('%s.%I', relnamespace::regnamespace, relname) AS full_name,
    relkind IN ('r', 'p', 'v') AS is_lockable, row_security_active(oid) AS is_filtered
  FROM pg_catalog.pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND (oid = $2 OR
    relnamespace::regnamespace::text || '.' || relname = $1 OR (relname = $1 AND pg_table_is_visible(oid)))
  ORDER BY oid = $2 DESC NULLS LAST LIMIT 1`

/** Takes the name as SQL would, or else as it is spelled. */
async function findTable(database: Postgres, name: string): Promise<Record<string, string | boolean>> {
  const [parsed] = await database.rows('SELECT to_regclass($1)::oid AS oid', name).catch(() => [])
  const [found] = await database.rows(FIND_TABLE, name, parsed?.oid)
  if (found) return found
  const all = await database.rows(`SELECT oid::regclass::text AS name FROM pg_catalog.pg_class
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND relnamespace::regnamespace::text !~ '^(pg_|information_schema)'`)
  const names = all.map((row) => row.name)
  throw errorOf('not-found', 'delta.no-source-table', { database: database.label, name }, suggest(name, names))
}

class PostgresSource implements RowSource {
  readonly fields: readonly DeltaField[]

  constructor(
    readonly label: string,
    readonly title: Message,
    readonly warningMessages: readonly Message[],
    private readonly server: { readonly database: Postgres; readonly isUtf8: boolean },
    private readonly relation: Relation,
    private readonly work: Work,
    private readonly largestRow: number,
  ) {
    this.fields = relation.columns.map(({ name, type }) => newField(name, type))
  }

  fits(position: number, to: DeltaType): boolean {
    const { type, isLooseNumber } = this.relation.columns[position] as SourceColumn
    return fitsIn(type, to) || (isLooseNumber && depthOf(type) === depthOf(to) && decimalOf(leafOf(to)) !== undefined)
  }

  #columns({ fields }: Plan): SourceColumn[] {
    return this.relation.columns.map((column, at) => ({ ...column, ...fields[at] }))
  }

  /** Fetches some columns, each under a name, and the checksum. */
  async *#fetch(
    plan: Plan,
    shown: ReadonlyMap<string, DeltaField>,
    apart: readonly DeltaField[],
    where = '',
  ): AsyncGenerator<Segment> {
    const columns = this.#columns(plan)
    const fields = [...shown.values()]
    const wires: Wire[] = [
      // It comes first to name a value that is too large, on which a cast would fail with no name.
      { sent: rowChecksum(columns, this.server.isUtf8), staged: 'text', restored: String },
      ...fields.map((field) => wireOf(columns[plan.fields.indexOf(field)] as SourceColumn)),
    ]
    const select = `SELECT ${wires.map(({ sent }) => sent).join(', ')} FROM ${this.relation.from} ${where}`
    const restored = [...shown.keys()].map(
      (name, at) => `${wires[at + 1]?.restored(`staged.c${at + 1}`)} AS ${quoteIdentifier(name)}`,
    )
    // The planner takes md5 for cheap, and would leave all the hashing to one process. Rows with a key may come in any order.
    if (plan.keys.length > 0) await this.server.database.query('SET LOCAL parallel_tuple_cost = 0')
    const copy = `COPY (${select}) TO STDOUT (FORMAT binary)`
    const files = stageCopy(this.server.database.copyOut(copy, this.largestRow), {
      scratchDir: this.work.scratchDir,
      columns: wires.map(({ staged }, at) => ({ name: `c${at}`, type: staged })),
      apartBy: apart.map((field) => 1 + fields.indexOf(field)),
      tooMany: () => tooManyPartitions(plan),
    })
    try {
      for await (const { path, ...size } of files) {
        const sql = `SELECT ${restored}, staged.c0 AS ${CHECKSUM} FROM read_parquet(${quoteGlobFreePath(path)}, hive_partitioning = false) staged`
        yield { sql, ...size, discard: () => removeOwn(path) }
      }
    } catch (error) {
      throw explainRefusal(error, columns)
    }
  }

  async keys(plan: Plan): Promise<string> {
    const selects: string[] = []
    for await (const { sql } of this.#fetch(plan, new Map(plan.keys.map((key, at) => [`k${at}`, key])), []))
      selects.push(sql)
    const nulls = plan.keys.map((_, at) => `NULL AS k${at}`)
    return selects.join(' UNION ALL ') || `SELECT ${nulls}, NULL AS ${CHECKSUM} WHERE false`
  }

  /** Narrows each part of the key by itself, in a form that an index can serve. */
  async #narrowed(plan: Plan, wanted: string): Promise<string> {
    if ((await this.work.count(wanted)) > MOST_NAMED_KEYS) return ''
    const columns = this.#columns(plan)
    const tests = ['true']
    for (const [at, key] of plan.keys.entries()) {
      const { alias, base } = columns[plan.fields.indexOf(key)] as SourceColumn
      const isText = /^(text|varchar|bpchar)$/.test(base)
      if (!isText && !isInteger(key.type) && !/^(uuid|date|timestamp(tz)?|numeric)$/.test(base)) continue
      const values = await this.work.run<[string]>(`SELECT DISTINCT k${at}::VARCHAR FROM (${wanted})`)
      tests.push(`${alias} IN (SELECT unnest(${quoteLiteral(arrayLiteral(values.flat()))}::${base}[]))`)
    }
    return `WHERE ${tests.join(' AND ')}`
  }

  async *segments(plan: Plan, wanted?: string): AsyncGenerator<Segment> {
    const where = wanted && (await this.#narrowed(plan, wanted))
    yield* this.#fetch(plan, new Map(plan.fields.map((field) => [field.name, field])), plan.partitions, where)
  }
}

export function checkPostgresRows({ table, query }: PostgresRows): void {
  if (!table?.trim() === !query?.trim()) throw errorOf('usage', 'delta.table-or-query')
}

/** `held` are the columns that the Delta table already has. The snapshot is taken here, and lasts while `use` runs. */
export function withPostgresSource<Result>(
  work: Work,
  { from, table, query = '', limit, isWantedAsText, largestRow = work.largestRow }: PostgresRows & Reading,
  held: readonly DeltaField[],
  use: (source: RowSource, origin: Origin) => Promise<Result>,
): Promise<Result> {
  return withPostgres(from, async (database) => {
    const found = table ? await findTable(database, table) : undefined
    const place = await databaseOf(database)
    await database.begin('ISOLATION LEVEL REPEATABLE READ READ ONLY')
    // Before the snapshot, or a TRUNCATE that is under way would make the table look empty.
    if (found?.is_lockable) await database.query(`LOCK ${found.name} IN ACCESS SHARE MODE`)
    // The checksum of a wide row looks costly to the planner, which would spend seconds compiling it. Old servers have no JIT.
    await database.rows("SELECT set_config(name, 'off', true) FROM pg_catalog.pg_settings WHERE name = 'jit'")
    const select = found ? `SELECT * FROM ${found.name}` : query.replace(/;\s*(--.*([\r\n]\s*|$))*$/, '')
    const [server] = await database.rows('SHOW server_encoding')
    const encoding = server?.server_encoding === 'SQL_ASCII' ? database.declaredEncoding : undefined
    // Its accents would go as UTF-8, and match no row.
    if (encoding && /[^\0-\x7f]/.test(select)) throw errorOf('usage', 'delta.accents-in-query', { encoding })
    const first = limit ? `SELECT * FROM (${select}\n) first LIMIT ${limit}` : select
    const relation = withOneSpelling(await describe(database, first, held, isWantedAsText), encoding)
    const read = found
      ? { tables: [String(found.full_name)], shownTables: [String(found.name)] }
      : await tablesRead(database)
    const warnings = [
      ...(found?.is_filtered ? [msg('delta.row-security', { table: String(found.name) })] : []),
      ...relation.columns
        .filter(
          ({ isLooseNumber, type, name }) => isLooseNumber && leafOf(type) === 'string' && !isWantedAsText?.(name),
        )
        .map(({ name }) => msg('delta.number-as-text', { name })),
    ]
    const label = found ? `${found.name} at ${database.label}` : `the query on ${database.label}`
    const title = found
      ? msg('delta.source-table', { table: String(found.name), database: database.label })
      : msg('delta.source-query', { database: database.label })
    const isUtf8 = server?.server_encoding === 'UTF8'
    return use(new PostgresSource(label, title, warnings, { database, isUtf8 }, relation, work, largestRow), {
      ...place,
      ...read,
    })
  })
}
