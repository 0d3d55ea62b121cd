import { crc32 } from 'node:zlib'
import { type Address, ChunkState, type Kernel } from './kernel.js'
import {
  type ChunkMeta,
  type ChunkStatistics,
  Codec,
  type EncodedRowGroup,
  PageEncoding,
  PageType,
} from './parquet-types.js'
import { boundsOf } from './statistics.js'
import { ThriftWriter, Wire } from './thrift.js'
import type { ColumnType } from './types.js'
import { compressPage } from './zstd.js'

/** What casting one column of a row group came to. */
export interface CastCounts {
  readonly nullTokens: number
  readonly valuesWithNul: number
  readonly failures: number
  /** The row of each failure. Valid until the kernel is used again. */
  readonly failedRows: Uint32Array | undefined
}

const PAGE_HEADER_BYTES = 64
/** Fewer are read about as fast as their filter. */
const FEWEST_FILTERED_ROWS = 4096
/** After its size, a Bloom filter's header names split blocks, xxHash and no compression. */
const BLOOM_KINDS = Buffer.from([0x1c, 0x1c, 0, 0, 0x1c, 0x1c, 0, 0, 0x1c, 0x1c, 0, 0, 0])
const NO_BOUNDS = { min: undefined, max: undefined, exact: false }
const ALWAYS_USED = (1 << PageEncoding.plain) | (1 << PageEncoding.rle)

/** A builder is filled without awaiting, so all those of a thread can share this memory. */
const output = new ThriftWriter()

/** Lays out the chunks of a row group, one after another. */
export class RowGroupBuilder {
  readonly #chunks: ChunkMeta[] = []
  #bloom: { chunk: number; bits: Buffer } | undefined
  #chunkStart = 0
  #uncompressedBytes = 0
  #encodings = ALWAYS_USED

  constructor(private readonly rows: number) {
    output.length = 0
  }

