// A folder with a _delta_log is a Delta table wherever it lies, and never shares a name or a folder with a dataset.
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import * as library from '../../dist/index.js'
import { syncedPair } from '../support/delta.js'
import { project } from '../support/pipelines.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const FILES = "version: 1\nsource: { files: '*.csv' }\n"

/** Three rows in two partitions, and the three of an earlier version. */
async function overwritten() {
  const p = project()
  p.put('v.csv', 'uf;ano;n\nSP;2024;1\nSP;2024;2\nRJ;2024;3\n')
  for (const _ of [0, 1]) await p.runText(`${FILES}delta_writer: { path: t, mode: overwrite, partition_by: [uf, ano] }`)
  return { ...p, table: join(p.dir, 't') }
}

const json = (...args) => JSON.parse(lagoa([...args, '--json']).stdout)

async function count(lakeDir, view) {
  for await (const { rows } of library.queryLake(`SELECT count(*) FROM ${view}`, { lakeDir })) return rows[0][0]
}

test('list, views, query and check find a table at every depth, and count its current rows once', async () => {
  const { table, lakeDir } = await overwritten()
  const places = {
    '_delta/a/t': 'a_t',
    '_delta/b': 'b',
    atos: 'atos',
    'gold/2024/t': 'gold_2024_t',
    'silver/t': 'silver_t',
  }
  for (const place of Object.keys(places)) cpSync(table, join(lakeDir, place), { recursive: true })
  symlinkSync(join(lakeDir, 'silver'), join(lakeDir, 'elo'), 'junction')
  symlinkSync(join(lakeDir, '_delta/b'), join(lakeDir, 'silver/b'), 'junction')
  const deltaTables = Object.values(places).map((alias) => ({ alias, rows: 3, version: 1 }))
  expect(json('lake', 'list', '--lake', lakeDir)).toMatchObject({ datasets: [], deltaTables })
  for (const view of Object.values(places)) expect(await count(lakeDir, view)).toBe(3)
  const views = lagoa(['lake', 'views', '--lake', lakeDir]).stdout
  expect(await duck(`${views} SELECT count(*) FROM atos, silver_t`)).toEqual([['9']])
  expect(lagoa(['lake', 'check', '--lake', lakeDir])).toMatchObject({
    status: 0,
    stdout: Object.keys(places)
      .map((place) => `${place}: ok (2 Parquets, 3 rows; Delta, version 1)\n`)
      .join(''),
  })
  expect(json('lake', 'list', '--lake', table)).toMatchObject({ datasets: [], deltaTables: [{ alias: 't', rows: 3 }] })
  expect(() => library.duckdbViewSql(table)).toThrow('is a Delta table, not a dataset')
})

test("a table that was put inside a dataset adds nothing to the dataset's rows, and check objects", async () => {
  const p = await overwritten()
  await p.runText(`${FILES}lakehouse_writer: { dataset: v }`)
  cpSync(p.table, join(p.lakeDir, 'bronze/v/t'), { recursive: true })
  expect(await count(p.lakeDir, 'bronze_v')).toBe(3)
  expect(json('lake', 'list', '--lake', p.lakeDir).datasets).toMatchObject([{ files: 1, rows: 3 }])
  expect(lagoa(['lake', 'check', '--lake', p.lakeDir]).status).toBe(1)
})

test('check names each kind of damage, and calls a refused feature unsupported', async () => {
  const { table, lakeDir } = await overwritten()
  const commit = `_delta_log/${'1'.padStart(20, '0')}.json`
  const files = readFileSync(join(table, commit), 'utf8')
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).add?.path ?? [])
  const variants = { protocol: { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: ['variantType'] } }
  const changes = {
    'a-gone': (dir) => rmSync(join(dir, files[0])),
    'b-cut': (dir) => truncateSync(join(dir, files[0]), 100),
    'c-rows': (dir) => cpSync(join(dir, files[1]), join(dir, files[0])),
    'd-size': (dir) => duck(`COPY (FROM '${join(table, files[0])}') TO '${join(dir, files[0])}'`),
    'e-log': (dir) => writeFileSync(join(dir, commit), '{'),
    'f-mixed': (dir) => put(dir, '_dataset.json', '{}'),
    'g-feature': (dir) => put(dir, commit.replace('1.json', '2.json'), JSON.stringify(variants)),
  }
  for (const [name, change] of Object.entries(changes)) {
    cpSync(table, join(lakeDir, 's', name), { recursive: true })
    await change(join(lakeDir, 's', name))
  }
  const damaged = (path, words) => ({ ok: false, problems: [{ path, message: expect.stringMatching(words) }] })
  expect(json('lake', 'check', 's', '--lake', lakeDir)).toMatchObject({
    ok: false,
    deltaTables: [
      ...[/is gone/, /Parquet/, /rows? where the log says/, /bytes where the log says/].map((words) =>
        damaged(files[0], words),
      ),
      damaged('_delta_log', /is damaged/),
      damaged('_dataset.json', /a dataset was written/),
      { ok: true, unsupported: expect.stringContaining('variantType'), problems: [] },
    ],
  })
  expect(lagoa(['lake', 'check', join(lakeDir, 's/g-feature')])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('unsupported'),
  })
})

