import { requirePackage } from '../../platform/index.js'

export const ZSTD_LEVEL = 2

// A call into zstd costs about 25 µs. It saves next to nothing on a short page, or in a file of a disk block or two.
const SHORTEST_COMPRESSED = 128
const FEW_ROWS = 200
const SHORTEST_COMPRESSED_OF_FEW_ROWS = 1024
const SINGLE_SEGMENT = 0x20
const TWO_BYTE_SIZE = 0x40
const frame = Buffer.concat([Buffer.of(0x28, 0xb5, 0x2f, 0xfd)], 10 + SHORTEST_COMPRESSED_OF_FEW_ROWS)
const framesByLength: Buffer[] = new Array(SHORTEST_COMPRESSED_OF_FEW_ROWS)

interface Codec {
  readonly kind: 'native' | 'WebAssembly'
  compress(plain: Buffer): Buffer
  decompress(compressed: Buffer): Uint8Array
}

let codec: Codec | undefined

/** The addon is the faster, but on Windows it needs the Visual C++ runtime, and it has no build for ARM64 there. */
export function zstdCodec(): Codec {
  if (codec) return codec
  try {
    const { Encoder, Decoder }: typeof import('@toondepauw/node-zstd') = requirePackage('@toondepauw/node-zstd')
    const [encoder, decoder] = [new Encoder(ZSTD_LEVEL), new Decoder()]
    codec = {
      kind: 'native',
      compress: (plain) => encoder.encodeSync(plain),
      decompress: (bytes) => decoder.decodeSync(bytes),
    }
  } catch {
    const { compress, decompress }: typeof import('@dweb-browser/zstd-wasm') = requirePackage('@dweb-browser/zstd-wasm')
    codec = { kind: 'WebAssembly', compress: (plain) => Buffer.from(compress(plain, ZSTD_LEVEL).buffer), decompress }
  }
  return codec
}

/** A zstd frame of one block that holds the bytes as they are. */
function storedFrame(page: Buffer): Buffer {
  const { length } = page
  const block = length < 256 ? 6 : 7
  frame[4] = length < 256 ? SINGLE_SEGMENT : SINGLE_SEGMENT | TWO_BYTE_SIZE
  frame[5] = length
  frame[6] = (length - 256) >> 8
  frame[block] = (length << 3) | 1
  frame[block + 1] = length >> 5
  frame[block + 2] = 0
  frame.set(page, block + 3)
  framesByLength[length] ??= frame.subarray(0, block + 3 + length)
  return framesByLength[length]
}

/** The result is valid until the next call. */
export function compressPage(page: Buffer, rows: number): Buffer {
  if (page.length < (rows < FEW_ROWS ? SHORTEST_COMPRESSED_OF_FEW_ROWS : SHORTEST_COMPRESSED)) return storedFrame(page)
  return zstdCodec().compress(page)
}

export function decompressFrame(compressed: Uint8Array, plainBytes: number): Uint8Array {
  const bytes = Buffer.from(compressed.buffer, compressed.byteOffset, compressed.length)
  const tail = bytes.subarray(bytes.length - plainBytes)
  if (plainBytes < SHORTEST_COMPRESSED_OF_FEW_ROWS && tail.length === plainBytes && storedFrame(tail).equals(bytes))
    return tail
  return zstdCodec().decompress(bytes)
}
