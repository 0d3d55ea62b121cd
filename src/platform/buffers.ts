// Large buffers that wait for the garbage collector cost fresh pages, and a full collection for every 64 MB of them.
import { MessageChannel, type MessagePort } from 'node:worker_threads'

export const CHUNK_BYTES = 1 << 20
const MOST_SPARE_CHUNKS = 8
/** A smaller one may be part of Node's own pool. */
const LEAST_FREED_BYTES = 128 << 10

const spareChunks: Buffer[] = []
let closedPort: MessagePort | undefined

/** Room to read a piece of a file into. */
export const borrowChunk = (): Buffer => spareChunks.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES)

export function returnChunk(chunk: Buffer): void {
  if (spareChunks.length < MOST_SPARE_CHUNKS) spareChunks.push(chunk)
}

/** Gives a large buffer's memory back at once, and leaves every view of it empty. No read or write may be in flight. */
export function free(buffer: ArrayBuffer): void {
  if (buffer.byteLength < LEAST_FREED_BYTES) return
  // Node 20 lacks `ArrayBuffer.transfer`, but what is sent through a closed port is dropped.
  if (!closedPort) {
    closedPort = new MessageChannel().port1
    closedPort.close()
  }
  closedPort.postMessage(undefined, [buffer])
}
