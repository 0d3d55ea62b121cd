import { REGIONS, STATE_LIST } from '../../states.js'
import { regionOf, stateOf } from '../../views/common.js'
import type { View } from '../../views/form.js'
import { lookup } from '../../views/joins.js'
import { column, labelled } from '../../views/sql.js'

const LEVELS = {
  regiao_imediata: ['immediate region', 'região geográfica imediata'],
  regiao_intermediaria: ['intermediate region', 'região geográfica intermediária'],
  microrregiao: ['microregion', 'microrregião'],
  mesorregiao: ['mesoregion', 'mesorregião'],
} as const
const levels = Object.entries(LEVELS)
const STATE = { labels: STATE_LIST.map(({ uf }) => uf) }

/** Created in 2025. The Receita's table lacks it, and TSE's of April 2026 gives it a code that does not exist. */
export const NEWEST = { ibge: '5101837', receita: '1182', tse: '73709' }
const corrected = (code: string, own: string): string =>
  `CASE WHEN _codigo = '${NEWEST.ibge}' THEN '${own}' ELSE ${code} END`
/** Comex gives four states other first digits than IBGE's. */
export const COMEX_STATES = [
  ['SP', '35', '34'],
  ['MS', '50', '52'],
  ['GO', '52', '53'],
  ['DF', '53', '54'],
] as const

const MUNICIPALITIES: View = {
  name: 'municipios',
  title: { en: 'Municipalities', pt: 'Municípios' },
  description: { en: 'A municipality, with its codes and regions', pt: 'Um município, com seus códigos e regiões' },
  keywords: 'cidades cities',
  parts: [
    {
      dataset: 'ibge/municipios',
      fields: {
        ...{ _codigo: '{municipio_id}', _nome: '{municipio_nome}' },
        ...Object.fromEntries(
          levels.flatMap(([name]) => [
            [`_${name}_codigo`, `{${name}_id}`],
            [`_${name}`, `{${name}_nome}`],
          ]),
        ),
      },
    },
  ],
  joins: {
    receita: {
      view: lookup('rfb-cnpj/municipios-ibge', {
        ibge: '{codigo_do_municipio_ibge}',
        codigo: '{codigo_do_municipio_tom}',
      }),
      key: 'ibge',
      on: '_codigo',
    },
    tse: {
      view: lookup('tse/municipios-ibge', { ibge: '{cd_municipio_ibge}', codigo: '{cd_municipio_tse}' }),
      key: 'ibge',
      on: '_codigo',
    },
  },
  columns: {
    municipio_codigo: column('_codigo', "IBGE's seven digits", 'Os sete dígitos do IBGE', { isHierarchy: true }),
    municipio: column('_nome', 'Name', 'Nome', { identity: 'municipio_codigo' }),
    uf: column(stateOf('_codigo'), 'State', 'Unidade da federação', STATE),
    regiao: column(regionOf('_codigo'), 'Region', 'Grande região', { labels: REGIONS }),
    ...Object.fromEntries(
      levels.flatMap(([name, [en, pt]]) => [
        [`${name}_codigo`, column(`_${name}_codigo`, `Code of its ${en}`, `Código da ${pt}`)],
        [name, column(`_${name}`, `Name of its ${en}`, `Nome da ${pt}`, { identity: `${name}_codigo` })],
      ]),
    ),
    codigo_ibge6: column('left(_codigo, 6)', 'The code without its check digit', 'O código sem o dígito verificador'),
    codigo_receita: column(
      corrected('receita.codigo', NEWEST.receita),
      "The Receita's four digits (TOM, SIAFI), with 1182 added for Boa Esperança do Norte, which its table lacks",
      'Os quatro dígitos da Receita (TOM, SIAFI), com o 1182 de Boa Esperança do Norte, que falta na tabela dela',
    ),
    codigo_tse: column(
      corrected('tse.codigo', NEWEST.tse),
      "TSE's five digits, with 73709 corrected to Boa Esperança do Norte",
      'Os cinco dígitos do TSE, com o 73709 corrigido para Boa Esperança do Norte',
    ),
    codigo_comex: column(
      `${labelled('left(_codigo, 2)', Object.fromEntries(COMEX_STATES.map(([, ibge, own]) => [ibge, own])))} || _codigo[3:]`,
      "Comex's co_mun, which starts otherwise in SP, MS, GO and DF",
      'O co_mun do Comex, que começa diferente em SP, MS, GO e DF',
    ),
  },
}

const rows = STATE_LIST.map(({ code, uf, name, region }) => `('${code}', '${uf}', '${name}', '${region}')`)

const STATES: View = {
  name: 'ufs',
  title: { en: 'States', pt: 'Unidades da federação' },
  description: { en: 'A state, or the Federal District', pt: 'Uma unidade da federação' },
  keywords: 'estados',
  parts: [
    {
      rows: `FROM (VALUES ${rows.join(', ')}) AS states(codigo, sigla, nome, regiao)`,
      fields: { _codigo: 'codigo', _sigla: 'sigla', _nome: 'nome', _regiao: 'regiao' },
    },
  ],
  columns: {
    uf_codigo: column('_codigo', "IBGE's two digits", 'Os dois dígitos do IBGE'),
    uf: column('_sigla', 'Abbreviation', 'Sigla', STATE),
    uf_nome: column('_nome', 'Name', 'Nome'),
    regiao: column('_regiao', 'Region', 'Grande região', { labels: REGIONS }),
  },
}

const OUTLINE = column('_forma', 'Its outline, as WKB', 'Seu contorno, em WKB')
const mesh = (name: string, id: string, en: string, pt: string, columns: View['columns']): View => ({
  ...{
    name,
    description: { en: `The outline of ${en}`, pt: `O contorno de ${pt}` },
    keywords: 'mapas malhas maps geometria',
  },
  parts: [{ dataset: `ibge/${id}`, fields: { _codigo: '{codarea}', _forma: '{geom_wkb:BLOB}' } }],
  columns: { ...columns, geom_wkb: OUTLINE },
})

export const TERRITORY: readonly View[] = [
  MUNICIPALITIES,
  STATES,
  mesh('malha_municipios', 'malha-municipios', 'a municipality', 'um município', {
    municipio_codigo: column('_codigo', "IBGE's seven digits", 'Os sete dígitos do IBGE', { isHierarchy: true }),
  }),
  mesh('malha_ufs', 'malha-uf', 'a state', 'uma UF', {
    uf: column(stateOf('_codigo'), 'Abbreviation', 'Sigla', STATE),
  }),
]
