import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DuckDBInstance } from '@duckdb/node-api'
import { expect, test } from 'vitest'
import { queryLake } from '../../dist/index.js'
import { eventually, imports, project, start, trade, tradeRow } from '../support/builds.js'
import { runPython, testWith } from '../support/outside.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const FAILS_LATE = "SELECT CASE WHEN i = 3000000 THEN error('late failure') ELSE true END FROM range(4000000) t(i)"

function builtLake(files = {}) {
  const built = project({ 'comex/exp/exp_2024.csv': trade(3), 'comex/imp/imp_2023.csv': imports(2, 2023), ...files })
  expect(built.build().status).toBe(0)
  const setAlias = (dataset, alias) => {
    const path = join(built.lake, 'comex', dataset, '_dataset.json')
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), alias }))
  }
  return { ...built, setAlias }
}

const query = (sql, ...flags) => lagoa(['query', sql, '--lake', tempDir(), ...flags])

test('a dataset is a typed view under its alias and its full name, and a shared alias is refused', () => {
  const { run, query, setAlias } = builtLake()
  setAlias('exp', 'exports')
  expect(
    query('SELECT ano, co_ncm, vl_fob FROM Exports JOIN "comex_exp" USING (ano, co_ncm, vl_fob) WHERE vl_fob = 2'),
  ).toEqual([{ ano: 2024, co_ncm: '01012100', vl_fob: 2 }])
  expect(query('show tables').map(({ name }) => name)).toEqual(['comex_exp', 'comex_imp', 'exports'])
  expect(run('query', 'FROM export')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean exports?'),
  })

  setAlias('imp', 'exports')
  expect(run('query', 'FROM exports')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('comex/exp or comex/imp'),
  })
  expect(query('SELECT count(*) AS n FROM comex_imp')).toEqual([{ n: 2 }])
})

test('a broken dataset stops only its own queries, and list names its file', () => {
  const { lake, run, query } = builtLake()
  truncateSync(join(lake, 'comex/imp/ano=2023/imp_2023.parquet'), 100)
  expect(query('SELECT count(*) AS comex_imp FROM comex_exp')).toEqual([{ comex_imp: 3 }])
  const namesIt = expect.stringContaining('imp_2023.parquet')
  expect(run('query', 'FROM comex_imp')).toMatchObject({ status: 1, stdout: '', stderr: namesIt })
  expect(run('query', 'SHOW TABLES', '--format', 'csv')).toEqual({
    status: 0,
    stdout: 'name\ncomex_exp\n',
    stderr: namesIt,
  })
  expect(run('lake', 'list')).toEqual({ status: 1, stdout: expect.stringContaining('comex_exp'), stderr: namesIt })
})

test('JSON holds exact values', () => {
  const values = {
    '9007199254740991': 9007199254740991,
    '-9007199254740993': '-9007199254740993',
    'sum(2)': 2,
    '12345678901234567890.10::DECIMAL(38,2)': '12345678901234567890.10',
    '-0.05::DECIMAL(4,2)': '-0.05',
    '0.1::FLOAT': 0.1,
    "'nan'::DOUBLE": 'NaN',
    "DATE '0033-02-01'": '0033-02-01',
    "'-infinity'::DATE": '-infinity',
    "TIMESTAMP '2024-03-01 10:00:00.807126'": '2024-03-01T10:00:00.807126',
    "TIMESTAMPTZ '2024-03-01 22:00:00-03'": '2024-03-02T01:00:00Z',
    "{'a': [1::BIGINT, NULL], 'b': 1.50}": { a: [1, null], b: '1.50' },
    "'ação' || chr(27) || chr(155)": 'ação\u001b\u009b',
  }
  const sql = `SELECT ${Object.keys(values).map((value) => `${value} AS v`)}`
  const { stdout } = lagoa(['query', sql, '--json', '--lake', tempDir()], { env: { TZ: 'America/Manaus' } })
  expect(Object.values(JSON.parse(stdout)[0])).toEqual(Object.values(values))
  expect(stdout).not.toContain('\u009b')
  expect(JSON.parse(query('FROM range(5000)', '--json').stdout)).toHaveLength(5000)
  expect(query('SELECT 1 WHERE false', '--json').stdout).toBe('[]\n')
})

