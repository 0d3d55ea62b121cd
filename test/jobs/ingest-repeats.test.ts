// Files that repeat each other's rows stop the run, and files that only look alike do not.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ingest, runPipeline } from '../../dist/index.js'
import { yazlZip } from '../support/archives.js'
import { desk } from '../support/ingests.js'
import { lagoa } from '../support/workspace.js'

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at)
const dayOf = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10)
const csv = (header, rows) => `${header}\n${rows.map((row) => `${row.join(';')}\n`).join('')}`
const salesOn = (day) => range(0, 3).map((at) => [dayOf(day), `loja ${at}`, `${10 + ((day * 7 + at) % 90)},50`])
/** Three sales a day. */
const sales = (from, to) => csv('dia;loja;valor', range(from, to).flatMap(salesOn))
const noise = (seed) => (most) => {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0
  return Math.floor((seed / 2 ** 32) * most)
}

async function refusal(place, files, options = {}) {
  const paths = Object.entries(files).map(([name, content]) => place.file(name, content))
  return ingest(paths, { lakeDir: place.lakeDir, to: 'bronze/t', ...options }).then(
    () => expect.unreachable(),
    (error) => error,
  )
}
const count = async (place) => Number((await place.rows('SELECT count(*) FROM bronze_t'))[0][0])

test.each([
  ['an export that has grown', sales(0, 60), 93, 'same-name'],
  ['a part of it', sales(10, 20), 30, 'repeated-rows'],
  ['a period that starts on its last day', sales(30, 60), 3, 'repeated-rows'],
  ['its rows in another order', csv('dia;loja;valor', range(0, 31).flatMap(salesOn).reverse()), 93, 'same-name'],
  ['its rows, saved in another way', sales(0, 31).replaceAll(',', '.').replaceAll(';', ','), 93, 'same-name'],
  ['its rows with a few corrected', sales(0, 31).replaceAll('loja 2;1', 'loja 2;2'), undefined, 'same-name'],
  ['its rows with a new column', sales(0, 31).replaceAll('\n', ';x\n'), 93, 'same-name'],
  ['its rows and a word for an amount', `${sales(0, 31)}2024-02-01;loja 0;a confirmar\n`, 93, 'same-name'],
  ['its rows with a finer amount', `${sales(0, 31)}2024-02-01;loja 0;1,125\n`, 93, 'same-name'],
])('a file stops at %s', async (_, content, rows, code) => {
  const place = desk()
  await place.add({ 'janeiro.csv': sales(0, 31) })
  for (const dryRun of [true, false]) {
    expect(await refusal(place, { 'outro.csv': content }, { dryRun })).toMatchObject({
      ...{ code, id: 'ingest.repeated-rows' },
      params: { file: 'outro.csv', other: 'janeiro.csv', ...(rows && { rows }) },
    })
  }
  expect(await count(place)).toBe(93)
})

test.each([[undefined], [['loja']], [['dia']]])(
  'a year takes the place of its months, partitioned by %s',
  async (partitionBy) => {
    const place = desk()
    const months = Object.fromEntries(range(0, 12).map((at) => [`mes${at}.csv`, sales(at * 2, at * 2 + 2)]))
    expect((await refusal(place, { ...months, 'ano.csv': sales(0, 24) }, { partitionBy })).code).toBe('repeated-rows')
    await place.add({ ...months, 'antes.csv': sales(-2, 0) }, { partitionBy })
    const { kinds } = await place.add({ 'ano.csv': sales(0, 25) }, { sameName: 'replace' })
    expect(kinds).toContain('replaced-file')
    expect(await place.rows('SELECT _file, count(*)::int FROM bronze_t GROUP BY ALL ORDER BY ALL')).toEqual([
      ['ano.csv', 75],
      ['antes.csv', 6],
    ])
  },
)

