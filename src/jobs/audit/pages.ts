// Proves that a Parquet's data is readable without decoding values.

import { crc32 } from 'node:zlib'
import type { Compressors } from 'hyparquet'
import { CompressionCodecs } from 'hyparquet/src/constants.js'
import { decompressPage } from 'hyparquet/src/datapage.js'
import { LagoaError, type Message, msg, requirePackage } from '../../platform/index.js'
import {
  checkedRowGroups,
  decompressFrame,
  type Footer,
  MAGIC,
  type ParquetBytes,
  type StoredChunk,
  ThriftReader,
} from '../../tables/index.js'

/** Only other writers use the other codecs, which take long to load. */
const decompressorsOf = (codec: string): Compressors =>
  codec === 'ZSTD' ? { ZSTD: decompressFrame } : requirePackage('hyparquet-compressors').compressors

const damaged = (fault: Message, cause?: unknown): LagoaError => new LagoaError(fault, { code: 'invalid-lake', cause })

/** Walks a chunk's pages, checking each one's CRC and that it decompresses to its declared size. */
function countValues(bytes: Buffer, chunk: StoredChunk): number {
  const codec = CompressionCodecs[chunk.codec]
  if (!codec) throw damaged(msg('finding.unknown-codec', { codec: chunk.codec }))
  const compressors = decompressorsOf(codec)
  const reader = new ThriftReader(bytes)
  let values = 0
  while (reader.offset < bytes.length) {
    const header = reader.struct()
    const { field_2: plainBytes, field_3: storedBytes, field_4: crc, field_5: version1, field_8: version2 } = header
    const page = bytes.subarray(reader.offset, reader.offset + storedBytes)
    if (page.length !== storedBytes) throw damaged(msg('finding.page-header'))
    if (crc !== undefined && crc32(page) !== crc >>> 0) throw damaged(msg('finding.page-crc'))
    // The levels of a version 2 page come first, and are never compressed.
    const levelBytes = version2 ? version2.field_5 + version2.field_6 : 0
    if (version2?.field_7 !== false && plainBytes !== levelBytes) {
      try {
        decompressPage(page.subarray(levelBytes), plainBytes - levelBytes, codec, compressors)
      } catch (cause) {
        throw damaged(msg('finding.page-undecodable', { codec }), cause)
      }
    }
    values += (version1 ?? version2)?.field_1 ?? 0
    reader.offset += storedBytes
  }
  return values
}

/** The cheapest column of the last row group, or every column of every one. */
export type PageCheck = 'one-chunk' | 'all'

/** Throws unless every chunk lies inside the file and those that are read are intact. */
export function verifyPages(file: ParquetBytes, footer: Footer, pages: PageCheck): void {
  const all = pages === 'all'
  const groups = checkedRowGroups(footer).filter(({ rows }) => rows > 0)
  if (!file.range(0, MAGIC.length).equals(MAGIC)) throw damaged(msg('finding.no-magic'))
  const cheapest = (chunks: readonly StoredChunk[]): StoredChunk[] =>
    chunks.length > 0 ? [chunks.reduce((a, b) => (b.bytes < a.bytes ? b : a))] : []
  for (const group of all ? groups : groups.slice(-1)) {
    for (const chunk of all ? group.chunks : cheapest(group.chunks)) {
      // A list column has more values than rows.
      const values = countValues(file.range(chunk.offset, chunk.bytes), chunk)
      if (values < group.rows) throw damaged(msg('finding.short-row-group', { values, rows: group.rows }))
    }
  }
}
