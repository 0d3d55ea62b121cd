// CAGED, RAIS, Comex and the PNAD Contínua, over generated files.
import { expect, test } from 'vitest'
import { computeIndicator, tabulate } from '../../dist/index.js'
import { caged } from '../support/economy.js'
import { lakeOf, MUNICIPALITIES, rowsOf } from '../support/health.js'
import { runPython, testWith } from '../support/outside.js'
import { latin1, zipOf } from '../support/sources.js'
import { put, tempDir } from '../support/workspace.js'

test("the balance adds late filings and subtracts cancellations, by the movement's month", async () => {
  const lake = await lakeOf({
    ...caged(
      'mov',
      202401,
      '202401 120040 1 1 2000,00 0',
      '202401 120040 1 3 3000,00 0',
      '202401 120040 -1 3 1500,00 0',
      '202401 140010 1 1 400,00 0',
    ),
    ...caged(
      'mov',
      202402,
      '202402 120040 1 1 1500,00 1',
      '202402 120040 1 1 300000,00 0',
      '202402 999999 1 9 1412,00 0',
    ),
    ...caged('for', 202402, '202401 120040 1 3 7000,00 0', '202312 120040 1 3 9000,00 0'),
    ...caged('exc', 202402, '202401 120040 1 3 3000,00 0', '202401 120040 -1 3 1500,00 0'),
  })
  const byMonth = await tabulate('br.caged', {
    ...lake,
    rows: 'ano,mes',
    measure: ['saldo', 'admissoes', 'desligamentos'],
  })
  expect(byMonth.rows).toEqual([
    [2023, 12, 1, 1, 0],
    [2024, 1, 3, 3, 0],
    [2024, 2, 3, 3, 0],
  ])
  expect(byMonth.warningMessages.map(({ id }) => id)).toEqual([
    'view.months-lacking',
    'view.months-lacking',
    'view.only-corrections',
  ])
  expect(
    await rowsOf('SELECT DISTINCT sexo, cnae, cnae_secao, cbo_grande_grupo FROM br.caged WHERE salario = 7000', lake),
  ).toEqual([['Feminino', '0111301', 'A', '0']])

  const values = async (name, by) => (await computeIndicator(name, { ...lake, by })).rows.map(({ valor }) => valor)
  expect(await values('saldo-empregos', 'ano,mes')).toEqual([3, 3])
  await expect(computeIndicator('saldo-empregos', { ...lake, where: ['mes=6'] })).rejects.toMatchObject({
    id: 'indicator.no-period',
  })
  expect((await tabulate('br.caged', { ...lake, where: ['cbo=10105', 'cnae=111301'] })).total).toEqual([7])
  const balance = (...where) => tabulate('br.caged', { ...lake, where })
  for (const code of ['cnae=01.11-3', 'cnae=01.11-3-01', 'cnae_classe=0111-3', 'cnae_divisao=1-3'])
    expect((await balance(code)).total, code).toEqual([7])
  expect((await balance('cnae=01.10-3')).total).toEqual([null])
  for (const asked of [
    () => balance('ano=2024', 'mes=1-3'),
    () => tabulate('pdet/caged-2020-mov', { ...lake, where: ['mes=02,03'] }),
    () => computeIndicator('saldo-empregos', { ...lake, where: ['mes=1-3'] }),
  ])
    await expect(asked()).rejects.toThrow('nothing of 2024-03,')
  await expect(computeIndicator('saldo-empregos', { ...lake, where: ['ano=2024-2025'] })).rejects.toThrow(
    'nothing of 2025',
  )
  expect(await values('saldo-empregos', [])).toEqual([6])
  expect(await values('salario-admissao', 'mes')).toEqual([4500, 1412])
})

