import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api'
import { removeOwn, stagingName } from '../../platform/files/index.js'
import {
  checkStop,
  currentRun,
  describeError,
  LagoaError,
  loadPackage,
  msg,
  onStop,
  scratchFolder,
} from '../../platform/index.js'

export interface SqlOptions {
  /** Bytes, or a size such as `8GB`. Default: `QUANTILICA_DUCKDB_MEMORY`, else DuckDB's own. */
  readonly memory?: number | string
  /** Default: `QUANTILICA_DUCKDB_THREADS`, else one for each core. */
  readonly threads?: number
}

const INTERRUPT_MS = 50

/** An in-memory DuckDB that never fetches an extension, and whose statements end when the run is stopped. */
export class SqlSession {
  readonly #others = new Set<DuckDBConnection>()
  #interrupting: NodeJS.Timeout | undefined
  // Again and again, since an interrupt is lost on a statement that has yet to start.
  readonly #unwatch = onStop(() => {
    this.#interrupting = setInterval(() => {
      for (const connection of [this.connection, ...this.#others]) connection.interrupt()
    }, INTERRUPT_MS)
  })

  private constructor(
    readonly connection: DuckDBConnection,
    private readonly instance: DuckDBInstance,
    private readonly spillDir: string,
  ) {}

  static async open(options: SqlOptions = {}): Promise<SqlSession> {
    const { DuckDBInstance } = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
    const memory = options.memory ?? process.env.QUANTILICA_DUCKDB_MEMORY
    const threads = options.threads ?? process.env.QUANTILICA_DUCKDB_THREADS
    const scratchDir = scratchFolder()
    mkdirSync(scratchDir, { recursive: true })
    const spillDir = join(scratchDir, stagingName('.duckdb'))
    const limits = {
      ...(memory ? { memory_limit: typeof memory === 'number' ? `${Math.floor(memory)}B` : memory } : {}),
      ...(threads ? { threads: String(threads) } : {}),
    }
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      temp_directory: spillDir,
      ...limits,
    }).catch((cause: unknown) => {
      throw new LagoaError(msg('sql.limits-refused', { limits: JSON.stringify(limits), cause: describeError(cause) }), {
        code: 'usage',
        hint: msg('sql.limits-form'),
        cause,
      })
    })
    const connection = await instance.connect()
    // The standard's `geom_wkb` is binary. DuckDB would make it a GEOMETRY in the files that are GeoParquet.
    await connection.run('SET GLOBAL enable_geoparquet_conversion = false')
    const session = new SqlSession(connection, instance, spillDir)
    if (currentRun().signal?.aborted) session.close()
    checkStop()
    return session
  }

  /** Lends another connection to the same tables, so that several statements can run at once. */
  async beside<Result>(use: (connection: DuckDBConnection) => Promise<Result>): Promise<Result> {
    const connection = await this.instance.connect()
    this.#others.add(connection)
    return use(connection).finally(() => {
      this.#others.delete(connection)
      connection.closeSync()
    })
  }

  close(): void {
    this.#unwatch()
    clearInterval(this.#interrupting)
    this.connection.closeSync()
    this.instance.closeSync()
    removeOwn(this.spillDir)
  }
}
