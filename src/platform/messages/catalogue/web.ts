import { entries } from '../entry.js'

export const web = entries({})
