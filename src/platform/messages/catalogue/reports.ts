import { entries } from '../entry.js'

export const reports = entries({})
