import { closeSync, openSync, readSync, statSync } from 'node:fs'

const CHUNK_BYTES = 1 << 20

function withOpen<Result>(path: string, work: (fd: number) => Result): Result {
  const fd = openSync(path, 'r')
  try {
    return work(fd)
  } finally {
    closeSync(fd)
  }
}

/** Whether both are files with the same content. It stops at the first difference. */
export function haveSameBytes(one: string, other: string): boolean {
  const [first, second] = [statSync(one, { throwIfNoEntry: false }), statSync(other, { throwIfNoEntry: false })]
  if (!first?.isFile() || !second?.isFile() || first.size !== second.size) return false
  const chunkAt = (fd: number, at: number): Buffer => {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, first.size - at))
    return chunk.subarray(0, readSync(fd, chunk, 0, chunk.length, at))
  }
  return withOpen(one, (left) =>
    withOpen(other, (right) => {
      for (let at = 0; at < first.size; ) {
        const chunk = chunkAt(left, at)
        if (chunk.length === 0 || !chunk.equals(chunkAt(right, at))) return false
        at += chunk.length
      }
      return true
    }),
  )
}
