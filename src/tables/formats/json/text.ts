import { decodeText, type EncodingDetector } from '../encoding.js'

// Small enough that what is parsed from one piece dies young.
const PIECE_BYTES = 1 << 16

/** Where the last character starts if it is not ASCII, and so may go on in the next piece. */
function wholeCharacters(bytes: Buffer): number {
  let end = bytes.length
  while (end > 0 && end > bytes.length - 3 && ((bytes[end - 1] as number) & 0xc0) === 0x80) end--
  return end > 0 && (bytes[end - 1] as number) >= 0xc0 ? end - 1 : bytes.length
}

/** Bytes as pieces of text for a `JsonReader`. Throws `WrongEncoding` if what began as UTF-8 does not go on so. */
export async function* decodedPieces(
  chunks: AsyncIterable<Uint8Array>,
  detector: EncodingDetector,
): AsyncGenerator<string> {
  let carried: Buffer = Buffer.alloc(0)
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const bytes = Buffer.concat([carried, chunk.subarray(start, start + PIECE_BYTES)])
      const whole = bytes.subarray(0, wholeCharacters(bytes))
      carried = bytes.subarray(whole.length)
      yield decodeText(whole, detector.next(whole))
    }
  }
  if (carried.length > 0) yield decodeText(carried, detector.next(carried))
}
