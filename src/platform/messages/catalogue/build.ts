import { entries } from '../entry.js'

export const build = entries({})