test('a table aligns its columns and spells out control characters', () => {
  const sql = "FROM (VALUES ('São Paulo', 1234.50), (chr(27) || '[2J' || chr(10), NULL)) t(name, n)"
  expect(query(sql).stdout.split('\n')).toEqual([
    'name               n',
    '-----------  -------',
    'São Paulo    1234.50',
    '\\u001b[2J\\n     NULL',
    '(2 rows)',
    '',
  ])
  const inBatches = "SELECT 'a' AS name, 1 AS n UNION ALL SELECT 'a longer one', 1000"
  expect(query(inBatches).stdout).toContain('a                1\na longer one  1000\n')
  expect(query('FROM range(5000)').stdout.match(/^ *\d+$/gm)).toHaveLength(5000)
})

test('a text that starts with U+FEFF keeps it, in the command and the library', async () => {
  const sql = "SELECT chr(65279) || 'a' AS text, [text] AS list"
  expect(JSON.parse(query(sql, '--format', 'json').stdout)).toEqual([{ text: '\ufeffa', list: ['\ufeffa'] }])
  const rows = []
  for await (const batch of queryLake(sql, { lakeDir: tempDir() })) rows.push(...batch.rows)
  expect(rows).toEqual([['\ufeffa', ['\ufeffa']]])
})

test('CSV quotes what needs it, tells null from empty, and keeps formulas as text', () => {
  const sql = `SELECT 'a,"b"' || chr(10) AS "x,y", '' AS empty, NULL AS absent, '=1+1' AS f, '-1,5' AS t, -2 AS n`
  const header = '"x,y",empty,absent,f,t,n\n'
  expect(query(sql, '--format', 'csv')).toEqual({
    status: 0,
    stdout: `${header}"a,""b""\n","",,'=1+1,"-1,5",-2\n`,
    stderr: expect.stringContaining('1 cell'),
  })
  expect(query(sql, '--format', 'csv', '--no-formula-guard').stdout).toContain(',=1+1,')
  expect(query(`${sql} WHERE false`, '--format', 'csv').stdout).toBe(header)
})

test('a script runs in order, and semicolons in text and comments do not split it', () => {
  const sql = `CREATE TABLE t AS SELECT ';' AS "a;", $x$';$x$ AS b, e'\\';' AS c; /* ; */ FROM t; -- it's done; really`
  expect(JSON.parse(query(sql, '--json').stdout)).toEqual([{ 'a;': ';', b: "';", c: "';" }])
  expect(query(' ; -- nothing').status).toBe(2)
  expect(query('SELEC 1')).toMatchObject({ status: 1, stderr: expect.stringContaining('syntax error') })
})

test('--out follows the extension, and a query that fails after its first rows leaves the old file', () => {
  const dir = tempDir()
  const out = join(dir, 'new', 'A.JSON')
  expect(query('SELECT 1 AS n', '--out', out)).toMatchObject({ status: 0, stdout: '' })
  for (const format of ['csv', 'parquet']) {
    const failed = query(FAILS_LATE, '--out', out, '--format', format)
    expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('late failure') })
  }
  expect(JSON.parse(readFileSync(out, 'utf8'))).toEqual([{ n: 1 }])
  expect(readdirSync(join(dir, 'new'))).toEqual(['A.JSON'])

  expect(query('SELECT 1', '--out', join(dir, 'a.docx')).status).toBe(2)
  expect(query('SELECT 1', '--out', dir, '--format', 'csv').status).toBe(2)
  expect(query('SELECT 1', '--format', 'parquet').status).toBe(2)
})

testWith('python')('a sum of integers reaches Parquet exactly', () => {
  const out = join(tempDir(), "it's [1].parquet")
  expect(query('SELECT sum(9007199254740993) AS total; -- one row', '--out', out).stderr).toContain('Wrote 1 row')
  const read = 'import sys, json, pyarrow.parquet as p; print(json.dumps(str(p.ParquetFile(sys.argv[1]).read()[0][0])))'
  expect(runPython(read, out)).toBe('9007199254740993')
})

test('an endless result streams, and ends quietly when its reader leaves', async () => {
  const { child, printed, ended } = start(['query', 'FROM range(1000000000000)', '--lake', tempDir()])
  await eventually(() => printed.stdout.length > 100)
  child.stdout.destroy()
  expect(await ended).toMatchObject({ status: 0, stderr: '' })
})

test.skipIf(process.platform === 'win32')('Ctrl+C stops a query and leaves no file', async () => {
  for (const name of ['out.csv', 'out.parquet']) {
    const dir = tempDir()
    const { child, ended } = start(['query', 'FROM range(1000000000000)', '--lake', dir, '--out', join(dir, name)])
    await eventually(() => readdirSync(dir).some((staged) => statSync(join(dir, staged)).size > 0))
    child.kill('SIGINT')
    expect(await ended).toMatchObject({ status: 130 })
    expect(readdirSync(dir)).toEqual([])
  }
})

