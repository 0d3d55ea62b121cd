// One HTTP GET to a file. No message quotes the address or a header, which may hold secrets.
import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { Hosts, HttpClient, RetryableFailure, refusalOf } from '../../archive/index.js'
import { LagoaError, type Message, msg } from '../../platform/index.js'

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

const FIRST_PAUSE_MS = 500
const HINTS: Partial<Record<string, Message>> = {
  blocked: msg('pipeline.check-credentials'),
  'not-found': msg('pipeline.check-address'),
}

/** Returns whether the reply had a way to show that it was whole. */
async function attempt(client: HttpClient, url: URL, path: string): Promise<boolean> {
  const response = await client.send(url, { headers: { 'accept-encoding': 'gzip' } })
  try {
    const {
      'content-encoding': encoding = '',
      'content-length': length,
      'transfer-encoding': framing = '',
    } = response.headers
    if (response.status !== 200) throw refusalOf(response)
    if (/^(br|deflate|zstd|compress)$/i.test(encoding))
      throw new RetryableFailure(msg('pipeline.compressed', { encoding }), { code: 'unsupported-format', tries: 1 })
    await pipeline(response.chunks, createWriteStream(path, { mode: 0o600 }))
    return response.wasCompressed || length !== undefined || /chunked/i.test(framing)
  } finally {
    response.close()
  }
}

export async function downloadTo(
  path: string,
  { url, label, headers, timeoutMs, retries }: Download,
): Promise<{ isKnownToBeWhole: boolean }> {
  const seconds = timeoutMs / 1000
  const options = {
    headers,
    stallSeconds: seconds,
    probeSeconds: seconds,
    attempts: retries + 1,
    retryDelayMs: FIRST_PAUSE_MS,
  }
  const client = new HttpClient(options)
  try {
    return { isKnownToBeWhole: await new Hosts(options).persist(url, () => attempt(client, url, path), { label }) }
  } catch (error) {
    if (!(error instanceof LagoaError)) throw error
    // The transfers' own hints name options of sync.
    throw new LagoaError(error, { code: error.code, hint: HINTS[error.code] ?? msg('pipeline.retry') })
  } finally {
    await client.close()
  }
}
