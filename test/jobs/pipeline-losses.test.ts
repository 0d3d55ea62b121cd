// A query whose rows have mostly gone is held to the rule of a file that shrank.
import { expect, test } from 'vitest'
import { runPipeline } from '../../dist/index.js'
import { queryDelta } from '../support/delta.js'
import { project } from '../support/pipelines.js'
import { database } from '../support/postgres.js'
import { lagoa } from '../support/workspace.js'

const POSTGRES = 'source:\n  postgres: $' + '{DB}\n  table: vendas'
const TABLE = 'CREATE TABLE vendas AS SELECT n, n % 2 AS parte FROM generate_series(1, 100) n'
const GATE = 'quality_gate: { rules: [{ rule: not_null, column: n, action: fail }] }'
const query = (rows) => `source: { sql: 'SELECT range AS n FROM range(${rows})' }`

test.each(['', ', mode: replace', ', partition_by: parte'])('an emptied table leaves the dataset%s', async (more) => {
  const [db, p] = [await database(TABLE), project()]
  const run = (options = {}) =>
    p.run(`${POSTGRES}\nlakehouse_writer: { dataset: t${more} }`, { env: { DB: db.url }, ...options })
  await run()
  await db.sql('DELETE FROM vendas WHERE n > 50')
  expect(await run()).toMatchObject({
    datasets: [{ replacedRows: 100, outcomes: [{ warnings: [{ id: 'write.result-fewer-rows' }] }] }],
  })
  await db.sql('TRUNCATE vendas')
  expect(await run({ dryRun: true })).toMatchObject({ ok: false, wouldStop: [{ code: 'lost-rows' }] })
  expect(await run()).toMatchObject({ ok: false, datasets: [{ outcomes: [{ error: { code: 'lost-rows' } }] }] })
  expect(await p.rows()).toHaveLength(50)
  expect((await run({ force: true })).ok).toBe(true)
  expect(await p.rows()).toEqual([])
})

test('the command names --force and undo, and is quiet about a result that keeps its size or grows', async () => {
  const p = project()
  const run = (rows, ...flags) => {
    const path = p.put('p.yaml', `version: 1\n${query(rows)}\nlakehouse_writer: { dataset: t }`)
    const { status, stdout, stderr } = lagoa(['run', path, '--lake', p.lakeDir, ...flags])
    return `${status} ${stdout}${stderr}`
  }
  for (const rows of [0, 100, '1, 101']) expect(run(rows)).toMatch(/^0 (?!.*(undo|fall))/s)
  expect(run(49, '--dry-run')).toMatch(/^1 .*written=49.*\b9\n.*would stop.*49 rows where the last had 100/s)
  for (const flags of [[49, '--force'], [50]]) expect(run(...flags, '--dry-run')).toMatch(/^0 (?!.*would stop)/s)
  expect(run(49)).toMatch(/^1 .*49 rows where the last had 100.*--force/s)
  expect(run(0, '--force')).toMatch(/^0 .*fall from 100 to 0.*lake undo bronze\/t/s)
  lagoa(['lake', 'undo', 'bronze/t', '--lake', p.lakeDir])
  expect(await p.rows()).toHaveLength(100)
})

test('a pivot that has lost a column with its rows is held back too', async () => {
  const p = project()
  const pivot = (rows) => `PIVOT (SELECT range // 2 AS loja, range % 2 AS ano FROM range(${rows})) ON ano`
  const run = (rows, options) => p.run(`source: { sql: '${pivot(rows)}' }\nlakehouse_writer: { dataset: t }`, options)
  expect([(await run(80)).ok, (await run(1)).ok]).toEqual([true, false])
  expect(await p.rows()).toHaveLength(40)
  expect((await run(1, { force: true })).ok).toBe(true)
  expect(await p.rows()).toHaveLength(1)
})

test.each([
  [POSTGRES, POSTGRES],
  [`${POSTGRES}\n${GATE}`, `${POSTGRES}\n${GATE}`],
  [query(100), query(0)],
])('an empty source does not overwrite a Delta table: %s', async (full, empty) => {
  const [db, p] = [await database(TABLE), project()]
  const run = (source, options = {}) =>
    p.runText(`version: 1\n${source}\ndelta_writer: { path: t, mode: overwrite }`, { env: { DB: db.url }, ...options })
  for (const _ of [0, 1]) await run(full)
  await db.sql('TRUNCATE vendas')
  const refusal = { code: 'lost-rows', hint: expect.stringContaining('force') }
  expect(await run(empty, { dryRun: true })).toMatchObject({
    ...{ ok: false, wouldStop: [refusal] },
    delta: { inserted: 0, deleted: 100, committed: false },
  })
  await expect(run(empty)).rejects.toMatchObject(refusal)
  expect(await queryDelta(`${p.dir}/t`, 'FROM t')).toHaveLength(100)
  expect((await run(empty, { force: true })).delta).toMatchObject({ inserted: 0, deleted: 100 })
})

test.each([query(3), POSTGRES])('a pipeline of the same name in another folder is told apart: %s', async (source) => {
  const [db, p] = [await database(TABLE), project()]
  const run = (path) =>
    runPipeline(p.put(path, `version: 1\n${source}\ndelta_writer: { table: t, mode: overwrite }`), {
      lakeDir: p.lakeDir,
      env: { DB: db.url },
    })
  await run('a/p.yaml')
  const hint = expect.stringContaining('adopt: true there')
  await expect(run('b/p.yaml')).rejects.toMatchObject({ code: 'conflict', id: 'pipeline.namesake', hint })
  await expect(run('a/q.yaml')).rejects.toMatchObject({ code: 'conflict', id: 'delta.other-origin', hint })
  expect((await run('a/p.yaml')).ok).toBe(true)
})
