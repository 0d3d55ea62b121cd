import { createRequire } from 'node:module'
import type { Encoder } from '@toondepauw/node-zstd'

export const ZSTD_LEVEL = 3

// A call into zstd costs about 25 µs, and on a page this short it saves next to nothing.
const SHORTEST_COMPRESSED = 128
const MAGIC = 0xfd2fb528
const SINGLE_SEGMENT = 0x20

let encoder: Encoder | undefined

/** A zstd frame of one block that holds the bytes as they are. */
function storedFrame(page: Buffer): Buffer {
  const frame = Buffer.allocUnsafe(9 + page.length)
  frame.writeUInt32LE(MAGIC)
  frame[4] = SINGLE_SEGMENT
  frame[5] = page.length
  frame.writeUIntLE((page.length << 3) | 1, 6, 3)
  frame.set(page, 9)
  return frame
}

export function compressPage(page: Buffer): Buffer {
  if (page.length < SHORTEST_COMPRESSED) return storedFrame(page)
  encoder ??= new (createRequire(import.meta.url)('@toondepauw/node-zstd').Encoder)(ZSTD_LEVEL) as Encoder
  return encoder.encodeSync(page)
}
