import { readFileSync } from 'node:fs'
import { distPath } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import { dclCodes, LENGTH_BASES, lengthExtraBits } from './dcl-codes.js'

type Address = number
type Table = 'lengths' | 'nearDistances' | 'farDistances' | 'literals'
/** The exports of kernel/explode.ts, where each is described. */
interface ExplodeExports
  extends Record<Table | 'allBytes' | 'input' | 'output', WebAssembly.Global>,
    Record<'INPUT_BYTES' | 'bitPosition' | 'produced', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory
  setCode(
    table: Address,
    tableBits: number,
    pattern: number,
    bits: number,
    extraBits: number,
    base: number,
    next: Address,
    mask: number,
  ): void
  start(): void
  explode(fromBit: number, limitBit: number): number
}

const Status = { needsInput: 0, outputFull: 1, ended: 2, badDistance: 3 } as const
/** The low bits of the distance of a copy of two bytes. */
const NEAR_BITS = 2

let compiled: WebAssembly.Module | undefined
let codes: ReturnType<typeof dclCodes> | undefined
const idle: ExplodeExports[] = []

function instantiate(): ExplodeExports {
  compiled ??= new WebAssembly.Module(readFileSync(distPath('tables/formats/dbf/explode.wasm')))
  return new WebAssembly.Instance(compiled).exports as unknown as ExplodeExports
}

function fillTables(wasm: ExplodeExports, hasCodedLiterals: boolean, farBits: number): void {
  codes ??= dclCodes()
  const [lengths, near, far] = [wasm.lengths.value, wasm.nearDistances.value, wasm.farDistances.value]
  const [literals, allBytes, literalBits] = [wasm.literals.value, wasm.allBytes.value, hasCodedLiterals ? 13 : 8]
  // A symbol's first bit is 0 for a literal and 1 for a copy.
  wasm.setCode(lengths, 8, 0, 1, 0, 1, literals, (1 << literalBits) - 1)
  codes.lengths.forEach(({ bits, length }, symbol) => {
    const base = LENGTH_BASES[symbol] as number
    wasm.setCode(lengths, 8, 2 * bits + 1, length + 1, lengthExtraBits(symbol), base, base === 2 ? near : far, 0xff)
  })
  codes.distances.forEach(({ bits, length }, symbol) => {
    wasm.setCode(near, 8, bits, length, NEAR_BITS, (symbol << NEAR_BITS) + 1, 0, -1)
    wasm.setCode(far, 8, bits, length, farBits, (symbol << farBits) + 1, 0, -1)
  })
  codes.literals.forEach((code, byte) => {
    const { bits, length } = hasCodedLiterals ? code : { bits: byte, length: 8 }
    wasm.setCode(literals, literalBits, bits, length, 0, -(allBytes + byte), 0, 0)
  })
}

/** Whether two bytes are the literal mode and the dictionary size that start a DCL stream. */
export function startsDclStream(bytes: Uint8Array): boolean {
  return (bytes[0] === 0 || bytes[0] === 1) && [4, 5, 6].includes(bytes[1] as number)
}

export type StreamEnd = 'complete' | 'cut-short' | 'invalid'

/** Yields the decompressed bytes, each chunk valid until the next is asked for, and returns how the stream ended. */
export async function* explode(source: ByteStream): AsyncGenerator<Uint8Array, StreamEnd> {
  const wasm = idle.pop() ?? instantiate()
  try {
    const input = new Uint8Array(wasm.memory.buffer, wasm.input.value, wasm.INPUT_BYTES.value)
    let filled = await source.readInto(input)
    if (filled < 2) return 'cut-short'
    if (!startsDclStream(input)) return 'invalid'
    fillTables(wasm, input[0] === 1, input[1] as number)
    wasm.start()
    for (let bit = 16; ; ) {
      const status = wasm.explode(bit, filled * 8)
      bit = wasm.bitPosition.value
      yield new Uint8Array(wasm.memory.buffer, wasm.output.value, wasm.produced.value)
      if (status === Status.ended) return 'complete'
      if (status === Status.badDistance) return 'invalid'
      if (status === Status.outputFull) continue
      const kept = filled - (bit >> 3)
      input.copyWithin(0, bit >> 3, filled)
      bit &= 7
      filled = kept + (await source.readInto(input.subarray(kept)))
      if (filled === kept) return 'cut-short'
    }
  } finally {
    idle.push(wasm)
  }
}
