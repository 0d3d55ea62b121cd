import type { RawFile } from '../../archive/index.js'
import { withoutStamp } from '../../archive/index.js'
import { distUrl, groupBy } from '../../platform/index.js'
import type { IgnoreReason } from '../converter.js'
import { type Dataset, defineSource, type FileLabel, type Planner } from '../declared/form.js'
import { periodToken } from '../period.js'
import type { Found } from '../sorter.js'
import { CONVERSIONS, MAPS, NOT_TABULAR, SERIES, TERRITORY } from './datasets.js'
import { COLLECTIONS, type Collection, listCollection } from './documents.js'
import { chooseEditions, type SeriesFile } from './editions.js'
import { filed } from './filing.js'
import { datasetYearOf, labelOf, type SeriesLabel } from './names.js'
import { extentOf } from './parts.js'
import { listSeries } from './remote-series.js'
import { listConversions, listMaps, listTerritory } from './remote-territory.js'
import { placeTerritory } from './territory.js'

const PLACES: Dataset = {
  id: TERRITORY,
  description: { en: 'Municipalities and health regions', pt: 'Municípios e regiões de saúde' },
  coverage: { from: '2023' },
  read: { dropEmptyRows: true },
  list: listTerritory,
}

const documents = (collection: Collection): Dataset => ({
  id: `${collection.system}-${collection.kind}`,
  aliases: [collection.kind],
  onRequest: true,
  list: (context) => listCollection(collection, context),
  ...(collection.kind === 'auxiliar' ? dictionaries(collection.system) : archivedOnly(collection.system)),
})

const archivedOnly = (system: string): Omit<Dataset, 'id'> => ({
  description: { en: `Documentation of ${system}, archived only`, pt: `Documentação de ${system}, só no acervo` },
  lakeId: null,
})

const dictionaries = (system: string): Omit<Dataset, 'id'> => ({
  description: {
    en: `Auxiliary tables of ${system}, with the dictionaries that label its tables`,
    pt: `Tabelas auxiliares de ${system}, com os dicionários que rotulam suas tabulações`,
  },
  contract: { patterns: [{ match: ['parte'], type: 'int32' }] },
  reader: { name: 'tabwin-bundle', version: 1, moduleUrl: distUrl('sources/datasus/reader.js') },
})

const DOCUMENTS = COLLECTIONS.map(documents)
/** These also name the codes of the ICD. */
const WITH_CAUSES = ['sim-auxiliar', 'sih-auxiliar']

function bundleOf({ relativePath }: RawFile): FileLabel | undefined {
  const [, system] = /^_auxiliar\/([^/]+)\/[^/]+\.zip$/.exec(relativePath.toLowerCase()) ?? []
  const dataset = system && DOCUMENTS.find(({ id }) => id === `${system}-auxiliar`)
  return dataset ? { identity: withoutStamp(relativePath).toLowerCase(), dataset } : undefined
}

/** The territorial files keep their publisher's irregular names, so their folder tells what they are. */
function labelOfAny(file: RawFile): SeriesLabel | FileLabel | IgnoreReason | undefined {
  if (file.relativePath.startsWith('_')) return bundleOf(file)
  const label = labelOf(file)
  if (label) return label
  const owner = file.relativePath.toLowerCase().split(/[/_]/, 1)[0] ?? ''
  if (NOT_TABULAR.includes(owner)) return 'nao_tabular'
  return owner === TERRITORY && /\.zip$/i.test(file.name) ? { identity: file.relativePath, dataset: PLACES } : undefined
}

const isSeriesFile = (found: Found<FileLabel>): found is SeriesFile => 'series' in found.label

async function placePeriod(files: readonly [SeriesFile, ...SeriesFile[]], { sorter, shapeOf }: Planner): Promise<void> {
  const { series, year, month } = files[0].label
  const shape = shapeOf({ dataset: series })
  const partition = { ano: Number(year), ...(month && { mes: month }) }
  const group = series.scope === 'state' ? `${series.id}_${periodToken({ year, month })}` : undefined
  for (const { found, replaces, coveredBy } of await chooseEditions(files, sorter)) {
    const { uf, preliminary: preliminar } = found.label
    const place = group === undefined ? undefined : { uf }
    const constants = series.preliminary ? { preliminar, ...place } : place
    sorter.place(shape, { file: found.file, partition, group, constants, replaces, coveredBy })
  }
}

export default defineSource<SeriesLabel | FileLabel>({
  access: { connections: 2, stallSeconds: 90 },
  datasets: [
    ...SERIES.map((series): Dataset => ({ ...series, list: (context) => listSeries(series, context) })),
    PLACES,
    {
      id: MAPS,
      description: { en: 'Maps for TabWin, archived only', pt: 'Mapas para o TabWin, só no acervo' },
      coverage: { en: 'some years, by state', pt: 'alguns anos, por UF' },
      list: listMaps,
    },
    {
      id: CONVERSIONS,
      description: {
        en: 'Conversion files for TabWin, archived only',
        pt: 'Arquivos de conversão do TabWin, só no acervo',
      },
      coverage: { en: 'snapshot, by state', pt: 'posição atual, por UF' },
      list: listConversions,
    },
    ...DOCUMENTS,
  ],
  labelOf: labelOfAny,
  readsAuxiliary: true,
  filed,
  // A year of a dataset at a time, so that the working data of half a million files is never alive at once.
  batchOf: (file) =>
    file.relativePath.startsWith('_')
      ? '_'
      : /^base-territorial/i.test(file.relativePath) && !labelOf(file)
        ? TERRITORY
        : datasetYearOf(file),
  async plan(found, planner) {
    for (const period of groupBy(found.filter(isSeriesFile), ({ label }) => label.month ?? '').values())
      await placePeriod(period, planner)
    for (const bundle of found.filter(({ label }) => label.dataset.reader)) {
      const whole = planner.wholeOf(bundle)
      planner.place(whole)
      if (WITH_CAUSES.includes(bundle.label.dataset.id))
        planner.place({ ...whole, shape: planner.shapeOf(bundle.label, 'cid') })
    }
    const editions = found.filter(({ label }) => label.dataset === PLACES).map(({ file }) => file)
    await placeTerritory(editions, planner.sorter, (table) => planner.shapeOf({ dataset: PLACES }, table))
  },
  extentOf,
  // The choice of editions leaves no overlap among whole files.
  isDivided: (label) => 'part' in label && label.part !== undefined,
})
