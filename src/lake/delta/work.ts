// What one command on a table has at hand: DuckDB, scratch space, and a staging folder on the table's own disk.

import { mkdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { dirname, join } from 'node:path'
import type { DuckDBConnection } from '@duckdb/node-api'
import { removeIfEmpty, removeOwn, stagingName, withScratch } from '../../platform/files/index.js'
import {
  checkStop,
  currentRun,
  errorOf,
  inRun,
  LagoaError,
  messageOf,
  msg,
  type RunOptions,
  verbatim,
} from '../../platform/index.js'
import { inexactValueOf, SqlSession } from '../../tables/index.js'

export type DeltaOptions = RunOptions

export const STAGING_FOLDER = '.tmp'

// Measured: Node, the rows in transit and what DuckDB does not count take up to 1.4 times DuckDB's limit besides.
const SQL_SHARE = 0.38
const SQL_BYTES_PER_THREAD = 110e6
/** DuckDB holds about six copies of a row while it writes it. */
const ROW_SHARE = 0.06

function explained(cause: unknown): LagoaError {
  const [inexact, text] = [inexactValueOf(cause), messageOf(cause).split('\n')[0] ?? '']
  if (inexact) return errorOf('contract-violation', 'delta.inexact-value', inexact, { cause })
  if (/^Out of Memory/.test(text))
    return errorOf('limit-exceeded', 'delta.out-of-memory', {}, { cause, hint: msg('delta.give-more-memory') })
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
  #staging: { readonly dir: string; readonly firstCreated: string | undefined } | undefined

  private constructor(
    private readonly session: SqlSession,
    readonly threads: number,
    readonly scratchDir: string,
    /** The most bytes of one row that the memory has room for. */
    readonly largestRow: number,
  ) {}

  static during<Result>(options: RunOptions, use: (work: Work) => Promise<Result>): Promise<Result> {
    const open = async (scratchDir: string): Promise<Result> => {
      const { memoryBytes = 1e9, threads: wanted = availableParallelism() } = currentRun()
      const memory = SQL_SHARE * memoryBytes
      const threads = Math.min(wanted, Math.max(1, Math.floor(memory / SQL_BYTES_PER_THREAD)))
      const work = new Work(await SqlSession.open({ memory, threads }), threads, scratchDir, ROW_SHARE * memoryBytes)
      try {
        await work.run(`SET GLOBAL TimeZone = 'UTC'; SET GLOBAL preserve_insertion_order = false;
          SET GLOBAL enable_external_file_cache = false`)
        return await use(work)
      } finally {
        work.#close()
      }
    }
    return inRun(options, () => withScratch('.delta', open))
  }

  get connection(): DuckDBConnection {
    return this.session.connection
  }

  /** Each statement has a connection of its own, so several can run at once. */
  async run<Row extends unknown[] = unknown[]>(sql: string): Promise<Row[]> {
    checkStop()
    const read = async (connection: DuckDBConnection): Promise<unknown> =>
      (await connection.runAndReadAll(sql)).getRows()
    return this.session.beside(read).catch((cause) => Promise.reject(explained(cause))) as Promise<Row[]>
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
    this.session.close()
    if (!this.#staging) return
    const { dir, firstCreated = dir } = this.#staging
    removeOwn(dir)
    // A first run that failed leaves no empty table behind.
    let folder = dirname(dir)
    while (folder.length >= firstCreated.length && removeIfEmpty(folder)) folder = dirname(folder)
  }
}
