// One HTTP exchange, through its redirects.

import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { type Dispatcher, EnvHttpProxyAgent } from 'undici'
import { currentRun, errorOf, msg, VERSION } from '../../../platform/index.js'
import type { RequestOptions } from '../portal.js'
import type { TransportOptions } from '../transport.js'
import { unescaped } from './address.js'
import { missingIssuers } from './issuers.js'
import { proxyFor, requestFailure } from './proxy.js'
import { absent, connectionFailure, RetryableFailure } from './retryable.js'
import { certificateOf, trustedWith } from './trust.js'

type Headers = Readonly<Record<string, string>>

export interface Response {
  readonly url: URL
  readonly status: number
  readonly headers: Headers
  /** Unpacked, if the server compressed it for the journey. */
  readonly chunks: AsyncIterable<Buffer>
  readonly wasCompressed: boolean
  close(): void
}

export interface Exchange extends Pick<RequestOptions, 'method' | 'headers' | 'body' | 'cookies'> {
  readonly silentSeconds?: number
  /** Some servers call a `.gz` file an encoding. */
  readonly keepsGzip?: boolean
}

const MAX_REDIRECTS = 10
const MAX_CERTIFICATE_BYTES = 64 << 10
const BROKEN_CHAIN = ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY']
const REDIRECTS = [301, 302, 303, 307, 308]
const BROWSER = {
  'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'accept-language': 'pt-BR,pt;q=0.9,en;q=0.5',
}
/** The rest may be secrets, which are meant for the first server alone. */
const FOR_ANY_SERVER = /^(user-agent|accept.*|range|if-range|depth|content-type)$/

export function refusalOf({ status, headers }: Pick<Response, 'status' | 'headers'>): RetryableFailure {
  const clause = msg('transfer.http-status', { status: String(status) })
  if (status === 404 || status === 410) return absent(clause)
  if ([401, 403, 407, 451].includes(status))
    return new RetryableFailure(clause, { code: 'blocked', tries: 1, hint: msg('transfer.blocked-hint') })
  const asked = headers['retry-after'] ?? ''
  const waitMs = (/^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now()) || 0
  const withWait = waitMs > 0 ? msg('transfer.asked-to-wait', { clause, seconds: Math.ceil(waitMs / 1000) }) : clause
  if (status === 429)
    return new RetryableFailure(withWait, { code: 'blocked', waitMs, hint: msg('transfer.slow-down-hint') })
  return new RetryableFailure(withWait, {
    waitMs,
    tries: status === 408 || status === 425 || status >= 500 ? undefined : 1,
  })
}

/** At most `limit` bytes, and whether there were more. */
export async function readUpTo({ chunks }: Response, limit: number): Promise<{ body: Buffer; isWhole: boolean }> {
  const taken: Buffer[] = []
  let length = 0
  for await (const chunk of chunks) {
    taken.push(chunk)
    length += chunk.length
    if (length > limit) break
  }
  return { body: Buffer.concat(taken, Math.min(length, limit)), isWhole: length <= limit }
}

const lowerCased = (headers: Headers = {}): Headers =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]))

export class HttpClient {
  readonly #agents: Dispatcher[] = []
  readonly #trusted: string[]
  /** By origin: whether the certificates that its server leaves out were found. */
  readonly #mendedChains = new Map<string, Promise<boolean>>()

  constructor(private readonly options: TransportOptions) {
    this.#trusted = trustedWith(options.caFiles ?? [])
    this.#addAgent(options.caFiles?.length ? this.#trusted : undefined)
  }

