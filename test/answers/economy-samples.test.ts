// Real files of the economic sources and their reference tables.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { afterAll, expect } from 'vitest'
import { buildLake, computeIndicator, runPipeline, tabulate } from '../../dist/index.js'
import { lakeOf, rowsOf } from '../support/health.js'
import { runPython, samples, testWith } from '../support/outside.js'
import { zipOf } from '../support/sources.js'
import { filesUnder, lagoa, put, tempDir } from '../support/workspace.js'

const test = testWith('samples')
const root = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const read = (path) => readFileSync(join(samples, path))

async function build() {
  const references = filesUnder(samples).filter((path) =>
    /^reference.(ibge.(CNAE|localidades)|mte.cbo|rfb|tse|comex|pnadc.(old|deflator))/.test(path),
  )
  const documents = ['input_PNADC_trimestral.txt', 'dicionario_PNADC_microdados_trimestral.xls'].map((name) => [
    name,
    read(`reference/pnadc/${name}`),
  ])
  const lake = await lakeOf(
    {
      ...Object.fromEntries(references.map((path) => [basename(path), read(path)])),
      'Dicionario_e_input_20221031.zip': zipOf(Object.fromEntries(documents)),
      'malha-municipios.geojson': read('reference/ibge/malha-br-municipios.rebuilt.geojson'),
      'malha-uf.geojson': read('reference/ibge/malha-br-uf.rebuilt.geojson'),
    },
    root,
  )
  const sources = ['bcb-sgs', 'comex', 'pdet', 'rfb-cnpj', 'sidra']
  expect((await buildLake({ ...lake, inputDir: join(samples, 'raw'), sources, allowSleep: true })).ok).toBe(true)
  return lake
}
let building = null
function lake() {
  building ??= build()
  return building
}
const rows = async (sql) => rowsOf(sql, await lake())

for (const [codes, own, exceptions] of [
  ['SELECT codigo FROM rfb_cnpj_municipios', 'codigo_receita', ['1182', '9707']],
  ['SELECT cd_municipio_tse FROM tse_municipios_ibge', 'codigo_tse', ['73709']],
  ['SELECT co_mun_geo FROM comex_auxiliary_tables_uf_mun', 'codigo_comex', ['9300000', '9999999']],
  ['SELECT municipio FROM pdet_caged_2020_exc', 'codigo_ibge6', ['999999']],
]) {
  test(`${codes} is in br.municipios, but for the known exceptions`, async () => {
    expect((await rows(`${codes} EXCEPT SELECT ${own} FROM br.municipios ORDER BY 1`)).flat()).toEqual(exceptions)
  })
}

test('a view has the rows of its dataset, whatever it joins', async () => {
  const joined = {
    'br.estabelecimentos rfb_cnpj_estabelecimentos': 'municipio, cnae_descricao, cnae_classe_descricao, razao_social',
    'br.empresas rfb_cnpj_empresas': 'cnpj, municipio, cnae_secao_descricao',
    'br.caged pdet_caged_2020_exc': 'municipio, cnae_descricao, cnae_divisao_descricao, cbo_descricao',
    'br.exportacoes comex_exp': 'pais, produto',
    'br.municipios ibge_municipios': 'codigo_receita, codigo_tse',
    'br.pnadc ibge_pnadc': 'rendimento_real',
  }
  for (const [names, columns] of Object.entries(joined)) {
    const [view, dataset] = names.split(' ')
    expect(await rows(`SELECT count([${columns}]) FROM ${view}`), view).toEqual(
      await rows(`SELECT count(*) FROM ${dataset}`),
    )
  }
  expect(await rows('SELECT classe FROM ibge_cnae WHERE subclasse IS NULL')).toEqual([['47903'], ['70107']])
  expect(await rows('SELECT sum(saldo) FROM br.caged')).toEqual([[100]])
  const levels =
    'count(DISTINCT cnae_secao_descricao), count(DISTINCT cnae_divisao), count(DISTINCT cnae_grupo), count(DISTINCT cnae_classe), count(*)'
  expect(await rows(`SELECT ${levels}, count(DISTINCT cnae_secao || cnae_secao_descricao) FROM br.cnae`)).toEqual([
    [21, 87, 283, 671, 1332, 21],
  ])
  expect(await rows('SELECT count(*) FROM ibge_cnae JOIN br.cnae ON cnae = subclasse AND cnae_secao = secao')).toEqual([
    [1332],
  ])
})

