// Real files of DATASUS, against the tables that TabWin and TabNet gave for them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { afterAll, expect } from 'vitest'
import { computeIndicator, describeTable, listVariables, tabulate } from '../../dist/index.js'
import { lakeOf, rowsOf } from '../support/health.js'
import { isThorough, samples, testWith } from '../support/outside.js'
import { filesUnder, put } from '../support/workspace.js'

const test = testWith('samples')
const root = mkdtempSync(join(tmpdir(), 'lagoa-test-'))
afterAll(() => rmSync(root, { recursive: true, force: true }))
const read = (path) => readFileSync(join(samples, path))
const json = (path) => JSON.parse(String(read(path)))

let building = null
function lake() {
  const paths = () =>
    filesUnder(samples).filter((path) => /raw\/datasus\/.*\.(db[cf]|zip)$|sih-rd_200801|localidades-mun/.test(path))
  building ??= lakeOf(Object.fromEntries(paths().map((path) => [basename(path), read(path)])), root)
  return building
}
const published = (id) => json('published.json').figures.find((figure) => figure.id === id)
const rounded = (cells) => cells.map((cell) => (typeof cell === 'number' ? Math.round(100 * cell) / 100 : cell))

test("TabWin's own tables come out equal in labels and cells", async () => {
  const golden = json('tabwin/golden.json')
  for (const [name, text] of Object.entries(golden.extra_files)) put(root, name, Buffer.from(text, 'latin1'))
  const tables = golden.tables.filter(({ status }) => status.startsWith('reproduced'))
  expect(tables.length).toBeGreaterThan(15)
  for (const expected of tables) {
    const filters = expected.filters.flatMap(({ variable, categories }) =>
      categories.map((each) => `${variable}=${each}`),
    )
    const table = await tabulate('datasus/sih-rd', {
      ...(await lake()),
      ...{ rows: expected.row, columns: expected.column ?? undefined, measure: expected.measures },
      ...{
        where: ['ano=2024', ...filters],
        allRows: !expected.suppress_zero_rows,
        unclassified: expected.unclassified,
      },
      def: expected.def in golden.extra_files ? join(root, expected.def) : undefined,
    })
    const shown = ([label, ...cells]) => [
      expected.status === 'reproduced' ? label : label.slice(0, 7),
      ...rounded(cells),
    ]
    const rows = expected.rows.map(shown)
    expect(table.rows.map(shown), expected.id).toEqual(expected.partial ? expect.arrayContaining(rows) : rows)
    expect(table.rows, expected.id).toHaveLength(expected.row_count ?? table.rows.length)
    expect([table.columns, rounded(table.total)], expected.id).toEqual([expected.columns, expected.total])
  }
})

test('a flaw in a dictionary stops its variable, and names the file', async () => {
  const options = { ...(await lake()), where: ['ano=2024'] }
  await expect(tabulate('datasus/sih-rd', { ...options, rows: 'Faixa etária (18)' })).rejects.toThrow(/IDADE18\.CNV/i)
  const { rows } = await tabulate('br.aih', { ...options, where: ['ano_arquivo=2024'], rows: 'faixa_etaria' })
  const right = json('tabwin/golden.json').tables.find(({ id }) => id === 'r18').rows
  expect(rows.slice(1).map(([, count]) => count)).toEqual(right.slice(2, 18).map(([, count]) => count))
})

for (const [dataset, year] of Object.entries({ 'sih-rd': 2024, 'sim-do-cid10': 2009, 'sinasc-dn': 2019 })) {
  test(`variables of ${dataset}'s DEF keep every record, or say why they cannot be used`, async () => {
    const [name, options] = [`datasus/${dataset}`, { ...(await lake()), where: [`ano=${year}`] }]
    const [[count]] = (await tabulate(name, options)).rows.map((row) => row.slice(1))
    const all = (await listVariables(name, options)).variables.filter(
      ({ kind, roles }) => kind === 'def' && !roles.includes('measure'),
    )
    expect(all.length).toBeGreaterThan(40)
    // All of them take minutes.
    const step = isThorough ? 1 : Math.ceil(all.length / 8)
    const stopped = []
    for (const { name: rows } of all.filter((_, at) => at % step === 0)) {
      await tabulate(name, { ...options, rows: [rows] }).then(
        ({ total }) => expect.soft(total, rows).toEqual([count]),
        (error) => stopped.push(error.message),
      )
    }
    for (const message of stopped) expect(message).toMatch(/\.(cnv|dbf|def)\b/i)
    expect(stopped.length).toBeLessThan(all.length / step / 2)
    if (step === 1) console.log(dataset, all.length, stopped)
  }, 900_000)
}

