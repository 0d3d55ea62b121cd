// A raw file whose content contradicts its name never reaches the lake unless the user vouches for it.
import { readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readFooter } from '../../lib/tables/columnar/footer-reader.js'
import { site } from '../support/audited-lake.js'
import { imports, trade, tradeRow } from '../support/builds.js'
import { samples, testWith } from '../support/outside.js'
import { QUEUE_SERVERS, running, worker } from '../support/queues.js'
import { ftpServer } from '../support/servers.js'
import { dbc, latin1, zipOf } from '../support/sources.js'
import { mirrorOf, start } from '../support/syncs.js'
import { filesUnder, lagoa } from '../support/workspace.js'

const times = (count, row) => Array(count).fill(row)
const SIM = 'DTOBITO:C8 CAUSABAS:C4 CODMUNRES:C6 TIPOBITO:C1 IDADE:C3'
const death = (town, year, kind = '2', age = '470') => [`0101${year}`, 'J189', town, kind, age]
const deaths = (count, town, year) => dbc(SIM, ...times(count, death(town, year)))
const births = (count) =>
  dbc('DTNASC:C8 LOCNASC:C1 CODMUNNASC:C6 APGAR1:C2', ...times(count, ['01012019', '1', '160030', '09']))
const simFile = (year, uf, stamp = '') => `datasus/sim-do-cid10_${year}-${uf}${stamp}.dbc`
const [AP, RR, TO] = ['160030', '140010', '172100']
const SIH = 'N_AIH:C13 MUNIC_MOV:C6 MUNIC_RES:C6 ANO_CMPT:C4 MES_CMPT:C2 DT_INTER:C8'
const SINAN = 'DT_NOTIFIC:D8 DT_SIN_PRI:D8'
const PRICES = 'Produto;Data da Coleta;Valor de Venda'
const NOVO_CAGED = 'competênciamov;município;sexo;saldomovimentação;competênciadec;indicadordeforadoprazo'

function project(files) {
  const made = site()
  made.add(files)
  const args = ['lake', 'build', '-i', made.raw, '-o', made.lake, '--allow-sleep', '--no-disk-check', '--json']
  function build(...flags) {
    const { status, stdout } = lagoa([...args, ...flags])
    const { sources, converted, skipped } = JSON.parse(stdout)
    const tasks = sources.flatMap((source) => source.tasks)
    const [failures, warnings] = ['failures', 'warnings'].map((list) => tasks.flatMap((task) => task[list]))
    return { status, converted, skipped, failures, warnings }
  }
  const parquets = () => filesUnder(made.lake).filter((path) => path.endsWith('.parquet'))
  return {
    ...made,
    ...{ args, build, parquets },
    /** Converts everything and leaves no record of the trust, as a version without the check did. */
    buildUnchecked() {
      expect(build('--trust-names').failures).toEqual([])
      for (const path of parquets())
        made.rewrite(path, (bytes) =>
          Buffer.from(bytes.toString('latin1').replaceAll('trusted_name', 'another_name'), 'latin1'),
        )
    },
    async misfiled(options = {}) {
      const { findings } = await made.audit(options)
      return findings.filter(({ category }) => category === 'fora_do_layout')
    },
  }
}

const contentsOf = async (cases) =>
  Object.fromEntries(await Promise.all(cases.map(async ([path, content]) => [path, await content])))

/** The build refuses each by name and publishes nothing, and the audit says the same of a lake that has them. */
async function expectAllFound(cases) {
  const made = project(await contentsOf(cases))
  const expectNamed = (messages) => {
    for (const [path, , shows] of cases) {
      const own = messages.filter((message) => new RegExp(`(^| )${basename(path)},? `).test(message))
      expect(own, path).not.toEqual([])
      for (const message of own) expect(message).toContain(shows)
    }
  }
  const { status, failures } = made.build()
  expect([status, made.parquets()]).toEqual([1, []])
  expectNamed(failures.map(({ message }) => message))
  for (const { hint } of failures) expect(hint).toContain('--trust-names')

  made.buildUnchecked()
  for (const options of [{}, { inputDir: undefined, integrity: false }]) {
    const found = await made.misfiled(options)
    expectNamed(found.map(({ message }) => message))
    expect(found).toHaveLength(failures.length)
  }
}

