export interface Dataset {
  readonly id: string
  /** What one file covers. Under `month-or-year`, the early years come whole. */
  readonly file: 'year' | 'year-and-region' | 'month' | 'month-or-year'
}

export const DATASETS = [
  { id: 'caged', file: 'month' },
  { id: 'caged-2020-exc', file: 'month' },
  { id: 'caged-2020-for', file: 'month' },
  { id: 'caged-2020-mov', file: 'month' },
  { id: 'caged-ajustes', file: 'month-or-year' },
  { id: 'rais-estabelecimentos', file: 'year' },
  { id: 'rais-vinculos', file: 'year-and-region' },
] as const satisfies readonly Dataset[]

export type DatasetId = (typeof DATASETS)[number]['id']

/** RAIS came by state until 2017, and since then by these groups of states. `ni` is "not identified". */
export const REGIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ['centrooeste', ['df', 'go', 'ms', 'mt']],
  ['mgesrj', ['es', 'mg', 'rj']],
  ['ni', []],
  ['nordeste', ['al', 'ba', 'ce', 'ma', 'pb', 'pe', 'pi', 'rn', 'se']],
  ['norte', ['ac', 'am', 'ap', 'pa', 'ro', 'rr', 'to']],
  ['sul', ['pr', 'rs', 'sc']],
])

/** How the ministry spells the file of workers whose state is unknown. */
export const UNKNOWN_STATE = /^ignoran?dos?$/
