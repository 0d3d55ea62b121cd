// Transfers over HTTP that go wrong, with Comex's yearly file as the load.
import { execFileSync } from 'node:child_process'
import { X509Certificate } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import { createServer, request as httpRequest } from 'node:http'
import { connect } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { openTransport } from '../../lib/archive/fetch/transfer/open.js'
import { testWith } from '../support/outside.js'
import { listen } from '../support/servers/common.js'
import { httpServer, sendFile } from '../support/servers.js'
import { bigTable, MARCH, mirrorOf } from '../support/syncs.js'
import { filesUnder, tempDir } from '../support/workspace.js'

const pathOf = (year) => `/balanca/bd/comexstat-bd/ncm/EXP_${year}.csv`
const PATH = pathOf(2023)
const NAME = 'exp/exp_2023@20240315.csv'
const ONE = 'exp --years 2023'
const body = bigTable(300_000)
const good = { body, modified: MARCH, etag: '"one"' }
const PAGE = '<!DOCTYPE html><html><head><title>Erro</title></head><body>Try later</body></html>'

async function serve(entry, options = undefined, env = {}) {
  const server = await httpServer({ [PATH]: entry }, options)
  return {
    server,
    mirror: mirrorOf('comex', server, env),
    gets: () => server.requests.filter(({ method }) => method === 'GET'),
  }
}

/** Answers each GET with the next of these, and then with the last. */
function inTurn(...entries) {
  let turn = 0
  return (request, response) =>
    sendFile(request, response, entries[Math.min(request.method === 'GET' ? turn++ : turn, entries.length - 1)])
}

function expectArchived(mirror, content = body, name = NAME) {
  expect(mirror.files()).toEqual([name])
  expect(mirror.read(name).equals(content)).toBe(true)
  expect(filesUnder(mirror.dir).filter((path) => path.includes('partial'))).toEqual([])
}

test('a connection that drops again and again costs no try, and no byte comes twice', async () => {
  const { mirror, gets } = await serve({ ...good, cutAfter: 20_000 })
  await mirror.sync(`${ONE} --attempts 2`)
  expectArchived(mirror)
  expect(gets().map(({ headers }) => headers.range)).toEqual([
    undefined,
    ...Array.from({ length: 14 }, (_, at) => `bytes=${20_000 * (at + 1)}-`),
  ])
  expect(gets()[1].headers['if-range']).toBe('"one"')
  expect(mirror.manifest(NAME).execution.retry_count).toBe(14)
})

test('a stall is noticed, and the transfer goes on by its date where the tag is weak', async () => {
  const weak = { ...good, etag: 'W/"one"' }
  const { mirror, gets } = await serve(inTurn({ ...weak, stallAfter: 50_000 }, weak))
  await mirror.sync(`${ONE} --timeout 0.5`)
  expectArchived(mirror)
  expect(gets()[1].headers).toMatchObject({ range: 'bytes=50000-', 'if-range': MARCH.toUTCString() })
})

const later = { body: bigTable(300_000, 1), modified: new Date('2024-04-01T00:00:00Z'), etag: '"two"' }

test.each([
  ['honours If-Range', (request, response) => sendFile(request, response, later)],
  [
    'ignores If-Range',
    (request, response) =>
      sendFile({ method: request.method, headers: { range: request.headers.range } }, response, later),
  ],
])('a file that is replaced mid-transfer is fetched anew from a server that %s', async (_, afterwards) => {
  const { server, mirror } = await serve((request, response) => {
    if (request.method === 'GET') server.files[PATH] = afterwards
    sendFile(request, response, { ...good, cutAfter: 100_000 })
  })
  await mirror.sync(ONE)
  expectArchived(mirror, later.body, 'exp/exp_2023@20240401.csv')
})

test('a file that is overwritten while one connection reads it is not archived as a mixture', async () => {
  const { server, mirror } = await serve(async (request, response) => {
    if (request.method === 'HEAD') return sendFile(request, response, good)
    response
      .writeHead(200, { 'content-length': body.length, 'last-modified': MARCH.toUTCString() })
      .write(body.subarray(0, 1e5))
    server.files[PATH] = later
    await sleep(1100)
    response.end(later.body.subarray(1e5))
  })
  await mirror.sync(ONE)
  expectArchived(mirror, later.body, 'exp/exp_2023@20240401.csv')
})

