import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ingest, publishMart, syncDelta } from '../../dist/index.js'
import { render } from '../../lib/platform/messages/render.js'
import { syncedPair } from '../support/delta.js'
import { lakeOf } from '../support/health.js'
import { testWith } from '../support/outside.js'
import { served } from '../support/page.js'
import { database, fragileLine } from '../support/postgres.js'
import { latin1 } from '../support/sources.js'
import { start } from '../support/syncs.js'
import { put, tempDir } from '../support/workspace.js'
import { sha256 } from '../support/writing.js'

async function mart(statements = undefined) {
  const [db, lakeDir] = [await database(statements), tempDir()]
  const publish = (query, options = {}) => publishMart({ query, to: db.url, table: 'm', lakeDir, ...options })
  const rows = () => db.sql('SELECT * FROM m ORDER BY 1')
  return {
    ...{ ...db, lakeDir, publish, rows },
    async expectRefusal(query, words, options = {}) {
      const before = await rows()
      await expect(publish(query, options)).rejects.toThrow(words)
      expect(await rows()).toEqual(before)
    },
  }
}

test('neither a mart nor the page gives a sum of rows that do not add up', async () => {
  const lines = [
    'ANO;MÊS;PRODUTO;OPERAÇÃO COMERCIAL;IMPORTADO / EXPORTADO',
    '2025;JAN;PETRÓLEO;IMPORTAÇÃO;1',
    '2025;JAN;PETRÓLEO;EXPORTAÇÃO;2',
  ]
  const [{ publish }, ui] = [await mart(), await served()]
  const lake = await lakeOf({ 'importacoes-exportacoes-petroleo-2000-2025.csv': latin1(...lines) }, ui.root)
  const sql = 'SELECT sum(importado_exportado) AS v FROM anp_ie_abertos_petroleo'
  await expect(publish(sql, lake)).rejects.toMatchObject({ id: 'sql.mixed' })
  expect((await ui.job('query', { sql })).failure.message).toContain('differ in operacao_comercial')
  expect((await ui.job('export', { sql, format: 'csv' })).failure.message).toContain('differ in operacao_comercial')
})

test('the command publishes an aggregate, and records the lake and raw files behind it', async () => {
  const { url, sql, lakeDir } = await mart()
  const csv = 'uf;valor\nSP;1,50\nSP;2,25\nAC;0,10\n'
  await ingest([put(tempDir(), 'vendas.csv', csv)], { lakeDir, to: 'loja/vendas' })
  const query = 'SELECT uf, sum(valor) AS total FROM loja_vendas GROUP BY uf'
  const { stdout } = await start([
    'mart',
    'publish',
    '--query',
    query,
    '--to',
    url,
    '--table',
    'bi.Totais',
    '--lake',
    lakeDir,
  ]).done
  expect(stdout).toMatch(/^Published 2 rows to bi.totais at .*, a new table, from 1 lake file/)
  expect(await sql('SELECT * FROM bi.totais ORDER BY uf')).toEqual(['AC|0.10', 'SP|3.75'])
  const [record] = await sql('SELECT to_json(p) FROM bi.lagoa_mart_publications p')
  expect(JSON.parse(record)).toMatchObject({
    ...{ table_name: 'totais', query, row_count: 2 },
    sources: [
      {
        path: expect.stringMatching(/^loja\/vendas\/.*parquet$/),
        origins: [{ file: 'vendas.csv', sha256: sha256(csv) }],
      },
    ],
  })
})

test('a Delta table is recorded with its version', async () => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT 1 AS id')
  await pair.sync()
  const options = { to: pair.url, table: 'm', lakeDir: pair.home, delta: { atos: { dir: pair.dir } } }
  const { sources } = await publishMart({ ...options, query: 'SELECT count(*) AS n FROM atos' })
  expect(sources).toMatchObject([
    { view: 'atos', deltaVersion: 0, path: join('table', pair.actions(0, 'add')[0].path) },
  ])
})