test('R$ 1,000 of January 2024 is R$ 1,043.93 in December, and an absent month is an error', async () => {
  const sql =
    "SELECT round(deflacionar(1000, DATE '2024-01-15', '2024-12'), 2), round(deflacionar(100, '12/2023', 202406), 4), deflacionar(1, NULL, '2024-12')"
  expect(await rows(sql)).toEqual([[1043.93, 102.4839, null]])
  await expect(rows("SELECT deflacionar(1, '2024-01', '2026-01')")).rejects.toMatchObject({
    hint: expect.stringContaining('lagoa bcb-sgs pipeline 433'),
  })
  await expect(rows("SELECT deflacionar(1, '1990-01', '2024-01')")).rejects.toMatchObject({ id: 'query.before-real' })
  await expect(rowsOf(sql, { lakeDir: tempDir() })).rejects.toMatchObject({
    hint: expect.stringContaining('lagoa bcb-sgs pipeline 433'),
  })
})

const SURVEY = `
import sys, re, json, xlrd
folder = sys.argv[1] + '/reference/pnadc/'
layout = {n: (int(s) - 1, int(w)) for s, n, w in re.findall(r'@(\\d+)\\s+(\\w+)\\s+\\$?(\\d+)\\.', open(folder + 'old-layout/input_2017.txt', encoding='latin1').read())}
people = [{n: l[s:s + w].strip() for n, (s, w) in layout.items()} for l in open(folder + 'old-layout/PNADC_042017.txt')]
sheet = xlrd.open_workbook(folder + 'deflator_PNADC_2025_trimestral_070809.xls', logfile=sys.stderr).sheet_by_index(0)
factors = {str(r[2]): r[3] for r in map(sheet.row_values, range(1, sheet.nrows)) if str(r[0])[:4] == '2017' and r[1] == '10-11-12'}
weight = lambda some: sum(float(p['V1028']) for p in some)
earning = [p for p in people if p['VD4002'] == '1' and p['VD4019'].isdigit()]
print(json.dumps([
  100 * weight(p for p in people if p['VD4002'] == '2') / weight(p for p in people if p['VD4001'] == '1'),
  sum(float(p['V1028']) * int(p['VD4019']) * factors[p['UF']] for p in earning) / weight(earning),
  weight(p for p in people if p['V2010'] == '4'),
]))`

testWith('samples', 'excel')("the PNAD's weighted results equal Python's, with the dictionary's labels", async () => {
  const value = async (name) => (await computeIndicator(name, await lake())).rows[0].valor
  const { total } = await tabulate('br.pnadc', { ...(await lake()), where: ['v2010=Parda'] })
  expect([await value('desocupacao'), await value('rendimento-medio'), total[0]]).toEqual(
    runPython(SURVEY, samples).map((each) => expect.closeTo(each, 6)),
  )
})

