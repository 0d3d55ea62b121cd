// What the two series loaders share: each archived file is applied once, oldest first, and an id is all or nothing.

import { type RawFile, readManifest, sha256File, walkRaw } from '../../archive/index.js'
import { losesMost } from '../../lake/write/index.js'
import { compareText } from '../../platform/files/index.js'
import {
  errorOf,
  type Failure,
  groupBy,
  inRun,
  localPath,
  type Message,
  msg,
  type Stoppable,
  sumOf,
  toFailure,
  type Warned,
  warned,
} from '../../platform/index.js'
import { damagedReply } from '../../sources/index.js'
import { type Postgres, quoteIdentifier, withPostgres } from '../../tables/index.js'

export interface LoadOptions extends Stoppable {
  /** The source's raw folder. */
  readonly inputDir: string
  /** A `postgres://` URL. */
  readonly to: string
  /** Tables or series. Default: all that are archived. */
  readonly ids?: readonly string[]
  /** Default: the connection's own, usually `public`. */
  readonly schema?: string
  /** Loads even a copy that has lost over half of its values. */
  readonly force?: boolean
}

export interface Changes {
  readonly inserted: number
  /** Values that took the place of another, which stays as history. */
  readonly revised: number
  readonly unchanged: number
  /** Values that a newer copy no longer has. They stay as history. */
  readonly withdrawn: number
  /** Values of a copy older than one already loaded, which went straight into the history. */
  readonly superseded: number
}

export interface LoadedSeries extends Changes, Warned {
  readonly id: string
  readonly filesLoaded: number
  readonly filesSkipped: number
  /** With one, nothing of this id was loaded. */
  readonly error?: Failure
}

export interface LoadReport {
  readonly ok: boolean
  readonly database: string
  readonly loaded: readonly LoadedSeries[]
}

export interface ValuesFile extends RawFile {
  /** Equal for all copies of one request. */
  readonly request: string
  /** Of two copies, the one with the greater rank is the later or the more exact. */
  readonly rank: string
  /** It may hold only some of the request's values, so it neither shows a loss nor makes one good. */
  readonly isPartial?: boolean
}

export interface SeriesWork {
  readonly files: readonly ValuesFile[]
  readonly warnings: readonly Message[]
  /** `isLatest` is false where a later copy of the same request is already loaded. */
  apply(file: ValuesFile, isLatest: boolean): Promise<Partial<Changes>>
}

export interface SeriesLoader {
  readonly sourceId: string
  /** Their names, that of the values first, and the SQL that makes them all. */
  readonly tables: { readonly names: readonly string[]; readonly sql: string }
  idOf(file: RawFile): string | undefined
  /** Loads what describes the id, and says which files hold its values. */
  prepare(database: Postgres, id: string, files: readonly RawFile[]): Promise<SeriesWork>
}

const LEDGER = 'lagoa_loaded_files'
const NO_CHANGES: Changes = { inserted: 0, revised: 0, unchanged: 0, withdrawn: 0, superseded: 0 }

/** Makes the source's tables, or makes sure that those of their names are the ones that Lagoa made. */
async function claimTables(database: Postgres, { sourceId, tables }: SeriesLoader, schema: string): Promise<void> {
  const hasRows = async (sql: string, ...values: unknown[]): Promise<boolean> =>
    (await database.rows(`SELECT ${sql} LIMIT 1`, ...values)).length > 0
  const held: string[] = []
  for (const name of tables.names) if (await hasRows('WHERE to_regclass($1) IS NOT NULL', name)) held.push(name)
  if (held.length === 0) {
    await database.query(tables.sql)
    await database.createMissing(
      LEDGER,
      `CREATE TABLE ${LEDGER} (source text, id text, file text, sha256 text, request text NOT NULL,
      rank text NOT NULL, loaded_at timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (source, id, file, sha256))`,
    )
    // What went into tables that were dropped since must be loaded again.
    if (await hasRows(`FROM ${LEDGER} WHERE source = $1`, sourceId))
      await database.rows(`DELETE FROM ${LEDGER} WHERE source = $1`, sourceId)
    return
  }
  const isOwn =
    held.length === tables.names.length &&
    (await hasRows('WHERE to_regclass($1) IS NOT NULL', LEDGER)) &&
    ((await hasRows(`FROM ${LEDGER} WHERE source = $1`, sourceId)) || !(await hasRows(`FROM ${held[0]}`)))
  if (isOwn) return
  throw errorOf('conflict', 'series.foreign-tables', { schema, database: database.label, held, sourceId })
}

interface Loss {
  readonly file: string
  readonly values: number
  readonly before: number
}

