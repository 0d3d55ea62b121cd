import type { ListingContext, RemoteFile } from '../../archive/index.js'
import { errorOf, msg } from '../../platform/index.js'
import { defineSource } from '../declared/form.js'
import { MetadataPages, PAGES } from './metadata.js'
import { readSeries, seriesUrl } from './values.js'

const businessDays = (from: number) => ({ en: `${from} on, business days`, pt: `desde ${from}, dias úteis` })

const EXAMPLES = [
  ['1', 'US dollar, selling rate', 'Dólar americano, venda', businessDays(1984)],
  ['11', 'Selic rate, % a day', 'Taxa Selic, % ao dia', businessDays(1986)],
  ['12', 'CDI rate', 'Taxa CDI', { en: 'daily', pt: 'diária' }],
  ['189', 'IGP-M, change in the month', 'IGP-M, variação mensal', { from: '1989', every: 'month' }],
  ['432', 'Selic target, % a year', 'Meta da Selic, % ao ano', { en: '1999 on, daily', pt: 'desde 1999, diária' }],
  ['433', 'IPCA, change in the month', 'IPCA, variação mensal', { en: 'monthly', pt: 'mensal' }],
  ['13522', 'IPCA, change in 12 months', 'IPCA, acumulado em 12 meses', { from: '1980', every: 'month' }],
] as const

function* list(id: string, context: ListingContext): Generator<RemoteFile> {
  const { metadata = 'yes' } = context.options
  if (metadata !== 'yes' && metadata !== 'no')
    throw errorOf('usage', 'sgs.bad-metadata', { given: JSON.stringify(metadata) })
  if (context.years?.length || context.months?.length || context.ufs?.length)
    context.warn(msg('sgs.fetched-whole', { id }))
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

export default defineSource({
  datasets: EXAMPLES.map(([id, en, pt, coverage]) => ({ id, description: { en, pt }, coverage, onRequest: true })),
  openIds: {
    pattern: /^[1-9]\d*$/,
    description: { en: 'the number of any SGS series, such as 433', pt: 'o número de qualquer série do SGS, como 433' },
    list,
  },
  // The server is reported to refuse a handshake that offers only X25519.
  access: { connections: 2, pauseMs: 1000, curves: 'P-256:X25519:P-384' },
  options: {
    metadata: {
      en: 'yes (the default) or no: also archive the pages that describe a series',
      pt: 'yes (o padrão) ou no: guarda também as páginas que descrevem a série',
    },
  },
})
