import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { queryLake } from '../../dist/index.js'
import { project, WRITER } from '../support/pipelines.js'
import { duck } from '../support/writing.js'

const FILES = "source: { files: '*.csv' }"
const gate = (rule) => `quality_gate: { rules: [{ ${rule} }] }`
const RANGE = 'rule: range, column: valor, min: 0'

describe.each([
  ['a dataset', WRITER],
  ['a Delta table', 'delta_writer: { table: t, mode: append }'],
])('in %s, a file that lacks the column of a rule', (_, writer) => {
  function made() {
    const p = project()
    p.put('a.csv', 'id;valor\n1;10\n')
    p.put('b.csv', 'id;vl\n2;-5\n')
    const run = (nodes) => p.runText(`version: 1\n${FILES}\n${nodes}\n${writer}\n`)
    async function sums() {
      const sql = 'SELECT count(*)::INT, sum(valor)::INT FROM bronze_t'
      for await (const { rows } of queryLake(sql, { lakeDir: p.lakeDir })) return rows
    }
    return { ...p, run, sums }
  }
  const errorsOf = ({ datasets }) => datasets[0].outcomes.flatMap(({ error }) => error ?? [])

  test.each([
    `${RANGE}, action: reject`,
    'rule: pattern, column: valor, pattern: .*, action: fail',
    'rule: allowed, column: valor, values: [10], action: fail',
    'rule: cpf, column: valor, action: reject',
    'rule: unique, columns: [id, valor], action: reject',
    'rule: failed_casts, column: valor, max_share: 0, action: fail',
  ])('stops the run: %s', async (rule) => {
    const report = await made().run(gate(rule))
    expect(report.ok).toBe(false)
    expect(errorsOf(report)).toContainEqual(
      expect.objectContaining({
        message: expect.stringContaining('b.csv lacks the column valor'),
        hint: expect.stringContaining('missing_in: ["b.csv"]'),
      }),
    )
  })

  test('stops the run, and is not left out whole, under not_null', async () => {
    const report = await made().run(gate('rule: not_null, column: valor, action: reject'))
    expect(errorsOf(report)).toContainEqual(
      expect.objectContaining({ message: expect.stringMatching(/b.csv.*lacks the column/) }),
    )
  })

  test('is judged once its header is given', async () => {
    const p = made()
    const cast = 'schema_cast: { columns: [{ name: valor, header: vl, target_type: BIGINT }] }'
    expect((await p.run(`${cast}\n${gate(`${RANGE}, action: reject`)}`)).ok).toBe(true)
    expect(await p.sums()).toEqual([[1, 10]])
  })

  test('passes where the rule names it, also in a run of its own, and no other does', async () => {
    const cast = 'schema_cast: { columns: [{ name: id, target_type: BIGINT }, { name: valor, target_type: BIGINT }] }'
    const [p, rules] = [made(), `${cast}\n${gate(`${RANGE}, action: fail, missing_in: ['B*.csv']`)}`]
    expect((await p.run(rules)).ok).toBe(true)
    p.put('b2.csv', 'id;vl\n3;1\n')
    p.put('empty.csv', 'id;vl\n')
    expect((await p.run(rules)).ok).toBe(true)
    p.put('c.csv', 'id;vl\n4;-1\n')
    expect(errorsOf(await p.run(rules))[0].message).toContain('c.csv lacks the column valor')
    expect(await p.sums()).toEqual([[3, 10]])
  })

  test('is told of by a rule that only warns', async () => {
    const { ok, datasets } = await made().run(gate(`${RANGE}, action: warn`))
    expect(ok).toBe(true)
    expect(datasets[0].outcomes[1].warnings).toContainEqual(expect.objectContaining({ id: 'verdict.unchecked' }))
  })
})

describe.each(['SQL', 'Parquet'])('a float from %s', (source) => {
  test.each([
    [
      "'DECIMAL(6,2)', null_tokens: ['-999.999', '0.00']",
      'DOUBLE',
      [
        ['0.30000000000000004', '0.30'],
        ['0.010000000009313226', '0.01'],
        ['0.3333333333333333', '0.33'],
        ['2.675', '2.68'],
        ['-1.005', '-1.01'],
        ['5.551115123125783e-17', '0.00'],
        ['-5e-324', '0.00'],
        ['9999.994', '9999.99'],
        ['-999.999', null],
        ['9999.995', null],
        ['1e300', null],
        ['nan', null],
      ],
      3,
    ],
    [
      "'DECIMAL(38,10)'",
      'DOUBLE',
      [
        ['1e-7', '0.0000001000'],
        ['1.5e20', '150000000000000000000.0000000000'],
      ],
      0,
    ],
    ["'DECIMAL(12,8)'", 'FLOAT', [['0.1', '0.10000000']], 0],
    ["'DECIMAL(4,4)'", 'DOUBLE', [['0.12345', '0.1235']], 0],
    [
      'BIGINT',
      'DOUBLE',
      [
        ['3.0000000000000004', '3'],
        ['-2.9999999999999996', '-3'],
        ['1e18', '1000000000000000000'],
        ['1.5', null],
      ],
      1,
    ],
    ["'DECIMAL(6,2)'", 'DECIMAL(6,3)', [['1.005', null]], 1],
  ])('is rounded to a declared %s, and an exact number is not: %s', async (type, from, cases, failed) => {
    const p = project()
    const sql = `FROM (VALUES ${cases.map(([text], at) => `(${at + 10}, '${text}'::${from})`)}) t(id, v)`
    if (source === 'Parquet') await duck(`COPY (${sql}) TO '${join(p.dir, 'a.parquet')}'`)
    const node = source === 'SQL' ? `sql: "${sql}"` : 'files: a.parquet'
    const { datasets } = await p.run(
      `source: { ${node} }\nconvert_type: { columns: [{ name: v, target_type: ${type} }] }`,
    )
    expect((await p.rows()).map(([, v]) => v?.replace(/^\./, '0.') ?? null)).toEqual(cases.map(([, stored]) => stored))
    expect(datasets[0].outcomes[0].failedValues.v ?? 0).toBe(failed)
  })
})

test('a float is not rounded to a type that was only inferred', async () => {
  const p = project()
  p.put('a.csv', 'id;valor\n1;1,50\n')
  await p.run("source: { files: 'a.*' }")
  await duck(`COPY (SELECT 2::BIGINT id, 0.125::DOUBLE valor) TO '${join(p.dir, 'b.parquet')}'`)
  await p.run('source: { files: [a.csv, b.parquet] }')
  expect((await p.rows()).map(([, valor]) => Number(valor))).toEqual([1.5, 0.125])
})