test.each([
  ['ignores Range', { ...good, ranges: false }, NAME],
  ['gives nothing to resume by', { body }, 'exp/exp_2023.csv'],
])('the transfer starts over where the server %s', async (_, file, name) => {
  const { mirror } = await serve(inTurn({ ...file, cutAfter: 100_000 }, file))
  await mirror.sync(ONE)
  expectArchived(mirror, body, name)
})

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
])('after %s nothing is archived, and the next run takes up the same bytes', async (signal, status) => {
  const { server, mirror, gets } = await serve({ ...good, stallAfter: 120_000 })
  const { child, done } = mirror.begin(ONE)
  const partialBytes = () =>
    statSync(
      join(
        mirror.dir,
        filesUnder(mirror.dir).find((path) => path.endsWith('.part')),
      ),
    ).size
  await vi.waitFor(() => expect(partialBytes()).toBe(120_000), 20_000)
  child.kill(signal)
  expect((await done).status).toBe(status)
  expect(mirror.files()).toEqual([])
  expect(mirror.status()).toMatch(/missing: exp\/exp_2023.csv: the sync did not finish/)
  server.files[PATH] = good
  await mirror.sync(ONE)
  expectArchived(mirror)
  expect(gets().at(-1).headers.range).toBe('bytes=120000-')
})

test.each([
  ['a web page', { body: PAGE }, 'failed', /web page \(Erro\)/],
  ['a web page with status 206', { body: PAGE, status: 206 }, 'failed', /web page/],
  [
    "a firewall's page",
    { body: '<html><head><title>Request Rejected</title></head></html>' },
    'blocked',
    /Request Rejected/,
  ],
  ['a sentence', { body: 'Service unavailable, try again later.\n' }, 'failed', /not a table/],
  ['an error in JSON', { body: '{"error":"quota","code":1}' }, 'failed', /not a table/],
  ['nothing', { body: '' }, 'failed', /empty/],
  [
    'half a table and then a page',
    { body: Buffer.concat([body, Buffer.from(PAGE)]) },
    'failed',
    /ends in an error page/,
  ],
  ['403', { status: 403 }, 'blocked', /403/],
  ['404 for a year long past', { status: 404 }, 'failed', /404/],
  ['500', { status: 500 }, 'failed', /500.*after 5 tries/],
])('%s is never archived, and leaves the earlier version current', async (_, reply, outcome, cause) => {
  const { server, mirror } = await serve(good)
  await mirror.sync(ONE)
  server.files[PATH] = { modified: later.modified, ...reply }
  server.files[pathOf(2022)] = good
  const { files } = await mirror.sync('exp --years 2022-2023', 3)
  expect(files).toMatchObject([
    { outcome: 'downloaded' },
    { outcome, error: { message: expect.stringMatching(cause) } },
  ])
  expect(mirror.files()).toEqual(['exp/exp_2022@20240315.csv', NAME])
})

test('an error page in the middle of a transfer does not cost the bytes that came', async () => {
  const { mirror, gets } = await serve(inTurn({ ...good, cutAfter: 100_000 }, { body: PAGE, ranges: false }, good))
  await mirror.sync(ONE)
  expectArchived(mirror)
  expect(gets().at(-1).headers.range).toBe('bytes=100000-')
})

test('a reply without a length is held to the size that the probe gave', async () => {
  let isFirst = true
  const { mirror } = await serve((request, response) => {
    if (request.method === 'HEAD' || !isFirst) return sendFile(request, response, good)
    isFirst = false
    response.socket.end(
      Buffer.concat([Buffer.from('HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n'), body.subarray(0, 5000)]),
    )
  })
  await mirror.sync(ONE)
  expectArchived(mirror)
})

test('a reply that was compressed for the journey is archived as the file itself', async () => {
  const { mirror } = await serve({ body: gzipSync(body), modified: MARCH, headers: { 'content-encoding': 'gzip' } })
  await mirror.sync(ONE)
  expectArchived(mirror)
})

test('a server that refuses HEAD is asked for a few bytes instead', async () => {
  const { mirror } = await serve({ ...good, head: 403 })
  expect((await mirror.sync(`${ONE} --dry-run`)).bytes).toBe(body.length)
  await mirror.sync(ONE)
  await mirror.expectNothingNew(ONE, ({ method, headers }) => method === 'GET' && !headers.range)
})

test('Retry-After is honoured, unless it asks for too much', async () => {
  const times = []
  const reply = inTurn({ status: 429, headers: { 'retry-after': '1' } }, good)
  const { server, mirror } = await serve((request, response) => {
    if (request.method === 'GET') times.push(Date.now())
    return request.method === 'GET' ? reply(request, response) : sendFile(request, response, good)
  })
  await mirror.sync(ONE)
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000)
  server.files[PATH] = { status: 429, headers: { 'retry-after': '86400' } }
  expect((await mirror.sync(ONE, 1)).files).toMatchObject([
    { outcome: 'blocked', error: { message: expect.stringContaining('86,400 s') } },
  ])
})

