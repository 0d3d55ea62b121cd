import { on } from 'node:events'
import { createGunzip, createInflateRaw, type Gunzip, type InflateRaw } from 'node:zlib'
import { messageOf, msg } from '../../../platform/index.js'
import { type Chunks, type Context, corrupt, ENDS_EARLY, STRAY_BYTES, truncated } from './entry.js'

const CHUNKS_AHEAD = 4

/** Each chunk is one trip through the thread pool, during which the caller works on the chunk before. */
export function inflateChunkBytes(context: Context): number {
  return context.headsOnly ? 64 * 1024 : 1024 * 1024
}

export function inflateRaw(input: Chunks, context: Context): Chunks {
  return inflate(input, createInflateRaw, context)
}

/** Reads every member of a gzip file. Only zeros may follow the last: anything else could be a damaged member. */
export function gunzip(input: Chunks, context: Context): Chunks {
  return inflate(input, createGunzip, context)
}

export function explainZlibError(error: unknown, context: Context): unknown {
  const code = error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined
  if (code === 'Z_BUF_ERROR') return truncated(context, ENDS_EARLY)
  if (!code?.startsWith('Z_')) return error
  const reason = messageOf(error)
  if (reason === 'incorrect header check') return corrupt(context, STRAY_BYTES)
  if (reason === 'incorrect data check') return corrupt(context, msg('unpack.wrong-crc'))
  return corrupt(context, msg('unpack.zlib-refuses', { reason }))
}

async function* inflate(input: Chunks, create: typeof createGunzip, context: Context): Chunks {
  const zlib = create({ chunkSize: inflateChunkBytes(context) })
  const ahead = { close: ['end'], highWaterMark: CHUNKS_AHEAD, lowWaterMark: CHUNKS_AHEAD }
  const output = on(zlib, 'data', ahead)
  const feeding = feed(input, zlib, context)
  // An error may come after the loop below has stopped listening; `await feeding` reports it then.
  zlib.on('error', () => undefined)
  const fed = feeding.catch((error) => zlib.destroy(error))
  try {
    for await (const [chunk] of output) yield chunk
    await feeding
  } catch (error) {
    throw explainZlibError(error, context)
  } finally {
    zlib.destroy()
    await fed
  }
}

async function feed(input: Chunks, zlib: Gunzip | InflateRaw, context: Context): Promise<void> {
  let offered = 0
  for await (const chunk of input) {
    if (zlib.bytesWritten === offered) await write(zlib, chunk)
    if (zlib.destroyed) return
    offered += chunk.length
    // zlib stops without a word at the end of the stream, and in a gzip file at the first zero after a member.
    const unused = chunk.subarray(Math.max(0, chunk.length - (offered - zlib.bytesWritten)))
    if (unused.some((byte) => byte !== 0)) throw corrupt(context, STRAY_BYTES)
  }
  zlib.end()
}

/** Settles on failure too, where zlib never calls back. */
function write(zlib: Gunzip | InflateRaw, chunk: Buffer): Promise<void> {
  return new Promise((resolve) => {
    zlib.once('close', resolve)
    zlib.write(chunk, () => {
      zlib.off('close', resolve)
      resolve()
    })
  })
}
