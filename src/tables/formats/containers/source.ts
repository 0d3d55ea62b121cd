import { closeSync, fstatSync, openSync, read, readSync } from 'node:fs'
import { promisify } from 'node:util'
import { borrowChunk, CHUNK_BYTES, checkStop, msg, returnChunk } from '../../../platform/index.js'
import { type Chunks, type Context, truncated, unsupported } from './entry.js'

const readAsync = promisify(read)

/** Up to here one blocking read costs less than a trip through the thread pool. */
const SMALL_READ_BYTES = 64 * 1024

/** Bytes with random access: a file, or a small nested container in memory. */
export interface Source {
  readonly size: number
  /** Undefined in memory. */
  readonly path?: string
  /** Blocks, so it is for headers and small members. It is shorter than asked at the end of the source. */
  slice(start: number, length: number): Buffer
  /** With `reusing`, a chunk is overwritten once the next is asked for, which spares the garbage collector. */
  range(start: number, end: number, reusing?: boolean): Chunks
  close(): void
}

export function memorySource(bytes: Buffer): Source {
  return {
    size: bytes.length,
    slice: (start, length) => bytes.subarray(start, start + length),
    async *range(start, end) {
      for (let at = start; at < end; at += CHUNK_BYTES) yield bytes.subarray(at, Math.min(end, at + CHUNK_BYTES))
    },
    close() {},
  }
}

export function fileSource(path: string, context: Context): Source {
  const fd = openSync(path, 'r')
  const stats = fstatSync(fd)
  const { size } = stats
  if (!stats.isFile()) {
    closeSync(fd)
    throw unsupported(context, msg('unpack.not-a-file'))
  }

  function progressed(bytesRead: number): number {
    if (bytesRead === 0) throw truncated(context, msg('unpack.shrank'))
    return bytesRead
  }

  function slice(start: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - start)))
    for (let at = 0; at < bytes.length; ) at += progressed(readSync(fd, bytes, at, bytes.length - at, start + at))
    return bytes
  }

  async function* range(start: number, end: number, reusing = false): Chunks {
    if (start >= end) return
    const buffers: Buffer[] = []
    const fetch = async (from: number): Promise<Buffer> => {
      const length = Math.min(CHUNK_BYTES, end - from)
      const bytes = reusing ? (buffers.length > 1 && buffers.shift()) || borrowChunk() : Buffer.allocUnsafe(length)
      if (reusing) buffers.push(bytes)
      const { bytesRead } = await readAsync(fd, bytes, 0, length, from)
      return bytes.subarray(0, progressed(bytesRead))
    }
    const first = slice(start, Math.min(SMALL_READ_BYTES, end - start))
    yield first
    let at = start + first.length
    let ahead = at < end ? fetch(at) : undefined
    let settled: Promise<unknown> | undefined
    try {
      while (ahead) {
        checkStop()
        const chunk = await ahead
        at += chunk.length
        ahead = at < end ? fetch(at) : undefined
        settled = ahead?.catch(() => undefined)
        yield chunk
      }
    } finally {
      // The descriptor must outlive the read that is in flight.
      await settled
      for (const buffer of buffers) returnChunk(buffer)
    }
  }

  return { size, path, slice, range, close: () => closeSync(fd) }
}

/** Tells how many bytes have passed after each chunk. */
export async function* counted(chunks: Chunks, report: (bytes: number) => void): Chunks {
  let bytes = 0
  for await (const chunk of chunks) {
    bytes += chunk.length
    report(bytes)
    yield chunk
  }
}
