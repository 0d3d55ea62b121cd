import { entries } from '../entry.js'

export const sheets = entries({})