  #addPage(page: Buffer, type: number, values: number, encoding: number): void {
    const compressed = compressPage(page, this.rows)
    const start = output.length
    output.reserve(PAGE_HEADER_BYTES)
    output.integer(1, Wire.i32, type)
    output.integer(1, Wire.i32, page.length)
    output.integer(1, Wire.i32, compressed.length)
    output.integer(1, Wire.i32, crc32(compressed) | 0)
    output.field(type === PageType.data ? 1 : 3, Wire.struct)
    output.integer(1, Wire.i32, values)
    output.integer(1, Wire.i32, encoding)
    if (type === PageType.data) {
      output.integer(1, Wire.i32, PageEncoding.rle)
      output.integer(1, Wire.i32, PageEncoding.rle)
    }
    output.byte(0)
    output.byte(0)
    this.#uncompressedBytes += output.length - start + page.length
    this.#encodings |= 1 << encoding
    output.raw(compressed)
  }

  #endChunk(dictionaryBytes: number, statistics: ChunkStatistics): void {
    const bytes = output.length - this.#chunkStart
    this.#chunks.push({
      codec: Codec.zstd,
      encodings: this.#encodings,
      bytes,
      uncompressedBytes: this.#uncompressedBytes,
      dictionaryBytes,
      statistics,
    })
    this.#chunkStart = output.length
    this.#uncompressedBytes = 0
    this.#encodings = ALWAYS_USED
  }

  /** Adds the page that the kernel has just made, and returns where its state lies among the kernel's words. */
  #takePage(kernel: Kernel, type: number, encoding: number, filter?: readonly [Address, number]): number {
    const state = kernel.wasm.chunkState() >> 2
    const { words, bytes } = kernel
    const start = words[state + ChunkState.page] as number
    const values = words[state + ChunkState.pageValues] as number
    const page = bytes.subarray(start, start + (words[state + ChunkState.pageBytes] as number))
    // A data page starts with its levels.
    if (filter && values > 0)
      kernel.wasm.addToBloom(
        ...filter,
        start + (type === PageType.data ? 4 + page.readUInt32LE(0) : 0),
        start + page.length,
      )
    if (values > 0)
      this.#addPage(page, type, values, words[state + ChunkState.pageHasDeltas] ? PageEncoding.delta : encoding)
    return state
  }

  /** Casts a column of the kernel's table and compresses its pages. The caller frees what the kernel allocates. */
  addColumn(kernel: Kernel, column: Address, rule: Address, type: ColumnType, isSearched = false): CastCounts {
    const { wasm } = kernel
    // One or two bytes a row, which wrongly admits under 3% of the row groups.
    const size =
      isSearched && type === 'text' && this.rows >= FEWEST_FILTERED_ROWS ? 2 ** Math.ceil(Math.log2(this.rows)) : 0
    const filter = size > 0 ? ([kernel.place(new Uint8Array(size)), size] as const) : undefined
    let distinct: number | undefined
    let dictionaryBytes = 0
    let state = 0
    if (wasm.beginChunk(column, rule)) {
      wasm.dictionaryPage()
      state = this.#takePage(kernel, PageType.dictionary, PageEncoding.plain, filter)
      distinct = kernel.words[state + ChunkState.pageValues] as number
      dictionaryBytes = output.length - this.#chunkStart
      wasm.codesPage()
      this.#takePage(kernel, PageType.data, distinct > 0 ? PageEncoding.dictionary : PageEncoding.plain)
    } else {
      for (let more = 1; more; state = this.#takePage(kernel, PageType.data, PageEncoding.plain, filter))
        more = wasm.plainPage()
    }
    const { words, bytes } = kernel
    const read = (field: number): number => words[state + field] as number
    const bound = (field: number): string => bytes.toString('latin1', read(field), read(field) + read(field + 1))
    const { min, max, exact } = read(ChunkState.hasBounds)
      ? boundsOf(type, bound(ChunkState.least), bound(ChunkState.greatest))
      : NO_BOUNDS
    if (filter)
      this.#bloom = { chunk: this.#chunks.length, bits: Buffer.from(bytes.subarray(filter[0], filter[0] + size)) }
    this.#endChunk(dictionaryBytes, { nulls: read(ChunkState.nulls), distinct, min, max, exact })
    const [failures, first] = [read(ChunkState.failures), read(ChunkState.failedRows) >> 2]
    return {
      nullTokens: read(ChunkState.nullTokens),
      valuesWithNul: read(ChunkState.valuesWithNul),
      failures,
      failedRows: failures > 0 ? words.subarray(first, first + failures) : undefined,
    }
  }

  /** A chunk of nulls, which is the same for every type. */
  addNulls(): void {
    const run: number[] = []
    let header = this.rows * 2
    for (; header >= 0x80; header = Math.floor(header / 0x80)) run.push((header % 0x80) | 0x80)
    run.push(header, 0)
    this.#addPage(Buffer.from([run.length, 0, 0, 0, ...run]), PageType.data, this.rows, PageEncoding.plain)
    this.#endChunk(0, { nulls: this.rows, distinct: undefined, ...NO_BOUNDS })
  }

  /** A chunk that is already encoded. */
  addChunk(meta: ChunkMeta, pages: Uint8Array): void {
    output.raw(pages)
    this.#chunks.push(meta)
    this.#chunkStart = output.length
  }

  /** The first `columns` chunks, in memory of their own that can be handed to another thread. */
  finish(columns: number = this.#chunks.length): EncodedRowGroup {
    for (const { bytes } of this.#chunks.splice(columns)) output.length -= bytes
    const pagesEnd = output.length
    if (this.#bloom) {
      output.reserve(PAGE_HEADER_BYTES)
      output.integer(1, Wire.i32, this.#bloom.bits.length)
      for (const piece of [BLOOM_KINDS, this.#bloom.bits]) output.raw(piece)
    }
    const bloom = this.#bloom && { chunk: this.#bloom.chunk, bytes: output.length - pagesEnd }
    return { rows: this.rows, bytes: output.take(Buffer.allocUnsafeSlow(output.length)), chunks: this.#chunks, bloom }
  }
}
