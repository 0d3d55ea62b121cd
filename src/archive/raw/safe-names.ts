// Names that come from a server, made safe on every system. Two different names stay different.
import { createHash } from 'node:crypto'

/** Leaves room in 255 bytes for a stamp, an extension and the manifest's suffix. */
const LONGEST_BYTES = 180
// `@` would start a stamp, and a leading dot would hide the file or leave its folder.
const UNSAFE = /[\p{Cc}<>:"/\\|?*@%]|^\.|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./giu

const escaped = (character: string): string =>
  Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&')

/** One name of a file or a folder. */
export function safeName(name: string): string {
  const safe = name.normalize().replace(UNSAFE, escaped) || '%00'
  if (Buffer.byteLength(safe) <= LONGEST_BYTES) return safe
  const start = Buffer.from(safe)
    .toString('utf8', 0, LONGEST_BYTES - 20)
    .replace(/\ufffd+$/, '')
  return `${start}-${createHash('sha256').update(name).digest('hex').slice(0, 16)}`
}

export const safeFolder = (folder: string): string => folder.split('/').filter(Boolean).map(safeName).join('/')

/** With its dot, or empty. It never makes a file pass for a manifest or for a temporary file. */
export function safeEnding(base: string, extension: string): string {
  const ending = extension && `.${extension.replace(/[^\w.-]|\.$/gu, escaped).slice(-24)}`
  return /(\.tmp|\.manifest\.json)$/i.test(base + ending) ? `${ending}_` : ending
}
