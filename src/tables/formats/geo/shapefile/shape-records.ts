// Finds the records of a .shp file. Editors leave gaps and move records to the end, so the .shx leads where there is one.

import { DAMAGED_FILE_HINT, errorOf, LagoaError, type Message, msg } from '../../../../platform/index.js'
import type { Source } from '../../containers/source.js'
import { MAX_GEOMETRY_BYTES } from '../feature-table.js'

export const SHP_HEADER_BYTES = 100
const FILE_CODE = 9994
const ENTRY_BYTES = 8
const WINDOW_BYTES = 256 << 10

function damaged(message: Message, code: 'truncated-source' | 'corrupt-source'): LagoaError {
  return new LagoaError(message, { code, hint: DAMAGED_FILE_HINT })
}

/** Returns the length that the header declares. */
export function checkHeader(source: Source, label: string): number {
  const head = source.slice(0, SHP_HEADER_BYTES)
  if (head.length >= 4 && head.readInt32BE(0) !== FILE_CODE)
    throw damaged(msg('shapefile.no-header', { file: label }), 'corrupt-source')
  if (head.length < SHP_HEADER_BYTES) throw damaged(msg('shapefile.cut-header', { file: label }), 'truncated-source')
  return 2 * head.readUInt32BE(24)
}

/** Serves small reads from one larger one. */
function windowed(source: Source, label: string): (start: number, length: number) => Buffer {
  let window: Buffer = Buffer.alloc(0)
  let from = 0
  return (start, length) => {
    if (start + length > source.size)
      throw damaged(
        msg('shapefile.cut-record', { file: label, size: source.size, end: start + length }),
        'truncated-source',
      )
    if (start < from || start + length > from + window.length) {
      // A jump is to a moved record, and the next read returns from it.
      const isJump = start < from || start > from + window.length + WINDOW_BYTES
      window = source.slice(start, isJump ? length : Math.max(length, WINDOW_BYTES))
      from = start
    }
    return window.subarray(start - from, start - from + length)
  }
}

export function* shapeRecords(shp: Source, shx: Source | undefined, label: string): Generator<Buffer, void> {
  const declared = checkHeader(shp, label)
  if (shp.size < declared)
    throw damaged(msg('shapefile.cut', { file: label, size: shp.size, declared }), 'truncated-source')
  const read = windowed(shp, label)
  let end = SHP_HEADER_BYTES
  let count = 0
  const recordAt = (start: number): Buffer => {
    const length = 2 * read(start, ENTRY_BYTES).readUInt32BE(4)
    count++
    if (length > 2 * MAX_GEOMETRY_BYTES && start + length <= shp.size) {
      throw errorOf('limit-exceeded', 'shapefile.shape-too-large', {
        file: label,
        shape: count,
        limit: (2 * MAX_GEOMETRY_BYTES) >> 20,
      })
    }
    end = Math.max(end, start + ENTRY_BYTES + length)
    return read(start + ENTRY_BYTES, length)
  }
  const isNext = (): boolean => end + ENTRY_BYTES <= shp.size && read(end, 4).readUInt32BE(0) === count + 1

  if (shx) {
    const indexLabel = `${label} (.shx)`
    const indexEnd = checkHeader(shx, indexLabel)
    const readIndex = windowed(shx, indexLabel)
    for (let at = SHP_HEADER_BYTES; at < indexEnd; at += ENTRY_BYTES) {
      const entry = readIndex(at, ENTRY_BYTES)
      const [start, length] = [2 * entry.readUInt32BE(0), 2 * entry.readUInt32BE(4)]
      const fits = start >= SHP_HEADER_BYTES && start + ENTRY_BYTES <= shp.size
      // Some writers count the record's header in the index.
      if (!fits || ![0, ENTRY_BYTES].includes(length - 2 * read(start, ENTRY_BYTES).readUInt32BE(4)))
        throw damaged(msg('shapefile.not-as-indexed', { file: label, shape: count + 1 }), 'corrupt-source')
      yield recordAt(start)
    }
  } else {
    const base = end < declared && read(end, 4).readUInt32BE(0) === 0 ? 0 : 1
    while (end < declared) {
      if (read(end, 4).readUInt32BE(0) !== count + base)
        throw damaged(msg('shapefile.out-of-place', { file: label, shape: count + 1 }), 'corrupt-source')
      yield recordAt(end)
    }
  }
  // A header or an index that is out of date must not hide the last shapes.
  while (isNext()) yield recordAt(end)
}
