import { readFileSync } from 'node:fs'
import type { ListingContext, RawFile, RemoteFile } from '../../archive/index.js'
import { distUrl, errorOf, groupBy, msg } from '../../platform/index.js'
import type { IgnoreReason } from '../converter.js'
import { type Dataset, defineSource, type FileLabel, type Planner } from '../declared/form.js'
import { newest } from '../json-reply.js'
import type { Found } from '../sorter.js'
import { MetadataPages, PAGES } from './metadata.js'
import { BASIC_PAGE, SERIES_VALUES } from './observations.js'
import { RATES } from './rates.js'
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

const seriesOf = (id: string): Dataset => ({ id, description: { en: `SGS's series ${id}`, pt: `Série ${id} do SGS` } })

function labelOf({ name, relativePath }: RawFile): FileLabel | IgnoreReason | undefined {
  const id = (SERIES_VALUES.exec(name) ?? BASIC_PAGE.exec(name))?.[1]
  // The Python tool also keeps lists of series here.
  if (!id) return 'auxiliar'
  const isOwn = relativePath.startsWith(`${id}/`)
  return { identity: `${id} ${SERIES_VALUES.test(name)} ${isOwn}`, anyFormat: true, dataset: seriesOf(id) }
}

async function plan(found: readonly Found<FileLabel>[], { sorter, wholeOf, place }: Planner): Promise<void> {
  const { factsOf } = await import('./page.js')
  for (const [id, all] of groupBy(found, ({ label }) => label.dataset.id)) {
    const copies = all.filter(({ file }) => SERIES_VALUES.test(file.name))
    // Only sync's own copies are known to hold the whole series.
    const best = copies.find(({ file }) => file.relativePath.startsWith(`${id}/`)) ?? copies[0]
    const page = newest(all.flatMap((each) => (copies.includes(each) ? [] : each.file)))
    for (const each of all) if (each !== best) sorter.ignore(each.file, copies.includes(each) ? 'gemeo' : 'auxiliar')
    const { name = EXAMPLES.find(([each]) => each === id)?.[2], unit = null } = page
      ? factsOf(readFileSync(page.path))
      : {}
    if (best) place({ ...wholeOf(best), constants: { nome: name ?? null, unidade: unit } })
  }
}

export default defineSource({
  contract: {
    decimalMark: '.',
    fields: [
      { name: 'serie', type: 'int64' },
      { name: 'data', type: 'date' },
      { name: 'data_fim', type: 'date' },
      { name: 'valor', type: 'double' },
    ],
  },
  constantColumns: [
    { name: 'nome', type: 'text' },
    { name: 'unidade', type: 'text' },
  ],
  reader: { name: 'sgs', version: 1, moduleUrl: distUrl('sources/bcb-sgs/reader.js') },
  ...{ labelOf, plan },
  apart: [RATES],
  filed(name) {
    const id = SERIES_VALUES.exec(name)?.[1]
    return id ? [{ datasetId: id, folder: id, base: `series_${id}`, extension: 'json' }] : []
  },
  datasets: EXAMPLES.map(([id, en, pt, coverage]) => ({ id, description: { en, pt }, coverage, onRequest: true })),
  openIds: {
    pattern: /^[1-9]\d*$/,
    description: { en: 'the number of any SGS series, such as 433', pt: 'o número de qualquer série do SGS, como 433' },
    list,
    datasetOf: seriesOf,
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
