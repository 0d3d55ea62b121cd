// The CNPJ's ready views and `lagoa cnpj`, over generated files.

import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { computeIndicator, findCompany, runPipeline, tabulate } from '../../dist/index.js'
import { COMPANIES, CROSSWALK, cnpjMonth } from '../support/economy.js'
import { lakeOf, MUNICIPALITIES, rowsOf } from '../support/health.js'
import { runPython, testWith } from '../support/outside.js'
import { lagoa, put, tempDir } from '../support/workspace.js'

const root = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const PLACES = { 'municipios.json': MUNICIPALITIES, 'municipios.csv': CROSSWALK }

let lake = null
beforeAll(async () => {
  // The register really has a few companies twice.
  const twice = { empresas: [...COMPANIES, ['00000000', '', '0000', '00', '0,00', '', '']] }
  lake = await lakeOf(
    { ...PLACES, ...cnpjMonth('2025-10', 10, twice), ...cnpjMonth('2025-11'), ...cnpjMonth('2025-12', 1) },
    root,
  )
})
const run = (...args) => lagoa([...args, '--lake', lake.lakeDir])

test('the views have the latest whole month, joined and labelled, and say that a later one is arriving', async () => {
  const notices = []
  const sql = `SELECT mes, cnpj, razao_social, municipio, uf, situacao_cadastral, cnae_descricao, cnae_secao, porte, mei FROM br.estabelecimentos ORDER BY cnpj`
  expect(await rowsOf(sql, { ...lake, onNotice: ({ id }) => notices.push(id) })).toEqual([
    [11, '00000000000191', 'BANCO GERADO SA', 'Brasília', 'DF', 'Ativa', 'Bancos múltiplos', 'K', 'Demais', false],
    [11, '00000000002640', 'BANCO GERADO SA', 'Rio Branco', 'AC', 'Ativa', 'Bancos múltiplos', 'K', 'Demais', false],
    [
      11,
      '11222333000181',
      'COMERCIANTE GERADO ***',
      'Rio Branco',
      'AC',
      'Ativa',
      'Programas sob encomenda',
      'J',
      'Microempresa',
      true,
    ],
    [
      11,
      '12ABC34501DE35',
      'PADARIA GERADA LTDA',
      null,
      'EX',
      'Baixada',
      'Não informada',
      null,
      'Empresa de pequeno porte',
      false,
    ],
  ])
  expect(notices).toEqual(['view.earlier-month'])
  expect(
    await rowsOf('SELECT cnpj, municipio, natureza_juridica, capital_social FROM br.empresas ORDER BY 1 LIMIT 1', lake),
  ).toEqual([['00000000000191', 'Brasília', 'Sociedade de economia mista', '1000.50']])
  expect(
    await rowsOf('SELECT cnpj_cpf_socio, qualificacao_socio, razao_social, uf FROM br.socios ORDER BY 1', lake),
  ).toEqual([
    ['***123456**', 'Diretor', 'BANCO GERADO SA', 'DF'],
    ['***456789**', 'Diretor', 'BANCO GERADO SA', 'DF'],
  ])
})

test('no join adds a row, though a company is there twice', async () => {
  const sql =
    'SELECT mes, count(*), count(razao_social), count(cnae_descricao) FROM br.estabelecimentos_historico GROUP BY ALL ORDER BY ALL'
  expect(await rowsOf(sql, lake)).toEqual([10, 11, 12].map((month) => [month, 4, 4, 4]))
})

