import { entries } from '../entry.js'

export const documents = entries({})
