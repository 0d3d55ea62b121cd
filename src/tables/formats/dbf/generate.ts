// Writes generated DBF and DBC files, for the demo, the tests and the benchmark.
import { crc32 } from 'node:zlib'
import { type Code, dclCodes, END_OF_STREAM, LENGTH_BASES, lengthExtraBits } from './dcl-codes.js'

export interface GeneratedField {
  readonly name: string
  readonly type: 'C' | 'N' | 'D' | 'L'
  readonly width: number
  readonly decimals?: number
}

/** Values are written as Latin-1: numbers to the right of their field, the rest to the left. */
export function dbfBytes(fields: readonly GeneratedField[], rows: readonly (readonly string[])[]): Buffer {
  const headerLength = 33 + 32 * fields.length
  const recordLength = fields.reduce((sum, field) => sum + field.width, 1)
  const file = Buffer.alloc(headerLength + rows.length * recordLength + 1, ' ').fill(0, 0, headerLength)
  file.set([3, 126, 1, 1])
  file.writeUInt32LE(rows.length, 4)
  file.writeUInt16LE(headerLength, 8)
  file.writeUInt16LE(recordLength, 10)
  fields.forEach(({ name, type, width, decimals = 0 }, index) => {
    const at = 32 + 32 * index
    file.write(name, at, 10, 'latin1')
    file.write(type, at + 11)
    file.set([width, decimals], at + 16)
  })
  file[headerLength - 1] = 0x0d
  rows.forEach((row, index) => {
    const cells = fields.map(({ name, type, width }, column) => {
      const value = row[column] ?? ''
      if (value.length > width) throw new RangeError(`"${value}" is wider than the field ${name}`)
      return type === 'N' ? value.padStart(width) : value.padEnd(width)
    })
    file.write(cells.join(''), headerLength + index * recordLength + 1, 'latin1')
  })
  file[file.length - 1] = 0x1a
  return file
}

export interface ImplodeOptions {
  readonly codedLiterals?: boolean
  /** The window is `64 << dictionaryBits` bytes. */
  readonly dictionaryBits?: 4 | 5 | 6
}

const MATCH_TRIES = 8

function implode(input: Buffer, { codedLiterals = false, dictionaryBits = 6 }: ImplodeOptions): Buffer {
  const { lengths, distances, literals } = dclCodes()
  const output = Buffer.alloc(input.length * 2 + 8)
  output.set([Number(codedLiterals), dictionaryBits])
  let written = 2
  let pending = 0
  let pendingBits = 0
  const put = (bits: number, length: number): void => {
    pending |= bits << pendingBits
    for (pendingBits += length; pendingBits >= 8; pendingBits -= 8, pending >>>= 8) output[written++] = pending
  }
  const putCode = (codes: Code[], symbol: number): void =>
    put((codes[symbol] as Code).bits, (codes[symbol] as Code).length)
  const putLength = (length: number): void => {
    const symbol = length === 3 ? 0 : LENGTH_BASES.findLastIndex((base) => base <= length)
    put(1, 1)
    putCode(lengths, symbol)
    put(length - (LENGTH_BASES[symbol] as number), lengthExtraBits(symbol))
  }

  const lastSeen = new Int32Array(1 << 16).fill(-1)
  const seenBefore = new Int32Array(4096)
  const hashAt = (at: number): number => Math.imul(input.readUIntLE(at, 3), 0x9e3779b1) >>> 16
  for (let at = 0; at < input.length; ) {
    const longest = Math.min(END_OF_STREAM - 1, input.length - at)
    let length = 1
    let distance = 0
    let from = longest >= 3 ? (lastSeen[hashAt(at)] as number) : -1
    for (let tries = 0; tries < MATCH_TRIES && from >= 0 && at - from <= 64 << dictionaryBits; tries++) {
      let same = 0
      while (same < longest && input[from + same] === input[at + same]) same++
      if (same >= 3 && same > length) [length, distance] = [same, at - from]
      from = seenBefore[from & 4095] as number
    }
    if (distance > 0) {
      putLength(length)
      putCode(distances, (distance - 1) >> dictionaryBits)
      put((distance - 1) & ((1 << dictionaryBits) - 1), dictionaryBits)
    } else {
      put(0, 1)
      if (codedLiterals) putCode(literals, input[at] as number)
      else put(input[at] as number, 8)
    }
    for (const end = at + length; at < end; at++) {
      if (at + 3 > input.length) continue
      const hash = hashAt(at)
      seenBefore[at & 4095] = lastSeen[hash] as number
      lastSeen[hash] = at
    }
  }
  putLength(END_OF_STREAM)
  put(0, 7)
  return output.subarray(0, written)
}

export function dbcBytes(dbf: Buffer, options: ImplodeOptions = {}): Buffer {
  const headerLength = dbf.readUInt16LE(8)
  const checksum = Buffer.alloc(4)
  checksum.writeUInt32LE(crc32(dbf))
  return Buffer.concat([dbf.subarray(0, headerLength), checksum, implode(dbf.subarray(headerLength), options)])
}
