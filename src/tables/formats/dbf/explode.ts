import { readFileSync } from 'node:fs'
import { distPath } from '../../../platform/index.js'
import type { ByteStream } from '../byte-stream.js'
import { type Code, dclCodes, LENGTH_BASES, lengthExtraBits } from './dcl-codes.js'

type Address = WebAssembly.Global
interface ExplodeExports
  extends Record<'lengthTable' | 'distanceTable' | 'literalTable' | 'input' | 'output', Address>,
    Record<'INPUT_BYTES' | 'bitPosition' | 'produced', WebAssembly.Global> {
  readonly memory: WebAssembly.Memory
  start(codedLiterals: boolean, dictionaryBits: number): void
  explode(fromBit: number, limitBit: number): number
}

const Status = { needsInput: 0, outputFull: 1, ended: 2, badDistance: 3 } as const

let compiled: WebAssembly.Module | undefined
const idle: ExplodeExports[] = []

function instantiate(): ExplodeExports {
  compiled ??= new WebAssembly.Module(readFileSync(distPath('tables/formats/dbf/explode.wasm')))
  const wasm = new WebAssembly.Instance(compiled).exports as unknown as ExplodeExports
  const fill = (table: Address, bits: number, codes: Code[], payload: (symbol: number) => number): void => {
    const entries = new Uint32Array(wasm.memory.buffer, table.value, 1 << bits)
    codes.forEach((code, symbol) => {
      for (let at = code.bits; at < entries.length; at += 1 << code.length) entries[at] = code.length | payload(symbol)
    })
  }
  const { lengths, distances, literals } = dclCodes()
  fill(
    wasm.lengthTable,
    7,
    lengths,
    (symbol) => (lengthExtraBits(symbol) << 8) | ((LENGTH_BASES[symbol] as number) << 16),
  )
  fill(wasm.distanceTable, 8, distances, (symbol) => symbol << 16)
  fill(wasm.literalTable, 13, literals, (symbol) => symbol << 16)
  return wasm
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
    wasm.start(input[0] === 1, input[1] as number)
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
