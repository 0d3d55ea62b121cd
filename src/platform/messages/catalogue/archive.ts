import { entries } from '../entry.js'

export const archive = entries({})
