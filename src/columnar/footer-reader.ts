import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js'
import { LagoaError, messageOf } from '../platform/errors.js'
import { type StoredColumn, storedColumns } from './parquet-schema.js'
import type { ChunkMeta, ChunkStatistics, Thrift } from './parquet-types.js'

export interface StoredChunk extends ChunkMeta {
  /** Where its first page starts in the file. */
  readonly offset: number
}

export interface StoredRowGroup {
  readonly rows: number
  /** One for each leaf column. */
  readonly chunks: readonly StoredChunk[]
}

export interface Footer {
  readonly fileBytes: number
  /** Where the pages end and the footer starts. */
  readonly dataEnd: number
  readonly rows: number
  readonly keyValues: ReadonlyMap<string, string>
  /** Top-level columns. */
  readonly columns: readonly StoredColumn[]
  rowGroups(): StoredRowGroup[]
}

const MAGIC = 0x31524150
const TAIL_BYTES = 32 * 1024
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true })

function readFooterBytes(path: string): { bytes: Buffer; fileBytes: number } {
  const fd = openSync(path, 'r')
  try {
    const fileBytes = fstatSync(fd).size
    const readTail = (length: number): Buffer => {
      const tail = Buffer.allocUnsafe(length)
      return tail.subarray(0, readSync(fd, tail, 0, length, fileBytes - length))
    }
    let tail = readTail(Math.min(fileBytes, TAIL_BYTES))
    if (tail.length < 12 || tail.readUInt32LE(tail.length - 4) !== MAGIC) throw new Error('it does not end in PAR1')
    const length = tail.readUInt32LE(tail.length - 8)
    if (length + 12 > fileBytes) throw new Error('its footer is longer than the file')
    if (length + 8 > tail.length) tail = readTail(length + 8)
    return { bytes: tail.subarray(tail.length - 8 - length, tail.length - 8), fileBytes }
  } finally {
    closeSync(fd)
  }
}

function statistics(stored: Thrift | undefined): ChunkStatistics {
  return {
    nulls: stored?.field_3 === undefined ? undefined : Number(stored.field_3),
    distinct: stored?.field_4 === undefined ? undefined : Number(stored.field_4),
    max: stored?.field_5,
    min: stored?.field_6,
    exact: stored?.field_7 === true && stored.field_8 === true,
  }
}

function storedChunk({ field_3: meta }: Thrift): StoredChunk {
  const dataOffset = Number(meta.field_9)
  const offset = Number(meta.field_11 || dataOffset)
  return {
    offset,
    codec: meta.field_4,
    encodings: meta.field_2,
    bytes: Number(meta.field_7),
    uncompressedBytes: Number(meta.field_6),
    dictionaryBytes: dataOffset - offset,
    statistics: statistics(meta.field_12),
  }
}

/** Reads only the end of the file. Synchronous, because a lake has thousands of small footers. */
export function readFooter(path: string): Footer {
  try {
    const { bytes, fileBytes } = readFooterBytes(path)
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const file: Thrift = deserializeTCompactProtocol({ view, offset: 0 })
    const pairs: Thrift[] = file.field_5 ?? []
    return {
      fileBytes,
      dataEnd: fileBytes - 8 - bytes.length,
      rows: Number(file.field_3),
      keyValues: new Map(pairs.map((pair) => [utf8.decode(pair.field_1), utf8.decode(pair.field_2)])),
      columns: storedColumns(file.field_2),
      rowGroups: () =>
        file.field_4.map((group: Thrift) => ({ rows: Number(group.field_3), chunks: group.field_1.map(storedChunk) })),
    }
  } catch (cause) {
    throw new LagoaError(`${path} cannot be read as Parquet: ${messageOf(cause)}`, { code: 'invalid-lake', cause })
  }
}
