import { isUtf8 } from 'node:buffer'
import { requirePackage } from './package.js'

const UTF16_MARKS = ['fffe', 'feff']

/**
 * A small text, without its byte order mark, as editors (UTF-8), PowerShell (UTF-16) or Excel (Windows-1252) save it.
 * Tables are streamed instead, and `tables/formats/encoding.ts` decides for them.
 */
export function decodeSmallText(bytes: Buffer): string {
  const encoding = isUtf8(bytes) ? 'utf-8' : UTF16_MARKS.includes(bytes.toString('hex', 0, 2)) ? 'utf-16' : 'cp1252'
  return requirePackage('iconv-lite').decode(bytes, encoding)
}

export const withoutAccents = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '')
