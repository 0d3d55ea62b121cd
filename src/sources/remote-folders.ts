// For the catalogues of publishers that offer folders of files, by FTP or WebDAV.
import { posix } from 'node:path'
import type { ListingContext, Portal, RemoteEntry, RemoteFile } from '../archive/index.js'
import { anyOf, groupBy, LagoaError, type Message, msg } from '../platform/index.js'

const MAX_DEPTH = 5
/** Formats that a web page may really be saved as. */
const MAY_BE_A_PAGE = /^(x?html?|mht|xml|xls|doc)$/

export function folderUrl(root: string, path: string): string {
  return `${root}/${path.split('/').map(encodeURIComponent).join('/')}/`
}

export function listedAs({ url, size, modified, etag }: RemoteEntry): Omit<RemoteEntry, 'name' | 'isFolder'> {
  return { url, size, modified, etag }
}

type Sought = 'file' | 'zip' | 'table' | 'document' | 'year' | 'month'

/** `year` and `month` are folders. */
export const noneListed = (portal: Portal, what: Sought, urls: readonly string[], datasetId = ''): Message =>
  msg('source.none-listed', {
    what,
    isNamed: datasetId !== '',
    datasetId,
    urls: anyOf(urls.map((url) => portal.shownAddress(url))),
  })

/** A dataset always has files, so finding none means that the listing went wrong or the publisher moved them. */
export const nothingListed = (...sought: Parameters<typeof noneListed>): LagoaError =>
  new LagoaError(noneListed(...sought), { code: 'not-found', hint: msg('source.none-listed-hint') })

/** Of remote files that would take one name, the newest. Sharing it would make them pass for versions of each other. */
export function oneOfEach(files: readonly RemoteFile[], { portal, warn }: ListingContext): RemoteFile[] {
  return Array.from(groupBy(files, ({ folder, base }) => `${folder}/${base}`).values(), (rivals) => {
    const [newest, ...others] = rivals.sort((a, b) => (b.modified?.getTime() ?? 0) - (a.modified?.getTime() ?? 0))
    for (const other of others) {
      if (other.size !== newest.size)
        warn(msg('source.rival-file', { url: portal.shownAddress(other.url), newest: portal.shownAddress(newest.url) }))
    }
    return newest
  })
}

/** A document under its own name, in lower case. */
export function documentFile(entry: RemoteEntry, folder: string): RemoteFile {
  const { name: base, ext } = posix.parse(entry.name.toLowerCase())
  const extension = ext.slice(1)
  return { ...listedAs(entry), folder, base, extension, signature: MAY_BE_A_PAGE.test(extension) ? 'page' : 'any' }
}

/** Every file in a folder and below it, as documents. */
export async function documentsUnder(
  url: string,
  folder: string,
  context: ListingContext,
  depth = 0,
): Promise<RemoteFile[]> {
  const files: RemoteFile[] = []
  for (const entry of (await context.portal.list(url)) ?? []) {
    if (!entry.isFolder) files.push(documentFile(entry, folder))
    else if (depth === MAX_DEPTH)
      context.warn(msg('source.too-deep', { url: context.portal.shownAddress(entry.url), most: MAX_DEPTH }))
    else files.push(...(await documentsUnder(entry.url, `${folder}/${entry.name.toLowerCase()}`, context, depth + 1)))
  }
  return files
}
