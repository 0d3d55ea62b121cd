import { entries } from '../entry.js'

export const query = entries({})
