// Dropping and replacing take only what is the dataset's own, and keep what no archive has.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditLake, cleanLake, dropDataset, ingest, LakeWriter, undoDataset } from '../../dist/index.js'
import { project, trade } from '../support/builds.js'
import { foreignDataset } from '../support/foreign-lake.js'
import { desk } from '../support/ingests.js'
import { filesUnder, lagoa, put } from '../support/workspace.js'
import { duck } from '../support/writing.js'

function lake() {
  const made = desk()
  const run = (...args) => lagoa([...args, '--lake', made.lakeDir])
  const undo = (options = {}) => undoDataset(made.lakeDir, 'bronze', 't', options)
  const datasetDir = join(made.lakeDir, 'bronze/t')
  const bytes = () =>
    filesUnder(datasetDir).flatMap((path) =>
      ['.last-commit', '.digests'].includes(path) ? [] : [[path, readFileSync(join(datasetDir, path), 'base64')]],
    )
  return {
    ...made,
    run,
    undo,
    datasetDir,
    bytes,
    values: async () => (await made.rows('SELECT v FROM bronze_t ORDER BY v')).flat(),
  }
}

describe('a folder that is no dataset', () => {
  test('is not dropped', () => {
    const { raw } = project({ 'comex/exp/exp_2024.csv': trade(3) })
    expect(lagoa(['lake', 'drop', 'comex/exp', '--lake', raw])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is not a dataset'),
    })
    expect(filesUnder(raw)).toEqual(['comex/exp/exp_2024.csv'])
  })

  test.each([
    ['nota.pdf', '--replace'],
    ['nota.pdf', '--force'],
    ['mine.parquet', '--replace'],
  ])('with %s is not written by ingest %s', async (name, flag) => {
    const { dir, file } = desk()
    await duck(`COPY (SELECT 1) TO '${file(`dados/vendas/${name}`, '')}' (FORMAT parquet)`)
    const run = lagoa(['ingest', file('v.csv', 'v\n1\n'), flag, '--lake', '.', '--to', 'dados/vendas'], { cwd: dir })
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(`it holds ${name}`) })
    expect(filesUnder(join(dir, 'dados'))).toEqual([`vendas/${name}`])
  })
})

test("strangers' files in a dataset survive a new column, --replace and drop", async () => {
  const { add, datasetDir, run, file } = lake()
  await add({ 't.csv': 'uf;v\nSP;1\n' }, { partitionBy: ['uf'] })
  const strangers = ['.notes', 'leia.pdf', 'uf=SP/mine.parquet'].map((name) => put(datasetDir, name, 'mine'))
  await duck(`COPY (SELECT 7 AS v) TO '${strangers[2]}' (FORMAT parquet)`)
  const contents = () => strangers.map((path) => readFileSync(path))
  const before = contents()
  await add({ 'u.csv': 'uf;v;w\nSP;2;x\n' })
  expect(run('ingest', file('mine.csv', 'uf;v\nSP;9\n'), '--to', 'bronze/t').stderr).toContain('Lagoa did not make it')
  await add({ 'v.csv': 'uf;v\nRJ;3\n' }, { replace: true, partitionBy: ['uf'] })
  expect(run('lake', 'drop', 'bronze/t').stdout).toContain(
    'since Lagoa did not make them: uf=SP/mine.parquet, leia.pdf, .notes',
  )
  expect([filesUnder(datasetDir).length, contents()]).toEqual([3, before])
  rmSync(strangers[2])
  expect(run('lake', 'list').stdout).toContain('0 datasets')
  expect(run('lake', 'undo', 'bronze/t').stdout).toContain('now has 1 row')
  run('lake', 'drop', 'bronze/t')
  await add({ 'w.csv': 'v\n4\n' })
})

test("next month's rows replace the last, and the printed command brings those back", async () => {
  const { add, file, run, values, lakeDir } = lake()
  await add({ 'export.csv': 'v\n1\n2\n3\n' })
  const { stdout } = run('ingest', file('export.csv', 'v\n4\n5\n'), '--to', 'bronze/t')
  expect(stdout).toContain(`3 earlier rows left the dataset. To go back: lagoa lake undo bronze/t --lake ${lakeDir}`)
  expect(await values()).toEqual([4, 5])
  expect(run('lake', 'undo', 'bronze/t').stdout).toContain('had 2 rows, and now has 3 rows')
  expect(await values()).toEqual([1, 2, 3])
  expect(run('lake', 'undo', 'bronze_t', '--redo').status).toBe(0)
  expect(await values()).toEqual([4, 5])
  expect(run('lake', 'undo', 'bronze/t', '--redo')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no change to redo'),
  })
})

test('each undo gives back the very files of the step before: schema, partitions, settings and rejects', async () => {
  const { add, undo, bytes, datasetDir, lakeDir } = lake()
  const states = []
  for (const step of [
    () => add({ 'a.csv': 'uf;v\nSP;1\nRJ;2\n1;2;3\n' }, { partitionBy: ['uf'] }),
    () => add({ 'b.csv': 'uf;v;extra\nAC;3;x\n' }),
    () => add({ 'a.csv': 'uf;v\nSP;4\nBA;5\n' }),
    () => add({ 'c.csv': 'other\nx\n' }, { replace: true }),
  ]) {
    await step()
    states.push(bytes())
  }
  await dropDataset(lakeDir, 'bronze', 't')
  expect(existsSync(datasetDir)).toBe(false)
  for (const state of states.toReversed()) {
    await undo()
    expect(bytes()).toEqual(state)
    expect((await auditLake(lakeDir, { readers: false })).findings).toEqual([])
  }
  expect(await undo()).toMatchObject({ rows: 0, exists: false })
  await expect(undo()).rejects.toThrow('no change to undo')
  for (const state of states) {
    await undo({ redo: true })
    expect(bytes()).toEqual(state)
  }
})

