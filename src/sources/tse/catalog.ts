import type { Catalog, ListingContext, RemoteFile } from '../../archive/fetch/catalog.js'
import type { Slice } from '../../archive/raw/published.js'
import { LagoaError } from '../../platform/errors.js'
import { dueAfter, yearsFrom } from '../calendar.js'
import { catalogOf } from '../offers.js'
import { STATES } from '../states.js'
import { BALLOT_BOXES, DATASETS, type Dataset } from './datasets.js'

const ROOT = 'https://cdn.tse.jus.br/estatistica/sead/odsele'
const PACKAGE_SHOW = 'https://dadosabertos.tse.jus.br/api/3/action/package_show?id='
/** Earlier layouts are unconfirmed, so they are fetched only when named. */
const FIRST_USUAL_YEAR = 2018
const BALLOT_BOX_ZIP = /\/bweb_([12])t_([a-z]{2})_\d+\.zip$/i

function electionsOf({ from = 1994 }: Dataset, context: ListingContext): number[] {
  const isWanted = (year: number): boolean => context.years?.includes(year) ?? year >= FIRST_USUAL_YEAR
  return yearsFrom(from, context).filter((year) => year % 2 === 0 && isWanted(year))
}

/** `BR` is the presidential race, which has the votes of every state. */
const sliceOf = (year: number, uf: string | undefined): Slice => ({
  year,
  uf,
  ...(uf === 'br' && { states: [...STATES] }),
})

function filesOf({ id, prefix, folder = prefix, from, byState }: Dataset, year: number): RemoteFile[] {
  const isGeneral = year % 4 === 2
  const places = byState
    ? [...STATES, ...(isGeneral ? ['br'] : [])].filter((uf) => isGeneral || uf !== 'df')
    : [undefined]
  return places.map((uf) => ({
    url: `${ROOT}/${folder}/${prefix}_${year}${uf ? `_${uf.toUpperCase()}` : ''}.zip`,
    ...{ folder: id, base: `${prefix}_${year}${uf ? `-${uf}` : ''}`, extension: 'zip' },
    ...{ slice: sliceOf(year, uf), dueBy: from ? dueAfter({ year }, 2) : 'never' },
  }))
}

/** Their names hold the moment when they were made, so only the catalogue can give them. */
async function ballotBoxesOf(year: number, { portal, warn }: ListingContext): Promise<RemoteFile[]> {
  const resources = await portal.ckanResources(`${PACKAGE_SHOW}resultados-${year}-boletim-de-urna`).catch((error) => {
    if (!(error instanceof LagoaError) || error.code !== 'not-found') throw error
    warn(`The catalogue has no package of ballot box reports for ${year}.`)
    return []
  })
  return resources.flatMap(({ url }) => {
    const [, round, uf] = BALLOT_BOX_ZIP.exec(url.toLowerCase()) ?? []
    const slice = { ...sliceOf(year, uf), part: round }
    return uf ? { url, folder: BALLOT_BOXES, base: `bweb_${year}-${uf}-${round}t`, extension: 'zip', slice } : []
  })
}

async function* listDataset(dataset: Dataset, context: ListingContext): AsyncGenerator<RemoteFile> {
  for (const year of electionsOf(dataset, context))
    yield* dataset.id === BALLOT_BOXES ? await ballotBoxesOf(year, context) : filesOf(dataset, year)
}

function coverageOf({ from = FIRST_USUAL_YEAR, byState }: Dataset): string {
  const earlier = from < FIRST_USUAL_YEAR ? `; from ${from} with --years` : ''
  return `${Math.max(from, FIRST_USUAL_YEAR)} on, by election${byState ? ' and state' : ''}${earlier}`
}

export const catalog: Catalog = {
  access: { connections: 2, asBrowser: true, pauseMs: 100 },
  ...catalogOf(
    DATASETS.map((dataset) => ({
      id: dataset.id,
      description: dataset.description,
      coverage: coverageOf(dataset),
      aliases: dataset.aliases,
      onRequest: dataset.from === undefined,
      list: (context) => listDataset(dataset, context),
    })),
  ),
}