test("infant deaths of 2021 by state, sex and age are TabNet's", async () => {
  const rows = await rowsOf(
    `SELECT coalesce(uf, 'Total'), sexo, count_if(idade_dias <= 6), count_if(idade_dias BETWEEN 7 AND 27),
       count_if(idade_dias >= 28), count(*) - count(idade_dias)
     FROM br.obitos_infantis WHERE ano = 2021 AND sexo <> 'ignorado' GROUP BY ROLLUP (uf), sexo`,
    await lake(),
  )
  const short = rows.map(([uf, sex, ...cells]) => [uf, sex === 'Masculino' ? 'Masc' : 'Fem', ...cells.map(Number)])
  expect(short.sort()).toEqual(published('infant-deaths-2021').rows.sort())
})

test("births, deaths and population are TabNet's", async () => {
  const options = await lake()
  const byMunicipality = async (view, year) =>
    (await tabulate(view, { ...options, rows: 'codigo_ibge6', where: { ano: year } })).rows
  expect(await byMunicipality('br.nascimentos', 2019)).toEqual(published('births-2019-ap').rows)
  for (const year of [2019, 2022])
    expect(await byMunicipality('br.populacao', year)).toEqual(published(`population-${year}`).rows)
  const byAge = async (view, where) =>
    (await tabulate(view, { ...options, rows: 'faixa_etaria', columns: 'sexo', where })).rows.map((row) =>
      row.slice(1, 3),
    )
  const cells = (rows) => rows.map((row) => row.slice(1))
  expect(await byAge('br.populacao', { ano: 1981 })).toEqual(cells(published('population-1981').rows))
  for (const uf of ['rr', 'to'])
    expect((await byAge('br.obitos', { ano: 2022, uf })).slice(1, 17)).toEqual(
      cells(published(`deaths-2022-${uf}`).sample_rows.slice(4, 20)),
    )
})

test('the indicators equal those that were worked out from the definitions', async () => {
  const names = {
    ...{ crude: 'mortalidade-geral', homicide: 'homicidios', traffic: 'mortes-transito', low: 'baixo-peso' },
    ...{ premature: 'mortalidade-prematura-dcnt', age: 'mortalidade-padronizada', caesarean: 'cesareas' },
    maternal: 'mortalidade-materna',
  }
  for (const [title, place, numerador, denominador, per, value] of json('published.json').computed.rows) {
    const [uf, ano] = place.split(' ')
    const result = await computeIndicator(names[title.match(/\w+/)[0]], { ...(await lake()), where: { uf, ano } })
    expect(result, `${title} ${place}`).toMatchObject({ per, rows: [numerador ? { numerador, denominador } : {}] })
    expect(result.rows[0].valor).toBeCloseTo(value, 2)
  }
})

