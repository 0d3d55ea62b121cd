import { expect, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1 } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'

const header = (names) => `"${names.toUpperCase().replaceAll(' ', '";"')}"`

test('different tables are different datasets', async () => {
  const datasets = {
    'auxiliary-tables/nbm_ncm@20190903.csv': 'auxiliary-tables-nbm-ncm',
    'auxiliary-tables/UF_MUN.CSV': 'auxiliary-tables-uf-mun',
    'exp/exp_2023@20240315.zip': 'exp',
    'imp-mun/2023/imp-mun_2023.csv': 'imp-mun',
    'ncm-vigente/ncm-vigente.json': 'ncm-vigente',
    'repetro/exp-repetro.xlsx': 'repetro-exp',
    'validacao/exp-mun-validacao.csv': 'validacao-exp-mun',
  }
  const unknown = ['auxiliary-tables/moeda.csv', 'exp/exp-completa.zip', 'exp/exp_202301.csv']
  const twin = 'exp/exp_2023@20240315.csv'
  const sorted = await archiveOf('comex', [...Object.keys(datasets), ...unknown, twin]).sort()
  expect(Object.fromEntries(Object.entries(sorted.inputs).map(([path, input]) => [path, input.datasetId]))).toEqual(
    datasets,
  )
  expect(sorted.ignored).toEqual({ [twin]: 'gemeo' })
  expect(sorted.unknown).toEqual(unknown)
})

test('trade keeps its codes as text and agrees with the published totals', () => {
  const goods = 'co_ano co_mes co_ncm co_unid co_pais sg_uf_ncm co_via co_urf qt_estat kg_liquido vl_fob'
  const archive = archiveOf('comex', {
    'imp/imp_2023.csv': latin1(
      header(`${goods} vl_frete vl_seguro`),
      '"2023";"01";"02023000";"10";"000";"ND";"07";"0230154";0;0;3000000000;7;1',
      '"2023";"02";"02023000";"10";"000";"ND";"07";"0230154";1;1;3000000001;7;1',
    ),
    'exp-mun/exp-mun_2023.csv': latin1(
      header('co_ano co_mes sh4 co_pais sg_uf_mun co_mun kg_liquido vl_fob'),
      '"2023";"01";"0202";"013";"SP";"3450308";5;6',
    ),
    'exp-nbm/exp-nbm_1994.csv': latin1(
      header('co_ano co_mes co_nbm co_pais sg_uf kg_liquido vl_fob'),
      '"1994";"01";"0101110000";"013";"EX";5;6',
    ),
    'validacao/imp-validacao.csv': latin1(
      header('arquivo co_ano vl_fob numero_linhas'),
      '"IMP_2023.csv";"2023";6000000001;2',
    ),
  })
  expect(archive.build()).not.toMatch(/warn/i)
  const sql = `select co_ano, co_ncm, i.co_pais, sh4, co_mun, co_nbm, fob = v.vl_fob and n = numero_linhas as agrees
    from (select co_ano, co_ncm, co_pais, sum(vl_fob) as fob, count(*) as n from comex_imp group by all) i
    join comex_validacao_imp v using (co_ano), (select sh4, co_mun from comex_exp_mun), (select co_nbm from comex_exp_nbm)`
  expect(archive.query(sql).map(Object.values)).toEqual([
    ['2023', '02023000', '000', '0202', '3450308', '0101110000', true],
  ])
})

test('in the tables each line is a record, whatever its quotes do', () => {
  const archive = archiveOf('comex', {
    'auxiliary-tables/ncm.csv': latin1(
      header('co_ncm no_ncm_por'),
      '"01";"Animais; produtos"',
      '"02";"Nunca fecha',
      '"03";"LAGOA D\'ANTA"',
      '"04";"Tubo de 3" de aço"',
      '"05";"Tipo ""A"""',
    ),
  })
  archive.build()
  expect(
    archive.query('select no_ncm_por from comex_auxiliary_tables_ncm order by co_ncm').flatMap(Object.values),
  ).toEqual(['Animais; produtos', 'Nunca fecha', "LAGOA D'ANTA", 'Tubo de 3" de aço', 'Tipo "A"'])
})

