import { VERSION } from '../../platform/index.js'
import { physicalLayout, schemaElements } from './parquet-schema.js'
import type { ChunkMeta, ChunkStatistics, EncodedRowGroup } from './parquet-types.js'
import { ThriftWriter, Wire } from './thrift.js'
import type { Column } from './types.js'

export const MAGIC = Buffer.from('PAR1')
const CHUNK_FIELD_BYTES = 160
/** A column order that says "as the type defines". */
const TYPE_ORDER = [(1 << 4) | Wire.struct, 0, 0]

/** The parts of a footer that depend only on the columns. */
export interface FooterParts {
  readonly head: Buffer
  readonly leaves: readonly { readonly physical: number; readonly name: string }[]
  readonly tail: Buffer
}

const out = new ThriftWriter()
const footerParts = new WeakMap<readonly Column[], FooterParts>()

export function footerPartsOf(columns: readonly Column[]): FooterParts {
  const known = footerParts.get(columns)
  if (known) return known
  out.integer(1, Wire.i32, 1)
  out.list(1, columns.length + 1, Wire.struct)
  for (const element of schemaElements(columns)) out.struct(element)
  const head = out.take()
  out.field(1, Wire.binary)
  out.text(`lagoa version ${VERSION}`)
  out.list(1, columns.length, Wire.struct)
  out.raw(Buffer.from([...columns.flatMap(() => TYPE_ORDER), 0]))
  const leaves = columns.map(({ name, type }) => ({
    physical: physicalLayout(type).physical,
    name: Buffer.from(name).toString('latin1'),
  }))
  const parts = { head, leaves, tail: out.take() }
  footerParts.set(columns, parts)
  return parts
}

function writeStatistics({ nulls, distinct, min, max, exact }: ChunkStatistics): void {
  let last = 0
  if (nulls !== undefined) {
    out.integer(3, Wire.i64, nulls)
    last = 3
  }
  if (distinct) {
    out.integer(4 - last, Wire.i64, distinct)
    last = 4
  }
  if (min !== undefined && max !== undefined) {
    out.field(5 - last, Wire.binary)
    out.binary(max)
    out.field(1, Wire.binary)
    out.binary(min)
    out.field(1, exact ? Wire.true : Wire.false)
    out.field(1, exact ? Wire.true : Wire.false)
  }
  out.byte(0)
}

function writeChunk(
  chunk: ChunkMeta,
  leaf: FooterParts['leaves'][number],
  rows: number,
  offset: number,
  bloom?: readonly [offset: number, bytes: number],
): void {
  out.reserve(CHUNK_FIELD_BYTES + leaf.name.length)
  out.integer(2, Wire.i64, 0)
  out.field(1, Wire.struct)
  out.integer(1, Wire.i32, leaf.physical)
  let encodings = 0
  for (let bits = chunk.encodings; bits; bits &= bits - 1) encodings++
  out.list(1, encodings, Wire.i32)
  for (let bits = chunk.encodings; bits; bits &= bits - 1) out.byte(2 * (31 - Math.clz32(bits & -bits)))
  out.list(1, 1, Wire.binary)
  out.binary(leaf.name)
  out.integer(1, Wire.i32, chunk.codec)
  out.integer(1, Wire.i64, rows)
  out.integer(1, Wire.i64, chunk.uncompressedBytes)
  out.integer(1, Wire.i64, chunk.bytes)
  out.integer(2, Wire.i64, offset + chunk.dictionaryBytes)
  if (chunk.dictionaryBytes) out.integer(2, Wire.i64, offset)
  out.field(chunk.dictionaryBytes ? 1 : 3, Wire.struct)
  writeStatistics(chunk.statistics)
  if (bloom) {
    out.reserve(CHUNK_FIELD_BYTES)
    out.integer(2, Wire.i64, bloom[0])
    out.integer(1, Wire.i32, bloom[1])
  }
  out.byte(0)
  out.byte(0)
}

/** The footer's entry for a row group whose pages start at `start`. */
export function rowGroupEntry(
  { leaves }: FooterParts,
  { rows, bytes, chunks, bloom }: EncodedRowGroup,
  start: number,
): Buffer {
  out.list(1, leaves.length, Wire.struct)
  const pageBytes = bytes.length - (bloom?.bytes ?? 0)
  let offset = start
  let uncompressedBytes = 0
  leaves.forEach((leaf, index) => {
    const chunk = chunks[index] as ChunkMeta
    writeChunk(chunk, leaf, rows, offset, bloom?.chunk === index ? [start + pageBytes, bloom.bytes] : undefined)
    offset += chunk.bytes
    uncompressedBytes += chunk.uncompressedBytes
  })
  out.reserve(CHUNK_FIELD_BYTES)
  out.integer(1, Wire.i64, uncompressedBytes)
  out.integer(1, Wire.i64, rows)
  out.integer(2, Wire.i64, start)
  out.integer(1, Wire.i64, pageBytes)
  out.byte(0)
  return out.take()
}

/** All that follows the pages, in pieces. */
export function footerPieces(
  parts: FooterParts,
  rows: number,
  entries: readonly Buffer[],
  keyValues: ReadonlyMap<string, string>,
): Buffer[] {
  out.integer(1, Wire.i64, rows)
  out.list(1, entries.length, Wire.struct)
  const counts = out.take()
  out.list(1, keyValues.size, Wire.struct)
  for (const [key, value] of keyValues) {
    out.field(1, Wire.binary)
    out.text(key)
    out.field(1, Wire.binary)
    out.text(value)
    out.byte(0)
  }
  const pieces = [parts.head, counts, ...entries, out.take(), parts.tail]
  const length = Buffer.allocUnsafe(4)
  length.writeUInt32LE(pieces.reduce((sum, piece) => sum + piece.length, 0))
  return [...pieces, length, MAGIC]
}
