import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deltaHistory, optimizeDelta, vacuumDelta } from '../../dist/index.js'
import { syncedPair, testThatDeltalakeAgrees } from '../support/delta.js'
import { isThorough, STRIDE, testWith } from '../support/outside.js'
import { fragileLine } from '../support/postgres.js'
import { tempDir } from '../support/workspace.js'
import { dieAtStep, LIBRARY, runNode } from '../support/writing.js'

const acts = (rows) => `CREATE TABLE t (id int PRIMARY KEY, ano int, texto text);
  INSERT INTO t SELECT n, 2020 + n % 3, md5(n::text) FROM generate_series(1, ${rows}) n`
const MIRROR = { partitionBy: ['ano'], deleteMissing: true, maxDeleteShare: 1 }
const FORCED = { retainHours: 0, force: true }
const sourceRows = (pair) => pair.sql('SELECT * FROM t ORDER BY id')

test('after any run of inserts, updates, moves, deletes, optimize and vacuum, table and source are equal', async () => {
  const id = fc.integer({ min: 1, max: 12 })
  const year = fc.constantFrom('2020', '2021', '2022', 'NULL')
  const text = fc.constantFrom("''", "'a'", "'ç'", 'NULL')
  const change = fc.oneof(
    fc.tuple(id, year, text).map((row) => `INSERT INTO t VALUES (${row}) ON CONFLICT DO NOTHING`),
    fc.tuple(id, text).map(([n, value]) => `UPDATE t SET texto = ${value} WHERE id % ${n} = 0`),
    fc.tuple(id, year).map(([n, value]) => `UPDATE t SET ano = ${value} WHERE id % ${n} = 1`),
    id.map((n) => `DELETE FROM t WHERE id % ${n} = 0`),
  )
  const step = fc.tuple(fc.array(change, { maxLength: 4 }), fc.constantFrom('', '', 'optimize', 'vacuum'))
  const run = fc.asyncProperty(fc.boolean(), fc.array(step, { minLength: 14 }), async (isPartitioned, steps) => {
    const pair = await syncedPair(acts(8), { ...MIRROR, partitionBy: isPartitioned ? ['ano'] : [] })
    let before = []
    for (const [changes, upkeep] of steps) {
      for (const statement of changes) await pair.sql(statement)
      const now = await sourceRows(pair)
      const lacking = (rows, others) =>
        rows.filter((row) => !others.some((each) => parseInt(each, 10) === parseInt(row, 10))).length
      const [inserted, unchanged] = [lacking(now, before), now.filter((row) => before.includes(row)).length]
      expect(await pair.counts()).toEqual([
        inserted,
        now.length - inserted - unchanged,
        unchanged,
        lacking(before, now),
      ])
      if (upkeep === 'optimize') await optimizeDelta(pair.dir)
      if (upkeep === 'vacuum') await vacuumDelta(pair.dir, FORCED)
      expect(await pair.rows()).toEqual(now)
      before = now
    }
  })
  await fc.assert(run, { seed: 20240229, numRuns: isThorough ? 5 : 1, endOnFailure: true })
}, 240_000)

testWith('postgres')('syncs and an optimize at once apply each change once', async () => {
  const pair = await syncedPair(acts(3000), MIRROR)
  const race = async (...others) => {
    const syncs = [1, 2, 3].map(() => pair.command('sync', '--partition-by', 'ano', '--json'))
    const [ended] = await Promise.all([Promise.all(syncs), ...others])
    expect(ended.map(({ stderr }) => stderr)).toEqual(['', '', ''])
    const reports = ended.map(({ stdout }) => JSON.parse(stdout))
    expect(await pair.rows()).toEqual(await sourceRows(pair))
    return reports.map(({ inserted, updated }) => inserted + updated).sort()
  }
  expect(await race()).toEqual([0, 0, 3000])
  await pair.sql('INSERT INTO t VALUES (0, 2020, NULL)')
  expect(await race()).toEqual([0, 0, 1])
  await pair.sql('UPDATE t SET ano = ano + 1 WHERE id < 10')
  expect(await race(optimizeDelta(pair.dir))).toEqual([0, 0, 10])
})

