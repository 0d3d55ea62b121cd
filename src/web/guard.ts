// Who may talk to the server: a page of its own origin, at a loopback name, that knows the token.
import { createHash, timingSafeEqual } from 'node:crypto'
import type { MiddlewareHandler } from 'hono'
import { type Message, msg, render } from '../platform/index.js'
import { languageOf, pageVoice } from './voice.js'

/** Any port, so that an SSH tunnel works. Another name that resolves to this machine is an attack. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/

const HEADERS = {
  // The SQL editor adds its styles inline, and a picture becomes a PNG by way of a data: address.
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()

/** The token is the first part of every path. A cookie would also go to every other server on this machine. */
export function guard(token: string, tickets: Set<string>): MiddlewareHandler {
  return async (context, next) => {
    const { host = '', origin = `http://${host}`, ...headers } = context.req.header()
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value)
    const isOwnPage = ['same-origin', 'none', undefined].includes(headers['sec-fetch-site'])
    const isLink = context.req.method === 'GET' && headers['sec-fetch-dest'] === 'document'
    const refuse = (text: Message, status: 401 | 403): Response =>
      context.text(`${render(text, pageVoice(languageOf(context.req)))}\n`, status)
    if (!OWN_HOST.test(host)) return refuse(msg('web.other-host'), 403)
    if (origin !== `http://${host}` || !(isOwnPage || isLink)) return refuse(msg('web.other-origin'), 403)
    if (tickets.delete(context.req.path.slice(1))) return context.redirect(`/${token}/`)
    if (!timingSafeEqual(digestOf(context.req.path.split('/')[1] ?? ''), digestOf(token)))
      return refuse(msg('web.no-token'), 401)
    return next()
  }
}
