import { expect, test } from 'vitest'
import { deltaTable, queryDelta, syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { testWith } from '../support/outside.js'
import { start } from '../support/syncs.js'

const THIRTY = '0.123456789012345678901234567891'

/** PostgreSQL's type, DuckDB's, and values as PostgreSQL takes them, with DuckDB's text where that differs. */
const COLUMNS = [
  ['smallint', 'SMALLINT', '-32768', '32767'],
  ['integer', 'INTEGER', '-2147483648', '2147483647'],
  ['bigint', 'BIGINT', '9007199254740993', '9223372036854775807'],
  ['bigint', 'BIGINT', '-9223372036854775808', '-9007199254740993'],
  ['boolean', 'BOOLEAN', 'true', 'false'],
  ['real', 'FLOAT', '0.1', '-0.0', '3.4028235e+38', ['NaN', 'nan']],
  ['float8', 'DOUBLE', '0.30000000000000004', '5e-324', ['-Infinity', '-inf'], ['NaN', 'nan']],
  ['float8', 'DOUBLE', '0.1', '1e+22', '-1e-07'],
  ['numeric(9,2)', 'DECIMAL(9,2)', '-1.50', '0.00', '9999999.99'],
  ['numeric(38,18)', 'DECIMAL(38,18)', '-99999999999999999999.999999999999999999', '0.000000000000000001'],
  ['numeric(38,18)', 'DECIMAL(38,18)', '-1234567.123456789012345678', '1234567.999999999999999999'],
  ['numeric(18,0)', 'DECIMAL(18,0)', '9007199254740993', '1'],
  ['numeric', 'DECIMAL(38,30)', THIRTY, ['1.10', `1.1${'0'.repeat(29)}`]],
  ['numeric(50,30)', 'DECIMAL(38,30)', THIRTY],
  ['money', 'DECIMAL(38,2)', '-1234.56'],
  ['text', 'VARCHAR', '', ' a\tb\r\n"\\N ', `${'\u{1f600}'.repeat(40)}z`, '\uffff'],
  ['text', 'VARCHAR', `${'a'.repeat(300)}1`, `${'a'.repeat(300)}2`, '\u{10ffff}'.repeat(40)],
  ['char(4)', 'VARCHAR', ['ab  ', 'ab']],
  ['bytea', 'BLOB', '', ['\\x00ff5c', '\\x00\\xFF\\x5C']],
  ['uuid', 'VARCHAR', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  ['json', 'VARCHAR', '{"b": 1.10,  "a": 12345678901234567890}', 'null'],
  ['jsonb', 'VARCHAR', ['{"b":1.10,"a":"é"}', '{"a": "é", "b": 1.10}']],
  ['date', 'DATE', '0001-01-01', '1582-10-10', '2018-11-04', '9999-12-31'],
  ['timestamp', 'TIMESTAMP', '2018-11-04 00:30:00.807126', '1969-12-31 23:59:59.999999', '0001-01-01 00:00:00'],
  ['timestamp', 'TIMESTAMP', '9999-12-31 23:59:59.999999'],
  [
    ...['timestamptz', 'TIMESTAMP WITH TIME ZONE'],
    ['2024-03-01 21:00:00.807126-03', '2024-03-02 00:00:00.807126+00'],
    '1900-01-01 00:00:00.000001+00',
  ],
  ['time', 'VARCHAR', '24:00:00', '01:02:03.000004'],
  ['interval', 'VARCHAR', '1 year 2 mons -3 days +04:05:06.7'],
  ['inet', 'VARCHAR', '192.0.2.1/24'],
  ['daterange', 'VARCHAR', '[2024-01-01,2024-02-01)'],
  ['mood', 'VARCHAR', 'triste'],
  ['cep', 'INTEGER', '1310100'],
  ['int[]', 'INTEGER[]', ['{}', '[]'], ['{1,NULL,3}', '[1, NULL, 3]']],
  ['text[]', 'VARCHAR[]', ['{"","NULL",NULL,"a,b"}', "['', 'NULL', NULL, 'a,b']"]],
  ['bigint[]', 'BIGINT[][]', ['{{1,2},{NULL,9007199254740993}}', '[[1, 2], [NULL, 9007199254740993]]'], ['{}', '[]']],
  ['numeric(4,2)[]', 'DECIMAL(4,2)[]', ['{0.5,-1}', '[0.50, -1.00]']],
  ['float8[]', 'DOUBLE[]', ['{0.1,NaN,Infinity}', '[0.1, nan, inf]']],
  ['bytea[]', 'BLOB[]', ['{"\\\\x41",NULL}', '[A, NULL]']],
  ['boolean[]', 'BOOLEAN[]', ['{t,f}', '[true, false]']],
  ['date[]', 'DATE[]', ['{2024-02-29}', '[2024-02-29]']],
  [
    'timestamptz[]',
    'TIMESTAMP WITH TIME ZONE[]',
    ['{"2024-01-01 00:00:00.000001-03"}', "['2024-01-01 03:00:00.000001+00']"],
  ],
  ['mood[]', 'VARCHAR[]', ['{triste}', '[triste]']],
]

const ROWS = [0, 1, 2, 3, 4]
const valueAt = (column, row, side) => [column[2 + row] ?? null].flat().at(side)
const literal = (value) => (value === null ? 'NULL' : `$v$${value}$v$`)
const ALL_TYPES = `CREATE TYPE mood AS ENUM ('triste'); CREATE DOMAIN cep AS int;
  CREATE TABLE t (id int, ${COLUMNS.map(([type], at) => `v${at} ${type}`)});
  INSERT INTO t VALUES ${ROWS.map((row) => `(${row}, ${COLUMNS.map((column) => literal(valueAt(column, row, 0)))})`)}`

async function expectExactValues({ dir }) {
  for (const [at, column] of COLUMNS.entries()) {
    const sql = `SET TimeZone = 'UTC'; SELECT typeof(v${at}), coalesce(v${at}::VARCHAR, 'absent') FROM t ORDER BY id`
    expect(await queryDelta(dir, sql), column[0]).toEqual(
      ROWS.map((row) => `${column[1]}|${valueAt(column, row, -1) ?? 'absent'}`),
    )
  }
}

test('every type keeps its exact values, and both sides work out the same checksum', async () => {
  const pair = await syncedPair(ALL_TYPES)
  const { warnings } = await pair.sync()
  expect(warnings).toEqual([])
  await expectExactValues(pair)
  expect(await pair.verify()).toMatchObject({ ok: true, different: 0 })
  expect(await pair.counts()).toEqual([0, 0, 5, 0])
})

testWith('postgres')("neither the server's settings nor the machine's time zone change a value", async () => {
  const pair = await syncedPair(ALL_TYPES)
  const settings = [
    "TimeZone = 'America/Sao_Paulo'",
    "DateStyle = 'SQL, DMY'",
    'IntervalStyle = sql_standard',
    'extra_float_digits = -5',
    'bytea_output = escape',
  ]
  for (const setting of settings) await pair.sql(`ALTER DATABASE ${new URL(pair.url).pathname.slice(1)} SET ${setting}`)
  const args = ['--from', pair.url, '--table', 't', '--key', 'id', '--to', pair.dir]
  expect((await start(['delta', 'sync', ...args], { TZ: 'Pacific/Kiritimati' }).done).status).toBe(0)
  await expectExactValues(pair)
  expect((await start(['delta', 'verify', ...args], { TZ: 'America/Rio_Branco' }).done).status).toBe(0)
})

testWith('postgres')('a Latin-1 database gives the same text and checksums', async () => {
  const statement = "CREATE TABLE t AS SELECT 'ação' AS id, ARRAY['São João'] AS município"
  const pairs = [await syncedPair(statement), await syncedPair(statement, {}, "ENCODING 'LATIN1' LOCALE 'C'")]
  for (const pair of pairs) await pair.sync()
  const [utf8, latin1] = await Promise.all(pairs.map((pair) => pair.rows('id, município, checksum')))
  expect(latin1).toEqual(utf8)
  expect(latin1[0]).toContain('ação|["São João"]|')
})

test.each([
  ['date', 'infinity'],
  ['date', '0044-03-15 BC'],
  ['timestamp', '-infinity'],
  ['timestamptz', 'infinity'],
  ['timestamp', '10000-01-01 00:00:00'],
  ['numeric(5,2)', 'NaN'],
  ['int[]', '[0:1]={1,2}'],
  ['int[]', '{{1},{2}}'],
  ['date[]', '{infinity}', 'infinity'],
])('a %s that holds %s is refused, with its column', async (type, value, shown = value) => {
  const pair = await syncedPair(`CREATE TABLE t (id int, v ${type}); INSERT INTO t VALUES (1, NULL)`)
  await pair.sync()
  await pair.sql(`INSERT INTO t VALUES (2, '${value}')`)
  await pair.expectRefusal(`The column v holds ${shown}, which Delta's`)
})

test('a numeric of any size goes into a decimal column only while it fits', async () => {
  const pair = await syncedPair('CREATE TABLE t (id int, v numeric); INSERT INTO t VALUES (1, 1.5)')
  await pair.sync({ query: 'SELECT id, v::numeric(10,2) FROM t' })
  expect(await pair.counts()).toEqual([0, 0, 1, 0])
  await pair.sql(`UPDATE t SET v = ${THIRTY}`)
  await pair.expectRefusal(`The column v holds ${THIRTY}`)
})

test.each([
  ['numeric(5,2)', '1.50', '0.05'],
  ['numeric(5,2)', '-1.50', '-0.05'],
  ['date', '2024-02-29', '0001-01-01'],
  ['boolean', 'true', 'false'],
  ['timestamp', '2024-01-01 00:00:00.807126', '2024-01-01 00:00:00'],
  ['timestamptz', '2024-01-01 00:00:00.807126-03', '2024-01-01 00:00:00+00'],
  ['bigint', '9007199254740993', '-1'],
  ['float8', '0.1', '1e300'],
])('a partition of the type %s reads back as it was', async (type, ...values) => {
  const pair = await syncedPair(
    `CREATE TABLE t (id int, p ${type}); INSERT INTO t VALUES (1, '${values[0]}'), (2, '${values[1]}'), (3, NULL)`,
  )
  expect((await pair.sync({ partitionBy: ['p'] })).filesAdded).toBe(3)
  expect(await pair.verify()).toMatchObject({ ok: true, tableRows: 3 })
  // deltalake 1.5 spells a negative decimal partition as -1.-50, and then fails on its own spelling.
  if (values[0] === '-1.50') pair.keepFromOracle()
})

test('each type by itself has bounds in the log, unless a value has no bound that every reader takes', async () => {
  const source = await syncedPair(ALL_TYPES)
  const unbounded = []
  for (const [at, [type]] of COLUMNS.entries()) {
    const table = deltaTable()
    await source.sync({ to: table.dir, query: `SELECT id, v${at} FROM t` })
    if (!JSON.parse(table.actions(0, 'add')[0].stats).minValues) unbounded.push(type)
  }
  expect(unbounded).toEqual(['real', 'float8', 'numeric(38,18)', 'text', 'timestamp'])
})

test('a table of 1,200 columns, and a value of 20 MB', async () => {
  const columns = Array.from({ length: 1200 }, (_, at) => `${at} AS v${at}`)
  const pair = await syncedPair(`CREATE TABLE t AS SELECT 1 AS id, repeat('ab', 10000000) AS long, ${columns}`)
  await pair.sync()
  pair.keepFromOracle()
  await pair.sql('UPDATE t SET v1199 = 0')
  expect(await pair.counts()).toEqual([0, 1, 0, 0])
  expect(await pair.rows('length(long), v1198, v1199')).toEqual(['20000000|1198|0'])
  expect((await pair.verify()).ok).toBe(true)
})

testWith('postgres')('a row that the memory has no room for, or of over 100 MB, is refused', async () => {
  const pair = await syncedPair(`CREATE TABLE t (id int, long text); INSERT INTO t VALUES (1, 'a')`)
  await pair.sync()
  await pair.sql("INSERT INTO t VALUES (2, repeat('abcdefghij', 10100000))")
  await pair.expectRefusal('A row takes more than 60.0 MB')
  await expect(pair.sync({ memoryBytes: 2e9 })).rejects.toThrow('A row takes more than 100 MB')
})

testThatDeltalakeAgrees()
