import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { testWith } from '../support/outside.js'
import { start } from '../support/syncs.js'
import { put } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const ACTS = `CREATE TABLE t (id int, ano int, texto text);
  INSERT INTO t SELECT n, 2020 + n % 3, 'ato ' || n FROM generate_series(1, 9) n`
const BY_YEAR = { partitionBy: ['ano'] }

test('the command inserts, then commits nothing, then rewrites only the file of the changed row', async () => {
  const pair = await syncedPair(ACTS)
  const started = Date.now()
  expect(await pair.command('sync', '--partition-by', 'ano')).toMatchObject({
    status: 0,
    stdout: 'inseridas=9, atualizadas=0, inalteradas=0\n',
  })
  const [stamp] = await pair.rows('DISTINCT epoch_ms(atualizado_em)')
  expect(Number(stamp)).toSatisfy((time) => time >= started && time <= Date.now())
  expect(await duck(`SELECT DISTINCT compression FROM parquet_metadata('${pair.dir}/ano=*/*')`)).toEqual([['ZSTD']])

  const files = pair.files()
  expect((await pair.command('sync')).stdout).toBe('inseridas=0, atualizadas=0, inalteradas=9\n')
  expect(pair.files()).toEqual(files)

  await pair.sql("UPDATE t SET texto = 'novo' WHERE id = 4")
  const report = JSON.parse((await pair.command('sync', '--json')).stdout)
  expect(report).toMatchObject({ inserted: 0, updated: 1, unchanged: 8, deleted: 0, version: 1 })
  for (const kind of ['add', 'remove'])
    expect(pair.actions(1, kind)).toMatchObject([{ partitionValues: { ano: '2021' } }])
  expect(await pair.rows(`list(id) FILTER (epoch_ms(atualizado_em) > ${stamp})`)).toEqual(['[4]'])
  expect(await pair.rows()).toEqual(await pair.sql('SELECT * FROM t ORDER BY id'))
})

test('a row whose partition changes moves, also to null and to values that a path cannot hold', async () => {
  const pair = await syncedPair("CREATE TABLE t (id int, uf text); INSERT INTO t VALUES (1, 'SP'), (2, 'SP')")
  await pair.sync({ partitionBy: ['uf'] })
  const odd = [
    '../..',
    'a b/c=d%20+#?*[x]',
    'null',
    '__HIVE_DEFAULT_PARTITION__',
    'São\nPaulo',
    'ç'.repeat(300),
    "d'Oeste",
  ]
  for (const value of [null, ...odd]) {
    await pair.sql(`UPDATE t SET uf = ${value ? `$$${value}$$` : 'NULL'} WHERE id = 1`)
    expect(await pair.counts()).toEqual([0, 1, 1, 0])
    expect(await pair.rows('id, uf, uf IS NULL')).toEqual([`1|${value}|${value === null}`, '2|SP|false'])
  }
  expect(pair.files().filter((path) => !/^(uf=[^/]+|_delta_log)\/[^/]+$/.test(path))).toEqual([])
  await pair.sql("UPDATE t SET uf = '' WHERE id = 1")
  await pair.expectRefusal('uf holds an empty text')
})

