import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { catalogOf } from '../offers.js'
import { nothingListed } from '../remote-folders.js'
import { slugOf } from '../slug.js'
import { DATASETS, type Dataset, resourceOf } from './datasets.js'

const PACKAGE_SHOW = 'https://www.tesourotransparente.gov.br/ckan/api/3/action/package_show?id='

async function listDataset(dataset: Dataset, { portal, years, warn }: ListingContext): Promise<RemoteFile[]> {
  const folder = dataset.package ?? dataset.id
  const tables = (await portal.ckanResources(PACKAGE_SHOW + folder)).filter(({ format }) =>
    /^csv$/i.test(format.trim()),
  )
  const files = tables.flatMap(({ name, url, modified }): RemoteFile[] => {
    const base = slugOf(name)
    const resource = resourceOf(base)
    // A table under a new name is archived all the same, and the audit then asks about it.
    if (!resource) warn(`The package ${folder} has a table named "${name}", which no converter knows.`)
    if ((resource?.dataset ?? DATASETS.find((each) => (each.package ?? each.id) === folder)) !== dataset) return []
    const last = Number(resource?.period?.slice(-4))
    // The file of the first years answers for any of them.
    const year = resource?.period?.startsWith('ate') ? (years?.find((asked) => asked <= last) ?? last) : last
    return [
      { url, folder, base, extension: 'csv', precision: 'datetime', modified, slice: year ? { year } : undefined },
    ]
  })
  if (files.length === 0) throw nothingListed(`table of ${dataset.id}`, [PACKAGE_SHOW + folder])
  return files
}

export const catalog: Catalog = {
  access: { connections: 2 },
  ...catalogOf(
    DATASETS.map((dataset) => ({
      id: dataset.id,
      description: dataset.description,
      coverage: dataset.coverage,
      aliases: [dataset.alias, ...(dataset.package ? [dataset.package, 'resgates'] : [])],
      list: (context) => listDataset(dataset, context),
    })),
  ),
}
