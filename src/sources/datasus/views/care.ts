// Hospital bills (SIH), outpatient production (SIA) and facilities (CNES).
import type { Entry } from '../../../platform/index.js'
import {
  AGE,
  FILE_FIELDS,
  FILE_MONTH,
  place,
  placeJoin,
  race,
  STOCK_MONTH,
  sex,
  when,
  withHistory,
} from '../../views/common.js'
import type { View, ViewPart } from '../../views/form.js'
import { column } from '../../views/sql.js'
import * as notes from '../notes.js'
import { CAUSE_JOINS, cause, municipalityOf, OCCURRENCE, PLACES, RESIDENCE } from './codes.js'

/** Brown comes before yellow here. */
const RACE = race('01 02 04 03 05')
/** A provider has this long to present a bill. */
const BILLING_MONTHS = 3
const PERSONAL = 'cpf|cns(?!t)'

const diagnosis = (code: string): ViewPart['fields'] => ({
  _cid: `CASE WHEN ltrim(${code}, '0') <> '' THEN ${code} END`,
  // To 1997, a zero comes before the digits of ICD-9. Another first digit marks a supplementary list.
  _categoria: `CASE WHEN ${code} >= 'A' THEN ${code} WHEN ${code} LIKE '0_____' AND ${code} > '0001' THEN ${code}[2:5] END`,
  _revisao: `CASE WHEN ${code} >= 'A' THEN 10 WHEN ltrim(${code}, '0') <> '' THEN 9 END`,
})

const ADMITTED = '{dt_inter:YYYYMMDD}'

const bills = (name: string, title: Entry, where: string | undefined, en: string, pt: string): View => ({
  name,
  title,
  description: { en, pt },
  keywords: 'internações hospitalares hospitalizações AIH SIH covid-19 hospital admissions',
  parts: [
    {
      ...{ dataset: 'datasus/sih-rd', where, published: notes.ADMISSIONS, dates: { dt_inter: 'date' } },
      places: { uf: ['munic_res'], uf_ocorrencia: ['munic_mov'] },
      fields: {
        ...{ _data: ADMITTED, _ano: `year(${ADMITTED})`, _mes: `month(${ADMITTED})`, ...FILE_FIELDS },
        ...{ _sexo: '{sexo}', _raca: '{raca_cor}', ...diagnosis('{diag_princ}') },
        _anos: `CASE {cod_idade} WHEN '4' THEN {idade:BIGINT} WHEN '5' THEN 100 + {idade:BIGINT} WHEN '3' THEN 0 WHEN '2' THEN 0 WHEN '1' THEN 0 END`,
        _dias: `CASE {cod_idade} WHEN '1' THEN 0 WHEN '2' THEN {idade:BIGINT} WHEN '3' THEN 30 * {idade:BIGINT} END`,
        _idade: '{idade:BIGINT}',
        _municipio: municipalityOf('{munic_res}'),
        _municipio_ocorrencia: municipalityOf('{munic_mov}'),
      },
    },
  ],
  joins: { ...PLACES, ...CAUSE_JOINS },
  columns: {
    ...when('admission', 'da internação'),
    ...AGE,
    idade_dias: column(
      '_dias',
      'Age in days, under one year. A month counts as 30',
      'Idade em dias, para menores de um ano. Um mês conta como 30',
    ),
    idade_codigo: column(
      '_idade',
      'Age as published, in the unit of cod_idade',
      'Idade como publicada, na unidade de cod_idade',
    ),
    ...{ ...sex('1 3/2'), ...RACE, ...RESIDENCE, ...OCCURRENCE },
    ...cause('Main diagnosis', 'Diagnóstico principal'),
    ...FILE_MONTH,
  },
  hidden: new RegExp(`^idade$|${PERSONAL}`),
  lateMonths: BILLING_MONTHS,
  isFiledByOccurrence: true,
})

/** `YYMM` in the 1990s. */
const CARE_MONTH = `TRY_CAST(CASE WHEN length({pa_cmp|pa_datref}) > 4 THEN '' WHEN {pa_cmp|pa_datref} < '70' THEN '20' ELSE '19' END || {pa_cmp|pa_datref} AS INTEGER)`