describe('is refused before anything is written', () => {
  const HIVE = 'lakehouse_writer: { dataset: v }'
  const delta = (place) => `delta_writer: { mode: append, ${place} }`

  test.each([
    [HIVE, delta('table: v'), /which is the dataset bronze\/v/, 'lake drop bronze/v'],
    [HIVE, delta('path: lake/bronze/v'), /is not a Delta table, and it holds/, 'new or empty'],
    [HIVE, delta('path: lake/bronze/v/novo'), /inside the dataset/, 'outside'],
    [delta('table: v'), HIVE, /would be bronze_v in SQL/, 'out of the lake'],
    [delta('table: v'), delta('path: lake/bronze/v'), /which is the Delta table/, 'another name'],
    [delta('table: v'), delta('path: lake/_delta/bronze/v/novo'), /inside the Delta table/, 'outside'],
    ...['bronze', 'bronze/v', 'bronze/v/t'].map((path) => [
      delta(`path: lake/${path}`),
      HIVE,
      /share a folder/,
      'another name',
    ]),
  ])('%s, then %s', async (first, second, message, hint) => {
    const p = project()
    p.put('v.csv', 'id\n1\n')
    await p.runText(FILES + first)
    const before = filesUnder(p.lakeDir)
    await expect(p.runText(FILES + second)).rejects.toMatchObject({
      ...{ code: 'conflict', message: expect.stringMatching(message), hint: expect.stringContaining(hint) },
    })
    expect(filesUnder(p.lakeDir)).toEqual(before)
  })

  test("a sync under a dataset's name, until the dataset is dropped", async () => {
    const pair = await syncedPair('CREATE TABLE t AS SELECT 1 AS id')
    await library.ingest([put(tempDir(), 't.csv', 'id\n7\n8\n')], { lakeDir: pair.home })
    const sync = () => pair.command('sync', '--to', join(pair.home, '_delta/bronze/t'))
    expect(await sync()).toMatchObject({ status: 1, stderr: expect.stringContaining('lake drop bronze/t') })
    expect(existsSync(join(pair.home, '_delta'))).toBe(false)
    await library.dropDataset(pair.home, 'bronze', 't')
    await sync()
    expect(await count(pair.home, 'bronze_t')).toBe(1)
  })

  test.each(['postgres://u:segredo@127.0.0.1/db', 's3://u:segredo@balde/t'])('%s in place of a path', async (url) => {
    const p = project()
    const rows = { from: 'postgres://127.0.0.1:1/nada', table: 't', key: ['id'] }
    const [files, writer] = ['source: { files: v.csv }', 'lakehouse_writer: { dataset: v }']
    const pipeline = p.put('bom.yaml', `version: 1\n${files}\n${writer}`)
    const attempts = [
      ...[library.syncDelta, library.verifyDelta].map((call) => () => call({ ...rows, to: url })),
      ...[library.deltaHistory, library.optimizeDelta, library.vacuumDelta, library.runPipeline].map(
        (call) => () => call(url),
      ),
      () => library.syncDelta({ ...rows, to: p.lakeDir, scratchDir: url }),
      () => library.publishMart({ query: 'SELECT 1', to: rows.from, table: 'm', lakeDir: url }),
      () => library.loadSgs({ inputDir: url, to: rows.from }),
      () => library.queryLake('FROM t', { lakeDir: p.dir, delta: { t: { dir: url } } }).next(),
      ...['lakeDir', 'scratchDir'].map(
        (option) => () => library.runPipeline(pipeline, { lakeDir: p.lakeDir, [option]: url }),
      ),
      ...[
        `${files}\n${delta(`path: "${url}"`)}`,
        `source: { files: ["${url}"] }\n${writer}`,
        `source: { files: v.csv, read: { layout: "${url}" } }\n${writer}`,
        `${files}\nschema_cast: { file: "${url}" }\n${writer}`,
      ].map((nodes) => () => p.runText(`version: 1\n${nodes}`)),
    ]
    for (const attempt of attempts)
      await expect(attempt()).rejects.toThrow(/^(?!.*segredo).*where a local path is needed/s)
    const sync = lagoa(['delta', 'sync', '--from', rows.from, '--table', 't', '--key', 'id', '--to', url], {
      cwd: p.dir,
    })
    expect(sync).toMatchObject({ status: 2, stderr: expect.not.stringContaining('segredo') })
    expect(readdirSync(p.dir).sort()).toEqual(['bom.yaml', 'p.yaml'])
  })
})

test.each(['', 'atos', 'silver/t', 'gold/2024/t', '_delta/a/t'])(
  'the audit checks a table at "%s", and its repair works',
  async (place) => {
    const p = project()
    p.put('v.csv', 'uf;n\nSP;1\nSP;2\nRJ;3\n')
    const dir = join(p.lakeDir, place)
    const fill = () =>
      p.runText(`${FILES}delta_writer: { path: ${JSON.stringify(dir)}, mode: overwrite, partition_by: [uf] }`)
    for (const _ of [0, 1]) await fill()
    expect(lagoa(['lake', 'audit', '--lake', p.lakeDir]).stdout).toMatch(/APROVADO.*tabelas Delta: 1, 3 linhas/s)
    for (const path of filesUnder(dir)) if (path.startsWith('uf=RJ')) truncateSync(join(dir, path), 20)
    const { findings } = await library.auditLake(p.lakeDir)
    expect(findings).toMatchObject([{ category: 'parquet_corrompido' }])
    rmSync(/move (.*) out of the lake/.exec(findings[0].repair)[1], { recursive: true })
    await fill()
    expect(await library.auditLake(p.lakeDir)).toMatchObject({ ok: true, delta_tables: [{ rows: 3 }] })
  },
)
