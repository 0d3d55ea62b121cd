import { REGIONS, STATE_LIST } from '../../states.js'
import { AGE, race, regionOf, sex, stateOf } from '../../views/common.js'
import type { Indicator, View } from '../../views/form.js'
import { lookup } from '../../views/joins.js'
import { coded, column } from '../../views/sql.js'

// The PNAD Contínua: a sample, in which each person stands for `peso` others.

/** The other rows are rolling quarters. */
const DEFLATORS = lookup('ibge/pnadc-deflatores', {
  chave: `{ano} || ' ' || CASE {trim} WHEN '01-02-03' THEN 1 WHEN '04-05-06' THEN 2 WHEN '07-08-09' THEN 3 WHEN '10-11-12' THEN 4 END || ' ' || {uf}`,
  habitual: '{habitual:DOUBLE}',
})

export const PNADC: View = {
  name: 'pnadc',
  title: { en: 'Work and income (PNAD Contínua)', pt: 'Trabalho e renda (PNAD Contínua)' },
  description: {
    en: 'A person in a quarter of the PNAD Contínua. Add up peso, and not the rows',
    pt: 'Uma pessoa em um trimestre da PNAD Contínua. Some peso, e não as linhas',
  },
  keywords: 'desemprego desocupação renda trabalho amostra unemployment income survey',
  parts: [
    {
      ...{ dataset: 'ibge/pnadc', published: {}, dictionary: 'ibge/pnadc-dicionario' },
      fields: {
        ...{ _ano: '{ano:BIGINT}', _trimestre: '{trimestre:BIGINT}', _uf: '{uf}', _peso: '{v1028:DOUBLE}' },
        ...{ _sexo: '{v2007}', _raca: '{v2010}', _anos: '{v2009:BIGINT}', _renda: '{vd4019:BIGINT}' },
        _condicao: "CASE WHEN {vd4001} = '2' THEN '3' ELSE {vd4002} END",
      },
    },
  ],
  joins: { deflator: { view: DEFLATORS, key: 'chave', on: "_ano || ' ' || _trimestre || ' ' || _uf" } },
  columns: {
    ano: column('_ano', 'Year', 'Ano'),
    trimestre: column('_trimestre', 'Quarter, from 1 to 4', 'Trimestre, de 1 a 4'),
    peso: column('_peso', 'How many people this one stands for (V1028)', 'Quantas pessoas esta representa (V1028)'),
    uf: column(stateOf('_uf'), 'State of residence', 'UF de residência', { labels: STATE_LIST.map(({ uf }) => uf) }),
    regiao: column(regionOf('_uf'), 'Region of residence', 'Região de residência', { labels: REGIONS }),
    ...{ ...sex('1 2'), ...race('1 2 3 4 5'), ...AGE },
    ...coded(
      'condicao',
      '_condicao',
      'Place in the labour force, from age 14',
      'Condição na força de trabalho, a partir dos 14 anos',
      '1 Ocupada|2 Desocupada|3 Fora da força de trabalho',
    ),
    rendimento: column(
      '_renda',
      'Usual monthly earnings from all jobs (VD4019)',
      'Rendimento mensal habitual de todos os trabalhos (VD4019)',
    ),
    rendimento_real: column(
      `_renda * coalesce(deflator.habitual, CASE WHEN _renda IS NOT NULL THEN error('No deflator for ' || _ano || '-' || _trimestre) END)`,
      "Those earnings in prices of the deflators' last quarter",
      'Esse rendimento a preços do último trimestre dos deflatores',
    ),
  },
  ...{ weight: 'peso', multiplier: 'peso', snapshots: ['ano', 'trimestre'] },
  replicates: Array.from({ length: 200 }, (_, at) => `v1028${String(at + 1).padStart(3, '0')}`),
}

const SURVEY = { source: 'IBGE, PNAD Contínua', isSum: true }
const EARNING = "condicao_codigo = '1' AND rendimento IS NOT NULL"

export const indicators: readonly Indicator[] = [
  {
    ...{ ...SURVEY, name: 'desocupacao', per: 100, keywords: 'desemprego jobless' },
    title: { en: 'Unemployment rate', pt: 'Taxa de desocupação' },
    definition: {
      en: 'Unemployed people per 100 in the labour force',
      pt: 'Pessoas desocupadas por 100 na força de trabalho',
    },
    numerator: [{ view: 'pnadc', where: "condicao_codigo = '2'" }],
    denominator: { view: 'pnadc', where: "condicao_codigo IN ('1', '2')" },
  },
  {
    ...{ ...SURVEY, name: 'rendimento-medio', per: 1, keywords: 'renda salário income wages' },
    title: { en: 'Mean real earnings', pt: 'Rendimento médio real' },
    definition: {
      en: "Usual monthly earnings from all jobs, of the employed who have any, in R$ of the deflators' last quarter",
      pt: 'Rendimento mensal habitual de todos os trabalhos, dos ocupados que têm algum, em R$ do último trimestre dos deflatores',
    },
    numerator: [{ view: 'pnadc', amount: 'rendimento_real' }],
    denominator: { view: 'pnadc', where: EARNING },
  },
]