test('the stock of jobs follows the rule of each era, and its years are never added up', async () => {
  const rais = (header, ...rows) =>
    zipOf({
      'rais.txt': latin1(
        `Município;Tempo Emprego;Tipo Vínculo;Raça Cor;${header}`,
        ...rows.map((row) => `120040;1,5;10;${row}`),
      ),
    })
  const lake = await lakeOf({
    'AC2017.zip': rais('Vínculo Ativo 31/12', '02;1', '08;1', '08;0'),
    'rais-vinculos_2023-norte.zip': rais('Ind Vínculo Ativo 31/12;Ind Vínculo Abandonado', '2;1;0', '8;1;1', '8;0;0'),
  })
  expect((await computeIndicator('estoque-empregos', { ...lake, by: 'uf,raca_cor' })).rows).toMatchObject([
    { ano: 2017, uf: 'AC', raca_cor: 'Branca', valor: 1 },
    { ano: 2017, uf: 'AC', raca_cor: 'Parda', valor: 1 },
    { ano: 2023, uf: 'AC', raca_cor: 'Branca', valor: 1 },
  ])
  await expect(computeIndicator('estoque-empregos', lake)).rejects.toMatchObject({ id: 'indicator.no-whole-place' })
  await expect(rowsOf('SELECT count(*) FROM br.rais', lake)).rejects.toMatchObject({ id: 'view.several-periods' })
})

const REPLICATES = Array.from({ length: 200 }, (_, at) => `V1028${String(at + 1).padStart(3, '0')}`)
const FIELDS = 'Ano$4 Trimestre$1 UF$2 V2007$1 VD4001$1 VD4002$1 VD4019:8 V1028:15'
  .split(' ')
  .concat(REPLICATES.map((name) => `${name}:15`))

function surveyLayout() {
  let start = 1
  const lines = FIELDS.map((field) => {
    const [name, mark, width] = field.split(/([$:])/)
    start += Number(width)
    return `@${start - Number(width)} ${name} ${mark === '$' ? '$' : ''}${width}.`
  })
  return latin1('data pnadc;', 'input', ...lines, ';')
}

function surveyQuarter(quarter) {
  let seed = quarter
  const random = () => {
    seed = (seed * 16807) % 2147483647
    return seed / 2147483647
  }
  const weight = (value) => value.toFixed(8).padStart(15, '0')
  const people = Array.from({ length: 120 }, (_, at) => {
    const [own, work] = [50 + 500 * random(), ['11', '11', '12', '2 ', '  '][at % 5]]
    const income = work === '11' && at % 7 ? String(Math.round(9000 * random())) : '.'
    const weights = [own, ...REPLICATES.map(() => own * Math.floor(3 * random()))].map(weight)
    return `2024${quarter}${at % 3 ? 35 : 12}${1 + (at % 2)}${work}${income.padStart(8)}${weights.join('')}`
  })
  return latin1(...people)
}

const ORACLE = `
import sys, json, math
rows = [(l[7], l[8], l[9], l[10:18].strip(), [float(l[18 + 15 * i:33 + 15 * i]) for i in range(201)]) for l in open(sys.argv[1])]
def estimate(value):
    first, *others = [value(i) for i in range(201)]
    half = 1.959963984540054 * math.sqrt(sum((each - first) ** 2 for each in others) / 199)
    return [first, first - half, first + half]
def total(test, i, amount=lambda r: 1): return sum(amount(r) * r[4][i] for r in rows if test(r))
earns = lambda r: r[3] != '.'
print(json.dumps({
  'rate': [estimate(lambda i: 100 * total(lambda r: r[0] == s and r[2] == '2', i) / total(lambda r: r[0] == s and r[1] == '1', i)) for s in '12'],
  'people': estimate(lambda i: total(lambda r: r[0] == '1', i)),
  'mean': estimate(lambda i: total(earns, i, lambda r: int(r[3])) / total(earns, i)),
}))`