test('a wide table of codes, large enough for threads, takes the place of the part that it repeats', async () => {
  const [place, below] = [desk(), noise(3)]
  const header = range(0, 160).map((at) => `c${at}`)
  const rows = range(0, 4000).map(() => header.map(() => `t${below(2 ** 32).toString(36)}`))
  await place.add({ 'parte.csv': csv(header.join(';'), rows.slice(0, 2500)) })
  const whole = { 'tudo.csv': csv(header.join(';'), rows) }
  expect(await refusal(place, whole)).toMatchObject({ id: 'ingest.repeated-rows', params: { rows: 2500 } })
  await place.add(whole, { sameName: 'replace' })
  expect(await place.rows('SELECT c0, c159 FROM bronze_t')).toEqual(rows.map((row) => [row[0], row[159]]))
})

test('a star leaves out _file, so that the rows of two files compare equal', async () => {
  const place = desk()
  await place.add({ 'a.csv': 'uf;v\nSP;1\nRJ;2\n', 'b.csv': 'uf;v\nSP;1\nMG;3\n' }, { sameName: 'add' })
  const [a, b] = ["WHERE _file = 'a.csv'", "WHERE _file = 'b.csv'"]
  const onlyInA = `FROM bronze_t ${a} EXCEPT FROM bronze_t ${b}`
  for (const [sql, row] of [
    [onlyInA, ['RJ', 2]],
    [`with c as (from t) select * from c ${a} intersect from (from c) ${b}`, ['SP', 1]],
    [`CREATE TABLE x AS ${onlyInA}; FROM x`, ['RJ', 2]],
    ['SELECT count(*) FROM (SELECT DISTINCT * FROM t) -- _file\nWHERE true', [3]],
    ['SELECT (SELECT count(*) FROM (SELECT DISTINCT * FROM t)), count(DISTINCT _file) FROM t', [3, 2]],
    [`SELECT\u00a0'é', _file, ação.* /* ) */ EXCLUDE v FROM t ação WHERE v = 3`, ['é', 'b.csv', 'MG']],
    [`WITH c AS (FROM t) SELECT count(*) FROM t ${a} AND v IN (SELECT v FROM c ${b})`, [1]],
    ['WITH c AS (FROM t), t AS (FROM c) SELECT _file, * FROM t WHERE v = 3', ['b.csv', 'MG', 3]],
    [`WITH c AS (FROM t ${a}) FROM (PIVOT t ON uf USING count(*)) WHERE v = 1`, [1, 0, 0, 2]],
    ['SELECT max(_file) FROM t; SELECT count(*) FROM (SUMMARIZE t)', [2]],
    [`SELECT COLUMNS('f|v') FROM t ${b} AND v = 3`, ['MG', 3]],
    [`SELECT _file, COLUMNS(c -> c LIKE '%f%') FROM t WHERE v = 3 AND COLUMNS('f') NOT LIKE '%csv'`, ['b.csv', 'MG']],
    ['SELECT _file, v FROM t WHERE v = 3 ORDER BY ALL', ['b.csv', 3]],
    [`FROM (FROM t ${b} ORDER BY ALL) WHERE v * 1 = 3`, ['MG', 3]],
    ['SELECT count(DISTINCT t), count(DISTINCT _file) FROM t', [3, 2]],
    ['CREATE TABLE t AS SELECT _file, * FROM bronze_t; FROM t WHERE v = 3', ['b.csv', 'MG', 3]],
  ])
    expect(await place.rows(sql), sql).toEqual([row])
  await expect(place.rows(`SELECT COLUMNS('(.+)') AS 'x_\\1' FROM t ${a}`)).rejects.toThrow('would also take _file')
  await expect(place.rows('SELECT x._file FROM t x NATURAL JOIN t y')).rejects.toThrow('USING')
  const sql = `CREATE TABLE x AS FROM t ${b}; FROM t ${a} EXCEPT FROM x`
  const pipeline = { version: 1, source: { sql }, lakehouse_writer: { dataset: 'novos' } }
  await runPipeline(place.file('p.yaml', JSON.stringify(pipeline)), { lakeDir: place.lakeDir })
  expect(await place.rows('FROM novos')).toEqual([['RJ', 2]])
})

test('an answer to replace never takes rows that the new file lacks', async () => {
  const place = desk()
  await place.add({ 'a.csv': sales(0, 31) })
  expect((await refusal(place, { 'b.csv': sales(2, 40) }, { sameName: 'replace' })).code).toBe('repeated-rows')
  expect(await count(place)).toBe(93)
})

