// A commit is all or nothing, for every reader of ours, whatever stops its writer.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  auditLake,
  duckdbViewSql,
  ingest,
  publishMart,
  readRejects,
  runPipeline,
  scanDataset,
} from '../../dist/index.js'
import { eventually, start } from '../support/builds.js'
import { desk } from '../support/ingests.js'
import { database } from '../support/postgres.js'
import { filesUnder, lagoa, oddDisk } from '../support/workspace.js'
import { duck } from '../support/writing.js'

const onPosix = test.skipIf(process.platform === 'win32')
const byDay = (from, count, value) =>
  `k;v\n${Array.from({ length: count }, (_, at) => `${from + at};${value}\n`).join('')}`

/** 300 partitions, of which the next revision keeps 200. */
async function changing() {
  const made = desk()
  await made.add({ 't.csv': `${byDay(1, 300, 1)}ragged;row;here\n` }, { partitionBy: ['k'] })
  const args = ['ingest', made.file('t.csv', byDay(101, 300, 2)), '--to', 'bronze/t', '--lake', made.lakeDir]
  return { ...made, args, datasetDir: join(made.lakeDir, 'bronze/t'), totals: () => made.rows(TOTALS) }
}
const TOTALS = 'SELECT count(*), sum(v)::INT AS v, min(k) FROM bronze_t'
const [OLD, NEW] = [[[300, 300, 1]], [[300, 600, 101]]]

async function expectEveryReaderToSeeOldRows({ lakeDir, datasetDir, file, rows, totals }) {
  expect(await totals()).toEqual(OLD)
  expect(JSON.parse(lagoa(['lake', 'list', 'bronze/t', '--lake', lakeDir, '--json']).stdout).datasets).toMatchObject([
    { files: 300, rows: 300 },
  ])
  expect(await duck(`${duckdbViewSql(datasetDir)} SELECT sum(v)::INT, min(k)::INT FROM bronze_t`)).toEqual([[300, 1]])
  expect((await (await scanDataset(datasetDir)).collect()).getColumn('v').sum()).toBe(300)
  expect((await readRejects(datasetDir).next()).value).toMatchObject({ line: 302 })
  const pipeline = file(
    'p.yaml',
    `version: 1\nsource:\n  sql: ${TOTALS}\nlakehouse_writer: { layer: gold, dataset: totals }\n`,
  )
  await runPipeline(pipeline, { lakeDir })
  expect(await rows('FROM gold_totals')).toEqual(OLD)
  const { url, sql } = await database()
  await publishMart({ lakeDir, query: TOTALS, to: url, table: 'm' })
  expect(await sql('SELECT * FROM m')).toEqual(['300|300|1'])
}

