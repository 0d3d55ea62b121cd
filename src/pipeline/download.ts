// One HTTP GET to a file. No message quotes the address, a header, or what the server or the system said of them.
import { createWriteStream } from 'node:fs'
import { get as getHttp, type IncomingMessage, STATUS_CODES } from 'node:http'
import { get as getHttps } from 'node:https'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { createGunzip } from 'node:zlib'
import { type ErrorCode, LagoaError } from '../platform/errors.js'
import { VERSION } from '../platform/package.js'

export interface Download {
  readonly url: URL
  /** Stands for the address in messages. */
  readonly label: string
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string>>
  /** The longest silence. */
  readonly timeoutMs: number
  readonly retries: number
}

const MAX_REDIRECTS = 10
const FIRST_PAUSE_MS = 500
const LONGEST_PAUSE_MS = 60_000
const REDIRECTS = [301, 302, 303, 307, 308]
const PASSING_STATUSES = [408, 425, 429, 500, 502, 503, 504]
const USUAL_HEADERS = { 'user-agent': `lagoa/${VERSION}`, 'accept-encoding': 'gzip' }

class Setback extends Error {
  constructor(
    message: string,
    readonly details: { code?: ErrorCode; mayPass?: boolean; pauseMs?: number; hint?: string } = {},
  ) {
    super(message)
  }
}

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'unknown error'

function request(url: URL, headers: Download['headers'], timeout: number): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined
    const options = { headers: { ...USUAL_HEADERS, ...headers }, timeout, agent: false }
    const sent = (url.protocol === 'https:' ? getHttps : getHttp)(url, options, (received) => {
      response = received
      resolve(received)
    })
    sent.on('timeout', () => {
      const silence = new Setback(`the server was silent for ${timeout / 1000} s`, { mayPass: true })
      if (response) response.destroy(silence)
      else sent.destroy(silence)
    })
    sent.on('error', (error) => {
      const mayPass = !/CERT|SSL|TLS|SIGNATURE|EPROTO/.test(codeOf(error))
      const setback =
        error instanceof Setback ? error : new Setback(`the connection failed (${codeOf(error)})`, { mayPass })
      // A body that has no length would otherwise take a reset for its end.
      response?.destroy(setback)
      reject(setback)
    })
  })
}

function refusal({ statusCode = 0, headers }: IncomingMessage): Setback {
  const asked = headers['retry-after'] ?? ''
  const pauseMs = /^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now()
  return new Setback(`the server answered ${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim(), {
    code: [404, 410].includes(statusCode) ? 'not-found' : 'io',
    mayPass: PASSING_STATUSES.includes(statusCode),
    pauseMs: Number.isNaN(pauseMs) ? undefined : Math.max(0, pauseMs),
    hint: [401, 403].includes(statusCode) ? 'Check the credentials in its headers or its address.' : undefined,
  })
}

async function followRedirects(download: Download): Promise<IncomingMessage> {
  let { url, headers } = download
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await request(url, headers, download.timeoutMs)
    if (response.statusCode === 200) return response
    response.destroy()
    const { location } = response.headers
    if (!REDIRECTS.includes(response.statusCode ?? 0) || !location) throw refusal(response)
    const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined
    if (!next || !['https:', url.protocol].includes(next.protocol))
      throw new Setback(`the server redirected it to an address that is not ${url.protocol.slice(0, -1).toUpperCase()}`)
    // The headers were meant for this server alone.
    if (next.origin !== url.origin) headers = {}
    url = next
  }
  throw new Setback(`the server redirected it more than ${MAX_REDIRECTS} times`)
}

/** Returns whether the reply had a way to show that it was whole. */
async function attempt(download: Download, path: string): Promise<boolean> {
  const response = await followRedirects(download)
  const { 'content-encoding': encoding = 'identity', 'content-length': length } = response.headers
  const isGzip = /gzip$/i.test(encoding)
  if (!isGzip && /^(br|deflate|zstd|compress)$/i.test(encoding)) {
    response.destroy()
    throw new Setback(`the server compressed it with ${encoding}`, { code: 'unsupported-format' })
  }
  try {
    await pipeline([response, ...(isGzip ? [createGunzip()] : []), createWriteStream(path, { mode: 0o600 })])
  } catch (error) {
    const { syscall } = error as NodeJS.ErrnoException
    if (error instanceof Setback || syscall === 'write' || syscall === 'open') throw error
    throw new Setback(`the reply was cut off or damaged (${codeOf(error)})`, {
      code: 'truncated-source',
      mayPass: true,
    })
  }
  return isGzip || length !== undefined || /chunked/i.test(response.headers['transfer-encoding'] ?? '')
}

export async function downloadTo(path: string, download: Download): Promise<{ isKnownToBeWhole: boolean }> {
  for (let attempts = 1; ; attempts++) {
    try {
      return { isKnownToBeWhole: await attempt(download, path) }
    } catch (error) {
      if (!(error instanceof Setback)) throw error
      const { code = 'io', mayPass, pauseMs = FIRST_PAUSE_MS * 2 ** (attempts - 1), hint } = error.details
      if (mayPass && attempts <= download.retries) await sleep(Math.min(pauseMs, LONGEST_PAUSE_MS))
      else {
        const tries = attempts > 1 ? ` in ${attempts} attempts` : ''
        throw new LagoaError(`${download.label} could not be downloaded${tries}: ${error.message}`, {
          code,
          hint: hint ?? (mayPass ? 'Run it again later, or raise retries or timeout_seconds.' : 'Check the address.'),
        })
      }
    }
  }
}
