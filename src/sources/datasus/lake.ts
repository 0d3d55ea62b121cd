import type { RawFile } from '../../archive/raw/raw-file.js'
import { groupBy } from '../../platform/collections.js'
import type { ReadOptions } from '../../tables/formats/read-options.js'
import type { IgnoreReason, Inventory, LakeConverter } from '../converter.js'
import { BY_MONTH, BY_YEAR, periodToken } from '../period.js'
import { type DatasetShape, type Found, type Label, Sorter } from '../sorter.js'
import { contractOf } from './contracts.js'
import { DATASET_IDS, NOT_TABULAR, type Series, TERRITORY } from './datasets.js'
import { chooseEditions, type SeriesFile } from './editions.js'
import { datasetYearOf, labelOf, type SeriesLabel } from './names.js'
import { extentOf } from './parts.js'
import { signsOf } from './signs.js'
import { placeTerritory } from './territory.js'

const MICRODATA: ReadOptions = { fallbackEncoding: 'windows-1252' }
// Some of these zips repeat their table as a CSV. Old ones may be in the DOS code page.
const POPULATION: ReadOptions = { members: ['*.dbf', '*.dbc'] }

function shapeOf(series: Series): DatasetShape {
  return {
    sourceId: 'datasus',
    datasetId: series.id,
    partitionTypes: series.period === 'month' ? BY_MONTH : BY_YEAR,
    contract: contractOf(series.id),
    read: series.id.startsWith('base-populacional-') ? POPULATION : MICRODATA,
    constantColumns: [
      ...(series.preliminary ? [{ name: 'preliminar', type: 'boolean' } as const] : []),
      ...(series.scope === 'state' ? [{ name: 'uf', type: 'text' } as const] : []),
    ],
  }
}

/** The territorial files keep their publisher's irregular names, so their folder tells what they are. */
function labelOfAny(file: RawFile): SeriesLabel | Label | IgnoreReason | undefined {
  const label = labelOf(file)
  if (label) return label
  const owner = file.relativePath.toLowerCase().split(/[/_]/, 1)[0] ?? ''
  if (NOT_TABULAR.includes(owner)) return 'nao_tabular'
  return owner === TERRITORY && /\.zip$/i.test(file.name) ? { identity: file.relativePath } : undefined
}

function isSeriesFile(found: Found<Label>): found is SeriesFile {
  return 'series' in found.label
}

async function placePeriod(files: readonly [SeriesFile, ...SeriesFile[]], sorter: Sorter): Promise<void> {
  const { series, year, month } = files[0].label
  const shape = shapeOf(series)
  const partition = { ano: Number(year), ...(month && { mes: month }) }
  const group = series.scope === 'state' ? `${series.id}_${periodToken({ year, month })}` : undefined
  for (const { found, replaces, coveredBy } of await chooseEditions(files, sorter)) {
    const { uf, preliminary: preliminar } = found.label
    const place = group === undefined ? undefined : { uf }
    const constants = series.preliminary ? { preliminar, ...place } : place
    sorter.place(shape, { file: found.file, partition, group, constants, replaces, coveredBy })
  }
}

async function inventory(files: readonly RawFile[]): Promise<Inventory> {
  const sorter = new Sorter()
  const editions: RawFile[] = []
  const split = new Set<string>()
  // A year of a dataset at a time, so that the working data of half a million files is never alive at once.
  for (const year of groupBy(files, datasetYearOf).values()) {
    const found = sorter.identify(year, labelOfAny)
    for (const period of groupBy(found.filter(isSeriesFile), ({ label }) => label.month ?? '').values()) {
      await placePeriod(period, sorter)
    }
    for (const each of found) {
      if (!isSeriesFile(each)) editions.push(each.file)
      else if (each.label.part !== undefined) split.add(each.label.series.id)
    }
  }
  await placeTerritory(editions, sorter)
  // The choice of editions leaves no overlap among whole files.
  return sorter.finish(extentOf, (datasetId) => split.has(datasetId))
}

export const converter: LakeConverter = {
  sourceId: 'datasus',
  description: 'Health microdata (Ministério da Saúde)',
  datasetIds: DATASET_IDS,
  inventory,
  extentOf,
  signsOf,
}
