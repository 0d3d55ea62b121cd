import type { Catalog, CatalogDataset, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import { LagoaError } from '../../platform/errors.js'
import { MetadataPages, PAGES } from './metadata.js'
import { readSeries, seriesUrl } from './values.js'

const EXAMPLES = [
  ['1', 'US dollar, selling rate', '1984 on, business days'],
  ['11', 'Selic rate, % a day', '1986 on, business days'],
  ['12', 'CDI rate', 'daily'],
  ['189', 'IGP-M, change in the month', '1989 on, monthly'],
  ['432', 'Selic target, % a year', '1999 on, daily'],
  ['433', 'IPCA, change in the month', 'monthly'],
  ['13522', 'IPCA, change in 12 months', '1980 on, monthly'],
] as const

function* list(id: string, context: ListingContext): Generator<RemoteFile> {
  const { metadata = 'yes' } = context.options
  if (metadata !== 'yes' && metadata !== 'no')
    throw new LagoaError(`--metadata is yes or no, not ${JSON.stringify(metadata)}.`, { code: 'usage' })
  if (context.years?.length || context.months?.length || context.ufs?.length)
    context.warn(`Series ${id} is fetched whole, whatever --years, --months and --uf say.`)
  const inFolder = { folder: id, precision: 'datetime' } as const
  yield {
    ...{ ...inFolder, url: seriesUrl(id), base: `series_${id}`, extension: 'json', dueBy: 'never' },
    content: () => readSeries(id, context),
  }
  const pages = new MetadataPages(id, context.portal)
  for (const page of metadata === 'yes' ? (['basic', 'full'] as const) : []) {
    const base = `${id.padStart(6, '0')}_${page}`
    yield { ...inFolder, url: PAGES[page], base, extension: 'html', signature: 'page', content: () => pages.read(page) }
  }
}

export const catalog: Catalog = {
  datasets: EXAMPLES.map(
    ([id, description, coverage]): CatalogDataset => ({ id, description, coverage, onRequest: true }),
  ),
  openIds: { pattern: /^[1-9]\d*$/, description: 'the number of any SGS series, such as 433' },
  // The server is reported to refuse a handshake that offers only X25519.
  access: { connections: 2, pauseMs: 1000, curves: 'P-256:X25519:P-384' },
  options: [
    { name: 'metadata', description: 'yes (the default) or no: also archive the pages that describe a series' },
  ],
  list,
}
