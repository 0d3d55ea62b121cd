// A PostgreSQL address and the PG… variables, read as psql reads them.

import type { ClientConfig } from 'pg'
import { errorOf, requirePackage } from '../../platform/index.js'

const CONNECT_TIMEOUT_MS = 30_000
const VARIABLES = { sslmode: 'PGSSLMODE', sslrootcert: 'PGSSLROOTCERT', sslcert: 'PGSSLCERT', sslkey: 'PGSSLKEY' }
/** The driver tries only one way of connecting, where these modes try two. */
const ATTEMPTS: Readonly<Record<string, readonly string[]>> = {
  ...{ prefer: ['require', 'disable'], allow: ['disable', 'require'], disable: ['disable'] },
  ...{ require: ['require'], 'verify-ca': ['verify-ca'], 'verify-full': ['verify-full'] },
}

export interface PostgresAddress {
  /** To be tried in order. */
  readonly configs: readonly ClientConfig[]
  /** Its `client_encoding`, unless that is UTF-8, which the driver always speaks. */
  readonly encoding?: string
}

export function postgresAddress(url: string): PostgresAddress {
  // The driver's own complaints about an address can quote it.
  const refusal = errorOf('usage', 'postgres.not-a-url')
  // An @ past the host means that a / ? or # ended the password early, and part of it would be taken for a host.
  if (!/^postgres(ql)?:\/\//i.test(url) || /^[^/]*\/\/[^/?#@]*:[^/?#@]*(\/[^?]*|#.*|\?[^=]*)@/.test(url)) throw refusal
  const [place, query] = url.split(/\?(.*)/s)
  const params = new URLSearchParams(query)
  for (const [name, variable] of Object.entries(VARIABLES))
    if (!params.has(name) && process.env[variable]) params.set(name, process.env[variable])
  const encoding = params.get('client_encoding') ?? process.env.PGCLIENTENCODING
  const mode = params.get('sslmode') ?? (/^(true|1)$/.test(params.get('ssl') ?? '') ? 'verify-full' : 'prefer')
  if (!Object.hasOwn(ATTEMPTS, mode)) throw errorOf('usage', 'postgres.bad-sslmode', { modes: Object.keys(ATTEMPTS) })
  for (const name of ['client_encoding', 'ssl']) params.delete(name)
  const { parse, toClientConfig } = requirePackage('pg-connection-string')
  const defaults = { application_name: 'lagoa', keepAlive: true, keepAliveInitialDelayMillis: 30_000 }
  try {
    const configs = (ATTEMPTS[mode] ?? []).map((each): ClientConfig => {
      params.set('sslmode', each)
      const config: ClientConfig = toClientConfig(parse(`${place}?${params}`, { useLibpqCompat: true }))
      // A socket in the file system has no TLS.
      const isLocal = (config.host || process.env.PGHOST)?.startsWith('/')
      return { ...defaults, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, ...config, ...(isLocal && { ssl: false }) }
    })
    return { configs, encoding: /^(utf-?8|unicode|auto|sql_ascii|)$/i.test(encoding ?? '') ? undefined : encoding }
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? error : refusal
  }
}
