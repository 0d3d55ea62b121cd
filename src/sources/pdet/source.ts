import type { RawFile } from '../../archive/index.js'
import type { Partition } from '../../lake/index.js'
import { type Dataset, defineSource, type FileLabel } from '../declared/form.js'
import type { Extent } from '../extents.js'
import { BY_MONTH, BY_YEAR, PERIOD, periodSpellings } from '../period.js'
import { STATES } from '../states.js'
import { CONTRACT } from './contracts.js'
import { layouts, MICRODATA, type Microdata } from './datasets.js'
import { CBO } from './occupations.js'
import { REGIONS, UNKNOWN_STATE } from './regions.js'
import { filed, listDataset, listDocuments } from './remote-files.js'

interface Archive extends FileLabel {
  readonly dataset: Microdata
  readonly year: string
  /** Absent from the RAIS file of workers whose state is unknown. */
  readonly region?: string
}

const NAME = new RegExp(`^(?<id>[^_]+)_${PERIOD}(?:-(?<place>[a-z][a-z_-]*))?$`)

/** A year of these comes in different files at different times. */
const DIVIDED = ['caged-ajustes', 'rais-vinculos']
const LAST_YEAR_OF_UNKNOWN_STATE = 1997

const PARTITION_TYPES = {
  year: BY_YEAR,
  'year-and-region': { ...BY_YEAR, regiao: 'varchar' },
  month: BY_MONTH,
  'month-or-year': BY_MONTH,
}

const DATASETS = MICRODATA.map(
  (each): Microdata => ({
    ...each,
    partitionTypes: PARTITION_TYPES[each.file],
    list: (context) => listDataset(each.id, context),
  }),
)

/** The folder of each one's documents. Those of CAGED lie beside its folders of data. */
const DOCUMENTS = {
  caged: 'CAGED',
  'caged-2020': 'NOVO CAGED',
  'caged-ajustes': 'CAGED_AJUSTES',
  'rais-estabelecimentos': 'RAIS/Layouts/estabelecimento',
  'rais-vinculos': 'RAIS/Layouts/vínculos',
}

const documentation = ([subject, path]: [string, string]): Dataset => ({
  id: `${subject}-documentacao`,
  description: {
    en: `Layouts and notes of ${subject}, archived only`,
    pt: `Layouts e notas de ${subject}, só no acervo`,
  },
  aliases: ['documentacao'],
  onRequest: true,
  lakeId: null,
  list: (context) => listDocuments(subject, path, context),
})

function labelOf(file: Pick<RawFile, 'key'>): Archive | undefined {
  const { id, year, month, place } = NAME.exec(file.key.toLowerCase())?.groups ?? {}
  const dataset = DATASETS.find((each) => each.id === id)
  if (!dataset || !year) return undefined
  const region = place === undefined || UNKNOWN_STATE.test(place) ? undefined : place.replace(/[-_]/g, '')
  const fitsPeriod = dataset.file === 'month-or-year' || (month !== undefined) === (dataset.file === 'month')
  const isPlace = region === undefined || STATES.has(region) || REGIONS.has(region)
  const fitsPlace = dataset.file === 'year-and-region' ? isPlace : place === undefined
  if (!fitsPeriod || !fitsPlace) return undefined
  const values: Partition = { ano: Number(year), mes: month ?? null, regiao: region ?? null }
  const partition = Object.fromEntries(
    Object.keys(PARTITION_TYPES[dataset.file]).map((key) => [key, values[key] ?? null]),
  )
  const spellings = periodSpellings({ year, month }).map((period) => `${id}_${period}${region ? `-${region}` : ''}`)
  return { identity: `${id} ${year} ${month} ${region}`, dataset, year, month, region, partition, spellings }
}

function statesOf(key: string, { year, region }: Archive): readonly string[] | undefined {
  if (region) return REGIONS.get(region)?.length ? REGIONS.get(region) : [region]
  // A name without a place is the file of unknown state in the years that have one, and otherwise the whole country.
  return Number(year) <= LAST_YEAR_OF_UNKNOWN_STATE || !key.endsWith(year) ? ['ni'] : undefined
}

function extentOf(key: string): Extent | undefined {
  const label = labelOf({ key })
  if (!label) return undefined
  const { dataset, year, month } = label
  if (dataset.file === 'month') return { scope: label.identity }
  const uf = dataset.file === 'year-and-region' ? statesOf(key, label) : undefined
  return { scope: `${dataset.id} ${year}`, within: { uf, month: month ? [month] : undefined } }
}

export default defineSource({
  access: { connections: 4 },
  contract: CONTRACT,
  // The separator is left to the header, and the decimal mark to the separator: old years are published anew.
  read: { quoting: 'standard', fallbackEncoding: 'windows-1252', dropEmptyRows: true },
  signs: { layouts },
  datasets: [...DATASETS, CBO, ...Object.entries(DOCUMENTS).map(documentation)],
  labelOf: (file, { byName }): FileLabel | undefined => labelOf(file) ?? byName(file.key),
  filed,
  extentOf,
  isDivided: ({ dataset }) => DIVIDED.includes(dataset.id),
})
