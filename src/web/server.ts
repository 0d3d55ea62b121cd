import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { getRequestListener } from '@hono/node-server'
import { parseBaseUrl } from '../archive/index.js'
import { isFolder, removeOwn, stagingName } from '../platform/files/index.js'
import { describeError, errorOf, LagoaError, msg, scratchFolder } from '../platform/index.js'
import type { Place } from './protocol.js'
import { routes } from './routes.js'
import { UPLOADS } from './uploads.js'
import { Workers } from './workers.js'

const TICKET_MS = 120_000

export interface PageServer {
  /** With the token. */
  readonly url: string
  /** It leads to `url` once. Other users of the machine can read a browser's command line. */
  ticketUrl(): string
  close(): Promise<void>
}

/** The lake need not exist yet. A port of 0 is any that is free. */
export async function servePage(folders: Omit<Place, 'exportDir' | 'dropDir'>, port: number): Promise<PageServer> {
  const { lakeDir, workDir, inputDir, rawDir, network } = folders
  if (network.baseUrl !== undefined) parseBaseUrl(network.baseUrl)
  const missing = [workDir, inputDir, ...[lakeDir, rawDir].filter((dir) => dir && existsSync(dir))].find(
    (dir) => dir && !isFolder(dir),
  )
  if (missing) throw errorOf('usage', 'web.not-a-folder', { path: missing })
  const exportDir = join(scratchFolder(), stagingName('.exports'))
  const dropDir = join(workDir, UPLOADS, stagingName('.drops'))
  // Copying a dropped file may take longer than Node allows a request.
  const server = createServer({ requestTimeout: 0 }).listen(port, '127.0.0.1')
  await once(server, 'listening').catch((cause: unknown) => {
    const text = msg('web.port-refused', { port, cause: describeError(cause) })
    throw new LagoaError(text, { code: 'io', hint: msg('web.other-port'), cause })
  })
  mkdirSync(exportDir, { recursive: true, mode: 0o700 })
  const [token, place] = [randomBytes(24).toString('base64url'), { ...folders, exportDir, dropDir }]
  const workers = new Workers(place)
  const [origin, tickets] = [`http://127.0.0.1:${(server.address() as AddressInfo).port}`, new Set<string>()]
  server.on('request', getRequestListener(routes(token, tickets, place, workers).fetch))
  return {
    url: `${origin}/${token}/`,
    ticketUrl(): string {
      const ticket = randomBytes(24).toString('base64url')
      tickets.add(ticket)
      setTimeout(() => tickets.delete(ticket), TICKET_MS).unref()
      return `${origin}/${ticket}`
    },
    async close(): Promise<void> {
      server.close()
      await workers.close()
      server.closeAllConnections()
      for (const dir of [exportDir, dropDir]) removeOwn(dir)
    },
  }
}
