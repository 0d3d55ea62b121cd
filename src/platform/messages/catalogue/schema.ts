import { entries } from '../entry.js'

export const schema = entries({})