test('the table keeps its indexes, grants and views, and gains a new column', async () => {
  const m = await mart(`CREATE TABLE m (uf text PRIMARY KEY, n int, id int GENERATED ALWAYS AS IDENTITY);
    INSERT INTO m VALUES ('RJ', 9); CREATE INDEX by_n ON m (n); GRANT SELECT ON m TO PUBLIC;
    CREATE VIEW total AS SELECT sum(n) FROM m`)
  const facts = () =>
    m.sql("SELECT oid, relname, relacl FROM pg_class WHERE relname IN ('m', 'by_n', 'total') ORDER BY 1")
  const before = await facts()
  const report = await m.publish("SELECT 2::BIGINT AS N, 'SP' AS uf, true AS novo", { adopt: true })
  expect(report).toMatchObject({ created: false, rowsBefore: 1, rows: 1, columnsAdded: ['novo'] })
  expect([await facts(), await m.sql('TABLE total'), await m.rows()]).toEqual([before, ['2'], ['SP|2|2|t']])
})

describe('a table that Lagoa did not publish', () => {
  const ONE = 'SELECT 1 AS n'
  const THEIRS = 'CREATE TABLE m AS SELECT generate_series(1, 1000) AS n'

  test('is refused before the query runs, until it is adopted', async () => {
    const m = await mart(THEIRS)
    const command = (...flags) =>
      start(['mart', 'publish', '--query', ONE, '--to', m.url, '--table', 'm', '--lake', m.lakeDir, ...flags]).done
    expect(await command()).toMatchObject({ status: 1, stderr: expect.stringMatching(/table m at .*--adopt/s) })
    await m.expectRefusal("SELECT error('the query ran')", 'never published')
    await m.expectRefusal(ONE, 'has 1 row where m has 1,000', { adopt: true })
    expect(await m.rows()).toHaveLength(1000)
    expect((await command('--adopt', '--force')).stdout).toContain('in place of 1,000')
    expect((await command()).status).toBe(0)
  })

  testWith('postgres')('is refused if its rows arrive while the query runs', async () => {
    const m = await mart('CREATE TABLE m (n int)')
    const other = await m.connection()
    await other.query('BEGIN; INSERT INTO m VALUES (7)')
    const refused = expect(m.publish(ONE)).rejects.toThrow('never published')
    const waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'm'::regclass AND NOT granted"
    await expect.poll(() => m.sql(waiting), { timeout: 60_000 }).toEqual(['1'])
    await other.query('COMMIT')
    await refused
    expect(await m.rows()).toEqual(['7'])
  })

  test.each([
    ['was made anew', `DROP TABLE m; ${THEIRS}`],
    ['was renamed', 'DROP TABLE m; ALTER TABLE older RENAME TO m'],
    ['became its child', 'ALTER TABLE older INHERIT m'],
  ])('is refused under a name that was published, if it %s', async (_, change) => {
    const m = await mart('CREATE TABLE older AS SELECT 7 AS n')
    await m.publish(ONE)
    await m.sql(change)
    await m.expectRefusal(ONE, 'no longer the table that Lagoa published')
  })

  test('is taken while it is empty, and stays ours through new partitions, grants and edits', async () => {
    const m = await mart(
      `CREATE TABLE m (n int) PARTITION BY LIST (n); CREATE TABLE m1 PARTITION OF m FOR VALUES IN (1)`,
    )
    await m.publish(ONE)
    await m.sql('CREATE TABLE m2 PARTITION OF m DEFAULT')
    await m.publish('SELECT 2 AS n')
    await m.sql('GRANT SELECT ON m TO PUBLIC; CREATE INDEX ON m (n); INSERT INTO m VALUES (9)')
    await m.sql('VACUUM FULL m')
    expect(await m.publish(ONE)).toMatchObject({ rowsBefore: 2, rows: 1 })
  })

  test.each(['VIEW', 'MATERIALIZED VIEW'])('cannot be adopted if it is a %s', async (kind) => {
    const m = await mart(`CREATE TABLE t AS SELECT 7 AS n; CREATE ${kind} m AS TABLE t`)
    await m.expectRefusal(ONE, 'not a plain table', { adopt: true })
  })
})