describe('a changed file of 300 partitions', () => {
  onPosix.each([
    ['hard links', false],
    ['no hard links', true],
  ])(
    'after a kill halfway on a disk with %s, readers see the old rows until the next writer',
    async (_, hasNoLinks) => {
      const made = await changing()
      const env = oddDisk({ signal: 'SIGKILL', atParquet: 250, hasNoLinks })
      expect(lagoa(made.args, { env }).status).toBe(null)
      await expectEveryReaderToSeeOldRows(made)
      const { findings } = await auditLake(made.lakeDir, { sources: ['bronze'], readers: false })
      expect(new Set(findings.map(({ category }) => category))).toEqual(new Set(['tmp_sobrando']))

      // A copy has other inodes and times, and must recover all the same.
      cpSync(made.lakeDir, `${made.lakeDir}-copy`, { recursive: true })
      rmSync(made.lakeDir, { recursive: true })
      cpSync(`${made.lakeDir}-copy`, made.lakeDir, { recursive: true })
      await made.add({ 'other.csv': 'k;v\n999;0\n' })
      expect(await duck(`SELECT count(*)::INT, sum(v)::INT FROM '${made.datasetDir}/**/*.parquet'`)).toEqual([
        [301, 300],
      ])
      expect((await auditLake(made.lakeDir, { readers: false })).findings).toEqual([])
    },
  )

  onPosix('beside its writer, readers see the old rows, and the new ones once it has ended', async () => {
    const made = await changing()
    const { child, ended } = start(made.args, oddDisk({ signal: 'SIGSTOP', atParquet: 250 }))
    await eventually(
      () =>
        existsSync(join(made.datasetDir, '.commit')) && /\) T /.test(readFileSync(`/proc/${child.pid}/stat`, 'utf8')),
    )
    await expectEveryReaderToSeeOldRows(made)
    child.kill('SIGCONT')
    expect((await ended).status).toBe(0)
    expect(await made.totals()).toEqual(NEW)
  })

  onPosix('a closed terminal lets the commit end', async () => {
    const made = await changing()
    lagoa(made.args, { env: oddDisk({ signal: 'SIGHUP', atParquet: 100 }) })
    expect(await duck(`SELECT count(*)::INT, sum(v)::INT FROM '${made.datasetDir}/**/*.parquet'`)).toEqual([[300, 600]])
  })

  test('queries that race with its revisions give one of them', async () => {
    const made = await changing()
    let isWriting = true
    const writing = (async () => {
      for (const [from, value] of [
        [101, 2],
        [1, 1],
        [101, 2],
        [1, 1],
      ]) {
        made.file('t.csv', byDay(from, 300, value))
        expect((await start(made.args).ended).status).toBe(0)
      }
    })().finally(() => {
      isWriting = false
    })
    const seen = new Set()
    while (isWriting) seen.add(String(await made.totals()))
    await writing
    expect([...seen].sort()).toEqual([String(OLD), String(NEW)])
  })
})

onPosix('a first ingest of 300 files that is killed at the 70th leaves no dataset', async () => {
  const { file, lakeDir, rows } = desk()
  const args = [
    'ingest',
    ...Array.from({ length: 300 }, (_, at) => file(`f${at}.csv`, `n\n${at}\n`)),
    '--to',
    'bronze/t',
    '--lake',
    lakeDir,
  ]
  expect(lagoa(args, { env: oddDisk({ signal: 'SIGKILL', atParquet: 70 }) }).status).toBe(null)
  expect(lagoa(['lake', 'list', '--lake', lakeDir]).stdout).toContain('0 datasets')
  await expect(rows()).rejects.toThrow('no dataset named bronze_t')
  expect(lagoa(args).status).toBe(0)
  expect(await rows('SELECT count(*) FROM bronze_t')).toEqual([[300]])
})

onPosix("a killed --replace shows the old partitions, and the audit's repair puts the old files back", async () => {
  const { add, file, lakeDir, rows } = desk()
  await add({ 't.csv': 'uf;n\nSP;1\nRJ;2\n' }, { partitionBy: ['uf'] })
  const files = () => filesUnder(join(lakeDir, 'bronze/t')).filter((path) => path !== '.digests')
  const before = files()
  const args = [
    'ingest',
    file('u.csv', 'ano;x\n1;a\n2;b\n'),
    '--to',
    'bronze/t',
    '--partition-by',
    'ano',
    '--replace',
    '--lake',
    lakeDir,
  ]
  lagoa(args, { env: oddDisk({ signal: 'SIGKILL', atParquet: 2 }) })
  expect(await rows('SELECT uf, n FROM bronze_t ORDER BY n')).toEqual([
    ['SP', 1],
    ['RJ', 2],
  ])
  expect(lagoa(['lake', 'check', '--lake', lakeDir])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('not finished'),
  })
  const { repair } = (await auditLake(lakeDir)).findings.find(({ path }) => path === 'bronze/t')
  expect(lagoa(repair.replace(/.*run: lagoa /, '').split(' ')).status).toBe(0)
  expect([files(), (await auditLake(lakeDir)).findings]).toEqual([before, []])
  expect(lagoa(['lake', 'undo', 'bronze/t', '--lake', lakeDir]).status).toBe(0)
})

