import { entries } from '../entry.js'

export const plugins = entries({})
