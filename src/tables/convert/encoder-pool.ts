import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { currentRun, distPath, free, toFailure } from '../../platform/index.js'
import type { Block, BlockSupply } from '../formats/table.js'
import { encodeBlock } from './encode-block.js'
import type { EncodePlan } from './encode-plan.js'
import type { EncodeReply, EncodeRequest } from './encoder-thread.js'

export interface PoolOptions {
  /** With 1, all the work is done on the calling thread. Default: the run's. */
  readonly threads?: number
  /** The most raw bytes in a row group. By default, as many as the memory allows, up to 8 to 24 MB by its columns, and more for thousands. */
  readonly blockBytes?: number
  readonly columns?: number
}

const MB = 1 << 20
const DEFAULT_MEMORY = 600e6
const LARGEST_BLOCK = 24 * MB
/** Each large allocation brings the next garbage collection nearer, so small files do not get one. */
const SMALL_BLOCK = MB / 4
/** So many count as one block in flight. */
export const SMALL_BLOCKS_AT_ONCE = 16
const SMALLEST_GOOD_BLOCK = 8 * MB
/** Longer chunks compress no better, and a few columns of long text convert a tenth faster in less memory. */
const ENOUGH_PER_COLUMN = 2 * MB
// Each row group repeats every column's dictionary, so thousands of columns trade threads for larger blocks.
const SMALLEST_GOOD_PER_COLUMN = 12 << 10
const LARGEST_PER_COLUMN = 24 << 10
// Measured: what the process and each thread use whatever the block, and what a thread uses for each byte of one.
const PROCESS_BYTES = 180 * MB
const THREAD_BYTES = 30 * MB
const THREAD_BYTES_PER_BLOCK_BYTE = 3
/** A thread's objects are few and short-lived, and by default their space grows to 48 MB. */
const THREAD_LIMITS = { maxYoungGenerationSizeMb: 6 }
// Starting threads, and handing a block to one, cost more than this much work.
const BYTES_WORTH_THREADS = 8 * MB
const BYTES_WORTH_HANDING_OVER = 64 << 10

const blocksInFlight = (threads: number): number => (threads > 1 ? threads + 2 : 1)
const shareOf = (size: number): number => (size === SMALL_BLOCK ? 1 / SMALL_BLOCKS_AT_ONCE : 1)

function blockBytesWithin(memoryBytes: number, threads: number): number {
  const spare = memoryBytes - PROCESS_BYTES - (threads > 1 ? threads * THREAD_BYTES : 0)
  // Beside a lone block, row groups that have been written wait for the garbage collector.
  return Math.floor(spare / (threads * THREAD_BYTES_PER_BLOCK_BYTE + Math.max(2, blocksInFlight(threads))))
}

interface Waiting extends EncodeRequest {
  readonly resolve: (reply: EncodeReply) => void
}

/** Lends memory for blocks, which bounds how far reading runs ahead, and encodes them on threads started on demand. */
export class EncoderPool implements BlockSupply {
  readonly blockBytes: number
  readonly #threads: number
  readonly #workers = new Map<Worker, Waiting | undefined>()
  readonly #queue: Waiting[] = []
  readonly #free: Record<'small' | 'large', ArrayBuffer[]> = { small: [], large: [] }
  readonly #borrowers: (() => void)[] = []
  #lent = 0
  #bytesSeen = 0

  constructor({ threads = currentRun().threads ?? availableParallelism(), blockBytes, columns = 0 }: PoolOptions = {}) {
    const { memoryBytes = DEFAULT_MEMORY } = currentRun()
    const smallest = Math.max(SMALLEST_GOOD_BLOCK, columns * SMALLEST_GOOD_PER_COLUMN)
    while (threads > 1 && blockBytesWithin(memoryBytes, threads) < smallest) threads--
    this.#threads = threads
    const affordable = Math.max(MB, blockBytesWithin(memoryBytes, threads))
    const enough = columns > 0 ? Math.max(SMALLEST_GOOD_BLOCK, columns * ENOUGH_PER_COLUMN) : LARGEST_BLOCK
    const usual = Math.max(Math.min(enough, LARGEST_BLOCK), columns * LARGEST_PER_COLUMN)
    this.blockBytes = Math.min(blockBytes ?? usual, affordable)
  }

