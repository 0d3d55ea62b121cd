import { entries } from '../entry.js'

export const validation = entries({})
