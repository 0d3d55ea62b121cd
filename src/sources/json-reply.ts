import { isUtf8 } from 'node:buffer'
import type { RawFile } from '../archive/index.js'
import { compareText } from '../platform/files/index.js'
import { errorOf, type LagoaError, type Message, msg, tryOr } from '../platform/index.js'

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

export function damagedReply(file: RawFile, fault: Message): LagoaError {
  return errorOf('corrupt-source', 'series.damaged-file', { path: file.path, fault })
}

export const newest = (files: readonly RawFile[]): RawFile | undefined =>
  files.toSorted((a, b) => compareText(a.version, b.version)).at(-1)