const MONTHS = 'jan fev mar abr mai jun jul ago set out nov dez'.split(' ')
const yearOf = (at) => 2023 + Math.floor(at / 12)
test.each([
  ['ano;mes', (at) => [yearOf(at), (at % 12) + 1]],
  ['ano;mes', (at) => [yearOf(at), MONTHS[at % 12]]],
  ['competencia', (at) => [`${String((at % 12) + 1).padStart(2, '0')}/${yearOf(at)}`]],
  ['pedido', (at) => [at + 100]],
])('periods that overlap are found by %s, and neither replaces the other', async (header, periodOf) => {
  const place = desk()
  const months = (from, to) =>
    csv(
      `${header};uf;casos`,
      range(from, to).map((at) => [...periodOf(at), 'AC', at + 101]),
    )
  await place.add({ 'a.csv': months(0, 18) })
  for (const [from, rows] of [
    [2, 16],
    [15, 3],
  ]) {
    const error = await refusal(place, { 'b.csv': months(from, 30) }, { sameName: 'replace' })
    expect(error).toMatchObject({ code: 'repeated-rows', params: { rows } })
  }
})

test.each([
  ['the day of the export', 'dia;loja;valor;extraido_em', (rows) => rows.map((row) => [...row, dayOf(rows.length)])],
  ['their numbers', 'n;dia;loja;valor', (rows) => rows.toReversed().map((row, at) => [at + 1, ...row])],
])('rows that differ only in %s are repeats', async (_, header, dress) => {
  const place = desk()
  const upTo = (days) => csv(header, dress(range(0, days).flatMap(salesOn)))
  await place.add({ 'a.csv': upTo(10) })
  expect((await refusal(place, { 'b.csv': upTo(20) })).params.rows).toBe(30)
})

test('the rows that a replacement lacks are told before and after it', async () => {
  const place = desk()
  await place.add({ 'a.csv': sales(0, 10) })
  const files = { 'b.csv': sales(0, 20).replaceAll(/.*loja 2.*\n/g, '') }
  expect((await refusal(place, files)).message).toContain('b.csv lacks or changes 10 rows of a.csv')
  const { warnings, replacedRows } = await place.add(files, { sameName: 'replace' })
  expect(warnings.map(({ message }) => message).join()).toContain(
    'the 30 rows of a.csv gave way: b.csv lacks or changes 10',
  )
  expect(replacedRows).toBe(30)
})

test('the members of one zip are compared too', async () => {
  const zip = await yazlZip({ 'até março.csv': sales(0, 10), 'até abril.csv': sales(0, 20) })
  expect((await refusal(desk(), { 'z.zip': zip })).params).toMatchObject({ other: 'z.zip [até março.csv]', rows: 30 })
})

test('a few small counts of the same years, and a measure that is named like a stamp, are no repeats', async () => {
  await desk().add({
    'a.csv': 'ano;obitos\n2015;1\n',
    'b.csv': 'ano;obitos\n2015;1\n2017;1\n',
    'c.csv': 'ano;obitos\n2015;1\n2017;1\n2018;2\n',
  })
  const power = (first) =>
    csv(
      'dia;capacidade;geracao',
      range(0, 50).map((day) => [dayOf(day), 1000, first + day]),
    )
  const { outcomes } = await desk().add({ 'eolica.csv': power(100), 'solar.csv': power(101) })
  expect(outcomes.map(({ kind }) => kind)).toEqual(['converted', 'converted'])
})

test.each([[[12, 34, 56, 78, 91]], [[1, 2, 3, 1, 4]]])(
  'five years of counts that all recur are repeats: %s',
  async (counts) => {
    const years = csv(
      'ano;casos',
      counts.map((count, at) => [2015 + at, count]),
    )
    expect((await refusal(desk(), { 'a.csv': years, 'b.csv': `${years}2020;40\n` })).params.rows).toBe(5)
  },
)

test('other measures of the same places are no repeats', async () => {
  const place = desk()
  const towns = (measure, amountOf) =>
    csv(
      `cidade;ano;${measure}`,
      range(0, 50).map((at) => [`c${at}`, 2020, amountOf(at)]),
    )
  await place.add({ 'a.csv': towns('pib', (at) => at * 3), 'b.csv': towns('populacao', (at) => at * 7) })
  await place.add({ 'c.csv': towns('pib', () => '...') })
  expect(await count(place)).toBe(150)
})