describe('keys', () => {
  test.each([[['uf', 'dia']], [['uf dia']]])('the key %j tells rows apart by all its parts', async (key) => {
    const pair = await syncedPair(
      `CREATE TABLE t (uf text, dia date, n int); INSERT INTO t VALUES
        ('a', '2024-01-01', 1), ('a', '2024-01-02', 2), ('b"\\,{}''', '2024-01-01', 3), ('b"\\,{}''', '2024-01-02', 4), ('NULL', '2024-01-01', 5)`,
      { key },
    )
    await pair.sync()
    await pair.sql('UPDATE t SET n = -n WHERE n IN (1, 4)')
    expect(await pair.counts()).toEqual([0, 2, 3, 0])
    await pair.sql('UPDATE t SET n = -n WHERE n = 5')
    expect(await pair.counts()).toEqual([0, 1, 4, 0])
    expect(await pair.rows('n')).toEqual(['-5', '-4', '-1', '2', '3'])
  })

  test.each([
    ['uuid', 'md5(n::text)::uuid'],
    ['timestamptz', "timestamptz '2024-01-01 00:00:00.000001-03' + n * interval '1 microsecond'"],
    ['numeric', '(n / 10.0)::numeric(2,2)'],
    ['numeric of any size', 'n * 1e-30'],
    ['char', 'n::char(5)'],
    ['bytea', 'int4send(n)'],
    ['double', 'n / 7::float8'],
    ['bigint', '9007199254740992 + n'],
  ])('a key of the type %s finds its row', async (_, key) => {
    const pair = await syncedPair(`CREATE TABLE t AS SELECT ${key} AS id, n FROM generate_series(1, 5) n`)
    await pair.sync()
    await pair.sql('UPDATE t SET n = 0 WHERE n = 3')
    expect(await pair.counts()).toEqual([0, 1, 4, 0])
    expect(await pair.rows('n')).toEqual(['0', '1', '2', '4', '5'])
  })

  test('a repeated or null key is refused by name, on the first load and later', async () => {
    const pair = await syncedPair(ACTS, BY_YEAR)
    for (const _ of ['first', 'later']) {
      await pair.sql("INSERT INTO t VALUES (1, 1999, 'extra')")
      await pair.expectRefusal(/Duplicate key in t at .*: id=1\./)
      await pair.sql("UPDATE t SET id = NULL WHERE texto = 'extra'")
      await pair.expectRefusal('The key id is null in 1 row of t')
      await pair.sql("DELETE FROM t WHERE texto = 'extra'")
      expect((await pair.sync()).version).toBe(0)
    }
    await pair.expectRefusal('has no column di for the key', { key: ['di'] })
  })

  test('a query that gives other keys each time commits nothing', async () => {
    const pair = await syncedPair(ACTS)
    await pair.sync()
    const query = 'SELECT CASE id WHEN 1 THEN 100 + (random() * 2e9)::int ELSE id END AS id, ano, texto FROM t'
    await pair.expectRefusal('gave other keys when it was read again', { query })
  })
})

test('rows gone from the source stay until asked, and most of a table goes only when that is allowed', async () => {
  const pair = await syncedPair(ACTS, BY_YEAR)
  await pair.sync()
  await pair.sql('DELETE FROM t WHERE id > 7')
  expect((await pair.command('sync')).stderr).toContain('keeps 2 rows that the source lacks')
  const removing = 'inseridas=0, atualizadas=0, inalteradas=7, removidas=2\n'
  expect((await pair.command('sync', '--delete-missing', '--dry-run')).stdout).toBe(removing)
  expect(await pair.version()).toBe(0)
  expect((await pair.command('sync', '--delete-missing')).stdout).toBe(removing)

  await pair.sql('TRUNCATE t')
  const refused = await pair.command('sync', '--delete-missing')
  expect([refused.status, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/lacks 7 of the table's 7.*--max-delete to 100%/s),
  ])
  expect(await pair.rows('count(*)')).toEqual(['7'])
  expect((await pair.command('sync', '--delete-missing', '--max-delete', '100')).stdout).toContain('removidas=7')
  expect(await pair.rows()).toEqual([])
  await pair.sql("INSERT INTO t VALUES (1, 2020, 'de volta')")
  expect(await pair.counts()).toEqual([1, 0, 0, 0])
})

test('an empty source makes an empty table that has its columns', async () => {
  const pair = await syncedPair('CREATE TABLE t (id int, ano int)', BY_YEAR)
  expect(await pair.sync()).toMatchObject({ version: 0, inserted: 0 })
  expect(await pair.sync()).toMatchObject({ version: 0, committed: false })
  expect(await pair.rows('count(ano)')).toEqual(['0'])
  expect((await pair.verify()).ok).toBe(true)
})