  #addAgent(ca: string[] | undefined): void {
    const { curves, probeSeconds = 30 } = this.options
    const connect = { ...(ca && { ca }), ...(curves && { ecdhCurve: curves }), timeout: 1000 * probeSeconds }
    const proxies = { httpProxy: proxyFor('http'), httpsProxy: proxyFor('https'), proxyTunnel: false }
    try {
      this.#agents.unshift(new EnvHttpProxyAgent({ ...proxies, connect, ...(ca && { proxyTls: { ca } }) }))
    } catch {
      // The cause would quote the address, with its password.
      throw errorOf('usage', 'transfer.bad-proxy')
    }
  }

  async #mendChain(url: URL): Promise<boolean> {
    const leaf = proxyFor('https') ? undefined : await certificateOf(url, this.options.curves)
    const download = async (address: URL): Promise<Buffer> =>
      (await readUpTo(await this.#hop(address, 'GET', {}, {}), MAX_CERTIFICATE_BYTES)).body
    const issuers = leaf && (await missingIssuers(leaf, this.#trusted, download))
    if (!issuers) return false
    this.#trusted.push(...issuers)
    this.#addAgent([...this.#trusted])
    return true
  }

  async #hop(url: URL, method: string, headers: Headers, exchange: Exchange, mayMend = true): Promise<Response> {
    const { stallSeconds = 90 } = this.options
    const { silentSeconds = stallSeconds, cookies } = exchange
    const cookie = Array.from(cookies ?? [], ([name, value]) => `${name}=${value}`).join('; ')
    const reply = await (this.#agents[0] as Dispatcher)
      .request({
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: { ...(cookie && { cookie }), ...headers },
        body: exchange.body,
        headersTimeout: 1000 * silentSeconds,
        bodyTimeout: 1000 * silentSeconds,
        highWaterMark: 1 << 20,
        // A reply to HEAD would otherwise cost its connection.
        reset: false,
        signal: currentRun().signal,
      })
      .catch(async (error: NodeJS.ErrnoException) => {
        if (mayMend && BROKEN_CHAIN.includes(error.code ?? '')) {
          const mended = this.#mendedChains.get(url.origin) ?? this.#mendChain(url).catch(() => false)
          this.#mendedChains.set(url.origin, mended)
          if (await mended) return undefined
        }
        throw requestFailure(error, url, silentSeconds)
      })
    if (!reply) return this.#hop(url, method, headers, exchange, false)

    for (const line of [reply.headers['set-cookie'] ?? []].flat()) {
      const [, name, value = ''] = /^([^=;]+)=([^;]*)/.exec(line) ?? []
      if (name) cookies?.set(name.trim(), value)
    }
    const received = Object.fromEntries(
      Object.entries(reply.headers).map(([name, value]) => [name, String([value].flat()[0])]),
    )
    const body = reply.body.on('error', () => {})
    const wasCompressed = /gzip/i.test(received['content-encoding'] ?? '') && !exchange.keepsGzip
    async function* chunks(): AsyncGenerator<Buffer> {
      try {
        yield* wasCompressed ? (pipeline(body, createGunzip(), () => {}) as Readable) : body
      } catch (error) {
        throw connectionFailure(error, silentSeconds)
      }
    }
    // Reading a short rest keeps the connection for the next request.
    const close = (): void => void body.dump({ limit: 16 << 10 }).catch(() => {})
    return { url, status: reply.statusCode, headers: received, chunks: chunks(), wasCompressed, close }
  }

  #headersFor({ username, password }: URL, own: Headers | undefined): Headers {
    const { asBrowser, headers } = this.options
    const login = Buffer.from(`${unescaped(username)}:${unescaped(password)}`).toString('base64')
    return {
      ...(asBrowser ? BROWSER : { 'user-agent': `lagoa/${VERSION}`, accept: '*/*' }),
      ...lowerCased(own),
      ...(username && { authorization: `Basic ${login}` }),
      ...lowerCased(headers),
    }
  }

  async send(first: URL, exchange: Exchange): Promise<Response> {
    if (first.protocol === 'ftp:') throw new RetryableFailure(msg('transfer.needs-http'), { tries: 1 })
    let [url, method, headers, rest] = [
      first,
      exchange.method ?? 'GET',
      this.#headersFor(first, exchange.headers),
      exchange,
    ]
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await this.#hop(url, method, headers, rest)
      const { location } = response.headers
      if (!REDIRECTS.includes(response.status) || !location) return response
      response.close()
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined
      if (!next || !['https:', url.protocol].includes(next.protocol))
        throw new RetryableFailure(msg('transfer.bad-redirect', { scheme: url.protocol }), { tries: 1 })
      if (next.origin !== url.origin) {
        headers = Object.fromEntries(Object.entries(headers).filter(([name]) => FOR_ANY_SERVER.test(name)))
        rest = { ...rest, cookies: undefined }
      }
      if (method === 'POST' && response.status < 307) [method, rest] = ['GET', { ...rest, body: undefined }]
      url = next
    }
    throw new RetryableFailure(msg('transfer.endless-redirects', { most: MAX_REDIRECTS }), { tries: 1 })
  }

  async close(): Promise<void> {
    await Promise.all(this.#agents.map((agent) => agent.destroy()))
  }
}
