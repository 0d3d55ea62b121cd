import { entries } from '../entry.js'

export const formats = entries({})
