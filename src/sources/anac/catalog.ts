import { posix } from 'node:path'
import type { Catalog, RemoteFile } from '../../fetch/catalog.js'
import { dueAfter, monthsFrom, monthToken } from '../calendar.js'
import { catalogOf, type Offer } from '../offers.js'
import { MONTHLY, type Monthly, type Published, SNAPSHOTS } from './datasets.js'

function fileOf(folder: string, { slug, path }: Published, period = ''): RemoteFile {
  const url = `https://sistemas.anac.gov.br/dadosabertos/${encodeURI(path)}`
  return { url, folder, base: slug + period, extension: posix.extname(path).slice(1) }
}

function monthlyOffer({ id, description, from, gaps = [], lag, filesOf }: Monthly): Offer {
  return {
    id,
    description,
    coverage: `${from} on, monthly`,
    list: (context) =>
      monthsFrom(from, context)
        .filter((slice) => !gaps.includes(monthToken(slice)))
        .flatMap((slice) =>
          filesOf(slice).map((each) => ({
            ...fileOf(id, each, `_${monthToken(slice)}`),
            slice,
            dueBy: dueAfter(slice, lag),
          })),
        ),
  }
}

export const catalog: Catalog = {
  access: { connections: 2, asBrowser: true, pauseMs: 300 },
  ...catalogOf([
    ...MONTHLY.map(monthlyOffer),
    ...SNAPSHOTS.map(({ id, description, files }) => ({
      id,
      description,
      coverage: 'snapshot',
      list: () => files.map((each) => fileOf(id, each)),
    })),
  ]),
}
