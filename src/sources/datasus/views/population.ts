import { AGE_GROUPS, ageGroupOf, place, placeJoin, sex } from '../../views/common.js'
import type { View, ViewColumn, ViewPart } from '../../views/form.js'
import { column } from '../../views/sql.js'
import { municipalityOf } from './codes.js'

const part = (series: string, first: string, last: string, hasSex = true): ViewPart => ({
  dataset: `datasus/base-populacional-ibge-${series}`,
  fields: {
    ...{ _ano: '{ano:BIGINT}', _serie: `'${series}'`, _populacao: '{pop|populacao:BIGINT}' },
    ...{ _municipio: municipalityOf('{cod_mun|munic_res}'), _sexo: hasSex ? '{sexo}' : 'NULL::VARCHAR' },
    ...{ _primeira: `TRY_CAST(${first} AS INTEGER)`, _ultima: `TRY_CAST(${last} AS INTEGER)` },
  },
})

const SEX = sex('1 2')

export const POPULATION: View = {
  name: 'populacao',
  title: { en: 'Population', pt: 'População' },
  description: {
    en: 'The residents of a municipality in a year, of one sex and age. Add up populacao',
    pt: 'Os residentes de um município em um ano, de um sexo e uma idade. Some populacao',
  },
  keywords: 'população habitantes estimativas censo population inhabitants',
  parts: [
    part('pops', '{idade}', '{idade}'),
    part('pop', '{fxetaria}[1:2]', '{fxetaria}[3:4]'),
    part('popt', 'NULL', 'NULL', false),
  ],
  periods: 'first-part',
  joins: placeJoin(),
  columns: {
    ano: column('_ano', 'Year', 'Ano'),
    ...place('of residence', 'de residência'),
    ...SEX,
    sexo: { ...(SEX.sexo as ViewColumn), isKnown: "bool_or(sexo <> 'Ignorado')" },
    idade_anos: column(
      'CASE WHEN _primeira = _ultima THEN _primeira END',
      'Age, where the series has single years. 80 is 80 and over',
      'Idade, quando a série tem idades simples. 80 é 80 ou mais',
      { openEnd: 80, isKnown: 'count(idade_anos) = count(faixa_etaria) AND count(idade_anos) > 0' },
    ),
    faixa_etaria: column(ageGroupOf('_primeira'), 'Age group of five years', 'Faixa etária de cinco anos', {
      labels: AGE_GROUPS,
      isKnown: 'count(faixa_etaria) > 0',
    }),
    populacao: column('_populacao', 'Residents', 'Residentes'),
    serie: column(
      '_serie',
      "The year's series: pops, or else pop, or else popt",
      'A série do ano: pops, senão pop, senão popt',
      {
        labels: ['pops', 'pop', 'popt'],
      },
    ),
  },
  weight: 'populacao',
  multiplier: 'populacao',
  figures: /^populacao$/,
  snapshots: ['ano'],
}
