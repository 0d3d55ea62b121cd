import { entries } from '../entry.js'

export const sources = entries({})
