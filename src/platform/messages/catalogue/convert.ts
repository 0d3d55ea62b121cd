import { entries } from '../entry.js'

export const convert = entries({})
