import type { RawFile } from '../../archive/index.js'
import type { FileLabel } from '../declared/form.js'
import { PERIOD, type Period, periodSpellings } from '../period.js'
import { STATES } from '../states.js'
import { SERIES, type Series } from './datasets.js'

export const NATION = 'br'

/** One edition of one place in one period. */
export interface Slot extends Period {
  readonly series: Series
  readonly uf: string
  readonly preliminary: boolean
  /** `a`, `b`… or `1`, `2`…, where the publisher splits a large file. */
  readonly part?: string
}

export type SeriesLabel = Slot & FileLabel

const SERIES_BY_ID = new Map(SERIES.map((series) => [series.id, series]))
const NAME = new RegExp(
  `^(?<id>[^_]+?)(?<edition>-preliminar)?_${PERIOD}(?:-(?<uf>[a-z]{2})(?:[-_](?<part>[a-z]|[1-9]\\d?))?)?$`,
)

/** The start of the key, as far as the year: the same for every file that could be a rival of this one. */
export function datasetYearOf({ key }: RawFile): string {
  return key
    .slice(0, key.indexOf('_') + '_YYYY'.length)
    .toLowerCase()
    .replace('-preliminar', '')
}

export function labelOf(file: Pick<RawFile, 'key'>): SeriesLabel | undefined {
  const { id = '', edition, year, month, uf, part } = NAME.exec(file.key.toLowerCase())?.groups ?? {}
  const series = SERIES_BY_ID.get(id)
  if (!series || !year) return undefined
  const preliminary = edition !== undefined
  const fitsPeriod = (month !== undefined) === (series.period === 'month')
  const fitsPlace = uf === NATION || (series.scope === 'state' ? STATES.has(uf ?? '') : uf === undefined)
  if (!fitsPeriod || !fitsPlace || (preliminary && !series.preliminary)) return undefined
  const identity = `${id}${edition ?? ''} ${year}${month ?? ''} ${uf ?? NATION} ${part ?? ''}`
  return { identity, dataset: series, series, year, month, uf: uf ?? NATION, preliminary, part }
}

/** The keys under which a lake may hold this slot. */
export function keysOf(slot: Slot): string[] {
  const { series, uf, preliminary, part } = slot
  const stem = `${series.id}${preliminary ? '-preliminar' : ''}_`
  const places = part ? [`-${uf}-${part}`, `-${uf}_${part}`] : series.scope === 'nation' ? [`-${uf}`, ''] : [`-${uf}`]
  const keys: string[] = []
  for (const period of periodSpellings(slot)) for (const place of places) keys.push(stem + period + place)
  return keys
}