test('a host gets no more connections than its limit, and its pause between requests', async () => {
  const seen = { open: 0, most: 0 }
  const server = await httpServer({
    '*': async (request, response) => {
      seen.most = Math.max(seen.most, ++seen.open)
      await sleep(30)
      seen.open--
      sendFile(request, response, good)
    },
  })
  await mirrorOf('comex', server).sync('exp --years 2015-2023 --workers 16')
  expect(seen.most).toBe(2)

  const transport = openTransport({ pauseMs: 150 })
  const before = Date.now()
  await Promise.all([1, 2, 3].map(() => transport.portal.request(server.url)))
  expect(Date.now() - before).toBeGreaterThanOrEqual(300)
  await transport.close()
})

test('a host that is down is given up on, and every file is named', async () => {
  const server = await httpServer()
  server.server.close()
  const { files } = await mirrorOf('comex', server).sync('exp --years 2000-2019', 1)
  expect(files).toHaveLength(20)
  expect(files[0].error.message).toMatch(/cannot be reached \(ECONNREFUSED\), after 2 tries/)
  expect(files[19].error.message).toMatch(/stopped answering/)
})

test('secrets go to their own server, and into no file or message', async () => {
  const other = await httpServer({ '/moved': good })
  const server = await httpServer({ [`/mirror${PATH}`]: { status: 302, headers: { location: `${other.url}/moved` } } })
  const mirror = mirrorOf('comex', { url: `${server.url.replace('//', '//ana:s3gr%40do@')}/mirror` })
  const { status, stdout, stderr } = await mirror.begin([
    'exp',
    '--years',
    '2022-2023',
    '--verbose',
    '--header',
    'X-Key: s3gr',
  ]).done
  expect(status).toBe(3)
  expect(server.requests[0].headers).toMatchObject({ authorization: `Basic ${btoa('ana:s3gr@do')}`, 'x-key': 's3gr' })
  expect(JSON.stringify(other.requests)).not.toMatch(/s3gr|authorization/)
  const stored = filesUnder(mirror.dir).map((path) => mirror.read(path))
  expect([stdout, stderr, ...stored].join()).not.toContain('s3gr')
  expectArchived(mirror)
})

