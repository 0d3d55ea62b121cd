// What one command on a table has at hand: DuckDB, scratch space, and a staging folder on the table's own disk.

import { mkdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { dirname, join } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import {
  LagoaError,
  messageOf,
  msg,
  removeIfEmpty,
  removeOwn,
  scratchFolder,
  stagingName,
  sweepDeadOwners,
  verbatim,
} from '../../platform/index.js'
import { inexactValueOf, SqlSession } from '../../tables/index.js'

export interface DeltaOptions {
  /** The most memory to use. Default 1 GB. */
  readonly memoryBytes?: number
  /** Default: one for each core, as far as the memory allows. */
  readonly threads?: number
  /** Where rows wait on their way. Default: `QUANTILICA_LAKE_SCRATCH`, else the system's temporary folder. */
  readonly scratchDir?: string
  /** Stops the work, which then fails with the signal's reason and commits nothing. */
  readonly signal?: AbortSignal
}

export const STAGING_FOLDER = '.tmp'

// Measured: Node, the rows in transit and what DuckDB does not count take about as much again as DuckDB's limit.
const SQL_SHARE = 0.45
const SQL_BYTES_PER_THREAD = 110e6

function explained(cause: unknown): LagoaError {
  const [inexact, text] = [inexactValueOf(cause), messageOf(cause).split('\n')[0] ?? '']
  if (inexact) return new LagoaError(msg('delta.inexact-value', inexact), { code: 'contract-violation', cause })
  if (/^Out of Memory/.test(text))
    return new LagoaError(msg('delta.out-of-memory'), {
      code: 'limit-exceeded',
      hint: msg('delta.give-more-memory'),
      cause,
    })
  if (!/No space left/.test(text)) return new LagoaError(verbatim(text), { code: 'query-failed', cause })
  const path = /"(.+)"/.exec(text)?.[1] ?? ''
  const full = msg('system.cause', { code: 'ENOSPC', call: 'write' })
  return new LagoaError(msg('system.refused', { code: 'ENOSPC', cause: full, hasPath: path !== '', path }), {
    code: 'no-space',
    hint: msg('system.no-space'),
    cause,
  })
}

export class Work {
  readonly threads: number
  readonly scratchDir: string
  readonly signal: AbortSignal | undefined
  readonly #session: SqlSession
  readonly #running = new Set<DuckDBConnection>()
  readonly #interrupt = (): void => {
    for (const connection of this.#running) connection.interrupt()
  }
  #staging: { readonly dir: string; readonly firstCreated: string | undefined } | undefined

  private constructor(session: SqlSession, threads: number, scratchDir: string, signal: AbortSignal | undefined) {
    this.#session = session
    this.threads = threads
    this.scratchDir = scratchDir
    this.signal = signal
    signal?.addEventListener('abort', this.#interrupt)
  }

  static async during<Result>(options: DeltaOptions, use: (work: Work) => Promise<Result>): Promise<Result> {
    const memory = SQL_SHARE * (options.memoryBytes ?? 1e9)
    const affordable = Math.max(1, Math.floor(memory / SQL_BYTES_PER_THREAD))
    const threads = Math.min(options.threads ?? availableParallelism(), affordable)
    const root = scratchFolder(options.scratchDir)
    await sweepDeadOwners(root)
    const scratchDir = join(root, stagingName('.delta'))
    // Other users of the machine have no business with these rows.
    mkdirSync(root, { recursive: true })
    mkdirSync(scratchDir, { mode: 0o700 })
    let work: Work | undefined
    try {
      work = new Work(await SqlSession.open({ memory, threads, scratchDir }), threads, scratchDir, options.signal)
      await work.run(`SET GLOBAL TimeZone = 'UTC'; SET GLOBAL preserve_insertion_order = false;
        SET GLOBAL enable_external_file_cache = false`)
      return await use(work)
    } finally {
      if (work) work.#close()
      removeOwn(scratchDir)
    }
  }

  get connection(): DuckDBConnection {
    return this.#session.connection
  }

  /** Each statement has a connection of its own, so several can run at once. */
  async run<Row extends unknown[] = unknown[]>(sql: string): Promise<Row[]> {
    const connection = await this.#session.connect()
    this.#running.add(connection)
    try {
      this.signal?.throwIfAborted()
      return (await connection.runAndReadAll(sql)).getRows() as Row[]
    } catch (cause) {
      this.signal?.throwIfAborted()
      throw explained(cause)
    } finally {
      this.#running.delete(connection)
      connection.closeSync()
    }
  }

  async count(sql: string): Promise<number> {
    return Number((await this.run(`SELECT count(*) FROM (${sql})`))[0]?.[0])
  }

  /** Made on first use, so that a run that changes nothing writes nothing. */
  async stagingIn(tableDir: string): Promise<string> {
    if (this.#staging) return this.#staging.dir
    const dir = join(tableDir, STAGING_FOLDER, stagingName(''))
    this.#staging = { dir, firstCreated: mkdirSync(dir, { recursive: true }) }
    return dir
  }

  #close(): void {
    this.signal?.removeEventListener('abort', this.#interrupt)
    this.#session.close()
    if (!this.#staging) return
    const { dir, firstCreated = dir } = this.#staging
    removeOwn(dir)
    // A first run that failed leaves no empty table behind.
    let folder = dirname(dir)
    while (folder.length >= firstCreated.length && removeIfEmpty(folder)) folder = dirname(folder)
  }
}
