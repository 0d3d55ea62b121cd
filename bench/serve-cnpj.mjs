// Serves one zip as every part of three months of the Receita's share, on loopback, and prints its address.
// All its connections together send no more than the given bytes a second.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { Readable } from 'node:stream'
import { setTimeout } from 'node:timers/promises'

const [path, rate] = process.argv.slice(2)
const zip = readFileSync(path)
const MODIFIED = new Date(2026, 3).toUTCString()
const PIECE = 1 << 18
const MONTHS = ['2026-01/', '2026-02/', '2026-03/']
const PARTS = Array.from({ length: 10 }, (_, part) => `Estabelecimentos${part}.zip`)
const SIZED = `<propstat><prop><getlastmodified>${MODIFIED}</getlastmodified><getcontentlength>${zip.length}</getcontentlength></prop></propstat>`
let freeAt = 0

async function* throttled() {
  for (let at = 0; at < zip.length; at += PIECE) {
    // A timer that fires late may catch up a little.
    freeAt = Math.max(freeAt, performance.now() - 50) + (1000 * PIECE) / Number(rate)
    await setTimeout(Math.max(0, freeAt - performance.now()))
    yield zip.subarray(at, at + PIECE)
  }
}

const server = createServer(({ method, url }, response) => {
  if (method !== 'PROPFIND') {
    response.writeHead(200, { 'content-length': zip.length, 'last-modified': MODIFIED })
    return method === 'HEAD' ? response.end() : Readable.from(throttled()).pipe(response)
  }
  const [names, properties] = url.endsWith('webdav/') ? [MONTHS, ''] : [PARTS, SIZED]
  const entries = names.map((name) => `<response><href>${url}${name}</href>${properties}</response>`)
  response.writeHead(207).end(`<multistatus xmlns="DAV:">${entries.join('')}</multistatus>`)
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
