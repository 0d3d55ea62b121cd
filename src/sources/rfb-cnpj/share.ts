// The Receita's public Nextcloud shares. One holds only the register; the other is the whole portal.
import type { ListingContext, Portal, RemoteEntry } from '../../archive/index.js'
import { describeError, errorOf, LagoaError, type Message, msg } from '../../platform/index.js'
import { nothingListed } from '../remote-folders.js'

const HOST = 'https://arquivos.receitafederal.gov.br'
const KNOWN_TOKEN = 'YggdBLfdninEJX9'
const IN_PORTAL = 'Dados/Cadastros/CNPJ/'
const MONTH_FOLDER = /^20\d\d-(0[1-9]|1[0-2])$/
const TOKEN_IN_LINK = /\/s\/([A-Za-z0-9]+)/
const TOKEN_HINT = msg('cnpj.token-hint')

export interface Share {
  /** Names of the folders, such as `2026-09`, oldest first. */
  readonly months: readonly string[]
  /** The files of a month, each with the address that needs no password. */
  filesOf(month: string): Promise<RemoteEntry[]>
}

function configuredToken({ options }: ListingContext): string {
  const given = options.token?.trim() ?? KNOWN_TOKEN
  const token = TOKEN_IN_LINK.exec(given)?.[1] ?? given
  if (/^[A-Za-z0-9]+$/.test(token)) return token
  throw errorOf('usage', 'cnpj.bad-token', { given: JSON.stringify(given) }, TOKEN_HINT)
}

/** Tries the places of the months in turn, since a token does not say which share it opens. */
async function enter(portal: Portal, token: string, prefixes: readonly string[]): Promise<Share> {
  const headers = { authorization: `Basic ${Buffer.from(`${token}:`).toString('base64')}` }
  const addressOf = (path: string): string => `${HOST}/public.php/webdav/${path}`
  const list = async (path: string): Promise<readonly RemoteEntry[]> =>
    (await portal.list(addressOf(path), { headers })) ?? []
  for (const prefix of prefixes) {
    const folders = (await list(prefix)).filter(({ name, isFolder }) => isFolder && MONTH_FOLDER.test(name))
    if (folders.length === 0) continue
    const download = (month: string, name: string): string =>
      `${HOST}/public.php/dav/files/${token}/${prefix}${month}/${encodeURIComponent(name)}`
    return {
      months: folders.map(({ name }) => name).sort(),
      filesOf: async (month) =>
        (await list(`${prefix}${month}/`)).flatMap((entry) =>
          entry.isFolder ? [] : { ...entry, url: download(month, entry.name) },
        ),
    }
  }
  throw nothingListed(portal, 'month', prefixes.map(addressOf))
}

const isRefusal = (error: unknown): boolean => error instanceof LagoaError && error.code === 'blocked'

async function open(context: ListingContext): Promise<Share> {
  const { portal, warn } = context
  const token = configuredToken(context)
  try {
    return await enter(portal, token, ['', IN_PORTAL])
  } catch (refusal) {
    if (!isRefusal(refusal)) throw refusal
    const refused = (text: Message, cause: unknown): LagoaError =>
      new LagoaError(text, { code: 'blocked', hint: TOKEN_HINT, cause })
    const { url } = await portal.request(`${HOST}/`).catch((error) => {
      throw refused(msg('cnpj.home-failed', { token, cause: describeError(error) }), error)
    })
    const current = TOKEN_IN_LINK.exec(url)?.[1]
    if (!current || current === token) throw refused(msg('cnpj.no-other-token', { token }), refusal)
    const share = await enter(portal, current, [IN_PORTAL, '']).catch((error) => {
      throw isRefusal(error) ? refused(msg('cnpj.both-refused', { token, current }), error) : error
    })
    warn(msg('cnpj.other-token', { token, current }))
    return share
  }
}

const shares = new WeakMap<Portal, Promise<Share>>()

/** Once in a run, for all the datasets. */
export function openShare(context: ListingContext): Promise<Share> {
  const share = shares.get(context.portal) ?? open(context)
  shares.set(context.portal, share)
  return share
}
