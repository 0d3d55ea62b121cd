// Answers every request with one file, on loopback, and prints its address.
import { createReadStream, statSync } from 'node:fs'
import { createServer } from 'node:http'

const [path] = process.argv.slice(2)
const { size, mtime } = statSync(path)
const server = createServer((request, response) => {
  response.writeHead(200, { 'content-length': size, 'last-modified': mtime.toUTCString() })
  if (request.method === 'HEAD') response.end()
  else createReadStream(path, { highWaterMark: 1 << 20 }).pipe(response)
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`))
