// ANP's series of production, quality and royalties. All rows are generated.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { samples, testWith } from '../support/outside.js'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'

const values = (lake, sql) => lake.query(sql).map(Object.values)
const SITE = '/anp/pt-br/centrais-de-conteudo/dados-abertos'
const NATIONAL = `${SITE}/arquivos/arquivos-fase-de-desenvolvimento-e-producao/arquivos-producao-de-petroleo-e-gas-natural-nacional`

testWith('samples')('every name that the Python fetcher gives is converted, or ignored for a reason', async () => {
  const names = readFileSync(join(samples, 'anp-archive-names.txt'), 'utf8').trim().split('\n')
  const [table, zip] = ['A;B\n1;2\n', await zipOf({ '2020_01_producao_Mar.csv': 'A;B\n1;2\n' })]
  const files = Object.fromEntries(names.map((name) => [name, name.endsWith('.zip') ? zip : table]))
  const { inputs, ignored, unknown } = await archiveOf('anp', files).sort()
  expect([unknown, Object.values(inputs).filter(({ refusal }) => refusal)]).toEqual([[], []])
  const ignoredAs = (reason) => Object.keys(ignored).filter((name) => ignored[name] === reason)
  expect(ignoredAs('gemeo')).toEqual(names.filter((name) => name.includes('pmqc-json')).sort())
  expect([Object.keys(inputs).length, ignoredAs('gemeo').length, ignoredAs('nao_tabular').length]).toEqual([
    787, 122, 115,
  ])
})

test('files of several years, semesters and quarters make one series, in which each row keeps its own year', async () => {
  const wells = (header, ...years) => `${header}\r\n${years.map((year) => `${year},7-A-1-BA,"1,5"\r\n`).join('')}`
  const server = await httpServer({
    [`${NATIONAL}/pt/1982-1941/producao-terra-1941-1966.csv`]: wells('Ano,Poço,Óleo', 1950, 1966),
    [`${NATIONAL}/pt/1995/producao-terra-1995-1sem.csv`]: wells('Ano,Poço,Óleo', 1995),
    [`${NATIONAL}/pt/2024/producao-por-poco-terra-trim-1.csv`]: wells('[Ano],[Poço],[Óleo]', 2024),
  })
  const mirror = mirrorOf('anp', server)
  await mirror.sync('producao-terra --years 1966,1995,2024 --months 3')
  mirror.throughToAudit()
  expect(values(mirror, 'select periodo, ano::int, poco from anp_producao_fdp_terra order by 2')).toEqual(
    [
      ['1941-1966', 1950],
      ['1941-1966', 1966],
      ['1995', 1995],
      ['2024', 2024],
    ].map((row) => [...row, '7-A-1-BA']),
  )
})

test('royalties are a dataset for each table, and the spans of fines make one', () => {
  const archive = archiveOf('anp', {
    'participacoes-governamentais/royalties-estado_2022.csv': 'caixa;bahia\n44562;10,5\n;\n',
    'participacoes-governamentais/royalties-estado_2023.csv': 'caixa;bahia\n01/02/2023;2\n',
    'participacoes-governamentais/pe-campo.csv': 'campo;valor\nTUPI;3\n',
    'multas/multas-2016-2019.csv': 'Processo;Valor\nA;1\n',
    'multas/multas-2021.xlsx': '\ufeffMultas aplicadas\n\nProcesso;Valor\nB;2\nC;4\n',
  })
  archive.build()
  const sql =
    'select ano::int, caixa::text, bahia::double, campo from anp_royalties_estado, anp_royalties_pe_campo order by 1'
  expect(values(archive, sql)).toEqual([
    [2022, '2022-01-01', 10.5, 'TUPI'],
    [2023, '2023-02-01', 2, 'TUPI'],
  ])
  expect(values(archive, 'select periodo, sum(valor::int)::int from anp_multas group by 1 order by 1')).toEqual([
    ['2016-2019', 1],
    ['2021', 6],
  ])
})

test('months are found by their links, and a column for each day becomes rows', async () => {
  const gas = `${SITE}/arquivos/arquivos-movimentacao-de-gas-natural-em-gasodutos-de-transporte`
  const tanks = `${SITE}/arquivos/arquivos-tancagem-do-abastecimento-nacional-de-combustiveis/dados-abertos`
  const page = (...paths) => paths.map((path) => `<a href="https://www.gov.br${path}">x</a>`).join('')
  const server = await httpServer({
    [`${SITE}/dados-consolidados-movimentacao-de-gas-natural-em-gasodutos-de-transporte`]: page(
      `${gas}/2025/gn_marco_2025.csv/view`,
      `${gas}/metadados.pdf`,
    ),
    [`${SITE}/tancagem-do-abastecimento-nacional-de-combustiveis`]: page(
      `${tanks}/2025/setembro-a-novembro.csv`,
      `${tanks}/2025/v2.csv`,
    ),
    [`${gas}/2025/gn_marco_2025.csv`]: latin1(
      'Instalação;Nome da Variável;01/03/2025;02/03/2025',
      'GASBOL;Volume Realizado;10;20',
      'GASBOL;Pressão Média;70;',
    ),
    [`${SITE}/fase-exploracao`]: page('/x/bsc/2025/blocossobcontratomai.csv', '/x/dcfe/2025/junho.csv'),
    '/x/bsc/2025/blocossobcontratomai.csv': 'BLOCO,BACIA\nS-M-1,Santos\n',
    [`${tanks}/2025/setembro-a-novembro.csv`]: 'Tag,TancagemM3\nTQ 01,30\n',
  })
  const mirror = mirrorOf('anp', server)
  const { warnings } = await mirror.sync('movimentacao-gn tancagem blocos-contrato --years 2025')
  expect(warnings).toEqual([expect.stringMatching(/v2.csv is not fetched/)])
  expect(mirror.files()).toEqual([
    'blocos-contrato/blocos-contrato_2025-05.csv',
    'movimentacao-gn/movimentacao-gn_2025-03.csv',
    'tancagem/tancagem_2025-11.csv',
  ])
  mirror.throughToAudit()
  expect(
    values(mirror, 'select nome_da_variavel, data::text, valor::int from anp_movimentacao_gn order by 1, 2'),
  ).toEqual([
    ['Pressão Média', '2025-03-01', 70],
    ['Pressão Média', '2025-03-02', null],
    ['Volume Realizado', '2025-03-01', 10],
    ['Volume Realizado', '2025-03-02', 20],
  ])
})

