// A dataset's id alone names it, where nothing else has that name.
import { expect, test } from 'vitest'
import { ingest, queryLake } from '../../dist/index.js'
import { project } from '../support/pipelines.js'
import { lagoa } from '../support/workspace.js'

/** Each dataset has one row, which holds its full name. */
async function lakeOf(...names) {
  const p = project()
  for (const to of names) await ingest([p.put('f.csv', `id;nome\n1;${to}\n`)], { lakeDir: p.lakeDir, to })
  async function ask(sql, options = {}) {
    const values = []
    for await (const { rows } of queryLake(sql, { lakeDir: p.lakeDir, ...options }))
      values.push(...rows.map((row) => row.at(-1)))
    return values
  }
  return { ...p, ask }
}

test('an id alone is its dataset or Delta table, in any kind of statement, and is listed nowhere', async () => {
  const { ask, lakeDir, runText } = await lakeOf('rfb-cnpj/empresas', 'datasus/sim-do-cid10')
  for (const sql of [
    'FROM Empresas',
    'WITH empresas AS (FROM empresas) FROM empresas',
    'CREATE VIEW v AS FROM empresas; FROM v',
    'CREATE TABLE empresas AS FROM empresas; FROM empresas',
  ])
    expect(await ask(sql), sql).toEqual(['rfb-cnpj/empresas'])
  for (const name of ['sim_do_cid10', '"sim-do-cid10"'])
    expect(await ask(`FROM ${name}`, { readOnly: true })).toEqual(['datasus/sim-do-cid10'])
  expect(await ask('DESCRIBE empresas')).toHaveLength(2)
  expect(await ask('SHOW TABLES')).toEqual(['datasus_sim_do_cid10', 'rfb_cnpj_empresas'])
  expect(lagoa(['lake', 'views', '--lake', lakeDir]).stdout.match(/VIEW (?!br\.)/g)).toHaveLength(2)
  await runText('version: 1\nsource: { sql: FROM empresas }\ndelta_writer: { table: copia, mode: overwrite }')
  expect(await ask('SELECT nome FROM copia')).toEqual(['rfb-cnpj/empresas'])
})

test("it hides no other name, nor DuckDB's views, nor what a script defines", async () => {
  const { ask } = await lakeOf('a/t', 'b/a_t', 'c/sqlite_master')
  expect(await ask('FROM a_t')).toEqual(['a/t'])
  expect(await ask('SELECT min(name) FROM sqlite_master')).toEqual(['a_t'])
  for (const sql of [
    'WITH t AS (SELECT 7) FROM t',
    'CREATE TABLE IF NOT EXISTS t (n int); INSERT INTO t VALUES (7); FROM t',
    'DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT 7; FROM t',
    'CREATE TEMP VIEW t AS SELECT 7; FROM t',
  ])
    expect(await ask(sql), sql).toEqual([7])
})

test('an id of two datasets names both, unless one is what the pipeline writes', async () => {
  const { ask, run, kinds, rows } = await lakeOf('bronze/vendas')
  const silver = 'source: { sql: SELECT nome FROM vendas }\nlakehouse_writer: { layer: silver, dataset: vendas }'
  expect([await kinds(silver), await kinds(silver)]).toEqual(['converted', 'skipped'])
  const both = {
    message: expect.stringContaining('bronze/vendas or silver/vendas'),
    hint: 'Write bronze_vendas or silver_vendas.',
  }
  await expect(ask('FROM vendas')).rejects.toMatchObject(both)
  await expect(run('source: { sql: FROM vendas }')).rejects.toMatchObject(both)
  await run('source: { sql: "WITH vendas AS (SELECT 7 AS vendas) FROM vendas" }')
  expect(await rows()).toEqual([['7']])
})