describe('as on Windows', () => {
  async function ofCities(cities, disk) {
    const made = desk()
    const run = (name, some) => {
      const path = made.file(name, `cidade;n\n${some.map((city) => `${city};${some.length}\n`).join('')}`)
      const args = ['ingest', path, '--to', 'bronze/t', '--partition-by', 'cidade', '--lake', made.lakeDir]
      return lagoa(args, { env: oddDisk({ root: made.lakeDir, ...disk(made) }) })
    }
    await made.add(
      { 't.csv': `cidade;n\n${cities.map((city) => `${city};0\n`).join('')}` },
      { partitionBy: ['cidade'] },
    )
    const stored = async () =>
      (await duck(`SELECT cidade || n FROM '${made.lakeDir}/bronze/t/**/*.parquet' ORDER BY 1`)).flat()
    return { run, stored }
  }

  onPosix.each([
    ['replaced', ['A', 'B', 'C']],
    ['removed', ['A', 'C', 'D']],
  ])('a Parquet that is held open and would be %s leaves all as it was', async (_, next) => {
    const { run, stored } = await ofCities(['A', 'B', 'C'], ({ lakeDir }) => ({
      heldOpen: join(lakeDir, 'bronze/t/cidade=B/t.parquet'),
    }))
    const { status, stderr } = run('t.csv', next)
    expect([status, await stored()]).toEqual([1, ['A0', 'B0', 'C0']])
    expect(stderr).toMatch(/cidade=B.*has that file open, close it/s)
  })

  onPosix('a partition whose case changes keeps its rows, and two spellings never share a folder', async () => {
    const { run, stored } = await ofCities(['Santos', 'Rio'], () => ({ ignoresCase: true }))
    expect(run('t.csv', ['SANTOS', 'SANTOS', 'Rio']).status).toBe(0)
    const rows = ['Rio3', 'SANTOS3', 'SANTOS3']
    expect(await stored()).toEqual(rows)
    for (const [name, cities] of [
      ['u.csv', ['Santos']],
      ['u.csv', ['Itu', 'ITU']],
      ['t.csv', ['Santos', 'SANTOS', 'Rio']],
    ]) {
      expect(run(name, cities)).toMatchObject({ status: 1, stderr: expect.stringContaining('differs only in case') })
      expect(await stored()).toEqual(rows)
    }
  })

  onPosix('replaced rows go where rmSync removes nothing', async () => {
    const { run, stored } = await ofCities(['A', 'B', 'C'], () => ({ silentRm: true }))
    expect([run('t.csv', ['C', 'D', 'E']).status, await stored()]).toEqual([0, ['C3', 'D3', 'E3']])
  })
})

test('of two first ingests with other partitions, the later commit is refused', async () => {
  const { file, lakeDir, rows } = desk()
  const partitioned = [
    'ingest',
    file('b.csv', 'tag;n\nb;2\n'),
    '--to',
    'bronze/t',
    '--partition-by',
    'tag',
    '--lake',
    lakeDir,
  ]
  let other = 1
  const onProgress = ({ step, share }) => {
    if (step === 'converting' && share === 1 && other !== 0) other = lagoa(partitioned).status
  }
  const { datasets } = await ingest([file('a.csv', 'tag;n\na;1\n')], { lakeDir, to: 'bronze/t', onProgress })
  expect([other, datasets[0].outcomes[0].error.message]).toEqual([0, expect.stringContaining('other partitions')])
  expect(await rows('SELECT tag, n FROM bronze_t')).toEqual([['b', 2]])
})

onPosix('undo after a kill takes back the killed run alone', async () => {
  const { add, file, lakeDir, rows } = desk()
  await add({ 't.csv': 'n\n1\n' })
  lagoa(['ingest', file('t.csv', 'n\n2\n'), '--lake', lakeDir], { env: oddDisk({ signal: 'SIGKILL', atParquet: 1 }) })
  expect(lagoa(['lake', 'undo', 'bronze/t', '--lake', lakeDir]).stdout).toContain('which had been cut short')
  expect(await rows()).toEqual([[1]])
})