test('pre-salt wells are kept apart from the offshore wells that include them, under headers of one row or two', async () => {
  const oneRow = 'Estado;Nome Poço ANP;Nome Poço Operador;Gás Natural (Mm³/dia) Assoc;Gás Natural (Mm³/dia) Total'
  const twoRows = [
    ['Produção por poço'],
    [],
    ['Estado', 'Nome Poço', '', 'Gás Natural (Mm³/dia)', ''],
    ['', 'ANP', 'Operador', 'Associado', 'Gás Total'],
    ['RJ', '7-A-1-RJS', '7A1', 1, 2],
    ['SP', '7-B-2-SPS', '7B2', 3, 5],
  ]
  const archive = archiveOf('anp', {
    'producao-poco-abertos/producao-poco-da_2020.zip': await zipOf({
      '2020_01_producao_Mar.csv': latin1(...twoRows.map((row) => row.join(';'))),
    }),
    'producao-poco-abertos/producao-poco-da_2023-01.zip': await zipOf({
      '2023_01_producao_Mar.csv': latin1(oneRow, 'RJ;7-A-1-RJS;7A1;1;20', 'SP;7-B-2-SPS;7B2;3;50'),
      '2023_01_producao_PreSal.csv': latin1(oneRow, 'SP;7-B-2-SPS;7B2;3;50'),
    }),
    'producao-petroleo-gas/producao-poco_2009.zip': await zipOf({
      '2009_producao_terra.xlsx': await xlsxOf({ a: sheetXml(twoRows.map((row) => row.map((cell) => cell || null))) }),
    }),
  })
  archive.build()
  const gasOf = (table) =>
    values(
      archive,
      `select ano::int, count(nome_poco_anp)::int, sum(gas_natural_mm3_dia_gas_total::int)::int from anp_${table} group by 1 order by 1`,
    )
  expect(gasOf('producao_poco_abertos_mar')).toEqual([
    [2020, 2, 7],
    [2023, 2, 70],
  ])
  expect(gasOf('producao_poco_abertos_presal')).toEqual([[2023, 1, 50]])
  expect(gasOf('ppg_poco_terra')).toEqual([[2009, 2, 7]])
  expect(archive.audit().findings).toEqual([])

  archive.add({ 'producao-poco-abertos/producao-poco-da_2019.zip': await zipOf({ '2019_producao.csv': oneRow }) })
  expect(archive.build(1)).toMatch(/2019_producao.csv, whose name does not tell whether/)
})

test("a year's zip of quality tests takes the place of its months, and no month is counted twice", async () => {
  const tests = (result) => `IdNumeric;Conforme\n1;${result}\n`
  const archive = archiveOf('anp', {
    'pmqc/pmqc-csv_2016-01.csv': tests('antes'),
    'pmqc/pmqc-csv_2016-02.csv': tests('antes'),
    'pmqc/pmqc-json_2016-02.json': '{}',
  })
  archive.build()
  const year = {
    '2016/PMQC_2016_02.csv': tests('depois'),
    '2016/PMQC_2016_02.json': '{}',
    '2016/PMQC_2016_03.csv': tests('depois'),
  }
  archive.add({ 'pmqc/pmqc-csv_2016.zip': await zipOf(year) })
  archive.build()
  const expected = [
    ['01', 'antes'],
    ['02', 'depois'],
    ['03', 'depois'],
  ]
  expect(values(archive, 'select mes, conforme from anp_pmqc order by 1')).toEqual(expected)
  expect(archive.audit().findings).toEqual([])

  archive.remove('pmqc/pmqc-csv_2016.zip')
  archive.add({ 'pmqc/pmqc-json_2016-04.json': '{}' })
  expect(archive.build(1)).toMatch(/pmqc-json_2016-04.json/)
  expect(values(archive, 'select mes, conforme from anp_pmqc order by 1')).toEqual(expected)
})

test('a report whose first accent comes late, in a later member, is read in its own encoding', async () => {
  const header = 'Estado;Campo;Volume'
  const plain = Array.from({ length: 120_000 }, (_, at) => `RJ;CAMPO ${at};1\r\n`).join('')
  const members = {
    '2020_01_producao_Mar.csv': `${header}\nRJ;BÚZIOS;1\n`,
    '2020_02_producao_Mar.csv': Buffer.from(`${header}\r\n${plain}RJ;SÉPIA;1\r\n`, 'latin1'),
  }
  const archive = archiveOf('anp', { 'producao-poco-abertos/producao-poco-da_2020.zip': await zipOf(members) })
  archive.build()
  const sql = "select campo from anp_producao_poco_abertos_mar where campo not like 'CAMPO%' order by 1"
  expect(values(archive, sql).flat()).toEqual(['BÚZIOS', 'SÉPIA'])
})