describe('the checksum', () => {
  test('is the MD5 of the documented text', async () => {
    const pair = await syncedPair(`CREATE TABLE t AS SELECT 7 AS id, 'ação' AS "título", NULL::text AS nada, true AS b,
      0.5::numeric(5,2) AS n, 1.5::float8 AS f, '\\x00ff'::bytea AS bytes, ARRAY['x', NULL] AS lista, date '2024-02-29' AS dia,
      timestamptz '2024-01-01 21:00:00.120-03' AS quando`)
    await pair.sync()
    const text =
      '1:b=true;5:bytes=x00ff;3:dia=2024-02-29;1:f=3ff8000000000000;2:id=7;5:lista=[1:x;;];1:n=0.50;6:quando=2024-01-02 00:00:00.12;7:título=6:ação;'
    expect(await pair.rows('checksum')).toEqual([createHash('md5').update(text).digest('hex')])
  })

  test('tells null from empty, and a value from the same text in its neighbour', async () => {
    const pair = await syncedPair('CREATE TABLE t (id int, a text, b text); INSERT INTO t VALUES (1, NULL, NULL)')
    await pair.sync()
    for (const values of ["'', NULL", "NULL, ''", "'x', 'y'", "'xy', ''", "'x;1:b=1:y', NULL"]) {
      await pair.sql(`UPDATE t SET (a, b) = (${values})`)
      expect(await pair.counts()).toEqual([0, 1, 0, 0])
    }
  })
})

describe('a change of schema', () => {
  test('a new column changes no row while it is empty, and arrives with its values', async () => {
    const pair = await syncedPair(ACTS, BY_YEAR)
    await pair.sync()
    await pair.sql('ALTER TABLE t ADD vazia timestamp')
    expect(await pair.sync()).toMatchObject({ unchanged: 9, columnsAdded: ['vazia'], filesAdded: 0, version: 1 })
    await pair.sql('ALTER TABLE t ADD cheia int; UPDATE t SET cheia = 5 WHERE id = 2')
    expect(await pair.counts()).toEqual([0, 1, 8, 0])
    expect(await pair.rows('sum(cheia), count(vazia), count(*)')).toEqual(['5|0|9'])
    await expect(pair.rows('cheia', 1)).rejects.toThrow('cheia')
    expect(
      await pair.counts({ query: 'SELECT cheia, texto AS "TEXTO", vazia, ano::smallint, id FROM t; -- fim' }),
    ).toEqual([0, 0, 9, 0])
    const ruled = `SELECT cheia, texto, vazia, ano, id -- tudo; ${'-'.repeat(120)}\nFROM t;`
    expect(await pair.counts({ query: ruled })).toEqual([0, 0, 9, 0])
  })

  test.each([
    ['ALTER TABLE t DROP texto', /has the column texto, which t .* lacks/],
    ['ALTER TABLE t RENAME texto TO teor', /has the column texto, which t .* lacks/],
    ['ALTER TABLE t ALTER id TYPE bigint', /id is long in t .*, and integer in the Delta table/],
    ['ALTER TABLE t ADD checksum text', 'a name that the table keeps'],
    ['ALTER TABLE t ADD "Texto" text', 'two columns named Texto'],
  ])('%s stops the sync', async (change, words) => {
    const pair = await syncedPair(ACTS)
    await pair.sync()
    await pair.expectRefusal('partitioned by nothing, not by ano', BY_YEAR)
    await pair.sql(change)
    await pair.expectRefusal(words)
  })
})

