import { errorOf, tryOr } from '../../../platform/index.js'

const SCHEMES = ['http:', 'https:', 'ftp:']

/** Its message never quotes the text, which may hold a password. */
export function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url && SCHEMES.includes(url.protocol) && !url.search && !url.hash) return url
  throw errorOf('usage', 'transfer.bad-base-url')
}

/** The address to ask. The base's own path, if it has one, goes before the publisher's. */
export function rebase(address: string, base: URL | undefined): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined
  if (!url || !SCHEMES.includes(url.protocol))
    throw errorOf('transfer-failed', 'transfer.bad-address', { address: JSON.stringify(address) })
  if (!base) return url
  const prefix = url.origin === base.origin ? '' : base.pathname.replace(/\/$/, '')
  const moved = new URL(base)
  moved.pathname = prefix + url.pathname
  moved.search = url.search
  return moved
}

/** For messages, manifests and listings: without the user and the password. */
export const shown = (url: URL): string => url.origin + url.pathname + url.search

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)

/** Undoes percent signs, and leaves text that is not so encoded as it is. */
export function unescaped(text: string): string {
  return tryOr(text, () => decodeURIComponent(text))
}

export const childOf = (folder: string, name: string, isFolder: boolean): string =>
  `${folder.replace(/\/?$/, '/')}${encodeURIComponent(name)}${isFolder ? '/' : ''}`
