// How a catalogue asks a publisher what it has. Addresses are the publisher's own: `--base-url` is applied behind this.
import type { Message } from '../../platform/index.js'

export interface Reply {
  /** After redirects. */
  readonly url: string
  readonly status: number
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>
  readonly body: Buffer
  /** UTF-8, or Windows-1252 where the bytes are not that. */
  text(): string
}

export interface RequestOptions {
  readonly method?: 'GET' | 'HEAD' | 'POST' | 'PROPFIND'
  readonly headers?: Readonly<Record<string, string>>
  readonly body?: string
  /** Statuses beside 2xx that are an answer, and so are returned instead of thrown. */
  readonly accept?: readonly number[]
  /** Says what is wrong with a reply, if anything, which makes the request be tried again. */
  readonly check?: (reply: Reply) => string | Message | undefined
  /** Cookies by name: they are sent, and those that replies and their redirects set are added. */
  readonly cookies?: Map<string, string>
}

export interface RemoteEntry {
  readonly name: string
  readonly url: string
  readonly isFolder: boolean
  readonly size?: number
  /** The digits of an FTP listing, which names no time zone, are taken as UTC. */
  readonly modified?: Date
  readonly etag?: string
}

export interface Link {
  /** Absolute. */
  readonly url: string
  readonly text: string
}

export interface CkanResource {
  readonly name: string
  readonly format: string
  readonly url: string
  /** `last_modified`, or else `created`, with its digits taken as UTC. */
  readonly modified?: Date
}

/**
 * Each call waits its turn at the host, and is retried. It throws a `LagoaError`: `not-found` for a 404, `blocked`
 * for a 401 or 403, and `transfer-failed` for the rest.
 */
export interface Portal {
  /** For replies that fit in memory. */
  request(url: string, options?: RequestOptions): Promise<Reply>
  /** A reply that is not JSON is tried again. */
  json(url: string, options?: RequestOptions): Promise<unknown>
  /** The links of a web page. */
  links(url: string, options?: RequestOptions): Promise<Link[]>
  /** The resources in the reply to a `package_show` address. */
  ckanResources(url: string): Promise<CkanResource[]>
  /** A folder, by FTP, WebDAV or a web server's index. It is listed once in a run. Undefined if it does not exist. */
  list(url: string, options?: Pick<RequestOptions, 'headers'>): Promise<readonly RemoteEntry[] | undefined>
  /** For messages: the address that is really asked, which is the mirror's if there is one, without its password. */
  shownAddress(url: string): string
}
