// Deaths (SIM) and births (SINASC), in every era.
import type { Entry } from '../../../platform/index.js'
import { AGE, AGE_GROUPS, ageGroupOf, FILE_YEAR, race, sex, when } from '../../views/common.js'
import type { View, ViewPart } from '../../views/form.js'
import { column, inRanges, labelled } from '../../views/sql.js'
import * as notes from '../notes.js'
import { CAUSE_JOINS, cause, municipalityOf, OCCURRENCE, oldMunicipalityOf, PLACES, RESIDENCE } from './codes.js'

const between = (text: string, least: number, most: number): string =>
  `CASE WHEN TRY_CAST(${text} AS INTEGER) BETWEEN ${least} AND ${most} THEN TRY_CAST(${text} AS INTEGER) END`

/** A partial date still has its year, and perhaps its month. With none, the year is the file's, which goes by the event. */
function dated(date: string, partialYear: string, partialMonth: string): ViewPart['fields'] {
  return {
    _data: date,
    _ano: `coalesce(year(${date}), ${between(partialYear, 1901, 2099)}, {ano:BIGINT})`,
    _mes: `coalesce(month(${date}), ${between(partialMonth, 1, 12)})`,
    _ano_arquivo: '{ano:BIGINT}',
    _preliminar: 'coalesce({preliminar:BOOLEAN}, false)',
  }
}

const yearLast = (name: string): [year: string, month: string] => [
  `right({${name}_texto}, 4)`,
  `CASE WHEN length({${name}_texto}) >= 6 THEN {${name}_texto}[-6:-5] END`,
]

const SEX = sex('1/M 2/F')
const RACE = race('1 2 3 4 5')
const EDITION = {
  ...FILE_YEAR,
  preliminar: column('_preliminar', 'Its file is a preliminary edition', 'O arquivo é de uma edição preliminar'),
}

const DEATH = {
  _sexo: '{sexo}',
  _raca: '{racacor}',
  _idade: '{idade}',
  _anos: `CASE WHEN {idade} BETWEEN '400' AND '599' THEN TRY_CAST({idade} AS INTEGER) - 400 WHEN {idade} BETWEEN '001' AND '399' THEN 0 END`,
  _cid: '{causabas}',
  _categoria: '{causabas}',
  _gravidez: "'1' IN ({obitograv}, {obitopuerp})",
}

const MATERNAL = `${inRanges('_cid', 'O00-O95 O98-O99')} OR (${inRanges('_cid', 'A34 B20-B24 D392 E230 F53 M830')} AND _gravidez)`

/** An age in months counts 30 days for each. */
const DAYS = `CASE WHEN _idade BETWEEN '001' AND '199' THEN 0 WHEN _idade BETWEEN '200' AND '299' THEN TRY_CAST(_idade AS INTEGER) - 200 WHEN _idade BETWEEN '301' AND '311' THEN 30 * (TRY_CAST(_idade AS INTEGER) - 300) END`

function deaths(name: string, title: Entry, id: string, en: string, pt: string): View {
  const where = id === 'do' ? "{tipobito} IS DISTINCT FROM '1'" : undefined
  const recent: ViewPart = {
    ...{ dataset: `datasus/sim-${id}-cid10`, where, published: notes.DEATHS, dates: { dtobito: 'date' } },
    fields: {
      ...DEATH,
      ...dated('{dtobito:DDMMYYYY}', ...yearLast('dtobito')),
      _revisao: '10',
      _municipio: municipalityOf('{codmunres}'),
      _municipio_ocorrencia: municipalityOf('{codmunocor}'),
    },
    constants: { cid_revisao: 10 },
    places: { uf: ['codmunres'], uf_ocorrencia: ['codmunocor'] },
  }
  const old: ViewPart = {
    ...{
      dataset: `datasus/sim-${id}-cid09`,
      where,
      published: notes.OLD_DEATHS,
      dates: { dataobito: 'date', dataobito_texto: 'YY' },
    },
    fields: {
      ...DEATH,
      ...dated('{dataobito:YYMMDD}', "'19' || left({dataobito_texto}, 2)", '{dataobito_texto}[3:4]'),
      _revisao: '9',
      _municipio: oldMunicipalityOf('{munires|codmunres}'),
      _municipio_ocorrencia: oldMunicipalityOf('{muniocor|codmunocor}'),
    },
    constants: { cid_revisao: 9 },
  }
  return {
    name,
    title,
    description: { en, pt },
    keywords: 'óbitos mortes mortalidade SIM suicídio câncer covid-19 deaths mortality suicide cancer',
    parts: id === 'domat' ? [recent] : [recent, old],
    joins: { ...PLACES, ...CAUSE_JOINS },
    columns: {
      ...when('death', 'do óbito'),
      ...AGE,
      idade_dias: column(
        DAYS,
        'Age in days, under one year. A month counts as 30',
        'Idade em dias, para menores de um ano. Um mês conta como 30',
      ),
      idade_codigo: column(
        '_idade',
        'Age as published, with its unit first',
        'Idade como publicada, com a unidade à frente',
      ),
      ...{ ...SEX, ...RACE, ...RESIDENCE, ...OCCURRENCE },
      ...cause('Underlying cause', 'Causa básica'),
      causa_materna: column(
        `CASE WHEN _revisao = 10 THEN coalesce(${MATERNAL}, false) END`,
        'The cause makes it a maternal death. Null in ICD-9',
        'A causa faz dele um óbito materno. Nula na CID-9',
      ),
      ...EDITION,
    },
    hidden: /^(idade|racacor|crm)$/,
  }
}

