import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sha256 } from '../support/foreign-lake.js'
import { start } from '../support/syncs.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const SALES = 'uf;n\nSP;1\nRJ;2\n'

function desk() {
  const [dir, data] = [tempDir(), tempDir()]
  const env = { XDG_DATA_HOME: data, LOCALAPPDATA: data }
  const run = (...args) => lagoa([...args, '--lake', 'lake'], { cwd: dir, env })
  const save = (sql, out, ...flags) => run('query', sql, '--out', out, ...flags)
  const ingest = (name, ...flags) => expect(run('ingest', name, '--to', 'bronze/v', ...flags).status).toBe(0)
  put(dir, 'lake/.keep', '')
  return { dir, env, run, save, ingest, text: (name) => readFileSync(join(dir, name), 'utf8') }
}

const refused = (cause) => ({ status: 1, stderr: expect.stringContaining(cause) })

test('a file that was ingested is never overwritten, under any name', () => {
  const { dir, save, ingest, text } = desk()
  put(dir, 'a.csv', 'uf;n\nAC;3\n')
  put(dir, 'v.csv', SALES)
  ingest('a.csv', 'v.csv', '--partition-by', 'uf')
  expect(save('FROM bronze_v', 'v.csv')).toMatchObject(refused('was ingested into'))
  renameSync(join(dir, 'v.csv'), join(dir, 'renamed.csv'))
  symlinkSync('renamed.csv', join(dir, 'link.csv'))
  for (const name of ['renamed.csv', 'link.csv'])
    expect(save('SELECT 1', name, '--force')).toMatchObject(refused('was ingested into'))
  expect(text('renamed.csv')).toBe(SALES)
  expect(readdirSync(dir).sort()).toEqual(['a.csv', 'lake', 'link.csv', 'renamed.csv'])
})

test('an export that was then ingested is a source, and only its own content may be written to it', () => {
  const { save, ingest } = desk()
  save('SELECT 1 AS a, 2 AS b', 'v.csv')
  ingest('v.csv')
  expect(save('SELECT 1 AS a, 2 AS b', 'v.csv').status).toBe(0)
  expect(save('SELECT 3 AS a, 4 AS b', 'v.csv')).toMatchObject(refused('was ingested into'))
})

test("a Delta table's folder, and the file that a pipeline put in it, are refused", () => {
  const { dir, run, save } = desk()
  put(dir, 'v.csv', SALES)
  put(dir, 'p.yaml', 'version: 1\nsource: { files: v.csv }\ndelta_writer: { table: d, mode: append }\n')
  expect(run('run', 'p.yaml').status).toBe(0)
  expect(save('SELECT 1', 'v.csv', '--force')).toMatchObject(refused('was ingested into'))
  expect(save('SELECT 1', 'lake/_delta/bronze/d/x.parquet', '--force')).toMatchObject(refused('inside the table'))
})

test('no path inside a dataset is written, whatever leads there', () => {
  const { dir, save, ingest } = desk()
  put(dir, 'v.csv', SALES)
  ingest('v.csv', '--partition-by', 'uf')
  const dataset = join(dir, 'lake/bronze/v')
  symlinkSync(join(dataset, 'uf=SP'), join(dir, 'shortcut'))
  renameSync(join(dataset, 'uf=RJ'), join(dir, 'far'))
  symlinkSync(join(dir, 'far'), join(dataset, 'uf=RJ'))
  put(dir, 'other/s/d/_dataset.json', '{}')
  const before = filesUnder(dir)
  for (const folder of ['lake/bronze/v/uf=AC', 'lake/bronze/v/uf=RJ', 'shortcut', 'far', 'other/s/d'])
    expect(save('FROM bronze_v', `${folder}/x.parquet`, '--force'), folder).toMatchObject(refused('inside the table'))
  expect([filesUnder(dir), existsSync(join(dataset, 'uf=AC'))]).toEqual([before, false])

  rmSync(join(dataset, '_dataset.json'))
  expect(save('FROM bronze_v', 'lake/bronze/v/x.parquet')).toMatchObject(refused('inside the table'))
  for (const n of [1, 2]) expect(save(`SELECT ${n}`, 'lake/exports/2024/x.parquet').status).toBe(0)
})

test('a raw file and its manifest are refused', () => {
  const { dir, save } = desk()
  put(dir, 'raw/x.csv', SALES)
  put(dir, 'raw/x.csv.manifest.json', JSON.stringify({ sha256: sha256(SALES) }))
  for (const name of ['raw/x.csv', 'raw/x.csv.manifest.json'])
    expect(save('SELECT 1', name, '--force')).toMatchObject(refused('raw archive'))
})

