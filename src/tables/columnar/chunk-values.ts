// Reads back the values of a column chunk that Lagoa wrote: text, integers, and the days of dates and timestamps.

import { crc32 } from 'node:zlib'
import { msg } from '../../platform/index.js'
import { physicalLayout } from './parquet-schema.js'
import { type ChunkStatistics, PageEncoding, PageType } from './parquet-types.js'
import { ThriftReader, unsound } from './thrift.js'
import type { ColumnType } from './types.js'
import { decompressFrame } from './zstd.js'

export interface Chunk {
  readonly type: ColumnType
  readonly rows: number
  readonly statistics: ChunkStatistics
  pages(): Uint8Array
}

type Value = string | number

const DAY_MS = 86_400_000
const LENGTH_BYTES = 4

export const isCountable = (type: ColumnType): boolean => /^(text|int\d+|date|timestamp(tz)?)$/.test(type)

const bufferOf = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length)

const integerAt = (bytes: Buffer, at: number, width: number): number =>
  width === 4 ? bytes.readInt32LE(at) : bytes.readInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at)

/** A timestamp's day, so that few values are distinct. */
const coarse = (value: Value, type: ColumnType): Value =>
  type.startsWith('timestamp') ? Math.floor((value as number) / (1000 * DAY_MS)) : value

const spell = (value: Value, type: ColumnType): string =>
  type === 'text' || type.startsWith('int')
    ? String(value)
    : (new Date((value as number) * DAY_MS).toJSON() ?? '').slice(0, 10)

/** Its least and greatest values, with a byte in each character of text. */
export function boundsIn({ type, statistics: { min, max } }: Chunk): [string, string] | undefined {
  if (min === undefined || max === undefined) return undefined
  if (type === 'text') return [min, max]
  const read = (bound: string): string =>
    spell(coarse(integerAt(Buffer.from(bound, 'latin1'), 0, bound.length), type), type)
  return [read(min), read(max)]
}

function plainValues(bytes: Buffer, width: number): Value[] {
  const values: Value[] = []
  for (let at = 0; at < bytes.length; ) {
    const end = at + (width || LENGTH_BYTES + bytes.readUInt32LE(at))
    values.push(width ? integerAt(bytes, at, width) : bytes.toString('latin1', at + LENGTH_BYTES, end))
    at = end
  }
  return values
}

/** Takes `count` numbers of `bits` each, packed from the lowest bit. */
function unpack(reader: ThriftReader, count: number, bits: number, take: (value: number) => void): void {
  const { bytes } = reader
  const range = 2 ** bits
  for (let left = count, pending = 0, scale = 1; left > 0; left--) {
    for (; scale < range; scale *= 256) pending += (bytes[reader.offset++] ?? 0) * scale
    const rest = Math.floor(pending / range)
    take(pending - rest * range)
    pending = rest
    scale /= range
  }
}

/** How often each entry of the dictionary is used. */
function countCodes(bytes: Buffer, present: number, entries: number): Uint32Array {
  const counts = new Uint32Array(entries)
  const [reader, bits] = [new ThriftReader(bytes, 1), bytes[0] ?? 0]
  const add = (code: number, times = 1): void => {
    counts[code] = (counts[code] ?? 0) + times
  }
  for (let left = present; left > 0; ) {
    const header = reader.unsigned()
    const isPacked = header % 2 === 1
    const length = Math.min(left, (header >>> 1) * (isPacked ? 8 : 1))
    if (isPacked) unpack(reader, length, bits, add)
    else unpack(reader, 1, 8 * Math.ceil(bits / 8), (code) => add(code, length))
    left -= length
  }
  return counts
}

function deltaValues(bytes: Buffer): number[] {
  const reader = new ThriftReader(bytes)
  const [block, miniblocks, count] = [reader.unsigned(), reader.unsigned(), reader.unsigned()]
  const values = [reader.integer()]
  while (values.length < count) {
    const least = reader.integer()
    const widths = bytes.subarray(reader.offset, reader.offset + miniblocks)
    reader.offset += miniblocks
    for (const bits of widths) {
      const length = Math.min(block / miniblocks, count - values.length)
      unpack(reader, length, bits, (delta) => values.push((values.at(-1) as number) + least + delta))
    }
  }
  return values
}

/** The rows that have each value. Nulls are left out. */
export function countValues({ type, rows, statistics, pages }: Chunk): Map<string, number> {
  const { width } = physicalLayout(type)
  const counts = new Map<Value, number>()
  const add = (value: Value, times: number): void => {
    const key = coarse(value, type)
    if (times > 0) counts.set(key, (counts.get(key) ?? 0) + times)
  }
  const reader = new ThriftReader(bufferOf(pages()))
  let dictionary: Value[] = []
  while (reader.offset < reader.bytes.length) {
    const { field_1: kind, field_2: plainBytes, field_3: storedBytes, field_4: crc, field_5: data } = reader.struct()
    const stored = reader.bytes.subarray(reader.offset, reader.offset + storedBytes)
    reader.offset += storedBytes
    if (crc32(stored) !== crc >>> 0) throw unsound(msg('parquet.page-crc'))
    const page = bufferOf(decompressFrame(stored, plainBytes))
    if (kind === PageType.dictionary) {
      dictionary = plainValues(page, width)
      continue
    }
    // The values follow the levels, which only say where the nulls are.
    const body = page.subarray(LENGTH_BYTES + page.readUInt32LE(0))
    if (data.field_2 === PageEncoding.dictionary) {
      // A chunk with a dictionary has one page of codes.
      const used = countCodes(body, rows - (statistics.nulls ?? 0), dictionary.length)
      for (const [code, value] of dictionary.entries()) add(value, used[code] ?? 0)
    } else {
      for (const value of data.field_2 === PageEncoding.delta ? deltaValues(body) : plainValues(body, width))
        add(value, 1)
    }
  }
  return new Map(Array.from(counts, ([value, times]) => [spell(value, type), times]))
}
