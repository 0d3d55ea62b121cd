import { join } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { zoneNotices } from '../../lake/delta/index.js'
import { type DatasetLocation, datasetsOfLake, lakeRoot, listDatasets, stateDir } from '../../lake/index.js'
import { discardStaged, stagingName, sweepDeadOwners } from '../../platform/files/index.js'
import {
  currentRun,
  errorOf,
  type Failure,
  fromFailure,
  hinted,
  inRun,
  interrupted,
  LagoaError,
  localPath,
  type Message,
  messageOf,
  msg,
  type Stoppable,
  toFailure,
} from '../../platform/index.js'
import { parametersIn, SqlSession, splitStatements } from '../../tables/index.js'
import type { ReadyViews } from '../views/ready-views.js'
import { datasetView, isBeingWritten } from './dataset-view.js'
import { describeSqlError, hintForSqlError, inOneLine } from './duckdb-errors.js'
import { withoutOrigins } from './origin-stars.js'
import { boundValues, type Parameterised, speltOut, type Untyped, valuesByName } from './parameters.js'
import { checkOnlyReads, confinementSql } from './read-only.js'
import { mentions, shortNames } from './short-names.js'
import { castHint } from './untyped-parameters.js'
import { type DeltaReference, type OpenedView, openView, viewCatalog } from './view-catalog.js'

export interface QueryOptions extends Stoppable, Parameterised {
  /** Default: `lakeRoot()`. */
  readonly lakeDir?: string
  /** Delta tables to see as views, by name. Those under the lake's `_delta` are views already. */
  readonly delta?: Readonly<Record<string, DeltaReference>>
  /** Allows one query and no other statement, and no file outside the lake. */
  readonly readOnly?: boolean
  /** Told of what a ready view leaves out, such as the states that its month lacks. */
  readonly onNotice?: (notice: Message) => void
  /** Told of each dataset that is missing from a listing such as `SHOW TABLES` because it cannot be read. */
  readonly onSkippedView?: (failure: Failure) => void
}

export interface SessionOptions extends QueryOptions, Untyped {
  /** A file that the caller will write, which `readOnly` allows. */
  readonly output?: string
  /** Read every dataset through links, as if a build were running. */
  readonly usesLinks?: boolean
  /** The SQL is our own: it spells every label as the ready views do, and keeps apart what does not add up. */
  readonly isExact?: boolean
}

export class FilesChanged extends LagoaError {
  constructor(view: string) {
    super(msg('query.files-changed', { view }), { code: 'conflict', hint: msg('query.run-again') })
  }
}

/** A script may have written something, so only a lone query is run again. */
export const mayRunAgain = (sql: string, error: unknown): boolean =>
  error instanceof FilesChanged && splitStatements(sql).length === 1

/** A writer may start after the query has. It is then run again, through links. */
export const despiteWriters = <Result>(sql: string, run: (usesLinks: boolean) => Promise<Result>): Promise<Result> =>
  run(false).catch((error: unknown) => (mayRunAgain(sql, error) ? run(true) : Promise.reject(error)))

const READS_CATALOG =
  /^(?:describe|pragma\b.*)$|\b(?:show\s+(?:all|tables)|information_schema|duckdb_(?:views|tables|columns)|sqlite_(?:master|schema)|pg_(?:catalog|views|class|attribute))\b/is

export const MAY_ADD_UP = /(sum|avg|mean|median|quantile|percentile|count|histogram)\w*"?\s*\(/i

export const MAY_NAME_READY_VIEW = /\bbr"?\s*\.|\bdeflacionar\s*\(/i

/** A DuckDB session that has the views that a script needs, and has run all of it but its last statement. */
export class QuerySession {
  readonly connection: DuckDBConnection
  readonly views: OpenedView[] = []
  // Rows are pulled from outside the run that opened the session.
  readonly #signal = currentRun().signal
  readonly #brokenViews = new Map<string, Failure>()
  readonly #linksDirs: string[] = []
  #names: readonly string[] = []
  #lakeDir = ''
  #ready: ReadyViews | undefined

  private constructor(
    private readonly session: SqlSession,
    public lastStatement: string,
    private readonly parameters: ReadonlyMap<string, unknown>,
  ) {
    this.connection = session.connection
  }

