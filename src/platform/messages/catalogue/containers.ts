import { entries } from '../entry.js'

export const containers = entries({})
