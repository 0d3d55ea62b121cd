/** A dataset that is published period by period. */
export interface Series {
  readonly id: string
  readonly period: 'month' | 'year'
  readonly scope: 'state' | 'nation'
  /** A `BR` file repeats the rows of the states' files. */
  readonly nationalTwin?: boolean
  /** A period is first published in a preliminary edition. */
  readonly preliminary?: boolean
}

const SINAN_CODES = `acbi acgr aida aidc anim antr botu canc chag chik cole coqu deng derm dift espo esqu exan fmac
  ftif hans hant hepa hiva hivc hive hivg iexo leiv lept lerd ltan mala meni ment ntra pair pest pfan pneu raiv rota
  sdta sifa sifc sifg src teta tetn toxc toxg trac tube varc viol zika`

/** One series for each code, which takes the place of the `*`. */
function family(template: string, codes: string, traits: Omit<Series, 'id'>): Series[] {
  return codes.split(/\s+/).map((code) => ({ id: template.replace('*', code), ...traits }))
}

const STATE_MONTHS = { period: 'month', scope: 'state' } as const
const STATE_YEARS = { period: 'year', scope: 'state', nationalTwin: true } as const
const NATION_YEARS = { period: 'year', scope: 'nation' } as const

export const SERIES: readonly Series[] = [
  ...family('sih-*', 'er rd rj sp', STATE_MONTHS),
  ...family('sia-*', 'ab abo acf ad am an aq ar atd pa ps sad', STATE_MONTHS),
  ...family('cnes-*', 'dc ee ef ep eq gm hb in lt pf rc sr st', STATE_MONTHS),
  ...family('*', 'cih-cr ciha siscolo-cc siscolo-hc sismama-cm sismama-hm sisprenatal-pn', STATE_MONTHS),
  ...family('*', 'sim-do-cid09 pce resp', STATE_YEARS),
  ...family('*', 'sim-do-cid10 sinasc-dn', { ...STATE_YEARS, preliminary: true }),
  ...family('sim-*-cid09', 'doext dofet doinf', NATION_YEARS),
  ...family('sim-*-cid10', 'doext dofet doinf domat dorext', NATION_YEARS),
  ...family('*', 'sinasc-dnex po', NATION_YEARS),
  ...family('sinan-*', SINAN_CODES, { ...NATION_YEARS, preliminary: true }),
  ...family('base-populacional-ibge-*', 'pop pops popt', NATION_YEARS),
]

/** Editions of one zip that holds many tables. */
export const TERRITORY = 'base-territorial'

/** Maps and conversion files for TabWin. */
export const NOT_TABULAR: readonly string[] = ['base-territorial-conversao', 'base-territorial-mapas']

export const DATASET_IDS: readonly string[] = [...SERIES.map(({ id }) => id), TERRITORY, ...NOT_TABULAR].sort()