  async take(bytes: number): Promise<Buffer<ArrayBuffer>> {
    const size = bytes < SMALL_BLOCK ? SMALL_BLOCK : Math.max(bytes, this.blockBytes)
    while (this.#lent >= blocksInFlight(this.#threads))
      await new Promise<void>((resolve) => this.#borrowers.push(resolve))
    this.#lent += shareOf(size)
    const free = this.#freeOf(size).pop()
    return free && free.byteLength >= bytes ? Buffer.from(free) : Buffer.allocUnsafeSlow(size)
  }

  #freeOf(size: number): ArrayBuffer[] {
    return size === SMALL_BLOCK ? this.#free.small : this.#free.large
  }

  giveBack({ buffer }: Uint8Array<ArrayBuffer>): void {
    this.#freeOf(buffer.byteLength).push(buffer)
    this.#lent -= shareOf(buffer.byteLength)
    for (const wake of this.#borrowers.splice(0)) wake()
  }

  /** Tells of work to come, so that threads can start while the first block is read. */
  expect(bytes: number): void {
    if (bytes < BYTES_WORTH_THREADS || this.#threads < 2) return
    while (this.#workers.size < this.#threads) this.#startWorker()
  }

  #startWorker(): void {
    const worker = new Worker(distPath('bundles/encoder-thread.cjs'), { execArgv: [], resourceLimits: THREAD_LIMITS })
    this.#workers.set(worker, undefined)
    worker.on('message', (reply: EncodeReply) => {
      this.#workers.get(worker)?.resolve(reply)
      this.#workers.set(worker, undefined)
      this.#dispatch()
    })
    worker.on('error', (error) => {
      const lost = this.#workers.get(worker)
      this.#workers.delete(worker)
      lost?.resolve({ block: { ...lost.block, bytes: new Uint8Array(0) }, failure: toFailure(error) })
      if (this.#workers.size > 0) return
      for (const waiting of this.#queue.splice(0)) waiting.resolve({ block: waiting.block, failure: toFailure(error) })
    })
  }

  #dispatch(): void {
    for (const [worker, busy] of this.#workers) {
      const waiting = busy ? undefined : this.#queue.shift()
      if (!waiting) continue
      this.#workers.set(worker, waiting)
      worker.postMessage({ plan: waiting.plan, block: waiting.block } satisfies EncodeRequest, [
        waiting.block.bytes.buffer,
      ])
    }
  }

  /** Never rejects. The block's memory moves: use the reply's block, and give that back. */
  async encode(plan: EncodePlan, block: Block): Promise<EncodeReply> {
    const isWorthHandingOver = block.bytes.length >= Math.min(BYTES_WORTH_HANDING_OVER, this.blockBytes / 2)
    if (isWorthHandingOver) {
      // A block that is not the last counts as a full one, since more will follow.
      this.#bytesSeen += block.last ? block.bytes.length : BYTES_WORTH_THREADS / 2
      this.expect(Math.max(this.#bytesSeen, block.bytes.length))
    }
    if (isWorthHandingOver && this.#workers.size > 0) {
      return new Promise((resolve) => {
        this.#queue.push({ plan, block, resolve })
        this.#dispatch()
      })
    }
    try {
      return { block, encoded: encodeBlock(plan, block) }
    } catch (error) {
      return { block, failure: toFailure(error) }
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#workers.keys()].map((worker) => worker.terminate()))
    this.#workers.clear()
    for (const buffer of this.#free.large.splice(0)) free(buffer)
  }
}
