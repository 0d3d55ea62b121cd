import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { catalogOf, type Offer } from '../offers.js'
import { documentFile, documentsUnder, nothingListed } from '../remote-folders.js'
import { DATASETS, type DatasetId } from './datasets.js'
import { addressOf, listDataset } from './remote-files.js'

const ABOUT: Readonly<Record<DatasetId, readonly [coverage: string, description: string, ...aliases: string[]]>> = {
  caged: ['2007-01 to 2019-12, monthly', 'CAGED: hires and dismissals'],
  'caged-2020-exc': ['2020-04 on, monthly', 'Novo CAGED: declarations that were cancelled', 'caged-2020'],
  'caged-2020-for': ['2020-02 on, monthly', 'Novo CAGED: hires and dismissals declared late', 'caged-2020'],
  'caged-2020-mov': ['2020-01 on, monthly', 'Novo CAGED: hires and dismissals declared on time', 'caged-2020'],
  'caged-ajustes': ['2002 to 2019, monthly from 2010', 'CAGED: hires and dismissals declared late'],
  'rais-estabelecimentos': ['1985 on, yearly', 'RAIS: establishments', 'rais'],
  'rais-vinculos': ['1985 on, yearly by state or region', 'RAIS: formal jobs', 'rais'],
}

/** The folder of each one's documents. Those of CAGED lie beside its folders of data. */
const DOCUMENTS = {
  caged: 'CAGED',
  'caged-2020': 'NOVO CAGED',
  'caged-ajustes': 'CAGED_AJUSTES',
  'rais-estabelecimentos': 'RAIS/Layouts/estabelecimento',
  'rais-vinculos': 'RAIS/Layouts/vínculos',
}

async function listDocuments(subject: string, path: string, context: ListingContext): Promise<RemoteFile[]> {
  const [url, folder] = [addressOf(path), `_documentacao/${subject}`]
  const files = path.includes('/')
    ? await documentsUnder(url, folder, context)
    : ((await context.portal.list(url)) ?? []).flatMap((entry) => (entry.isFolder ? [] : documentFile(entry, folder)))
  if (files.length === 0) throw nothingListed('document', [url])
  return files
}

const data = DATASETS.map(({ id }): Offer => {
  const [coverage, description, ...aliases] = ABOUT[id]
  return { id, description, coverage, aliases, list: (context) => listDataset(id, context) }
})

const documentation = Object.entries(DOCUMENTS).map(
  ([subject, path]): Offer => ({
    id: `${subject}-documentacao`,
    description: `Layouts and notes of ${subject}, archived only`,
    coverage: 'snapshot',
    aliases: ['documentacao'],
    onRequest: true,
    list: (context) => listDocuments(subject, path, context),
  }),
)

export const catalog: Catalog = { access: { connections: 4 }, ...catalogOf([...data, ...documentation]) }
