import { createHash } from 'node:crypto'

/** Neighbouring seeds give unrelated numbers. */
export function randomFrom(seed) {
  let state = createHash('md5').update(String(seed)).digest().readUInt32LE() || 1
  return {
    below(limit) {
      state ^= state << 13
      state ^= state >>> 17
      state ^= state << 5
      return Math.floor(((state >>> 0) / 2 ** 32) * limit)
    },
  }
}
