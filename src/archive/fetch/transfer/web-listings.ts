// The listings that come over HTTP: WebDAV folders, pages of links and CKAN packages.
import { DomUtils, parseDocument } from 'htmlparser2'
import { isRecord } from '../../../platform/index.js'
import type { CkanResource, Link } from '../portal.js'
import { unescaped } from './address.js'
import type { Listed } from './ftp-listing.js'
import { dateOf } from './http-files.js'

type Nodes = Parameters<typeof DomUtils.findAll>[1]

const named = (name: string, nodes: Nodes): ReturnType<typeof DomUtils.findAll> =>
  DomUtils.findAll((element) => element.name.replace(/^.*:/, '') === name, nodes)

const pathOf = (address: string, base: string): string =>
  URL.canParse(address, base) ? unescaped(new URL(address, base).pathname).replace(/\/+$/, '') : ''

/** A folder lists itself, so a reply without any `response` was cut short. */
export const isWholeMultistatus = (xml: string): boolean =>
  /<\/(\w+:)?response>\s*(<[^/][\s\S]*)?<\/(\w+:)?multistatus>\s*$/.test(xml.slice(-2000))

export function parseMultistatus(xml: string, folderUrl: string): Listed[] {
  const own = pathOf(folderUrl, folderUrl)
  return named('response', parseDocument(xml, { xmlMode: true }).children).flatMap(({ children }) => {
    const textOf = (name: string): string | undefined =>
      named(name, children)
        .map((element) => DomUtils.textContent(element).trim())
        .find(Boolean)
    const href = textOf('href') ?? ''
    const path = pathOf(href, folderUrl)
    if (path === own || path === '') return []
    const isFolder = href.endsWith('/') || named('collection', children).length > 0
    const length = textOf('getcontentlength')
    const details = {
      size: length ? Number(length) : undefined,
      modified: dateOf(textOf('getlastmodified')),
      etag: textOf('getetag'),
    }
    return { name: path.slice(path.lastIndexOf('/') + 1), isFolder, ...(!isFolder && details) }
  })
}

export function linksIn(html: string, pageUrl: string): Link[] {
  return named('a', parseDocument(html).children).flatMap((anchor) => {
    const href = anchor.attribs.href?.trim()
    if (!href || !URL.canParse(href, pageUrl)) return []
    return { url: new URL(href, pageUrl).href, text: DomUtils.textContent(anchor).replace(/\s+/g, ' ').trim() }
  })
}

/** What a web server's own index of a folder links to. */
export function parseIndexPage(html: string, folderUrl: string): Listed[] {
  const prefix = `${pathOf(folderUrl, folderUrl)}/`
  const entries = linksIn(html, folderUrl).flatMap(({ url }) => {
    const path = pathOf(url, folderUrl)
    const name = path.slice(prefix.length)
    return path.startsWith(prefix) && !name.includes('/') ? { name, isFolder: new URL(url).pathname.endsWith('/') } : []
  })
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()]
}

/** Undefined unless the call succeeded. */
export function ckanResourcesIn(reply: unknown): CkanResource[] | undefined {
  const resources = isRecord(reply) && reply.success === true && isRecord(reply.result) && reply.result.resources
  if (!Array.isArray(resources)) return undefined
  return resources.filter(isRecord).map(({ name, format, url, last_modified, created }) => {
    const digits = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.exec(String(last_modified || created))?.[0]
    return {
      name: String(name ?? ''),
      format: String(format ?? ''),
      url: String(url ?? '').trim(),
      modified: dateOf(digits && `${digits}Z`),
    }
  })
}
