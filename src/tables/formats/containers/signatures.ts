import { msg } from '../../../platform/index.js'
import { type Context, corrupt, truncated } from './entry.js'

export type Format = 'zip' | '7z' | 'rar' | 'tar' | 'gz' | 'bz2' | 'xz' | 'zst'

/** Enough for every signature: a tar header is the longest. */
export const HEAD_BYTES = 512

const ANY = -1

function pattern(hex: string): readonly number[] {
  return hex.split(' ').map((byte) => (byte === '??' ? ANY : Number.parseInt(byte, 16)))
}

// Each is long enough to rule out text: "PK" and "BZh" can begin a table.
const SIGNATURES: readonly (readonly [Format, readonly number[]])[] = [
  ['zip', pattern('50 4b 03 04')],
  ['zip', pattern('50 4b 05 06')], // no members
  ['zip', pattern('50 4b 07 08')], // written in volumes
  ['zip', pattern('50 4b 30 30 50 4b 03 04')], // written in volumes, of which one was enough
  ['7z', pattern('37 7a bc af 27 1c')],
  ['rar', pattern('52 61 72 21 1a 07')],
  ['gz', pattern('1f 8b 08')],
  ['bz2', pattern('42 5a 68 ?? 31 41 59 26 53 59')],
  ['bz2', pattern('42 5a 68 ?? 17 72 45 38 50 90')], // no blocks
  ['xz', pattern('fd 37 7a 58 5a 00')],
  ['zst', pattern('28 b5 2f fd')],
  ['zst', pattern('50 2a 4d 18')], // the skippable frame that pzstd writes first
]

function mismatches(head: Buffer, signature: readonly number[]): number {
  return signature.filter((byte, at) => at < head.length && byte !== ANY && byte !== head[at]).length
}

function isTar(head: Buffer): boolean {
  const magic = head.toString('latin1', 257, 265)
  if (magic.startsWith('ustar\0') || magic === 'ustar  \0') return true
  // The oldest tars have no magic, only a padded name and the header's sum, in which the sum itself counts as spaces.
  if (head.length < HEAD_BYTES || head[99] !== 0) return false
  const sum = head.subarray(0, HEAD_BYTES).reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 32 : byte), 0)
  return sum === Number.parseInt(head.toString('latin1', 148, 156), 8)
}

export function formatOf(head: Buffer): Format | undefined {
  const match = SIGNATURES.find(([, bytes]) => head.length >= bytes.length && mismatches(head, bytes) === 0)
  return match?.[0] ?? (isTar(head) ? 'tar' : undefined)
}

/**
 * Damage within the signature itself would make a container pass for a plain file.
 * The name only confirms what the bytes suggest: a table that is merely called `.zip` stays a table.
 */
export function refuseDamagedSignature(head: Buffer, name: string, context: Context): void {
  const suffix = name.slice(name.lastIndexOf('.')).toLowerCase().replace('.tgz', '.gz')
  if (suffix === '.tar' && head.length < HEAD_BYTES && (head.length === 0 || head.includes(0)))
    throw truncated(context, msg('unpack.few-bytes', { size: head.length }))
  for (const [format, bytes] of SIGNATURES) {
    if (suffix !== `.${format}`) continue
    const wrong = mismatches(head, bytes)
    if (head.length < bytes.length && wrong === 0)
      throw truncated(context, msg('unpack.few-bytes', { size: head.length }))
    if (head.length >= bytes.length && wrong === 1) throw corrupt(context, msg('unpack.damaged-signature', { format }))
  }
}

/** The name of what a single-stream compressor holds. */
export function withoutCompressorSuffix(name: string): string {
  return name.replace(/(?<=[^/])\.(gz|gzip|bz2|xz|zst|zstd)$/i, '')
}
