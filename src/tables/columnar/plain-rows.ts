// Turns rows in PostgreSQL's binary COPY format into a row group that is neither encoded nor compressed.
// DuckDB reads that at the speed of memory, where CSV costs both sides a look at every byte.
import { physicalLayout } from './parquet-schema.js'
import { type ChunkMeta, Codec, type EncodedRowGroup, PageEncoding, PageType } from './parquet-types.js'
import { ThriftWriter, Wire } from './thrift.js'
import type { Column } from './types.js'

const ENCODINGS = (1 << PageEncoding.plain) | (1 << PageEncoding.rle)
const MOST_HEADER_BYTES = 64
/** Below this, a loop is quicker than a call. */
const SHORT_VALUE = 48

const header = new ThriftWriter()
let output = Buffer.alloc(0)

/** A page's header, and the start of its definition levels: one run of packed bits. */
function pageStart(rows: number, valueBytes: number): { start: Buffer; levelBytes: number } {
  const levelBytes = Math.ceil(rows / 8)
  header.unsigned(2 * levelBytes + 1)
  const run = header.take()
  const length = Buffer.alloc(4)
  length.writeUInt32LE(run.length + levelBytes)
  const pageBytes = length.length + run.length + levelBytes + valueBytes
  header.reserve(MOST_HEADER_BYTES)
  for (const value of [PageType.data, pageBytes, pageBytes]) header.integer(1, Wire.i32, value)
  header.field(2, Wire.struct)
  for (const value of [rows, PageEncoding.plain, PageEncoding.rle, PageEncoding.rle]) header.integer(1, Wire.i32, value)
  header.byte(0)
  header.byte(0)
  return { start: Buffer.concat([header.take(), length, run]), levelBytes }
}

/** `starts` has the offset of each row's first cell, and is used up. The result is valid until the next call. */
export function plainRowGroup(source: Buffer, starts: number[], columns: readonly Column[]): EncodedRowGroup {
  const rows = starts.length
  const input = new DataView(source.buffer, source.byteOffset, source.length)
  const most = source.length + columns.length * (2 * MOST_HEADER_BYTES + Math.ceil(rows / 8))
  if (output.length < most) output = Buffer.allocUnsafeSlow(most + (most >> 3))
  const view = new DataView(output.buffer)
  const chunks: ChunkMeta[] = []
  let end = 0
  for (const { type } of columns) {
    const { width } = physicalLayout(type)
    let valueBytes = 0
    for (const at of starts) if (input.getInt32(at) >= 0) valueBytes += width || 4 + input.getInt32(at)
    const { start, levelBytes } = pageStart(rows, valueBytes)
    const [chunkStart, levels] = [end, end + start.copy(output, end)]
    end = levels + levelBytes
    output.fill(0, levels, end)
    for (let row = 0; row < rows; row++) {
      const at = (starts[row] as number) + 4
      const length = input.getInt32(at - 4)
      starts[row] = at + Math.max(length, 0)
      if (length < 0) continue
      ;(output[levels + (row >> 3)] as number) |= 1 << (row & 7)
      if (width === 0) view.setInt32(end, length, true)
      else view.setInt32(end, input.getInt32(at + width - 4), true)
      end += 4
      if (width === 8) view.setInt32(end, input.getInt32(at), true)
      else if (width === 0 && length >= SHORT_VALUE) source.copy(output, end, at, at + length)
      else if (width === 0) for (let byte = 0; byte < length; byte++) output[end + byte] = source[at + byte] as number
      end += width === 0 ? length : width - 4
    }
    const bytes = end - chunkStart
    const statistics = { exact: false }
    chunks.push({
      codec: Codec.none,
      encodings: ENCODINGS,
      bytes,
      uncompressedBytes: bytes,
      dictionaryBytes: 0,
      statistics,
    })
  }
  return { rows, bytes: output.subarray(0, end), chunks }
}