test('a corrected file that now has the rows of another stops too', async () => {
  const place = desk()
  await place.add({ 'a.csv': sales(0, 10), 'b.csv': sales(10, 20) })
  expect((await refusal(place, { 'b.csv': sales(0, 20) })).params).toMatchObject({ other: 'a.csv', rows: 30 })
})

test('a list for each month is asked about once', async () => {
  const place = desk()
  const staff = (from) =>
    csv(
      'nome;cargo',
      range(from, from + 40).map((at) => [`pessoa ${at}`, `cargo ${at % 5}`]),
    )
  await place.add({ 'jan.csv': staff(0) })
  await refusal(place, { 'fev.csv': staff(1) })
  await place.add({ 'fev.csv': staff(1) }, { sameName: 'add' })
  await place.add({ 'mar.csv': staff(2) })
  expect(await count(place)).toBe(120)
})

test.each([
  [
    'a few coded columns',
    (next) =>
      csv(
        'sexo;idade',
        range(0, 5000).map(() => ['MF'[next(2)], next(90)]),
      ),
  ],
  [
    'counts of the same towns',
    (next) =>
      csv(
        'cidade;obitos',
        range(0, 300).map((at) => [`c${at}`, next(2) * next(9)]),
      ),
  ],
  [
    'the same dry days',
    (next) =>
      csv(
        'dia;chuva',
        range(0, 365).map((day) => [dayOf(day), next(15) ? 0 : next(40)]),
      ),
  ],
])('files that share %s by chance are all taken', async (_, make) => {
  const place = desk()
  const files = range(1, 13).map((at) => [`f${at}.csv`, make(noise(at))])
  await place.add(Object.fromEntries(files.slice(0, 2)))
  const { outcomes } = await place.add(Object.fromEntries(files.slice(2)))
  expect(outcomes.map(({ kind }) => kind)).toEqual(Array(10).fill('converted'))
})

test('large files are compared by a sample, and the count is said to be an estimate', async () => {
  const place = desk()
  const orders = (from, to) =>
    csv(
      'pedido;valor',
      range(from, to).map((at) => [at, at % 997]),
    )
  await place.add({ 'a.csv': orders(0, 300_000) })
  const { params, message } = await refusal(place, { 'b.csv': orders(0, 400_000) })
  expect(message).toContain('have about')
  expect(params.rows).toBeGreaterThan(290_000)
})

test('the command names both files and the choices', () => {
  const { dir, file } = desk()
  file('vendas.csv', sales(0, 31))
  file('vendas (1).csv', sales(0, 45))
  const run = (...args) => lagoa(['ingest', ...args, '--to', 'bronze/t', '--lake', 'lake'], { cwd: dir })
  expect(run('vendas.csv').status).toBe(0)
  const { status, stderr } = run('vendas (1).csv')
  expect(status).toBe(1)
  expect(stderr).toMatch(
    /vendas \(1\).csv and vendas.csv have 93 rows in common.*has all the rows.*--same-name replace.*--same-name add/s,
  )
})

const pipelineOf = (place, rest) => {
  const path = place.file('t.yaml', `version: 1\nsource:\n  files: in/*.csv\n${rest}`)
  return (options = {}) => runPipeline(path, { lakeDir: place.lakeDir, ...options })
}

test('a rule that rejects the repeats lets periods overlap', async () => {
  const place = desk()
  const run = pipelineOf(
    place,
    'quality_gate:\n  rules:\n    - { rule: unique, columns: [dia, loja], action: reject }\nlakehouse_writer: { dataset: t }\n',
  )
  place.file('in/a.csv', sales(0, 31))
  await run()
  place.file('in/b.csv', sales(20, 40))
  await run()
  expect(await count(place)).toBe(120)
})