test('the page that the server sends for a missing file does not become a table', () => {
  const page = '<?php\n$title = "not found";\necho $title;\n'
  const archive = archiveOf('comex', { 'exp/exp_2030.csv': page, 'auxiliary-tables/via.csv': page })
  const printed = archive.build(1)
  for (const name of ['exp_2030.csv', 'via.csv']) expect(printed).toContain(name)
  expect(archive.parquets()).toEqual([])
})

test('trade, workbooks and the nomenclature go from the server to the lake', async () => {
  const repetro = await xlsxOf({
    a: sheetXml([
      ['CO_ANO', 'CO_MES', 'CO_NCM', 'CO_PAIS', 'VL_FOB'],
      [2023, 1, 2023000, 4, 0.5],
    ]),
  })
  const items = [
    {
      Codigo: '0101.21.00',
      Descricao: 'Gerado',
      Data_Inicio: '01/04/2022',
      Data_Fim: '31/12/9999',
      Ano_Ato_Ini: '2021',
    },
  ]
  const server = await httpServer({
    '*': { status: 206, body: '\n<?php\necho "missing";', headers: { 'content-type': 'text/plain' } },
    '/classif/api/publico/nomenclatura/download/json?perfil=PUBLICO': JSON.stringify({
      Data_Ultima_Atualizacao_NCM: 'Vigente em 05/11/2026',
      Ato: 'Res. 1',
      Nomenclaturas: items,
    }),
    ...dated({
      '/balanca/bd/comexstat-bd/mun/IMP_2023_MUN.csv': latin1(header('co_ano vl_fob'), '"2023";6'),
      '/balanca/bd/comexstat-bd/mun/EXP_TOTAIS_CONFERENCIA_MUN.csv': latin1(
        header('arquivo numero_linhas'),
        '"EXP_2023_MUN.csv";1',
      ),
      '/balanca/bd/tabelas/NCM_FAT_AGREG.csv': latin1(header('co_fat_agreg no_fat_agreg'), '"01";"Básicos"'),
      '/balanca/bd/tabelas/UF_MUN.csv': latin1(header('co_mun_geo no_mun'), '"3450308";"SAO PAULO"'),
      '/balanca/bd/tabelas/TABELAS_AUXILIARES.xlsx': await xlsxOf({
        ÍNDICE: sheetXml([
          ['Tabela', 'Nome'],
          [1, 'Países'],
        ]),
        1: sheetXml([
          ['CO_PAIS', 'CO_CUCI_ITEM'],
          [4, 'I'],
          ['013', '00151'],
        ]),
      }),
      '/balanca/bd/repetro/exp_repetro.xlsx': repetro,
      '/balanca/bd/repetro/imp_repetro.xlsx': repetro,
    }),
  })
  const mirror = mirrorOf('comex', server)
  const asked = 'imp-mun auxiliary-tables validacao repetro --years 2023-2024'
  const report = await mirror.sync(`ncm-vigente ${asked}`)
  expect(report.counts).toMatchObject({ downloaded: 8, 'not-published': 22 })
  expect(report.warnings).toContain('imp-mun/imp-mun_2024.csv should have been published by now, and is not.')
  expect(mirror.files()).toEqual(
    expect.arrayContaining(['auxiliary-tables/fat_agreg@20240315.csv', 'ncm-vigente/ncm-vigente.json']),
  )
  mirror.throughToAudit()
  const rows = (sql) => mirror.query(sql).map(Object.values)
  expect(rows('select * from comex_auxiliary_tables_tabelas_auxiliares_1')).toEqual([
    ['004', 'I'],
    ['013', '00151'],
  ])
  expect(rows('select * from comex_repetro_imp')).toEqual([['2023', '01', '02023000', '004', 0.5]])
  expect(
    rows('select codigo_ncm, nivel_digitos, data_fim::text, vigente_em::text, ato from comex_ncm_vigente'),
  ).toEqual([['01012100', 8, '9999-12-31', '2026-11-05', 'Res. 1']])
  await mirror.expectNothingNew(asked, ({ method, headers }) => method === 'GET' && !headers.range)
})
