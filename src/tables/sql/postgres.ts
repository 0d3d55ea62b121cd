// A connection to PostgreSQL, whose failures are sentences and never hold its password.

import { once } from 'node:events'
import { connect } from 'node:net'
import { pipeline } from 'node:stream/promises'
import type { Client, ClientConfig, QueryResult, QueryResultRow } from 'pg'
import { checkStop, currentRun, interrupted, LagoaError, onStop, requirePackage } from '../../platform/index.js'
import { copyOut } from './copy-out.js'
import { postgresAddress } from './postgres-address.js'
import { connectError, dependsOnTls, queryError } from './postgres-errors.js'

const [CANCEL_REQUEST, CANCEL_TIMEOUT_MS] = [80_877_102, 800]
/** How values are spelled must not depend on the server's or the role's settings. */
const SETTINGS = `SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3;
  SET LOCAL bytea_output = 'hex'; SET LOCAL standard_conforming_strings = on;
  SET LOCAL idle_in_transaction_session_timeout = 0`

/** `{"a","b"}`, as PostgreSQL reads an array. */
export function arrayLiteral(items: readonly string[]): string {
  return `{${items.map((item) => `"${item.replace(/["\\]/g, '\\$&')}"`).join(',')}}`
}

/** The server does not notice a closed connection until its query has rows to send. */
async function cancelQuery(client: Client): Promise<void> {
  const { host, port, processID, secretKey } = client as Client & { processID?: number; secretKey?: number }
  if (!processID) return
  const request = Buffer.alloc(16)
  for (const [at, word] of [request.length, CANCEL_REQUEST, processID, secretKey ?? 0].entries())
    request.writeInt32BE(word, 4 * at)
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host)
  socket
    .setTimeout(CANCEL_TIMEOUT_MS, () => socket.destroy())
    .resume()
    .end(request)
  await once(socket, 'close').catch(() => {})
}

export class Postgres {
  /** `host:port/database`. */
  readonly label: string
  readonly #client: Client
  readonly #drop = (): void => void this.#client.connection.stream.destroy()
  #cancelled: Promise<unknown> | undefined
  readonly #unwatch = onStop(() => {
    this.#cancelled ??= cancelQuery(this.#client)
    this.#drop()
  })

  private constructor(
    /** The way of connecting that worked. It holds the password. */
    readonly config: ClientConfig,
    readonly declaredEncoding: string | undefined,
  ) {
    const client: Client = new (requirePackage('pg').Client)(config)
    this.#client = client
    this.label = `${client.host}:${client.port}/${client.database ?? ''}`
    // The query that is running, or the next, reports it.
    client.on('error', () => {})
  }

  static async connect(url: string): Promise<Postgres> {
    const { configs, encoding } = postgresAddress(url)
    let failure: LagoaError | undefined
    for (const config of configs) {
      checkStop()
      const database = new Postgres(config, encoding)
      try {
        await database.#client.connect()
        return database
      } catch (cause) {
        await database.close()
        checkStop()
        failure = connectError(cause, database.label, database.#client.user)
        if (!dependsOnTls(cause)) break
      }
    }
    throw failure
  }

  #explain(cause: unknown): unknown {
    if (currentRun().signal?.aborted) return interrupted(cause)
    return cause instanceof LagoaError ? cause : queryError(cause, this.label)
  }

  /** With `values`, the server takes a single statement only. */
  async query<Row extends QueryResultRow>(text: string, values?: readonly unknown[]): Promise<QueryResult<Row>> {
    const request = { text, values: values && [...values], queryMode: values && 'extended' }
    return this.#client.query<Row>(request).catch((cause: unknown) => Promise.reject(this.#explain(cause)))
  }

  async rows<Row extends QueryResultRow>(text: string, ...values: readonly unknown[]): Promise<Row[]> {
    return (await this.query<Row>(text, values)).rows
  }

  /** A pooler gives out a process number that is not the server's. */
  async isPooled(): Promise<boolean> {
    const [server] = await this.rows('SELECT pg_backend_pid() AS pid')
    return server?.pid !== (this.#client as Client & { processID?: number }).processID
  }

  /** Closing the connection without a `COMMIT` undoes the transaction. */
  async begin(mode = ''): Promise<void> {
    await this.query(`BEGIN ${mode}; ${SETTINGS}`)
  }

  /** Begins once no other run of Lagoa is writing in this schema, which is quoted, and creates it if need be. */
  async beginAlone(schema: string): Promise<void> {
    await this.begin('ISOLATION LEVEL READ COMMITTED')
    await this.rows("SELECT pg_advisory_xact_lock(hashtext('lagoa'), hashtext($1))", schema)
    const [found] = await this.rows('SELECT to_regnamespace($1) AS oid', schema)
    if (!found?.oid) await this.query(`CREATE SCHEMA ${schema}`)
  }

  /** Unlike `IF NOT EXISTS`, this asks for no right to create once the table is there. */
  async createMissing(table: string, statements: string): Promise<void> {
    const [found] = await this.rows('SELECT to_regclass($1) AS oid', table)
    if (!found?.oid) await this.query(statements)
  }

  /** The bytes of a `COPY … TO STDOUT`. It ends only once the server has said that the copy is complete. */
  async *copyOut(statement: string, roomForRow: number): AsyncGenerator<Buffer> {
    try {
      yield* copyOut(this.#client, statement, roomForRow)
    } catch (cause) {
      throw this.#explain(cause)
    }
    // In a transaction that failed meanwhile, this fails too.
    await this.query('SELECT')
  }

  /** Feeds a `COPY … FROM STDIN`, and returns how many rows the server took. */
  async copyIn(statement: string, content: Iterable<string> | AsyncIterable<Buffer>): Promise<number> {
    const copy = requirePackage('pg-copy-streams').from(statement)
    await pipeline(content, this.#client.query(copy) as unknown as NodeJS.WritableStream).catch((cause: unknown) =>
      Promise.reject(this.#explain(cause)),
    )
    return copy.rowCount
  }

  async close(): Promise<void> {
    this.#unwatch()
    await this.#cancelled
    // A polite end would wait for a copy that nobody reads any more.
    const ended = this.#client.end().catch(() => {})
    const timer = setTimeout(this.#drop, 200)
    await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, 300).unref())])
    clearTimeout(timer)
    this.#drop()
  }
}

export async function withPostgres<Result>(
  url: string,
  work: (database: Postgres) => Promise<Result>,
): Promise<Result> {
  const database = await Postgres.connect(url)
  try {
    return await work(database)
  } finally {
    await database.close()
  }
}
