import { stampIn, withoutStamp } from '../../archive/index.js'
import { groupBy } from '../../platform/index.js'
import { type Dataset, defineSource } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'

const API = 'https://servicodados.ibge.gov.br/api'

function mesh(id: string, level: string, en: string, pt: string): Dataset {
  const url = `${API}/v3/malhas/paises/BR?intrarregiao=${level}&qualidade=minima&formato=application/vnd.geo%2Bjson`
  return {
    id,
    description: { en, pt },
    files: [{ url, extension: 'geojson', signature: 'json' }],
    contract: { fields: [{ name: 'codarea', type: 'text', required: true }] },
    read: { formats: ['geojson'] },
  }
}

export default defineSource({
  access: { connections: 2 },
  datasets: [
    {
      id: 'municipios',
      description: {
        en: 'Municipalities, with their states and regions',
        pt: 'Municípios, com suas UFs e regiões geográficas',
      },
      files: [{ url: `${API}/v1/localidades/municipios?view=nivelado`, extension: 'json' }],
      publishedAs: /^localidades-municipios(-nivelado)?$/,
      contract: {
        fields: fieldsOf('municipio_id municipio_nome', () => ({ required: true })),
        patterns: [{ match: ['*'], type: 'text' }],
      },
      read: { formats: ['json'] },
    },
    mesh(
      'malha-municipios',
      'municipio',
      'Outlines of the municipalities, for maps',
      'Malha dos municípios, para mapas',
    ),
    mesh('malha-uf', 'UF', 'Outlines of the states, for maps', 'Malha das unidades da federação, para mapas'),
  ],
  // The standard's key does not know `.geojson`, and so keeps the stamp that stands before it.
  labelOf({ key, relativePath }, { byName }) {
    const label = byName(withoutStamp(key).replace(/\.geojson$/i, ''))
    return label && { ...label, identity: relativePath }
  },
  plan(found, { sorter, wholeOf, place }) {
    for (const copies of groupBy(found, ({ label }) => label.dataset).values()) {
      const [newest, ...older] = copies.sort((a, b) => stampIn(b.file.name).localeCompare(stampIn(a.file.name)))
      for (const { file } of older) sorter.ignore(file, 'superado')
      place(wholeOf(newest))
    }
  },
})
