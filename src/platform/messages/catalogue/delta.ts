import { entries } from '../entry.js'

export const delta = entries({})
