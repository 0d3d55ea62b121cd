// Holds the monthly files against the agency's own index of them.
import { posix } from 'node:path'
import { type ListingContext, type Portal, type RemoteFile, unescaped } from '../../archive/index.js'
import { groupBy, LagoaError, msg, remembered, someOf } from '../../platform/index.js'
import { type Month, monthToken } from '../calendar.js'

const indexesOf = remembered((_: Portal) => new Map<string, Promise<string[]>>())

/** The names that a folder's page links to. None where it has no page, which proves nothing. */
function namesIn(folder: string, portal: Portal): Promise<string[]> {
  const names =
    indexesOf(portal).get(folder) ??
    portal.links(encodeURI(`${folder}/`)).then(
      (links) => links.map(({ url }) => posix.basename(unescaped(new URL(url).pathname)).normalize()),
      (error) =>
        error instanceof LagoaError && ['not-found', 'blocked'].includes(error.code) ? [] : Promise.reject(error),
    )
  indexesOf(portal).set(folder, names)
  return names
}

/** Whether the page that lists the months has others, and not this one. */
async function isPassedOver({ url }: RemoteFile, portal: Portal): Promise<boolean> {
  const path = decodeURI(url)
  const entry = /\/\d\d - [^/]+\/[^/]+$/.test(path) ? posix.dirname(path) : path
  const names = (await namesIn(posix.dirname(entry), portal)).filter((name) => /\d{4}|^\d\d - /.test(name))
  const monthOf = (name: string): string => /^\d\d - /.exec(name)?.[0] ?? posix.parse(name).name
  return names.length > 0 && !names.some((name) => monthOf(name) === monthOf(posix.basename(entry)))
}

export async function* listMonths(
  id: string,
  context: ListingContext,
  declared: readonly RemoteFile[],
): AsyncGenerator<RemoteFile> {
  const { portal, years, months, now, warn } = context
  const skipped = new Set<string>()
  for (const [token, files] of groupBy(declared, ({ slice }) => monthToken(slice as Month))) {
    const { year, month } = files[0].slice as Month
    const isAsked = (years?.includes(year) ?? true) && (months?.includes(month) ?? true)
    for (const file of files) {
      // A month that the agency itself does not list cannot be fetched, so it is no failure of the sync.
      const isSkipped = isAsked && (file.dueBy as Date) <= now && (await isPassedOver(file, portal))
      if (isSkipped) skipped.add(token)
      // The register changes its format, which its names tell.
      const base = id === 'rab' ? file.base.replace('_', `-${file.extension}_`) : file.base
      yield { ...file, base, dueBy: isSkipped ? 'never' : file.dueBy }
    }
  }
  if (skipped.size > 0) warn(msg('anac.months-lacking', { id, months: someOf([...skipped], 12) }))
}