test('every value arrives exactly', async () => {
  const m = await mart()
  const values = [
    ["''", 'text', ''],
    ['NULL::VARCHAR', 'text', 'null'],
    [`'\\.' || chr(10) || '"a",\\N' || chr(13)`, 'text', '\\.\n"a",\\N\r'],
    ['170141183460469231731687303715884105727::HUGEINT', 'numeric', '170141183460469231731687303715884105727'],
    ['0.1::DOUBLE + 0.2::DOUBLE', 'double precision', '0.30000000000000004'],
    ["'-inf'::DOUBLE", 'double precision', '-Infinity'],
    ['-0.000000000000000001::DECIMAL(38,18)', 'numeric', '-0.000000000000000001'],
    ["TIMESTAMP '2018-11-04 00:30:00.807126'", 'timestamp without time zone', '2018-11-04 00:30:00.807126'],
    ["TIMESTAMPTZ '2024-01-01 21:00:00-03'", 'timestamp with time zone', '2024-01-02 00:00:00+00'],
    ["DATE '0044-03-15 (BC)'", 'date', '0044-03-15 BC'],
    ["INTERVAL '1 year -3 days 4 seconds'", 'interval', '1 year -3 days +00:00:04'],
    ["'\\x00\\xFF'::BLOB", 'bytea', '\\x00ff'],
    [`['a"\\', NULL, 'NULL', '']`, 'text[]', '{"a\\"\\\\",NULL,"NULL",""}'],
    ['[]::INTEGER[]', 'integer[]', '{}'],
    ["{a: [1], b: 'ç'}", 'jsonb', '{"a": [1], "b": "ç"}'],
  ]
  await m.publish(`SELECT ${values.map(([value], at) => `${value} AS v${at}`)}`)
  for (const [at, [, type, text]] of values.entries())
    expect(await m.sql(`SET TimeZone = 'UTC'; SELECT pg_typeof(v${at}), v${at} FROM m`)).toEqual([`${type}|${text}`])
})

test('a result that has lost over half of the rows is published only by force', async () => {
  const m = await mart()
  const some = (count) => `FROM range(${count})`
  // An empty start, growth, the same, a small loss and exactly half.
  for (const rows of [0, 0, 21, 21, 20, 10]) expect(await m.publish(some(rows))).toMatchObject({ rows })
  await m.expectRefusal(some(4), 'has 4 rows where m has 10')
  await m.expectRefusal(`SELECT *, 1 AS novo ${some(0)}`, 'has 0 rows where m has 10', { adopt: true })
  expect(await m.sql('SELECT count(*) FROM lagoa_mart_publications')).toEqual(['6'])
  const command = (...flags) =>
    start(['mart', 'publish', '--query', some(0), '--to', m.url, '--table', 'm', '--lake', m.lakeDir, ...flags]).done
  expect(await command()).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
  expect([(await command('--force')).status, await m.rows()]).toEqual([0, []])
})

test('names stay names, and an empty result empties the table by force', async () => {
  const m = await mart('CREATE TABLE m (n int)')
  const table = 'x"; DROP TABLE m; --'
  await m.publish(`SELECT '\\.' AS "a""); DROP TABLE m; --"`, { table })
  expect(
    await m.publish(`SELECT '' AS "a""); DROP TABLE m; --" WHERE false; -- nada`, { table, force: true }),
  ).toMatchObject({
    rows: 0,
    rowsBefore: 1,
  })
  expect(await m.rows()).toEqual([])
})

