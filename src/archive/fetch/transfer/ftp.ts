// Folders and files over FTP, in passive mode, on connections that are kept between files.

import { posix } from 'node:path'
import { PassThrough, Writable } from 'node:stream'
import { Client, FTPError } from 'basic-ftp'
import { checkStop, msg, requirePackage } from '../../../platform/index.js'
import type { RemoteFile } from '../catalog.js'
import type { TransportOptions } from '../transport.js'
import { unescaped } from './address.js'
import { type Listed, parseFtpListing } from './ftp-listing.js'
import { dialControlHost } from './ftp-passive.js'
import type { Held, Opened, Protocol, Stated } from './protocol.js'
import { absent, connectionFailure, RetryableFailure } from './retryable.js'

const UNAVAILABLE = 550
const NOT_LOGGED_IN = 530
/** A listing is in the server's own time, and MDTM is not. */
const TIME_ZONES_MS = 15 * 3_600_000
const DENIED = /denied|permission/i
const BUSY = /too many|maximum|in use|being used|network name|try again/i

const isRefusal = (error: unknown): error is FTPError => error instanceof FTPError && error.code >= 500
const isUnsupported = (error: unknown): boolean => isRefusal(error) && error.code <= 504

/** The government's servers want Windows-1252, and a mirror may want UTF-8. Each has a character for each byte. */
function spellingsOf(url: URL): string[] {
  const path = unescaped(url.pathname).replace(/(?<=.)\/$/, '')
  // A line break in a name would start another command.
  if (/\p{Cc}/u.test(path)) throw new RetryableFailure(msg('transfer.control-character'), { tries: 1 })
  const iconv = requirePackage('iconv-lite')
  const legacy: Buffer = iconv.encode(path, 'cp1252')
  const spellings = [...(iconv.decode(legacy, 'cp1252') === path ? [legacy] : []), Buffer.from(path)]
  return [...new Set(spellings.map((bytes) => bytes.toString('latin1')))]
}

async function inAnySpelling<Result>(url: URL, use: (path: string) => Promise<Result>): Promise<Result> {
  const [first = '', second] = spellingsOf(url)
  return use(first).catch((error) => (second && isRefusal(error) ? use(second) : Promise.reject(error)))
}

async function ask(client: Client, command: string): Promise<string | undefined> {
  try {
    return /^213 (\d+)/.exec((await client.send(command)).message)?.[1]
  } catch (error) {
    if (isUnsupported(error)) return undefined
    throw error
  }
}

async function listOn(client: Client, url: URL): Promise<Listed[]> {
  await inAnySpelling(url, (path) => client.cd(path))
  let text = ''
  client.availableListCommands = ['LIST']
  client.parseList = (raw) => {
    text = raw
    return []
  }
  await client.list()
  return parseFtpListing(text)
}

