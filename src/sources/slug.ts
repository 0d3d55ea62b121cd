import { normalizeHeader } from '../tables/index.js'

/** In lower case, without accents, and with `-` between its words: fit for a dataset's id. */
export const slugOf = (text: string): string => normalizeHeader(text).replaceAll('_', '-')
