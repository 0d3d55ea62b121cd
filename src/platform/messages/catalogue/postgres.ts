import { entries } from '../entry.js'

export const postgres = entries({})
