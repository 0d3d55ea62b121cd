import { posix } from 'node:path'
import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import type { Link, Portal } from '../../archive/fetch/portal.js'
import { remembered } from '../../platform/collections.js'
import { dueAfter, type Month, monthsFrom, monthToken, twoDigits, yearsFrom } from '../calendar.js'
import { catalogOf, type Offer } from '../offers.js'
import { BY_MONTH_PRODUCTS, BY_SEMESTER, SNAPSHOTS } from './datasets.js'

const SITE = 'https://www.gov.br/anp/pt-br/centrais-de-conteudo/dados-abertos'
const FIRST_IRREGULAR_YEAR = 2026
/** The best first. A name without an extension is a CSV. */
const EXTENSIONS = ['csv', '', 'xlsx', 'zip']
const IRREGULAR_SEMESTERS: Readonly<Record<string, string>> = {
  'ca-2022-01': 'precos-semestrais-ca',
  'glp-2021-01': 'precos-semestrais-glp2021-01',
  'glp-2022-01': 'precos-semestrais-glp-2022-01',
}

/** Extensions lie here, so any table, archive or workbook will do. */
function fileAt(url: string, folder: string, base: string): RemoteFile {
  const extension = /\.(zip|xlsx)$/i.exec(url)?.[1]?.toLowerCase() ?? 'csv'
  return { url, folder, base, extension, signature: 'table' }
}

function semestersOf(id: string, context: ListingContext): RemoteFile[] {
  const kind = id.slice('shpc-'.length)
  const all = yearsFrom(2004, context).flatMap((year) => [1, 2].map((semester) => ({ year, semester })))
  return all
    .filter(({ year, semester }) => dueAfter({ year, month: 6 * semester }, -6) <= context.now)
    .map((slice) => {
      const period = `${slice.year}-0${slice.semester}`
      const name = `${IRREGULAR_SEMESTERS[`${kind}-${period}`] ?? `${kind}-${period}`}.${kind === 'ca' && slice.year >= 2022 ? 'zip' : 'csv'}`
      const dueBy = dueAfter({ year: slice.year, month: 6 * slice.semester }, 3)
      return { ...fileAt(`${SITE}/arquivos/shpc/dsas/${kind}/${name}`, id, `${id}_${period}`), slice, dueBy }
    })
}

const priceLinks = remembered(
  (portal: Portal): Promise<Link[]> => portal.links(`${SITE}/serie-historica-de-precos-de-combustiveis`),
)

/** The month starts the name and the product ends it. What lies between varies. */
function linkedAddress(links: readonly Link[], { year, month }: Month, product: string): string | undefined {
  const candidates = links.flatMap(({ url }) => {
    const path = new URL(url).pathname.replace(/\/(view|@@download\/file)$/, '')
    const { name, ext } = posix.parse(path.toLowerCase())
    const isIt = path.includes(`shpc/dsan/${year}/`) && name.startsWith(twoDigits(month)) && name.endsWith(product)
    return isIt && EXTENSIONS.includes(ext.slice(1))
      ? { url: new URL(path, url).href, rank: EXTENSIONS.indexOf(ext.slice(1)) }
      : []
  })
  return candidates.sort((a, b) => a.rank - b.rank)[0]?.url
}

async function* monthsOf(id: string, product: string, context: ListingContext): AsyncGenerator<RemoteFile> {
  for (const slice of monthsFrom('2023-01', context)) {
    const { year } = slice
    const [month, folder] = [twoDigits(slice.month), `${SITE}/arquivos/shpc/dsan/${year}`]
    const isRegular = year < FIRST_IRREGULAR_YEAR
    if (!isRegular && context.years && !context.years.includes(year)) continue
    const linked = isRegular ? undefined : linkedAddress(await priceLinks(context.portal), slice, product)
    const usual = isRegular
      ? `${folder}/precos-${product}-${month}.csv`
      : `${folder}/${month}-dados-abertos-precos-${product}.csv`
    yield {
      ...fileAt(linked ?? usual, id, `${id}_${monthToken(slice)}`),
      slice,
      dueBy: linked ? undefined : dueAfter(slice, 2),
    }
  }
}

export const catalog: Catalog = {
  // The server is reported to reset a handshake that offers post-quantum keys.
  access: { connections: 2, pauseMs: 100, curves: 'P-256' },
  ...catalogOf([
    ...Object.entries(BY_SEMESTER).map(
      ([id, description]): Offer => ({
        id,
        description,
        coverage: '2004 on, by semester',
        list: (context) => semestersOf(id, context),
      }),
    ),
    ...Object.entries(BY_MONTH_PRODUCTS).map(
      ([id, product]): Offer => ({
        id,
        description: `The same prices month by month: ${product}`,
        coverage: '2023-01 on, monthly',
        list: (context) => monthsOf(id, product, context),
      }),
    ),
    ...SNAPSHOTS.map(
      ({ id, description, files }): Offer => ({
        id,
        description,
        coverage: 'snapshot',
        list: () =>
          Object.entries(files).map(([slug, path]) =>
            fileAt(`${SITE}/arquivos/${path}${path.endsWith('.zip') ? '' : '.csv'}`, id, slug),
          ),
      }),
    ),
  ]),
}
