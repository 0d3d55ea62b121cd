import { msg } from '../../../platform/index.js'
import { damaged } from './workbook.js'

const CONTINUE = 0x3c
export const END_OF_PART = 0x0a
export const START_OF_PART = 0x809

/** Where a text changes its font, and to which. */
export type Run = readonly [start: number, font: number]

/** A BIFF record, read across the continuation records that follow it. Reading past its end throws a RangeError. */
export class XlsRecord {
  readonly #continuations: Buffer[] = []
  #piece: Buffer
  #at = 0

  constructor(
    readonly type: number,
    readonly data: Buffer,
  ) {
    this.#piece = data
  }

  continueWith(data: Buffer): void {
    this.#continuations.push(data)
  }

  get isSpent(): boolean {
    return this.#at >= this.#piece.length && this.#continuations.length === 0
  }

  #turn(): void {
    const next = this.#continuations.shift()
    if (!next) throw new RangeError('The record ends early')
    this.#piece = next
    this.#at = 0
  }

  skip(bytes: number): this {
    let left = bytes
    while (left > this.#piece.length - this.#at) {
      left -= this.#piece.length - this.#at
      this.#turn()
    }
    this.#at += left
    return this
  }

  integer(bytes: number): number {
    if (this.#at === this.#piece.length) this.#turn()
    this.#at += bytes
    return this.#piece.readUIntLE(this.#at - bytes, bytes)
  }

  /** A string of Excel 95: bytes in the workbook's code page. */
  byteString(lengthBytes: number): Buffer {
    const length = this.integer(lengthBytes)
    const rest = Buffer.concat([this.#piece.subarray(this.#at), ...this.#continuations])
    this.skip(length)
    return rest.subarray(0, length)
  }

  runs(count: number, bytes: number): Run[] {
    return Array.from({ length: count }, () => [this.integer(bytes), this.integer(bytes)])
  }

  /** A string of Excel 97. Each continuation says anew whether its characters take one byte or two. */
  unicodeString(lengthBytes: number, withRuns: (text: string, runs: readonly Run[]) => string): string {
    const length = this.integer(lengthBytes)
    if (length === 0 && this.isSpent) return ''
    const flags = this.integer(1)
    const [runCount, phonetics] = [flags & 8 ? this.integer(2) : 0, flags & 4 ? this.integer(4) : 0]
    let text = ''
    for (let width = 1 + (flags & 1); ; width = 1 + (this.integer(1) & 1)) {
      const count = Math.min(length - text.length, Math.floor((this.#piece.length - this.#at) / width))
      text += this.#piece.toString(width === 2 ? 'utf16le' : 'latin1', this.#at, this.#at + count * width)
      this.#at += count * width
      if (text.length === length) break
      this.#turn()
    }
    if (runCount > 0) text = withRuns(text, this.runs(runCount, 2))
    this.skip(phonetics)
    return text
  }
}

/** The records of the part that begins at `start`, without those of the charts inside it. */
export function* recordsOfPart(stream: Buffer, start: number, label: string): Generator<XlsRecord> {
  let at = start
  const take = (): Buffer => {
    const end = at + 4 <= stream.length ? at + 4 + stream.readUInt16LE(at + 2) : Number.POSITIVE_INFINITY
    if (end > stream.length) throw damaged(label, msg('sheet.records-end-early'))
    const data = stream.subarray(at + 4, end)
    at = end
    return data
  }
  const nextType = (): number => (at + 2 <= stream.length ? stream.readUInt16LE(at) : -1)
  if (nextType() !== START_OF_PART) throw damaged(label, msg('sheet.misplaced'))
  for (let depth = 0; ; ) {
    const record = new XlsRecord(nextType(), take())
    while (nextType() === CONTINUE) record.continueWith(take())
    if (record.type === START_OF_PART) depth++
    else if (record.type === END_OF_PART && --depth === 0) return
    if (depth === 1) yield record
  }
}