/** `wasBegun`: its transfer has started once, so that listing its folder again is worth the cost. */
async function statOn(
  client: Client,
  url: URL,
  file: RemoteFile,
  wasBegun: boolean,
): Promise<Stated & { readonly path: string }> {
  const { path, digits } = await inAnySpelling(url, async (path) => ({
    path,
    digits: await ask(client, `SIZE ${path}`),
  }))
  const time = await ask(client, `MDTM ${path}`).catch((error) =>
    isRefusal(error) ? undefined : Promise.reject(error),
  )
  const exact = time ? new Date(time.replace(/^(.{4})(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z')) : undefined
  let [size, modified] = [digits === undefined ? undefined : Number(digits), file.modified ?? exact]
  const hasListedDate = Math.abs(Number(exact) - Number(modified)) < TIME_ZONES_MS
  if (file.size !== undefined && ((size ?? file.size) !== file.size || (wasBegun && !hasListedDate))) {
    // Either the file was replaced since its folder was listed, or the server contradicts itself.
    const name = unescaped(posix.basename(url.pathname))
    const entry = (await listOn(client, new URL('.', url))).find((each) => each.name === name)
    if (!entry) throw absent(msg('transfer.no-longer-listed'))
    if (size !== undefined && entry.size !== size)
      throw new RetryableFailure(msg('transfer.two-sizes', { listed: entry.size ?? '?', size }))
    ;[size, modified] = [entry.size, entry.modified ?? exact]
  }
  return {
    path,
    size: size ?? file.size,
    modified: modified?.getTime() ? modified : undefined,
    version: time ?? modified?.toISOString(),
  }
}

export class Ftp implements Protocol {
  /** By origin. */
  readonly #idle = new Map<string, Client[]>()
  readonly #clients = new Set<Client>()
  readonly #withoutRest = new Set<string>()
  readonly #begun = new WeakSet<RemoteFile>()
  readonly #silentSeconds: number

  constructor({ stallSeconds = 90 }: TransportOptions) {
    this.#silentSeconds = stallSeconds
  }

  #failureOf(error: unknown): RetryableFailure {
    if (!(error instanceof FTPError)) return connectionFailure(error, this.#silentSeconds)
    const reply = error.message.split('\n')[0]?.trim().replace(/\.$/, '') ?? ''
    const clause = msg('transfer.ftp-reply', { reply })
    if (!isRefusal(error) || BUSY.test(reply)) return new RetryableFailure(clause)
    if (error.code === NOT_LOGGED_IN || DENIED.test(reply))
      return new RetryableFailure(clause, { code: 'blocked', tries: 2 })
    return error.code === UNAVAILABLE ? absent(clause) : new RetryableFailure(clause, { tries: 2 })
  }

  async #connect({ hostname, port, username, password }: URL): Promise<Client> {
    checkStop()
    const client = new Client(1000 * this.#silentSeconds)
    this.#clients.add(client)
    // `access` would ask for UTF-8, which changes how the server spells names.
    client.ftp.encoding = 'latin1'
    dialControlHost(client)
    try {
      await client.connect(hostname.replace(/^\[|\]$/g, ''), Number(port || 21))
      await client.login(unescaped(username) || 'anonymous', unescaped(password) || 'anonymous@')
      await client.send('TYPE I')
      return client
    } catch (error) {
      this.#drop(client)
      throw error
    }
  }

  #drop(client: Client): void {
    this.#clients.delete(client)
    client.close()
  }

  #keep({ origin }: URL, client: Client): void {
    this.#idle.set(origin, [...(this.#idle.get(origin) ?? []), client])
  }

  /** The caller keeps or drops the client, unless this throws. */
  async #begin<Result>(url: URL, work: (client: Client) => Promise<Result>): Promise<[Client, Result]> {
    const kept = this.#idle.get(url.origin)?.pop()
    let client = kept
    try {
      client ??= await this.#connect(url)
      return [client, await work(client)]
    } catch (error) {
      if (client && isRefusal(error)) this.#keep(url, client)
      else if (client) this.#drop(client)
      const failure = this.#failureOf(error)
      // Servers close connections that stay idle.
      if (kept && !isRefusal(error) && failure !== error && !failure.details.isUnreachable)
        return this.#begin(url, work)
      throw failure
    }
  }

  async #with<Result>(url: URL, work: (client: Client) => Promise<Result>): Promise<Result> {
    const [client, result] = await this.#begin(url, work)
    this.#keep(url, client)
    return result
  }

  list(url: URL): Promise<Listed[]> {
    return this.#with(url, (client) => listOn(client, url))
  }

  stat(url: URL, file: RemoteFile): Promise<Stated> {
    return this.#with(url, (client) => statOn(client, url, file, true))
  }

  async open(url: URL, file: RemoteFile, held: Held | undefined): Promise<Opened> {
    const [client, { path, ...stated }] = await this.#begin(url, (each) =>
      statOn(each, url, file, this.#begun.has(file)),
    )
    this.#begun.add(file)
    const continues = held && held.version === stated.version && held.size === stated.size
    const start = continues && !this.#withoutRest.has(url.origin) ? held.bytes : 0
    const received = new PassThrough({ highWaterMark: 1 << 20 })
    // The library destroys its destination when a connection breaks, which must not take unread bytes along.
    const sink = new Writable({ write: (chunk, _, done) => received.write(chunk, done) }).on('error', () => {})
    let isSound = false
    const ending = client.downloadTo(sink, path, start).then(
      () => undefined,
      (error: unknown) => {
        if (start === 0 || !isUnsupported(error)) return this.#failureOf(error)
        this.#withoutRest.add(url.origin)
        return new RetryableFailure(msg('transfer.cannot-resume'), { madeProgress: true })
      },
    )
    void ending.then(() => received.end())
    async function* chunks(): AsyncGenerator<Buffer> {
      yield* received
      // Only the server's last reply tells an end from a break.
      const failure = await ending
      if (failure) throw failure
      isSound = true
    }
    return { ...stated, start, chunks: chunks(), close: () => (isSound ? this.#keep(url, client) : this.#drop(client)) }
  }

  close(): void {
    for (const client of this.#clients) this.#drop(client)
  }
}
