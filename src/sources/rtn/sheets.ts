export type Frequency = 'month' | 'year' | 'quarter'

const named = (frequency: Frequency, names: string): [string, Frequency][] =>
  names.split(' ').map((name) => [name, frequency])

/** The sheets of today's editions that are tables of accounts, by their slugs. */
export const SHEETS: ReadonlyMap<string, Frequency> = new Map([
  ...named('month', '1-1 1-1-a 1-2 1-2-a 1-2-b 1-3 1-3-a 1-4 1-4-a 1-5 1-5-a 1-6'),
  ...named('year', '2-1 2-1-a 2-2 2-2-a 2-3 2-3-a 2-4 2-4-a 2-5 2-5-a'),
  ...named('quarter', '4-1 4-2'),
])

/** With the tables that are no longer published, which go by their subjects since their numbers get reused. */
export const TABLES: ReadonlyMap<string, Frequency> = new Map([
  ...SHEETS,
  ...named('month', 'teto-mensal por-poder-mensal covid'),
  ...named('year', 'teto-anual teto-anual-pib por-poder-anual por-poder-anual-pib'),
])

const [CEILING, BY_BRANCH] = [/sujeitas ao teto/i, /por poder/i]

/** Earlier editions numbered their sheets otherwise. One with this slug and this title is that table. */
export const EARLIER_SHEETS: ReadonlyMap<string, { readonly title: RegExp; readonly table: string }> = new Map([
  ['1-6', { title: CEILING, table: 'teto-mensal' }],
  ['2-6', { title: CEILING, table: 'teto-anual' }],
  ['2-6-a', { title: CEILING, table: 'teto-anual-pib' }],
  ['1-7', { title: BY_BRANCH, table: 'por-poder-mensal' }],
  ['2-7', { title: BY_BRANCH, table: 'por-poder-anual' }],
  ['2-7-a', { title: BY_BRANCH, table: 'por-poder-anual-pib' }],
  ['4-1', { title: /covid/i, table: 'covid' }],
  ['5-1', { title: /demonstrativo de operações/i, table: '4-1' }],
  ['5-2', { title: /conciliação/i, table: '4-2' }],
])

/** The index, and comparisons that repeat the other sheets. */
export const SKIPPED_SHEETS: readonly string[] = ['indice', '3-1', '3-2']

export const FAMILY = 'tabela'

export const columnsOf = (frequency: Frequency): string[] => [
  ...new Set(['year', frequency, 'account', 'account_name', 'account_level', 'value']),
]

/** Whether a file, by its name, holds the historical series. */
export const isSeries = (slug: string): boolean => /^serie-?historica/.test(slug)