test("names stay names, whatever is in them, and a table's name is taken as SQL or as spelled", async () => {
  const pair = await syncedPair(
    `CREATE SCHEMA "a b"; CREATE TABLE "a b"."Atos; DROP" AS SELECT 1 AS "i""d", 2 AS "a'no", 3 AS c0, 4 AS k0, 5 AS file,
      6 AS file_index, 7 AS kind, 8 AS t, 9 AS "a.b"; CREATE TABLE "Atos" AS TABLE "a b"."Atos; DROP"`,
    { key: ['i"d'], partitionBy: ["a'no"] },
  )
  await pair.sync({ table: '"a b"."Atos; DROP"' })
  await pair.sql('UPDATE "Atos" SET file = 0')
  expect(await pair.counts({ table: 'Atos', adopt: true })).toEqual([0, 1, 0, 0])
  expect(await pair.rows()).toEqual(['1|2|3|4|0|6|7|8|9'])
  await expect(pair.sync({ table: 'Ato' })).rejects.toMatchObject({
    code: 'not-found',
    hint: expect.stringContaining('Atos'),
  })
  await pair.expectRefusal('PostgreSQL at', {
    query: 'SELECT 1) x; COMMIT; DROP TABLE "Atos"; SELECT * FROM (SELECT 1',
  })
  expect(await pair.sql('SELECT count(*) FROM "Atos"')).toEqual(['1'])
})

test('verify compares the values themselves, and names the rows that differ', async () => {
  const pair = await syncedPair(ACTS)
  await pair.sync()
  expect(await pair.command('verify')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('equals its source: 9 rows'),
  })
  await pair.sql('UPDATE t SET id = 10 WHERE id = 1; UPDATE t SET texto = NULL WHERE id = 2')
  const { status, stdout } = await pair.command('verify')
  expect(status).toBe(1)
  expect(stdout).toMatch(/only in the source: id=10\n.*only in the table: id=1\n.*with other values: id=2\n/)

  await pair.sync({ deleteMissing: true })
  const path = join(pair.dir, pair.actions(1, 'add')[0].path)
  await duck(`COPY (SELECT * REPLACE (if(id = 5, 'trocado', texto) AS texto) FROM '${path}') TO '${path}'`)
  pair.keepFromOracle()
  expect(await pair.verify()).toMatchObject({ ok: false, examples: { different: ['id=5'] } })
})

test("without --to, the table goes into the lake, where it is a view; a stranger's folder is refused", async () => {
  const pair = await syncedPair(ACTS)
  const lake = ['--lake', pair.home]
  const run = async (...args) => (await start([...args, ...lake]).done).stdout
  await run('delta', 'sync', '--from', pair.url, '--table', 't', '--key', 'id')
  expect(existsSync(join(pair.home, '_delta/bronze/t/_delta_log'))).toBe(true)
  expect(await run('query', 'SELECT count(*) AS n FROM bronze_t', '--format', 'csv')).toBe('n\n9\n')
  expect(await run('lake', 'list')).toMatch(/_delta\/bronze\/t +bronze_t +1 +9 /)
  expect(JSON.parse(await run('lake', 'list', 'bronze_t', '--json'))).toMatchObject({
    datasets: [],
    deltaTables: [{ version: 0, rows: 9, problems: [] }],
  })
  expect(await duck(`${await run('lake', 'views')} SELECT count(*) FROM bronze_t`)).toEqual([['9']])
  put(pair.dir, 'mine.parquet', 'x')
  await pair.expectRefusal('is not a Delta table, and it holds mine.parquet')
})

testWith('postgres')('a password reaches no message and no stored file', async () => {
  const pair = await syncedPair(ACTS)
  const url = new URL(pair.url)
  const told = [await pair.command('sync'), await pair.command('sync', '--json'), await pair.command('verify')]
  const at = `${url.host}${url.pathname}`
  for (const from of [
    `postgres://postgres:segredo@${at}`,
    `postgres://postgres:seg/redo@${at}`,
    `mysql://u:segredo@${at}`,
  ]) {
    told.push(await pair.command('sync', '--from', from), await pair.command('sync', `--form=${from}`))
    expect(told.slice(-2).map(({ status }) => status)).not.toContain(0)
  }
  expect(told[3].stderr).toContain('password authentication failed')
  const stored = pair.files().map((path) => readFileSync(join(pair.dir, path), 'latin1'))
  expect(JSON.stringify([told, stored])).not.toMatch(new RegExp(`redo|${url.password || 'redo'}`))
})

testThatDeltalakeAgrees()
