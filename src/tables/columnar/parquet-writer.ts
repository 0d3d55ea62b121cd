import { closeSync, fdatasync, openSync, truncateSync, writeSync } from 'node:fs'
import { promisify } from 'node:util'
import { flush, isUnder, removeOwn } from '../../platform/files/index.js'
import { type FooterParts, footerPartsOf, footerPieces, MAGIC, rowGroupEntry } from './footer-writer.js'
import type { EncodedRowGroup } from './parquet-types.js'
import type { Column } from './types.js'

// Flushing along the way keeps the last fsync short.
const FLUSH_BYTES = 16 << 20
/** Up to here bytes wait in memory, so that a small file is written in one call. */
const HELD_BYTES = 32 << 10
const flushData = promisify(fdatasync)

export interface Checkpoint {
  readonly bytes: number
  readonly rows: number
  readonly rowGroups: number
}

/**
 * Appends row groups to a new file and writes the footer last. It holds no descriptor between calls, so thousands can
 * be open at once, and it keeps each row group's metadata serialised, so that a wide table stays small in memory.
 */
export class ParquetWriter {
  readonly #parts: FooterParts
  readonly #isScratch: boolean
  readonly #rowGroups: Buffer[] = []
  /** The file's first bytes, until it is created. */
  #held: Uint8Array[] | undefined = [MAGIC]
  #bytes = MAGIC.length
  #rows = 0
  #unflushed = 0
  #flushed: Promise<void> | undefined

  /** A scratch file is never flushed, and keeps no row group's bytes after `append`. */
  constructor(
    readonly path: string,
    readonly columns: readonly Column[],
    { isScratch = false } = {},
  ) {
    this.#isScratch = isScratch
    this.#parts = footerPartsOf(columns)
  }

  get checkpoint(): Checkpoint {
    return { bytes: this.#bytes, rows: this.#rows, rowGroups: this.#rowGroups.length }
  }

  /** Writes at the end of the pages, and returns the open descriptor. */
  #write(pieces: readonly Uint8Array[]): number {
    const held = this.#held
    const fd = openSync(this.path, held ? 'wx' : 'r+')
    try {
      const all = held ? [...held, ...pieces] : pieces
      const isSmall = all.reduce((sum, piece) => sum + piece.length, 0) <= 2 * HELD_BYTES
      let position = held ? 0 : this.#bytes
      for (const piece of isSmall ? [Buffer.concat(all)] : all) {
        for (let done = 0; done < piece.length; )
          done += writeSync(fd, piece, done, piece.length - done, position + done)
        position += piece.length
      }
      this.#held = undefined
      return fd
    } catch (error) {
      closeSync(fd)
      // The held bytes may not have arrived, so the next write starts the file again.
      if (held) this.#remove()
      throw error
    }
  }

  #store(pages: Uint8Array): void {
    const fd = this.#write([pages])
    this.#unflushed += pages.length
    if (this.#isScratch || this.#unflushed < FLUSH_BYTES) closeSync(fd)
    else {
      this.#unflushed = 0
      const flushing = flushData(fd).finally(() => closeSync(fd))
      // A failure is reported only once by the system, so it is kept for `finish`.
      this.#flushed = Promise.all([this.#flushed, flushing]).then(() => {})
      this.#flushed.catch(() => {})
    }
  }

  append(group: EncodedRowGroup): void {
    if (this.#held && !this.#isScratch && this.#bytes + group.bytes.length <= HELD_BYTES) this.#held.push(group.bytes)
    else this.#store(group.bytes)
    this.#rowGroups.push(rowGroupEntry(this.#parts, group, this.#bytes))
    this.#bytes += group.bytes.length
    this.#rows += group.rows
  }

  /** Forgets what was appended after the checkpoint, and any footer. */
  rollBack({ bytes, rows, rowGroups }: Checkpoint): void {
    if (this.#held) this.#held.length = 1 + rowGroups
    else truncateSync(this.path, bytes)
    this.#bytes = bytes
    this.#rows = rows
    this.#rowGroups.length = rowGroups
  }

  /** Writes the footer and makes the file durable. */
  async finish(keyValues: ReadonlyMap<string, string>): Promise<void> {
    await this.#flushed
    const fd = this.#write(footerPieces(this.#parts, this.#rows, this.#rowGroups, keyValues))
    try {
      if (!this.#isScratch) await flush(fd)
    } finally {
      closeSync(fd)
    }
  }

  /** Removes the file, unless it has been moved away. */
  discard(): void {
    if (!this.#held) this.#remove()
  }

  /** It created the file, since it opens none that exists. */
  #remove(): void {
    removeOwn(this.path, isUnder(this.path))
  }
}
