// The rows that another writer has deleted from a data file without rewriting it.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { errorOf, requirePackage, tryOr } from '../../platform/index.js'
import type { DeletionVector } from './log/actions.js'
import { dataPath } from './paths.js'

const Z85 = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#'
const MAGIC = 1_681_511_377
const UUID_CHARACTERS = 20

function fromZ85(text: string): Buffer {
  const words = text.match(/.{5}/g) ?? []
  const bytes = Buffer.alloc(4 * words.length)
  for (const [at, word] of words.entries())
    bytes.writeUInt32BE(
      [...word].reduce((sum, digit) => 85 * sum + Z85.indexOf(digit), 0),
      4 * at,
    )
  return bytes
}

export function vectorFile(dir: string, { storageType, pathOrInlineDv: text }: DeletionVector): string {
  if (storageType === 'p') return dataPath(dir, { path: text })
  const uuid = fromZ85(text.slice(-UUID_CHARACTERS))
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  return join(dir, text.slice(0, -UUID_CHARACTERS), `deletion_vector_${uuid}.bin`)
}

/** In a file, each vector lies between its size and its checksum. */
function storedBytes(dir: string, vector: DeletionVector, files: Map<string, Buffer>): Buffer | undefined {
  if (vector.storageType === 'i') return fromZ85(vector.pathOrInlineDv).subarray(0, vector.sizeInBytes)
  const path = vectorFile(dir, vector)
  const file = files.get(path) ?? readFileSync(path)
  files.set(path, file)
  const start = (vector.offset ?? 1) + 4
  const bytes = file.subarray(start, start + vector.sizeInBytes)
  return crc32(bytes) === file.readUInt32BE(start + vector.sizeInBytes) ? bytes : undefined
}

/** Positions in the data file, from 0. `files` keeps what was read, since many vectors share a file. */
export function deletedRows(dir: string, vector: DeletionVector, files = new Map<string, Buffer>()): Uint32Array {
  if (vector.cardinality === 0) return new Uint32Array()
  const { RoaringBitmap32 }: typeof import('roaring-wasm') = requirePackage('roaring-wasm')
  const rows = tryOr(undefined, () => {
    const bytes = storedBytes(dir, vector, files)
    // A second bitmap, or a key other than 0, would be of rows past 2^32, which no Parquet has.
    if (bytes?.readUInt32LE(0) !== MAGIC || bytes.readBigUInt64LE(4) !== 1n || bytes.readUInt32LE(12) !== 0) return
    const bitmap = RoaringBitmap32.deserialize(bytes.subarray(16), 'portable')
    const positions = bitmap.toUint32Array()
    bitmap.dispose()
    return positions
  })
  if (rows?.length === vector.cardinality) return rows
  const path = vector.storageType === 'i' ? dir : tryOr(dir, () => vectorFile(dir, vector))
  throw errorOf('invalid-lake', 'delta.deletions-unreadable', { path })
}
