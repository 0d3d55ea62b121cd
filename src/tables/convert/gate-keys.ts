// The keys that a `unique` rule has met. They lie in typed arrays, since a Set of strings ends at 16 million entries.

import { errorOf, type Message, msg } from '../../platform/index.js'
import type { GateChecks } from '../schema/gate-checks.js'

/** A gate in the course of one run. */
export interface Gate extends GateChecks {
  /** One for each unique check. */
  readonly keys: readonly KeySet[]
}

const MAX_KEY_BYTES = 2 ** 31
/** The end of its bytes, its hash and its line. */
const ENTRY_WORDS = 3

/** Walks keys that lie one after another, each as cells of a 32-bit length (-1 for null) and the value. */
export class KeyCursor {
  readonly bytes: Buffer
  start = 0
  end = 0
  hash = 0
  hasNull = false

  constructor(
    cells: Uint8Array,
    private readonly width: number,
  ) {
    this.bytes = Buffer.from(cells.buffer, cells.byteOffset, cells.length)
  }

  next(): void {
    const { bytes } = this
    let end = this.end
    this.start = end
    this.hasNull = false
    for (let cell = 0; cell < this.width; cell++) {
      const length = bytes.readInt32LE(end)
      if (length < 0) this.hasNull = true
      end += 4 + Math.max(0, length)
    }
    let hash = 0x811c9dc5
    for (let at = this.start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193)
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
    this.hash = (hash ^ (hash >>> 13)) >>> 0
    this.end = end
  }
}

export class KeySet {
  size = 0
  #bytes = new Uint8Array(1 << 12)
  #entries = new Uint32Array(256 * ENTRY_WORDS)
  /** An entry's number from 1, or 0 where free. At most half are taken. */
  #slots = new Uint32Array(512)
  /** The first entry of each origin. */
  #origins: { readonly first: number; readonly label: string | Message }[] = []

  #startOf(entry: number): number {
    return entry === 0 ? 0 : (this.#entries[(entry - 1) * ENTRY_WORDS] as number)
  }

  /** The first slot on the entry's way that holds `content`. */
  #slotOf(entry: number, content: number): number {
    const mask = this.#slots.length - 1
    let slot = (this.#entries[entry * ENTRY_WORDS + 1] as number) & mask
    while (this.#slots[slot] !== content) slot = (slot + 1) & mask
    return slot
  }

  #equals(entry: number, { bytes, start, end }: KeyCursor): boolean {
    const own = this.#startOf(entry)
    if (this.#startOf(entry + 1) - own !== end - start) return false
    for (let at = 0; at < end - start; at++) if (this.#bytes[own + at] !== bytes[start + at]) return false
    return true
  }

  /** The key's entry, or -1. */
  find(key: KeyCursor): number {
    const mask = this.#slots.length - 1
    for (let slot = key.hash & mask; ; slot = (slot + 1) & mask) {
      const entry = (this.#slots[slot] as number) - 1
      if (entry < 0 || (this.#entries[entry * ENTRY_WORDS + 1] === key.hash && this.#equals(entry, key))) return entry
    }
  }

  #makeRoom(bytes: number): void {
    if (bytes > MAX_KEY_BYTES) throw errorOf('limit-exceeded', 'verdict.too-many-keys')
    if (bytes > this.#bytes.length) {
      const larger = new Uint8Array(Math.min(MAX_KEY_BYTES, 2 * bytes))
      larger.set(this.#bytes)
      this.#bytes = larger
    }
    if (this.size * ENTRY_WORDS < this.#entries.length) return
    const entries = new Uint32Array(2 * this.#entries.length)
    entries.set(this.#entries)
    this.#entries = entries
    this.#slots = new Uint32Array(2 * this.#slots.length)
    for (let entry = 0; entry < this.size; entry++) this.#slots[this.#slotOf(entry, 0)] = entry + 1
  }

  /** Adds a key that it does not have. Line 0 means that the line is not known. */
  add({ bytes, start, end, hash }: KeyCursor, label: string | Message, line: number): void {
    const entry = this.size
    let to = this.#startOf(entry)
    this.#makeRoom(to + end - start)
    for (let at = start; at < end; at++) this.#bytes[to++] = bytes[at] as number
    this.#entries[entry * ENTRY_WORDS] = to
    this.#entries[entry * ENTRY_WORDS + 1] = hash
    this.#entries[entry * ENTRY_WORDS + 2] = line
    this.#slots[this.#slotOf(entry, 0)] = ++this.size
    if (this.#origins.at(-1)?.label !== label) this.#origins.push({ first: entry, label })
  }

  /** Where an entry was first met. */
  originOf(entry: number): string | Message {
    const label = this.#origins.findLast(({ first }) => first <= entry)?.label ?? ''
    const line = this.#entries[entry * ENTRY_WORDS + 2]
    return line ? msg('verdict.line-of', { line, label }) : label
  }

  /** Forgets the latest keys. Taken out last to first, they leave the slots as they were before. */
  truncate(size: number): void {
    for (; this.size > size; this.size--) this.#slots[this.#slotOf(this.size - 1, this.size)] = 0
    this.#origins = this.#origins.filter(({ first }) => first < size)
  }
}
