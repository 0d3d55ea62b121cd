import type { RawFile } from '../../archive/raw/raw-file.js'
import type { Partition } from '../../lake/plan.js'
import { groupBy } from '../../platform/collections.js'
import type { Inventory, LakeConverter } from '../converter.js'
import type { Extent } from '../extents.js'
import { BY_MONTH, BY_YEAR, PERIOD, type Period, periodSpellings } from '../period.js'
import { type DatasetShape, type Label, otherKeys, Sorter } from '../sorter.js'
import { STATES } from '../states.js'
import { contractOf } from './contracts.js'
import { DATASETS, REGIONS, UNKNOWN_STATE } from './datasets.js'
import { signsOf } from './signs.js'

type Dataset = (typeof DATASETS)[number]

interface FileLabel extends Label, Period {
  readonly dataset: Dataset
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

function labelOf(file: Pick<RawFile, 'key'>): FileLabel | undefined {
  const { id, year, month, place } = NAME.exec(file.key.toLowerCase())?.groups ?? {}
  const dataset = DATASETS.find((each) => each.id === id)
  if (!dataset || !year) return undefined
  const region = place === undefined || UNKNOWN_STATE.test(place) ? undefined : place.replace(/[-_]/g, '')
  const fitsPeriod = dataset.file === 'month-or-year' || (month !== undefined) === (dataset.file === 'month')
  const isPlace = region === undefined || STATES.has(region) || REGIONS.has(region)
  const fitsPlace = dataset.file === 'year-and-region' ? isPlace : place === undefined
  if (!fitsPeriod || !fitsPlace) return undefined
  return { identity: `${id} ${year} ${month} ${region}`, dataset, year, month, region }
}

function partitionOf({ dataset, year, month, region }: FileLabel): Partition {
  const values: Partition = { ano: Number(year), mes: month ?? null, regiao: region ?? null }
  return Object.fromEntries(Object.keys(PARTITION_TYPES[dataset.file]).map((key) => [key, values[key] ?? null]))
}

function shapeOf({ id, file }: Dataset): DatasetShape {
  return {
    sourceId: 'pdet',
    datasetId: id,
    partitionTypes: PARTITION_TYPES[file],
    contract: contractOf(id),
    // The separator is left to the header, and the decimal mark to the separator: old years are published anew.
    read: { quoting: 'standard', fallbackEncoding: 'windows-1252', dropEmptyRows: true },
  }
}

function statesOf(key: string, { year, region }: FileLabel): readonly string[] | undefined {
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

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const found = sorter.identify(files, labelOf)
  for (const [id, dataset] of groupBy(found, ({ label }) => label.dataset.id)) {
    const shape = shapeOf(dataset[0].label.dataset)
    for (const { file, label, keys } of dataset) {
      const spellings = periodSpellings(label).map(
        (period) => `${id}_${period}${label.region ? `-${label.region}` : ''}`,
      )
      sorter.place(shape, { file, partition: partitionOf(label), replaces: otherKeys(file, [...keys, ...spellings]) })
    }
  }
  return sorter.finish(extentOf, (id) => DIVIDED.includes(id))
}

export const converter: LakeConverter = {
  sourceId: 'pdet',
  description: 'RAIS and CAGED labour microdata (Ministério do Trabalho e Emprego)',
  datasetIds: DATASETS.map(({ id }) => id),
  inventory,
  extentOf,
  signsOf,
}
