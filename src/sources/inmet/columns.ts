import type { Contract, Field } from '../../tables/index.js'

/** In the order of the files, each with how its header starts once it is in snake case. */
export const MEASURES: ReadonlyMap<string, string> = new Map([
  ['precipitacao', 'precipitacao_total'],
  ['pressao_atmosferica', 'pressao_atmosferica_ao_nivel_da_estacao'],
  ['pressao_atmosferica_maxima', 'pressao_atmosferica_max'],
  ['pressao_atmosferica_minima', 'pressao_atmosferica_min'],
  ['radiacao', 'radiacao_global'],
  ['temperatura_ar', 'temperatura_do_ar'],
  ['temperatura_orvalho', 'temperatura_do_ponto_de_orvalho'],
  ['temperatura_maxima', 'temperatura_maxima'],
  ['temperatura_minima', 'temperatura_minima'],
  ['temperatura_orvalho_maxima', 'temperatura_orvalho_max'],
  ['temperatura_orvalho_minima', 'temperatura_orvalho_min'],
  ['umidade_relativa_maxima', 'umidade_rel_max'],
  ['umidade_relativa_minima', 'umidade_rel_min'],
  ['umidade_relativa', 'umidade_relativa_do_ar'],
  ['vento_direcao', 'vento_direcao'],
  ['vento_rajada', 'vento_rajada'],
  ['vento_velocidade', 'vento_velocidade'],
])

export const MISSING = '-9999'

export const MOMENT: Field = { name: 'data_hora', type: 'timestamp' }

/** The lines above the header, each with its label in snake case. Some years have `?` for an accented letter. */
export const STATION_FACTS: readonly { readonly field: Field; readonly label: RegExp }[] = [
  { field: { name: 'regiao', type: 'text' }, label: /^regi/ },
  { field: { name: 'uf', type: 'text' }, label: /^uf$/ },
  { field: { name: 'estacao', type: 'text' }, label: /^esta(c|_)[a_]*o$/ },
  { field: { name: 'codigo_wmo', type: 'text' }, label: /^c.?digo/ },
  { field: { name: 'latitude', type: 'double' }, label: /^latitude/ },
  { field: { name: 'longitude', type: 'double' }, label: /^longitude/ },
  { field: { name: 'altitude', type: 'double' }, label: /^altitude/ },
  { field: { name: 'data_fundacao', type: 'date' }, label: /^data_de_funda/ },
]

export const CONTRACT: Omit<Contract, 'id' | 'version'> = {
  decimalMark: ',',
  nullTokens: [MISSING],
  fields: [
    ...Array.from(MEASURES.keys(), (name): Field => ({ name, type: 'double' })),
    MOMENT,
    ...STATION_FACTS.map(({ field }) => field),
  ],
}