testWith(
  'samples',
  'ogrinfo',
  'geopandas',
)('maps leave the lake as maps', async () => {
  const [{ lakeDir }, dir] = [await lake(), tempDir()]
  const exported = (name, ...args) => {
    const { status, stderr } = lagoa([...args, '--lake', lakeDir, '--out', join(dir, name)])
    expect(status, stderr).toBe(0)
    return join(dir, name)
  }
  const info = (path, ...args) => execFileSync('ogrinfo', ['-al', ...args, path], { encoding: 'utf8' })
  expect(
    info(
      exported('jobs.geojson', 'tab', 'br.caged', '--rows', 'municipio'),
      '-geom=summary',
      '-where',
      "municipio = 'Belém' AND municipio_codigo = '1501402'",
    ),
  ).toMatch(/saldo \(Integer\) = -?\d+\s+(MULTI)?POLYGON/)
  expect(info(exported('sexes.geojson', 'tab', 'br.caged', '--rows', 'municipio sexo'), '-so')).toContain(
    'municipio_codigo',
  )
  expect(info(exported('rate.geojson', 'indicator', 'desocupacao', '--by', 'uf'), '-so')).toMatch(
    /Feature Count: 27\nExtent: \(-7[34]\.[\s\S]*valor: Real/,
  )

  const sql = "SELECT uf, geom_wkb FROM br.malha_ufs WHERE uf = 'DF'"
  await runPipeline(
    put(dir, 'map.yaml', `version: 1\nsource: { sql: "${sql}" }\nlakehouse_writer: { dataset: df }\n`),
    { lakeDir },
  )
  const stored = filesUnder(lakeDir).find((path) => /df.*\.parquet$/.test(path) && !path.startsWith('_'))
  const program =
    'import sys, json, geopandas\nprint(json.dumps([[round(x) for x in geopandas.read_parquet(p).total_bounds] for p in sys.argv[1:]]))'
  expect(runPython(program, exported('df.parquet', 'query', sql), join(lakeDir, stored))).toEqual(
    Array(2).fill([-48, -16, -47, -16]),
  )
  expect(lagoa(['query', 'SELECT 1', '--lake', lakeDir, '--out', join(dir, 'none.geojson')]).stderr).toContain(
    'no geometry',
  )
})

test('figures of different things, and rates of change, are not added up', async () => {
  const tab = async (name, measure, more = {}) => tabulate(name, { ...(await lake()), measure, ...more })
  await expect(tab('br.ipca', 'variacao')).rejects.toMatchObject({ id: 'tab.compounded' })
  await expect(tab('br.series', 'valor')).rejects.toMatchObject({ id: 'tab.mixed-figures' })
  await expect(tab('sidra/6588', 'valor')).rejects.toMatchObject({ id: 'tab.mixed-figures' })
  expect((await tab('sidra/6588', 'valor', { rows: 'variavel,classificacao_1' })).total).toEqual([null])
  expect((await tab('br.series', 'media(valor)', { rows: 'nome' })).total).toEqual([null])
  const series = await tab('br.series', 'valor', { rows: 'data', columns: 'nome' })
  expect(series.rows.every((row) => row.includes(null))).toBe(true)
  await expect(tab('bcb-sgs/433', 'valor')).rejects.toMatchObject({ id: 'tab.no-sum' })
  expect((await tab('br.series', 'valor', { rows: 'mes', where: ['serie=433'] })).total).toEqual([null])
  await expect(tab('comex/exp', 'qt_estat')).rejects.toMatchObject({ id: 'tab.mixed-units' })
  expect((await tab('br.exportacoes', ['qt_estat', 'vl_fob'], { rows: 'ncm' })).total).toEqual([null, 92_902_817])
})

test('a lookup table chooses and divides the rows of a sum', async () => {
  const [codes, oils] = ['comex_auxiliary_tables_ncm n', "no_ncm_por LIKE 'Óleo de soja%'"]
  const sum = 'SELECT sum(qt_estat) FROM comex_exp e'
  const expected = await rows(`${sum} WHERE co_ncm IN ('15071000', '15079011', '15079019')`)
  for (const sql of [
    `${sum} JOIN ${codes} USING (co_ncm) WHERE ${oils}`,
    `${sum} WHERE EXISTS (FROM ${codes} WHERE n.co_ncm = e.co_ncm AND ${oils})`,
    `WITH l AS (FROM ${codes} WHERE ${oils}) ${sum}, l WHERE l.co_ncm = e.co_ncm`,
    `SELECT sum(v) FROM (SELECT no_ncm_por, sum(qt_estat) v FROM comex_exp LEFT JOIN ${codes} USING (co_ncm) GROUP BY 1) WHERE ${oils}`,
  ])
    expect(await rows(sql), sql).toEqual(expected)
  for (const sql of [
    `${sum} JOIN ${codes} USING (co_ncm) WHERE no_ncm_por <> ''`,
    `${sum} LEFT JOIN ${codes} ON n.co_ncm = e.co_ncm AND ${oils} AND sg_uf_ncm = 'MS'`,
    `${sum} ANTI JOIN ${codes} ON n.co_ncm = e.co_ncm AND ${oils}`,
  ])
    await expect(rows(sql), sql).rejects.toMatchObject({ id: 'sql.mixed' })
})

test('accounts, networks and units of real files are kept apart', async () => {
  const paths = ['raw/cvm/cia-dfp/dfp_cia_aberta_DRE_con_2022.csv', 'exports/divulgacao_regioes_ufs_ideb_2023.xlsx']
  const own = await lakeOf({
    ...Object.fromEntries(paths.map((path) => [basename(path), read(path)])),
    'ultimas-4-semanas-diesel-gnv.csv': read('raw/anp/shpc-ultimas-4-semanas/shpc-4s-diesel-gnv.csv'),
    'serie_historica_fev22.xlsx': read('more-raw/rtn/rtn@20220331T000000.xlsx'),
  })
  const tab = (name, measure, where, rows) => tabulate(name, { ...own, measure, where, rows })
  const advice = (...asked) => tab(...asked).catch(({ hintMessage: { id, params } }) => `${id} ${params.name}`)
  expect(await advice('rtn/tabela-1-1', 'value', ['year=2021'], 'account_name')).toBe('tab.show-or-choose account')
  expect(await advice('rtn/tabela-1-1', 'value', ['account=1.1,1.2'])).toBe('tab.show-or-replace account')
  expect(await tab('rtn/tabela-1-1', 'value', ['year=2021', 'account=1'])).toMatchObject({
    total: [1_932_649_679_623],
    warnings: [],
  })
  const revenue = { ...own, measure: 'value', rows: 'year', where: ['account=1', 'year=2021-2022'] }
  expect((await tabulate('rtn/tabela-1-1', revenue)).warnings).toEqual(['With only some months of the year: 2022'])
  const byMonth = await tabulate('rtn/tabela-1-1', { ...revenue, columns: 'month' })
  expect(byMonth.rows[1]).toEqual([2022, 236_349_885_137, 165_092_380_308, ...Array(10).fill(null)])
  expect((await tab('rtn/tabela-1-1', 'value', ['account=1', 'month=1-2'], 'year')).warnings).toEqual([])
  expect((await tab('rtn/tabela-1-1', 'value', ['year=2021'], 'account')).total).toEqual([null])
  await expect(tab('rtn/tabela-2-1-a', 'value', ['account=1'])).rejects.toMatchObject({ params: { name: 'year' } })
  expect(await advice('cvm/cia-dfp-dre-con', 'vl_conta', ['cd_conta=3.01'], 'denom_cia')).toBe(
    'tab.show-apart escala_moeda',
  )
  const sales = ['escala_moeda=MIL', 'cd_conta=3.01', 'ordem_exerc=ÚLTIMO']
  expect((await tab('cvm/cia-dfp-dre-con', 'vl_conta', sales)).total).toEqual(['266226605.0000000000'])
  const byClosing = (measure) =>
    tabulate('cvm/cia-dfp-dre-con', { ...own, measure, where: sales, rows: 'denom_cia', columns: 'dt_fim_exerc' })
  expect((await byClosing('vl_conta')).rows[0]).toContain(null)
  expect((await byClosing()).rows[0]).toContain(0)
  // Its code is 3.09 in a bank and 3.11 elsewhere, and the companies are at different versions.
  const profit = ['ds_conta=Lucro/Prejuízo Consolidado do Período', 'escala_moeda=MIL', 'ordem_exerc=ÚLTIMO']
  expect((await tab('cvm/cia-dfp-dre-con', 'vl_conta', profit)).total).not.toEqual([null])
  const ideb = ['inep/ideb-regioes-ufs-anos-iniciais', 'media(vl_observado)']
  expect(await advice(...ideb, ['ano=2023'])).toBe('tab.show-or-choose rede')
  const { hintMessage } = await tab(...ideb, ['ano=2023', 'rede=Total']).catch((error) => error)
  const states = ['ano=2023', 'rede=Total', hintMessage.params.example.replaceAll("'", '')]
  expect((await tab(...ideb, states)).total).toEqual([expect.closeTo(5.85, 2)])
  expect(await advice('anp/shpc-4s-diesel-gnv', 'media(valor_de_venda)', [], 'estado_sigla')).toBe(
    'tab.show-or-choose produto',
  )
  expect((await tab('anp/shpc-4s-diesel-gnv', 'media(valor_de_venda)', [], 'produto')).total).toEqual([null])
  expect((await tab('cvm/cia-dfp-dre-con', undefined, ['cd_cvm=24406', 'cnpj_cia=00416968000101'])).total).toEqual([76])

  const year = 'FROM rtn_tabela_1_1 WHERE year = 2021'
  const named = `WITH t AS (SELECT account_name AS a, sum(value) AS v ${year} GROUP BY ALL)`
  const income = "FROM cvm_cia_dfp_dre_con WHERE cd_conta = '3.01' AND ordem_exerc = 'ÚLTIMO'"
  const joined = (how, account, on = '') =>
    `SELECT sum(value) FROM (${year}) r ${how} JOIN (VALUES ('1.1', 2000), ('${account}', 2000)) l(account, ${on ? 'year' : 'y'}) ${on}`
  for (const [sql, outcome] of [
    ...[
      ['NATURAL'],
      ['ASOF', 'USING (account, year)'],
      ['ASOF', 'ON r.account = l.account AND r.year >= l.year'],
    ].flatMap(([how, on]) => [
      [joined(how, '1.2', on), 1_195_551_842_911],
      [joined(how, '1', on), 'sql.nested'],
    ]),
    [`SELECT sum(value) ${year}`, 'sql.mixed'],
    [`SELECT sum(value) ${year} AND account LIKE '1.1%'`, 'sql.nested'],
    [`SELECT sum(value) ${year} AND account IN ('1', '1.1')`, 'sql.nested'],
    [`SELECT sum(value) ${year} AND account <> '1'`, 'sql.nested'],
    [
      `CREATE TABLE c AS SELECT unnest(['1', '1.1']) AS a; SELECT sum(value) ${year} AND account IN (FROM c)`,
      'sql.nested-unchecked',
    ],
    [
      `CREATE TABLE c AS SELECT unnest(['1.1', '1.2']) AS a; SELECT sum(1 * value) ${year} AND account IN (FROM c)`,
      1_195_551_842_911,
    ],
    [`SELECT sum(value) ${year} AND account_name ILIKE '%receita%'`, 'sql.mixed'],
    [`CREATE TABLE t AS SELECT account, sum(value) / 1e9 AS v ${year} GROUP BY 1; SELECT sum(v) FROM t`, 'sql.mixed'],
    ['PIVOT rtn_tabela_1_1 ON year USING sum(value) GROUP BY month', 'sql.mixed'],
    [`SELECT denom_cia, sum(vl_conta) ${income} GROUP BY ALL`, 'sql.mixed'],
    ["SELECT sum(valor_de_venda) FROM anp_shpc_4s_diesel_gnv WHERE produto = 'GNV'", 'tab.no-sum'],
    [`SELECT count(*) ${year}`, 816],
    [`SELECT avg(year), avg(account_level), sum(length(account_name)::INT) ${year}`, 2021],
    [`${named} SELECT v FROM t WHERE a = 'RECEITA TOTAL'`, 1_932_649_679_623],
    [`${named} SELECT v FROM t WHERE v > 1e12`, 'sql.mixed'],
    [`${named} SELECT (SELECT max(v) FROM t) FROM t WHERE a = 'RECEITA TOTAL'`, 'sql.mixed'],
    [`FROM (SELECT account, sum(value) OVER () ${year}) WHERE account = '1'`, 'sql.mixed'],
    [`SELECT sum(value) ${year} AND account IN (SELECT unnest(['1', '1.1']))`, 'sql.nested'],
    [`SELECT sum(value) ${year} AND account IN (SELECT unnest(['1.1', '1.2']))`, 1_195_551_842_911],
    // The cast fails only on rows that the join leaves out.
    [
      `SELECT sum(value) FROM rtn_tabela_1_1 JOIN (VALUES (2021)) l(y) ON y = year
        WHERE (CASE year WHEN 2021 THEN '1' ELSE 'x' || year END)::INT = 1`,
      'sql.mixed',
    ],
    [`SELECT sum(vl_conta) / sum(vl_conta) ${income} GROUP BY denom_cia ORDER BY 1`, 1],
    [`SELECT sum(value) ${year} AND account IN ('1.1', '1.2')`, 1_195_551_842_911],
    [
      `WITH t AS (SELECT account_name AS a, value ${year}) SELECT sum(value) FROM t WHERE a = 'RECEITA TOTAL'`,
      1_932_649_679_623,
    ],
    [`SELECT sum(vl_conta * CASE escala_moeda WHEN 'MIL' THEN 1000 ELSE 1 END)::BIGINT ${income}`, 267_070_618_027],
  ])
    expect(
      await rowsOf(sql, own).then(
        ([[figure]]) => figure,
        ({ id }) => id,
      ),
      sql,
    ).toBe(outcome)
  const pipeline = { version: 1, source: { sql: `SELECT sum(value) AS v ${year}` }, lakehouse_writer: { dataset: 't' } }
  await expect(runPipeline(put(tempDir(), 'p.yaml', JSON.stringify(pipeline)), own)).rejects.toMatchObject({
    id: 'sql.mixed',
  })
})
