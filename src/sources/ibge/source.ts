import { stampIn, withoutStamp } from '../../archive/index.js'
import { groupBy } from '../../platform/index.js'
import { type Dataset, defineSource } from '../declared/form.js'
import { fieldsOf } from '../declared/layers.js'
import type { Found } from '../sorter.js'
import * as pnadc from './pnadc.js'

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
    {
      id: 'cnae',
      description: {
        en: 'The classification of economic activities (CNAE 2.3)',
        pt: 'Classificação Nacional de Atividades Econômicas (CNAE 2.3)',
      },
      files: [
        { url: 'https://concla.ibge.gov.br/images/concla/documentacao/CNAE_Subclasses_2_3_Estrutura_Detalhada.xlsx' },
      ],
      ...{ read: { formats: ['xlsx'] }, reader: pnadc.OUTLINE_READER },
    },
    pnadc.PNADC,
  ],
  // The standard's key does not know `.geojson`, and so keeps the stamp that stands before it.
  filed: pnadc.filed,
  labelOf(file, { byName }) {
    const label = byName(withoutStamp(file.key).replace(/\.geojson$/i, ''))
    return label ? { ...label, identity: file.relativePath } : pnadc.labelOf(file)
  },
  async plan(found, planner) {
    const { sorter, wholeOf, place } = planner
    for (const copies of groupBy(found, ({ label }) => label.dataset).values()) {
      if (copies[0].label.dataset === pnadc.PNADC) {
        await pnadc.plan(copies as Found<pnadc.SurveyLabel>[], planner)
        continue
      }
      const [newest, ...older] = copies.sort((a, b) => stampIn(b.file.name).localeCompare(stampIn(a.file.name)))
      for (const { file } of older) sorter.ignore(file, 'superado')
      place(wholeOf(newest))
    }
  },
})
