// Sorts the rows of a binary COPY into scratch Parquet files, one partition to a file, in bounded memory.

import { join } from 'node:path'
import { stagingName } from '../../../platform/files/index.js'
import { errorOf } from '../../../platform/index.js'
import { type Column, ParquetWriter, plainRowGroup } from '../../../tables/index.js'
import { MOST_PARTITIONS, SEGMENT_BYTES, type Segment } from '../write/source.js'

const BATCH_BYTES = 12 << 20
const FIRST_BYTES = 1 << 16
/** The signature and the flags. The length of an extension follows. */
const HEADER_BYTES = 15
const END_OF_ROWS = -1

const GOLDEN_RATIO = 1.618

export interface StagedFile extends Pick<Segment, 'bytes' | 'isFull'> {
  readonly path: string
}

export interface Staging {
  readonly scratchDir: string
  readonly columns: readonly Column[]
  /** The positions of the columns whose values no file mixes. */
  readonly apartBy: readonly number[]
  readonly tooMany: () => Error
}

class Batch {
  bytes: Buffer = Buffer.allocUnsafeSlow(FIRST_BYTES)
  filled = 0
  /** Where the first row that has not been indexed starts. */
  next = 0
  hasEnded = false
  readonly rowsByPartition = new Map<string, number[]>()
  #hasHeader = false

  add(piece: Buffer): void {
    const end = this.filled + piece.length
    if (end > this.bytes.length) this.bytes = Buffer.concat([this.bytes.subarray(0, this.filled)], end + (end >> 1))
    this.filled += piece.copy(this.bytes, this.filled)
  }

  index(isApart: readonly boolean[]): void {
    const { bytes, filled } = this
    if (!this.#hasHeader && filled >= HEADER_BYTES + 4) {
      this.next = HEADER_BYTES + 4 + bytes.readInt32BE(HEADER_BYTES)
      this.#hasHeader = true
    }
    while (this.#hasHeader && this.next + 2 <= filled) {
      this.hasEnded = bytes.readInt16BE(this.next) === END_OF_ROWS
      let [at, partition] = [this.next + 2, '']
      for (const isPartition of isApart) {
        if (at + 4 > filled) return
        const end = at + 4 + Math.max(0, bytes.readInt32BE(at))
        if (end > filled) return
        if (isPartition) partition += bytes.toString('latin1', at, end)
        at = end
      }
      const rows = this.rowsByPartition.get(partition)
      if (rows) rows.push(this.next + 2)
      else this.rowsByPartition.set(partition, [this.next + 2])
      this.next = at
    }
  }

  /** Keeps the row that is not whole yet. */
  clear(): void {
    this.filled = this.bytes.copy(this.bytes, 0, this.next, this.filled)
    this.next = 0
    this.rowsByPartition.clear()
  }
}

export async function* stageCopy(copy: AsyncIterable<Buffer>, staging: Staging): AsyncGenerator<StagedFile> {
  const { scratchDir, columns, apartBy } = staging
  const isApart = columns.map((_, at) => apartBy.includes(at))
  const writers = new Map<string, ParquetWriter>()
  const batch = new Batch()

  // Partitions that grow alike would all fill at once, and compression and the server would take turns. So each one's
  // first file has a size of its own.
  const limits = new Map<string, number>()

  async function* finish(isLast: boolean): AsyncGenerator<StagedFile> {
    for (const [partition, writer] of writers) {
      if (!limits.has(partition)) limits.set(partition, SEGMENT_BYTES * (1 - 0.8 * ((limits.size * GOLDEN_RATIO) % 1)))
      const { bytes } = writer.checkpoint
      const isFull = bytes >= (limits.get(partition) as number)
      if (!isFull && !isLast) continue
      writers.delete(partition)
      limits.set(partition, SEGMENT_BYTES)
      await writer.finish(new Map())
      yield { path: writer.path, bytes, isFull }
    }
  }

  function store(): void {
    if (new Set([...writers.keys(), ...batch.rowsByPartition.keys()]).size > MOST_PARTITIONS) throw staging.tooMany()
    for (const [partition, starts] of batch.rowsByPartition) {
      const writer =
        writers.get(partition) ?? new ParquetWriter(join(scratchDir, stagingName('')), columns, { isScratch: true })
      writers.set(partition, writer)
      writer.append(plainRowGroup(batch.bytes, starts, columns))
    }
    batch.clear()
  }

  for await (const piece of copy) {
    batch.add(piece)
    batch.index(isApart)
    if (batch.next < BATCH_BYTES) continue
    store()
    yield* finish(false)
  }
  if (!batch.hasEnded) throw errorOf('transfer-failed', 'delta.copy-cut-short')
  store()
  yield* finish(true)
}