test('every source finds a file of another dataset, state or period', () =>
  expectAllFound([
    [simFile(2019, 'ap'), births(3), 'the columns of SINASC births'],
    [simFile(2018, 'ap'), dbc('NOME:C5', ['x']), "none of its dataset's telling columns"],
    [simFile(2021, 'rr'), deaths(3, TO, 2022), 'codmunres shows TO in all 3 rows; its dtobito shows 2022'],
    [simFile(2020, 'br'), dbc(SIM, ...times(9, death(TO, 2022)), death(TO, 2020)), '2022 in 9 of 10 rows'],
    [simFile(2017, 'to'), dbc(SIM, death(TO, 2017, '1')), 'fetal deaths'],
    ['datasus/sim-domat-cid10_2020.dbc', dbc(SIM, death(TO, 2020, '2', '203')), 'infant deaths'],
    ['datasus/sia-aq_201901-ap.dbc', births(0), 'the columns of SINASC births'],
    ['datasus/sih-rd_202402-ap.dbc', dbc(SIH, ['1', AP, AP, '2024', '01', '20240101']), 'month 01'],
    ['datasus/sih-er_201906-ap.dbc', dbc('CO_ERRO:C6 ANO:C4', ['1', '2018']), 'its ano differs'],
    ['datasus/sinan-zika_2016-br.dbc', dbc(SINAN, ['20170301', '20170228']), 'dt_notific shows 2017'],
    ['comex/exp_2024.csv', trade(3, 2025), 'co_ano shows 2025'],
    ['comex/imp_2024.csv', trade(3), 'the columns of exports'],
    ['comex/exp_2023.csv', imports(3, 2023), 'the columns of imports'],
    ['pdet/rais-vinculos_2020-sul.txt', latin1('Município;Tempo Emprego', '355030;1,0'), 'shows SP'],
    ['pdet/caged-2020-mov_202402.txt', `${NOVO_CAGED}\n202401;355030;1;1;202401;0\n`, 'shows 2024-01'],
    ['pdet/caged-2020-mov_202403.txt', `${NOVO_CAGED}\n202401;355030;1;1;202403;1\n`, 'late declarations'],
    ['tse/votacao_secao_2022-ac.zip', zipOf({ 'a.csv': 'ANO_ELEICAO;SG_UF\n2022;SP\n' }), 'sg_uf shows SP'],
    [
      'tse/consulta_cand_2020.zip',
      zipOf({ 'consulta_cand_2022_AC.csv': 'ANO_ELEICAO;A\n2022;1\n', 'consulta_cand_2022_BR.csv': 'ANO_ELEICAO;A\n' }),
      'ano_eleicao shows 2022',
    ],
    [
      'inep/enem-microdados_2022.zip',
      zipOf({ 'DADOS/MICRODADOS_ENEM_2023.csv': 'NU_ANO;A\n2023;1\n', 'DADOS/ITENS_PROVA_2023.csv': 'A;B\n1;2\n' }),
      'members show 2023',
    ],
    ['cvm/inf_diario_fi_2024-02.csv', 'CNPJ_FUNDO;DT_COMPTC\n1;2024-03-01\n', 'dt_comptc shows 2024-03'],
    ['cvm/cda_fi_2024-02.zip', zipOf({ 'cda_fi_PL_202403.csv': 'A;B\n1;2\n' }), 'members show 2024-03'],
    ['anac/vra_2023-04.csv', 'ICAO Empresa Aérea;Partida Prevista\nAAA;2023-03-31 23:59:00\n', 'shows 2023-03'],
    ['anp/shpc-ca_2024-01.csv', `${PRICES}\nGASOLINA;01/07/2024;5,00\n`, 'shows 2024-07'],
    ['anp/shpc-glp_2024-01.csv', `${PRICES}\nGASOLINA;01/06/2024;5,00\n`, 'other products'],
    ['rfb-cnpj/2025-12/Simples.csv', '"1";"A LTDA";"2062";"49";"100,00";"01";""\n', 'as in empresas'],
    ['rfb-cnpj/2025-12/Paises.csv', '"0111301";"Arroz"\n', 'codes of another table'],
    [
      'tesouro-direto/operacoes-do-tesouro-direto-de-2019.csv',
      'Codigo do Investidor;Data da Operacao\n1;02/01/2020\n',
      'shows 2020',
    ],
  ]))