async function proxyServer() {
  const asked = []
  const proxy = createServer((request, response) => {
    asked.push(request.url)
    const onward = httpRequest(request.url, { method: request.method, headers: request.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
    request.pipe(onward)
  }).on('connect', (request, socket) => {
    asked.push(request.url)
    const onward = connect(Number(request.url.split(':')[1]), '127.0.0.1', () =>
      socket.write('HTTP/1.1 200 OK\r\n\r\n'),
    )
    socket.pipe(onward.on('error', () => {})).pipe(socket)
  })
  return { url: `http://127.0.0.1:${await listen(proxy)}`, asked }
}

test('the usual variables name a proxy, and the hosts that need none', async () => {
  const proxy = await proxyServer()
  const direct = await serve(good, undefined, { HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' })
  await direct.mirror.sync(ONE)
  expect(proxy.asked).toEqual([])
  const { server, mirror } = await serve(good, undefined, { http_proxy: proxy.url })
  await mirror.sync(ONE)
  expect(proxy.asked).toEqual([server.url + PATH, server.url + PATH])
  expectArchived(mirror)
})

test.each([
  ['https', 'HTTPS_PROXY', 407, /blocked: .*the proxy answered 407\.\s+The proxy wants a user/],
  ['http', 'HTTP_PROXY', 407, /blocked: .*the proxy answered 407\.\s+The proxy wants a user/],
  ['https', 'HTTP_PROXY', 403, /blocked: .*the proxy answered 403\.\s+HTTP_PROXY names a proxy/],
  ['https', 'ALL_PROXY', 502, /failed: .*the proxy answered 502, after 5 tries/],
  ['https', 'HTTPS_PROXY', 0, /failed: .*cut off.*\s+HTTPS_PROXY names a proxy/],
])('a proxy is named as the cause, without its password: %s by %s, %i', async (scheme, variable, status, words) => {
  const proxy = createServer((_, response) => response.writeHead(status).end())
  proxy.on('connect', (_, socket) => socket.end(status ? `HTTP/1.1 ${status} No\r\n\r\n` : 'no HTTP\r\n\r\n'))
  const address = `127.0.0.1:${await listen(proxy)}`
  const mirror = mirrorOf('comex', { url: `${scheme}://${address}` }, { [variable]: `http://ana:s3gr@${address}` })
  const { stdout, stderr } = await mirror.begin(ONE).done
  expect(stdout).toMatch(words)
  expect(stdout + stderr).not.toContain('s3gr')
})

test("a failure that may not be the proxy's does not say that the request went through it", async () => {
  const cutting = () => listen(createServer(({ socket }) => socket.destroy()))
  const env = { HTTP_PROXY: `http://127.0.0.1:${await cutting()}`, NO_PROXY: '127.0.0.1' }
  const { stdout } = await mirrorOf('comex', { url: `http://127.0.0.1:${await cutting()}` }, env).begin(ONE).done
  expect(stdout).toMatch(/cut off.*\s+HTTP_PROXY names a proxy, which is used unless NO_PROXY lists the host/)
})

/** Makes certificates in a folder of its own. Each may say at which address its issuer's is. */
function certifier() {
  const dir = tempDir()
  const openssl = (args) => execFileSync('openssl', args.split(' '), { cwd: dir, stdio: ['ignore', 'pipe', 'ignore'] })
  return {
    make(name, signer?, issuerUrl?) {
      const signing = signer ? ` -CA ${signer}.pem -CAkey ${signer}.key` : ''
      const issuer = issuerUrl ? ` -addext authorityInfoAccess=caIssuers;URI:${issuerUrl}` : ''
      const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`
      openssl(
        `req -x509 ${key} -out ${name}.pem -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1${signing}${issuer}`,
      )
      const file = join(dir, `${name}.pem`)
      return { file, key: readFileSync(join(dir, `${name}.key`)), cert: readFileSync(file) }
    },
    bundle: (form, ...names) =>
      openssl(`crl2pkcs7 -nocrl -outform ${form} ${names.map((name) => `-certfile ${name}.pem`).join(' ')}`),
  }
}

testWith('openssl')(
  'certificates are checked, with a CA file, through a proxy, and with an intermediate left out',
  async () => {
    const authority = await httpServer()
    const { make } = certifier()
    const [rootFile, middle] = [make('root').file, make('middle', 'root').cert]
    const leaf = make('leaf', 'middle', `${authority.url}/middle.crt`)
    authority.files['/middle.crt'] = middle
    const lone = await serve(good, { tls: leaf })
    // An intermediate that no trusted root signed proves nothing.
    const refused = await lone.mirror.sync(ONE, 1)
    expect(refused.files[0].error).toMatchObject({
      message: expect.stringMatching(/certificate/),
      hint: expect.stringContaining('--ca-file'),
    })
    expect(lone.server.requests).toEqual([])
    await lone.mirror.sync(`${ONE} --ca-file ${rootFile}`)
    expectArchived(lone.mirror)

    const proxy = await proxyServer()
    const whole = await serve(good, { tls: { ...leaf, cert: `${leaf.cert}${middle}` } }, { HTTPS_PROXY: proxy.url })
    await whole.mirror.sync(`${ONE} --ca-file ${rootFile}`)
    expect(proxy.asked).toContain(`127.0.0.1:${whole.server.port}`)
  },
)

testWith('openssl')('missing issuers are taken from a .p7c or step by step, and never give a new root', async () => {
  const authority = await httpServer()
  const { make, bundle } = certifier()
  const [root, upper] = [make('root'), make('upper', 'root')]
  const lower = make('lower', 'upper', `${authority.url}/upper`)
  const leaf = make('leaf', 'lower', `${authority.url}/lower`)
  const cases = [
    [leaf, { '/lower': bundle('DER', 'root', 'upper', 'lower'), '/upper': { status: 404 } }],
    [leaf, { '/lower': bundle('PEM', 'lower'), '/upper': new X509Certificate(upper.cert).raw }],
    [
      { ...leaf, cert: `${leaf.cert}${lower.cert}` },
      { '/lower': lower.cert, '/upper': upper.cert },
    ],
  ]
  for (const [tls, files] of cases) {
    Object.assign(authority.files, files)
    const { mirror } = await serve(good, { tls })
    await mirror.sync(`${ONE} --ca-file ${root.file}`)
    expectArchived(mirror)
  }

  authority.files['/lower'] = bundle('DER', 'root', 'upper', 'lower')
  const { mirror, server } = await serve(good, { tls: leaf })
  expect((await mirror.sync(ONE, 1)).files[0].error.message).toMatch(/certificate/)
  expect(server.requests).toEqual([])
})
