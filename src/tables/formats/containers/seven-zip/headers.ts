// What 7-Zip overlooks, or reports only as "cannot open", and a few bytes of the archive tell.
import { msg } from '../../../../platform/index.js'
import { type Context, ENCRYPTED, MULTI_VOLUME, truncated, unsupported } from '../entry.js'
import type { Source } from '../source.js'
import type { Listed } from './listing.js'

const SEVEN_ZIP_START_BYTES = 32
const SEVEN_ZIP_ENCODED_HEADER = 0x17
const SEVEN_ZIP_AES_CODER = Buffer.from('2406f10701', 'hex')
const RAR_START_BYTES = 20
const RAR4_VOLUME = 0x01
const RAR4_ENCRYPTED_HEADERS = 0x80
const RAR4_END_BLOCK = Buffer.from('c43d7b00400700', 'hex')
const RAR5_ENCRYPTION_HEADER = 4
const FIRST_RAR_WITH_END_BLOCK = 29

export function check7zHeaders(source: Source, context: Context): void {
  if (source.size < SEVEN_ZIP_START_BYTES) throw truncated(context, msg('unpack.few-bytes', { size: source.size }))
  const start = source.slice(0, SEVEN_ZIP_START_BYTES)
  const headerAt = SEVEN_ZIP_START_BYTES + Number(start.readBigUInt64LE(12))
  const size = headerAt + Number(start.readBigUInt64LE(20))
  if (size > source.size) {
    // The first volume is nothing but the start of the whole, so only its name tells it from a cut file.
    if (/\.0+1$/.test(context.member || context.file)) throw unsupported(context, MULTI_VOLUME)
    throw truncated(context, msg('unpack.wrong-size', { expected: size, found: source.size }))
  }
  const header = source.slice(headerAt, Math.min(size - headerAt, 64))
  if (header[0] === SEVEN_ZIP_ENCODED_HEADER && header.includes(SEVEN_ZIP_AES_CODER))
    throw unsupported(context, ENCRYPTED)
}

export function isRar5(source: Source): boolean {
  return source.slice(6, 1)[0] === 1
}

export function checkRarHeaders(source: Source, context: Context): void {
  if (source.size < RAR_START_BYTES) throw truncated(context, msg('unpack.few-bytes', { size: source.size }))
  const start = source.slice(0, RAR_START_BYTES)
  const rar4Flags = isRar5(source) ? 0 : start.readUInt16LE(10)
  if (rar4Flags & RAR4_VOLUME) throw unsupported(context, MULTI_VOLUME)
  if (isRar5(source) ? start[13] === RAR5_ENCRYPTION_HEADER : rar4Flags & RAR4_ENCRYPTED_HEADERS)
    throw unsupported(context, ENCRYPTED)
}

/** Cut between two members, a RAR 4 lacks only its end block, which 7-Zip forgives since RAR 2 wrote none. */
export function checkRar4End(source: Source, members: readonly Listed[], context: Context): void {
  const mayLackEnd = members.length > 0 && members.every((member) => member.rarVersion < FIRST_RAR_WITH_END_BLOCK)
  const tail = source.slice(Math.max(0, source.size - 4096), 4096)
  if (!mayLackEnd && !tail.includes(RAR4_END_BLOCK)) throw truncated(context, msg('unpack.rar-end'))
}
