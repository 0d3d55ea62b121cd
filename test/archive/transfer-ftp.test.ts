// Transfers over FTP that go wrong, with a month of DATASUS as the load.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ftpServer, httpServer } from '../support/servers.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { filesUnder } from '../support/workspace.js'

const FOLDER = '/dissemin/publicos/SIHSUS/200801_/Dados'
const PATH = `${FOLDER}/RDAC2401.dbc`
const NAME = 'sih-rd/202401/sih-rd_202401-ac@20240115.dbc'
const ONE = 'sih-rd --years 2024'
const content = (bytes) => Buffer.concat([Buffer.from([3, 10, 10]), randomBytes(bytes - 3)])
const body = content(200_000)

async function serve(file, commands = {}) {
  const server = await ftpServer({ [PATH]: file }, commands)
  const sent = (name) => server.requests.filter(({ command }) => command === name).map(({ argument }) => argument)
  return { server, sent, mirror: mirrorOf('datasus', server) }
}

function expectArchived(mirror, bytes = body, name = NAME) {
  expect(mirror.files()).toEqual([name])
  expect(mirror.read(name).equals(bytes)).toBe(true)
}

test.each(['cutAfter', 'endAfter', 'stallAfter'])('%s: the transfer resumes with REST, in binary', async (fault) => {
  const { mirror, sent } = await serve({ body, [fault]: 80_000 })
  await mirror.sync(`${ONE} --timeout 0.5`)
  expectArchived(mirror)
  expect(sent('REST')).toEqual(['80000', '160000'])
})

test('a server without REST is asked for the whole file again', async () => {
  const { server, mirror } = await serve(
    { body, cutAfter: 80_000 },
    {
      REST({ reply }) {
        server.files[PATH] = body
        reply('502 Command not implemented.')
      },
    },
  )
  await mirror.sync(ONE)
  expectArchived(mirror)
})

test.each([
  ['its size', content(150_000), {}],
  ['its date alone', content(200_000), {}],
  ['its listing alone', content(200_000), { SIZE: '500 Command not understood.', MDTM: '500 Command not understood.' }],
])('a file that is replaced mid-transfer is known by %s, and takes its new date', async (_, next, commands) => {
  const { server, mirror } = await serve(
    { body, cutAfter: 80_000 },
    {
      ...commands,
      RETR({ proceed }) {
        proceed()
        server.files[PATH] = { body: next, modified: new Date('2024-06-01T10:00:00Z') }
      },
    },
  )
  await mirror.sync(ONE)
  expectArchived(mirror, next, 'sih-rd/202401/sih-rd_202401-ac@20240601.dbc')
})

test('a file that is shorter than its listing says is not archived', async () => {
  const { mirror } = await serve({ body, listedSize: 250_000 })
  const { files } = await mirror.sync(ONE, 1)
  expect(files[0].error.message).toMatch(/lists 250000 bytes and offers 200000/)
  expect(mirror.files()).toEqual([])
})

test('after a kill, the next run takes up the same bytes', async () => {
  const { server, mirror, sent } = await serve({ body, stallAfter: 120_000 })
  const { child, done } = mirror.begin(ONE)
  const partialBytes = () =>
    statSync(
      join(
        mirror.dir,
        filesUnder(mirror.dir).find((path) => path.endsWith('.part')),
      ),
    ).size
  await vi.waitFor(() => expect(partialBytes()).toBe(120_000), 20_000)
  child.kill('SIGKILL')
  await done
  server.files[PATH] = body
  await mirror.sync(ONE)
  expectArchived(mirror)
  expect(sent('REST')).toEqual(['120000'])
})

test.each([
  ['is empty', ({ send }) => send(Buffer.alloc(0)), /lists no file/],
  [
    'is cut in a line',
    ({ send }) => send(Buffer.from('01-15-24  10:30AM  5 RDAL2401.dbc\r\n01-15-24  10:3')),
    /cannot be read/,
  ],
  ['is refused', '425 Cannot open data connection.', /425/],
])('a listing that %s is a failure, and not "no files"', async (_, LIST, cause) => {
  const { server, mirror } = await serve(body, { LIST })
  expect((await mirror.sync(ONE, 1)).datasets[0].error.message).toMatch(cause)
  expect(mirror.status()).toMatch(/its last listing failed/)
  delete server.commands.LIST
  await mirror.sync(ONE)
  expectArchived(mirror)
  expect(mirror.status()).not.toMatch(/failed/)
})

