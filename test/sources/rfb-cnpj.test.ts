import { expect, test } from 'vitest'
import { archiveOf, latin1, zipOf } from '../support/sources.js'

const quoted = (...fields) => fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(';')
const company = (id, name = 'EMPRESA GERADA', capital = '0,00') => quoted(id, name, '2062', '49', capital, '01', '')
const zipped = (...lines) => zipOf({ 'K3241.K03200Y0.D60711.EMPRECSV': latin1(...lines) })
const tenParts = (stampOf) => [...'0123456789'].map((part) => `2026-10/socios/Socios${part}@${stampOf(part)}.zip`)

test('the month comes from the folder or the name, never from the stamp', async () => {
  const paths = [
    '2023-05/cnaes/Cnaes@20250520.zip',
    '202305/PAISES.ZIP',
    'motivos/2023-05/Motivos.zip',
    'empresas/empresas_0_2023-05@20250520.zip',
    'simples/simples_202305@20250520.zip',
  ]
  const unplaced = [
    '2023-05/cnaes/cnaes_2023-06.zip',
    '2023-05/empresas/Empresas.zip',
    '2023-05/empresas/Empresas10.zip',
    '2023-05/regimes/LucroReal.zip',
    'cnaes/Cnaes@20230520.zip',
  ]
  const { inputs, unknown } = await archiveOf('rfb-cnpj', [...paths, ...unplaced]).sort()
  expect(paths.map((path) => inputs[path].partition)).toEqual(paths.map(() => ({ ano: 2023, mes: '05' })))
  expect(unknown).toEqual(unplaced)
})

test('a month that mixes stamps is warned of', async () => {
  const warningsOf = async (paths) => (await archiveOf('rfb-cnpj', paths).sort()).warnings
  const whole = tenParts(() => '20261012')
  expect(await warningsOf([...whole, '2026-10/socios/Socios6-RF01@20261020.zip'])).toEqual([])
  const mixed = tenParts((part) => (part === '7' ? '20261019' : '20261012'))
  expect(await warningsOf(mixed)).toEqual([expect.stringMatching(/mixes stamps .*Socios7@20261019/)])
})

test('a part is converted once across both layouts, with its correction beside it', async () => {
  const archive = archiveOf('rfb-cnpj', {
    '2023-05/empresas/Empresas6@20250520.zip': await zipped(company('00000001')),
    '2023-06/empresas/Empresas6@20250520.zip': await zipped(company('00000002', 'OLD')),
    '2023-06/empresas/Empresas6-RF01@20250520.zip': await zipped(company('00000003')),
  })
  archive.build()
  archive.add({ 'empresas/empresas_6_2023-06@20250601.zip': await zipped(company('00000002', 'NEW')) })
  archive.build()
  expect(
    archive.query('select mes, cnpj_basico, razao_social from rfb_cnpj_empresas order by 2').map(Object.values),
  ).toEqual([
    ['05', '00000001', 'EMPRESA GERADA'],
    ['06', '00000002', 'NEW'],
    ['06', '00000003', 'EMPRESA GERADA'],
  ])
  const { findings, ignored } = archive.audit()
  const otherParts = findings.filter(({ path }) => /empresas_[^6]_2023-0[56].zip$/.test(path))
  expect([findings.length, otherParts.length, ignored.superado]).toEqual([18, 18, 1])
})

test('companies keep every byte, every cent and every repeated row', async () => {
  const names = ['OLHO D\'AGUA \\ "A"; B\r\nC', 'NU\0L', '\x80\x92\x96 AÇÃO']
  const archive = archiveOf('rfb-cnpj', {
    '2026-10/empresas/Empresas0.zip': await zipped(
      company('00000001', names[0], '62200,00'),
      company('00000002', names[1], '999999999999999999,99'),
      quoted('00000003', 'A ROW THAT IS SHORT'),
      company('0A1B2C3D', names[2]),
      company('0A1B2C3D', names[2]),
    ),
  })
  expect(archive.build()).toMatch(/Empresas0\.zip.*reject|reject.*Empresas0\.zip/)
  const sql =
    'select cnpj_basico, razao_social, capital_social::text, ente_federativo_responsavel from rfb_cnpj_empresas'
  expect(archive.query(sql).map(Object.values)).toEqual([
    ['00000001', names[0], '62200.00', null],
    ['00000002', 'NUL', '999999999999999999.99', null],
    ['0A1B2C3D', '€’– AÇÃO', '0.00', null],
    ['0A1B2C3D', '€’– AÇÃO', '0.00', null],
  ])
})

test('all ten tables have their columns in order, with dates that are null when absent', async () => {
  const fill = (count, known) => quoted(...Array.from({ length: count }, (_, at) => known[at + 1] ?? `c${at + 1}`))
  const codes = {
    Cnaes: '0111301',
    Motivos: '01',
    Municipios: '0001',
    Naturezas: '0001',
    Paises: '013',
    Qualificacoes: '01',
  }
  const lookups = Object.keys(codes)
  const archive = archiveOf('rfb-cnpj', {
    '2026-10/Empresas0.zip': await zipped(company('00000001')),
    '2026-10/Estabelecimentos0.zip': await zipped(fill(30, { 7: '0', 11: '20050103', 19: '1310100', 30: '' })),
    '2026-10/Socios0.zip': await zipped(fill(11, { 4: '***000000**', 6: '20050103' })),
    '2026-10/Simples.zip': await zipped(fill(7, { 3: '20140101', 4: '00000000', 6: '0', 7: '00000000' })),
  })
  for (const name of lookups) archive.add({ [`2026-10/${name}.zip`]: await zipped(quoted(codes[name], name)) })
  expect(archive.build()).not.toMatch(/data_/)
  const joined = 'rfb_cnpj_estabelecimentos, rfb_cnpj_socios, rfb_cnpj_simples'
  expect(archive.query(`select * from ${joined}`)[0]).toMatchObject({
    data_situacao_cadastral: null,
    data_inicio_atividade: '2005-01-03',
    cep: '1310100',
    uf: 'c20',
    situacao_especial: 'c29',
    cnpj_cpf_socio: '***000000**',
    data_entrada_sociedade: '2005-01-03',
    faixa_etaria: 'c11',
    data_opcao_simples: '2014-01-01',
    opcao_mei: 'c5',
    data_exclusao_mei: null,
  })
  const union = lookups.map((name) => `select codigo, descricao from rfb_cnpj_${name}`).join(' union all ')
  expect(archive.query(`${union} order by 2`)).toEqual(
    lookups.map((descricao) => ({ codigo: codes[descricao], descricao })),
  )
})
