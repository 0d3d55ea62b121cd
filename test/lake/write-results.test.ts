import { mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import pl from 'nodejs-polars'
import { describe, expect, test } from 'vitest'
import { checkDataset, scanDataset } from '../../dist/index.js'
import { dataset, duck, sha256 } from '../support/writing.js'

const NINES = '9'.repeat(38)
/** Values by the type that they have in the query, and the type that they must keep if it is another. */
const VALUES = [
  ['BOOLEAN', ['true', 'false']],
  ['TINYINT', ['-128', '127']],
  ['SMALLINT', ['-32768', '32767']],
  ['INTEGER', ['-2147483648', '2147483647']],
  ['BIGINT', ['-9223372036854775808', '9223372036854775807']],
  ['UTINYINT', ['0', '255']],
  ['USMALLINT', ['0', '65535']],
  ['UINTEGER', ['0', '4294967295']],
  ['UBIGINT', ['0', '18446744073709551615']],
  ['HUGEINT', [`-${NINES}`, NINES], 'DECIMAL(38,0)'],
  ['UHUGEINT', ['0', NINES], 'DECIMAL(38,0)'],
  ['FLOAT', ['0.1', 'nan', '-inf']],
  ['DOUBLE', ['5e-324', '-0.0', 'inf']],
  ['DECIMAL(4,2)', ['-99.99', '0.01']],
  ['DECIMAL(18,3)', ['999999999999999.999', '-0.001']],
  ['DECIMAL(38,10)', ['-9999999999999999999999999999.9999999999', '0.0000000001']],
  ['DATE', ['0001-01-01', '9999-12-31', 'infinity']],
  ['TIME', ['00:00:00', '23:59:59.999999']],
  ['TIME_NS', ['23:59:59.999999'], 'TIME'],
  ['TIMESTAMP', ['1899-12-31 23:59:59.000001', '-infinity']],
  ['TIMESTAMP_S', ['1969-12-31 23:59:59', 'infinity'], 'TIMESTAMP'],
  ['TIMESTAMP_MS', ['2024-02-29 12:00:00.123'], 'TIMESTAMP'],
  ['TIMESTAMP_NS', ['2024-02-29 12:00:00.123456'], 'TIMESTAMP'],
  ['TIMESTAMP WITH TIME ZONE', ['2024-02-29 12:00:00.5-03']],
  ['VARCHAR', ['', ' São 😀 ', '\uFEFFmark']],
  ['BLOB', ['', '\\x00\\xFF']],
  ['UUID', ['123e4567-e89b-12d3-a456-426614174000'], 'VARCHAR'],
  [`ENUM('a', 'b')`, ['b', 'a'], 'VARCHAR'],
  ['JSON', ['{"a": [1]}'], 'VARCHAR'],
]

describe('writeSql', () => {
  test('keeps every type and every value', async () => {
    const lake = dataset()
    const select = (typeOf) =>
      [0, 1, 2, 3]
        .map((row) =>
          VALUES.map(
            (each, at) => `CAST(${row in each[1] ? `'${each[1][row]}'` : 'NULL'} AS ${typeOf(each)}) AS c${at}`,
          ),
        )
        .map((values, row) => `SELECT ${row} AS "Row no.", ${values}`)
        .join(' UNION ALL ')
    await lake.writer.writeSql(
      select(([type]) => type),
      { key: 'all' },
    )
    const [stored, wanted] = [`FROM '${lake.dir}/all.parquet'`, select(([type, , kept]) => kept ?? type)]
    const described = async (sql) => (await duck(`DESCRIBE ${sql}`)).map(([name, type]) => `${name} ${type}`)
    const asText = (sql) => duck(`SELECT hex(COLUMNS(*)::VARCHAR) FROM (${sql}) ORDER BY ALL`)
    expect(await described(stored)).toEqual(await described(wanted))
    expect(await asText(stored)).toEqual(await asText(wanted))
  })

  test.each([
    [`SELECT TIMESTAMP_NS '2024-01-01 00:00:00.123456789' x`, 'x holds 2024-01-01 00:00:00.123456789'],
    [`SELECT '1${'0'.repeat(38)}'::HUGEINT x`, 'cannot hold exactly'],
    ['SELECT [1] x', 'x has the type INTEGER[]'],
    ['SELECT INTERVAL 1 DAY x', 'x has the type INTERVAL'],
    ['SELEC 1', 'syntax error'],
    [' -- nothing', 'empty'],
    [`SELECT CASE WHEN i < 400000 THEN i ELSE error('late fault') END x FROM range(400001) t(i)`, 'late fault'],
  ])('publishes nothing of %s', async (sql, message) => {
    const lake = dataset()
    await expect(lake.writer.writeSql(sql, { key: 'a' })).rejects.toThrow(message)
    expect([lake.parquets(), lake.staged()]).toEqual([[], []])
  })

  test('keeps the order, takes a script, and stores an empty result with its columns', async () => {
    const lake = dataset({ rowGroupBytes: 4096 })
    await lake.writer.writeSql('CREATE TABLE t AS FROM range(5000) t(x); FROM t ORDER BY x DESC; -- end', { key: 'a' })
    expect((await duck(`SELECT x::INT FROM '${lake.dir}/a.parquet'`)).flat()).toEqual([...Array(5000).keys()].reverse())
    await lake.writer.writeSql('FROM range(0) t(x)', { key: 'a', force: true })
    expect([await lake.rows(), lake.schema()]).toEqual([[], ['x INT64']])
  })

  test('is skipped for the same query on the same origin, and never without an origin', async () => {
    const lake = dataset()
    const origin = lake.raw('a@20240101.xlsx', 'one')
    const kinds = []
    const write = async (sql, options) => kinds.push((await lake.writer.writeSql(sql, options)).kind)
    for (const sql of ['SELECT 1 x', 'SELECT 1 x', 'SELECT 2 x']) await write(sql, { origin })
    await write('SELECT 2 x', { origin: lake.raw('a@20240202.xlsx', 'two') })
    for (const sql of ['SELECT 3 x', 'SELECT 3 x']) await write(sql, { key: 'b' })
    expect(kinds).toEqual(['converted', 'skipped', 'converted', 'converted', 'converted', 'converted'])
    expect(await lake.rows()).toEqual([['2'], ['3']])
    expect(lake.footer('a.parquet')['quantilica.origin_sha256']).toBe(sha256('two'))
    expect(lake.footer('b.parquet')['lagoa.origin_kind']).toBe('query')
    await expect(lake.writer.writeSql('SELECT 1', {})).rejects.toThrow('an origin or a key')
  })

  test('a contract rounds only floats, and counts what does not fit', async () => {
    const fields = [
      { name: 'n', type: 'int8' },
      { name: 'price', type: 'decimal(6,2)' },
      { name: 'day', type: 'date' },
    ]
    const lake = dataset({ contract: { id: 'c', version: 1, fields } })
    const sql = 'FROM (VALUES (1.0, 0.1::FLOAT), (1.5, 0.125), (300, 2)) t(n, price)'
    expect((await lake.writer.writeSql(sql, { key: 'a' })).failedValues).toEqual({ n: 2 })
    expect(await lake.rows()).toEqual([
      ['1', '0.10', null],
      [null, '0.13', null],
      [null, '2.00', null],
    ])
  })

  test.each([
    ['9007199254740993::BIGINT', '0.5::DOUBLE'],
    ['0.5::DOUBLE', '9007199254740993::BIGINT'],
    [`${NINES}::HUGEINT`, '0.5'],
  ])('%s and then %s would round, so the second is refused', async (first, second) => {
    const lake = dataset()
    await lake.writer.writeSql(`SELECT ${first} x`, { key: 'a' })
    const before = lake.state()
    await expect(lake.writer.writeSql(`SELECT ${second} x`, { key: 'b' })).rejects.toThrow('cannot hold exactly')
    expect(lake.state()).toEqual(before)
  })

  test('numbers that a double holds may share a column with doubles', async () => {
    const lake = dataset()
    const values = ['123456789.12::DECIMAL(38,10)', '0.5::DOUBLE', '7::BIGINT']
    for (const [at, value] of values.entries()) await lake.writer.writeSql(`SELECT ${value} x`, { key: `k${at}` })
    expect([lake.schema(), (await lake.rows()).join()]).toEqual([['x DOUBLE'], '0.5,123456789.12,7.0'])
  })
})

describe('writePolars', () => {
  const frame = () =>
    pl.DataFrame([
      pl.Series('ano', [2023, 2024], pl.Int32),
      pl.Series('code', ['007', null]),
      pl.Series('big', ['9007199254740993', '-1']).cast(pl.Int64),
      pl.Series('at', [new Date('2024-02-29T12:00:00.123Z'), null]).cast(pl.Datetime('ns')),
      pl.Series('kind', ['a', 'b']).cast(pl.Categorical),
    ])

  test.each([
    ['DataFrame', frame],
    ['LazyFrame', () => frame().lazy()],
  ])('stores a %s', async (_, make) => {
    const lake = dataset({ partitionKeys: ['ano'], partitionSource: 'rows' })
    const scratchDir = join(lake.root, "it's [scratch]")
    const { outputs } = await lake.another({ scratchDir }).writePolars(make(), { key: 'a' })
    expect(outputs).toEqual(['ano=2023/a.parquet', 'ano=2024/a.parquet'])
    expect(await lake.rows()).toEqual([
      ['007', '9007199254740993', '2024-02-29 12:00:00.123', 'a', '2023'],
      [null, '-1', null, 'b', '2024'],
    ])
    expect(readdirSync(scratchDir)).toEqual([])
    expect((await (await scanDataset(lake.dir)).filter(pl.col('ano').eq(2024)).collect()).height).toBe(1)
    expect((await checkDataset(lake.dir)).problems).toEqual([])
  })

  test('does not run a LazyFrame that the lake has, and publishes nothing of one that fails', async () => {
    const lake = dataset()
    const scratchDir = join(lake.root, 'scratch')
    mkdirSync(scratchDir)
    const [writer, origin] = [lake.another({ scratchDir }), lake.raw('a.xlsx', 'one')]
    await writer.writePolars(frame(), { origin })
    const [before, failing] = [lake.state(), () => frame().lazy().select(pl.col('absent'))]
    expect((await writer.writePolars(failing(), { origin })).kind).toBe('skipped')
    await expect(writer.writePolars(failing(), { origin, force: true })).rejects.toMatchObject({ code: 'query-failed' })
    expect([lake.state(), readdirSync(scratchDir)]).toEqual([before, []])
  })
})