test('the library gives batches with their types', async () => {
  const { lake } = builtLake()
  const batches = []
  for await (const batch of queryLake('SELECT ano, max(co_mes) AS mes FROM comex_exp GROUP BY ano', {
    lakeDir: lake,
  })) {
    batches.push(batch)
  }
  const columns = [
    { name: 'ano', type: 'BIGINT' },
    { name: 'mes', type: 'VARCHAR' },
  ]
  expect(batches).toEqual([{ columns, rows: [[2024, '01']] }])
  const absent = join(lake, 'absent')
  await expect(queryLake('SELECT 1', { lakeDir: absent }).next()).rejects.toMatchObject({ code: 'not-found' })
  expect(existsSync(absent)).toBe(false)
})

test('list gives files, rows and bytes, and views gives SQL that another DuckDB runs', async () => {
  const { lake, run, setAlias } = builtLake({ 'comex/exp/exp_2023.csv': trade(1200, 2023) })
  setAlias('exp', 'exports')
  const size = (year) => statSync(join(lake, `comex/exp/ano=${year}/exp_${year}.parquet`)).size
  expect(JSON.parse(run('lake', 'list', '--json').stdout).datasets).toMatchObject([
    {
      datasetId: 'exp',
      alias: 'exports',
      partitionKeys: ['ano'],
      files: 2,
      rows: 1203,
      bytes: size(2023) + size(2024),
    },
    { datasetId: 'imp', alias: 'comex_imp', files: 1, rows: 2 },
  ])
  expect(run('lake', 'list', 'comex/exp').stdout).toMatch(
    /comex\/exp +exports +ano +2 +1,203 .*\n1 dataset, 1,203 rows/,
  )
  expect(lagoa(['lake', 'list', '--lake', join(lake, 'absent')]).status).toBe(1)

  const connection = await (await DuckDBInstance.create()).connect()
  await connection.run(run('lake', 'views').stdout)
  const counts = await connection.runAndReadAll('SELECT (SELECT count(*) FROM exports), count(*) FROM comex_imp')
  expect(counts.getRows()).toEqual([[1203n, 2n]])
  connection.closeSync()
})

test('rejects gives exact counts and examples, under filters too', () => {
  const { raw, run, build } = builtLake({
    'comex/exp/exp_2022.csv': `${trade(2, 2022)}short;\u001b[2J\n${tradeRow('1,5', 2022)}`,
    'comex/exp/exp_2023.csv': trade(0, 2023) + tradeRow('x', 2023).repeat(30_000),
  })
  const report = (...flags) => JSON.parse(run('lake', 'rejects', '--json', ...flags).stdout).datasets
  const [all, ...others] = report()
  expect(others).toEqual([])
  expect(all).toMatchObject({ datasetId: 'exp', rejectedRows: 1, failedValues: { vl_fob: 30_001 } })
  expect(all.examples).toHaveLength(20)
  expect(report('comex/exp', '--kind', 'row')).toMatchObject([
    { rejectedRows: 1, examples: [{ kind: 'row', file: 'exp_2022.csv', line: 4, text: 'short;\u001b[2J' }] },
  ])
  expect(report('--file', '2022', '--column', 'VL_FOB')).toMatchObject([
    { rejectedRows: 0, failedValues: { vl_fob: 1 }, examples: [{ line: 5, column: 'vl_fob', text: '1,5' }] },
  ])

  const { stdout } = run('lake', 'rejects', '--limit', '3')
  expect(stdout).toContain('comex/exp: 1 rejected row, 30,001 failed values (vl_fob: 30,001), in 2 raw files')
  expect(stdout).toContain('3 of 30,002 shown')
  expect(run('lake', 'rejects', '--kind', 'row').stdout).toMatch(/exp_2022\.csv +4 +\(row\) .*short;\\u001b\[2J/)
  expect(run('lake', 'rejects', 'comex/epx')).toMatchObject({ status: 2, stderr: expect.stringContaining('comex/exp') })

  for (const year of [2022, 2023]) put(raw, `comex/exp/exp_${year}.csv`, trade(1, year))
  build('--force')
  expect(run('lake', 'rejects').stdout).toBe('No rejected row or failed value in 2 datasets.\n')
})
