import type { ListingContext, RemoteFile, Slice } from '../../archive/index.js'
import { LagoaError, type Message, msg } from '../../platform/index.js'
import { dueAfter, yearsFrom } from '../calendar.js'
import { STATES } from '../states.js'
import { BALLOT_BOXES, type Subject } from './datasets.js'

const ROOT = 'https://cdn.tse.jus.br/estatistica/sead/odsele'
const PACKAGE_SHOW = 'https://dadosabertos.tse.jus.br/api/3/action/package_show?id='
/** Earlier layouts are unconfirmed, so they are fetched only when named. */
const FIRST_USUAL_YEAR = 2018
const BALLOT_BOX_ZIP = /\/bweb_([12])t_([a-z]{2})_\d+\.zip$/i

function electionsOf({ from = 1994 }: Subject, context: ListingContext): number[] {
  const isWanted = (year: number): boolean => context.years?.includes(year) ?? year >= FIRST_USUAL_YEAR
  return yearsFrom(from, context).filter((year) => year % 2 === 0 && isWanted(year))
}

/** `BR` is the presidential race, which has the votes of every state. */
const sliceOf = (year: number, uf: string | undefined): Slice => ({
  year,
  uf,
  ...(uf === 'br' && { states: [...STATES] }),
})

function filesOf({ id, prefix, folder = prefix, from, byState }: Subject, year: number): RemoteFile[] {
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
    warn(msg('tse.no-ballot-boxes', { year }))
    return []
  })
  return resources.flatMap(({ url }) => {
    const [, round, uf] = BALLOT_BOX_ZIP.exec(url.toLowerCase()) ?? []
    const slice = { ...sliceOf(year, uf), part: round }
    return uf ? { url, folder: BALLOT_BOXES, base: `bweb_${year}-${uf}-${round}t`, extension: 'zip', slice } : []
  })
}

export async function* listDataset(dataset: Subject, context: ListingContext): AsyncGenerator<RemoteFile> {
  for (const year of electionsOf(dataset, context))
    yield* dataset.id === BALLOT_BOXES ? await ballotBoxesOf(year, context) : filesOf(dataset, year)
}

export function coverageOf({ from = FIRST_USUAL_YEAR, byState = false }: Subject): Message {
  const text = msg('tse.span', { from: Math.max(from, FIRST_USUAL_YEAR), byState })
  return from < FIRST_USUAL_YEAR ? msg('source.earlier-years', { text, from }) : text
}