const OUTPATIENTS: View = {
  name: 'atendimentos',
  title: { en: 'Outpatient care', pt: 'Produção ambulatorial' },
  description: {
    en: 'A line of outpatient production. Add up quantidade, and not the rows',
    pt: 'Uma linha da produção ambulatorial. Some quantidade, e não as linhas',
  },
  keywords: 'procedimentos consultas exames ambulatório SIA procedures',
  parts: [
    {
      ...{ dataset: 'datasus/sia-pa', published: notes.OUTPATIENTS, dates: { pa_cmp: 'YYYY', pa_datref: 'YYYY' } },
      places: { uf: ['pa_munpcn'], uf_ocorrencia: ['pa_ufmun'] },
      fields: {
        ...{ _data: 'NULL::DATE', _ano: `${CARE_MONTH} // 100`, _mes: `${CARE_MONTH} % 100`, ...FILE_FIELDS },
        ...{ _sexo: '{pa_sexo}', _raca: '{pa_racacor}', ...diagnosis('{pa_cidpri}') },
        ...{ _quantidade: '{pa_qtdapr:BIGINT}', _valor: '{pa_valapr:DECIMAL(18,2)}' },
        _anos: 'nullif({pa_idade:BIGINT}, 999)',
        _municipio: municipalityOf('{pa_munpcn}'),
        _municipio_ocorrencia: municipalityOf('{pa_ufmun}'),
      },
    },
  ],
  joins: { ...PLACES, ...CAUSE_JOINS },
  columns: {
    ...when('care', 'do atendimento'),
    quantidade: column('_quantidade', 'Procedures that were approved', 'Quantidade aprovada de procedimentos'),
    valor: column('_valor', 'Amount that was approved', 'Valor aprovado'),
    ...{ ...AGE, ...sex('M F'), ...RACE, ...RESIDENCE, ...OCCURRENCE },
    ...cause('Main diagnosis', 'Diagnóstico principal'),
    ...FILE_MONTH,
  },
  hidden: new RegExp(PERSONAL),
  weight: 'quantidade',
  lateMonths: BILLING_MONTHS,
  isFiledByOccurrence: true,
}

function stock(name: string, title: Entry, id: string, text: Entry, more: Partial<View>): View[] {
  return withHistory({
    name,
    title,
    description: text,
    parts: [
      {
        ...{ dataset: `datasus/${id}`, published: notes.FACILITIES, places: { uf: ['codufmun'] } },
        fields: {
          ...FILE_FIELDS,
          _municipio: municipalityOf('{codufmun}'),
          _leitos: '{qt_exist:BIGINT}',
          _sus: '{qt_sus:BIGINT}',
        },
      },
    ],
    joins: placeJoin(),
    hidden: new RegExp(PERSONAL),
    ...more,
    columns: {
      ...STOCK_MONTH,
      ...place('of the facility', 'do estabelecimento'),
      ...more.columns,
      ...FILE_MONTH,
    },
  })
}

export const CARE_VIEWS: readonly View[] = [
  bills(
    'internacoes',
    { en: 'Hospital admissions', pt: 'Internações' },
    "{ident} IS DISTINCT FROM '5'",
    'A hospital admission paid by SUS. For days, money and deaths use br.aih, which has the continuations',
    'Uma internação paga pelo SUS. Para dias, valores e óbitos use br.aih, que tem as continuações',
  ),
  bills(
    'aih',
    { en: 'Hospital bills (AIH)', pt: 'Contas hospitalares (AIH)' },
    undefined,
    'A hospital bill (AIH), be it an admission or the continuation of a long stay',
    'Uma AIH, seja de internação ou de continuação de longa permanência',
  ),
  OUTPATIENTS,
  ...stock(
    'leitos',
    { en: 'Hospital beds', pt: 'Leitos' },
    'cnes-lt',
    { en: "A facility's beds of one specialty", pt: 'Os leitos de uma especialidade em um estabelecimento' },
    {
      keywords: 'UTI hospitais CNES',
      weight: 'leitos',
      columns: {
        leitos: column(
          '_leitos',
          'Beds that exist. Add this up, and not the rows',
          'Leitos existentes. Some esta coluna, e não as linhas',
        ),
        leitos_sus: column('_sus', 'Beds available to SUS', 'Leitos disponíveis para o SUS'),
      },
    },
  ),
  ...stock(
    'estabelecimentos_saude',
    { en: 'Health facilities', pt: 'Estabelecimentos de saúde' },
    'cnes-st',
    { en: 'A health facility', pt: 'Um estabelecimento de saúde' },
    { keywords: 'hospitais postos unidades clínicas CNES hospitals' },
  ),
]
