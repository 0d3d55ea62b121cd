// Formal jobs: their movements (Novo CAGED), their stock (RAIS) and their occupations.

import { ACTIVITY, CBO_LEVELS, levelColumns, OCCUPATION } from '../views/classifications.js'
import { AGE, FILE_FIELDS, FILE_MONTH, place, placeJoin, race, sex } from '../views/common.js'
import type { View, ViewPart } from '../views/form.js'
import { lookup } from '../views/joins.js'
import { coded, codesOf, column, labelled, stepped } from '../views/sql.js'
import { REGIONS as RAIS_REGIONS } from './regions.js'

export { indicators } from './indicators.js'

const MAJOR_GROUPS = codesOf(
  '0 Forças armadas, policiais e bombeiros militares|1 Dirigentes e gerentes|2 Profissionais das ciências e das artes|3 Técnicos de nível médio|4 Trabalhadores de serviços administrativos|5 Trabalhadores dos serviços e do comércio|6 Trabalhadores agropecuários, florestais e da pesca|7 Trabalhadores da produção industrial (7)|8 Trabalhadores da produção industrial (8)|9 Trabalhadores de manutenção e reparação',
)

const CBO: View = {
  name: 'cbo',
  title: { en: 'Occupations (CBO)', pt: 'Ocupações (CBO)' },
  description: {
    en: 'An occupation (CBO 2002), with the levels above it',
    pt: 'Uma ocupação da CBO 2002, com os níveis acima dela',
  },
  keywords: 'profissões professions',
  parts: [{ dataset: 'pdet/cbo-ocupacao', fields: { _cbo: '{codigo}', _titulo: '{titulo}' } }],
  joins: Object.fromEntries(
    CBO_LEVELS.slice(1, -1).map(([name, on]) => {
      const view = lookup(`pdet/${name.replaceAll('_', '-')}`, { codigo: '{codigo}', titulo: '{titulo}' })
      return [`de_${name}`, { view, key: 'codigo', on }]
    }),
  ),
  columns: levelColumns(
    CBO_LEVELS,
    (name, code) =>
      ({ cbo: '_titulo', cbo_grande_grupo: labelled(code, MAJOR_GROUPS, 'NULL') })[name] ?? `de_${name}.titulo`,
  ),
}

/** Files differ in their leading zeros. */
const plain = (name: string): string => `CAST({${name}:INTEGER} AS VARCHAR)`
const SCHOOLING = `1 Analfabeto|2 Até o 5º ano incompleto|3 5º ano completo|4 Do 6º ao 9º ano|5 Fundamental completo|6 Médio incompleto|
  7 Médio completo|8 Superior incompleto|9 Superior completo|80 Pós-graduação completa|10 Mestrado|11 Doutorado|99 Ignorado`
const WORKER = {
  ...place('of the establishment', 'do estabelecimento'),
  ...AGE,
  ...coded('escolaridade', '_escolaridade', 'Schooling', 'Escolaridade', SCHOOLING),
  ...{ ...ACTIVITY.columns, ...OCCUPATION.columns },
}
const JOINS = { ...placeJoin(), ...ACTIVITY.joins, ...OCCUPATION.joins }

/** In R$, from each month on. The last holds to the end of its year. */
const MINIMUM_WAGES = Object.entries({
  0: '',
  202001: '1039',
  202002: '1045',
  202101: '1100',
  202201: '1212',
  202301: '1302',
  202305: '1320',
  202401: '1412',
  202501: '1518',
  202601: '1621',
  202701: '',
})

/** A cancellation keeps the sign of the movement that it cancels. */
const movements = (id: string, origem: string, from: number): ViewPart => ({
  ...{ dataset: `pdet/caged-2020-${id}`, from, constants: { origem }, published: {}, places: { uf: ['municipio'] } },
  dates: { competenciamov: 'YYYY' },
  fields: {
    ...{ ...FILE_FIELDS, _competencia: '{competenciamov}', _origem: `'${origem}'`, _sinal: id === 'exc' ? '-1' : '1' },
    ...{
      _saldo: '{saldomovimentacao:INTEGER}',
      _salario: '{salario:DECIMAL(18,2)}',
      _intermitente: plain('indtrabintermitente'),
    },
    ...{ _municipio: '{municipio}', _anos: '{idade:BIGINT}', _sexo: plain('sexo'), _raca: plain('racacor') },
    ...{
      _escolaridade: plain('graudeinstrucao'),
      _cnae: '{subclasse}',
      _classe: '{subclasse}',
      _cbo: '{cbo2002ocupacao}',
    },
  },
})
const PARTS = [
  movements('mov', 'No prazo', 202001),
  movements('for', 'Fora do prazo', 202002),
  movements('exc', 'Exclusão', 202004),
]
const TOTAL = { isTotal: true }

