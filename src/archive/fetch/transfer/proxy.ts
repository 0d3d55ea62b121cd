// The proxy that the environment names, and its failures. Its address may hold a password, so only its variable is told.

import { messageOf, msg } from '../../../platform/index.js'
import { connectionFailure, RetryableFailure } from './retryable.js'

/** undici gives the proxy's status only in its text. */
const REFUSAL = /^Proxy (?:response|Authentication Required) \((\d{3})\)/

const variableFor = (scheme: string): string | undefined =>
  [`${scheme}_proxy`, 'all_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .find((name) => process.env[name]?.trim())

export function proxyFor(scheme: 'http' | 'https'): string {
  const address = process.env[variableFor(scheme) ?? '']?.trim() ?? ''
  return address && !address.includes('://') ? `http://${address}` : address
}

/** For a request that got no reply from its server, which may be the proxy's doing. undici does not tell which route it took. */
export function requestFailure(error: unknown, url: URL, silentSeconds: number): RetryableFailure {
  const failure = connectionFailure(error, silentSeconds)
  // HTTPS without a proxy of its own goes through that of HTTP.
  const variable = variableFor(url.protocol.slice(0, -1)) ?? variableFor('http')
  if (!variable) return failure
  const status = REFUSAL.exec(messageOf(error))?.[1]
  const hint = msg(status === '407' ? 'transfer.proxy-login-hint' : 'transfer.proxy-hint', { variable })
  if (!status) return new RetryableFailure(failure.clause, { hint, ...failure.details })
  const isRefusal = ['401', '403', '407'].includes(status)
  const clause = msg('transfer.proxy-status', { status })
  return new RetryableFailure(clause, { hint, ...(isRefusal && { code: 'blocked', tries: 1 }) })
}
