import type { Apart } from '../views/form.js'

/** Each product is counted in its own unit: kilograms, pairs, cubic metres. */
export const BY_UNIT: readonly Apart[] = [{ column: 'co_unid', why: 'units', per: [], measures: /^qt_estat$/ }]
