import { CNAE } from '../../views/classifications.js'
import type { View } from '../../views/form.js'
import { PNADC } from './pnadc.js'
import { TERRITORY } from './territory.js'

export { indicators } from './pnadc.js'

const SUBCLASSES: View = { ...CNAE, parts: CNAE.parts.map((part) => ({ ...part, where: '{subclasse} IS NOT NULL' })) }

export const views: readonly View[] = [...TERRITORY, SUBCLASSES, PNADC]
