import { closeSync, fdatasync, fsync, openSync, rmSync, truncateSync, writeSync } from 'node:fs'
import { promisify } from 'node:util'
import { VERSION } from '../platform/version.js'
import { physicalLayout, schemaElements } from './parquet-schema.js'
import type { ChunkMeta, ChunkStatistics, EncodedRowGroup, Thrift } from './parquet-types.js'
import { serialize, struct, structListHeader, Wire } from './thrift.js'
import type { Column } from './types.js'

const MAGIC = Buffer.from('PAR1')
// Flushing along the way keeps the last fsync short.
const FLUSH_BYTES = 16 << 20

export interface Checkpoint {
  readonly bytes: number
  readonly rows: number
  readonly rowGroups: number
}

/** The parts of a footer that depend only on the columns. */
interface FooterParts {
  readonly head: Buffer
  readonly leaves: readonly { readonly physical: number; readonly path: readonly Buffer[] }[]
  readonly orders: readonly Thrift[]
}
const footerParts = new WeakMap<readonly Column[], FooterParts>()

function footerPartsOf(columns: readonly Column[]): FooterParts {
  const parts = footerParts.get(columns) ?? {
    head: serialize({ field_1: 1, field_2: schemaElements(columns) }).subarray(0, -1),
    leaves: columns.map(({ name, type }) => ({ physical: physicalLayout(type).physical, path: [Buffer.from(name)] })),
    orders: columns.map(() => struct([1, Wire.struct, struct()])),
  }
  footerParts.set(columns, parts)
  return parts
}

function statisticsStruct({ nulls, distinct, min, max, exact }: ChunkStatistics): Thrift {
  const exactness = exact ? Wire.true : Wire.false
  return struct(
    [3, Wire.i64, nulls === undefined ? undefined : BigInt(nulls)],
    [4, Wire.i64, distinct ? BigInt(distinct) : undefined],
    [5, Wire.binary, max],
    [6, Wire.binary, min],
    [7, exactness, max && exact],
    [8, exactness, min && exact],
  )
}

function chunkStruct(chunk: ChunkMeta, leaf: FooterParts['leaves'][number], rows: bigint, offset: number): Thrift {
  const meta = struct(
    [1, Wire.i32, leaf.physical],
    [2, Wire.list, chunk.encodings],
    [3, Wire.list, leaf.path],
    [4, Wire.i32, chunk.codec],
    [5, Wire.i64, rows],
    [6, Wire.i64, BigInt(chunk.uncompressedBytes)],
    [7, Wire.i64, BigInt(chunk.bytes)],
    [9, Wire.i64, BigInt(offset + chunk.dictionaryBytes)],
    [11, Wire.i64, chunk.dictionaryBytes ? BigInt(offset) : undefined],
    [12, Wire.struct, statisticsStruct(chunk.statistics)],
  )
  return struct([2, Wire.i64, 0n], [3, Wire.struct, meta])
}

/**
 * Appends row groups to a new file and writes the footer last. It holds no descriptor between calls, so thousands can
 * be open at once, and it keeps each row group's metadata serialised, so that a wide table stays small in memory.
 */
export class ParquetWriter {
  readonly path: string
  readonly columns: readonly Column[]
  readonly #parts: FooterParts
  readonly #rowGroups: Buffer[] = []
  #bytes = MAGIC.length
  #rows = 0
  #created = false
  #unflushed = 0
  #flushed: Promise<void> = Promise.resolve()

  constructor(path: string, columns: readonly Column[]) {
    this.path = path
    this.columns = columns
    this.#parts = footerPartsOf(columns)
  }

  get checkpoint(): Checkpoint {
    return { bytes: this.#bytes, rows: this.#rows, rowGroups: this.#rowGroups.length }
  }

  /** Writes at the end of the pages, and returns the open descriptor. */
  #write(bytes: Uint8Array): number {
    const fd = openSync(this.path, this.#created ? 'r+' : 'wx')
    try {
      if (!this.#created) writeSync(fd, MAGIC)
      this.#created = true
      for (let done = 0; done < bytes.length; )
        done += writeSync(fd, bytes, done, bytes.length - done, this.#bytes + done)
      return fd
    } catch (error) {
      closeSync(fd)
      throw error
    }
  }

  append({ rows, bytes, chunks }: EncodedRowGroup): void {
    const fd = this.#write(bytes)
    this.#unflushed += bytes.length
    if (this.#unflushed < FLUSH_BYTES) closeSync(fd)
    else {
      this.#unflushed = 0
      const flush = promisify(fdatasync)(fd).finally(() => closeSync(fd))
      // A failure is reported only once by the system, so it is kept for `finish`.
      this.#flushed = Promise.all([this.#flushed, flush]).then(() => {})
      this.#flushed.catch(() => {})
    }
    let offset = this.#bytes
    const columns = this.#parts.leaves.map((leaf, index) => {
      const chunk = chunks[index] as ChunkMeta
      offset += chunk.bytes
      return chunkStruct(chunk, leaf, BigInt(rows), offset - chunk.bytes)
    })
    const group = struct(
      [1, Wire.list, columns],
      [2, Wire.i64, BigInt(chunks.reduce((sum, chunk) => sum + chunk.uncompressedBytes, 0))],
      [3, Wire.i64, BigInt(rows)],
      [5, Wire.i64, BigInt(this.#bytes)],
      [6, Wire.i64, BigInt(bytes.length)],
    )
    this.#rowGroups.push(serialize(group))
    this.#bytes += bytes.length
    this.#rows += rows
  }

  /** Forgets what was appended after the checkpoint, and any footer. */
  rollBack({ bytes, rows, rowGroups }: Checkpoint): void {
    if (this.#created) truncateSync(this.path, bytes)
    this.#bytes = bytes
    this.#rows = rows
    this.#rowGroups.length = rowGroups
  }

  #footer(keyValues: ReadonlyMap<string, string>): Buffer {
    // Field ids are stored as steps from the field before, so these pieces continue one struct: fields 3 to 7.
    const rowCount = serialize(struct([1, Wire.i64, BigInt(this.#rows)])).subarray(0, -1)
    const rowGroupsField = Buffer.of((1 << 4) | Wire.list)
    const pairs = [...keyValues].map(([key, value]) =>
      struct([1, Wire.binary, Buffer.from(key)], [2, Wire.binary, Buffer.from(value)]),
    )
    const tail = serialize(
      struct([1, Wire.list, pairs], [2, Wire.binary, `lagoa version ${VERSION}`], [3, Wire.list, this.#parts.orders]),
    )
    const list = [structListHeader(this.#rowGroups.length), ...this.#rowGroups]
    const footer = Buffer.concat([this.#parts.head, rowCount, rowGroupsField, ...list, tail, Buffer.alloc(4), MAGIC])
    footer.writeUInt32LE(footer.length - 8, footer.length - 8)
    return footer
  }

  /** Writes the footer and makes the file durable. */
  async finish(keyValues: ReadonlyMap<string, string>): Promise<void> {
    await this.#flushed
    const fd = this.#write(this.#footer(keyValues))
    try {
      await promisify(fsync)(fd)
    } finally {
      closeSync(fd)
    }
  }

  /** Removes the file, unless it has been moved away. */
  discard(): void {
    if (this.#created) rmSync(this.path, { force: true })
  }
}