test('a refused login is "blocked", and a busy server is tried again', async () => {
  const { server, mirror } = await serve(body, { PASS: '530 User cannot log in.' })
  expect((await mirror.sync(ONE, 1)).datasets[0].error.code).toBe('blocked')
  server.commands.PASS = ({ reply }) => {
    delete server.commands.PASS
    reply('421 Too many users.')
  }
  await mirror.sync(ONE)
  expectArchived(mirror)
})

test('a name from the server stays inside the archive, and stays data', async () => {
  const docs = '/dissemin/publicos/SIHSUS/200801_/Doc'
  const names = [
    '../../../../escape.pdf',
    '..\\..\\escape.pdf',
    'a@20990101.pdf',
    'nul.pdf',
    'x.manifest.json',
    'y.tmp',
    '.lagoa',
    `${'z'.repeat(300)}.pdf`,
  ]
  const listing = names.map((name) => `01-15-24  10:30AM  4 ${name}\r\n`).join('')
  const server = await ftpServer(
    { [`${docs}/`]: '' },
    {
      LIST: ({ send }) => send(Buffer.from(listing)),
      SIZE: '213 4',
      MDTM: '213 20240115103000',
      RETR: ({ send }) => send(Buffer.from('%PDF')),
    },
  )
  const mirror = mirrorOf('datasus', server)
  await mirror.sync('sih-documentacao')
  expect(mirror.files().map((path) => path.split('/').slice(0, -1).join('/'))).toEqual(
    names.map(() => '_documentacao/sih'),
  )
  expect(filesUnder(mirror.root).filter((path) => !path.startsWith('raw/datasus/'))).toEqual([])
  await mirror.expectNothingNew('sih-documentacao')
})

test.each([
  ['Windows-1252', 'Instru\xe7\xe3o \x96 1.pdf'],
  ['UTF-8', Buffer.from('Instrução – 1.pdf').toString('latin1')],
])('a name in %s is shown as text, and asked for in its own bytes', async (_, bytes) => {
  const server = await ftpServer({ [`/dissemin/publicos/SIHSUS/200801_/Doc/${bytes}`]: '%PDF' })
  const mirror = mirrorOf('datasus', server)
  await mirror.sync('sih-documentacao')
  const [path] = mirror.files()
  expect(decodeURIComponent(mirror.manifest(path).url)).toMatch(/\/Instrução – 1\.pdf$/)
  expect(mirror.read(path).toString()).toBe('%PDF')
})

// macOS has no second loopback address.
test.skipIf(process.platform === 'darwin')('the host that a PASV reply names is never dialled', async () => {
  const named = vi.fn((socket) => socket.destroy())
  const nameAnother = ({ openPassive }) =>
    openPassive(async (port) => {
      const other = createServer(named).listen(port, '127.0.0.2')
      onTestFinished(() => void other.close())
      await once(other, 'listening')
      return `227 Entering Passive Mode (127,0,0,2,${port >> 8},${port & 255}).`
    })
  const { mirror, sent } = await serve(body, { EPSV: '500 Command not understood.', PASV: nameAnother })
  await mirror.sync(ONE)
  expectArchived(mirror)
  expect(sent('PASV')).not.toEqual([])
  expect(named).not.toHaveBeenCalled()
})

test("a plain web server's index serves as a mirror of an FTP source", async () => {
  const index = (request, response) =>
    request.method === 'GET'
      ? response.end('<a href="../">..</a><a href="?C=N">Name</a><a href="RDAC2401.dbc">RDAC…</a>')
      : response.writeHead(501).end()
  const server = await httpServer({
    [`${FOLDER}/`]: index,
    ...dated({ [PATH]: body }, new Date('2024-01-15T10:30:00Z')),
  })
  const mirror = mirrorOf('datasus', server)
  await mirror.sync(ONE)
  expectArchived(mirror)
})