test.each([
  'lakehouse_writer: { dataset: t, mode: replace }',
  'delta_writer: { table: t, mode: append }',
  'delta_writer: { table: t, mode: append, partition_by: loja }',
  'delta_writer: { table: t, mode: overwrite }',
])('a pipeline with %s asks once', async (writer) => {
  const place = desk()
  const run = pipelineOf(place, `${writer}\n`)
  place.file('in/a.csv', sales(0, 10))
  place.file('in/b.csv', sales(10, 20))
  await run()
  place.file('in/c.csv', sales(15, 30))
  await expect(run()).rejects.toMatchObject({ code: 'repeated-rows', params: { rows: 15 } })
  expect(await count(place)).toBe(60)
  await run({ sameName: 'add' })
  place.file('in/d.csv', sales(25, 35))
  await run()
  expect(await count(place)).toBe(135)
})

test('under a Delta append, rows that differ only in their partition are no repeats, and those of a file that is gone are', async () => {
  const place = desk()
  const run = pipelineOf(place, 'delta_writer: { table: t, mode: append, partition_by: mes }\n')
  const staff = (month, from = 0) =>
    csv(
      'mes;nome',
      range(from, 20).map((at) => [month, `pessoa ${at}`]),
    )
  for (const month of [9, 10]) {
    place.file(`in/${month}.csv`, staff(month))
    await run()
  }
  rmSync(join(place.dir, 'in/9.csv'))
  place.file('in/parte.csv', staff(9, 15))
  await expect(run()).rejects.toThrow('and an earlier run have 5 rows')
})

test('under a Delta append, a year replaces the months that have left the source', async () => {
  const place = desk()
  const run = pipelineOf(place, 'delta_writer: { table: t, mode: append }\n')
  const months = range(0, 3).map((at) => place.file(`in/${at}.csv`, sales(at * 10, at * 10 + 10)))
  await run()
  place.file('in/ano.csv', sales(0, 35))
  await expect(run({ sameName: 'replace' })).rejects.toMatchObject({ code: 'repeated-rows' })
  for (const month of months) rmSync(month)
  await run({ sameName: 'replace' })
  await run()
  expect(await count(place)).toBe(105)
})

const output = (plus, { years = [2022, 2023], states = ['SP', 'RJ', 'MG'], header = 'ano;uf;pib' } = {}) =>
  csv(
    header,
    years.flatMap((year) => states.map((state, at) => [year, state, plus + year + 37 * at])),
  )

test.each(['pib (1).csv', 'pib_corrigido.csv', 'PIB v2.csv'])(
  '%s, with every amount revised, stops the run',
  async (name) => {
    const place = desk()
    await place.add({ 'pib.csv': output(0) })
    expect(await refusal(place, { [name]: output(500) })).toMatchObject({
      code: 'same-name',
      id: 'ingest.revised-rows',
    })
    await place.add({ [name]: output(500) }, { sameName: 'replace' })
    expect(await place.rows('SELECT count(*)::int, min(pib)::int FROM bronze_t')).toEqual([[6, 2522]])
  },
)

test.each([
  ['other years', { years: [2020, 2021] }],
  ['other states', { states: ['AC', 'PA', 'RS'] }],
  ['another variable', { header: 'ano;uf;populacao' }],
])('a second download of %s is added', async (_, other) => {
  const place = desk()
  await place.add({ 'tabela.csv': output(0), 'tabela (1).csv': output(500, other) })
  expect(await count(place)).toBe(12)
})

test('a second download of microdata, with some rows alike by chance, is added', async () => {
  const [place, next] = [desk(), noise(1)]
  const deaths = () =>
    csv(
      'ano;sexo;idade;causa',
      range(0, 300).map(() => [2023, 'MF'[next(2)], next(90), 'ABC'[next(3)]]),
    )
  await place.add({ 'export.csv': deaths(), 'export (1).csv': deaths() })
  expect(await count(place)).toBe(600)
})

test('a revised download beside its original stops a Delta append', async () => {
  const place = desk()
  const run = pipelineOf(place, 'delta_writer: { table: t, mode: append }')
  place.file('in/pib.csv', output(0))
  await run()
  place.file('in/pib (1).csv', output(500))
  await expect(run()).rejects.toMatchObject({ id: 'ingest.revised-rows' })
  await run({ sameName: 'add' })
  expect(await count(place)).toBe(12)
})