testWith('python')("a survey is weighted, with its replicates' intervals, as Python computes them", async () => {
  const lake = await lakeOf({
    'input_PNADC_trimestral.txt': surveyLayout(),
    'PNADC_012024.zip': zipOf({
      'PNADC_012024.txt': surveyQuarter(3)
        .toString()
        .replaceAll(/^20243/gm, '20241'),
    }),
    'PNADC_012024_20250815.zip': zipOf({ 'PNADC_012024.txt': surveyQuarter(1) }),
    'PNADC_022024.zip': zipOf({ 'PNADC_022024.txt': surveyQuarter(2) }),
  })
  const right = runPython(ORACLE, put(tempDir(), 'quarter.txt', surveyQuarter(1)))
  const near = (numbers) => numbers.map((each) => expect.closeTo(each, 5))

  const { rows } = await computeIndicator('desocupacao', { ...lake, by: 'sexo' })
  expect(rows.map(({ trimestre }) => trimestre)).toEqual([1, 1, 2, 2])
  expect(rows.slice(0, 2).map((row) => [row.valor, row.ic_inferior, row.ic_superior])).toEqual(right.rate.map(near))

  const table = await tabulate('br.pnadc', {
    ...lake,
    rows: 'sexo',
    measure: ['frequencia', 'media(rendimento)'],
    where: ['trimestre=1'],
  })
  expect([table.rows[0][1], ...table.intervals.rows[0][0]]).toEqual(near(right.people))
  expect([table.total[1], ...table.intervals.total[1]]).toEqual(near(right.mean))
  await expect(tabulate('br.pnadc', lake)).rejects.toMatchObject({ id: 'tab.mixed-periods' })
  await expect(computeIndicator('rendimento-medio', lake)).rejects.toMatchObject({ id: 'view.lacking' })
})

test('a quarter whose lines fit no layout is refused', async () => {
  const files = { 'input_PNADC_trimestral.txt': surveyLayout(), 'PNADC_012024.txt': latin1('20241351') }
  await expect(lakeOf(files)).rejects.toThrow(/have 8 characters, and the archive's layouts are for 3033/)
})

test("Comex's own codes of municipalities become IBGE's, by their state", async () => {
  const rows = ['DF;5400108;5', 'AC;1200401;7', 'EX;9300000;9'].map((row) => `2024;01;0101;063;${row}`)
  const lake = await lakeOf({
    'EXP_2024_MUN.csv': latin1('CO_ANO;CO_MES;SH4;CO_PAIS;SG_UF_MUN;CO_MUN;VL_FOB', ...rows),
    'municipios.json': MUNICIPALITIES,
  })
  expect(
    await rowsOf('SELECT municipio_codigo, municipio, uf FROM br.exportacoes_municipios ORDER BY vl_fob', lake),
  ).toEqual([
    ['5300108', 'Brasília', 'DF'],
    ['1200401', 'Rio Branco', 'AC'],
    ['9300000', null, null],
  ])
})

test('a product is found however its code is typed, and a year that is still growing does not pass for a fall', async () => {
  const trade = (year, ...rows) =>
    latin1(
      'CO_ANO;CO_MES;CO_NCM;CO_UNID;CO_PAIS;SG_UF_NCM;CO_VIA;VL_FOB',
      ...rows.map((row) => `${year};${row.replace(' ', ';10;063;SP;01;')}`),
    )
  const lake = await lakeOf({
    'EXP_2023.csv': trade(2023, '01;09011110 1', '06;20091100 10', '12;90011011 100'),
    'EXP_2024.csv': trade(2024, '01;09011110 1000', '03;09011110 1000'),
  })
  const table = (...where) => tabulate('br.exportacoes', { ...lake, where })
  for (const [code, sum] of Object.entries({ '1-24': 11, '10-2009': 10, 9: 1, 901: 1, 9011110: 1, '0901.11.10': 1 }))
    expect(await table('ano=2023', `ncm=${code}`), code).toMatchObject({ total: [sum], warnings: [] })
  await expect(rowsOf("FROM br.exportacoes WHERE ncm <> '0901.11.10'", lake)).rejects.toMatchObject({
    id: 'view.no-label',
  })
  await expect(table('ano=2023-2024', 'mes=1-6')).rejects.toThrow('nothing of 2024-04')
  expect(await table('ano=2023-2024', 'mes=1-3')).toMatchObject({ total: [2001], warnings: [] })
  for (const where of ['ano=2024', 'mes>=2'])
    expect((await table(where)).warnings).toEqual(['With only some months of the year: 2024'])
  expect((await tabulate('br.exportacoes', { ...lake, rows: 'mes', columns: 'ano' })).rows.slice(1, 3)).toEqual([
    [3, 0, 1000],
    [6, 10, null],
  ])
})
