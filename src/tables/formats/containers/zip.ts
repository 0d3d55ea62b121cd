import { constants, inflateRawSync } from 'node:zlib'
import { msg, tryOr } from '../../../platform/index.js'
import { type Chunks, type Context, corrupt, ENCRYPTED, type Entry, unsupported, verified, within } from './entry.js'
import { explainZlibError, inflateChunkBytes, inflateRaw } from './inflate.js'
import { isPassedOver } from './junk.js'
import { HEAD_BYTES } from './signatures.js'
import { counted, type Source } from './source.js'
import { findData, type ZipMember, type ZipRecord } from './zip-directory.js'

const STORED = 0
const DEFLATED = 8
/** Room for a block's code tables and for `HEAD_BYTES` of data that does not shrink. */
const PACKED_HEAD_BYTES = 1024

/** Workbooks and text documents are zips too, but their parts are no tables. */
export function isOfficeDocument(records: readonly ZipRecord[]): boolean {
  const has = (name: string): boolean => records.some((record) => record.name === name)
  return (has('[Content_Types].xml') && has('_rels/.rels')) || (has('mimetype') && has('META-INF/manifest.xml'))
}

/** The files of a zip in path order. Those that share a name keep their stored order. */
export function* zipEntries(source: Source, records: readonly ZipRecord[], context: Context): Generator<Entry> {
  const files = records.filter((record) => record.isFile)
  files.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
  // Progress goes by the members that will be read.
  const weightOf = ({ name, packedSize }: ZipRecord): number =>
    isPassedOver(within(context, name).member, context) ? 0 : packedSize
  const total = files.reduce((sum, record) => sum + weightOf(record), 0) || 1
  let passed = 0
  for (const record of files) {
    const start = findData(source, record, context)
    const own = within(context, record.name)
    const weight = weightOf(record)
    const report = (bytes: number): void => context.onProgress?.((passed + (weight * bytes) / record.size) / total)
    yield {
      name: record.name,
      sizes: { size: record.size, packedSize: record.packedSize },
      head: () => headOf(source, record, start),
      read: () => counted(verified(unpacked({ source, records, record, start }, own), record, own), report),
    }
    passed += weight
  }
}

function isEncrypted(record: ZipRecord): boolean {
  return (record.flags & 1) !== 0
}

function headOf(source: Source, record: ZipRecord, start: number): Buffer | undefined {
  if (isEncrypted(record) || (record.method !== STORED && record.method !== DEFLATED)) return undefined
  const packed = source.slice(start, Math.min(PACKED_HEAD_BYTES, record.packedSize))
  // Reading the member names the damage.
  return tryOr(undefined, () => {
    const head = record.method === STORED ? packed : inflateRawSync(packed, { finishFlush: constants.Z_SYNC_FLUSH })
    return head.length >= Math.min(HEAD_BYTES, record.size) ? head : undefined
  })
}

async function* unpacked(member: ZipMember, context: Context): Chunks {
  const { source, record, start } = member
  if (isEncrypted(record)) throw unsupported(context, ENCRYPTED)
  // zlib is done with a chunk before it asks for the next.
  const packed = source.range(start, start + record.packedSize, record.method === DEFLATED)
  if (record.method === STORED || record.packedSize === 0) yield* packed
  else if (record.method !== DEFLATED)
    yield* (await import('./seven-zip/zip-member.js')).extractZipMember(member, context)
  else if (Math.max(record.size, record.packedSize) > inflateChunkBytes(context)) yield* inflateRaw(packed, context)
  else yield* inflateAtOnce(source.slice(start, record.packedSize), record.size, context)
}

function inflateAtOnce(packed: Buffer, size: number, context: Context): Buffer[] {
  try {
    const room = Math.max(constants.Z_MIN_CHUNK, size + 1)
    const bytes = inflateRawSync(packed, { chunkSize: room, maxOutputLength: room })
    return bytes.length > 0 ? [bytes] : []
  } catch (error) {
    if (error instanceof RangeError) throw corrupt(context, msg('unpack.more-than-declared', { size }))
    throw explainZlibError(error, context)
  }
}
