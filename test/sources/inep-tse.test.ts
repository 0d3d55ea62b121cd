// Zips whose members are tables and states. All rows are generated.
import { expect, test } from 'vitest'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { filesUnder, lagoa, put } from '../support/workspace.js'

const values = (lake, sql) => lake.query(sql).map(Object.values)
const parquetsOf = ({ lake }) => filesUnder(lake).filter((path) => path.endsWith('.parquet'))

test('inep: tables and eras become datasets, and only the data folder is read', async () => {
  const census = (name, ...lines) =>
    zipOf({ [`microdados_defeso/dados/${name}`]: latin1(...lines), 'microdados_defeso/Anexos/DICIONÁRIO.csv': 'x' })
  const server = await httpServer(
    dated({
      '/microdados/microdados_enem_2008.zip': await zipOf({
        'Dados/MICRODADOS_ENEM_2008.CSV': latin1('NU_INSCRICAO;NR_ANO;Q1', '1;2008;A'),
      }),
      '/microdados/microdados_enem_2023.zip': await zipOf({
        'DADOS/MICRODADOS_ENEM_2023.csv': latin1(
          'NU_INSCRICAO;NU_ANO;IN_TREINEIRO;NU_NOTA_CN;TX_RESPOSTAS_CN',
          '0210;2023;9;502.1; AB.* ',
          '0211;2023;0;502,15;',
        ),
        'DADOS/ITENS_PROVA_2023.csv': latin1('CO_ITEM;NU_PARAM_A', '01;-0.12345'),
        'DADOS/md5_dados.txt': 'abc',
        'DADOS/~$MICRODADOS.csv': 'lock',
        'PROVAS E GABARITOS/ENEM_DOSVOX_1.txt': 'prose',
        'INPUTS/INPUT_R.R': 'script',
      }),
      '/dados_abertos/microdados_censo_escolar_1996.zip': await census(
        'CENSOESC_1996.CSV',
        'MASCARA|ANO|QT_SALAS',
        '01|1996|3',
      ),
      '/dados_abertos/microdados_censo_escolar_2019.zip': await census(
        ...[
          'microdados_ed_basica_2019.csv',
          'NU_ANO_CENSO;CO_ENTIDADE;DT_ANO_LETIVO_INICIO;QT_DESKTOP_ALUNO',
          '2019;1;06FEB2019:00:00:00;88888',
          '2019;2;0;',
        ],
      ),
      '/dados_abertos/microdados_censo_escolar_2025_.zip': await census(
        'Tabela_Gestor_Escolar_2025_V2.csv',
        'CO_ENTIDADE;QT_GEST',
        '1;2',
      ),
      '/microdados/microdados_censo_da_educacao_superior_2009.zip': await census(
        'MICRODADOS_CADASTRO_IES_2009.CSV',
        'CO_IES;QT_DOCENTE_TOTAL;DOC_EX_FEMI',
        '1;5;2',
      ),
      '/microdados/microdados_censo_da_educacao_superior_2022.zip': await census(
        'MICRODADOS_ED_SUP_IES_2022.CSV',
        'CO_IES;QT_DOC_TOTAL;QT_DOC_EX_FEMI',
        '1;6;3',
      ),
    }),
  )
  const mirror = mirrorOf('inep', server)
  for (const asked of [
    'enem --years 2008,2023',
    'censo-escolar --years 1996,2019,2025',
    'censo-educacao-superior --years 2009,2022',
  ])
    await mirror.sync(asked)
  expect(mirror.throughToAudit()).toMatch(/failed_values=0\n +result/)
  expect(parquetsOf(mirror).map((path) => path.split('/').slice(1, 3).join('/'))).toEqual([
    ...[
      'censo-educacao-superior-ies/ano=2009',
      'censo-educacao-superior-ies/ano=2022',
      'censo-escolar-censoesc-1996/ano=1996',
    ],
    ...['censo-escolar-ed-basica/ano=2019', 'censo-escolar-gestor-escolar/ano=2025', 'enem-itens-prova/ano=2023'],
    ...['enem-microdados-1998-2008/ano=2008', 'enem-microdados/ano=2023'],
  ])
  expect(parquetsOf(mirror)).toContain(
    'inep/enem-microdados/ano=2023/enem-microdados_2023__microdados_enem_2023.parquet',
  )
  expect(
    values(
      mirror,
      'select nu_inscricao, nu_ano, in_treineiro, nu_nota_cn::double, tx_respostas_cn from inep_enem_microdados',
    ),
  ).toEqual([
    ['0210', 2023, '9', 502.1, ' AB.* '],
    ['0211', 2023, '0', 502.15, null],
  ])
  expect(
    values(mirror, 'select dt_ano_letivo_inicio::text, qt_desktop_aluno::int from inep_censo_escolar_ed_basica'),
  ).toEqual([
    ['2019-02-06', 88888],
    [null, null],
  ])
  expect(values(mirror, 'select * exclude (ano) from inep_censo_escolar_censoesc_1996')).toEqual([['01', 3]])
  expect(
    values(mirror, 'select qt_doc_total::int, qt_doc_ex_femi::int from inep_censo_educacao_superior_ies order by ano'),
  ).toEqual([
    [5, 2],
    [6, 3],
  ])
  await mirror.expectNothingNew('enem --years 2008,2023')

  // A ledger has no members to tell which tables an archive should have made.
  const ledger = mirror
    .files()
    .map((path) => JSON.stringify({ path: `inep/${path}`, sha256: mirror.manifest(path).sha256 }))
  const { status, stdout } = lagoa([
    'lake',
    'audit',
    '--lake',
    mirror.lake,
    '--no-readers',
    '--ledger',
    put(mirror.root, 'ledger.jsonl', ledger.join('\n')),
  ])
  expect(status, stdout).toBe(0)
})

