import { copyFileSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { checkDataset, duckdbViewSql, scanDataset } from '../../dist/index.js'
import { foreignDataset, sql } from '../support/foreign-lake.js'
import { testWith } from '../support/outside.js'
import { project } from '../support/pipelines.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const NULL = '__HIVE_DEFAULT_PARTITION__'
const awkwardLake = () => join(tempDir(), "disk=2/la[go]a *d'água?")
const fromView = (dir, query = 'SELECT * FROM data ORDER BY x') => sql(`${duckdbViewSql(dir)} ${query}`)
const fromScan = async (dir) => (await (await scanDataset(dir)).sort('x').collect()).toRecords()
const withoutPython = () => vi.stubEnv('LAGOA_PYTHON', join(tempDir(), 'no-python'))

afterEach(() => vi.unstubAllEnvs())

async function everyType() {
  const types = { ano: 'int', mes: 'varchar', n: 'smallint', taxa: 'double', dia: 'date', ativo: 'boolean' }
  const dataset = foreignDataset(awkwardLake(), 's/d', types)
  await dataset.write('ano=2024/mes=09/n=-1/taxa=1.5/dia=2024-02-29/ativo=True/a.parquet', 'SELECT 1 AS x')
  await dataset.write(
    `${Object.keys(types)
      .map((key) => `${key}=${NULL}`)
      .join('/')}/b.parquet`,
    'SELECT 2 AS x',
  )
  await dataset.write('ano=2025/mes=01/n=0/taxa=2.0/dia=2025-01-01/ativo=false/c.parquet', 'SELECT 1 AS x WHERE false')
  await dataset.write('ano=9007199254740993/mes=1/n=01/taxa=2.0/dia=2025-01-01/ativo=false/d.parquet', 'SELECT 3 AS x')
  return dataset
}

describe('reading a dataset', () => {
  test('keeps partition types, leading zeros and nulls, whatever the path', async () => {
    const { dir } = await everyType()
    const nulls = { x: 2, ano: null, mes: null, n: null, taxa: null, dia: null, ativo: null }
    const first = { x: 1, mes: '09', n: -1, taxa: 1.5, ativo: true }
    expect((await fromView(dir)).slice(0, 2)).toEqual([{ ...first, ano: '2024', dia: '2024-02-29' }, nulls])
    expect((await fromScan(dir)).slice(0, 2)).toEqual([{ ...first, ano: 2024, dia: new Date('2024-02-29') }, nulls])
  })

  test('unites files whose columns differ, without rounding', async () => {
    const { dir, write } = foreignDataset(tempDir(), 's/d', { ano: 'int' })
    await write('ano=1/a.parquet', 'SELECT 1 AS x, 1::INTEGER AS v')
    await write('ano=2/b.parquet', "SELECT 'late' AS y, 2.25::DOUBLE AS v, 2 AS x")
    const rows = [
      { x: 1, v: 1, y: null },
      { x: 2, v: 2.25, y: 'late' },
    ]
    expect(await fromView(dir)).toMatchObject(rows)
    expect(await fromScan(dir)).toMatchObject(rows)
    expect(await checkDataset(dir)).toMatchObject({ ok: true, rows: 2 })
  })

  test('follows a linked partition and leaves hidden files out', async () => {
    const { dir, write } = foreignDataset(tempDir(), 's/d', { ano: 'int' })
    await write('ano=1/a.parquet', 'SELECT 1 AS x')
    await write('ano=2/b.parquet', 'SELECT 2 AS x')
    const elsewhere = join(tempDir(), 'moved')
    renameSync(join(dir, 'ano=2'), elsewhere)
    symlinkSync(elsewhere, join(dir, 'ano=2'))
    expect(await checkDataset(dir)).toMatchObject({ ok: true, rows: 2 })
    put(dir, 'ano=1/._a.parquet', 'resource fork')
    expect(await fromView(dir)).toEqual([
      { x: 1, ano: '1' },
      { x: 2, ano: '2' },
    ])
    expect(await fromScan(dir)).toEqual([
      { x: 1, ano: 1 },
      { x: 2, ano: 2 },
    ])
  })

  test('a dataset without Parquets is empty and conforms', async () => {
    const { dir } = foreignDataset(tempDir(), 's/d', { ano: 'int' })
    expect(await fromView(dir, 'SELECT count(ano)::INTEGER AS n FROM data')).toEqual([{ n: 0 }])
    expect((await (await scanDataset(dir)).collect()).shape).toEqual({ height: 0, width: 1 })
    expect(await checkDataset(dir)).toMatchObject({ ok: true, parquets: 0, readers: [] })
    await expect(checkDataset(join(dir, 'absent'))).rejects.toThrow('no dataset')
  })
})

describe('checkDataset', () => {
  testWith('python')('four readers agree on every partition type, on nulls and on an empty file', async () => {
    const report = await checkDataset((await everyType()).dir)
    expect(report).toMatchObject({
      problems: [],
      parquets: 4,
      rows: 3,
      readers: ['DuckDB', 'Polars', 'hyparquet', 'PyArrow'],
    })
  })

  test('names only the readers that ran', async () => {
    withoutPython()
    const { dir, write } = foreignDataset(awkwardLake(), 's/d')
    await write('a.parquet')
    expect(await checkDataset(dir)).toMatchObject({ ok: true, readers: ['DuckDB', 'Polars', 'hyparquet'] })
  })

  test('counts past 2^32 rows', async () => {
    const { dir, write } = foreignDataset(tempDir(), 's/d', { n: 'int' })
    const first = await write('n=0/a.parquet', 'SELECT true AS x FROM range(50000000)')
    for (let n = 1; n < 90; n++) {
      mkdirSync(join(dir, `n=${n}`))
      linkSync(first, join(dir, `n=${n}/a.parquet`))
    }
    expect(await checkDataset(dir)).toMatchObject({ problems: [], rows: 4_500_000_000 })
  })

  const descriptor = (change) =>
    JSON.stringify({ source_id: 's', dataset_id: 'd', alias: 'data', partition_keys: ['ano', 'uf'], ...change })
  test.each([
    ['descriptor', 'is missing', ({ dir }) => rmSync(join(dir, '_dataset.json'))],
    ['descriptor', 'not valid', ({ dir }) => put(dir, '_dataset.json', '{')],
    [
      'descriptor',
      'not a partition key',
      ({ dir }) => put(dir, '_dataset.json', descriptor({ partition_types: { mes: 'int' } })),
    ],
    ['hierarchy', 'ano=…/uf=…/', ({ write }) => write('uf=SP/ano=1/b.parquet')],
    ['hierarchy', 'ano=…/uf=…/', ({ write }) => write('ano=1/b.parquet')],
    ['hierarchy', 'not a value of int', ({ write }) => write('ano=last/uf=SP/b.parquet')],
    ['hierarchy', 'only ASCII', ({ write }) => write('ano=1/uf=São/b.parquet')],
    ['hierarchy', 'must start with a dot', ({ dir }) => put(dir, 'notes.txt', '')],
    ['hierarchy', 'hidden', ({ write }) => write('.tmp/b.parquet')],
    ['names', 'not named after', ({ good, dir }) => copyFileSync(good, join(dir, 'ano=1/uf=SP/b.parquet'))],
    ['names', 'stamp or an extension', ({ write }) => write('ano=1/uf=SP/b@20240101.parquet')],
    ['names', 'lacks ano=1/uf=SP/b-001', ({ write }) => write('ano=1/uf=SP/b-002.parquet')],
    ['names', 'more than one conversion', ({ write }) => write('ano=1/uf=SP/a-001.parquet')],
    [
      'footers',
      'lacks quantilica.converted_at',
      ({ write }) => write('ano=1/uf=SP/b.parquet', undefined, { converted_at: undefined }),
    ],
    ['footers', 'quantilica.source_id t', ({ write }) => write('ano=1/uf=SP/b.parquet', undefined, { source_id: 't' })],
    ['footers', 'cannot be read', ({ good }) => truncateSync(good, 50)],
    ['partition_columns', 'partition UF', ({ write }) => write('ano=1/uf=SP/b.parquet', "SELECT 1 AS x, 'RJ' AS UF")],
    ['readers', 'column x is text', ({ write }) => write('ano=2/uf=SP/b.parquet', "SELECT 'one' AS x")],
    // DuckDB takes this value for a null, where the others read text.
    ['readers', 'DuckDB reads 0 rows in ano=1/uf=NULL', ({ write }) => write('ano=1/uf=NULL/b.parquet')],
  ])('%s: %s', async (check, words, damage) => {
    withoutPython()
    const dataset = foreignDataset(tempDir(), 's/d', { ano: 'int', uf: 'varchar' })
    await damage({ ...dataset, good: await dataset.write('ano=1/uf=SP/a.parquet') })
    expect((await checkDataset(dataset.dir)).problems).toMatchObject([
      { check, message: expect.stringContaining(words) },
    ])
  })

  test('a key that ends like a part is not taken for one', async () => {
    withoutPython()
    const { dir, write } = foreignDataset(tempDir(), 's/d')
    await write('a-002.parquet', undefined, { file_key: 'a-002' })
    expect((await checkDataset(dir)).problems).toEqual([])
  })
})

test('lake check takes the whole lake, names or folders', async () => {
  withoutPython()
  const lake = tempDir()
  const good = foreignDataset(lake, 's/good')
  await good.write('a.parquet')
  await foreignDataset(lake, 's/bad').write('a-002.parquet')
  const whole = lagoa(['lake', 'check', '--lake', lake])
  expect(whole.status).toBe(1)
  expect(whole.stdout).toMatch(
    /^s\/bad: 1 problem .*\n {2}names: a-002.parquet: .*\ns\/good: ok \(1 Parquet, 1 row; readers: DuckDB, Polars, hyparquet\)\n$/,
  )
  expect(whole.stderr).toContain('could not load PyArrow')
  const named = lagoa(['lake', 'check', 's/good/', good.dir, '--lake', lake, '--json'])
  expect([named.status, JSON.parse(named.stdout)]).toMatchObject([0, { ok: true, datasets: [{ dir: good.dir }] }])
  expect(lagoa(['lake', 'check', 's/absent', '--lake', lake])).toMatchObject({ status: 1, stdout: '' })
})

test("`lake check` takes a lake's folder or a source's, and still faults a dataset without a descriptor", async () => {
  const p = project()
  p.put('a.csv', 'ano;uf;n\n2024;SP;1\n')
  await p.run('source: { files: a.csv }\nlakehouse_writer: { dataset: t, partition_by: [ano, uf] }')
  await p.runText('version: 1\nsource: { files: a.csv }\ndelta_writer: { table: d, mode: append }')
  const check = (...args) => lagoa(['lake', 'check', ...args], { cwd: p.dir, env: { LAGOA_PYTHON: '' } })
  const { status, stdout } = check('--lake', 'lake')
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^bronze\/t: ok.*bronze\/d: ok/s)])
  expect(check('lake')).toMatchObject({ status, stdout })
  expect(check('lake/bronze')).toMatchObject({ status, stdout: expect.stringMatching(/^t: ok/) })
  rmSync(join(p.lakeDir, 'bronze/t/_dataset.json'))
  const fault = expect.stringMatching(/\bt: \d problem.*the descriptor is missing/s)
  for (const folder of ['lake', 'lake/bronze/t']) expect(check(folder)).toMatchObject({ status: 1, stdout: fault })
})
