// The files of a series, as the server names them: `RDAC2401.dbc`, `PASP1805a.dbc`, `DOSP2019.DBC`, `DOFET20.dbc`.

import type { ListingContext, RemoteEntry, RemoteFile } from '../../archive/index.js'
import { msg, someOf } from '../../platform/index.js'
import type { Filing } from '../declared/form.js'
import { periodToken } from '../period.js'
import { listedAs, noneListed, nothingListed, oneOfEach } from '../remote-folders.js'
import { STATES } from '../states.js'
import { SERIES, type Series, type Shelf } from './datasets.js'
import { NATION } from './names.js'
import { addressOf } from './server.js'

const MONTH = String.raw`(?<year>\d\d)(?<month>0[1-9]|1[0-2])`
const YEAR = String.raw`(?<year>(?:19|20)?\d\d)`
const PART = String.raw`(?<letter>[a-z])|_0*(?<number>[1-9]\d?)`

function patternOf({ period, scope, extension = 'dbc' }: Series, { prefix }: Shelf): RegExp {
  const place = scope === 'state' ? `(?<uf>${[...STATES, NATION].join('|')})` : `(?<uf>${NATION})?`
  return new RegExp(`^${prefix}${place}${period === 'month' ? MONTH : YEAR}(?:${PART})?\\.${extension}$`, 'i')
}

const fullYear = (digits: string): string => (digits.length === 4 ? digits : (digits >= '70' ? '19' : '20') + digits)

function fileOf(series: Series, shelf: Shelf, entry: RemoteEntry, name: Partial<Record<string, string>>): RemoteFile {
  const { month, letter, number } = name
  const year = fullYear(name.year ?? '')
  const part = letter ?? number
  const uf = name.uf ?? (part && NATION)
  const period = periodToken({ year, month })
  return {
    ...listedAs(entry),
    folder: `${series.id}/${period}`,
    base: `${series.id}${shelf.preliminary ? '-preliminar' : ''}_${[period, uf, part].filter(Boolean).join('-')}`,
    extension: series.extension ?? 'dbc',
    slice: {
      year: Number(year),
      ...(month && { month: Number(month) }),
      // A series that is only national has the rows of every state, so no choice of states leaves it out.
      ...(series.scope === 'state' && { uf }),
      ...(part && { part }),
    },
  }
}

/** Every series and edition that has a file of this name. A DBF is a DBC that was unpacked. */
export function seriesNamed(name: string): Filing[] {
  const published = name.replace(/\.dbf$/, '.dbc')
  return SERIES.flatMap((series) =>
    series.shelves.flatMap((shelf): Filing[] => {
      const groups =
        published.startsWith(shelf.prefix.toLowerCase()) && patternOf(series, shelf).exec(published)?.groups
      if (!groups || !covers(shelf, Number(fullYear(groups.year ?? '')))) return []
      const entry = {
        name,
        isFolder: false,
        url: addressOf(shelf.path) + published.toUpperCase().replace(/\..*/, (end) => end.toLowerCase()),
      }
      const { folder, base, url, slice } = fileOf(series, shelf, entry, groups)
      const edition = series.preliminary ? (shelf.preliminary ? 'preliminary' : 'final') : undefined
      return [
        { datasetId: series.id, folder, base, extension: name.slice(-3), url, edition, period: String(slice?.year) },
      ]
    }),
  )
}

/** Names that start like those of the shelf, and that no series can take. */
function straysAmong(names: readonly string[], { path, prefix }: Shelf): string[] {
  const alike = new RegExp(`^${prefix}([a-z]{2})?\\d`, 'i')
  const neighbours = SERIES.flatMap((series) =>
    series.shelves.filter((shelf) => shelf.path === path).map((shelf) => patternOf(series, shelf)),
  )
  return names.filter((name) => alike.test(name) && !neighbours.some((pattern) => pattern.test(name)))
}

function filesOn(series: Series, shelf: Shelf, entries: readonly RemoteEntry[], context: ListingContext): RemoteFile[] {
  const pattern = patternOf(series, shelf)
  const files: RemoteFile[] = []
  const others: string[] = []
  for (const entry of entries) {
    if (entry.isFolder) continue
    const name = pattern.exec(entry.name.toLowerCase())?.groups
    if (name) files.push(fileOf(series, shelf, entry, name))
    else others.push(entry.name)
  }
  const strays = straysAmong(others, shelf)
  if (strays.length > 0) {
    context.warn(
      msg('datasus.strays', {
        url: context.portal.shownAddress(addressOf(shelf.path)),
        names: someOf(strays),
        id: series.id,
      }),
    )
  }
  return files
}

const covers = ({ from = 0, to = Infinity }: Shelf, year: number): boolean => from <= year && year <= to

/** Whether the files found elsewhere leave open what this shelf should have given. */
function isMissed(shelf: Shelf, files: readonly RemoteFile[], asked: readonly number[] | undefined): boolean {
  const found = new Set(files.map(({ slice }) => slice?.year ?? 0))
  if (asked) return asked.some((year) => covers(shelf, year) && !found.has(year))
  return shelf.to === undefined && ![...found].some((year) => covers(shelf, year))
}

export async function* listSeries(series: Series, context: ListingContext): AsyncGenerator<RemoteFile> {
  const { portal, years, warn } = context
  const found: RemoteFile[][] = []
  const bare: Shelf[] = []
  for (const shelf of series.shelves) {
    if (years && !years.some((year) => covers(shelf, year))) continue
    const files = filesOn(series, shelf, (await portal.list(addressOf(shelf.path))) ?? [], context)
    found.push(files)
    // Between editions, a folder of preliminary files has none.
    if (files.length === 0 && !shelf.preliminary) bare.push(shelf)
  }
  const files = oneOfEach(found.flat(), context)
  yield* files
  const missed = bare.filter((shelf) => isMissed(shelf, files, years)).map(({ path }) => addressOf(path))
  if (missed.length > 0) throw nothingListed(portal, 'file', missed, series.id)
  for (const { path } of bare) warn(noneListed(portal, 'file', [addressOf(path)], series.id))
}
