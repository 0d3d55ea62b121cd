// PostgreSQL's common failures in our own words. The rest are quoted.

import type { DatabaseError } from 'pg'
import { anyOf, describeError, errorOf, LagoaError, type Message, messageOf, msg } from '../../platform/index.js'

/** SQLSTATE classes: the connection broke, or the server is shutting down. */
const CONNECTION_LOST = /^(08|57P)/
const MISSING_KINDS: Readonly<Record<string, string>> = { '42P01': 'table', '42703': 'column', '3F000': 'schema' }
// Only the server's sentence has the object's name, in the server's language.
const MISSING_NAME = /^\S+ "?([^"]+)"? (?:does not exist|não existe)$/
const DENIED_NAME =
  /^(?:permission denied for|must be owner of|permissão negada para) (?:materialized view|visão materializada|foreign table|\S+) (.+)/

const NO_TLS = /does not support SSL/

/** Whether to try again with TLS, or without: it was not offered, it failed, or pg_hba.conf asks for the other. */
export function dependsOnTls(cause: unknown): boolean {
  const { code = '' } = cause as Partial<DatabaseError>
  return code === '28000' || /^(ERR_SSL|ERR_TLS|EPROTO)/.test(code) || NO_TLS.test(messageOf(cause))
}

function connectionFault(cause: unknown): Message {
  const [{ code }, text] = [cause as Partial<DatabaseError>, messageOf(cause)]
  if (code === '3D000') return msg('postgres.no-database')
  if (code === '53300') return msg('postgres.too-many-connections')
  if (code === '57P03') return msg('postgres.not-ready')
  if (/client password must be/.test(text)) return msg('postgres.needs-password')
  if (NO_TLS.test(text)) return msg('postgres.no-tls')
  if (text === 'timeout expired') return msg('postgres.timed-out')
  if (code?.startsWith('57P') || /^Connection terminated|connection error/.test(text)) return msg('postgres.closed')
  return describeError(cause)
}

/** It has no `cause`, since the driver's errors can hold the whole configuration. */
export function connectError(cause: unknown, database: string, user = ''): LagoaError {
  const first = cause instanceof AggregateError ? cause.errors[0] : cause
  const fault = first?.code === '28P01' ? msg('postgres.wrong-password', { user }) : connectionFault(first)
  return errorOf('transfer-failed', 'postgres.cannot-connect', { database, fault })
}

function refusalOf(
  { code = '', message, detail, hint }: DatabaseError,
  database: string,
): [Message, (string | Message)?] {
  const [kind, missing] = [MISSING_KINDS[code], MISSING_NAME.exec(message)?.[1]]
  const near = /^(Perhaps|Talvez)/.test(hint ?? '') && hint?.match(/"[^"]+"/g)
  if (kind && missing)
    return [
      msg('postgres.missing', { database, kind, name: missing }),
      near ? msg('suggest.near', { names: anyOf(near) }) : hint,
    ]
  const denied = code === '42501' && DENIED_NAME.exec(message)?.[1]
  if (denied) return [msg('postgres.no-privilege', { database, name: denied }), msg('postgres.ask-for-grant')]
  return [msg('postgres.answered', { database, text: detail ? `${message}. ${detail}` : message }), hint]
}

export function queryError(cause: unknown, database: string): LagoaError {
  const { code = '', severity } = cause as Partial<DatabaseError>
  if (severity && !CONNECTION_LOST.test(code)) {
    const [message, hint] = refusalOf(cause as DatabaseError, database)
    return new LagoaError(message, { code: 'query-failed', hint, cause })
  }
  return new LagoaError(msg('postgres.connection-lost', { database, fault: connectionFault(cause) }), {
    code: 'transfer-failed',
    hint: msg('postgres.run-again'),
    cause,
  })
}