test('drop says that the rows are kept and until when, and clean frees them', async () => {
  const { add, run, lakeDir, values } = lake()
  await add({ 't.csv': 'v\n1\n' })
  await add({ 'u.csv': 'v\n2\n' }, { to: 'bronze/u' })
  expect(run('lake', 'drop', 'bronze/t').stdout).toMatch(
    /kept, with no time limit, until you run: lagoa lake clean bronze\/t/,
  )
  expect(run('lake', 'list').stdout).toContain('1 dataset,')
  expect(run('lake', 'clean', 'bronze/t', '--dry-run').stdout).toMatch(/bronze\/t: 2 changes, \d.*would free/s)
  expect(run('lake', 'undo', 'bronze/t').status).toBe(0)
  expect(await values()).toEqual([1])
  run('lake', 'drop', 'bronze/t')
  expect(run('lake', 'clean').stdout).toContain('can no longer be undone')
  expect(filesUnder(lakeDir).filter((path) => !path.startsWith('bronze/u/'))).toEqual([])
  expect(run('lake', 'undo', 'bronze/t').status).toBe(1)
})

test('what the archive can make again is not kept, and what another tool made is', async () => {
  const { build, run, lake: lakeDir, query } = project({ 'comex/exp/exp_2024.csv': trade(3) })
  build()
  expect(run('lake', 'drop', 'comex/exp').stdout).toContain('A build makes them again')
  expect(existsSync(join(lakeDir, 'comex'))).toBe(false)
  await foreignDataset(lakeDir, 'comex/exp').write('a.parquet')
  expect(await dropDataset(lakeDir, 'comex', 'exp')).toMatchObject({ kept: true })
  await undoDataset(lakeDir, 'comex', 'exp')
  expect(query('FROM comex_exp')).toEqual([{ x: 1 }])

  await dropDataset(lakeDir, 'comex', 'exp')
  build()
  await expect(undoDataset(lakeDir, 'comex', 'exp')).rejects.toThrow('has changed since then')
  expect(query('FROM comex_exp')).toHaveLength(3)
})

test('undo refuses a dataset that was changed by hand', async () => {
  const { add, undo, datasetDir } = lake()
  await add({ 'a.csv': 'v\n1\n' })
  await add({ 'a.csv': 'v\n2\n' })
  rmSync(join(datasetDir, 'a.parquet'))
  await expect(undo()).rejects.toThrow('a.parquet has changed since then')
})

test("only a query's last result is kept", async () => {
  const { lakeDir, undo, values } = lake()
  for (const value of [1, 2, 3, 4])
    await ingest([{ sql: `SELECT ${value} AS v`, key: 'q' }], { lakeDir, to: 'bronze/t' })
  expect((await cleanLake(lakeDir, { dryRun: true })).datasets).toMatchObject([{ changes: 1 }])
  await undo()
  expect(await values()).toEqual([3])
})

test("a writer's files are undone together, and so is their removal", async () => {
  const { lakeDir, file, undo, values } = lake()
  const writer = new LakeWriter({ lakeDir, sourceId: 'bronze', datasetId: 't' })
  const write = (a, b) =>
    writer.writeFiles([file('a.csv', `v\n${a}\n`), file('b.csv', `v\n${b}\n`)], { originKind: 'file' })
  await write(1, 2)
  await write(3, 4)
  await writer.remove(['a'])
  await undo()
  expect(await values()).toEqual(['3', '4'])
  await undo()
  expect(await values()).toEqual(['1', '2'])
})

test.skipIf(process.platform === 'win32')(
  'a linked dataset can be undone, and a drop takes only its link',
  async () => {
    const { add, dir, datasetDir, undo, values, run } = lake()
    await add({ 'a.csv': 'v\n1\n' })
    mkdirSync(join(dir, 'disk'))
    renameSync(datasetDir, join(dir, 'disk/t'))
    symlinkSync(join(dir, 'disk/t'), datasetDir)
    await add({ 'a.csv': 'v\n2\n' })
    await undo()
    expect(await values()).toEqual([1])
    expect(run('lake', 'drop', 'bronze/t').stdout).toContain('It was a link')
    expect([existsSync(datasetDir), existsSync(join(dir, 'disk/t/a.parquet'))]).toEqual([false, true])
  },
)

test('undo refuses to go past rows whose change is no longer kept', async () => {
  const { add, lakeDir, undo, values } = lake()
  await add({ 'a.csv': 'v\n1\n' })
  for (const value of [2, 3, 4]) await ingest([{ sql: `SELECT ${value} AS v`, key: 'q' }], { lakeDir, to: 'bronze/t' })
  await undo()
  await expect(undo()).rejects.toThrow('q.parquet has changed since then')
  expect(await values()).toEqual([1, 3])
})

test("clean takes a damaged record too, and nothing of another program's", async () => {
  const { add, lakeDir, run } = lake()
  await add({ 'a.csv': 'v\n1\n' })
  put(
    lakeDir,
    filesUnder(lakeDir).find((path) => path.endsWith('intent.json')),
    '{',
  )
  const others = ['tool/.undo/env/1/state', 'tool/env/.lock', 'tool/env/config']
  for (const path of others) put(lakeDir, path, '')
  expect(run('lake', 'clean').status).toBe(0)
  expect(filesUnder(lakeDir).filter((path) => !path.startsWith('bronze/t/'))).toEqual(others)
})
