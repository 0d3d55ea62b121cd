import { CNAE_LEVELS, levelColumns } from '../../views/classifications.js'
import type { View } from '../../views/form.js'
import { PNADC } from './pnadc.js'
import { TERRITORY } from './territory.js'

export { indicators } from './pnadc.js'

const CNAE: View = {
  name: 'cnae',
  description: {
    en: 'A subclass of economic activity (CNAE 2.3), with the levels above it',
    pt: 'Uma subclasse da CNAE 2.3, com os níveis acima dela',
  },
  keywords: 'atividades econômicas setores activities',
  parts: [
    {
      dataset: 'ibge/cnae',
      fields: {
        ...{ _cnae: '{subclasse}', _classe: '{subclasse}' },
        ...Object.fromEntries(
          CNAE_LEVELS.map(([name]) => [`_${name}_nome`, `{${name.split('_')[1] ?? 'subclasse'}_nome}`]),
        ),
      },
    },
  ],
  columns: levelColumns(CNAE_LEVELS, (name) => `_${name}_nome`),
}

export const views: readonly View[] = [...TERRITORY, CNAE, PNADC]
