import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { deltaHistory, optimizeDelta, vacuumDelta } from '../../dist/index.js'
import { queryDelta, syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { isThorough } from '../support/outside.js'
import { start } from '../support/syncs.js'
import { put } from '../support/workspace.js'

const run = (...args) => start(args).done
const DAY = 86_400_000
const setTime = (path, time) => utimesSync(path, new Date(time), new Date(time))
const setCommitTime = (path, time) =>
  writeFileSync(path, readFileSync(path, 'utf8').replace(/"timestamp":\d+/, `"timestamp":${new Date(time).getTime()}`))
const dataFiles = (pair) => pair.files().filter((path) => !/^[_.]/.test(path))

/** Version n holds the ids 0 to n, each in a file of its own. */
async function grown(versions, defaults = {}) {
  const pair = await syncedPair('CREATE TABLE t (id int, ano int, quando timestamptz)', defaults)
  for (let id = 0; id < versions; id++) {
    await pair.sql(`INSERT INTO t VALUES (${id}, ${2020 + (id % 2)}, '2024-01-01 00:00:${id % 60}.807126Z')`)
    await pair.sync()
  }
  return pair
}

describe('a query', () => {
  test('reads a version by its number or its time, and two versions side by side', async () => {
    const pair = await grown(3)
    for (const version of [0, 1, 2]) setCommitTime(pair.logFile(version), `2025-03-0${version + 1}T12:00:00Z`)
    const count = (at) =>
      run('query', 'SELECT count(*) AS n FROM t', '--delta', `t=${pair.dir}${at}`, '--format', 'csv')
    const counts = { '': 3, '@0': 1, '@2025-03-02T12:00': 2, '@2025-03-02T08:59:59-03:00': 1, '@2030-01-01': 3 }
    for (const [at, rows] of Object.entries(counts)) expect((await count(at)).stdout, at).toBe(`n\n${rows}\n`)
    const refusals = { '@3': 'its latest is 2', '@2025-03-01': 'no version from', '@2025-02-30': 'give a version' }
    for (const [at, words] of Object.entries({ ...refusals, '/nada': 'There is no Delta table' }))
      expect((await count(at)).stderr).toContain(words)
    const views = ['--delta', `a=${pair.dir}@1`, '--delta', `b=${pair.dir}`, '--format', 'csv']
    expect((await run('query', 'SELECT id FROM b EXCEPT SELECT id FROM a', ...views)).stdout).toBe('id\n2\n')
  })

  test('is planned by the rows that the log counts, and is right where the log miscounts them', async () => {
    const pair = await syncedPair('CREATE TABLE t AS SELECT id FROM generate_series(1, 54321) id')
    await pair.sync()
    expect(JSON.stringify(await queryDelta(pair.dir, 'EXPLAIN SELECT id FROM t'))).toContain('54,321 rows')
    const log = readFileSync(pair.logFile(0), 'utf8').replace(/,?"lagoaDigest":"\w+"/, '')
    for (const count of ['0', '-1', '1.5', '1e30', 'null', '\\"x)\\"']) {
      writeFileSync(pair.logFile(0), log.replace(/(numRecords\\":)\d+/, `$1${count}`))
      expect(JSON.stringify(await queryDelta(pair.dir, 'SELECT count(id)::INT FROM t')), count).toContain('54321')
    }
    writeFileSync(pair.logFile(0), log)
  })

  test('asks for a number where a commit has no time and its file may be a copy', async () => {
    const pair = await grown(3)
    const [last, middle] = (await deltaHistory(pair.dir)).map(({ timestamp }) => timestamp)
    writeFileSync(pair.logFile(1), readFileSync(pair.logFile(1), 'utf8').replace(/"timestamp":\d+,/, ''))
    const count = (at) =>
      run('query', 'SELECT count(*) AS n FROM t', '--delta', `t=${pair.dir}@${at}`, '--format', 'csv')
    expect((await count(middle)).stderr).toContain('does not say when it was written')
    expect((await count(last)).stdout).toBe('n\n3\n')
  })

  test('does not open the files of a partition that its filter leaves out', async () => {
    const pair = await grown(4, { partitionBy: ['ano'] })
    pair.keepFromOracle()
    for (const path of dataFiles(pair).filter((each) => each.startsWith('ano=2021'))) put(pair.dir, path, 'damaged')
    for (const filter of ['ano = 2020', 'ano < 2021', 'ano IN (2019, 2020)', 'ano <> 2021 AND id >= 0'])
      expect(await queryDelta(pair.dir, `SELECT id FROM t WHERE ${filter} ORDER BY id`)).toEqual(['0', '2'])
    await expect(pair.rows()).rejects.toThrow('ano=2021')
  })
})

test('history lists the versions, newest first, with their counts', async () => {
  const pair = await grown(2)
  await pair.sql('UPDATE t SET ano = 1999')
  await pair.sync()
  const { stdout } = await run('delta', 'history', pair.dir, '--limit', '2')
  expect(stdout.match(/^ *\d.*/gm)).toEqual([
    expect.stringMatching(/^ *2 +20\S+Z +MERGE +0 +2 +0 +Lagoa/),
    expect.stringMatching(/^ *1 +20\S+Z +MERGE +1 +0 +0 +Lagoa/),
  ])
  const { versions } = JSON.parse((await run('delta', 'history', pair.dir, '--json')).stdout)
  expect(versions.map(({ version }) => version)).toEqual([2, 1, 0])
})

test('optimize joins the files of each partition, and changes no value', async () => {
  const pair = await grown(5, { partitionBy: ['ano'] })
  const before = await pair.rows('*')
  expect((await optimizeDelta(pair.dir, { targetBytes: 100 })).committed).toBe(false)
  expect((await run('delta', 'optimize', pair.dir)).stdout).toContain('Joined 5 files into 2, with 5 rows')
  expect([...pair.actions(5, 'add'), ...pair.actions(5, 'remove')].some(({ dataChange }) => dataChange)).toBe(false)
  expect(await pair.rows('*')).toEqual(before)
  expect((await run('delta', 'optimize', pair.dir)).stdout).toContain('no small files')
  expect(await pair.sync()).toMatchObject({ unchanged: 5, version: 5 })
})

describe('vacuum', () => {
  test('keeps a week unless forced, lists in a dry run, and makes an old version fail', async () => {
    const pair = await grown(3)
    await optimizeDelta(pair.dir)
    const vacuum = (...flags) => run('delta', 'vacuum', pair.dir, ...flags)
    expect((await vacuum()).stdout).toContain('Deleted 0 data files')
    expect(await vacuum('--retain-hours', '1')).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
    const { stdout } = await vacuum('--retain-hours', '0', '--force', '--dry-run')
    expect(stdout.match(/\S+parquet/g)).toEqual(
      pair
        .actions(3, 'remove')
        .map(({ path }) => path)
        .sort(),
    )
    expect(dataFiles(pair)).toHaveLength(4)
    await vacuum('--retain-hours', '0', '--force')
    expect(dataFiles(pair)).toEqual([pair.actions(3, 'add')[0].path])
    expect(await pair.rows('id')).toEqual(['0', '1', '2'])
    await expect(pair.rows('id', 2)).rejects.toThrow('is gone')
  })

  test('goes by the time of removal, and leaves young strays, hidden folders and inner tables alone', async () => {
    const pair = await grown(2)
    await optimizeDelta(pair.dir)
    const [old, young] = [0, 1].map(() => `part-${randomUUID()}-lagoa.zstd.parquet`)
    const kept = ['notes.txt', '_mine/a.parquet', 'inner/a.parquet', 'inner/_delta_log/0.json']
    for (const path of [...kept, old]) put(pair.dir, path, 'x')
    for (const path of pair.files()) setTime(join(pair.dir, path), Date.now() - 8 * DAY)
    put(pair.dir, young, 'x')
    expect((await vacuumDelta(pair.dir)).files).toEqual([old])
    expect(await pair.rows('id', 1)).toEqual(['0', '1'])
  })

  test("leaves a user's old Parquets, copies and notes, and names the Parquets", async () => {
    const pair = await grown(11)
    await optimizeDelta(pair.dir)
    const [{ path: first }] = pair.actions(0, 'add')
    const mine = ['ano=2020/meu.parquet', `copia/${first}`, `_delta_log/${'0'.repeat(20)}.json.bak`]
    for (const path of mine) put(pair.dir, path, readFileSync(join(pair.dir, first)))
    linkSync(join(pair.dir, first), join(pair.dir, 'elo.parquet'))
    for (const path of pair.files()) setTime(join(pair.dir, path), Date.now() - 40 * DAY)
    for (let version = 0; version <= 11; version++) setCommitTime(pair.logFile(version), Date.now() - 40 * DAY)
    const { stdout, stderr } = await run('delta', 'vacuum', pair.dir, '--retain-hours', '0', '--force')
    expect(stdout).toMatch(/Deleted 11 data files .* 10 files of the log/)
    expect(stderr).toMatch(/meu\.parquet.*copia.*elo\.parquet/)
    expect(pair.files()).toEqual(expect.arrayContaining([...mine, 'elo.parquet']))
  })

  test('cleans partitions whose folders have escaped names', async () => {
    const pair = await syncedPair("CREATE TABLE t AS SELECT 1 AS id, 'a b%20/ç' AS p, 1 AS n", { partitionBy: ['p'] })
    await pair.sync()
    await pair.sql('UPDATE t SET n = 2')
    await pair.sync()
    expect((await vacuumDelta(pair.dir, { retainHours: 0, force: true })).files).toHaveLength(1)
    expect(dataFiles(pair)).toHaveLength(1)
    expect(await pair.rows()).toEqual(['1|a b%20/ç|2'])
  })
})

describe('a damaged commit', () => {
  test('is refused when it has lost a line', async () => {
    const pair = await grown(2)
    pair.keepFromOracle()
    writeFileSync(pair.logFile(1), readFileSync(pair.logFile(1), 'utf8').replace(/^\{"add".*\n/m, ''))
    await expect(pair.rows()).rejects.toThrow('its lines are not those that were written')
    writeFileSync(pair.logFile(1), readFileSync(pair.logFile(1), 'utf8').replace('commitInfo', 'commitInf0'))
    await expect(pair.rows()).rejects.toThrow('its lines are not those that were written')
  })

  test.each([
    ['too long', 'x'.repeat(300)],
    ['too deep', 'x/'.repeat(3000)],
    ['with a NUL', 'a%00b'],
    ['of a host', 'file://a b/c'],
  ])('of another writer is refused when it has a path %s', async (_, path) => {
    const pair = await grown(1)
    pair.keepFromOracle()
    const remove = { path, dataChange: true, deletionTimestamp: Date.now() }
    writeFileSync(pair.logFile(1), JSON.stringify({ remove }))
    await expect(vacuumDelta(pair.dir)).rejects.toThrow('names a file that no disk can hold')
    writeFileSync(pair.logFile(1), JSON.stringify({ add: { ...pair.actions(0, 'add')[0], path } }))
    await expect(pair.rows()).rejects.toThrow('names a file that no disk can hold')
  })
})

describe('checkpoints', () => {
  test('after a clean-up of a long log the table opens whole, microseconds included', async () => {
    const last = isThorough ? 100 : 20
    const pair = await grown(last + 2, { partitionBy: ['ano'] })
    expect(JSON.parse(readFileSync(join(pair.dir, '_delta_log/_last_checkpoint'), 'utf8')).version).toBe(last)
    for (let version = 0; version <= last; version++) setCommitTime(pair.logFile(version), Date.now() - 40 * DAY)
    expect((await vacuumDelta(pair.dir)).logFiles).toHaveLength(last + last / 10 - 1)
    expect((await deltaHistory(pair.dir)).map(({ version }) => version)).toEqual([last + 1, last])
    expect(await pair.verify()).toMatchObject({ ok: true, tableRows: last + 2 })
    expect(
      await queryDelta(pair.dir, "SELECT id FROM t WHERE quando = '2024-01-01 00:00:19.807126Z' AND id < 60"),
    ).toEqual(['19'])
    await expect(pair.rows('id', last - 1)).rejects.toThrow('no longer in its log')
  }, 240_000)

  test('a damaged pointer or checkpoint costs nothing while the commits are there; a damaged commit is named', async () => {
    const pair = await grown(12)
    pair.keepFromOracle()
    const [checkpoint, commit] = [pair.logFile(10, 'checkpoint.parquet'), readFileSync(pair.logFile(11))]
    expect(existsSync(checkpoint)).toBe(true)
    put(pair.dir, '_delta_log/_last_checkpoint', '{"version": 7')
    writeFileSync(checkpoint, 'PAR1')
    expect(await pair.rows('count(*)')).toEqual(['12'])
    for (const content of ['', commit.subarray(0, -20), commit.subarray(0, commit.indexOf('\n') + 1)]) {
      writeFileSync(pair.logFile(11), content)
      await pair.expectRefusal(/011\.json is damaged/)
    }
    expect(await pair.rows('count(*)', 10)).toEqual(['11'])
    writeFileSync(pair.logFile(11), commit)
    rmSync(pair.logFile(4))
    await pair.expectRefusal('the commit 4 is missing')
    await expect(vacuumDelta(pair.dir, { retainHours: 0, force: true })).rejects.toThrow('the commit 4 is missing')
  })
})

testThatDeltalakeAgrees()
