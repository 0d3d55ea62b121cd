import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { asFile, listen } from './common.js'

function askedRange({ headers }, { body, etag, modified, ranges = true }) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(headers.range ?? '') ?? []
  const condition = headers['if-range']
  const holds = !condition || condition === modified?.toUTCString() || (condition === etag && !etag.startsWith('W/'))
  if (!ranges || first === undefined || !holds) return undefined
  return { start: Number(first), end: Math.min(last ? Number(last) + 1 : body.length, body.length) }
}

/**
 * Answers as a static server does. A file is its content, or `{ body, modified, etag, status, headers }`; one without
 * `modified` or `etag` is sent without that header. Faults: `ranges: false` ignores Range, `head: 403` refuses HEAD,
 * and `cutAfter` and `stallAfter` drop or silence each reply after that many bytes.
 */
export function sendFile(request, response, entry) {
  const file = asFile(entry)
  if (file.head && request.method === 'HEAD') return void response.writeHead(file.head).end()
  let { body, status = 200 } = file
  const headers = {}
  if (file.modified) headers['last-modified'] = file.modified.toUTCString()
  if (file.etag) headers.etag = file.etag
  const range = status === 200 && askedRange(request, file)
  if (range && range.start >= body.length)
    return void response.writeHead(416, { 'content-range': `bytes */${body.length}` }).end()
  if (range) {
    headers['content-range'] = `bytes ${range.start}-${range.end - 1}/${body.length}`
    body = body.subarray(range.start, range.end)
    status = 206
  }
  for (const [name, value] of Object.entries({ ...headers, 'content-length': body.length, ...file.headers }))
    response.setHeader(name, value)
  response.writeHead(status)
  const limit = file.cutAfter ?? file.stallAfter ?? body.length
  if (request.method === 'HEAD' || limit >= body.length) return void response.end(body)
  response.flushHeaders()
  response.write(body.subarray(0, limit), () => file.cutAfter !== undefined && response.socket?.end())
}

function decode(text) {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/**
 * `files` maps a decoded path, with or without its query, to a file or a handler; `*` takes the rest. Each request
 * is recorded with `path` (decoded, no query) and `url` (as sent). `tls` holds the options of an HTTPS server.
 */
export async function httpServer(files = {}, { tls = undefined } = {}) {
  const requests = []
  const answer = (request, response) => {
    const { method, url, headers } = request
    const path = decode(url.split('?')[0])
    requests.push({ method, path, url, headers })
    const entry = files[decode(url)] ?? files[path] ?? files['*'] ?? { status: 404, body: 'Not Found' }
    return typeof entry === 'function' ? entry(request, response) : sendFile(request, response, entry)
  }
  const server = tls ? createSecureServer(tls, answer) : createServer(answer)
  const port = await listen(server)
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`, port, files, requests, server }
}
