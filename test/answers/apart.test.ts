// What the sources with no real sample declare must not be added up, on files with their publishers' columns.
import { expect, test } from 'vitest'
import { tabulate } from '../../dist/index.js'
import { lakeOf, rowsOf } from '../support/health.js'
import { latin1, zipOf } from '../support/sources.js'

const zipped = (name, ...lines) => zipOf({ [`${name}.csv`]: latin1(...lines) })
const BOX = 'ANO_ELEICAO;SG_UF;CD_MUNICIPIO;NR_ZONA;NR_SECAO;CD_TIPO_ELEICAO;NR_TURNO;CD_CARGO_PERGUNTA;NR_VOTAVEL'
const FILING = 'CNPJ_CIA;DT_REFER;GRUPO_DFP;CD_CONTA;VERSAO;DT_INI_EXERC;DT_FIM_EXERC;COLUNA_DF;VL_CONTA'

test('each declared column stops a sum, and months to come are not zeros', async () => {
  const lake = await lakeOf({
    'bweb_1t_AC_051020221321.zip': zipped(
      'bweb_1t_AC_051020221321',
      `${BOX};QT_APTOS;QT_VOTOS`,
      ...['2;1;1;10', '2;1;1;20', '2;1;3;10', '2;2;1;10', '1;1;1;10'].map((row) => `2022;AC;1392;1;1;${row};50;7`),
    ),
    'itr_cia_aberta_2022.zip': zipped(
      'itr_cia_aberta_DMPL_con_2022',
      FILING,
      ...[
        '1;2022-01-01;2022-06-30;A',
        '2;2022-01-01;2022-06-30;A',
        '1;2022-04-01;2022-06-30;A',
        '1;2022-01-01;2022-03-31;B',
      ].map((row) => `00.416.968/0001-01;2022-06-30;G;5.01;${row};1`),
    ),
    'producao-petroleo-m3.csv': latin1(
      'ANO;MÊS;UNIDADE DA FEDERAÇÃO;PRODUÇÃO',
      ...['2025;DEZ;RJ;0', '2026;ABR;RJ;0', '2026;FEV;RJ;10,5', '2026;FEV;PR;0', '2026;JAN;RJ;4,5', '2026;MAR;RJ;0'],
    ),
  })
  const [boxes, office] = ['tse_boletim_urna', ['nr_turno=1', 'cd_cargo_pergunta=1']]
  for (const [name, table, measure, ...where] of [
    ['nr_turno', boxes, 'qt_votos', 'cd_cargo_pergunta=1', 'cd_tipo_eleicao=2'],
    ['cd_cargo_pergunta', boxes, 'qt_votos', 'nr_turno=1', 'cd_tipo_eleicao=2'],
    ['cd_tipo_eleicao', boxes, 'qt_votos', ...office],
    ['nr_votavel', boxes, 'qt_aptos', ...office, 'cd_tipo_eleicao=2'],
    ['coluna_df', 'cvm_cia_itr_dmpl_con', 'vl_conta', 'versao=1', 'dt_ini_exerc=2022-01-01'],
    ['versao', 'cvm_cia_itr_dmpl_con', 'vl_conta', 'coluna_df=A', 'dt_ini_exerc=2022-01-01'],
    ['dt_ini_exerc', 'cvm_cia_itr_dmpl_con', 'vl_conta', 'coluna_df=A', 'versao=1'],
  ]) {
    const sql = `SELECT sum(${measure}) FROM ${table} WHERE ${where.map((each) => `${each.replace('=', "='")}'`).join(' AND ')}`
    await expect(rowsOf(sql, lake)).rejects.toMatchObject({ id: 'sql.mixed', hint: expect.stringContaining(name) })
  }
  const votes = `SELECT sum(qt_votos)::INT FROM ${boxes}`
  const chosen = 'l(nr_turno, cd_cargo_pergunta, cd_tipo_eleicao)'
  const [year, first] = ['(VALUES (2022)) l(ano)', `(VALUES (1, 1, 2)) ${chosen}`]
  for (const [sql, outcome] of [
    [`${votes} JOIN ${year} USING (ano)`, 'sql.mixed'],
    [`${votes} NATURAL JOIN ${year}`, 'sql.mixed'],
    [`${votes} ASOF JOIN ${year} USING (ano)`, 'sql.mixed'],
    [`${votes} POSITIONAL JOIN range(2)`, 'sql.mixed'],
    [`CREATE TABLE t AS FROM ${year}; ${votes} NATURAL JOIN t`, 'sql.mixed'],
    [`WITH w AS (FROM ${first}) ${votes} NATURAL JOIN w`, 14],
  ])
    expect(
      await rowsOf(sql, lake).then(
        ([[figure]]) => figure,
        ({ id }) => id,
      ),
      sql,
    ).toBe(outcome)
  await expect(tabulate(boxes, { ...lake, measure: 'qt_votos', where: ['nr_turno=1'] })).rejects.toMatchObject({
    params: { name: 'cd_cargo_pergunta' },
  })
  const output = 'SELECT ano, count(*), avg(producao) FROM anp_producao_el_petroleo GROUP BY ALL ORDER BY ALL'
  expect(await rowsOf(output, lake)).toEqual([
    [2025, 1, 0],
    [2026, 3, 5],
  ])
})