/** A copy that was cut short is made good by a later one that has the values again. */
function lossAfter(file: ValuesFile, changes: Partial<Changes>, earlier: Loss | undefined): Loss | undefined {
  const count = (...kinds: (keyof Changes)[]): number => sumOf(kinds, (kind) => Number(changes[kind] ?? 0))
  const kept = count('revised', 'unchanged', 'superseded')
  const [values, before] = [kept + count('inserted'), earlier?.before ?? kept + count('withdrawn')]
  return losesMost(before, values) ? { file: file.name, values, before } : undefined
}

async function loadOne(
  database: Postgres,
  loader: SeriesLoader,
  id: string,
  all: readonly RawFile[],
  force = false,
): Promise<LoadedSeries> {
  const { files, warnings, apply } = await loader.prepare(database, id, all)
  const done = await database.rows(
    `SELECT file, sha256, request, rank FROM ${LEDGER} WHERE source = $1 AND id = $2`,
    loader.sourceId,
    id,
  )
  const isDone = new Set(done.map(({ file, sha256 }) => `${file} ${sha256}`))
  const ranks = groupBy(done, ({ request }) => request)
  const totals = { ...NO_CHANGES }
  const losses = new Map<string, Loss | undefined>()
  let filesLoaded = 0
  for (const file of files.toSorted((a, b) => compareText(a.rank, b.rank) || compareText(a.name, b.name))) {
    const recorded = readManifest(file.path)?.sha256
    if (isDone.has(`${file.name} ${recorded}`)) continue
    const sha256 = await sha256File(file.path)
    if (isDone.has(`${file.name} ${sha256}`)) continue
    if ((recorded ?? sha256) !== sha256) throw damagedReply(file, msg('series.not-as-manifest'))
    const changes = await apply(file, !ranks.get(file.request)?.some(({ rank }) => rank > file.rank))
    if (!file.isPartial) losses.set(file.request, lossAfter(file, changes, losses.get(file.request)))
    for (const [kind, count] of Object.entries(changes)) totals[kind as keyof Changes] += Number(count)
    await database.rows(
      `INSERT INTO ${LEDGER} VALUES ($1, $2, $3, $4, $5, $6)`,
      loader.sourceId,
      id,
      file.name,
      sha256,
      file.request,
      file.rank,
    )
    isDone.add(`${file.name} ${sha256}`)
    filesLoaded++
  }
  const loss = [...losses.values()].find(Boolean)
  if (loss && !force) throw errorOf('lost-rows', 'series.few-values', { ...loss }, msg('write.accept-loss'))
  return { id, ...totals, filesLoaded, filesSkipped: files.length - filesLoaded, ...warned(warnings) }
}

export async function loadSeries(loader: SeriesLoader, options: LoadOptions): Promise<LoadReport> {
  const { sourceId } = loader
  const inputDir = localPath(options.inputDir)
  const archived = groupBy(
    [...walkRaw(inputDir)].flatMap(({ files }) => files),
    (file) => loader.idOf(file),
  )
  const known = [...archived.keys()].filter((id) => id !== undefined).sort((a, b) => Number(a) - Number(b))
  const ids = options.ids?.length ? [...new Set(options.ids.map((id) => id.replace(/^0+/, '')))] : known
  const absent = ids.filter((id) => !archived.has(id))
  if (ids.length === 0 || absent.length > 0) {
    throw errorOf('not-found', 'series.nothing-archived', {
      folder: inputDir,
      wanted: [sourceId, ...absent].join(' '),
      sourceId,
      ids: absent.join(' ') || '<id>',
    })
  }
  const load = async (database: Postgres): Promise<LoadReport> => {
    const [usual] = await database.rows("SELECT coalesce(current_schema(), 'public') AS schema")
    const schema = quoteIdentifier(options.schema ?? usual?.schema)
    const begin = async (): Promise<void> => {
      await database.beginAlone(schema)
      await database.query(`SET LOCAL search_path = ${schema}`)
    }
    await begin()
    await claimTables(database, loader, schema)
    await database.query('COMMIT')
    const loaded: LoadedSeries[] = []
    for (const id of ids) {
      await begin()
      try {
        const result = await loadOne(database, loader, id, archived.get(id) ?? [], options.force)
        await database.query('COMMIT')
        loaded.push(result)
      } catch (error) {
        await database.query('ROLLBACK')
        loaded.push({ id, ...NO_CHANGES, filesLoaded: 0, filesSkipped: 0, ...warned([]), error: toFailure(error) })
      }
    }
    return { ok: loaded.every(({ error }) => !error), database: database.label, loaded }
  }
  return inRun(options, () => withPostgres(options.to, load))
}
