// The bytes of a download so far, with a note beside them that says which version of which file they are.

import { createHash, type Hash } from 'node:crypto'
import {
  closeSync,
  constants,
  createReadStream,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeFileSync,
  writeSync,
} from 'node:fs'
import { uptime } from 'node:os'
import { dirname } from 'node:path'
import { checkReplaceable, flush, removeOwn } from '../../../platform/files/index.js'
import { tryOr } from '../../../platform/index.js'
import { isSyncState } from '../../raw/listing.js'
import type { Held, Stated } from './protocol.js'

/** Flushing as it goes leaves little for the end, and little to lose in a power cut. */
const FLUSH_BYTES = 64 << 20

interface Note {
  readonly version?: string
  readonly size?: number
  readonly flushed?: number
}

function readNote(path: string): Note {
  return tryOr({}, () => ({ ...JSON.parse(readFileSync(path, 'utf8')) }))
}

export class PartialFile {
  length = 0
  readonly #fd: number
  readonly #notePath: string
  #note: Note = {}
  #hash: Hash = createHash('sha256')
  #flushing: Promise<void> = Promise.resolve()
  #nextFlush = FLUSH_BYTES

  private constructor(private readonly path: string) {
    checkReplaceable(path, isSyncState)
    mkdirSync(dirname(path), { recursive: true })
    this.#fd = openSync(path, constants.O_RDWR | constants.O_CREAT)
    this.#notePath = `${path}.json`
  }

  static async open(path: string): Promise<PartialFile> {
    const partial = new PartialFile(path)
    const { size, mtimeMs } = fstatSync(partial.#fd)
    const note = size > 0 ? readNote(partial.#notePath) : {}
    // After a restart of the machine, what was not flushed may be zeros.
    const isFromEarlierBoot = mtimeMs < Date.now() - 1000 * uptime()
    const sound = note.version === undefined ? 0 : Math.min(size, isFromEarlierBoot ? (note.flushed ?? 0) : size)
    // The last byte is asked for again, so that the server has something to answer.
    partial.length = sound === note.size ? Math.max(0, sound - 1) : sound
    partial.#note = note
    if (partial.length < size) ftruncateSync(partial.#fd, partial.length)
    if (partial.length > 0)
      for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) partial.#hash.update(chunk)
    return partial
  }

  get held(): Held | undefined {
    const { version, size } = this.#note
    return version !== undefined && this.length > 0 ? { bytes: this.length, version, size } : undefined
  }

  #setNote(note: Note): void {
    this.#note = note
    if (note.version === undefined) removeOwn(this.#notePath, isSyncState)
    else writeFileSync(this.#notePath, JSON.stringify(note))
  }

  /** Empties it, for this version of the file. */
  async restart({ version, size }: Stated = {}): Promise<void> {
    await this.#flushing
    if (this.length > 0) ftruncateSync(this.#fd, 0)
    this.length = 0
    this.#nextFlush = FLUSH_BYTES
    this.#hash = createHash('sha256')
    this.#setNote({ version, size })
  }

  /** Returns a promise when the disk must catch up first. */
  append(chunk: Uint8Array): Promise<void> | undefined {
    for (let at = 0; at < chunk.length; ) at += writeSync(this.#fd, chunk, at, chunk.length - at, this.length + at)
    this.#hash.update(chunk)
    this.length += chunk.length
    if (this.length < this.#nextFlush) return undefined
    const [earlier, flushed] = [this.#flushing, this.length]
    this.#nextFlush = flushed + FLUSH_BYTES
    this.#flushing = earlier.then(() => flush(this.#fd)).then(() => this.#setNote({ ...this.#note, flushed }))
    this.#flushing.catch(() => {})
    return earlier
  }

  /** From the start, or with a negative `length` from the end. */
  read(length: number): Buffer {
    const bytes = Buffer.alloc(Math.min(Math.abs(length), this.length))
    readSync(this.#fd, bytes, 0, bytes.length, length < 0 ? this.length - bytes.length : 0)
    return bytes
  }

  get sha256(): string {
    return this.#hash.copy().digest('hex')
  }

  /** Makes it durable and forgets the note, so the file is the caller's. */
  async finish(): Promise<void> {
    await this.#flushing
    await flush(this.#fd)
    this.#setNote({})
  }

  /** What cannot be continued is removed. */
  async abandon(): Promise<void> {
    await this.close()
    if (!this.held) for (const path of [this.path, this.#notePath]) removeOwn(path, isSyncState)
  }

  async close(): Promise<void> {
    await this.#flushing.catch(() => {})
    closeSync(this.#fd)
  }
}
