import { REGIONS, STATE_LIST } from '../states.js'
import { regionOf, stateOf } from '../views/common.js'
import type { View } from '../views/form.js'
import { column } from '../views/sql.js'

const LEVELS = {
  regiao_imediata: ['immediate region', 'região geográfica imediata'],
  regiao_intermediaria: ['intermediate region', 'região geográfica intermediária'],
  microrregiao: ['microregion', 'microrregião'],
  mesorregiao: ['mesoregion', 'mesorregião'],
} as const
const levels = Object.entries(LEVELS)
const STATE = { labels: STATE_LIST.map(({ uf }) => uf) }

const MUNICIPALITIES: View = {
  name: 'municipios',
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
  },
}

const rows = STATE_LIST.map(({ code, uf, name, region }) => `('${code}', '${uf}', '${name}', '${region}')`)

const STATES: View = {
  name: 'ufs',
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

export const views: readonly View[] = [MUNICIPALITIES, STATES]