  static async open(sql: string, options: SessionOptions): Promise<QuerySession> {
    const statements = splitStatements(sql)
    const [last, values] = [statements.at(-1), valuesByName(options)]
    if (last === undefined) throw errorOf('usage', 'query.empty')
    const used = statements.flatMap((statement) => parametersIn(statement).names)
    const unused = [...values.keys()].find((name) => !used.includes(name))
    if (unused) throw errorOf('usage', 'query.unused-parameter', { use: `$${unused}` })
    const query = await inRun(options, async () => new QuerySession(await SqlSession.open(), last, values))
    try {
      if (options.readOnly) await query.run(() => checkOnlyReads(query.connection, statements))
      await query.#createViews(statements, options)
      if (options.readOnly) await query.connection.run(confinementSql([query.#lakeDir], query.views, options.output))
      const { connection, views } = query
      const notices = [...(query.#ready?.notices ?? [])]
      if (!options.isExact && MAY_ADD_UP.test(sql)) {
        const { checkSums } = await import('../sums/check.js')
        const spelt = statements.map((statement) => speltOut(statement, options))
        notices.push(...(await query.run(() => checkSums(connection, spelt, views, query.#ready?.municipalities))))
      }
      for (const notice of notices) options.onNotice?.(notice)
      const script = await query.run(() => withoutOrigins(connection, statements, views))
      query.lastStatement = script.pop() as string
      for (const sql of script)
        await query.run(async () => connection.run(sql, await boundValues(connection, sql, options)))
      return query
    } catch (error) {
      query.close()
      throw error
    }
  }

  /** Runs a step on the connection, and puts its failure in the lake's terms. */
  async run<Result>(step: () => Promise<Result>): Promise<Result> {
    try {
      this.#signal?.throwIfAborted()
      return await step()
    } catch (cause) {
      throw await this.#explain(cause)
    }
  }

  /** Call it before trusting rows that were read. */
  checkSteady(): void {
    const changed = this.views.find((view) => view.hasChanged())
    if (changed) throw new FilesChanged(changed.name)
  }

  close(): void {
    this.session.close()
    for (const dir of this.#linksDirs) discardStaged(dir)
  }

  #newLinksDir(): string {
    const dir = join(stateDir(this.#lakeDir), stagingName('.links'))
    this.#linksDirs.push(dir)
    return dir
  }

  async #createViews(statements: readonly string[], options: SessionOptions): Promise<void> {
    const { lakeDir, delta, onSkippedView, onNotice, usesLinks, isExact } = options
    this.#lakeDir = localPath(lakeDir ?? lakeRoot())
    // Without a lake of its own, a query can still read other files.
    const all = lakeDir ? datasetsOfLake(lakeDir) : listDatasets(this.#lakeDir)
    const views = viewCatalog(this.#lakeDir, all, delta)
    this.#names = [...views.keys()]
    const everything = statements.some((statement) => READS_CATALOG.test(statement))
    const text = statements.join(';').toLowerCase()
    for (const [name, datasets] of [...views, ...(await shortNames(this.connection, views, statements))]) {
      if (!everything && !mentions(text, name)) continue
      const needsLinks = usesLinks || datasets.some(({ dir }) => isBeingWritten(this.#lakeDir, dir))
      // A query that was killed has left its links.
      if (needsLinks) await sweepDeadOwners(stateDir(this.#lakeDir)).catch(() => {})
      try {
        const view = await this.run(() =>
          openView(this.connection, name, datasets, needsLinks ? this.#newLinksDir() : undefined, text),
        )
        this.views.push(view)
        for (const notice of view.snapshot ? zoneNotices(view.snapshot) : []) onNotice?.(notice)
        await this.run(() => this.connection.run(view.sql))
      } catch (error) {
        if (this.#signal?.aborted || error instanceof FilesChanged) throw error
        const repair = datasets[0]?.delta ? undefined : msg('query.audit-repairs')
        const cause = toFailure(error)
        const text = msg('query.broken-view', { name, cause: inOneLine(cause) })
        const failure = { code: cause.code, ...text, ...hinted(cause.hintMessage ?? repair) }
        this.#brokenViews.set(name, failure)
        if (everything) onSkippedView?.(failure)
      }
    }
    if (this.views.some(({ dataset }) => dataset?.parquets[0]?.startsWith('ano='))) {
      const { checkSnapshots } = await import('../views/snapshots.js')
      const named = this.views.filter(({ name }) => mentions(text, name))
      for (const notice of await checkSnapshots(this.connection, isExact ? [] : statements, named)) onNotice?.(notice)
    }
    if (!everything && !MAY_NAME_READY_VIEW.test(text)) return
    const open = (location: DatasetLocation): OpenedView => {
      const { dir } = location
      const linksDir = usesLinks || isBeingWritten(this.#lakeDir, dir) ? this.#newLinksDir() : undefined
      return { name: '', dir, ...datasetView(dir, '', linksDir, '') }
    }
    const { readyViews } = await import('../views/ready-views.js')
    const request = { lakeDir: this.#lakeDir, datasets: all, statements, open, isExact }
    const creating = this.run(async () => {
      this.#ready = await readyViews(this.connection, {
        ...request,
        compared: statements.map((statement) => speltOut(statement, options)),
        isListing: everything,
        isAlone: this.views.length === 0,
      })
      this.views.push(...this.#ready.views)
      if (this.#ready.sql) await this.connection.run(this.#ready.sql)
    })
    await (MAY_NAME_READY_VIEW.test(text) ? creating : creating.catch((error) => onSkippedView?.(toFailure(error))))
  }

  async #explain(cause: unknown): Promise<LagoaError> {
    if (this.#signal?.aborted) return interrupted(cause)
    if (cause instanceof LagoaError) return cause
    const message = messageOf(cause).replace(/^Failed to extract statements: /, '')
    if (!/^(Parser|Catalog) Error/.test(message)) this.checkSteady()
    const lacking = this.#ready?.explain(message)
    if (lacking) return lacking
    const missing = /Table with name (.+) does not exist!/.exec(message)?.[1]
    if (missing === undefined) {
      const hint = castHint(message, this.parameters) ?? hintForSqlError(message)
      return new LagoaError(describeSqlError(message), { code: 'query-failed', hint, cause })
    }
    const broken = this.#brokenViews.get(missing.toLowerCase())
    if (broken) return fromFailure(broken)
    const { suggest } = await import('../../platform/suggest.js')
    return new LagoaError(msg('query.no-dataset', { lake: this.#lakeDir, name: missing }), {
      code: 'query-failed',
      hint: suggest(missing, this.#names) ?? msg('query.empty-lake'),
      cause,
    })
  }
}
