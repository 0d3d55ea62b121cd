export type Frequency = 'month' | 'year' | 'quarter'

const named = (frequency: Frequency, names: string): [string, Frequency][] =>
  names.split(' ').map((name) => [name, frequency])

/** The sheets that are tables of accounts, by their slugs. */
export const SHEETS: ReadonlyMap<string, Frequency> = new Map([
  ...named('month', '1-1 1-1-a 1-2 1-2-a 1-2-b 1-3 1-3-a 1-4 1-4-a 1-5 1-5-a 1-6'),
  ...named('year', '2-1 2-1-a 2-2 2-2-a 2-3 2-3-a 2-4 2-4-a 2-5 2-5-a'),
  ...named('quarter', '4-1 4-2'),
])

/** The index, and comparisons that repeat the other sheets. */
export const SKIPPED_SHEETS: readonly string[] = ['indice', '3-1', '3-2']

export const FAMILY = 'tabela'

export const columnsOf = (frequency: Frequency): string[] => [
  ...new Set(['year', frequency, 'account', 'account_name', 'account_level', 'value']),
]

/** Whether a file, by its name, holds the historical series. */
export const isSeries = (slug: string): boolean => /^serie-?historica/.test(slug)