test('true files that look suspicious are converted and approved', async () => {
  const made = project({
    // Patients from another state, admitted the year before.
    'datasus/sih-rd_202401-ap.dbc': dbc(SIH, ...times(3, ['1', AP, TO, '2024', '01', '20231230'])),
    'datasus/sinan-deng_2016-br.dbc': dbc(SINAN, ['20170102', '20161229']),
    [simFile(2019, 'ap')]: dbc(SIM, ...times(8, death(TO, 2019)), ...times(2, death(AP, 2019))),
    [simFile(1997, 'ap')]: dbc(SIM, ['1997', 'J189', '999999', '', ''], ['', 'J189', '', '', '']),
    [simFile(2020, 'ap')]: deaths(0, AP, 2020),
    'datasus/sia-aq_201901-ap.dbc': dbc('UNHEARD_OF:C1', ['x']),
    // The first row groups are all of another year.
    'comex/exp_2024.csv': trade(0) + tradeRow(1, 2023).repeat(270_000) + tradeRow(1).repeat(31_000),
    'inep/enem-microdados_2022.zip': await zipOf({ 'DADOS/MICRODADOS_ENEM_2021.csv': 'NU_ANO;A\n2022;1\n' }),
    'tse/consulta_cand_2020.zip': await zipOf({
      'consulta_cand_2020_AC.csv': `ANO_ELEICAO;DT_ELEICAO\n${'2020;01/03/2021\n'.repeat(2)}`,
      'consulta_cand_2020_AP.csv': 'ANO_ELEICAO;DT_ELEICAO\n2021;01/03/2021\n',
    }),
  })
  expect(made.build()).toMatchObject({ status: 0, converted: 9 })
  expect(readFooter(join(made.lake, 'comex/exp/ano=2024/exp_2024.parquet')).rowGroups().length).toBeGreaterThan(2)
  await made.expectApproved(301_021)
})

test("a refused file leaves its earlier rows, its group's other members and the dataset's columns", async () => {
  const typed = (town) => dbc(`${SIM} PESO:N4`, [...death(town, 2019), '3000'])
  const made = project({ [simFile(2019, 'ap')]: typed(AP), [simFile(2018, 'ap')]: deaths(1, AP, 2018) })
  made.build()
  const held = 'SELECT uf, count(*)::INT, any_value(typeof(peso)) FROM datasus_sim_do_cid10 WHERE ano = 2019 GROUP BY 1'
  const [[, , type]] = await made.query(held)
  const untouched = made.digests()['datasus/sim-do-cid10/ano=2018/sim-do-cid10_2018.parquet']
  made.add({
    [simFile(2019, 'ap', '@20250101')]: dbc('DTNASC:C8 LOCNASC:C1 CODMUNNASC:C6 APGAR1:C2 PESO:C4', times(5, 'x')),
    [simFile(2019, 'ac')]: deaths(4, TO, 2019),
    [simFile(2019, 'rr')]: typed(RR),
  })
  expect(made.build()).toMatchObject({ status: 1, converted: 1, failures: { length: 2 } })
  expect(await made.query(`${held} ORDER BY 1`)).toEqual(['ap', 'rr'].map((uf) => [uf, 1, type]))
  expect(made.digests()['datasus/sim-do-cid10/ano=2018/sim-do-cid10_2018.parquet']).toBe(untouched)
})

