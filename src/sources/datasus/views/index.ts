import type { View } from '../../views/form.js'
import { CARE_VIEWS } from './care.js'
import { CODE_VIEWS } from './codes.js'
import { NOTIFICATIONS } from './notifications.js'
import { POPULATION } from './population.js'
import { VITAL_VIEWS } from './vital.js'

export { indicators } from './indicators.js'

export const views: readonly View[] = [...VITAL_VIEWS, ...CARE_VIEWS, NOTIFICATIONS, POPULATION, ...CODE_VIEWS]