testWith('postgres')(
  'a sync that loses the race works its change out again, and leaves no file of the first try',
  async () => {
    const pair = await syncedPair(acts(9), MIRROR)
    await pair.sync()
    await pair.sql("UPDATE t SET texto = 'first' WHERE id = 1")
    const holder = await pair.connection()
    await holder.query('SELECT pg_advisory_lock(7)')
    const slow = pair.sync({ query: 'SELECT t.* FROM t, pg_advisory_xact_lock_shared(7)' })
    await expect
      .poll(
        () => pair.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()"),
        { timeout: 30_000 },
      )
      .toEqual(['1'])
    await pair.sql("UPDATE t SET texto = 'second' WHERE id = 1")
    await pair.sync()
    await holder.query('SELECT pg_advisory_unlock(7)')
    expect(await slow).toMatchObject({ committed: false, unchanged: 9, version: 1 })
    expect(await pair.rows()).toEqual(await sourceRows(pair))
    expect(pair.files().filter((path) => path.endsWith('.parquet'))).toHaveLength(4)
  },
)

testWith('postgres')('a source that changes all the time is read at one moment', async () => {
  const pair = await syncedPair('CREATE TABLE t AS SELECT n AS id, 0 AS saldo FROM generate_series(1, 2000) n')
  const teller = await pair.connection()
  let isOpen = true
  const transfers = (async () => {
    for (let n = 0; isOpen; n++)
      await teller.query(
        `UPDATE t SET saldo = saldo + 1 WHERE id = 1; UPDATE t SET saldo = saldo - 1 WHERE id = ${2 + (n % 1999)}`,
      )
  })()
  try {
    for (let round = 0; round < 4; round++) {
      expect((await pair.sync()).committed).toBe(true)
      expect(await pair.rows('sum(saldo), count(*)')).toEqual(['0|2000'])
    }
  } finally {
    isOpen = false
    await transfers
  }
})

test.each([
  ['a first load', 0, 'syncDelta(options)'],
  ['a merge and its checkpoint', 10, 'syncDelta(options)'],
  ['optimize', 3, 'optimizeDelta(options.to)'],
  ['vacuum', 3, `vacuumDelta(options.to, ${JSON.stringify(FORCED)})`],
])(
  'a kill at any step of %s leaves the old rows or the new',
  async (_, versions, call) => {
    let step = 1
    for (let ending = 'SIGKILL'; ending === 'SIGKILL'; step += STRIDE) {
      const scratchDir = tempDir()
      const pair = await syncedPair(acts(6), { ...MIRROR, scratchDir })
      for (let n = 0; n < versions; n++) {
        await pair.sql(`INSERT INTO t VALUES (${100 + n}, 2020); UPDATE t SET texto = ${n} WHERE id < 3`)
        await pair.sync()
      }
      const old = versions > 0 ? await pair.rows() : null
      await pair.sql('UPDATE t SET ano = ano + 1 WHERE id = 1')
      const program = `${dieAtStep(step)} const options = ${JSON.stringify(pair.optionsOf({}))}; await (await import('${LIBRARY}')).${call}`
      ending = await runNode(['--input-type=module', '-e', program])
      const left = await pair.rows().catch(({ message }) => (/There is no Delta table/.test(message) ? null : message))
      expect([old, await sourceRows(pair)]).toContainEqual(left)
      expect(['SIGKILL', 0]).toContain(ending)

      await pair.sync()
      await optimizeDelta(pair.dir)
      await vacuumDelta(pair.dir, FORCED)
      expect(await pair.rows()).toEqual(await sourceRows(pair))
      expect(pair.files().filter((path) => !path.startsWith('_delta_log'))).toHaveLength(3)
      expect(readdirSync(scratchDir)).toEqual([])
    }
    expect(step).toBeGreaterThan(1 + STRIDE)
  },
  240_000,
)

test('a connection lost at any point commits nothing', async () => {
  const pair = await syncedPair(acts(4000), MIRROR)
  const line = await fragileLine(pair.url)
  for (const change of ['SELECT', "UPDATE t SET texto = texto || '!' WHERE id % 3 = 0"]) {
    await pair.sql(change)
    Object.assign(line, { passed: 0, budget: Number.POSITIVE_INFINITY })
    await pair.sync({ from: line.url, dryRun: true })
    const whole = line.passed
    for (const share of [0, 0.001, 0.003, 0.2, 0.5, 0.8, 0.999]) {
      Object.assign(line, { passed: 0, budget: Math.floor(whole * share) })
      await pair.expectRefusal(/PostgreSQL at/, { from: line.url })
    }
    await pair.sync()
  }
  expect(await deltaHistory(pair.dir)).toHaveLength(2)
  expect(await pair.rows()).toEqual(await sourceRows(pair))
})

testWith('postgres')('a sync that is stopped while it waits for the server ends at once', async () => {
  const pair = await syncedPair(acts(3))
  const query = 'SELECT t.* FROM t, pg_sleep(600)'
  await pair.expectRefusal(/[Ii]nterrupted/, { query, signal: AbortSignal.timeout(500) })
})

testThatDeltalakeAgrees()
