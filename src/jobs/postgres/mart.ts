// Publishes a query's result to PostgreSQL, with a record of where it came from.

import { join, relative, resolve } from 'node:path'
import {
  despiteWriters,
  type OpenedView,
  type QueryOptions,
  QuerySession,
  reachOf,
  type SessionOptions,
} from '../../answers/index.js'
import { dataFilesOf } from '../../lake/delta/index.js'
import { lakeRoot, provenanceOf } from '../../lake/index.js'
import { losesMost } from '../../lake/write/index.js'
import { isWithin, withScratch } from '../../platform/files/index.js'
import { errorOf, inRun, localPath, msg } from '../../platform/index.js'
import { type Postgres, quoteIdentifier, quoteLiteral, readFooter, withPostgres } from '../../tables/index.js'
import { type MartColumn, martColumns } from './mart-columns.js'
import { checkPublishable, type MartPlace, RECORD_TABLE, recordPublication } from './mart-record.js'
import { type Replacement, replaceRows } from './mart-table.js'

export interface MartOptions extends QueryOptions {
  readonly query: string
  /** A `postgres://` URL. */
  readonly to: string
  /** As SQL would take it, with its schema if need be. */
  readonly table: string
  /** A larger result is taken for microdata, and refused. Default 1,000,000. */
  readonly maxRows?: number
  /** Replaces the rows of a table that Lagoa did not publish, which is Lagoa's from then on. */
  readonly adopt?: boolean
  /** Publishes a result that has under half of the table's rows. */
  readonly force?: boolean
}

export interface MartSource {
  readonly view: string
  /** From the lake's folder, for a file inside it. */
  readonly path: string
  readonly bytes: number
  readonly deltaVersion?: number
  /** The raw files whose rows it holds. */
  readonly origins?: readonly { readonly file?: string; readonly sha256?: string }[]
}

export interface MartReport extends Replacement {
  readonly database: string
  readonly table: string
  readonly sources: readonly MartSource[]
}

const MOST_ROWS = 1_000_000

function sourcesOf({ name: view, dir, snapshot, parquets = new Map() }: OpenedView, lakeDir: string): MartSource[] {
  const shown = (path: string): string =>
    isWithin(lakeDir, path) ? relative(lakeDir, path).replaceAll('\\', '/') : path
  if (snapshot)
    return dataFilesOf(snapshot).map(({ add, path }) => ({
      view,
      path: shown(path),
      bytes: add.size,
      deltaVersion: snapshot.version,
    }))
  return Array.from(parquets, ([path, location]) => {
    const footer = readFooter(location)
    const origins = provenanceOf(footer).origins.map(({ file, sha256 }) => ({ file, sha256 }))
    return { view, path: shown(join(dir, path)), bytes: footer.fileBytes, origins }
  })
}

/** The whole result is at hand before the table is touched. */
async function exportResult(
  options: MartOptions & SessionOptions,
  csvPath: string,
): Promise<{ columns: MartColumn[]; rows: number; sources: MartSource[] }> {
  const { maxRows = MOST_ROWS } = options
  const { tables } = await reachOf(options.query)
  const query = await QuerySession.open(options.query, options)
  try {
    const { connection, lastStatement } = query
    const views = query.views.filter(({ name }) => tables?.includes(name) ?? true)
    const sources = views.flatMap((view) => sourcesOf(view, resolve(options.lakeDir ?? lakeRoot())))
    const head = await query.run(() => connection.prepare(lastStatement))
    const columns = martColumns(
      Array.from({ length: head.columnCount }, (_, at) => ({
        name: head.columnName(at),
        type: head.columnType(at).alias ?? String(head.columnType(at)),
      })),
    )
    const select = `SELECT ${columns.map(({ text }, at) => `${text} AS c${at}`)} FROM (${lastStatement}\n) LIMIT ${maxRows + 1}`
    const copied = await query.run(() =>
      connection.runAndReadAll(`COPY (${select}) TO ${quoteLiteral(csvPath)} (FORMAT csv, FORCE_QUOTE *)`),
    )
    const rows = Number(copied.getRows()[0]?.[0])
    if (rows > maxRows) throw errorOf('limit-exceeded', 'mart.too-many-rows', { maxRows })
    query.checkSteady()
    return { columns, rows, sources }
  } finally {
    query.close()
  }
}

async function placeOf(database: Postgres, table: string): Promise<MartPlace> {
  const [parsed] = await database.rows('SELECT parse_ident($1) AS parts', table).catch(() => [])
  const [name = '', schema, ...rest]: string[] = (parsed?.parts ?? [table]).reverse()
  if (!name.trim() || rest.length > 0 || Buffer.byteLength(name) > 63 || name === RECORD_TABLE)
    throw errorOf('usage', 'mart.bad-name', { table })
  const [usual] = await database.rows(
    `SELECT coalesce((SELECT nspname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
      WHERE c.oid = to_regclass($1)), current_schema(), 'public') AS schema`,
    quoteIdentifier(name),
  )
  return { schema: quoteIdentifier(schema ?? usual?.schema), name: quoteIdentifier(name) }
}

async function publish(options: MartOptions): Promise<MartReport> {
  if (options.maxRows !== undefined && !(Number.isSafeInteger(options.maxRows) && options.maxRows > 0))
    throw errorOf('usage', 'mart.bad-max-rows')
  const lakeDir = options.lakeDir && localPath(options.lakeDir)
  // A wrong address or table should not wait for a long query, and a long query should not hold a connection.
  const place = await withPostgres(options.to, async (database) => {
    const named = await placeOf(database, options.table)
    await checkPublishable(database, named, options.adopt)
    return named
  })
  const { schema, name } = place
  return withScratch('.mart', async (folder) => {
    const csvPath = join(folder, 'result.csv')
    const { columns, rows, sources } = await despiteWriters(options.query, (usesLinks) =>
      exportResult({ ...options, lakeDir, usesLinks }, csvPath),
    )
    return await withPostgres(options.to, async (database) => {
      await database.beginAlone(schema)
      const replaced = await replaceRows(database, place, { columns, csvPath }, options.adopt)
      const { rowsBefore } = replaced
      const [stored] = await database.rows(
        `SELECT count(*) AS rows, $1::regclass::text AS table FROM ${schema}.${name}`,
        `${schema}.${name}`,
      )
      if (Number(stored?.rows) !== rows)
        throw errorOf('conflict', 'mart.count-differs', { table: stored?.table, stored: Number(stored?.rows), rows })
      if (!options.force && losesMost(rowsBefore, rows))
        throw errorOf(
          'lost-rows',
          'mart.few-rows',
          { table: stored?.table, rows, rowsBefore },
          msg('write.accept-result'),
        )
      await recordPublication(database, place, { query: options.query, rows, sources })
      await database.query('COMMIT')
      return { ...replaced, rows, database: database.label, table: stored?.table, sources }
    })
  })
}

/** Replaces the rows of a PostgreSQL table with a query's result, in one transaction. */
export const publishMart = (options: MartOptions): Promise<MartReport> => inRun(options, () => publish(options))