test('a result that is too large, does not fit, or breaks a rule leaves the table as it was', async () => {
  const m = await mart('CREATE TABLE m (uf varchar(2) PRIMARY KEY, v numeric(5,2))')
  await m.publish("SELECT 'RJ' AS uf, 1 AS v")
  await m.expectRefusal("SELECT 'SP' AS uf, 1 AS v FROM range(1e12::BIGINT)", 'microdata')
  await m.expectRefusal('SELECT range::VARCHAR AS uf, 1 AS v FROM range(3)', 'more than 2 rows', { maxRows: 2 })
  await m.expectRefusal("SELECT 'SP' AS uf, 1.005 AS v", 'v holds 1.005')
  await m.expectRefusal("SELECT 'SPX' AS uf, 1 AS v", 'uf holds SPX')
  await m.expectRefusal("SELECT 'SP' AS uf", 'lacks the column v')
  await m.expectRefusal("SELECT 'SP' AS uf, 1 AS v, 2 AS v", 'v comes twice')
  await m.expectRefusal("SELECT 'SP' AS uf, 1 AS v FROM range(2)", 'duplicate key')
  await m.expectRefusal('FROM nada', 'nada')
  await m.sql("CREATE TABLE notes (uf varchar(2) REFERENCES m ON DELETE CASCADE); INSERT INTO notes VALUES ('RJ')")
  await m.expectRefusal("SELECT 'RJ' AS uf, 1 AS v", 'would change notes')
})

testWith('postgres')('readers see all the old rows or all the new, also when the line is cut', async () => {
  const m = await mart()
  const rowsOf = (version) => `SELECT ${version} AS version, range AS n FROM range(50000)`
  await m.publish(rowsOf(1))
  const [reader, line, seen] = [await m.connection(), await fragileLine(m.url, 'up'), new Set()]
  let isDone = false
  const reading = (async () => {
    while (!isDone)
      seen.add(String(Object.values((await reader.query('SELECT count(*), sum(version) FROM m')).rows[0])))
  })()
  line.budget = 200_000
  await expect(m.publish(rowsOf(3), { to: line.url })).rejects.toThrow('was lost')
  await m.publish(rowsOf(2))
  await expect.poll(() => seen.size).toBeGreaterThan(1)
  isDone = true
  await reading
  expect([...seen]).toEqual(['50000,50000', '50000,100000'])
})

testWith('postgres')("PostgreSQL's common failures are said in the user's language, without the password", async () => {
  const { url, sql, lakeDir } = await mart('CREATE TABLE t (id int)')
  const role = `r${randomUUID().slice(0, 8)}`
  await sql(`CREATE ROLE ${role} LOGIN PASSWORD 'segredo'`)
  onTestFinished(async () => void (await sql(`DROP ROLE ${role}`)))
  const as = (parts) => Object.assign(new URL(url), { username: role, password: 'segredo', ...parts }).href
  const closed = createServer()
  await once(closed.listen(0, '127.0.0.1'), 'listening')
  const port = String(closed.address().port)
  await once(closed.close(), 'close')
  for (const [from, query, words] of [
    [as({ port }), 'TABLE t', 'conexão recusada'],
    [as({ password: 'segredo2' }), 'TABLE t', `a senha do usuário "${role}" não foi aceita`],
    [as({ pathname: 'nenhum' }), 'TABLE t', 'não há banco de dados com esse nome'],
    [as({}), 'TABLE u', 'não encontrou a tabela u.'],
    [as({}), 'SELECT t.idd FROM t', 'não encontrou a coluna t.idd. Você quis dizer "t.id"?'],
    [as({}), 'TABLE t', 'a permissão necessária em t.'],
  ]) {
    const error = await syncDelta({ from, query, key: ['id'], to: join(lakeDir, 'd') }).catch((failure) => failure)
    const told = [error, error.hintMessage ?? []].flat().map((each) => render(each, { language: 'pt', option: String }))
    expect(told.join(' ')).toContain(words)
    expect(JSON.stringify([error.message, error])).not.toContain('segredo')
  }
})
