// What a server's settings, its TLS and its loose types must not change.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, chownSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { syncDelta } from '../../dist/index.js'
import { freePort, startPostgres } from '../../scripts/postgres.mjs'
import { queryDelta, syncedPair } from '../support/delta.js'
import { testWith } from '../support/outside.js'
import { database } from '../support/postgres.js'
import { start } from '../support/syncs.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

test('plain numeric and money are exact decimals, and a later value that does not fit stops the sync', async () => {
  const pair = await syncedPair(`CREATE TABLE t (id int, n numeric, m money, l numeric[]);
    INSERT INTO t VALUES (1, 9.5, 9.5, '{9.5}'), (2, 100, 100, '{1e20}'), (3, 25, 25, NULL)`)
  expect((await pair.sync()).warnings).toEqual([])
  expect(await pair.rows('max(n)::DOUBLE, sum(m)::VARCHAR, max(l[1])::DOUBLE')).toEqual([`100|134.50|${1e20}`])
  await pair.sql('UPDATE t SET n = 9.5001 WHERE id = 1')
  expect(await pair.counts()).toEqual([0, 1, 2, 0])
  for (const value of ['0.12345678901', 'NaN']) {
    await pair.sql(`UPDATE t SET n = '${value}' WHERE id = 1`)
    await pair.expectRefusal(`The column n holds ${value}`)
  }
})

test('a table that has such a number as text goes on, and is told so', async () => {
  const pair = await syncedPair('CREATE TABLE t (id int, n numeric); INSERT INTO t VALUES (1, 9.5)')
  await pair.sync({ query: 'SELECT id, n::text FROM t' })
  expect(await pair.sync()).toMatchObject({
    unchanged: 1,
    warnings: [expect.stringContaining('n is text in this table')],
  })
})

testWith('postgres')("the role's time zone changes no range, and still decides a query's own dates", async () => {
  const pair =
    await syncedPair(`CREATE TABLE t (id int, r tstzrange, l tstzrange[], at timestamptz); INSERT INTO t VALUES
    (1, '[2024-01-01 00:00:00.5Z,)', '{"(1900-01-01 00:00Z,2024-02-01 00:00Z]",empty}', '2024-01-01 01:00Z'), (2, NULL, '{}', NULL)`)
  await pair.sync()
  await pair.sql(`ALTER DATABASE ${new URL(pair.url).pathname.slice(1)} SET timezone = 'America/Sao_Paulo'`)
  expect(await pair.counts()).toEqual([0, 0, 2, 0])
  expect((await pair.rows('id, r, l[1]'))[0]).toBe(
    '1|["2024-01-01 00:00:00.5+00",)|("1900-01-01 00:00:00+00","2024-02-01 00:00:00+00"]',
  )
  await pair.sync({ query: 'SELECT *, at::date AS dia FROM t' })
  expect((await pair.rows('id, dia'))[0]).toBe('1|2023-12-31')
})

testWith('postgres')('client_encoding says what the bytes of a SQL_ASCII database are', async () => {
  const pair = await syncedPair(
    String.raw`CREATE TABLE t (id text, l text[]); INSERT INTO t VALUES (E'S\xe3o Paulo', ARRAY[E'a\xe7\xe3o']), ('Rio', NULL)`,
    {},
    "ENCODING 'SQL_ASCII'",
  )
  const from = `${pair.url}?client_encoding=LATIN1`
  await pair.sync({ from })
  await pair.sql(String.raw`UPDATE t SET l = ARRAY[E'p\xe9'] WHERE l IS NOT NULL`)
  expect(await pair.counts({ from })).toEqual([0, 1, 1, 0])
  expect(await pair.rows('id, l[1]')).toEqual(['Rio|null', 'São Paulo|pé'])
  expect((await pair.verify({ from })).ok).toBe(true)
  await pair.expectRefusal('would match no row', { from, query: "SELECT * FROM t WHERE id = 'São Paulo'" })
})

