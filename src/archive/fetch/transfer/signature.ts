// Whether bytes are the kind of file that was asked for. Servers send error pages with status 200.
import { msg } from '../../../platform/index.js'
import type { RemoteFile, Signature } from '../catalog.js'
import { RetryableFailure } from './retryable.js'

export const HEAD_BYTES = 4096
/** A zip's last record may have a comment of 64 kB after it. */
export const TAIL_BYTES = 66_000

const BY_EXTENSION: readonly (readonly [RegExp, Signature])[] = [
  [/(^|\.)(zip|7z|rar|t?gz|bz2|xz|zst|xlsx|ods)$/i, 'archive'],
  [/^dbc$/i, 'dbc'],
  [/^(csv|tsv|xls)$/i, 'table'],
  [/^(json|jsonl|ndjson|geojson)$/i, 'json'],
  [/^x?html?$/i, 'page'],
]
// Text here has a character for each byte.
const CONTAINER = /^(PK[^ -~]|PK00|7z\xbc\xaf|Rar!|[^ -~]\x8b|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|\xd0\xcf.\xe0|PAR1[^ -~])/
const DBF_VERSIONS = [0x02, 0x03, 0x04, 0x05, 0x30, 0x31, 0x83, 0x8b, 0xf5]
const PAGE =
  /^(<\?xml[^>]*>\s*)?<(!doctype html|!--|html|head|body|title|meta|script|div|center|br|h1|p>|pre>|error>|\?(?!xml))/i
const FIREWALL = /request rejected|access denied|acesso negado|captcha|cloudflare|just a moment|forbidden/i
const PAGE_END = /<\/(html|body)>\s*(<!--[\s\S]*-->\s*)?$/i

const signatureOf = ({ signature, extension }: RemoteFile): Signature =>
  signature ?? BY_EXTENSION.find(([pattern]) => pattern.test(extension))?.[1] ?? 'any'

/** Without a byte order mark, or the zeros of UTF-16. */
const textOf = (bytes: Buffer): string =>
  bytes
    .toString('latin1')
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '')
    .replaceAll('\0', '')
    .trim()

function isDelimited(text: string): boolean {
  // ANP has headers such as `[Ano],[Poço]`.
  if (/^([<{]|\[(?![A-Z]))/.test(text)) return false
  // One sentence with a comma in it is a message.
  return /[;|\t]|\S,\S/.test(text) || text.split(/[\r\n]+/).filter((line) => line.includes(',')).length > 1
}

const WANTED: Readonly<Record<Exclude<Signature, 'page' | 'any'>, (head: Buffer) => boolean>> = {
  archive: (head) => CONTAINER.test(head.toString('latin1', 0, 16)),
  dbc: (head) => head.length >= 32 && DBF_VERSIONS.includes(head[0] as number),
  table: (head) => CONTAINER.test(head.toString('latin1', 0, 16)) || isDelimited(textOf(head)),
  json: (head) => /^[[{]/.test(textOf(head)),
}

export function checkHead(file: RemoteFile, head: Buffer): void {
  const signature = signatureOf(file)
  if (signature === 'page' || (signature === 'any' && file.size === 0)) return
  if (head.length === 0) throw new RetryableFailure(msg('transfer.empty-file'), { tries: 2 })
  const text = textOf(head)
  if (PAGE.test(text)) {
    const title = /<title>([^<]{1,80})/i.exec(text)?.[1]?.trim() ?? ''
    const code = FIREWALL.test(text) ? 'blocked' : undefined
    throw new RetryableFailure(msg('transfer.web-page', { hasTitle: title !== '', title }), { code, tries: 2 })
  }
  if (signature === 'any' || WANTED[signature](head)) return
  const start = JSON.stringify(text.slice(0, 40).replace(/[^ -~]/g, '?'))
  throw new RetryableFailure(msg('transfer.wrong-kind', { signature, start }), { tries: 2 })
}

/** An archive that is damaged on the server, at its stated size, is kept: converting it then names the damage. */
export function checkTail(file: RemoteFile, ends: { head: Buffer; tail: Buffer }, isSizeProved: boolean): void {
  const signature = signatureOf(file)
  if (signature === 'page' || signature === 'any') return
  const { head, tail } = ends
  const isZip = head.toString('latin1', 0, 4) === 'PK\x03\x04'
  const isCut =
    PAGE_END.test(textOf(tail.subarray(-HEAD_BYTES))) ||
    (signature === 'json' && !/[\]}]$/.test(textOf(tail))) ||
    (isZip && !isSizeProved && !tail.includes('PK\x05\x06', 0, 'latin1'))
  if (isCut) throw new RetryableFailure(msg('transfer.bad-ending'), { tries: 2 })
}