test('inep: a header without a separator is refused, and a renamed member leaves no old Parquet', async () => {
  const archive = archiveOf('inep', {
    'enem/enem-microdados_2023@20240101.zip': await zipOf({ 'DADOS/ITENS_PROVA_2023.csv': 'A;B\n1;2\n' }),
  })
  archive.build()
  archive.add({
    'enem/enem-microdados_2023@20240202.zip': await zipOf({ 'DADOS/ITENS_PROVA_2023_V2.csv': 'A;B\n1;3\n' }),
  })
  archive.build()
  expect(archive.parquets()).toEqual(['enem-itens-prova/ano=2023/enem-microdados_2023__itens_prova_2023_v2.parquet'])
  archive.add({ 'enem/enem-microdados_2022.zip': await zipOf({ 'DADOS/ITENS_PROVA_2022.csv': 'A B\n1 2\n' }) })
  expect(archive.build(1)).toMatch(/fewer than 2 columns/)
})

const table = (header, ...rows) =>
  latin1(`"DT_GERACAO";"${header.replaceAll(' ', '";"')}"`, ...rows.map((row) => `"18/10/2026";${row}`))
const assets = (...rows) =>
  table('ANO_ELEICAO SQ_CANDIDATO DS_BEM_CANDIDATO VR_BEM_CANDIDATO DT_ULT_ATUAL_BEM_CANDIDATO', ...rows)
const [AC, SP, BR] = [
  '2022;"010";"Casa\r\ncom ""quintal""";"20000,00";"#NULO#"',
  '2022;-4;"#NULO#";-1;"01/02/2022"',
  '2022;30;"Terreno";1,5;""',
]
const byPlace = (places) =>
  Object.fromEntries(
    Object.entries(places).map(([place, rows]) => [`bem_candidato_2022_${place}.csv`, assets(...rows)]),
  )
const ROOT = '/estatistica/sead/odsele'

