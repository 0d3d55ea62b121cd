// Where the ministry keeps each dataset, and what its names say.

import type { ListingContext, RemoteEntry, RemoteFile } from '../../archive/index.js'
import { msg, someOf } from '../../platform/index.js'
import type { Clues, Filing } from '../declared/form.js'
import { periodToken } from '../period.js'
import {
  documentFile,
  documentsUnder,
  folderUrl,
  listedAs,
  noneListed,
  nothingListed,
  oneOfEach,
} from '../remote-folders.js'
import { STATES } from '../states.js'
import type { DatasetId } from './datasets.js'
import { REGIONS, UNKNOWN_STATE } from './regions.js'

const addressOf = (path: string): string => folderUrl('ftp://ftp.mtps.gov.br/pdet/microdados', path)

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`
const MONTH = '(?<month>0[1-9]|1[0-2])'
const YEAR_FOLDER = new RegExp(`^${YEAR}(?:a(?<last>\\d{4}))?$`, 'i')
const MONTH_FOLDER = new RegExp(`^${YEAR}${MONTH}$`)
const ARCHIVE = /^(?<stem>.+)\.(?<extension>7z|zip)$/

interface Home {
  readonly root: string
  /** Its years have a folder for each month. */
  readonly byMonth?: boolean
  /** Of the stem, in lower case. A name without a year takes its folder's. */
  readonly names: readonly RegExp[]
}

const named = (...patterns: string[]): RegExp[] => patterns.map((pattern) => new RegExp(`^${pattern}$`))
const novoCaged = (kind: string): Home => ({
  root: 'NOVO CAGED',
  byMonth: true,
  names: named(`caged${kind}${YEAR}${MONTH}`),
})

const HOMES: Readonly<Record<DatasetId, Home>> = {
  'rais-vinculos': { root: 'RAIS', names: named(`(?<place>[a-z]+)${YEAR}`, 'rais_vinc_pub_(?<place>[a-z_]+)') },
  'rais-estabelecimentos': { root: 'RAIS', names: named(`estb${YEAR}`, 'rais_estab_pub') },
  caged: { root: 'CAGED', names: named(`cagedest_${MONTH}${YEAR}`) },
  'caged-ajustes': { root: 'CAGED_AJUSTES', names: named(`cagedest_ajustes_${MONTH}?${YEAR}`) },
  'caged-2020-mov': novoCaged('mov'),
  'caged-2020-for': novoCaged('for'),
  'caged-2020-exc': novoCaged('exc'),
}

interface DataFolder {
  readonly url: string
  readonly year: string
}

function fileOf(id: DatasetId, entry: RemoteEntry, folder: DataFolder): RemoteFile | undefined {
  const { stem = '', extension = '' } = ARCHIVE.exec(entry.name.toLowerCase())?.groups ?? {}
  const match = HOMES[id].names.map((pattern) => pattern.exec(stem)).find(Boolean)
  if (!match) return undefined
  const { year = folder.year, month, place } = match.groups ?? {}
  const region = place?.replaceAll('_', '')
  const isStateless = region !== undefined && UNKNOWN_STATE.test(region)
  if (region !== undefined && !isStateless && !STATES.has(region) && !REGIONS.has(region)) return undefined
  const states = REGIONS.get(region ?? '')
  return {
    ...listedAs(entry),
    folder: `${id}/${year}`,
    base: `${id}_${periodToken({ year, month })}${region && !isStateless ? `-${region}` : ''}`,
    extension,
    slice: {
      year: Number(year),
      ...(month && { month: Number(month) }),
      ...(region && { uf: isStateless ? 'ignorado' : region }),
      ...(states?.length && { states }),
    },
  }
}

/** Recent names of RAIS have no year, which their folder gives. */
export function filed(name: string, { period }: Clues): Filing[] {
  const year = period?.slice(0, 4) ?? ''
  return (Object.keys(HOMES) as DatasetId[]).flatMap((datasetId) => {
    const [, ours, ownYear, extension] = new RegExp(`^(${datasetId}_(\\d{4})[-\\w]*)\\.(7z|zip)$`).exec(name) ?? []
    if (ours && extension) return { datasetId, folder: `${datasetId}/${ownYear}`, base: ours, extension }
    const file = fileOf(datasetId, { name, url: '', isFolder: false }, { url: '', year })
    return file ? { ...file, url: undefined, datasetId, period: file.slice?.year ? undefined : null } : []
  })
}

/** Only folders named exactly as a period are entered: the others hold layouts, or a superseded edition. */
async function dataFolders({ root, byMonth }: Home, context: ListingContext): Promise<DataFolder[]> {
  const { portal, years, months } = context
  const subfolders = async (url: string, pattern: RegExp): Promise<(DataFolder & Record<string, string>)[]> =>
    ((await portal.list(url)) ?? []).flatMap(({ name, url, isFolder }) => {
      const groups = isFolder ? pattern.exec(name)?.groups : undefined
      return groups?.year ? [{ ...groups, url, year: groups.year }] : []
    })
  const all = await subfolders(addressOf(root), YEAR_FOLDER)
  if (all.length === 0) throw nothingListed(context.portal, 'year', [addressOf(root)])
  const asked = all.filter(({ year, last = year }) => years?.some((one) => +year <= one && one <= +last) ?? true)
  if (!byMonth) return asked
  const folders: DataFolder[] = []
  for (const { url } of asked) {
    const ofYear = await subfolders(url, MONTH_FOLDER)
    if (ofYear.length === 0) context.warn(noneListed(context.portal, 'month', [url]))
    folders.push(...ofYear.filter(({ month }) => months?.includes(Number(month)) ?? true))
  }
  return folders
}

export async function* listDataset(id: DatasetId, context: ListingContext): AsyncGenerator<RemoteFile> {
  const home = HOMES[id]
  const neighbours = (Object.keys(HOMES) as DatasetId[]).filter((other) => HOMES[other].root === home.root)
  const files: RemoteFile[] = []
  const bare: string[] = []
  for (const folder of await dataFolders(home, context)) {
    const entries = (await context.portal.list(folder.url)) ?? []
    if (entries.length === 0) bare.push(folder.url)
    const archives = entries.filter(({ name, isFolder }) => !isFolder && ARCHIVE.test(name.toLowerCase()))
    files.push(...archives.flatMap((entry) => fileOf(id, entry, folder) ?? []))
    const strays = archives.filter((entry) => !neighbours.some((other) => fileOf(other, entry, folder)))
    if (strays.length > 0)
      context.warn(
        msg('pdet.strays', {
          url: context.portal.shownAddress(folder.url),
          names: someOf(strays.map(({ name }) => name)),
        }),
      )
  }
  yield* oneOfEach(files, context)
  if (bare.length > 0) throw nothingListed(context.portal, 'file', bare)
  if (files.length === 0 && !context.years && !context.months)
    throw nothingListed(context.portal, 'file', [addressOf(home.root)], id)
}

export async function listDocuments(subject: string, path: string, context: ListingContext): Promise<RemoteFile[]> {
  const [url, folder] = [addressOf(path), `_documentacao/${subject}`]
  const files = path.includes('/')
    ? await documentsUnder(url, folder, context)
    : ((await context.portal.list(url)) ?? []).flatMap((entry) => (entry.isFolder ? [] : documentFile(entry, folder)))
  if (files.length === 0) throw nothingListed(context.portal, 'document', [url])
  return files
}
