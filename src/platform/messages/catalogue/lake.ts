import { entries } from '../entry.js'

export const lake = entries({})