const JOINED = 'FROM rfb_cnpj_estabelecimentos e JOIN rfb_cnpj_cnaes c ON c.codigo = e.cnae_fiscal_principal'
test.each([
  'SELECT count(*) FROM rfb_cnpj_estabelecimentos',
  'SELECT count(*) FROM estabelecimentos WHERE ano = 2025',
  `SELECT e.cnpj_basico ${JOINED}`,
  `SELECT count(*) ${JOINED} WHERE e.mes = '11'`,
  'CREATE TABLE t AS SELECT sum(capital_social) FROM rfb_cnpj_empresas; FROM t',
  'CREATE TABLE t (n int); INSERT INTO t (n) SELECT count(*) FROM rfb_cnpj_empresas; FROM t',
  'SELECT count(*) FROM br.estabelecimentos_historico',
  'SELECT count(*) FROM br.estabelecimentos_historico JOIN br.empresas_historico USING (cnpj_basico, ano, mes)',
  'PIVOT rfb_cnpj_estabelecimentos ON uf USING count(*) GROUP BY situacao_cadastral',
])('%s is refused, with the view to use', async (sql) => {
  await expect(rowsOf(sql, lake)).rejects.toMatchObject({
    id: 'view.several-periods',
    hint: expect.stringMatching(/br\.e/),
  })
})

test.each([
  ["SELECT count(*) FROM rfb_cnpj_estabelecimentos WHERE mes = '11'", [[4]]],
  [`SELECT count(*) ${JOINED} AND c.mes = e.mes WHERE e.mes = '11'`, [[4]]],
  ['WITH t AS (FROM rfb_cnpj_simples) SELECT count(*) FROM t GROUP BY ano, mes', [[1], [1], [1]]],
  ['SELECT count(*) FROM br.estabelecimentos_historico WHERE mes = 11', [[4]]],
  ['SELECT cnpj_basico FROM rfb_cnpj_simples LIMIT 1', [['11222333']]],
])('%s names its period, or adds nothing up', async (sql, rows) => {
  const notices = []
  expect([await rowsOf(sql, { ...lake, onNotice: (notice) => notices.push(notice) }), notices]).toEqual([rows, []])
})

test('a query that names several months and adds them up is told so', () => {
  const { stdout, stderr } = run(
    'query',
    'SELECT count(*) FROM rfb_cnpj_simples WHERE mes IN (10, 11)',
    '--format',
    'csv',
  )
  expect([stdout, stderr]).toEqual([expect.stringContaining('2'), expect.stringContaining('adds up several periods')])
})

test('a table and a pipeline do not add months up either', async () => {
  await expect(tabulate('rfb-cnpj/estabelecimentos', { ...lake, rows: 'uf' })).rejects.toMatchObject({
    id: 'tab.mixed-periods',
  })
  const file = put(
    tempDir(),
    'p.yaml',
    'version: 1\nsource: { sql: "SELECT count(*) AS n FROM rfb_cnpj_socios" }\nlakehouse_writer: { dataset: t }\n',
  )
  await expect(runPipeline(file, lake)).rejects.toMatchObject({ id: 'view.several-periods' })
})

test('active companies are head offices', async () => {
  const { rows } = await computeIndicator('empresas-ativas', { ...lake, by: 'municipio,cnae_secao' })
  expect(rows).toMatchObject([
    { municipio: 'Brasília', municipio_codigo: '5300108', cnae_secao: 'K', valor: 1, denominador: null },
    { municipio: 'Rio Branco', municipio_codigo: '1200401', cnae_secao: 'J', valor: 1 },
  ])
  await expect(computeIndicator('empresas-ativas', { ...lake, where: ['mes=10'] })).rejects.toMatchObject({
    id: 'indicator.no-period',
  })
  expect(JSON.parse(run('indicator', 'empresas-ativas', '--by', 'municipio,cnae_secao', '--json').stdout)).toEqual(rows)
  expect((await computeIndicator('empresas-ativas', lake)).rows).toMatchObject([{ valor: 2 }])
  const sql = run('indicator', 'empresas-ativas', '--sql').stdout
  expect(JSON.parse(run('query', sql, '--json').stdout)).toMatchObject([{ valor: 2 }])
})