describe.each([
  ['a plain file', 'comex/exp_2024.csv', (rows) => trade(rows, 2025), 'comex/exp_2023.csv', trade(1, 2023), trade(1)],
  ['a member', simFile(2019, 'ap'), births, simFile(2019, 'rr'), deaths(1, RR, 2019), deaths(1, AP, 2019)],
])('%s', (_, path, wrong, neighbour, sound, right) => {
  const revision = path.replace('.', '@20250101.')

  test('that is trusted once needs the flag again only for other content', async () => {
    const made = project({ [path]: wrong(5) })
    const said = { message: expect.stringContaining(`${basename(path)} is taken by its name, although`) }
    expect(made.build('--trust-names')).toMatchObject({ status: 0, warnings: [said] })
    made.add({ [neighbour]: sound })
    expect(made.build()).toMatchObject({ status: 0, converted: 1, skipped: 1 })
    expect(made.build('--force')).toMatchObject({ status: 0, converted: 2 })
    await made.expectApproved(6)
    made.add({ [revision]: wrong(6) })
    expect(made.build()).toMatchObject({ status: 1, failures: [{ message: expect.stringContaining('@20250101') }] })
  })

  const unchecked = () => {
    const made = project({ [path]: wrong(5), [neighbour]: sound })
    made.buildUnchecked()
    return made
  }

  test('of an unchecked lake is not converted again, and the repair takes it out', async () => {
    const made = unchecked()
    expect(made.build()).toMatchObject({ status: 0, converted: 0 })
    expect(made.command('--no-readers')).toMatchObject({ status: 1, stdout: expect.stringContaining('fora_do_layout') })
    const { findings } = await made.audit()
    expect(findings).toMatchObject([{ repair: expect.stringContaining('trustNames') }])
    made.follow(findings[0])
    await made.expectApproved(1)
  })

  test('of an unchecked lake is the only one that --trust-names converts again', async () => {
    const made = unchecked()
    expect(made.build('--trust-names')).toMatchObject({ status: 0, converted: 1, skipped: 1 })
    await made.expectApproved(6)
  })

  test('of an unchecked lake gives way to the right file, though that has fewer rows', async () => {
    const made = unchecked()
    made.add({ [revision]: right })
    made.follow((await made.misfiled())[0])
    await made.expectApproved(2)
  })
})

test('the repair takes out the only file of a dataset, whether or not the input still has it', async () => {
  const made = project({ 'comex/exp_2024.csv': trade(2, 2025), 'comex/imp_2024.csv': imports(1) })
  made.add({ [simFile(2019, 'ap')]: births(2) })
  made.buildUnchecked()
  rmSync(join(made.raw, 'comex/exp_2024.csv'))
  for (const finding of await made.misfiled()) made.follow(finding)
  await made.expectApproved(1)
})

test('convert and pipeline take --trust-names', async () => {
  const server = await ftpServer({ '/dissemin/publicos/SIM/CID10/DORES/DOAP2019.dbc': births(2) })
  const { dir, lake } = mirrorOf('datasus', server)
  const pipeline = ['datasus', 'pipeline', 'sim-do-cid10', '--base-url', server.url]
  for (const [at, command] of [pipeline, ['datasus', 'convert']].entries()) {
    const run = (...flags) => start([...command, '-i', dir, '-o', lake + at, '--allow-sleep', ...flags]).done
    expect(await run()).toMatchObject({ status: 1, stdout: expect.stringContaining('--trust-names') })
    expect(await run('--trust-names')).toMatchObject({ status: 0, stdout: expect.stringContaining('converted=1') })
  }
})

testWith('redis-server')("a queue's worker refuses it too, unless it is trusted", async () => {
  const { url } = await QUEUE_SERVERS['redis-server']()
  const made = project({ 'comex/exp_2024.csv': trade(2, 2025) })
  await worker(url)
  const build = (...flags) => running([...made.args, '--queue', url, ...flags]).ended
  expect(await build()).toMatchObject({ status: 1, stdout: expect.stringContaining('co_ano shows 2025') })
  expect(await build('--trust-names')).toMatchObject({ status: 0 })
  await made.expectApproved(2)
})

const sample = (name) => {
  const path = filesUnder(samples).find((each) => basename(each) === name)
  return readFileSync(join(samples, path))
}