const CAGED: View = {
  name: 'caged',
  title: { en: 'Hirings and dismissals (CAGED)', pt: 'Admissões e desligamentos (CAGED)' },
  description: {
    en: 'A hire or a separation, or its cancellation, from 2020. Add up saldo, admissoes or desligamentos, and not the rows',
    pt: 'Uma admissão ou um desligamento, ou sua exclusão, desde 2020. Some saldo, admissoes ou desligamentos, e não as linhas',
  },
  keywords: 'empregos vagas trabalho formal carteira jobs employment',
  ...{ parts: PARTS, joins: JOINS, weight: 'saldo', multiplier: 'sinal' },
  columns: {
    ano: column('TRY_CAST(left(_competencia, 4) AS BIGINT)', 'Year of the movement', 'Ano da movimentação'),
    mes: column(
      'TRY_CAST(_competencia[5:6] AS BIGINT)',
      'Month of the movement, from 1 to 12',
      'Mês da movimentação, de 1 a 12',
    ),
    saldo: column('_sinal * _saldo', 'Jobs gained or lost: 1 or -1', 'Empregos ganhos ou perdidos: 1 ou -1'),
    admissoes: column(
      '_sinal * CAST(_saldo > 0 AS INTEGER)',
      '1 for a hire, -1 for its cancellation',
      '1 em uma admissão, -1 na exclusão dela',
      TOTAL,
    ),
    desligamentos: column(
      '_sinal * CAST(_saldo < 0 AS INTEGER)',
      '1 for a separation, -1 for its cancellation',
      '1 em um desligamento, -1 na exclusão dele',
      TOTAL,
    ),
    sinal: column('_sinal', '-1 for a cancellation, and otherwise 1', '-1 em uma exclusão, e 1 nas demais', TOTAL),
    movimento: column(
      "CASE _saldo WHEN 1 THEN 'Admissão' WHEN -1 THEN 'Desligamento' END",
      'Kind of movement',
      'Tipo de movimentação',
      { labels: ['Admissão', 'Desligamento'] },
    ),
    origem: column('_origem', 'How it was filed', 'Como foi declarada', {
      labels: PARTS.map(({ constants }) => String(constants?.origem)),
    }),
    ...{ ...WORKER, ...sex('1 3'), ...race('1 2 4 3 5') },
    salario: column('_salario', 'Monthly wage, in R$', 'Salário mensal, em R$'),
    salario_minimo: column(
      `CAST(${stepped(
        '_competencia',
        MINIMUM_WAGES.map(([month, wage]) => [month, wage || undefined]),
      )} AS INTEGER)`,
      "The month's minimum wage, to 2026",
      'Salário mínimo do mês, até 2026',
    ),
    intermitente: column(
      "coalesce(_intermitente = '1', false)",
      'The contract is intermittent',
      'O contrato é intermitente',
    ),
    ...FILE_MONTH,
  },
  hidden: /^(idade|racacor|graudeinstrucao|subclasse|secao|cbo2002ocupacao|saldomovimentacao|indtrabintermitente)$/,
}

const RAIS: View = {
  name: 'rais',
  title: { en: 'Formal jobs (RAIS)', pt: 'Vínculos formais (RAIS)' },
  description: {
    en: 'A formal job at some time in a year. The stock is those with ativo_31_12',
    pt: 'Um vínculo formal em algum momento do ano. O estoque são os que têm ativo_31_12',
  },
  keywords: 'empregos vínculos trabalho salários jobs employment',
  parts: [
    {
      ...{ dataset: 'pdet/rais-vinculos', published: {}, places: { uf: ['municipio'] }, regions: RAIS_REGIONS },
      fields: {
        ...{
          _ano: '{ano:BIGINT}',
          _municipio: '{municipio}',
          _anos: 'nullif({idade:BIGINT}, 0)',
          _sexo: plain('sexo'),
          _raca: plain('raca_cor'),
        },
        _ativo:
          'coalesce({ind_vinculo_ativo_31_12:INTEGER} = 1 AND {ind_vinculo_abandonado:INTEGER} IS DISTINCT FROM 1, false)',
        // Earlier years have another list in this column.
        _escolaridade: `CASE WHEN {ano:BIGINT} > 2005 THEN replace(${plain('escolaridade_apos_2005')}, '-1', '99') END`,
        ...{
          _cnae: '{cnae_2_0_subclasse}',
          _classe: '{cnae_2_0_classe|cnae_2_0_subclasse}',
          _cbo: '{cbo_2002_ocupacao}',
        },
        ...{
          _media: 'nullif({vl_rem_media_nom:DECIMAL(18,2)}, 0)',
          _dezembro: 'nullif({vl_rem_dezembro_nom:DECIMAL(18,2)}, 0)',
        },
      },
    },
  ],
  ...{ joins: JOINS, snapshots: ['ano'] },
  columns: {
    ano: column('_ano', 'Year', 'Ano'),
    ativo_31_12: column(
      '_ativo',
      'It was active on 31 December, and not abandoned',
      'Estava ativo em 31 de dezembro, e não abandonado',
    ),
    ...{ ...WORKER, ...sex('1 2'), ...race('2 4 6 8 1') },
    remuneracao_media: column(
      '_media',
      'Mean monthly pay, in R$. A zero is null',
      'Remuneração mensal média, em R$. Um zero fica nulo',
    ),
    remuneracao_dezembro: column(
      '_dezembro',
      "December's pay, in R$. A zero is null",
      'Remuneração de dezembro, em R$. Um zero fica nulo',
    ),
  },
  hidden: /^(idade|ind_vinculo_ativo_31_12|cnae_2_0_\w+|cbo_2002_ocupacao)$/,
}

export const views: readonly View[] = [CAGED, RAIS, CBO]
