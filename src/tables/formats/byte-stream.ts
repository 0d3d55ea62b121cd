import { checkStop } from '../../platform/index.js'

/** Reads a stream of chunks by exact amounts, with lookahead. A source's chunk is only used until the next is pulled. */
export class ByteStream {
  readonly #source: AsyncIterator<Uint8Array>
  #held: Uint8Array = new Uint8Array(0)
  #ended = false
  readonly #cleanups: (() => Promise<void>)[] = []

  constructor(source: AsyncIterable<Uint8Array>) {
    this.#source = source[Symbol.asyncIterator]()
  }

  async #pull(): Promise<Uint8Array | undefined> {
    checkStop()
    const next = this.#ended ? undefined : await this.#source.next()
    if (next && !next.done) return next.value
    this.#ended = true
    return undefined
  }

  /** The next bytes, left unread: fewer than `length` only at the end. Valid until the stream is used again. */
  async peek(length: number): Promise<Buffer> {
    if (this.#held.length < length && !this.#ended) {
      const pieces: Uint8Array[] = [Buffer.from(this.#held)]
      let total = this.#held.length
      while (total < length) {
        const chunk = await this.#pull()
        if (!chunk) break
        total += chunk.length
        pieces.push(total < length ? Buffer.from(chunk) : chunk)
      }
      this.#held = Buffer.concat(pieces)
    }
    return Buffer.from(this.#held.buffer, this.#held.byteOffset, Math.min(length, this.#held.length))
  }

  /** Drops bytes that `peek` has shown. */
  skip(length: number): void {
    this.#held = this.#held.subarray(length)
  }

  async atEnd(): Promise<boolean> {
    while (this.#held.length === 0) {
      const chunk = await this.#pull()
      if (!chunk) return true
      this.#held = chunk
    }
    return false
  }

  /** Fills `target`, unless the stream ends first, and returns how much it wrote. */
  async readInto(target: Uint8Array): Promise<number> {
    let filled = 0
    while (filled < target.length && !(await this.atEnd())) {
      const length = Math.min(this.#held.length, target.length - filled)
      target.set(this.#held.subarray(0, length), filled)
      this.skip(length)
      filled += length
    }
    return filled
  }

  async *rest(): AsyncGenerator<Uint8Array> {
    while (!(await this.atEnd())) {
      const chunk = this.#held
      this.skip(chunk.length)
      yield chunk
    }
  }

  /** For what a reader holds beside the stream, such as a scratch file. */
  onClose(cleanup: () => Promise<void>): void {
    this.#cleanups.push(cleanup)
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup()
    await this.#source.return?.()
  }
}
