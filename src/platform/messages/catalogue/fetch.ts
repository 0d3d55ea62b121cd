import { entries } from '../entry.js'

export const fetch = entries({})
