// Thrift's compact protocol. The libraries build an object or a BigInt for every field, which was most of the time
// spent on a small file or a footer; these two allocate nothing, and the reader can skip.
import { LagoaError, type Message, msg } from '../../platform/index.js'
import type { Thrift } from './parquet-types.js'

export const Wire = {
  true: 1,
  false: 2,
  byte: 3,
  i32: 5,
  i64: 6,
  double: 7,
  binary: 8,
  list: 9,
  set: 10,
  struct: 12,
} as const

const MAX_DEPTH = 64

/** A growing buffer. Field ids are stored as steps from the one before, so callers give that step. */
export class ThriftWriter {
  bytes: Buffer = Buffer.allocUnsafeSlow(1 << 16)
  length = 0

  /** The methods that write a few bytes count on this having been called. */
  reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return
    const larger = Buffer.allocUnsafeSlow(Math.ceil(1.5 * (this.length + more)))
    this.bytes.copy(larger, 0, 0, this.length)
    this.bytes = larger
  }

  byte(value: number): void {
    this.bytes[this.length++] = value
  }

  unsigned(value: number): void {
    for (; value >= 0x80; value = Math.floor(value / 0x80)) this.bytes[this.length++] = (value & 0x7f) | 0x80
    this.bytes[this.length++] = value
  }

  field(step: number, wire: number): void {
    this.bytes[this.length++] = (step << 4) | wire
  }

  integer(step: number, wire: number, value: number): void {
    this.bytes[this.length++] = (step << 4) | wire
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value)
  }

  list(step: number, size: number, wire: number): void {
    this.field(step, Wire.list)
    this.byte((Math.min(size, 15) << 4) | wire)
    if (size >= 15) this.unsigned(size)
  }

  /** Bytes, one in each character. */
  binary(value: string): void {
    this.reserve(value.length + 64)
    this.unsigned(value.length)
    for (let at = 0; at < value.length; at++) this.bytes[this.length++] = value.charCodeAt(at)
  }

  text(value: string): void {
    const size = Buffer.byteLength(value)
    this.reserve(size + 64)
    this.unsigned(size)
    this.length += this.bytes.write(value, this.length)
  }

  raw(piece: Uint8Array): void {
    this.reserve(piece.length + 64)
    this.bytes.set(piece, this.length)
    this.length += piece.length
  }

  /** For structs of 32-bit numbers, booleans, text and other such structs, with ids in order and at most 15 apart. */
  struct(value: Thrift): void {
    let last = 0
    for (const [name, field] of Object.entries(value)) {
      if (field === undefined) continue
      const step = Number(name.slice('field_'.length)) - last
      last += step
      this.reserve(64)
      if (typeof field === 'number') this.integer(step, Wire.i32, field)
      else if (typeof field === 'boolean') this.field(step, field ? Wire.true : Wire.false)
      else {
        this.field(step, typeof field === 'string' ? Wire.binary : Wire.struct)
        if (typeof field === 'string') this.text(field)
        else this.struct(field)
      }
    }
    this.reserve(64)
    this.byte(0)
  }

  /** A copy of what was written, by default in Node's pool. The writer starts again. */
  take(taken: Buffer = Buffer.allocUnsafe(this.length)): Buffer {
    this.bytes.copy(taken, 0, 0, this.length)
    this.length = 0
    return taken
  }
}

/** Why a file is no sound Parquet. The caller names the file. */
export const unsound = (reason: Message): LagoaError => new LagoaError(reason, { code: 'invalid-lake' })

const damaged = (): LagoaError => unsound(msg('parquet.damaged-metadata'))

export class ThriftReader {
  /** The wire type of the field that `nextField` found, or of the elements of the list that `list` opened. */
  wire = 0

  constructor(
    readonly bytes: Buffer,
    public offset = 0,
  ) {}

  #byte(): number {
    const byte = this.bytes[this.offset++]
    if (byte === undefined) throw damaged()
    return byte
  }

  unsigned(): number {
    let value = 0
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.#byte()
      value += (byte & 0x7f) * scale
      if (byte < 0x80) return value
    }
  }

  /** Exact up to 2^52. */
  integer(): number {
    const zigzag = this.unsigned()
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2
  }

  /** The id of the field after `last`, or 0 at the struct's end. */
  nextField(last: number): number {
    const byte = this.#byte()
    this.wire = byte & 0x0f
    if (byte === 0) return 0
    return byte >> 4 ? last + (byte >> 4) : this.integer()
  }

  /** How many elements follow. */
  list(): number {
    const byte = this.#byte()
    this.wire = byte & 0x0f
    const size = byte >> 4 === 15 ? this.unsigned() : byte >> 4
    if (size > this.bytes.length - this.offset) throw damaged()
    return size
  }

  #skipBinary(): number {
    const size = this.unsigned()
    if (!(size <= this.bytes.length - this.offset)) throw damaged()
    this.offset += size
    return this.offset - size
  }

  text(encoding: 'utf8' | 'latin1'): string {
    return this.bytes.toString(encoding, this.#skipBinary(), this.offset)
  }

  /** UTF-8 text. Comparing it with a likely ASCII text takes a fraction of the time that decoding does. */
  textLike(likely = ''): string {
    const [start, { bytes, offset }] = [this.#skipBinary(), this]
    let at = likely.length === offset - start ? start : -1
    while (at >= 0 && at < offset && (bytes[at] as number) < 0x80 && bytes[at] === likely.charCodeAt(at - start)) at++
    return at === offset ? likely : bytes.toString('utf8', start, offset)
  }

  skip(wire: number, depth = 0): void {
    if (wire === Wire.struct && depth < MAX_DEPTH) {
      while (this.nextField(1) !== 0) this.skip(this.wire, depth + 1)
    } else if (wire > Wire.byte && wire <= Wire.i64) {
      while (this.#byte() >= 0x80);
    } else if (wire === Wire.binary) this.#skipBinary()
    else if ((wire === Wire.list || wire === Wire.set) && depth < MAX_DEPTH) {
      // In a list, a boolean takes a byte of its own.
      for (let left = this.list(), element = Math.max(this.wire, Wire.byte); left > 0; left--)
        this.skip(element, depth + 1)
    } else if (wire === Wire.byte || wire === Wire.double) this.offset += wire === Wire.byte ? 1 : 8
    else if (wire !== Wire.true && wire !== Wire.false) throw damaged()
  }

  /** Decodes numbers, booleans, text and inner structs, and skips the rest. */
  struct(depth = 0): Thrift {
    const decoded: Thrift = {}
    for (let id = this.nextField(0); id !== 0; id = this.nextField(id)) {
      const { wire } = this
      if (wire === Wire.struct && depth < MAX_DEPTH) decoded[`field_${id}`] = this.struct(depth + 1)
      else if (wire > Wire.byte && wire <= Wire.i64) decoded[`field_${id}`] = this.integer()
      else if (wire === Wire.true || wire === Wire.false) decoded[`field_${id}`] = wire === Wire.true
      else if (wire === Wire.binary) decoded[`field_${id}`] = this.text('utf8')
      else this.skip(wire, depth)
    }
    return decoded
  }
}
