// The fixed Huffman codes of PKWARE's DCL "implode", the compression inside DATASUS's .dbc files.

export const LENGTH_BASES: readonly number[] = [3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264]
export const END_OF_STREAM = 519

export function lengthExtraBits(symbol: number): number {
  return Math.max(0, symbol - 7)
}

/** `bits` is in stream order: its lowest bit is read first. */
export interface Code {
  readonly bits: number
  readonly length: number
}

/** Canonical codes from one hexadecimal length for each symbol. The format inverts every bit. */
function codesOf(hexLengths: string): Code[] {
  const lengths = [...hexLengths].map((digit) => Number.parseInt(digit, 16))
  const codes: Code[] = []
  let next = 0
  for (let length = 1; length <= 13; length++, next <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1), next++) {
      let bits = 0
      for (let bit = 0; bit < length; bit++) bits = (bits << 1) | (~(next >> bit) & 1)
      codes[symbol] = { bits, length }
    }
  }
  return codes
}

export function dclCodes(): Record<'lengths' | 'distances' | 'literals', Code[]> {
  return {
    lengths: codesOf('2333444555566677'),
    distances: codesOf(`2445555${'6'.repeat(15)}${'7'.repeat(26)}${'8'.repeat(16)}`),
    literals: codesOf(
      'BCCCCCCCC87CC7CCCCCCCCCCCCDCCCCC4A8CACA87789767876777787788CB79B' +
        'C676657886B967667B66679899B8B9C8C566656665B756556A55558788ABBCCC' +
        'DDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDCCCCCCCCCCCCCCCC' +
        'CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCDCDDDCDDDCDDDDCDDDCCCDDDDDDDDDDD',
    ),
  }
}
