// An empty database for each test: on the server that LAGOA_POSTGRES names, or else on PGlite.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import pg from 'pg'
import { afterAll, onTestFinished } from 'vitest'

const AS_TEXT = { getTypeParser: () => String }
let pglite = null
afterAll(async () => (await pglite)?.stop())

async function open(url) {
  const client = new pg.Client({ connectionString: url, types: AS_TEXT })
  await client.on('error', () => {}).connect()
  return client
}

/** The rows of the last statement, each as its values joined by `|`. */
async function execute(url, text) {
  const client = await open(url)
  const results = await client.query({ text, rowMode: 'array' }).finally(() => client.end())
  return [results]
    .flat()
    .at(-1)
    .rows.map((row) => row.map(String).join('|'))
}

async function emptyDatabase(settings) {
  const server = process.env.LAGOA_POSTGRES
  if (!server) {
    pglite ??= import('../../examples/conselhos/pglite-server.js').then(({ startPglite }) => startPglite())
    const { url } = await pglite
    for (const schema of await execute(
      url,
      "SELECT oid::regnamespace FROM pg_namespace WHERE nspname !~ '^(pg_|information_)'",
    ))
      await execute(url, `DROP SCHEMA ${schema} CASCADE`)
    await execute(url, 'CREATE SCHEMA public')
    return url
  }
  const name = `lagoa_test_${randomUUID().replaceAll('-', '')}`
  await execute(server, `CREATE DATABASE ${name} TEMPLATE template0 ${settings}`)
  onTestFinished(() => execute(server, `DROP DATABASE ${name} WITH (FORCE)`))
  return Object.assign(new URL(server), { pathname: name }).href
}

/** `settings` and `connection` need a real server, since PGlite has one database and takes one client at a time. */
export async function database(statements = 'SELECT', settings = '') {
  const url = await emptyDatabase(settings)
  await execute(url, statements)
  return {
    url,
    sql: (text) => execute(url, text),
    async connection() {
      const client = await open(url)
      onTestFinished(() => client.end())
      return client
    },
  }
}

/** The database through a relay, which cuts the line once `budget` bytes have passed in one direction. */
export async function fragileLine(url, direction: 'down' | 'up' = 'down') {
  const target = new URL(url)
  const line = { budget: Number.POSITIVE_INFINITY, passed: 0, url: '' }
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port: Number(target.port), host: target.hostname, noDelay: true })
    const [from, to] = direction === 'down' ? [upstream, client] : [client, upstream]
    for (const socket of [from, to]) socket.on('error', () => {})
    to.pipe(from)
    to.on('close', () => from.destroy())
    from.on('close', () => to.end())
    from.on('data', (piece) => {
      const room = Math.max(0, line.budget - line.passed)
      line.passed += piece.length
      if (piece.length <= room) to.write(piece)
      else if (to.writable) to.end(piece.subarray(0, room), () => from.destroy())
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  line.url = Object.assign(new URL(url), { port: String(server.address().port) }).href
  return line
}