test("icsap counts the diagnoses of DATASUS's own list", async () => {
  const options = await lake()
  const tabwin = await tabulate('datasus/sih-rd', {
    ...options,
    rows: 'Sensíveis Atenção Básica 1',
    where: ['ano=2024', 'ident=1'],
  })
  const groups = tabwin.rows.filter(([label]) => /^\d+\. /.test(label))
  const { sql } = await computeIndicator('icsap', { ...options, where: ['uf=AC'] })
  const sensitive = sql.match(/\(\(rpad.*?'\)\)/s)[0]
  expect(
    await rowsOf(`SELECT count(*) FROM br.internacoes WHERE ano_arquivo = 2024 AND ${sensitive}`, options),
  ).toEqual([[groups.reduce((sum, [, count]) => sum + count, 0)]])
})

test('each view has the rows of its definition in every era, and only unknown municipalities lack a name', async () => {
  const options = await lake()
  const definitions = {
    obitos:
      "(SELECT ano, tipobito FROM datasus_sim_do_cid09 UNION ALL SELECT ano, tipobito FROM datasus_sim_do_cid10) WHERE tipobito <> '1'",
    obitos_infantis: 'datasus_sim_doinf_cid10',
    obitos_maternos: 'datasus_sim_domat_cid10',
    nascimentos: 'datasus_sinasc_dn',
    aih: 'datasus_sih_rd',
    internacoes: "datasus_sih_rd WHERE ident <> '5'",
    atendimentos: 'datasus_sia_pa',
    leitos_historico: 'datasus_cnes_lt',
    leitos: 'datasus_cnes_lt WHERE ano = 2023',
    notificacoes: `(FROM datasus_sinan_chag UNION ALL BY NAME FROM datasus_sinan_mala UNION ALL BY NAME FROM datasus_sinan_pest)
      WHERE nduplic IS DISTINCT FROM '2'`,
  }
  for (const [view, from] of Object.entries(definitions)) {
    const found = await rowsOf(
      `SELECT ano_arquivo, count(*), count(*) - count(ano), list(DISTINCT municipio_codigo) FILTER (municipio IS NULL AND municipio_codigo NOT LIKE '__0000')
       FROM (FROM br.${view}) GROUP BY ALL ORDER BY ALL`,
      options,
    )
    expect(found, view).toEqual(
      await rowsOf(`SELECT ano::INT, count(*), 0, NULL FROM ${from} GROUP BY ALL ORDER BY ALL`, options),
    )
  }
  // Pinto Bandeira was extinct from 2003 until it came back under another code.
  expect(await rowsOf('SELECT DISTINCT municipio_codigo FROM br.populacao WHERE municipio IS NULL', options)).toEqual([
    ['431453'],
  ])
})

test('the obvious query is the right one', async () => {
  const options = await lake()
  const one = async (sql) => (await rowsOf(sql, options))[0]
  expect(await one('SELECT count(*) FROM br.obitos WHERE ano = 2022 AND idade_anos >= 60')).toEqual([7448])
  expect(await one("SELECT count(*) FROM br.aih WHERE sexo = 'feminino'")).toEqual(
    await one("SELECT count(*) FROM datasus_sih_rd WHERE sexo = '3'"),
  )
  expect(await one("SELECT list(DISTINCT ano ORDER BY ano) FROM br.obitos WHERE municipio = 'Boa Vista'")).toEqual([
    [1979, 1997, 2009, 2022],
  ])
  expect(await one('SELECT max(dias_perm) FROM datasus_ciha')).toEqual([207])
  expect(
    await one("SELECT count(*) FROM datasus_sim_do_cid10 WHERE dtobito BETWEEN '2009-01-01' AND '2009-12-31'"),
  ).toEqual([1536])
  expect(
    await one("SELECT string_agg(cid_descricao, '|' ORDER BY cid) FROM br.cid WHERE cid IN ('830', 'E830')"),
  ).toEqual([expect.stringMatching(/Transp Água.*\|.*cobre/)])
})

test('describe names the periods, the codes and those that no table knows', async () => {
  const { periods, columns } = await describeTable('br.obitos', await lake())
  expect(periods.at(-1)).toMatchObject({ ano: 2022, states: ['RR', 'TO'], rows: 12_566 })
  expect(columns.find(({ name }) => name === 'municipio').unknownCodes).toEqual([
    { code: '140000', rows: 15 },
    { code: '170000', rows: 2 },
  ])
  const dataset = await describeTable('datasus/sih-rd', await lake())
  expect(dataset.columns.find(({ name }) => name === 'sexo').codes).toMatchObject({ 1: 'Masculino', 3: 'Feminino' })
})

test('a DEF reads a number from a wide text field as it was written', async () => {
  const options = { ...(await lake()), where: ['ano=2005'] }
  const { rows } = await tabulate('datasus/sinasc-dn', { ...options, rows: 'Apgar 5º Minuto' })
  expect(rows.slice(0, 3).map(([, births]) => births)).toEqual([85, 413, 13_434])
})
