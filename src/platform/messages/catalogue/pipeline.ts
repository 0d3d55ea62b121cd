import { entries } from '../entry.js'

export const pipeline = entries({})
