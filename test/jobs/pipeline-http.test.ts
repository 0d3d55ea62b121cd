// Every server here is the test's own, on loopback.
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { project } from '../support/pipelines.js'
import { filesUnder } from '../support/workspace.js'

const CSV = 'id;v\n1;a\n2;b\n'
const SECRET = 's3cr3t+&/@#'
const variable = (name) => `\${${name}}`
const send = (body) => (response) => response.end(body)
const status =
  (code, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end()
const raw = (head, body) => (response) =>
  response.socket.end(Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\n${head}\r\n`), Buffer.from(body)]))

/** Gives the replies in turn, and the last one from then on. */
async function serve(...replies) {
  const requests = []
  const server = createServer((request, response) =>
    replies[Math.min(requests.push(request), replies.length) - 1](response),
  )
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void server.close().closeAllConnections())
  const host = `127.0.0.1:${server.address().port}`
  return { host, url: `http://${host}`, requests }
}

const source = (url, more = '') => `source: { url: '${url}', ${more} }`

test('a download is skipped while it is the same, and replaces the last with its key', async () => {
  const { kinds, rows, scratchDir } = project()
  const { url } = await serve(send(CSV), send(CSV), send('id;v\n3;c\n'), send(gzipSync(CSV)))
  expect([await kinds(source(`${url}/a.csv`)), await kinds(source(`${url}/a.csv`))]).toEqual(['converted', 'skipped'])
  await kinds(source(`${url}/moved.php`))
  expect(await rows()).toEqual([['3', 'c']])
  await kinds(source(`${url}/a.csv.gz`, `key: 'day-${variable('DAY')}'`), { env: { DAY: '2' } })
  expect([String(await rows()), filesUnder(scratchDir)]).toEqual(['1,a,2,b,3,c', []])
})

test('secrets reach their server, and no other, nor a report, an error or the lake', async () => {
  const { run, dir } = project()
  const other = await serve(send(CSV), status(403))
  const { host, requests } = await serve(
    status(302, { location: '/next' }),
    status(307, { location: `${other.url}/x` }),
  )
  const token = variable('TOKEN')
  const nodes = source(
    `http://ana:${token}@${host}/${variable('PART')}.csv?t=${token}`,
    `headers: { X-Key: 'k ${token}' }`,
  )
  const env = { TOKEN: SECRET, PART: 'v1/s3cr3t' }
  const report = await run(nodes, { env })
  const basic = `Basic ${btoa(`ana:${SECRET}`)}`
  expect(
    [...requests, ...other.requests].map(({ url, headers }) => [url, headers['x-key'], headers.authorization]),
  ).toEqual([
    [`/v1/s3cr3t.csv?t=${encodeURIComponent(SECRET)}`, `k ${SECRET}`, basic],
    ['/next', `k ${SECRET}`, basic],
    ['/x', undefined, undefined],
  ])
  const errors = []
  for (const TOKEN of [SECRET, `${SECRET}\nx`, ''])
    errors.push(await run(nodes, { env: { ...env, TOKEN } }).catch((error) => error))
  expect(errors.map(({ message }) => /403 Forbidden|does not allow|variable TOKEN/.exec(message)?.[0])).toEqual([
    '403 Forbidden',
    'does not allow',
    'variable TOKEN',
  ])
  const stored = filesUnder(dir).map((path) => path + readFileSync(join(dir, path), 'latin1'))
  expect([report.ok, inspect([report, errors], { depth: null }) + stored]).toEqual([
    true,
    expect.not.stringContaining('s3cr3t'),
  ])
})

test('a passing failure is tried again', async () => {
  const { run, rows } = project()
  const gzipped = (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(CSV))
  const { url } = await serve(
    raw('Content-Length: 99\r\n', `${CSV}9;z\n`),
    status(503, { 'retry-after': '0' }),
    gzipped,
  )
  expect([(await run(source(url))).ok, String(await rows())]).toEqual([true, '1,a,2,b'])
})

test.each([
  ['a short body', raw('Content-Length: 99\r\n', 'id;v\n9;z\n'), 'cut off', 1],
  ['chunks that stop', raw('Transfer-Encoding: chunked\r\n', '9\r\nid;v\n9;z\n\r\n'), 'cut off', 1],
  ['gzip that stops', raw('Content-Encoding: gzip\r\n', gzipSync(CSV).subarray(0, -4)), 'cut off', 1],
  ['a part', status(206), '206', 1],
  ['no answer', () => {}, 'silent for 0.5 s', 1],
  ['a stall', (response) => response.write('id;v\n9;z\n'), 'silent for 0.5 s', 1],
  ['a loop', status(302, { location: '/' }), 'more than 10 times', 11],
])('%s publishes nothing', async (name, reply, cause, count) => {
  const { run, rows, scratchDir } = project()
  const { url, requests } = await serve(send(CSV), reply)
  await run(source(url))
  const timeout = /answer|stall/.test(name) ? 0.5 : 60
  await expect(run(source(url, `retries: 0, timeout_seconds: ${timeout}`))).rejects.toThrow(cause)
  expect([String(await rows()), filesUnder(scratchDir), requests.length - 1]).toEqual(['1,a,2,b', [], count])
})

test('a refusal is not tried again, and a reply without a length is warned of', async () => {
  const { run } = project()
  const { url } = await serve(status(404), raw('', CSV))
  await expect(run(source(url))).rejects.toMatchObject({ code: 'not-found' })
  expect((await run(source(url))).datasets[0].warnings).toMatchObject([{ kind: 'unverified-download' }])
})
