import { entries } from '../entry.js'

export const help = entries({})
