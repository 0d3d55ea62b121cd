import { onStop } from '../../../platform/index.js'
import type { RemoteFile } from '../catalog.js'
import type { Download, Transport, TransportOptions } from '../transport.js'
import { parseBaseUrl, rebase, shown } from './address.js'
import { Transfer } from './download.js'
import { Ftp } from './ftp.js'
import { Hosts } from './hosts.js'
import { HttpClient } from './http-client.js'
import { HttpFiles } from './http-files.js'
import { PartialFile } from './partial-file.js'
import type { Protocol } from './protocol.js'
import { RemotePortal } from './remote-portal.js'

/** A host that is down must not cost every file the patience of a download. */
const PROBE_TRIES = 2

/** Bytes that a catalogue makes itself go through the same checks. It has already waited its turns for them. */
function madeContent(bytes: Uint8Array): Protocol {
  async function* chunks(): AsyncGenerator<Buffer> {
    yield Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  }
  const stated = { size: bytes.length }
  return { stat: async () => stated, open: async () => ({ ...stated, start: 0, chunks: chunks(), close() {} }) }
}

export function openTransport(options: TransportOptions = {}): Transport {
  const base = options.baseUrl === undefined ? undefined : parseBaseUrl(options.baseUrl)
  const [hosts, http, ftp] = [new Hosts(options), new HttpClient(options), new Ftp(options)]
  const atOnce = new Hosts({ attempts: 1, connections: Infinity })
  const httpFiles = new HttpFiles(http, options)
  const protocolOf = (url: URL): Protocol => (url.protocol === 'ftp:' ? ftp : httpFiles)
  const unwatch = onStop(() => ftp.close())

  const resolved = new WeakMap<RemoteFile, string>()
  async function addressOf(file: RemoteFile): Promise<URL> {
    if (file.resolve && !resolved.has(file)) resolved.set(file, await file.resolve())
    return rebase(resolved.get(file) ?? file.url, base)
  }

  const portal = new RemotePortal({ base, hosts, http, ftp })
  return {
    portal,
    shownAddress: (address) => portal.shownAddress(address),
    async probe(file) {
      const url = await addressOf(file)
      const { size, modified, etag } = await hosts.persist(url, () => protocolOf(url).stat(url, file), {
        unansweredTries: PROBE_TRIES,
      })
      return { size, modified, etag }
    },
    async download(file, partialPath, onProgress): Promise<Download> {
      const url = await addressOf(file)
      const protocol = file.content ? madeContent(await file.content()) : protocolOf(url)
      const partial = await PartialFile.open(partialPath)
      const transfer = new Transfer({ url, file, protocol, partial, onProgress, meansAbsent: options.meansAbsent })
      const attempt = async (retries: number): Promise<Download> => ({
        ...(await transfer.attempt()),
        url: shown(url),
        retries,
      })
      const download = await (file.content ? atOnce : hosts).persist(url, attempt).catch(async (error) => {
        await partial.abandon()
        throw error
      })
      await partial.close()
      return download
    },
    async close() {
      unwatch()
      ftp.close()
      await http.close()
    },
  }
}
