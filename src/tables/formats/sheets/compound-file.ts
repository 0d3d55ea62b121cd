// The container of an xls, and of an encrypted xlsx: a small FAT file system. Every chain is checked, since it has no CRC.

import { DAMAGED_FILE_HINT, errorOf, type LagoaError, msg } from '../../../platform/index.js'
import { damaged } from './workbook.js'

const HEADER_BYTES = 512
const LAST_SECTOR = 0xfffffffa
const ENTRY_BYTES = 128
const MINI_SECTOR_BYTES = 64
const STREAM = 2

const wordsOf = (bytes: Buffer): number[] =>
  Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readUInt32LE(4 * at))

/** The streams at the top level, by their names in lower case. */
export function compoundStreams(file: Buffer, label: string): Map<string, () => Buffer> {
  const cutShort = (): LagoaError =>
    errorOf('truncated-source', 'sheet.cut-sectors', { file: label }, DAMAGED_FILE_HINT)
  if (file.length < HEADER_BYTES) throw cutShort()
  const shift = file.readUInt16LE(30)
  if (shift !== 9 && shift !== 12) throw damaged(label, msg('sheet.damaged-header'))
  const sectorBytes = 1 << shift
  const sector = (number: number): Buffer => {
    if ((number + 1) * sectorBytes >= file.length) throw cutShort()
    return file.subarray((number + 1) * sectorBytes, (number + 2) * sectorBytes)
  }

  const tableSectors = wordsOf(file.subarray(76, HEADER_BYTES))
  for (let next = file.readUInt32LE(68); next <= LAST_SECTOR; next = tableSectors.pop() as number) {
    tableSectors.push(...wordsOf(sector(next)))
    if (tableSectors.length > file.length / sectorBytes + sectorBytes) throw damaged(label, msg('sheet.sector-loop'))
  }
  const tableCount = Math.min(file.readUInt32LE(44), Math.ceil(file.length / sectorBytes ** 2) * 4 + 1)
  const table = tableSectors
    .filter((number) => number <= LAST_SECTOR)
    .slice(0, tableCount)
    .flatMap((number) => wordsOf(sector(number)))

  function chain(first: number, size?: number, links = table, piece = sector): Buffer {
    const pieces: Buffer[] = []
    const seen = new Set<number>()
    for (let at = first; at <= LAST_SECTOR; at = links[at] ?? Number.NaN) {
      if (seen.has(at)) throw damaged(label, msg('sheet.sector-loop'))
      seen.add(at)
      pieces.push(piece(at))
    }
    const bytes = Buffer.concat(pieces)
    if (bytes.length < (size ?? 0)) throw cutShort()
    return bytes.subarray(0, size)
  }

  const directory = chain(file.readUInt32LE(48))
  if (directory.length < ENTRY_BYTES) throw cutShort()
  function contents(entry: Buffer): Buffer {
    const [first, size] = [entry.readUInt32LE(116), entry.readUInt32LE(120)]
    if (size >= file.readUInt32LE(56)) return chain(first, size)
    const small = chain(directory.readUInt32LE(116))
    return chain(first, size, wordsOf(chain(file.readUInt32LE(60))), (number) =>
      small.subarray(number * MINI_SECTOR_BYTES, (number + 1) * MINI_SECTOR_BYTES),
    )
  }

  const streams = new Map<string, () => Buffer>()
  // A set grows while it is walked: the root's child, then the siblings of each entry. Embedded workbooks lie deeper.
  const siblings = new Set([directory.readUInt32LE(76)])
  for (const number of siblings) {
    const entry = directory.subarray(number * ENTRY_BYTES, (number + 1) * ENTRY_BYTES)
    if (entry.length < ENTRY_BYTES) continue
    siblings.add(entry.readUInt32LE(68)).add(entry.readUInt32LE(72))
    const [name = ''] = entry.toString('utf16le', 0, 64).split('\0')
    if (entry[66] === STREAM) streams.set(name.toLowerCase(), () => contents(entry))
  }
  return streams
}
