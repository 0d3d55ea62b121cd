// Generates RAR files from the format's description, since no free program writes them.
import { crc32 } from 'node:zlib'

function uint(bytes, value) {
  const field = Buffer.alloc(bytes)
  field.writeUIntLE(value, 0, bytes)
  return field
}

function block4(type, flags, ...fields) {
  const body = Buffer.concat(fields)
  const header = Buffer.concat([uint(1, type), uint(2, flags), uint(2, body.length + 7), body])
  return Buffer.concat([uint(2, crc32(header) & 0xffff), header])
}

/** A RAR 4 of stored members. */
export function rar4(files: Record<string, Buffer>, { archiveFlags = 0, fileFlags = 0 } = {}) {
  const members = Object.entries(files).flatMap(([name, data]) => {
    const sizes = [uint(4, data.length), uint(4, data.length)]
    const [windows, time, version, stored, attributes] = [2, 0x58210000, 29, 0x30, 0x20]
    const details = [uint(1, windows), uint(4, crc32(data)), uint(4, time), uint(1, version), uint(1, stored)]
    const naming = [uint(2, name.length), uint(4, attributes), Buffer.from(name)]
    return [block4(0x74, 0x8000 | fileFlags, ...sizes, ...details, ...naming), data]
  })
  const start = [Buffer.from('Rar!\x1a\x07\x00'), block4(0x73, archiveFlags, Buffer.alloc(6))]
  return Buffer.concat([...start, ...members, block4(0x7b, 0x4000)])
}

function vint(value) {
  return value < 128 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), vint(value >>> 7)])
}

function block5(...fields) {
  const body = Buffer.concat(fields.map((field) => (typeof field === 'number' ? vint(field) : field)))
  const header = Buffer.concat([vint(body.length), body])
  return Buffer.concat([uint(4, crc32(header)), header])
}

/** One Huffman block in which every byte is a literal with an 8-bit code. It takes the real codec to read it. */
function literalBlock(data: Buffer) {
  const lengthCodes = Array.from({ length: 20 }, (_, symbol) => (symbol === 0 || symbol === 8 ? '0001' : '0000'))
  const literals = [...data].map((byte) => byte.toString(2).padStart(8, '0'))
  const bits = [...lengthCodes, '1'.repeat(256), '0'.repeat(174), ...literals].join('')
  const body = Buffer.from((bits.match(/.{1,8}/g) ?? []).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)))
  const flags = 0xc0 | (2 << 3) | ((bits.length - 1) % 8)
  const size = uint(3, body.length)
  return Buffer.concat([Buffer.of(flags, 0x5a ^ flags ^ size[0] ^ size[1] ^ size[2]), size, body])
}

/** A RAR 5 of compressed members. With `hashes`, each has that BLAKE2 hash in place of a CRC. */
export function rar5(files: Record<string, Buffer>, { archiveFlags = 0, hashes = {} } = {}) {
  const members = Object.entries(files).flatMap(([name, data]) => {
    const packed = literalBlock(data)
    const extra = hashes[name] ? Buffer.concat([Buffer.of(34, 2, 0), hashes[name]]) : Buffer.alloc(0)
    const content = hashes[name] ? [0, data.length, 0x20] : [4, data.length, 0x20, uint(4, crc32(data))]
    const [normalMethod, windows] = [3 << 7, 0]
    const naming = [Buffer.byteLength(name), Buffer.from(name)]
    return [block5(2, 3, extra.length, packed.length, ...content, normalMethod, windows, ...naming, extra), packed]
  })
  return Buffer.concat([Buffer.from('Rar!\x1a\x07\x01\x00'), block5(1, 0, archiveFlags), ...members, block5(5, 0, 0)])
}
