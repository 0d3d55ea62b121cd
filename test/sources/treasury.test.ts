// Tesouro Direto and the fiscal result, on generated files.
import { expect, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { archiveOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'

const BOND = 'Tipo Titulo;Vencimento do Titulo'
const REDEEMED = `${BOND};Data Resgate;PU;Quantidade;Valor\nTesouro Selic;01/03/2025;02/01/2024;1,5;0,01;2\n`
const OPERATIONS = `Codigo do Investidor;Data da Operacao;${BOND};Quantidade;Valor do Titulo;Valor da Operacao;Tipo da Operacao;Canal da Operacao
0000000042;02/01/2019;Tesouro Selic;01/03/2025;0,01;9876,54;98,76;C;H\n`
const INVESTORS = 'Codigo do Investidor;Data de Adesao;Genero;Idade\n7;01/01/1900;N;061\n7;01/01/1900;N;061\n'

test('tesouro-direto: eight datasets come out of six packages', async () => {
  const packages = {
    'taxas-dos-titulos-ofertados-pelo-tesouro-direto': {
      'Taxas dos Títulos Ofertados pelo Tesouro Direto':
        'Tipo Titulo;Data Vencimento;Data Base;Taxa Compra Manha\nTesouro Selic;01/03/2025;02/01/2024;-0,01\n',
    },
    'estoque-do-tesouro-direto': {
      'Estoque do Tesouro Direto': `${BOND};Mes Estoque;PU;Quantidade;Valor Estoque\nNTN-B1;15/12/2030;03/2024;18168,832736;1; \n`,
    },
    'vendas-do-tesouro-direto': {
      'Vendas do Tesouro Direto': `${BOND};Data Venda;PU;Quantidade;Valor\nNTN-B1;15/12/2030;04/03/2024;1;1;1\n`,
    },
    'resgates-do-tesouro-direto': Object.fromEntries(
      ['Recompras', 'Vencimentos', 'Pagamento de Cupom de Juros'].map((name) => [
        `${name} do Tesouro Direto`,
        name === 'Recompras' ? REDEEMED.replace('PU;', '').replace('1,5;', '') : REDEEMED,
      ]),
    ),
    'investidores-do-tesouro-direto': {
      'Investidores do Tesouro Direto - até 2017': INVESTORS,
      'Investidores do Tesouro Direto de 2018': INVESTORS,
    },
    'operacoes-do-tesouro-direto': { 'Operações do Tesouro Direto de 2019': OPERATIONS },
  }
  const server = await httpServer()
  for (const [id, tables] of Object.entries(packages)) {
    const resources = Object.entries(tables).flatMap(([name, body], at) => {
      Object.assign(server.files, dated({ [`/ckan/${id}/${at}.csv`]: body }))
      const url = `https://www.tesourotransparente.gov.br/ckan/${id}/${at}`
      const times =
        at === 0
          ? { last_modified: '2024-03-16T10:15:30.123456' }
          : { last_modified: null, created: '2015-01-01T00:00:00' }
      return [
        { name, format: 'csv', url: `${url}.csv`, ...times },
        { name, format: 'ZIP', url: `${url}.zip` },
      ]
    })
    server.files[`/ckan/api/3/action/package_show?id=${id}`] = JSON.stringify({ success: true, result: { resources } })
  }
  const mirror = mirrorOf('tesouro-direto', server)
  expect((await mirror.sync('investidores --years 2010')).files).toMatchObject([
    { path: expect.stringContaining('-ate-2017@20240316T101530.csv') },
  ])
  await mirror.sync()
  expect(mirror.files()).toHaveLength(9)
  expect(mirror.files()).toContain('resgates-do-tesouro-direto/vencimentos-do-tesouro-direto@20150101T000000.csv')
  expect(mirror.throughToAudit()).toMatch(/converted=9[\s\S]*failed_values=0/)
  const sql = `select mes_estoque::text, pu = 18168.832736, valor_estoque, (select data_de_liquidacao_da_venda::text from tesouro_direto_vendas),
    (select list(periodo || ' ' || idade_do_investidor order by periodo)::text from tesouro_direto_investidores),
    (select codigo_do_investidor from tesouro_direto_operacoes) from tesouro_direto_estoque`
  expect(mirror.query(sql).map(Object.values)).toEqual([
    ['2024-03-01', true, null, '2024-03-04', '[2018 061, 2018 061, ate-2017 061, ate-2017 061]', '0000000042'],
  ])
  await mirror.expectNothingNew('', ({ path }) => path.endsWith('.csv'))

  server.files['/ckan/api/3/action/package_show?id=vendas-do-tesouro-direto'] = '{"success":false}'
  expect((await mirror.sync('vendas taxas', 3)).datasets[0].error.message).toMatch(/the call failed/)
})

test('tesouro-direto: a file that stops mid-line and goes on as an error page is not converted', () => {
  const cut = `${OPERATIONS}0000000043;02/01/20<html>\n<h1>Server Error</h1>\n</html>\n`
  const archive = archiveOf('tesouro-direto', {
    'operacoes-do-tesouro-direto/operacoes-do-tesouro-direto-de-2019.csv': cut,
  })
  expect(archive.build(1)).toMatch(/line 3 is not a row/)
  expect(archive.parquets()).toEqual([])
})

const month = (serial) => ({ attributes: 's="1"', xml: `<v>${serial}</v>` })
const indented = (text) => ({ attributes: 's="2" t="inlineStr"', xml: `<is><t>${text}</t></is>` })
const top = (unit) => [[], ['Tabela gerada'], [unit], []]

function workbook({ first = 1.2345678, sheets = ['1.2', '2.1-A', '4.1'] } = {}) {
  const all = {
    '1.2': [
      ...top('R$ Milhões - Valores Correntes'),
      ['Discriminação', month(35431), month(35462), month(35490), 'Var. %'],
      ['1. RECEITA TOTAL 1/', first, { xml: '<f>B6*2</f><v>2.5</v>' }, 'n.d.', 99],
      [indented('1.1.01 - Imposto sobre a Importação'), 1, '-', 'não disponível'],
      [indented('1.1.01 Repetido'), 1, 2, 3],
      ['Sem valores'],
      ['10. RESULTADO NOMINAL', 1, 2, null],
      ['Memorando:', 0, 0, 0],
      [indented('Parcela patronal'), 1, 2, 3],
      [indented('d/q Custeio'), 1, 2, 3],
      ['m.1 Arrecadação', 1, 2, 3],
      ['Deflator - IPCA base Jul/26', 1, 1, 1],
      ['1/ Apurado pelo conceito de caixa.'],
    ],
    '2.1-A': [
      ...top('% do PIB'),
      ['Discriminação', 1997, 1998, 1999],
      ['1. RECEITA TOTAL', 0.167, 0.17, 0.18],
      ['PIB Nominal (R$ Milhões)', 1, 2, 3],
    ],
    '4.1': [
      ...top('R$ Milhões'),
      ['Discriminação', null, '2024-I', '2024-II', '2024-3'],
      [111, 'Impostos', 1, 2, 3],
      ['2M', 'Gasto', 1, 2, 3],
    ],
  }
  const parts = {
    Índice: [['Índice']],
    3.1: [['Comparação', 1]],
    ...Object.fromEntries(sheets.map((name) => [name, all[name]])),
  }
  const respell = (xml) => xml.replace('</cellXfs>', '<xf><alignment indent="1"/></xf></cellXfs>')
  return xlsxOf(Object.fromEntries(Object.entries(parts).map(([name, rows]) => [name, sheetXml(rows)])), {
    formats: ['mmm/yy'],
    respell,
  })
}

test('rtn: each sheet of the newest edition becomes a long table of named accounts', async () => {
  const card = (number, links) =>
    `<div class="card-rtn" data-nr-ano="2024" data-id-periodicidade-periodo="${number}">${links}</div>`
  const server = await httpServer({
    '/apex/cosis/thot/link/rtn/serie-historica': { status: 302, headers: { location: '/cdn/latest' } },
    '/aria//v1/thot/custom/rtn': card(
      1,
      '<a href="/p/1">Série Histórica jan24.xlsx</a><a href="/p/2">RTN_jan24.pdf</a><a href="/p/3">Anexo.xlsx</a>',
    ),
    '/p/1': { body: '<html><iframe src="/cdn/old"></iframe></html>', headers: { 'content-type': 'text/html' } },
    ...dated({
      '/cdn/latest': await workbook(),
      '/cdn/old': await workbook({ first: 9 }),
      '/p/2': '%PDF',
      '/p/3': await xlsxOf({ a: sheetXml([[1]]) }),
    }),
  })
  server.files['/cdn/latest'].head = 405
  const mirror = mirrorOf('rtn', server)
  await mirror.sync('tabela-1-2 rtn-edicoes rtn-anexos rtn-publicacoes')
  expect(mirror.files().map((path) => path.replace('@20240315T120000', ''))).toEqual([
    'rtn-anexos/2024-01/anexo.xlsx',
    'rtn-edicoes/2024-01/serie_historica_jan24.xlsx',
    'rtn-publicacoes/2024-01/rtn_jan24.pdf',
    'rtn/rtn.xlsx',
  ])
  expect(mirror.throughToAudit()).toMatch(/converted=3[\s\S]*failed_values=0[\s\S]*no sheet for tabela-1-1/)
  const rows = (sql) => mirror.query(sql).map(Object.values)
  expect(rows('select account, account_name, account_level from rtn_tabela_1_2 where month = 1')).toEqual([
    ['1', 'RECEITA TOTAL', 1],
    ['1.1.01', 'Imposto sobre a Importação', 3],
    ['1.1.01#2', 'Repetido', 3],
    ['10', 'RESULTADO NOMINAL', 1],
    ['auto.2.1', 'Parcela patronal', 2],
    ['auto.2.1.1', 'd/q Custeio', 3],
    ['m.1', 'Arrecadação', 2],
  ])
  expect(rows("select year, month, value from rtn_tabela_1_2 where account = '1'")).toEqual([
    [1997, 1, 1_234_568],
    [1997, 2, 2_500_000],
    [1997, 3, null],
  ])
  expect(rows('select * from rtn_tabela_2_1_a')).toEqual(
    [0.167, 0.17, 0.18].map((value, at) => [1997 + at, '1', 'RECEITA TOTAL', 1, value]),
  )
  expect(rows('select year, account, account_name, value from rtn_tabela_4_1 where quarter = 3')).toEqual([
    [2024, '1.1.1', 'Impostos', 3e6],
    [2024, '2.M', 'Gasto', 3e6],
  ])
  await mirror.expectNothingNew('', ({ method, headers }) => method === 'GET' && !headers.range)

  // The next edition revises a figure and lacks a sheet.
  Object.assign(
    server.files,
    dated({ '/cdn/latest': await workbook({ first: 7, sheets: ['1.2', '2.1-A'] }) }, new Date('2024-04-28')),
  )
  await mirror.sync()
  expect(mirror.throughToAudit()).toMatch(/removed from rtn\/tabela-4-1/)
  expect(rows("select value from rtn_tabela_1_2 where account = '1' and month = 1")).toEqual([[7e6]])
})

test('rtn: an edition that numbers its sheets otherwise is read by their titles', async () => {
  const sheet = (title, header, row) => sheetXml([[], [title], ['R$ Milhões'], [], header, row])
  const months = ['Discriminação', month(43862), month(43891), month(43922)]
  const quarters = ['Discriminação', null, '2020-I', '2020-II', '2020-III']
  const sheets = {
    4.1: sheet('Tabela 4.1 Despesas de combate ao COVID-19', months, ['1. DESPESAS', 1, 2, 3]),
    5.1: sheet('Tabela 5.1. Demonstrativo de Operações', quarters, [1, 'Receita', 10, 20, 30]),
  }
  const archive = archiveOf('rtn', { 'rtn/rtn.xlsx': await xlsxOf(sheets, { formats: ['mmm/yy'] }) })
  archive.build()
  const sql = 'select (select sum(value) from rtn_tabela_covid) covid, (select sum(value) from rtn_tabela_4_1) revenue'
  expect(archive.query(sql)).toEqual([{ covid: 6e6, revenue: 6e7 }])
})