test('tse: states and the national races are converted, and their copy is not', async () => {
  const path = `${ROOT}/bem_candidato/bem_candidato_2022.zip`
  const finance = [
    'receitas_candidatos',
    'receitas_candidatos_doador_originario',
    'despesas_contratadas_candidatos',
    'despesas_pagas_candidatos',
  ]
  const server = await httpServer({
    '/api/3/action/package_show?id=resultados-2022-boletim-de-urna': JSON.stringify({
      success: true,
      result: {
        resources: ['bweb_1t_AC_051020221321.zip', 'bweb_1t_AC_051020221321.zip.sha512'].map((name) => ({
          url: `https://cdn.tse.jus.br/bu/${name}`,
        })),
      },
    }),
    ...dated({
      [path]: await zipOf({ 'leiame.pdf': '%PDF', ...byPlace({ AC: [AC], SP: [SP], BR: [BR], BRASIL: [AC, SP, BR] }) }),
      [`${ROOT}/prestacao_contas/prestacao_de_contas_eleitorais_candidatos_2022.zip`]: await zipOf(
        Object.fromEntries(
          finance.map((name, at) => [
            `${name}_2022_${at ? 'AC' : 'BRASIL'}.csv`,
            table(`AA_ELEICAO VR_${at}`, '2022;1,00'),
          ]),
        ),
      ),
      [`${ROOT}/votacao_secao/votacao_secao_2022_AC.zip`]: await zipOf({
        'votacao_secao_2022_AC.csv': table('QT_VOTOS', '7'),
      }),
      [`${ROOT}/votacao_secao/votacao_secao_2022_BR.zip`]: await zipOf({
        'votacao_secao_2022_BR.csv': table('QT_VOTOS', '8'),
      }),
      '/bu/bweb_1t_AC_051020221321.zip': await zipOf({
        'bweb_1t_AC_051020221321.csv': table('DT_ABERTURA', '"02/10/2022 08:00:01"'),
      }),
    }),
  })
  const mirror = mirrorOf('tse', server)
  const asked = 'bens receitas votacao-secao boletim-urna --years 2022 --uf ac'
  await mirror.sync(asked)
  expect(mirror.throughToAudit()).toMatch(/failed_values=0\n +result/)
  const places = () => parquetsOf(mirror).map((each) => each.replace(/^tse\/(.*)\/ano=2022\/uf=(.*)\/.*/, '$1 $2'))
  expect(places()).toEqual([
    ...['bens-candidatos ac', 'bens-candidatos br', 'bens-candidatos sp', 'boletim-urna ac'],
    ...[
      'despesas-contratadas ac',
      'despesas-pagas ac',
      'doador-originario ac',
      'receitas __HIVE_DEFAULT_PARTITION__',
    ].map((each) => `prestacao-contas-${each}`),
    ...['votacao-secao ac', 'votacao-secao br'],
  ])
  const sql =
    'select uf, sq_candidato, ds_bem_candidato, vr_bem_candidato::text, dt_ult_atual_bem_candidato::text from tse_bens_candidatos order by uf'
  expect(values(mirror, sql)).toEqual([
    ['ac', '010', 'Casa\r\ncom "quintal"', '20000.00', null],
    ['br', '30', 'Terreno', '1.50', null],
    ['sp', '-4', '#NULO#', null, '2022-02-01'],
  ])
  await mirror.expectNothingNew(asked, ({ method, path }) => method === 'GET' && path.endsWith('.zip'))

  Object.assign(
    server.files,
    dated({ [path]: await zipOf(byPlace({ AC: [AC, AC], BRASIL: [AC, AC] })) }, new Date('2024-06-01')),
  )
  await mirror.sync('bens --years 2022')
  mirror.throughToAudit()
  expect(places().filter((place) => place.startsWith('bens'))).toEqual(['bens-candidatos ac'])

  server.files[`${ROOT}/consulta_cand/consulta_cand_${2 * Math.floor(new Date().getFullYear() / 2)}.zip`] = {
    status: 403,
  }
  expect((await mirror.sync('candidatos', 1)).files.at(-1).outcome).toBe('blocked')
})

test('tse: a member of an unknown table is an error', async () => {
  const zip = await zipOf({ 'receitas_candidatos_2022_AC.csv': table('A', '1'), 'sobras_2022_AC.csv': table('A', '1') })
  const archive = archiveOf('tse', { 'prestacao-contas/prestacao_de_contas_eleitorais_candidatos_2022.zip': zip })
  expect(archive.build(1)).toMatch(/sobras_2022_AC.csv, which is no known table/)
})

test('tse: a member that is only a message is named, and the other states are converted', async () => {
  const zipWith = (text) => zipOf({ ...byPlace({ AC: [AC], SP: [SP] }), 'bem_candidato_2022_DF.csv': latin1(text) })
  const name = 'bens-candidatos/bem_candidato_2022'
  const archive = archiveOf('tse', { [`${name}.zip`]: await zipWith('Não há dados para esta UF.') })
  expect(archive.build()).toMatch(/bem_candidato_2022_DF.csv is left out.*"Não há dados para esta UF."/)
  expect(values(archive, 'select uf from tse_bens_candidatos order by uf').flat()).toEqual(['ac', 'sp'])
  expect(archive.audit().findings).toEqual([])

  // A header that was cut short is damage, and no message.
  archive.add({ [`${name}@20240101.zip`]: await zipWith('DT_GERAC') })
  expect(archive.build(1)).toMatch(/bem_candidato_2022_DF.csv/)
})