testWith('postgres', 'openssl')('TLS is used as psql uses it', async () => {
  const isEncrypted = async (url) => {
    const to = join(tempDir(), 't')
    await syncDelta({
      from: url,
      query: 'SELECT 1 AS id, ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()',
      key: ['id'],
      to,
    })
    return String(await queryDelta(to, 'SELECT ssl FROM t')) === 'true'
  }
  const plain = (await database()).url
  expect(await isEncrypted(`${plain}?sslmode=prefer`)).toBe(false)
  await expect(isEncrypted(`${plain}?sslmode=require`)).rejects.toThrow('does not offer TLS')

  const server = await startPostgres()
  onTestFinished(server.stop)
  const [key, certificate] = ['server.key', 'server.crt'].map((name) => join(server.data, name))
  const subject = ['-subj', '/CN=localhost', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256']
  execFileSync('openssl', ['req', '-x509', '-nodes', ...subject, '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  })
  chownSync(key, statSync(server.data).uid, statSync(server.data).gid)
  appendFileSync(join(server.data, 'postgresql.conf'), 'ssl = on\n')
  server.crash()
  server.start()
  expect(await isEncrypted(server.url)).toBe(true)
  expect(await isEncrypted(`${server.url}?sslmode=disable`)).toBe(false)
  await expect(isEncrypted(`${server.url}?sslmode=verify-full`)).rejects.toThrow('certificate')
  vi.stubEnv('PGSSLMODE', 'require')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(await isEncrypted(server.url)).toBe(true)
  await expect(isEncrypted(plain)).rejects.toThrow('does not offer TLS')
})

testWith('postgres', 'pgbouncer')('a sync works through PgBouncer, and the queue names it', async () => {
  const { url } = await database('CREATE TABLE t AS SELECT 1 AS id')
  const [direct, port] = [new URL(url), await freePort()]
  const dir = tempDir()
  const settings = `[databases]\n* = host=127.0.0.1 port=${direct.port} user=postgres password=${direct.password}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\n`
  const asUser = process.getuid() === 0 ? ['-u', 'nobody'] : []
  const pooler = spawn('pgbouncer', [...asUser, put(dir, 'pgbouncer.ini', settings)])
  onTestFinished(() => void pooler.kill('SIGKILL'))
  for (let said = ''; !said.includes('process up'); ) said += await once(pooler.stderr, 'data')
  const pooled = Object.assign(new URL(url), { port }).href
  expect(await syncDelta({ from: pooled, table: 't', key: ['id'], to: join(dir, 't') })).toMatchObject({ inserted: 1 })
  const { status, stderr } = await start(['worker', '--queue', pooled]).done
  expect([status, stderr]).toEqual([2, expect.stringContaining('PgBouncer')])
})

test('a file that is added by its path and removed by its URL is one file', async () => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT 1 AS id')
  await pair.sync()
  const [add] = pair.actions(0, 'add')
  const path = pathToFileURL(join(pair.dir, add.path)).href.replace('file:///', 'file:/')
  writeFileSync(pair.logFile(1), `${JSON.stringify({ remove: { path, dataChange: true } })}\n`)
  expect(await pair.rows()).toEqual([])
})

test("another writer's partition with no zone is said to be taken as UTC, unless its zone is given", async () => {
  const pair = await syncedPair("CREATE TABLE t AS SELECT 1 AS id, timestamptz '2024-01-01 00:00Z' AS at")
  await pair.sync({ partitionBy: ['at'] })
  const ask = (env = {}) =>
    lagoa(['query', 'SELECT epoch("at") % 86400 AS s FROM t', '--delta', `t=${pair.dir}`, '--format', 'csv'], { env })
  expect(ask()).toMatchObject({ stdout: expect.stringMatching(/\n0\b/), stderr: '' })
  const [add] = pair.actions(0, 'add')
  writeFileSync(
    pair.logFile(1),
    `${JSON.stringify({ add: { ...add, partitionValues: { at: '2024-01-01 00:00:00' } } })}\n`,
  )
  expect(ask()).toMatchObject({
    stdout: expect.stringMatching(/\n0\b/),
    stderr: expect.stringContaining('taken as UTC'),
  })
  expect(ask({ LAGOA_DELTA_ZONE: 'America/Sao_Paulo' })).toMatchObject({
    stdout: expect.stringContaining('10800'),
    stderr: '',
  })
})

test('decimal bounds that were widened are marked so', async () => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT 1 AS id, 1.5::numeric(30,2) AS n')
  await pair.sync()
  await pair.sql('UPDATE t SET n = 1234567890123456.78')
  await pair.sync()
  const [narrow, wide] = [0, 1].map((version) => JSON.parse(pair.actions(version, 'add')[0].stats))
  expect([narrow.tightBounds, narrow.maxValues.n, wide.tightBounds]).toEqual([undefined, 1.5, false])
})
