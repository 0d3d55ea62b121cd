import { crc32 } from 'node:zlib'
import { type LagoaError, msg } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import { corruptFile, truncatedFile } from '../damaged.js'
import { explode, type StreamEnd, startsDclStream } from './explode.js'
import { type DbfHeader, DELETED_FLAG, dbfHeaderLength, parseDbfHeader } from './header.js'

const END_OF_FILE = 0x1a
const SPACE = 0x20
const CHECKSUM_BYTES = 4
const DBC_NAME = /\.dbc\b/i

/** Passes on exactly the declared records. A short file still holds valid records: only the count reveals the loss. */
async function* declaredRecords(
  body: AsyncIterable<Uint8Array>,
  { records, recordLength }: DbfHeader,
  label: string,
  mayBeCompressed = false,
): AsyncGenerator<Uint8Array> {
  const expected = records * recordLength
  let seen = 0
  let surplusHasData = false
  // Spaces written over the start of a DBC's data would pass for blank records.
  const isData = (byte: number): boolean =>
    byte === SPACE ? mayBeCompressed : byte > SPACE || (byte > 0x0d && byte < END_OF_FILE)
  for await (const chunk of body) {
    const wanted = Math.max(0, Math.min(chunk.length, expected - seen))
    surplusHasData ||= chunk.subarray(wanted).some(isData)
    seen += chunk.length
    if (wanted > 0) yield chunk.subarray(0, wanted)
  }
  const found = Math.floor(seen / recordLength)
  if (found < records) throw truncatedFile(msg('dbf.few-records', { label, records, found }))
  if (found > records && surplusHasData) throw corruptFile(msg('dbf.more-records', { label, records, found }))
  // Compressed records can take less room than one.
  if (mayBeCompressed && surplusHasData) throw corruptFile(msg('dbf.bad-data', { label }))
}

/** A plain DBF has no checksum. Bytes that were inserted, or zeros in place of its tail, show in the records' flags. */
async function* alignedRecords(
  records: AsyncIterable<Uint8Array>,
  { recordLength }: DbfHeader,
  label: string,
): AsyncGenerator<Uint8Array> {
  let record = 0
  let offset = 0
  // Some writers flag live records with a zero instead of a space. In a DBC, that is a zeroed start of its data.
  let liveFlag = DBC_NAME.test(label) ? SPACE : undefined
  /** Whether a record has only zeros up to the chunk's end, and goes on in the next. */
  const zerosGoOn = (chunk: Uint8Array, start: number, end: number): boolean => {
    if (chunk.subarray(start, end).some((byte) => byte !== 0)) return false
    if (end > chunk.length) return true
    throw corruptFile(msg('dbf.zeroed', { label, record }))
  }
  let isZeroed = false
  for await (const chunk of records) {
    if (isZeroed) isZeroed = zerosGoOn(chunk, 0, offset)
    for (; offset < chunk.length; offset += recordLength) {
      const flag = chunk[offset]
      record++
      if (flag === DELETED_FLAG) continue
      liveFlag ??= flag === 0 ? 0 : SPACE
      if (flag === SPACE) continue
      isZeroed = zerosGoOn(chunk, offset, offset + recordLength)
      if (flag !== liveFlag) throw corruptFile(msg('dbf.misaligned', { label, record }))
    }
    offset -= chunk.length
    yield chunk
  }
}

async function* verifiedDbcBody(
  source: ByteStream,
  checksums: { header: number; whole: number },
  onFault: (fault: LagoaError) => void,
  label: string,
): AsyncGenerator<Uint8Array> {
  const chunks: AsyncGenerator<Uint8Array, StreamEnd | undefined> = explode(source)
  try {
    let checksum = checksums.header
    let next = await chunks.next()
    for (; !next.done; next = await chunks.next()) {
      if (next.value.length > 0) checksum = crc32(next.value, checksum)
      yield next.value
    }
    if (next.value === 'invalid') throw corruptFile(msg('dbf.bad-data', { label }))
    if (next.value === 'cut-short') onFault(truncatedFile(msg('dbf.cut-data', { label })))
    else if (checksum !== checksums.whole) onFault(corruptFile(msg('dbf.wrong-crc', { label })))
    // Reading to the end lets an enclosing archive check its own CRC.
    for await (const _ of source.rest());
  } finally {
    await chunks.return(undefined)
  }
}

async function* dbcRecords(
  source: ByteStream,
  header: DbfHeader,
  checksums: { header: number; whole: number },
  label: string,
): AsyncGenerator<Uint8Array> {
  // A wrong record count says more than a wrong checksum, so it is reported first.
  const faults: LagoaError[] = []
  yield* declaredRecords(
    verifiedDbcBody(source, checksums, (fault) => faults.push(fault), label),
    header,
    label,
  )
  if (faults[0]) throw faults[0]
}

/** Opens a DBF or a DBC, told apart by what follows the header. `records` throws at its end if anything was wrong. */
export async function openDbf(
  source: ByteStream,
  label: string,
): Promise<{ header: DbfHeader; records: AsyncIterable<Uint8Array> }> {
  const headerLength = dbfHeaderLength(await source.peek(12))
  const head = await source.peek(headerLength + CHECKSUM_BYTES + 2)
  const header = parseDbfHeader(head, label)
  const tooShortToTell = head.length < headerLength + CHECKSUM_BYTES + 2 && DBC_NAME.test(label)
  if (tooShortToTell) throw truncatedFile(msg('dbf.few-records', { label, records: header.records, found: 0 }))
  if (!startsDclStream(head.subarray(headerLength + CHECKSUM_BYTES))) {
    source.skip(headerLength)
    const records = declaredRecords(source.rest(), header, label, DBC_NAME.test(label))
    return { header, records: alignedRecords(records, header, label) }
  }
  const checksums = { header: crc32(head.subarray(0, headerLength)), whole: head.readUInt32LE(headerLength) }
  source.skip(headerLength + CHECKSUM_BYTES)
  return { header, records: dbcRecords(source, header, checksums, label) }
}
