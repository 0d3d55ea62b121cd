// Runs 7-Zip's WebAssembly build, whose file system holds nothing but the archive. Its output is streamed, not stored.

import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { parentPort } from 'node:worker_threads'
import { type Failure, loadPackage, requirePackage, toFailure } from '../../../../platform/index.js'

const CHUNK_BYTES = 1024 * 1024
const CHUNKS_AHEAD = 8
const FATAL_STATUS = 2

export interface WasmJob {
  readonly args: string[]
  readonly archive: string
  readonly mountedPath: string
  /** Counts the chunks that were posted and not yet taken. */
  readonly unread: Int32Array
}

export type WasmReport =
  | { readonly kind: 'output'; readonly bytes: ArrayBuffer; readonly length: number; readonly share: number }
  | { readonly kind: 'message'; readonly text: string }
  | { readonly kind: 'exit'; readonly status: number }
  | { readonly kind: 'failure'; readonly failure: Failure }

type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number, position: number) => number

interface Operations {
  stream_ops: { read?: Transfer; write?: Transfer }
}

/** The parts of Emscripten's runtime that are used here, most of which the package's own types leave out. */
interface SevenZip {
  readonly FS: {
    create(path: string): Operations & { usedBytes: number }
    getStream(fd: number): Operations
  }
  callMain(args: string[]): number
}

function post(report: WasmReport): void {
  parentPort?.postMessage(report, report.kind === 'output' ? [report.bytes] : [])
}

/** Gathers writes into chunks, and holds 7-Zip back while the reader is behind. */
class Output {
  /** How much of the archive has been read. */
  share = 0
  private chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES)
  private length = 0

  constructor(private readonly unread: Int32Array) {}

  write(bytes: Buffer): void {
    for (let at = 0; at < bytes.length; ) {
      const copied = bytes.copy(this.chunk, this.length, at)
      at += copied
      this.length += copied
      if (this.length === CHUNK_BYTES) this.flush()
    }
  }

  flush(): void {
    if (this.length === 0) return
    Atomics.add(this.unread, 0, 1)
    post({ kind: 'output', bytes: this.chunk.buffer, length: this.length, share: this.share })
    this.chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES)
    this.length = 0
    while (Atomics.load(this.unread, 0) >= CHUNKS_AHEAD) Atomics.wait(this.unread, 0, CHUNKS_AHEAD)
  }
}

function redirect(stream: Operations, write: (bytes: Buffer) => void): void {
  stream.stream_ops = {
    write(_stream, heap, offset, length) {
      write(Buffer.from(heap.buffer, offset, length))
      return length
    },
  }
}

async function run({ args, archive, mountedPath, unread }: WasmJob): Promise<number> {
  const sevenZip = await loadPackage<SevenZip>('7z-wasm', async () => requirePackage('7z-wasm')())
  const output = new Output(unread)
  redirect(sevenZip.FS.getStream(1), (bytes) => output.write(bytes))
  redirect(sevenZip.FS.getStream(2), (bytes) => post({ kind: 'message', text: bytes.toString() }))
  const fd = openSync(archive, 'r')
  try {
    const file = sevenZip.FS.create(mountedPath)
    file.usedBytes = fstatSync(fd).size
    let totalRead = 0
    const read: Transfer = (_stream, heap, offset, length, position) => {
      const bytesRead = readSync(fd, heap, offset, length, position)
      totalRead += bytesRead
      output.share = Math.min(1, totalRead / file.usedBytes)
      return bytesRead
    }
    file.stream_ops = { ...file.stream_ops, read }
    return sevenZip.callMain(args)
  } catch (error) {
    // This build cannot catch C++ exceptions, which 7-Zip throws on damaged headers. They arrive as addresses.
    if (typeof error === 'number') return FATAL_STATUS
    throw error
  } finally {
    output.flush()
    closeSync(fd)
  }
}

parentPort?.on('message', (job: WasmJob) => {
  run(job).then(
    (status) => post({ kind: 'exit', status }),
    (error) => post({ kind: 'failure', failure: toFailure(error) }),
  )
})