test.each([
  "FROM 'v.csv' LIMIT 1",
  'FROM v.csv LIMIT 1',
  "FROM range(1), read_csv(['./v.csv'], header = true) LIMIT 1",
  "FROM '*.csv' LIMIT 1",
  "CREATE TABLE t AS FROM 'v.csv'; FROM t LIMIT 1",
])('%s cannot write over what it reads', (sql) => {
  const { dir, save, text } = desk()
  put(dir, 'v.csv', SALES)
  expect(save(sql, 'v.csv', '--force')).toMatchObject(refused('the query reads that file'))
  expect(text('v.csv')).toBe(SALES)
})

test('a query cannot write over a file that a parameter names', () => {
  const { dir, save, text } = desk()
  put(dir, 'v.csv', SALES)
  const done = save('FROM read_csv($f) LIMIT 1', 'v.csv', '--force', '--param', 'f=v.csv')
  expect(done).toMatchObject(refused('the query reads that file'))
  expect(text('v.csv')).toBe(SALES)
})

test('an earlier export is overwritten; an edited one or a stranger only with --force', () => {
  const { dir, env, save, text } = desk()
  put(dir, 'x.csv', '')
  for (const n of [1, 2]) expect(save(`SELECT ${n} AS n WHERE 'x.csv' <> '*'`, 'x.csv').status).toBe(0)
  expect(text('x.csv')).toBe('n\n2\n')
  const record = filesUnder(env.XDG_DATA_HOME)
  expect(record).toEqual([expect.stringMatching(/^lagoa\/exports\/[0-9a-f]{64}$/)])
  expect(statSync(join(env.XDG_DATA_HOME, record[0])).size).toBe(0)

  for (const name of ['x.csv', 'stranger.csv']) {
    put(dir, name, 'n\n7\n')
    expect(save('SELECT 3 AS n', name)).toMatchObject(refused('--force'))
    expect(text(name)).toBe('n\n7\n')
    expect(save('SELECT 3 AS n', name, '--force').status).toBe(0)
    expect(text(name)).toBe('n\n3\n')
  }
})

test('an export that is on no record becomes known when its content is written again', () => {
  const { dir, save, text } = desk()
  put(dir, 'x.csv', 'n\n1\n')
  for (const n of [1, 2]) expect(save(`SELECT ${n} AS n`, 'x.csv').status).toBe(0)
  expect(text('x.csv')).toBe('n\n2\n')
})

test('an export succeeds where the record cannot be written', () => {
  const { env, save, text } = desk()
  put(env.XDG_DATA_HOME, 'lagoa', 'a file where the folder would be')
  expect(save('SELECT 1 AS n', 'x.csv')).toMatchObject({ status: 0, stderr: expect.stringMatching(/^Wrote.*\n$/) })
  expect(text('x.csv')).toBe('n\n1\n')
})

test('the record forgets its oldest exports', () => {
  const { env, save } = desk()
  for (let n = 0; n < 5500; n++) put(env.XDG_DATA_HOME, `lagoa/exports/${sha256(String(n))}`, '')
  for (const n of [1, 2]) expect(save(`SELECT ${n} AS n`, 'x.csv').status).toBe(0)
  expect(filesUnder(env.XDG_DATA_HOME)).toHaveLength(5000)
})

test.skipIf(process.platform === 'win32').each(['csv', 'parquet', 'xlsx'])(
  'a %s export keeps its mode, and its staged file is private',
  async (format) => {
    const { dir, env, save } = desk()
    const path = join(dir, `out/x.${format}`)
    save('SELECT 1 AS n', path)
    for (const mode of [0o640, 0o600]) {
      chmodSync(path, mode)
      expect(save(`SELECT ${mode} AS n`, path).status).toBe(0)
      expect(statSync(path).mode & 0o777).toBe(mode)
    }
    const { child, done } = start(['query', 'FROM range(1000000000000)', '--lake', dir, '--out', path], env)
    const staged = () =>
      filesUnder(join(dir, 'out'))
        .filter((name) => name.endsWith('.tmp'))
        .map((name) => statSync(join(dir, 'out', name)))
    try {
      await expect.poll(() => staged()[0]?.size, { timeout: 60_000 }).toBeGreaterThan(0)
      expect(staged()[0].mode & 0o777).toBe(0o600)
    } finally {
      child.kill('SIGINT')
      await done
    }
  },
)
