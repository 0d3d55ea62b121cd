// The three datasets under `/territorio`.
import type { ListingContext, RemoteEntry, RemoteFile } from '../../archive/index.js'
import { msg, someOf } from '../../platform/index.js'
import { listedAs, noneListed, nothingListed, oneOfEach } from '../remote-folders.js'
import { CONVERSIONS, MAPS, TERRITORY } from './datasets.js'
import { addressOf } from './server.js'

const isZip = ({ name, isFolder }: RemoteEntry): boolean => !isFolder && /\.zip$/i.test(name)

export async function listTerritory(context: ListingContext): Promise<RemoteFile[]> {
  const { portal, years } = context
  const url = addressOf('/territorio/tabelas')
  const folders = (await portal.list(url))?.filter(({ name, isFolder }) => isFolder && /^\d{4}$/.test(name)) ?? []
  if (folders.length === 0) throw nothingListed(context.portal, 'year', [url])
  const files: RemoteFile[] = []
  for (const { name: year, url } of folders.filter(({ name }) => years?.includes(Number(name)) ?? true)) {
    const zips = (await portal.list(url))?.filter(isZip) ?? []
    if (zips.length === 0) context.warn(noneListed(context.portal, 'zip', [url]))
    for (const zip of zips) {
      const base = `${TERRITORY}_${zip.name.slice(0, -'.zip'.length).toLowerCase()}`
      const slice = { year: Number(year) }
      files.push({ ...listedAs(zip), folder: `${TERRITORY}/${year}`, base, extension: 'zip', slice })
    }
  }
  if (files.length === 0 && !years) throw nothingListed(context.portal, 'zip', [url])
  return oneOfEach(files, context)
}

async function listByState(id: string, path: string, pattern: RegExp, context: ListingContext): Promise<RemoteFile[]> {
  const url = addressOf(path)
  const files: RemoteFile[] = []
  const strays: string[] = []
  for (const zip of (await context.portal.list(url))?.filter(isZip) ?? []) {
    const { uf, year } = pattern.exec(zip.name.toLowerCase())?.groups ?? {}
    const [folder, base] = year ? [`${id}/${year}`, `${id}_${year}-${uf}`] : [id, `${id}_${uf}`]
    const slice = { ...(year && { year: Number(year) }), uf }
    if (uf) files.push({ ...listedAs(zip), folder, base, extension: 'zip', slice })
    else strays.push(zip.name)
  }
  if (strays.length > 0)
    context.warn(msg('datasus.strays', { url: context.portal.shownAddress(url), names: someOf(strays), id }))
  if (files.length === 0) throw nothingListed(context.portal, 'file', [url], id)
  return oneOfEach(files, context)
}

export function listMaps(context: ListingContext): Promise<RemoteFile[]> {
  return listByState(MAPS, '/territorio/mapas', /^(?<uf>[a-z]{2})_mapas_(?<year>\d{4})\.zip$/, context)
}

export function listConversions(context: ListingContext): Promise<RemoteFile[]> {
  return listByState(CONVERSIONS, '/territorio/conversoes', /^(?<uf>[a-z]{2})_cnv\.zip$/, context)
}
