// The files of every edition, from the page that lists them.
import { posix } from 'node:path'
import { DomUtils, parseDocument } from 'htmlparser2'
import type { ListingContext, Portal, RemoteFile } from '../../archive/index.js'
import { remembered } from '../../platform/index.js'
import { monthToken } from '../calendar.js'
import { nothingListed } from '../remote-folders.js'
import { slugOf } from '../slug.js'
import { isSeries } from './sheets.js'

const EDITIONS = 'https://apiapex.tesouro.gov.br/aria//v1/thot/custom/rtn?pageSize=9999999'
const SPREADSHEET = /^(xls[xm]?|ods|csv)$/

/** A link may lead to a page that only frames the file. */
async function unwrapped(url: string, portal: Portal): Promise<string> {
  const head = await portal.request(url, { method: 'HEAD', accept: [400, 403, 405, 501] })
  if (head.status < 300 && !/html/i.test(head.headers['content-type'] ?? 'html')) return url
  const page = await portal.request(url)
  const [frame] = /^\s*</.test(page.body.toString('latin1', 0, 256))
    ? DomUtils.getElementsByTagName('iframe', parseDocument(page.text()))
    : []
  const source = frame?.attribs.src
  return source && URL.canParse(source, page.url) ? new URL(source, page.url).href : url
}

/** One page has a card for each month, with that month's links. */
const allEditions = remembered(async (portal: Portal): Promise<RemoteFile[]> => {
  const page = await portal.request(EDITIONS)
  const cards = DomUtils.findAll(
    ({ attribs }) => /^\d{4}$/.test(attribs['data-nr-ano'] ?? ''),
    parseDocument(page.text()).children,
  )
  const taken = new Map<string, string>()
  return cards.flatMap(({ attribs, children }) => {
    const slice = {
      year: Number(attribs['data-nr-ano']),
      month: Number(attribs['data-id-periodicidade-periodo']) || 12,
    }
    return DomUtils.getElementsByTagName('a', children).flatMap((link): RemoteFile[] => {
      const { href = '' } = link.attribs
      // The name is the link's text: its address is only a number.
      const { name, ext } = posix.parse(DomUtils.textContent(link).trim().replaceAll('/', ' '))
      if (!name || href.startsWith('#') || !URL.canParse(href, page.url)) return []
      const url = new URL(href, page.url).href
      const extension = /^\.\w{2,4}$/.test(ext) ? ext.slice(1).toLowerCase() : ''
      const group = !SPREADSHEET.test(extension)
        ? 'rtn-publicacoes'
        : isSeries(slugOf(name))
          ? 'rtn-edicoes'
          : 'rtn-anexos'
      const [folder, stem] = [
        `${group}/${monthToken(slice)}`,
        slugOf(extension ? name : name + ext).replaceAll('-', '_'),
      ]
      let base = stem
      for (let copy = 2; (taken.get(`${folder}/${base}.${extension}`) ?? url) !== url; copy++) base = `${stem}-${copy}`
      taken.set(`${folder}/${base}.${extension}`, url)
      return [{ url, folder, base, extension, slice, precision: 'datetime', resolve: () => unwrapped(url, portal) }]
    })
  })
})

export async function listGroup(id: string, { portal }: ListingContext): Promise<RemoteFile[]> {
  const files = (await allEditions(portal)).filter(({ folder }) => folder.startsWith(`${id}/`))
  if (files.length === 0) throw nothingListed(portal, 'file', [EDITIONS], id)
  return files
}
