// SAEB, ENADE and IDEB.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { samples, testWith } from '../support/outside.js'
import { httpServer } from '../support/servers.js'
import { archiveOf, latin1, zipOf } from '../support/sources.js'
import { dated, mirrorOf } from '../support/syncs.js'
import { sheetXml, xlsxOf } from '../support/workbooks.js'
import { lagoa, tempDir } from '../support/workspace.js'

const values = (lake, sql) => lake.query(sql).map(Object.values)

test('each table of SAEB and ENADE is a dataset', async () => {
  const server = await httpServer(
    dated({
      '/microdados/microdados_saeb_2019.zip': await zipOf({
        'DADOS/TS_ALUNO_5EF.csv': 'ID_SAEB,PROFICIENCIA_LP\n2019,210\n',
      }),
      '/microdados/microdados_saeb_2021_ensino_fundamental_e_medio.zip': await zipOf({
        'DADOS/TS_ALUNO_5EF.csv': 'ID_SAEB;PROFICIENCIA_LP\n2021;220\n',
        'DADOS/TS_SECRETARIO_MUNICIPAL.csv': 'ID_SAEB;TX_Q1\n2021;A\n',
        'INPUTS/INPUT_R_TS_ALUNO_5EF.R': 'x <- 1',
      }),
      '/microdados/microdados_saeb_2021_educacao_infantil.zip': await zipOf({
        'DADOS/TS_SECRETARIO_MUNICIPAL.csv': 'ID_SAEB;TX_Q1\n2021;B\n',
      }),
      '/microdados/microdados_enade_2019_LGPD.zip': await zipOf({
        'enade/2. DADOS/microdados2019_arq3.txt': latin1('NU_ANO;CO_CURSO;NT_GER', '2019;3;50', '2019;3;.'),
        'enade/1. LEIA-ME/Dicionário.xlsx': await xlsxOf({ a: sheetXml([['Nome', 'Tipo']]) }),
      }),
      '/microdados/microdados_enade_2021.zip': await zipOf({
        '2.DADOS/microdados2021_arq3.txt': latin1('NU_ANO;CO_CURSO;NT_GER', '2021;3;60'),
      }),
    }),
  )
  const mirror = mirrorOf('inep', server)
  await mirror.sync('saeb enade --years 2019-2021')
  expect(mirror.throughToAudit()).toMatch(/converted=6 [\s\S]*failed_values=0\n +result/)
  expect(values(mirror, 'select ano::int, proficiencia_lp::int from inep_saeb_aluno_5ef order by 1')).toEqual([
    [2019, 210],
    [2021, 220],
  ])
  expect(
    values(
      mirror,
      'select a.tx_q1, b.tx_q1 other from inep_saeb_secretario_municipal a, inep_saeb_infantil_secretario_municipal b',
    ),
  ).toEqual([['A', 'B']])
  expect(values(mirror, 'select ano::int, nt_ger::int from inep_enade_arq3 order by all')).toEqual([
    [2019, 50],
    [2019, null],
    [2021, 60],
  ])
})

test("SAEB under the Python tools' name is the same file, one of fixed width is unknown, and another year's fails", async () => {
  const zip = await zipOf({ 'DADOS/TS_ESCOLA.csv': 'ID_SAEB;ID_ESCOLA\n2021;1\n' })
  const names = [
    'saeb-microdados_2021',
    'saeb-microdados-fund-medio_2021',
    'saeb-microdados_2005',
    'saeb-microdados_2019',
  ]
  const archive = archiveOf('inep', Object.fromEntries(names.map((name) => [`saeb/${name}.zip`, zip])))
  const { ignored, unknown } = await archive.sort()
  expect([Object.values(ignored), unknown]).toEqual([['gemeo'], ['saeb/saeb-microdados_2005.zip']])
  expect(archive.build(1)).toMatch(/saeb-microdados_2019.zip.* is not what its name says/)
  expect(values(archive, 'select ano::int from inep_saeb_escola')).toEqual([[2021]])
})

test('the newest edition of IDEB replaces the last, with a row for each place and year', async () => {
  async function edition(year, ...scores) {
    const name = `divulgacao_anos_finais_municipios_${year}`
    const rows = [
      [null, 'Ministério da Educação'],
      [],
      ['Sigla da UF', 'Código do Município', 'Rede', `IDEB ${year - 2}`, `IDEB ${year}`],
      ['SG_UF', 'CO_MUNICIPIO', 'REDE', `VL_OBSERVADO_${year - 2}`, `VL_OBSERVADO_${year}`],
      ['RO', 1100015, 'Estadual', ...scores],
      ['RO', 1100023, 'Estadual', '-', 'ND*'],
      ['RO', 1100031, 'Estadual', 1, 1],
      [],
      ['Fonte: MEC/Inep'],
    ]
    const members = {
      [`${name}/${name}.xlsx`]: await xlsxOf({ IDEB: sheetXml(rows) }),
      [`${name}/${name}.ods`]: 'twin',
      [`${name}/md5_${name}.txt`]: 'abc',
    }
    return { [`ideb/${name}.zip`]: await zipOf(members) }
  }
  const archive = archiveOf('inep', await edition(2023, 4.5, 4.75))
  archive.build()
  archive.add(await edition(2025, 4.8, 5.1))
  archive.build()
  const sql =
    'select co_municipio::int, ano::int, vl_observado::double from inep_ideb_municipios_anos_finais where co_municipio::int < 1100031 order by all'
  expect(values(archive, sql)).toEqual([
    [1100015, 2023, 4.8],
    [1100015, 2025, 5.1],
    [1100023, 2023, null],
    [1100023, 2025, null],
  ])
  expect(archive.audit().findings).toEqual([])
})

test('IDEB is asked for in odd years only, for each level and stage', async () => {
  const { files } = await mirrorOf('inep', await httpServer({ '*': 'PK' })).sync('ideb --years 2023-2024 --dry-run')
  const levels = ['municipios', 'escolas'].flatMap((level) =>
    ['anos_iniciais', 'anos_finais', 'ensino_medio'].map((stage) => `${stage}_${level}`),
  )
  expect(files.map(({ url }) => new URL(url).pathname).sort()).toEqual(
    ['brasil_ideb', 'regioes_ufs_ideb', ...levels].map((name) => `/ideb/resultados/divulgacao_${name}_2023.zip`).sort(),
  )
})

testWith('samples')("the states' IDEB of 2023 is imported as it was downloaded", () => {
  const [raw, lake] = ['raw', 'lake'].map((name) => join(tempDir(), name))
  const run = (...args) => {
    const { status, stdout, stderr } = lagoa(args)
    expect(status, stdout + stderr).toBe(0)
    return stdout
  }
  const workbook = join(samples, 'exports/divulgacao_regioes_ufs_ideb_2023.xlsx')
  expect(run('import', workbook, '--raw', raw, '--lake', lake)).toMatch(
    /converted=3 [\s\S]*rejected=0 .*failed_values=0\n +result/,
  )
  // As openpyxl reads the columns VL_OBSERVADO_*.
  const sql = ['anos_iniciais', 'anos_finais', 'ensino_medio']
    .map(
      (stage) =>
        `select count(vl_observado)::int, round(list_sum(list(vl_observado::double)), 1) from inep_ideb_regioes_ufs_${stage}`,
    )
    .join(' union all ')
  expect(JSON.parse(run('query', `${sql} order by 1`, '--lake', lake, '--format', 'json')).map(Object.values)).toEqual([
    [953, 3987.4],
    [1269, 6767.7],
    [1273, 5752.7],
  ])
})
