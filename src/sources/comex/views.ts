import type { Entry } from '../../platform/index.js'
import { COMEX_STATES } from '../ibge/views/territory.js'
import { formOf } from '../views/classifications.js'
import { place, placeJoin, state } from '../views/common.js'
import type { View, ViewColumn, ViewJoin, ViewPart } from '../views/form.js'
import { lookup } from '../views/joins.js'
import { column, labelled, note } from '../views/sql.js'
import { BY_UNIT } from './units.js'

// Foreign trade as published, with its countries, products and places named.

const table = (id: string, key: string, name: string, on: string): ViewJoin => ({
  view: lookup(`comex/auxiliary-tables-${id}`, { codigo: `{${key}}`, nome: `{${name}}` }),
  ...{ key: 'codigo', on },
})
/** For goods in transit, abroad or of no declared state. */
const NO_STATE = 'CB ED EX MN ND RE ZN'
const STATE_DIGITS = Object.fromEntries(COMEX_STATES.map(([uf, ibge]) => [uf, ibge]))

function trade(
  name: string,
  title: Entry,
  id: string,
  en: string,
  pt: string,
  more: Pick<View, 'columns' | 'joins'> & Pick<ViewPart, 'fields'>,
): View {
  return {
    ...{ name, title, description: { en: `${en}. Add up vl_fob`, pt: `${pt}. Some vl_fob` }, weight: 'vl_fob' },
    isGrowing: true,
    apart: BY_UNIT,
    keywords: 'comércio exterior balança comercial trade exports imports',
    parts: [
      {
        ...{
          dataset: `comex/${id}`,
          published: {
            vl_fob: note('Value, in US$', 'Valor, em US$'),
            kg_liquido: note('Net weight, in kg', 'Peso líquido, em kg'),
          },
        },
        fields: { _ano: '{ano:BIGINT}', _mes: '{co_mes:BIGINT}', _pais: '{co_pais}', ...more.fields },
      },
    ],
    joins: { de_pais: table('pais', 'co_pais', 'no_pais', '_pais'), ...more.joins },
    columns: {
      ano: column('_ano', 'Year', 'Ano'),
      mes: column('_mes', 'Month, from 1 to 12', 'Mês, de 1 a 12'),
      pais: column('de_pais.nome', 'Country', 'País', { identity: 'pais_codigo' }),
      pais_codigo: column('_pais', 'Country, as a code', 'País, como código'),
      ...more.columns,
    },
  }
}

const BY_PRODUCT = {
  fields: { _ncm: '{co_ncm}', _uf: '{sg_uf_ncm}', _via: '{co_via}', _unidade: '{co_unid}' },
  joins: {
    de_ncm: table('ncm', 'co_ncm', 'no_ncm_por', '_ncm'),
    de_via: table('via', 'co_via', 'no_via', '_via'),
    de_unidade: table('unidade', 'co_unid', 'no_unid', '_unidade'),
  },
  columns: {
    ncm: column('_ncm', "The product's eight digits", 'Os oito dígitos do produto', {
      isHierarchy: true,
      form: formOf('ncm'),
    }),
    produto: column('de_ncm.nome', 'Name of the product', 'Nome do produto', { identity: 'ncm' }),
    ...state('that made or received the goods', 'de origem ou destino da mercadoria', NO_STATE),
    via: column('de_via.nome', 'Means of transport', 'Via de transporte'),
    unidade: column('de_unidade.nome', 'Unit of qt_estat', 'Unidade de qt_estat'),
  },
}

/** The state decides, since Comex's code for one state is IBGE's for another. */
const IBGE_CODE = `${labelled('{sg_uf_mun}', STATE_DIGITS, 'left({co_mun}, 2)')} || {co_mun}[3:]`
const DOMICILE = place("of the trader's tax domicile", 'do domicílio fiscal da empresa')

const BY_MUNICIPALITY = {
  fields: {
    _sh4: "lpad({sh4}, 4, '0')",
    _codigo: IBGE_CODE,
    _municipio: `left(${IBGE_CODE}, 6)`,
  },
  joins: { ...placeJoin(), de_sh4: table('sh', 'co_sh4', 'no_sh4_por', '_sh4') },
  columns: {
    sh4: column('_sh4', "The heading's four digits", 'Os quatro dígitos da posição', {
      isHierarchy: true,
      form: formOf('sh4'),
    }),
    produto: column('de_sh4.nome', 'Name of the heading', 'Nome da posição', { identity: 'sh4' }),
    ...DOMICILE,
    municipio_codigo: { ...(DOMICILE.municipio_codigo as ViewColumn), sql: '_codigo' },
  },
}

export const views: readonly View[] = [
  trade(
    'exportacoes',
    { en: 'Exports', pt: 'Exportações' },
    'exp',
    "A month's exports of a product to a country",
    'As exportações de um produto para um país em um mês',
    BY_PRODUCT,
  ),
  trade(
    'importacoes',
    { en: 'Imports', pt: 'Importações' },
    'imp',
    "A month's imports of a product from a country",
    'As importações de um produto de um país em um mês',
    BY_PRODUCT,
  ),
  trade(
    'exportacoes_municipios',
    { en: 'Exports of municipalities', pt: 'Exportações dos municípios' },
    'exp-mun',
    "A month's exports by a municipality's companies",
    'As exportações das empresas de um município em um mês',
    BY_MUNICIPALITY,
  ),
  trade(
    'importacoes_municipios',
    { en: 'Imports of municipalities', pt: 'Importações dos municípios' },
    'imp-mun',
    "A month's imports by a municipality's companies",
    'As importações das empresas de um município em um mês',
    BY_MUNICIPALITY,
  ),
]
