import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { getRequestListener } from '@hono/node-server'
import { isFolder, removeOwn, stagingName } from '../platform/files/index.js'
import { describeError, errorOf, LagoaError, msg, scratchFolder } from '../platform/index.js'
import type { Place } from './protocol.js'
import { routes } from './routes.js'
import { Workers } from './workers.js'

export interface PageServer {
  /** With the token. */
  readonly url: string
  close(): Promise<void>
}

/** The lake need not exist yet. A port of 0 is any that is free. */
export async function servePage(folders: Omit<Place, 'exportDir'>, port: number): Promise<PageServer> {
  const { lakeDir, workDir, inputDir } = folders
  const missing = [workDir, inputDir, existsSync(lakeDir) ? lakeDir : undefined].find((dir) => dir && !isFolder(dir))
  if (missing) throw errorOf('usage', 'web.not-a-folder', { path: missing })
  const exportDir = join(scratchFolder(), stagingName('.exports'))
  // Copying a dropped file may take longer than Node allows a request.
  const server = createServer({ requestTimeout: 0 }).listen(port, '127.0.0.1')
  await once(server, 'listening').catch((cause: unknown) => {
    const text = msg('web.port-refused', { port, cause: describeError(cause) })
    throw new LagoaError(text, { code: 'io', hint: msg('web.other-port'), cause })
  })
  mkdirSync(exportDir, { recursive: true, mode: 0o700 })
  const [token, place] = [randomBytes(24).toString('base64url'), { ...folders, exportDir }]
  const workers = new Workers(place)
  server.on('request', getRequestListener(routes(token, place, workers).fetch))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    async close(): Promise<void> {
      server.close()
      await workers.close()
      server.closeAllConnections()
      removeOwn(exportDir)
    },
  }
}
