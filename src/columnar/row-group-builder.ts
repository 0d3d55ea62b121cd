import { crc32 } from 'node:zlib'
import type { Address, Kernel } from './kernel.js'
import {
  type ChunkMeta,
  type ChunkStatistics,
  Codec,
  type EncodedRowGroup,
  PageEncoding,
  PageType,
} from './parquet-types.js'
import { boundsOf } from './statistics.js'
import { type Field, serialize, struct, Wire } from './thrift.js'
import type { ColumnType } from './types.js'
import { compressPage } from './zstd.js'

/** What casting one column of a row group came to. */
export interface CastCounts {
  readonly nulls: number
  readonly nullTokens: number
  readonly valuesWithNul: number
  readonly failures: number
  /** The first rows that failed. */
  readonly failedRows: readonly number[]
}

export interface EncodedChunk {
  readonly pieces: readonly Uint8Array[]
  readonly meta: ChunkMeta
}

class PageList {
  readonly pieces: Uint8Array[] = []
  bytes = 0
  uncompressedBytes = 0
  readonly #encodings: number[] = [PageEncoding.plain, PageEncoding.rle]

  add(page: Buffer, type: number, details: Field): void {
    const compressed = compressPage(page)
    const header = serialize(
      struct(
        [1, Wire.i32, type],
        [2, Wire.i32, page.length],
        [3, Wire.i32, compressed.length],
        [4, Wire.i32, crc32(compressed) | 0],
        details,
      ),
    )
    this.pieces.push(header, compressed)
    this.bytes += header.length + compressed.length
    this.uncompressedBytes += header.length + page.length
  }

  addDictionary(page: Buffer, values: number): void {
    this.add(page, PageType.dictionary, [
      7,
      Wire.struct,
      struct([1, Wire.i32, values], [2, Wire.i32, PageEncoding.plain]),
    ])
  }

  addData(page: Buffer, rows: number, encoding: number): void {
    const levels = PageEncoding.rle
    if (!this.#encodings.includes(encoding)) this.#encodings.push(encoding)
    const details = struct([1, Wire.i32, rows], [2, Wire.i32, encoding], [3, Wire.i32, levels], [4, Wire.i32, levels])
    this.add(page, PageType.data, [5, Wire.struct, details])
  }

  chunk(dictionaryBytes: number, statistics: ChunkStatistics): EncodedChunk {
    const encodings = this.#encodings
    const { pieces, bytes, uncompressedBytes } = this
    return { pieces, meta: { codec: Codec.zstd, encodings, bytes, uncompressedBytes, dictionaryBytes, statistics } }
  }
}

function chunkBounds(kernel: Kernel, type: ColumnType): Pick<ChunkStatistics, 'min' | 'max' | 'exact'> {
  const { least, leastLength, greatest, greatestLength, sawNaN } = kernel.wasm
  // Readers disagree on where NaN sorts, so any bound could hide a row.
  if (leastLength.value < 0 || sawNaN.value) return { exact: false }
  const copy = (start: Address, length: number): Buffer => Buffer.from(kernel.bytes.subarray(start, start + length))
  return boundsOf(type, copy(least.value, leastLength.value), copy(greatest.value, greatestLength.value))
}

/** Casts a column of the kernel's table and compresses its pages. */
export function encodeChunk(
  kernel: Kernel,
  source: { column: Address; rule: Address; type: ColumnType },
  failedRowsWanted: number,
): { chunk: EncodedChunk; counts: CastCounts } {
  const { wasm } = kernel
  const page = (): Buffer => kernel.bytes.subarray(wasm.page.value, wasm.page.value + wasm.pageBytes.value)
  return kernel.scoped(() => {
    const pages = new PageList()
    let distinct: number | undefined
    let dictionaryBytes = 0
    if (wasm.beginChunk(source.column, source.rule)) {
      wasm.dictionaryPage()
      distinct = wasm.pageValues.value
      if (distinct > 0) pages.addDictionary(page(), distinct)
      dictionaryBytes = pages.bytes
      wasm.codesPage()
      pages.addData(page(), wasm.pageValues.value, distinct > 0 ? PageEncoding.dictionary : PageEncoding.plain)
    } else {
      for (let more = 1; more; ) {
        more = wasm.plainPage()
        pages.addData(page(), wasm.pageValues.value, wasm.pageHasDeltas.value ? PageEncoding.delta : PageEncoding.plain)
      }
    }
    const [nulls, failures, firstFailure] = [wasm.nulls.value, wasm.failures.value, wasm.failedRows.value >> 2]
    const failedRows = [...kernel.words.subarray(firstFailure, firstFailure + Math.min(failures, failedRowsWanted))]
    return {
      chunk: pages.chunk(dictionaryBytes, { nulls, distinct, ...chunkBounds(kernel, source.type) }),
      counts: {
        nulls,
        nullTokens: wasm.nullTokens.value,
        valuesWithNul: wasm.valuesWithNul.value,
        failures,
        failedRows,
      },
    }
  })
}

/** A chunk of nulls, which is the same for every type. */
export function nullChunk(rows: number): EncodedChunk {
  const run: number[] = []
  let header = rows * 2
  for (; header >= 0x80; header = Math.floor(header / 0x80)) run.push((header % 0x80) | 0x80)
  run.push(header, 0)
  const pages = new PageList()
  pages.addData(Buffer.from([run.length, 0, 0, 0, ...run]), rows, PageEncoding.plain)
  return pages.chunk(0, { nulls: rows, exact: false })
}

/** Joins chunks in memory of their own, which can be handed to another thread. */
export function rowGroupOf(rows: number, chunks: readonly EncodedChunk[]): EncodedRowGroup {
  const bytes = Buffer.allocUnsafeSlow(chunks.reduce((sum, chunk) => sum + chunk.meta.bytes, 0))
  let at = 0
  for (const piece of chunks.flatMap((chunk) => chunk.pieces)) {
    bytes.set(piece, at)
    at += piece.length
  }
  return { rows, bytes, chunks: chunks.map((chunk) => chunk.meta) }
}
