import { isUtf8 } from 'node:buffer'
import { type Message, msg, tryOr } from '../platform/index.js'

/** Undefined if the bytes are not JSON in UTF-8. */
export function parseJson(body: Buffer): unknown {
  return tryOr(undefined, () => (isUtf8(body) ? JSON.parse(body.toString().trimStart()) : undefined))
}

/** The start of a reply, as one line for a message. */
export const excerptOf = (body: Buffer): string => body.toString('utf8', 0, 300).replace(/\s+/g, ' ').trim()

/** Why a reply is not a JSON array, if it is not. Servers send errors and web pages with status 200. */
export function arrayFault(body: Buffer): Message | undefined {
  return Array.isArray(parseJson(body))
    ? undefined
    : msg('source.not-an-array', { excerpt: excerptOf(body).slice(0, 160) })
}
