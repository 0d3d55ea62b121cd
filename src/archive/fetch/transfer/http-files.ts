// Files over HTTP: what the server says of one, and its bytes from where the last try stopped.
import { msg } from '../../../platform/index.js'
import type { RemoteFile } from '../catalog.js'
import type { TransportOptions } from '../transport.js'
import { type Exchange, type HttpClient, type Response, readUpTo, refusalOf } from './http-client.js'
import type { Held, Opened, Protocol, Stated } from './protocol.js'
import { RetryableFailure, unpublished } from './retryable.js'

const PEEK_BYTES = 256

function rangeOf({ status, headers }: Response): { start: number; size?: number } | undefined {
  const [, start, size] = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(headers['content-range'] ?? '') ?? []
  return status === 206 && start ? { start: Number(start), size: size === '*' ? undefined : Number(size) } : undefined
}

export function dateOf(text: string | undefined): Date | undefined {
  const time = Date.parse(text ?? '')
  // Servers that do not know a date send the start of 1970.
  return time > 86_400_000 ? new Date(time) : undefined
}

function statedBy(response: Response): Stated {
  const { etag, 'last-modified': lastModified, 'content-length': length = '' } = response.headers
  const ownLength = /^\d+$/.test(length) && !response.wasCompressed ? Number(length) : undefined
  const range = rangeOf(response)
  const modified = dateOf(lastModified)
  // Only a strong tag or a date may go in If-Range.
  const version = etag && !etag.startsWith('W/') ? etag : modified && lastModified
  return { size: range ? range.size : ownLength, modified, etag, version: response.wasCompressed ? undefined : version }
}

const isSuccess = ({ status }: Response): boolean => status === 200 || status === 206

export class HttpFiles implements Protocol {
  constructor(
    private readonly client: HttpClient,
    private readonly options: TransportOptions,
  ) {}

  #send(url: URL, file: RemoteFile, exchange: Exchange): Promise<Response> {
    const headers = { 'accept-encoding': 'identity', ...file.headers, ...exchange.headers }
    return this.client.send(url, { ...exchange, headers, keepsGzip: /gz$/i.test(file.extension) })
  }

  async stat(url: URL, file: RemoteFile): Promise<Stated> {
    const { probeSeconds: silentSeconds = 30, meansAbsent } = this.options
    const head = await this.#send(url, file, { method: 'HEAD', silentSeconds })
    head.close()
    if (head.status === 200) return statedBy(head)
    if ([404, 410, 429, 503].includes(head.status)) throw refusalOf(head)

    // Many servers refuse HEAD, and answer a GET of the same file.
    const range = `bytes=0-${meansAbsent ? PEEK_BYTES : 0}`
    const response = await this.#send(url, file, { headers: { range }, silentSeconds })
    try {
      if (response.status === 416) return {}
      if (!isSuccess(response)) throw refusalOf(response)
      if (meansAbsent?.((await readUpTo(response, PEEK_BYTES)).body)) throw unpublished()
      const stated = statedBy(response)
      return response.status === 206 && !rangeOf(response) ? { ...stated, size: undefined } : stated
    } finally {
      response.close()
    }
  }

  async open(url: URL, file: RemoteFile, held: Held | undefined): Promise<Opened> {
    const headers = held && { range: `bytes=${held.bytes}-`, 'if-range': held.version }
    const response = await this.#send(url, file, { headers })
    const stated = statedBy(response)
    const start = rangeOf(response)?.start ?? 0
    // A server may ignore If-Range, and send the rest of another version.
    const continues = start === held?.bytes && stated.version === held.version && stated.size === held.size
    if (response.status === 200 || (response.status === 206 && (held ? continues : start === 0))) {
      const { chunks, close } = response
      return { ...stated, start, contentType: response.headers['content-type'], chunks, close }
    }
    response.close()
    if (held && [206, 416].includes(response.status)) return this.open(url, file, undefined)
    throw response.status === 206 ? new RetryableFailure(msg('transfer.unasked-part')) : refusalOf(response)
  }
}
