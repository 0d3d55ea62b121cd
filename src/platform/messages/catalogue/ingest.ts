import { entries } from '../entry.js'

export const ingest = entries({})
