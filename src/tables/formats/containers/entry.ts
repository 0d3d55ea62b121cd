import { isUtf8 } from 'node:buffer'
import { crc32 } from 'node:zlib'
import { DAMAGED_FILE_HINT, errorOf, type LagoaError, type Message, msg } from '../../../platform/index.js'
import type { MemberSizes, UnpackOptions } from './member.js'

/** Within this folder a chunk is never overwritten, so it may be kept or queued. */
export type Chunks = AsyncGenerator<Buffer, void>

/** A file directly inside one container. It may be a container itself. */
export interface Entry {
  readonly name: string
  readonly sizes?: MemberSizes
  /** The first bytes, where they cost less than starting to read. */
  head?(): Buffer | undefined
  read(): Chunks
}

/** What is being unpacked, for messages, and how. Only the outermost container has an `onProgress`. */
export interface Context extends UnpackOptions {
  readonly file: string
  /** Empty for the raw file itself. */
  readonly member: string
}

export function within(context: Context, name: string): Context {
  return { ...context, member: context.member ? `${context.member}/${name}` : name, onProgress: undefined }
}

export function describe({ file, member }: Context): string {
  return member ? `${file}/${member}` : file
}

export function truncated(context: Context, cause: Message): LagoaError {
  return errorOf('truncated-source', 'unpack.truncated', { label: describe(context), cause }, DAMAGED_FILE_HINT)
}

export function corrupt(context: Context, cause: Message): LagoaError {
  return errorOf('corrupt-source', 'unpack.corrupt', { label: describe(context), cause }, DAMAGED_FILE_HINT)
}

export function unsupported(context: Context, cause: Message): LagoaError {
  return errorOf('unsupported-format', 'unpack.unsupported', { label: describe(context), cause })
}

export const ENDS_EARLY: Message = msg('unpack.ends-early')
export const STRAY_BYTES: Message = msg('unpack.stray-bytes')
export const ENCRYPTED: Message = msg('unpack.encrypted')
export const MULTI_VOLUME: Message = msg('unpack.multi-volume')

/** Passes chunks on, and throws before the end unless they have the declared size and CRC-32. */
export async function* verified(chunks: Chunks, declared: { size: number; crc?: number }, context: Context): Chunks {
  let size = 0
  let crc = 0
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > declared.size) throw corrupt(context, msg('unpack.more-than-declared', { size: declared.size }))
    if (declared.crc !== undefined) crc = crc32(chunk, crc)
    yield chunk
  }
  if (size < declared.size) throw corrupt(context, msg('unpack.wrong-size', { expected: declared.size, found: size }))
  if (declared.crc !== undefined && crc !== declared.crc)
    throw corrupt(context, msg('unpack.other-crc', { expected: declared.crc.toString(16), found: crc.toString(16) }))
}

/** A name in no declared encoding: UTF-8 if it is valid as such, which other text hardly ever is. */
export function decodeName(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1')
}

/** `/` between folders, and no leading `/` or `./`. */
export function tidyName(name: string): string {
  return name.replaceAll('\\', '/').replace(/^(\.?\/)+/, '')
}
