import type { Catalog, RemoteFile } from '../../archive/fetch/catalog.js'
import { dueAfter, yearsFrom } from '../calendar.js'
import { catalogOf } from '../offers.js'
import { DATASETS, type Dataset } from './datasets.js'

function fileOf({ id, path }: Dataset, year: number): RemoteFile {
  const period = id === 'censo-escolar' && year === 2025 ? '2025_' : String(year)
  return {
    url: `https://download.inep.gov.br/${path.replace('*', period)}.zip`,
    ...{
      folder: id,
      base: `${id}-microdados_${year}`,
      extension: 'zip',
      slice: { year },
      dueBy: dueAfter({ year }, 18),
    },
  }
}

export const catalog: Catalog = {
  access: { connections: 2, asBrowser: true, pauseMs: 300, stallSeconds: 300 },
  ...catalogOf(
    DATASETS.map((dataset) => ({
      id: dataset.id,
      description: dataset.description,
      coverage: `${dataset.from} on, yearly`,
      list: (context) => yearsFrom(dataset.from, context).map((year) => fileOf(dataset, year)),
    })),
  ),
}