testWith('samples')('real files are found under wrong names', () =>
  expectAllFound(
    [
      [simFile(2019, 'ap'), 'sinasc-dn_2019-ap.dbc', 'SINASC births'],
      [simFile(2006, 'rr'), 'cnes-lt_200610-rr.dbc', 'CNES beds'],
      [simFile(2021, 'rr'), 'sim-do-cid10_2022-to.dbc', 'TO in all 9,368 rows; its dtobito shows 2022'],
      [simFile(1996, 'rr'), 'sim-do-cid09_1979-rr.dbc', 'ICD-9'],
      ['datasus/sim-do-cid09_1980-rr.dbc', 'sim-do-cid09_1979-rr.dbc', 'dataobito_texto shows 1979'],
      ['datasus/sim-doinf-cid10_2019.dbc', 'sim-domat-cid10_2019.dbc', 'after infancy'],
      ['datasus/sinasc-dn_1995-ac.dbc', 'sinasc-dn_1994-rr.dbc', 'RR in all 4,302 rows; its data_nasc shows 1994'],
      ['datasus/sih-rd_200802-rr.dbf', 'sih-rd_200801-rr.dbf', 'month 01'],
      ['datasus/sih-rj_200710-ap.dbc', 'sih-sp_200710-ap.dbc', 'professional services'],
      ['datasus/sih-er_201907-sp.dbc', 'sih-er_201906-sp.dbc', 'its mes differs'],
      ['datasus/sia-pa_199411-ap.dbc', 'sia-pa_199412-ap.dbc', 'pa_datpr shows 1994-12'],
      ['datasus/sia-pa_200606-ap.dbc', 'sia-pa_200607-ap.dbc', 'pa_datpr shows 2006-07'],
      ['datasus/cnes-st_202301-ba.dbc', 'cnes-lt_202301-ba.dbc', 'CNES beds'],
      ['datasus/cnes-lt_201009-sp.dbc', 'cnes-lt_201008-rj.dbc', 'RJ in all 4,494 rows; its competen shows 2010-08'],
      ['datasus/sinan-mala_2016-br.dbc', 'sinan-mala_2017-br.dbc', 'dt_notific shows 2017'],
      ['datasus/sinan-deng_2020-br.dbf', 'TABUF.DBF', 'telling columns'],
      ['datasus/pce_2009-se.dbc', 'pce_2008-ba.dbc', 'BA in all 3,507 rows; its dt_comp shows 2008'],
      ['datasus/base-populacional-ibge-pops_2020-br.zip', 'base-populacional-ibge-pops_2019-br.zip', 'its ano differs'],
      ['comex/exp_2024.csv', 'exp_2025.csv', 'co_ano shows 2025'],
      ['pdet/caged-2020-exc_202212.7z', 'caged-2020-exc_202301.7z', 'shows 2023-01'],
      ['pdet/caged-2020-mov_202301.7z', 'caged-2020-exc_202301.7z', 'Novo CAGED exclusions'],
      ['inep/censo-escolar-microdados_2023.zip', 'censo-escolar-microdados_2024.zip', 'nu_ano_censo shows 2024'],
      ['inep/enem-microdados_2009.zip', 'censo-educacao-superior-microdados_2009.zip', 'higher education'],
      ['cvm/dfp_cia_aberta_DRE_con_2021.csv', 'dfp_cia_aberta_DRE_con_2022.csv', 'dt_refer shows 2022'],
      ['inmet/inmet-bdmep_2007.zip', 'inmet-bdmep_2006.zip', 'data_hora shows 2006'],
      ['anac/vra_2026-06.csv', 'vra_2026-07@20260828.csv', 'shows 2026-07'],
      ['anp/shpc-gasolina-etanol_2023-12.csv', 'shpc-4s-diesel-gnv.csv', 'other products'],
      ['rfb-cnpj/2025-12/Simples.zip', 'Empresas0.zip', 'as in empresas'],
      ['rfb-cnpj/2025-12/Paises.zip', 'Municipios.zip', 'codes of another table'],
      [
        'tesouro-direto/vendas-do-tesouro-direto.csv',
        'taxas-dos-titulos-ofertados-pelo-tesouro-direto.csv',
        'columns of taxas',
      ],
    ].map(([path, name, shows]) => [path, sample(name), shows]),
  ),
)

testWith('samples')('the real files beyond the main archive are accepted under their own names', async () => {
  const paths = filesUnder(join(samples, 'more-raw')).filter((path) => /^(cvm|datasus|inep)\//.test(path))
  const made = project(Object.fromEntries(paths.map((path) => [path, readFileSync(join(samples, 'more-raw', path))])))
  made.add({ 'datasus/sih-rd_200801-rr.dbf': sample('sih-rd_200801-rr.dbf') })
  expect(made.build()).toMatchObject({ status: 0, failures: [] })
  expect(await made.audit()).toMatchObject({ ok: true })
})
