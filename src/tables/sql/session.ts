import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api'
import {
  describeError,
  LagoaError,
  loadPackage,
  msg,
  removeOwn,
  scratchFolder,
  stagingName,
} from '../../platform/index.js'

export interface SqlOptions {
  /** Bytes, or a size such as `8GB`. Default: `QUANTILICA_DUCKDB_MEMORY`, else DuckDB's own. */
  readonly memory?: number | string
  /** Default: `QUANTILICA_DUCKDB_THREADS`, else one for each core. */
  readonly threads?: number
  /** Where DuckDB spills. Default: `QUANTILICA_LAKE_SCRATCH`, else the system's temporary folder. */
  readonly scratchDir?: string
}

/** An in-memory DuckDB that never fetches an extension. */
export class SqlSession {
  private constructor(
    readonly connection: DuckDBConnection,
    private readonly instance: DuckDBInstance,
    private readonly spillDir: string,
  ) {}

  static async open(options: SqlOptions = {}): Promise<SqlSession> {
    const { DuckDBInstance } = await loadPackage('@duckdb/node-api', () => import('@duckdb/node-api'))
    const memory = options.memory ?? process.env.QUANTILICA_DUCKDB_MEMORY
    const threads = options.threads ?? process.env.QUANTILICA_DUCKDB_THREADS
    const scratchDir = scratchFolder(options.scratchDir)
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
    return new SqlSession(connection, instance, spillDir)
  }

  /** Another connection to the same tables, which the caller closes. */
  connect(): Promise<DuckDBConnection> {
    return this.instance.connect()
  }

  close(): void {
    this.connection.closeSync()
    this.instance.closeSync()
    removeOwn(this.spillDir)
  }
}
