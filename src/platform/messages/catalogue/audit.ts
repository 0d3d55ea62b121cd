import { entries } from '../entry.js'

export const audit = entries({})
