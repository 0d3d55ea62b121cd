// The columns that SINAN's diseases share.
import { AGE, FILE_YEAR, place, placeJoin, race, sex, when } from '../../views/common.js'
import type { View, ViewPart } from '../../views/form.js'
import { codesOf, column, labelled } from '../../views/sql.js'
import { DISEASES } from '../diseases.js'
import { municipalityOf, RESIDENCE } from './codes.js'

const CLASSES = ['Confirmado', 'Descartado', 'Inconclusivo', 'Sem classificação', 'Outra']
const classes = (confirmed: string, discarded: string): Record<string, string> => ({
  ...Object.fromEntries(confirmed.split(' ').map((code) => [code, 'Confirmado'])),
  ...Object.fromEntries(discarded.split(' ').map((code) => [code, 'Descartado'])),
  ...codesOf('8 Inconclusivo'),
})

const USUAL = classes('1', '2')
/** Where 2 is a kind of case. In a file of dengue, 13 is chikungunya, and so no case of dengue. */
const OWN_CLASSES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  deng: classes('1 2 3 4 10 11 12', '5 13'),
  chik: classes('1 13', '2 5 10 11 12'),
  exan: classes('1 2', '3'),
  hepa: { ...classes('1 2', '3'), 4: 'Descartado' },
  src: { ...classes('1 2', '3'), 4: 'Descartado' },
}

/** `4045` from 2007, and `A045` before. */
const AGE_CODE = '{nu_idade_n|nu_idade}'
const ageOf = (cases: string): string =>
  `CASE WHEN length(${AGE_CODE}) = 4 THEN CASE translate(left(${AGE_CODE}, 1), 'HDMA', '1234') ${cases} END END`
const AMOUNT = `TRY_CAST(right(${AGE_CODE}, 3) AS INTEGER)`
const NOTIFIED = '{dt_notific:YYYYMMDD}'
const nameOf = (pt: string): string => pt.charAt(0).toUpperCase() + pt.slice(1)

const partOf = ([code, [, pt]]: [string, readonly [string, string]]): ViewPart => ({
  dataset: `datasus/sinan-${code}`,
  where: "{nduplic_n|nduplic} IS DISTINCT FROM '2'",
  constants: { agravo: nameOf(pt), agravo_codigo: code },
  dates: { dt_notific: 'date' },
  fields: {
    ...{ _data: NOTIFIED, _ano: `coalesce(year(${NOTIFIED}), {ano:BIGINT})`, _mes: `month(${NOTIFIED})` },
    ...{ _agravo: `'${nameOf(pt)}'`, _codigo: `'${code}'`, _sintomas: '{dt_sin_pri:YYYYMMDD}' },
    ...{
      _sexo: '{cs_sexo}',
      _raca: '{cs_raca}',
      _cid: "replace({id_agravo}, '.', '')",
      _classe_codigo: '{classi_fin|con_classi}',
    },
    _classe: labelled(
      "coalesce({classi_fin|con_classi}, '')",
      { ...(OWN_CLASSES[code] ?? USUAL), '': 'Sem classificação' },
      "'Outra'",
    ),
    _anos: ageOf(`WHEN '4' THEN nullif(${AMOUNT}, 999) WHEN '3' THEN 0 WHEN '2' THEN 0 WHEN '1' THEN 0`),
    _dias: ageOf(`WHEN '3' THEN 30 * ${AMOUNT} WHEN '2' THEN ${AMOUNT} WHEN '1' THEN 0`),
    _municipio: municipalityOf(
      "coalesce({id_mn_resi}, CASE WHEN {sg_uf} BETWEEN '11' AND '53' THEN {sg_uf} || '0000' END)",
    ),
    _municipio_notificacao: municipalityOf('{id_municip}'),
    _ano_arquivo: '{ano:BIGINT}',
    _preliminar: 'coalesce({preliminar:BOOLEAN}, false)',
  },
})

/** A week belongs to the year of its Wednesday. */
const WEDNESDAY = '(_data + (3 - dayofweek(_data))::INTEGER)'

export const NOTIFICATIONS: View = {
  name: 'notificacoes',
  title: { en: 'Notifiable diseases', pt: 'Agravos de notificação' },
  description: {
    en: 'A notification of any disease that is no duplicate. Many are later discarded: see classificacao',
    pt: 'Uma notificação de qualquer agravo, sem as duplicidades. Muitas são descartadas depois: veja classificacao',
  },
  keywords: 'doenças agravos casos epidemias dengue SINAN diseases cases',
  parts: Object.entries(DISEASES).map(partOf),
  joins: { ...placeJoin(), ...placeJoin('_notificacao') },
  columns: {
    agravo: column('_agravo', 'The disease', 'O agravo', {
      labels: Object.values(DISEASES).map(([, pt]) => nameOf(pt)),
    }),
    agravo_codigo: column(
      '_codigo',
      "The end of its dataset's name, such as deng",
      'O fim do nome do conjunto, como deng',
      {
        labels: Object.keys(DISEASES),
      },
    ),
    classificacao: column(
      '_classe',
      'Final classification. Some diseases have none',
      'Classificação final. Alguns agravos não a têm',
      {
        labels: CLASSES,
      },
    ),
    classificacao_codigo: column(
      '_classe_codigo',
      'Final classification, as published',
      'Classificação final, como publicada',
    ),
    ...when('notification', 'da notificação'),
    semana_epidemiologica: column(
      `100 * year(${WEDNESDAY}) + (dayofyear(${WEDNESDAY}) - 1) // 7 + 1`,
      'Epidemiological week of notification, as YYYYWW',
      'Semana epidemiológica da notificação, como AAAASS',
    ),
    data_sintomas: column('_sintomas', 'Date of the first symptoms', 'Data dos primeiros sintomas'),
    ...AGE,
    idade_dias: column(
      '_dias',
      'Age in days, under one year. A month counts as 30',
      'Idade em dias, para menores de um ano. Um mês conta como 30',
    ),
    ...{
      ...sex('M F'),
      ...race('1 2 3 4 5'),
      ...RESIDENCE,
      ...place('of notification', 'da notificação', '_notificacao'),
    },
    cid: column('_cid', 'The disease, by its ICD-10 code', 'O agravo, pelo código da CID-10', { isHierarchy: true }),
    ...FILE_YEAR,
    preliminar: column('_preliminar', 'Its file is a preliminary edition', 'O arquivo é de uma edição preliminar'),
  },
}
