// The same fact has the same name, type and labels in every view.
import { REGIONS, STATE_LIST } from '../states.js'
import type { View, ViewColumn } from './form.js'
import { column, labelled, listOf } from './sql.js'

type Columns = Record<string, ViewColumn>

export const UNKNOWN = 'Ignorado'
export const SEXES = ['Masculino', 'Feminino', UNKNOWN]
export const RACES = ['Branca', 'Preta', 'Amarela', 'Parda', 'Indígena', UNKNOWN]
export const AGE_GROUPS = [...Array.from({ length: 16 }, (_, at) => `${5 * at}-${5 * at + 4}`), '80+']

function byStateCode(code: string, field: 'uf' | 'region'): string {
  const values: string[] = []
  for (const state of STATE_LIST) values[state.code - 1] = state[field]
  return `${listOf(values)}[TRY_CAST(left(${code}, 2) AS UTINYINT)]`
}

/** Of any of IBGE's codes, which all start with their state's. */
export const stateOf = (code: string): string => byStateCode(code, 'uf')
export const regionOf = (code: string): string => byStateCode(code, 'region')

export const ageGroupOf = (years: string): string =>
  `${listOf(AGE_GROUPS)}[CASE WHEN ${years} > 80 THEN 17 WHEN ${years} >= 0 THEN ${years} // 5 + 1 END]`

/** Over the fields `_data`, `_ano` and `_mes`. */
export const when = (en: string, pt: string): Columns => ({
  data: column('_data', `Date of ${en}. Null if only partly known`, `Data ${pt}. Nula se conhecida só em parte`),
  ano: column('_ano', `Year of ${en}`, `Ano ${pt}`),
  mes: column('_mes', `Month of ${en}, from 1 to 12`, `Mês ${pt}, de 1 a 12`),
})

/** `codes` are those of each label but the last, with `/` between alternatives. */
function closed(field: string, labels: readonly string[], codes: string): Pick<ViewColumn, 'sql' | 'labels'> {
  const pairs = codes.split(' ').flatMap((some, at) => some.split('/').map((code) => [code, labels[at]]))
  return { sql: labelled(field, Object.fromEntries(pairs), `'${UNKNOWN}'`), labels }
}

/** Over `_sexo`. `codes` are those of men and of women. */
export const sex = (codes: string): Columns => ({
  sexo: { description: { en: 'Sex', pt: 'Sexo' }, ...closed('_sexo', SEXES, codes) },
  sexo_codigo: column('_sexo', 'Sex, as published', 'Sexo, como publicado'),
})

/** Over `_raca`. `codes` are in the order of `RACES`. */
export const race = (codes: string): Columns => ({
  raca_cor: { description: { en: 'Race or colour', pt: 'Raça ou cor' }, ...closed('_raca', RACES, codes) },
  raca_cor_codigo: column('_raca', 'Race or colour, as published', 'Raça ou cor, como publicada'),
})

/** Over `_anos`. */
export const AGE: Columns = {
  idade_anos: column('_anos', 'Age in whole years, 0 under one', 'Idade em anos completos, 0 para menores de um ano'),
  faixa_etaria: column(ageGroupOf('_anos'), 'Age group of five years', 'Faixa etária de cinco anos', {
    labels: AGE_GROUPS,
  }),
}

/** A state's unknown municipality has no seventh digit. */
export const SEVEN_DIGITS: ViewColumn['form'] = {
  pattern: /^\d{7}$|0000$|^9+$/,
  advice: {
    en: 'It has seven digits, and codigo_ibge6 has six.',
    pt: 'Ela tem sete dígitos, e codigo_ibge6 tem seis.',
  },
}

/** Over `_municipio` with the suffix, which holds IBGE's first six digits. It needs `placeJoin`. */
export function place(en: string, pt: string, suffix = ''): Columns {
  const [field, join] = [`_municipio${suffix}`, `lugar${suffix}`]
  const lookedUp = (name: string): string =>
    `(SELECT max(${name}) FROM br.municipios WHERE codigo_ibge6 = {codigo_ibge6${suffix}})`
  const columns: Columns = {
    municipio_codigo: column(
      `coalesce(${join}.municipio_codigo, ${field})`,
      `Municipality ${en}: IBGE's seven digits, or the published code if it is no municipality's`,
      `Município ${pt}: os sete dígitos do IBGE, ou o código publicado se não for de um município`,
      {
        isHierarchy: true,
        form: SEVEN_DIGITS,
        perGroup: `coalesce(${lookedUp('municipio_codigo')}, {codigo_ibge6${suffix}})`,
      },
    ),
    municipio: column(`${join}.municipio`, `Municipality ${en}`, `Município ${pt}`, {
      identity: `municipio_codigo${suffix}`,
      perGroup: lookedUp('municipio'),
    }),
    uf: column(stateOf(field), `State ${en}`, `UF ${pt}`, { labels: STATE_LIST.map(({ uf }) => uf) }),
    regiao: column(regionOf(field), `Region ${en}`, `Região ${pt}`, { labels: REGIONS }),
    codigo_ibge6: column(field, `Municipality ${en}, in six digits`, `Município ${pt}, com seis dígitos`),
  }
  return Object.fromEntries(Object.entries(columns).map(([name, each]) => [name + suffix, each]))
}

export const placeJoin = (suffix = ''): View['joins'] => ({
  [`lugar${suffix}`]: { view: 'municipios', key: 'codigo_ibge6', on: `_municipio${suffix}` },
})

/** Over `_ano_arquivo` and `_mes_arquivo`. */
export const FILE_YEAR: Columns = { ano_arquivo: column('_ano_arquivo', "The file's year", 'Ano do arquivo') }
export const FILE_MONTH: Columns = {
  ...FILE_YEAR,
  mes_arquivo: column('_mes_arquivo', "The file's month", 'Mês do arquivo'),
}
export const FILE_FIELDS = { _ano_arquivo: '{ano:BIGINT}', _mes_arquivo: '{mes:BIGINT}' }

/** Over `_uf`, which holds an abbreviation. `others` are the publisher's own, such as `EX`. */
export const state = (en: string, pt: string, others: string): Columns => ({
  uf: column('_uf', `State ${en}`, `UF ${pt}`, { labels: [...STATE_LIST.map(({ uf }) => uf), ...others.split(' ')] }),
  regiao: column(
    labelled('_uf', Object.fromEntries(STATE_LIST.map(({ uf, region }) => [uf, region])), 'NULL'),
    `Region ${en}`,
    `Região ${pt}`,
    { labels: REGIONS },
  ),
})

/** The latest month, and its twin with every month. */
export const withHistory = (view: View): View[] => [
  {
    ...view,
    description: {
      en: `${view.description.en}, in the latest month`,
      pt: `${view.description.pt}, no mês mais recente`,
    },
    periods: 'latest',
  },
  {
    ...view,
    name: `${view.name}_historico`,
    title: view.title && { en: `${view.title.en}, month by month`, pt: `${view.title.pt}, mês a mês` },
    description: { en: `${view.description.en}, in each month`, pt: `${view.description.pt}, em cada mês` },
    snapshots: ['ano', 'mes'],
  },
]

export const STOCK_MONTH: Columns = {
  ano: column('_ano_arquivo', 'Year of the stock', 'Ano da competência'),
  mes: column('_mes_arquivo', 'Month of the stock', 'Mês da competência'),
}
