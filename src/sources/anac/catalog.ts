import { posix } from 'node:path'
import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import type { Portal } from '../../archive/fetch/portal.js'
import { unescaped } from '../../archive/fetch/transfer/address.js'
import { remembered, someOf } from '../../platform/collections.js'
import { LagoaError } from '../../platform/errors.js'
import { dueAfter, monthsFrom, monthToken } from '../calendar.js'
import { catalogOf } from '../offers.js'
import { MONTHLY, type Monthly, type Published, SNAPSHOTS } from './datasets.js'

const addressOf = (path: string): string => `https://sistemas.anac.gov.br/dadosabertos/${encodeURI(path)}`

function fileOf(folder: string, { slug, path }: Published, period = ''): RemoteFile {
  return { url: addressOf(path), folder, base: slug + period, extension: posix.extname(path).slice(1) }
}

const indexesOf = remembered((_: Portal) => new Map<string, Promise<string[]>>())

/** The names that a folder's page links to. None where it has no page, which proves nothing. */
function namesIn(folder: string, portal: Portal): Promise<string[]> {
  const names =
    indexesOf(portal).get(folder) ??
    portal.links(addressOf(`${folder}/`)).then(
      (links) => links.map(({ url }) => posix.basename(unescaped(new URL(url).pathname)).normalize()),
      (error) =>
        error instanceof LagoaError && ['not-found', 'blocked'].includes(error.code) ? [] : Promise.reject(error),
    )
  indexesOf(portal).set(folder, names)
  return names
}

/** Whether the page that lists the months has others, and not this one. */
async function isPassedOver({ path }: Published, portal: Portal): Promise<boolean> {
  const entry = /\/\d\d - [^/]+\/[^/]+$/.test(path) ? posix.dirname(path) : path
  const names = (await namesIn(posix.dirname(entry), portal)).filter((name) => /\d{4}|^\d\d - /.test(name))
  const monthOf = (name: string): string => /^\d\d - /.exec(name)?.[0] ?? posix.parse(name).name
  return names.length > 0 && !names.some((name) => monthOf(name) === monthOf(posix.basename(entry)))
}

async function* listMonths(
  { id, from, gaps = [], lag, filesOf }: Monthly,
  context: ListingContext,
): AsyncGenerator<RemoteFile> {
  const { portal, years, months, now, warn } = context
  const skipped = new Set<string>()
  for (const slice of monthsFrom(from, context).filter((each) => !gaps.includes(monthToken(each)))) {
    const isAsked = (years?.includes(slice.year) ?? true) && (months?.includes(slice.month) ?? true)
    const dueBy = dueAfter(slice, lag)
    for (const published of filesOf(slice)) {
      // A month that the agency itself does not list cannot be fetched, so it is no failure of the sync.
      const isSkipped = isAsked && dueBy <= now && (await isPassedOver(published, portal))
      if (isSkipped) skipped.add(monthToken(slice))
      yield { ...fileOf(id, published, `_${monthToken(slice)}`), slice, dueBy: isSkipped ? 'never' : dueBy }
    }
  }
  if (skipped.size > 0) warn(`The agency's own index of ${id} lacks ${someOf([...skipped], 12)}.`)
}

export const catalog: Catalog = {
  access: { connections: 2, asBrowser: true, pauseMs: 300 },
  ...catalogOf([
    ...MONTHLY.map((dataset) => ({
      id: dataset.id,
      description: dataset.description,
      coverage: `${dataset.from} on, monthly`,
      list: (context: ListingContext) => listMonths(dataset, context),
    })),
    ...SNAPSHOTS.map(({ id, description, files }) => ({
      id,
      description,
      coverage: 'snapshot',
      list: () => files.map((each) => fileOf(id, each)),
    })),
  ]),
}