test.each([
  ...[
    '00.000.000/0001-91',
    '00000000002640',
    '191',
    '0/0026-40',
    '00.000.000',
    'CNPJ: 00 000 000 0001 91',
    '00000000/0001',
  ].map((each) => [each, '00000000']),
  ['12.abc.345/01de-35', '12ABC345'],
])('%s finds the company %s', async (number, basic) => {
  expect((await findCompany(number, lake)).empresa).toHaveProperty(
    'razao_social',
    COMPANIES.find(([each]) => each === basic)[1],
  )
})

test('lagoa cnpj shows branches and partners, and tells a mistyped number from an absent one', () => {
  expect(run('cnpj', '00.000.000/0001-91').stdout).toMatch(
    /BANCO GERADO SA[\s\S]*2 establishments[\s\S]*00\.000\.000\/0026-40 +Filial[\s\S]*2 partners[\s\S]*SOCIO UM/,
  )
  expect(run('cnpj', '00.000.000/0026-40').stdout).toMatch(/^municipio +Rio Branco/m)
  expect(run('cnpj', '00.000.000/0002-72').stderr).toContain('not its establishment')
  expect(run('cnpj', '00.000.000/0001-92')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('check digits'),
  })
  expect(run('cnpj', '99999999')).toMatchObject({ status: 1, stderr: expect.stringContaining('no company') })
})

test('a lake with only part of a month says so wherever it answers', async () => {
  const partial = await lakeOf({ ...PLACES, ...cnpjMonth('2025-12', 3) })
  const pipeline = put(
    tempDir(),
    'p.yaml',
    'version: 1\nsource: { sql: "SELECT cnpj FROM br.estabelecimentos" }\nlakehouse_writer: { dataset: t }\n',
  )
  for (const args of [
    ['query', 'SELECT count(*) FROM br.estabelecimentos'],
    ['query', 'SELECT count(*) FROM rfb_cnpj_estabelecimentos'],
    ['tab', 'br.estabelecimentos', '--rows', 'uf'],
    ['indicator', 'empresas-ativas'],
    ['describe', 'br.estabelecimentos'],
    ['cnpj', '191'],
    ['run', pipeline],
  ]) {
    const { status, stdout, stderr } = lagoa([...args, '--lake', partial.lakeDir])
    expect([status, stdout + stderr], args[0]).toEqual([
      0,
      expect.stringContaining('3 of the 10 parts of rfb-cnpj/estabelecimentos'),
    ])
  }
})

testWith('python')('a Bloom filter finds every company, and spares the row groups of the others', async () => {
  const numbers = Array.from({ length: 6000 }, (_, at) => String((at * 48271) % 9999991).padStart(5 + (at % 11), '0'))
  const partner = (basic) => [basic, '2', 'SOCIO', '', '10', '', '', '', '', '00', '5']
  // Repeated values go into a dictionary, and distinct ones do not.
  const tables = {
    socios: numbers.map((_, at) => partner(numbers[at % 50])),
    simples: [...numbers, ''].map((basic) => [basic, 'S', '', '', 'N', '', '']),
  }
  const { lakeDir } = await lakeOf(cnpjMonth('2025-12', 1, tables))
  const program = `
import sys, json, glob, duckdb, pyarrow.parquet as pq
def excluded(table, values):
    path = glob.glob(f'{sys.argv[1]}/rfb-cnpj/{table}/*/*/*.parquet')[0]
    assert pq.read_table(path, partitioning=None).num_rows >= 6000
    return sum(duckdb.execute("SELECT bloom_filter_excludes FROM parquet_bloom_probe(?, 'cnpj_basico', ?)", [path, value]).fetchone()[0] for value in values)
present = json.loads(sys.argv[2])
print(json.dumps([excluded(table, values) for table in ['socios', 'simples'] for values in [present, ['X' + each for each in present]]]))`
  const [socios, otherSocios, simples, otherSimples] = runPython(program, lakeDir, JSON.stringify(numbers.slice(0, 50)))
  expect([socios, simples, otherSocios > 45, otherSimples > 45]).toEqual([0, 0, true, true])
})
