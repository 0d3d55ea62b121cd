/** A decoded Thrift struct, whose fields are named by their ids in the Parquet specification. */
// biome-ignore lint/suspicious/noExplicitAny: the decoder has no schema, so a field can hold anything
export type Thrift = Record<`field_${number}`, any>

export const PhysicalType = { boolean: 0, int32: 1, int64: 2, float: 4, double: 5, byteArray: 6, fixed: 7 } as const
export const PageEncoding = { plain: 0, rle: 3, delta: 5, dictionary: 8 } as const
export const PageType = { data: 0, dictionary: 2 } as const
export const Codec = { none: 0, zstd: 6 } as const

export interface ChunkStatistics {
  readonly nulls?: number
  readonly distinct?: number
  /** Bounds hold a byte in each character. */
  readonly min?: string
  readonly max?: string
  /** False when long text was shortened to bounds. */
  readonly exact: boolean
}

/** What the footer says of one column in one row group, apart from where it lies. */
export interface ChunkMeta {
  readonly codec: number
  /** A bit for each. */
  readonly encodings: number
  readonly bytes: number
  readonly uncompressedBytes: number
  /** The length of the dictionary page that comes first, or 0. */
  readonly dictionaryBytes: number
  readonly statistics: ChunkStatistics
}

/** A row group ready to be appended to any file with its columns. */
export interface EncodedRowGroup {
  readonly rows: number
  /** The chunks' pages, one chunk after another. */
  readonly bytes: Uint8Array
  readonly chunks: readonly ChunkMeta[]
  /** The Bloom filter of one chunk, which follows the last chunk among the bytes. */
  readonly bloom?: { readonly chunk: number; readonly bytes: number }
}
