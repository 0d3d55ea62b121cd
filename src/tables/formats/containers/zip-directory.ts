import { isUtf8 } from 'node:buffer'
import yauzl from 'yauzl'
import { LagoaError, messageOf, msg, systemCode } from '../../../platform/index.js'
import { type Context, corrupt, ENCRYPTED, MULTI_VOLUME, tidyName, truncated, unsupported, within } from './entry.js'
import { checkMemberCount } from './limits.js'
import type { Source } from './source.js'

const END_SIGNATURE = Buffer.from('PK\x05\x06', 'latin1')
const END_BYTES = 22
const ZIP64_LOCATOR_BYTES = 20
const MAX_COMMENT_BYTES = 0xffff
const LOCAL_HEADER_BYTES = 30
const MAX_LINK_BYTES = 4096
const UNIX_HOST = 3
const DOS_FOLDER = 0x10

/** A record of the central directory. */
export interface ZipRecord {
  readonly name: string
  /** The name's bytes, one to a character. */
  readonly rawName: string
  /** False for folders and links. */
  readonly isFile: boolean
  readonly flags: number
  readonly method: number
  readonly crc: number
  readonly size: number
  readonly packedSize: number
  readonly headerOffset: number
}

/** One record, with the zip that holds it. */
export interface ZipMember {
  readonly source: Source
  readonly records: readonly ZipRecord[]
  readonly record: ZipRecord
  /** Where its packed bytes begin. */
  readonly start: number
}

class SourceReader extends yauzl.RandomAccessReader {
  /** Where the latest read ended. */
  reached = 0

  constructor(private readonly source: Source) {
    super()
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    this.reached = position + length
    try {
      const bytesRead = this.source.slice(position, length).copy(buffer, offset)
      queueMicrotask(() => (bytesRead < length ? done(new Error('unexpected EOF')) : done(null, bytesRead)))
    } catch (error) {
      queueMicrotask(() => done(error as Error))
    }
  }
}

/** The last volume of a split zip has no signature at its start, only this at its end. */
export function endsLikeZip(source: Source): boolean {
  return source.size >= END_BYTES && source.slice(source.size - END_BYTES, 4).equals(END_SIGNATURE)
}

/**
 * Finds where the directory ends and where the zip does, which may be before the end of the file.
 * An end record counts only if it sits right after its directory: a cut zip can end in that of a stored inner zip.
 */
function findEnd(source: Source, context: Context): { directoryEnd: number; zipEnd: number } {
  const start = Math.max(0, source.size - ZIP64_LOCATOR_BYTES - END_BYTES - MAX_COMMENT_BYTES)
  const tail = source.slice(start, source.size - start)
  for (let at = tail.length - END_BYTES; at >= 0; at--) {
    at = tail.lastIndexOf(END_SIGNATURE, at)
    if (at < 0) break
    const zipEnd = start + at + END_BYTES + tail.readUInt16LE(at + 20)
    if (zipEnd > source.size) continue
    const disk = tail.readUInt16LE(at + 4)
    if (disk !== 0 && disk !== 0xffff && zipEnd === source.size) throw unsupported(context, MULTI_VOLUME)
    const locator = at - ZIP64_LOCATOR_BYTES
    if (locator >= 0 && tail.readUInt32LE(locator) === 0x07064b50)
      return { directoryEnd: Number(tail.readBigUInt64LE(locator + 8)), zipEnd }
    const directoryEnd = tail.readUInt32LE(at + 16) + tail.readUInt32LE(at + 12)
    if (directoryEnd === start + at) return { directoryEnd, zipEnd }
  }
  if (source.slice(0, 4).toString('latin1') === 'PK\x07\x08') throw unsupported(context, MULTI_VOLUME)
  throw truncated(context, msg('unpack.zip-end'))
}

function toRecord(entry: yauzl.Entry): ZipRecord {
  const { fileNameRaw, generalPurposeBitFlag: flags, externalFileAttributes: attributes } = entry
  // Linux and macOS write UTF-8 without setting its flag. Other names are read as code page 437, as Python does.
  const nameFlags = isUtf8(fileNameRaw) ? 0x800 : 0
  const name = yauzl.getFileNameLowLevel(nameFlags, fileNameRaw, entry.extraFields, false)
  const isFolder = entry.uncompressedSize === 0 && (name.endsWith('/') || (attributes & DOS_FOLDER) !== 0)
  // One wrong bit turns a file's mode into a link's, so a link must also be executable and short, as all are.
  const hasLinkMode = entry.versionMadeBy >> 8 === UNIX_HOST && ((attributes >>> 16) & 0o170100) === 0o120100
  const isLink = hasLinkMode && entry.uncompressedSize <= MAX_LINK_BYTES
  return {
    name: tidyName(name),
    rawName: fileNameRaw.toString('latin1'),
    isFile: !isFolder && !isLink,
    flags,
    method: entry.compressionMethod,
    crc: entry.crc32,
    size: entry.uncompressedSize,
    packedSize: entry.compressedSize,
    headerOffset: entry.relativeOffsetOfLocalHeader,
  }
}

export async function readZipDirectory(source: Source, context: Context): Promise<ZipRecord[]> {
  const { directoryEnd, zipEnd } = findEnd(source, context)
  const reader = new SourceReader(source)
  const records: ZipRecord[] = []
  try {
    const options = { decodeStrings: false, validateEntrySizes: false, autoClose: false }
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, zipEnd, options)
    checkMemberCount(zip.entryCount, context)
    for await (const entry of zip.eachEntry()) records.push(toRecord(entry))
  } catch (error) {
    if (error instanceof LagoaError || systemCode(error)) throw error
    const reason = messageOf(error)
    if (reason.includes('multi-disk')) throw unsupported(context, MULTI_VOLUME)
    if (reason.includes('encryption')) throw unsupported(context, ENCRYPTED)
    throw corrupt(context, msg('unpack.zip-directory', { reason }))
  }
  // No checksum covers the count of members, and one that is too low would hide the last of them.
  if ((records.length > 0 ? reader.reached : 0) !== directoryEnd)
    throw corrupt(context, msg('unpack.zip-count', { count: records.length }))
  return records
}

/** Where a member's packed bytes begin. Its name is stored twice, and the two copies check each other. */
export function findData(source: Source, record: ZipRecord, context: Context): number {
  const header = source.slice(record.headerOffset, LOCAL_HEADER_BYTES + record.rawName.length)
  const name = header.toString('latin1', LOCAL_HEADER_BYTES)
  const isSound = header.length >= LOCAL_HEADER_BYTES && header.readUInt32LE(0) === 0x04034b50
  if (!isSound || tidyName(name) !== tidyName(record.rawName))
    throw corrupt(within(context, record.name), msg('unpack.zip-header'))
  const start = record.headerOffset + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28)
  if (start + record.packedSize > source.size) throw corrupt(within(context, record.name), msg('unpack.zip-overrun'))
  return start
}