const [YEAR, MONTH] = yearLast('dtnasc')
const DELIVERIES = { ...notes.BIRTHS.tipo_parto?.codes }

const BIRTHS: View = {
  name: 'nascimentos',
  title: { en: 'Live births', pt: 'Nascidos vivos' },
  description: { en: 'A live birth, from 1994', pt: 'Um nascido vivo, desde 1994' },
  keywords: 'nascimentos partos natalidade bebês SINASC births',
  parts: [
    {
      ...{ dataset: 'datasus/sinasc-dn', published: notes.BIRTHS, dates: { dtnasc: 'date', data_nasc: 'date' } },
      places: { uf: ['codmunres', 'muni_mae'], uf_ocorrencia: ['codmunnasc', 'muni_ocor'] },
      fields: {
        ...dated(
          'coalesce({dtnasc:DDMMYYYY}, {data_nasc:YYYYMMDD})',
          `coalesce(${YEAR}, left({data_nasc_texto}, 4))`,
          `coalesce(${MONTH}, {data_nasc_texto}[5:6])`,
        ),
        ...{ _sexo: '{sexo}', _raca: '{racacor}', _parto: '{parto|tipo_parto}' },
        _anos: 'nullif(nullif({idademae|idade_mae:BIGINT}, 99), 0)',
        _municipio: municipalityOf('{codmunres|muni_mae}'),
        _municipio_ocorrencia: municipalityOf('{codmunnasc|muni_ocor}'),
      },
    },
  ],
  joins: PLACES,
  columns: {
    ...when('birth', 'do nascimento'),
    idade_mae: column('_anos', "Mother's age, in years", 'Idade da mãe, em anos'),
    faixa_etaria_mae: column(ageGroupOf('_anos'), "Mother's age group", 'Faixa etária da mãe', { labels: AGE_GROUPS }),
    ...{ ...SEX, ...RACE, ...RESIDENCE, ...OCCURRENCE },
    parto: column(labelled('_parto', DELIVERIES, "'Ignorado'"), 'Kind of delivery', 'Tipo de parto', {
      labels: ['Vaginal', 'Cesáreo', 'Fórceps', 'Outro', 'Ignorado'],
    }),
    parto_codigo: column('_parto', 'Kind of delivery, as published', 'Tipo de parto, como publicado'),
    ...EDITION,
  },
  hidden: /^(idademae|racacor|tipo_parto)$/,
}

export const VITAL_VIEWS: readonly View[] = [
  deaths(
    'obitos',
    { en: 'Deaths', pt: 'Óbitos' },
    'do',
    'A death that is not fetal, from 1979',
    'Um óbito não fetal, desde 1979',
  ),
  deaths(
    'obitos_infantis',
    { en: 'Infant deaths', pt: 'Óbitos infantis' },
    'doinf',
    'A death under one year, from the national extract. Never add it to br.obitos',
    'Um óbito de menor de um ano, do extrato nacional. Nunca o some a br.obitos',
  ),
  deaths('obitos_fetais', { en: 'Fetal deaths', pt: 'Óbitos fetais' }, 'dofet', 'A fetal death', 'Um óbito fetal'),
  deaths(
    'obitos_maternos',
    { en: 'Maternal deaths', pt: 'Óbitos maternos' },
    'domat',
    'A maternal death, from the national extract. Never add it to br.obitos',
    'Um óbito materno, do extrato nacional. Nunca o some a br.obitos',
  ),
  BIRTHS,
]
