import { decodeSmallText, LagoaError, type Message, msg, tryOr, verbatim } from '../../../platform/index.js'
import type { CkanResource, Link, Portal, RemoteEntry, Reply, RequestOptions } from '../portal.js'
import { childOf, rebase, shown } from './address.js'
import type { Ftp } from './ftp.js'
import type { Listed } from './ftp-listing.js'
import type { Hosts } from './hosts.js'
import { type HttpClient, readUpTo, refusalOf } from './http-client.js'
import { RetryableFailure } from './retryable.js'
import { ckanResourcesIn, isWholeMultistatus, linksIn, parseIndexPage, parseMultistatus } from './web-listings.js'

const MAX_REPLY_BYTES = 256 << 20
/** How a plain web server refuses PROPFIND. */
const NO_WEBDAV = [400, 405, 501]

function jsonOf(reply: Reply): unknown {
  return tryOr(undefined, () => JSON.parse(reply.text()))
}

export class RemotePortal implements Portal {
  readonly #folders = new Map<string, Promise<readonly RemoteEntry[] | undefined>>()

  constructor(private readonly parts: { base: URL | undefined; hosts: Hosts; http: HttpClient; ftp: Ftp }) {}

  shownAddress(address: string): string {
    return URL.canParse(address) && /^(https?|ftp):/i.test(address) ? shown(rebase(address, this.parts.base)) : address
  }

  async request(address: string, options: RequestOptions = {}): Promise<Reply> {
    const { base, hosts, http } = this.parts
    const url = rebase(address, base)
    return hosts.persist(url, async () => {
      const response = await http.send(url, { ...options, headers: { 'accept-encoding': 'gzip', ...options.headers } })
      try {
        const { status, headers } = response
        if (status >= 300 && !options.accept?.includes(status)) throw refusalOf(response)
        const { body, isWhole } = await readUpTo(response, MAX_REPLY_BYTES)
        if (!isWhole)
          throw new RetryableFailure(msg('transfer.huge-reply', { megabytes: MAX_REPLY_BYTES >> 20 }), {
            code: 'limit-exceeded',
            tries: 1,
          })
        // Servers declare Latin-1 for UTF-8 so often that the declared charset is not asked.
        const reply = { url: shown(response.url), status, headers, body, text: () => decodeSmallText(body) }
        const fault = options.check?.(reply)
        if (fault) throw new RetryableFailure(verbatim(fault))
        return reply
      } finally {
        response.close()
      }
    })
  }

  async json(url: string, options: RequestOptions = {}): Promise<unknown> {
    const check = (reply: Reply): string | Message | undefined =>
      jsonOf(reply) === undefined ? msg('transfer.not-json') : options.check?.(reply)
    return jsonOf(await this.request(url, { ...options, check }))
  }

  async links(url: string, options?: RequestOptions): Promise<Link[]> {
    const reply = await this.request(url, options)
    return linksIn(reply.text(), reply.url)
  }

  async ckanResources(url: string): Promise<CkanResource[]> {
    const check = (reply: Reply): Message | undefined =>
      ckanResourcesIn(jsonOf(reply)) ? undefined : msg('transfer.ckan-failed')
    return ckanResourcesIn(await this.json(url, { check })) as CkanResource[]
  }

  async #listOverHttp(address: string, options: RequestOptions): Promise<Listed[]> {
    const reply = await this.request(address, {
      method: 'PROPFIND',
      headers: { ...options.headers, depth: '1' },
      accept: NO_WEBDAV,
      check: ({ status, text }) =>
        NO_WEBDAV.includes(status) || isWholeMultistatus(text()) ? undefined : msg('transfer.short-listing'),
    })
    if (!NO_WEBDAV.includes(reply.status)) return parseMultistatus(reply.text(), reply.url)
    const page = await this.request(address, options)
    return parseIndexPage(page.text(), page.url)
  }

  async #list(address: string, options: RequestOptions): Promise<RemoteEntry[] | undefined> {
    const { base, hosts, ftp } = this.parts
    const url = rebase(address, base)
    try {
      const listed = await (url.protocol === 'ftp:'
        ? hosts.persist(url, () => ftp.list(url))
        : this.#listOverHttp(address, options))
      return listed.map((entry) => ({ ...entry, url: childOf(address, entry.name, entry.isFolder) }))
    } catch (error) {
      if (error instanceof LagoaError && error.code === 'not-found') return undefined
      throw error
    }
  }

  list(url: string, options: Pick<RequestOptions, 'headers'> = {}): Promise<readonly RemoteEntry[] | undefined> {
    const key = JSON.stringify([url, options.headers])
    const listing = this.#folders.get(key) ?? this.#list(url, options)
    this.#folders.set(key, listing)
    return listing
  }
}
