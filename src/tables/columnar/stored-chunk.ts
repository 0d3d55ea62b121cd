import { msg } from '../../platform/index.js'
import type { ChunkMeta, ChunkStatistics } from './parquet-types.js'
import { ThriftReader, unsound, Wire } from './thrift.js'

export interface StoredRowGroup {
  readonly rows: number
  /** One for each leaf column. */
  readonly chunks: readonly StoredChunk[]
}

/** A column chunk as a footer describes it. Its statistics are decoded only when asked for. */
export class StoredChunk implements ChunkMeta {
  /** Where its first page starts in the file. */
  readonly offset: number = 0
  readonly codec: number = 0
  readonly encodings: number = 0
  readonly bytes: number = 0
  readonly uncompressedBytes: number = 0
  readonly dictionaryBytes: number = 0
  readonly #footer: Buffer
  readonly #statisticsAt: number = 0

  /** Reads a `ColumnMetaData`. */
  constructor(reader: ThriftReader) {
    this.#footer = reader.bytes
    let dataOffset = 0
    for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
      if (id === 2) for (let left = reader.list(); left > 0; left--) this.encodings |= 1 << reader.integer()
      else if (id === 4) this.codec = reader.integer()
      else if (id === 6) this.uncompressedBytes = reader.integer()
      else if (id === 7) this.bytes = reader.integer()
      else if (id === 9) dataOffset = reader.integer()
      else if (id === 11) this.offset = reader.integer()
      else {
        if (id === 12 && reader.wire === Wire.struct) this.#statisticsAt = reader.offset
        reader.skip(reader.wire)
      }
    }
    this.offset ||= dataOffset
    this.dictionaryBytes = dataOffset - this.offset
  }

  get statistics(): ChunkStatistics {
    const found: { -readonly [Key in keyof ChunkStatistics]: ChunkStatistics[Key] } = { exact: false }
    if (this.#statisticsAt === 0) return found
    const reader = new ThriftReader(this.#footer, this.#statisticsAt)
    let exactBounds = 0
    for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
      const { wire } = reader
      if ((id === 3 || id === 4) && wire === Wire.i64) found[id === 3 ? 'nulls' : 'distinct'] = reader.integer()
      else if ((id === 5 || id === 6) && wire === Wire.binary) found[id === 5 ? 'max' : 'min'] = reader.text('latin1')
      else if ((id === 7 || id === 8) && wire === Wire.true) exactBounds++
      else reader.skip(wire)
    }
    found.exact = exactBounds === 2
    return found
  }
}

function readChunk(reader: ThriftReader): StoredChunk {
  let chunk: StoredChunk | undefined
  for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
    if (id === 3) chunk = new StoredChunk(reader)
    else reader.skip(reader.wire)
  }
  if (!chunk) throw unsound(msg('parquet.encrypted-column'))
  return chunk
}

export function readRowGroup(reader: ThriftReader): StoredRowGroup {
  const chunks: StoredChunk[] = []
  let rows = 0
  for (let id = reader.nextField(0); id !== 0; id = reader.nextField(id)) {
    if (id === 1) for (let left = reader.list(); left > 0; left--) chunks.push(readChunk(reader))
    else if (id === 3) rows = reader.integer()
    else reader.skip(reader.wire)
  }
  return { rows, chunks }
}
