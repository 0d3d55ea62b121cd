import { expect, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'

const STATEMENT = latin1(
  'CNPJ_CIA;DT_REFER;VERSAO;CD_CVM;CD_CONTA;VL_CONTA',
  '00.000.000/0001-00;2022-12-31;2;009512;3.10;33800001254390338.7438577984',
)
const AMOUNTS = 'DT_COMPTC;VL_TOTAL;VL_QUOTA;VL_PATRIM_LIQ;CAPTC_DIA;RESG_DIA;NR_COTST'
const daily = (start, values, day) =>
  latin1(`${start};${AMOUNTS}`, `${values};${day};1.27;-45.360755300001;1.83;0.00;0.00;1`)
const filings = (more = {}) =>
  zipOf({
    'dfp_cia_aberta_2022.csv': latin1('CNPJ_CIA;DT_RECEB', '1;2023-03-01'),
    'dfp_cia_aberta_DRE_con_2022.csv': STATEMENT,
    ...more,
  })

test('each member of each zip goes from the server to a table of its own', async () => {
  const server = await httpServer(
    dated({
      '/dados/CIA_ABERTA/DOC/DFP/DADOS/dfp_cia_aberta_2022.zip': await filings({
        'dfp_cia_aberta_BPA_ind_2022.csv': STATEMENT,
      }),
      '/dados/FI/CAD/DADOS/cad_fi.csv': latin1('CNPJ_FUNDO;CD_SELIC', '1;100000', '2;PDD'),
      '/dados/FI/CAD/DADOS/cad_fi_hist.zip': await zipOf({
        'cad_fi_hist_admin.csv': latin1('CNPJ_FUNDO;ADMIN', '1;Gerada'),
      }),
      '/dados/FI/CAD/DADOS/registro_fundo_classe.zip': await zipOf({
        'registro_fundo.csv': latin1('CNPJ_Fundo;Tipo', '00017024000153;FI'),
        'registro_classe.csv': latin1('A;B'),
      }),
      '/dados/FI/DOC/INF_DIARIO/DADOS/inf_diario_fi_202201.zip': await zipOf({
        'inf_diario_fi_202201.csv': daily('TP_FUNDO;CNPJ_FUNDO', 'FI;1', '2022-01-03'),
      }),
      '/dados/FI/DOC/INF_DIARIO/DADOS/inf_diario_fi_202401.zip': await zipOf({
        'inf_diario_fi_202401.csv': daily(
          'TP_FUNDO_CLASSE;CNPJ_FUNDO_CLASSE;ID_SUBCLASSE',
          'CLASSES - FIF;1;007',
          '2024-01-02',
        ),
      }),
      '/dados/FI/DOC/INF_DIARIO/DADOS/HIST/inf_diario_fi_2005.zip': await zipOf(
        Object.fromEntries(
          ['01', '02'].map((month) => [`inf_diario_fi_2005${month}.csv`, daily('CNPJ_FUNDO', '1', `2005-${month}-03`)]),
        ),
      ),
    }),
  )
  const mirror = mirrorOf('cvm', server)
  await mirror.sync('cia-dfp fi-cad --years 2022')
  await mirror.sync('fi-inf-diario --years 2005,2022,2024 --months 1')
  expect(mirror.files()).toContain('fi-inf-diario/inf_diario_fi_2024-01@20240315.zip')
  expect(mirror.throughToAudit()).not.toMatch(/warning/)
  const tables = () => Object.keys(mirror.audit().datasets).map((name) => name.slice(4))
  expect(tables()).toEqual([
    ...['cia-dfp', 'cia-dfp-bpa-ind', 'cia-dfp-dre-con', 'fi-cad', 'fi-cad-hist-admin'],
    ...['fi-cad-registro-classe', 'fi-cad-registro-fundo', 'fi-inf-diario'],
  ])
  expect(
    mirror.query(
      'select cd_cvm, cd_conta, versao, vl_conta::text as v, dt_refer::text as d, ano::int as ano from cvm_cia_dfp_dre_con',
    ),
  ).toEqual([
    { cd_cvm: '009512', cd_conta: '3.10', versao: 2, v: '33800001254390338.7438577984', d: '2022-12-31', ano: 2022 },
  ])
  expect(
    mirror
      .query('select mes, tp_fundo_classe, id_subclasse, vl_quota::text from cvm_fi_inf_diario order by dt_comptc')
      .map(Object.values),
  ).toEqual(
    [
      ['01', null, null],
      ['02', null, null],
      ['01', 'FI', null],
      ['01', 'CLASSES - FIF', '007'],
    ].map((row) => [...row, '-45.360755300001']),
  )
  await mirror.expectNothingNew('cia-dfp fi-cad --years 2022')
  expect(mirror.build()).toMatch(/converted=0/)

  Object.assign(
    server.files,
    dated({ '/dados/CIA_ABERTA/DOC/DFP/DADOS/dfp_cia_aberta_2022.zip': await filings() }, new Date('2024-05-01')),
  )
  await mirror.sync('cia-dfp --years 2022')
  mirror.throughToAudit()
  expect(tables()).not.toContain('cia-dfp-bpa-ind')
})

test('the present month may be absent, and a series starts in its own month', async () => {
  const now = new Date()
  const mirror = mirrorOf('cvm', await httpServer())
  const { files } = await mirror.sync(`fi-cda --years ${now.getUTCFullYear()} --months ${now.getUTCMonth() + 1}`)
  expect(files).toMatchObject([{ outcome: 'not-published' }])
  const old = await mirror.sync('fiagro-inf-mensal --years 2025', 1)
  expect(old.files.map(({ month }) => month)).toEqual([5, 6, 7, 8, 9, 10, 11, 12])
  expect(old.warnings).toEqual([expect.stringContaining('renamed or moved')])
})

test('a member that was taken out of its zip gives way to the zip', async () => {
  const archive = archiveOf('cvm', { 'cia-dfp/dfp_cia_aberta_DRE_con_2022.csv': STATEMENT })
  archive.build()
  archive.add({ 'cia-dfp/dfp_cia_aberta_2022.zip': await filings() })
  archive.build()
  expect(archive.parquets()).toEqual([
    'cia-dfp-dre-con/ano=2022/dfp_cia_aberta_2022__dfp_cia_aberta_dre_con_2022.parquet',
    'cia-dfp/ano=2022/dfp_cia_aberta_2022__dfp_cia_aberta_2022.parquet',
  ])
  expect(archive.audit().findings).toEqual([])
})

const HEADER = 'Codigo;Data_Referencia;Tipo;CNPJ;Percentual'
const USUAL = [
  'A;2026-01-01;Cedente;11222333000100;10.5',
  'B;2026-01-01;Cedente;11222333000101;1',
  'C;2026-01-01;Devedor;"Spin-off" da empresa;2',
  'D;2026-01-01;Devedor;"sem fim;3',
]

test('quotes are text, and a separator in free text is rejoined with a warning', () => {
  const archive = archiveOf('cvm', {
    'fii-dfin/dfin_fii_2026.csv': latin1(
      HEADER,
      ...USUAL,
      'E;2026-01-01;Devedor;Ata (1, 2); Sumário da;4',
      'F;2026-01-01;Devedor;"a;b";5',
    ),
  })
  expect(archive.build()).toMatch(/1 row has a separator outside quotes.*line 6 in CNPJ/)
  expect(archive.query('select cnpj, percentual from cvm_fii_dfin offset 2').map(Object.values)).toEqual([
    ['"Spin-off" da empresa', 2],
    ['"sem fim', 3],
    ['Ata (1, 2); Sumário da', 4],
    ['a;b', 5],
  ])
})

test('a surplus that two columns could hold fails the file', () => {
  const archive = archiveOf('cvm', {
    'cia-cad/cad_cia_aberta.csv': latin1(
      'DT_REG;NOME;ENDERECO',
      '2020-01-01;Um;Rua A',
      '2020-01-01;Dois;Rua B',
      '2020-01-01;Três;Cia;Rua C',
    ),
  })
  expect(archive.build(1)).toMatch(/line 4 has too many fields.*NOME or ENDERECO/)
})

test('a zip that cannot be opened is named, and its tables keep their earlier rows', async () => {
  const archive = archiveOf('cvm', { 'cia-dfp/dfp_cia_aberta_2022@20240101.zip': await filings() })
  archive.build()
  const before = archive.parquets()
  archive.add({ 'cia-dfp/dfp_cia_aberta_2022@20240202.zip': (await filings()).subarray(0, 150) })
  expect(archive.build(1)).toContain('dfp_cia_aberta_2022@20240202.zip')
  expect(archive.parquets()).toEqual(before)
  expect(archive.audit().ok).toBe(false)
})
