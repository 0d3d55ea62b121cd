import { readFileSync } from 'node:fs'
import { distPath } from '../../platform/index.js'
import { codePageTable, nativeRule, type RawText, ruleFields, type ValueRule } from './kernel-rule.js'
import { tidyText } from './tidy-text.js'

/** An address in the kernel's memory. */
export type Address = number

type Globals = Record<'block' | 'lines' | 'page' | 'rows', { readonly value: number }>

/** Positions among the words that `chunkState` lists. A bound's length follows its address. */
export const ChunkState = {
  page: 0,
  pageBytes: 1,
  pageValues: 2,
  pageHasDeltas: 3,
  nulls: 4,
  nullTokens: 5,
  valuesWithNul: 6,
  failures: 7,
  failedRows: 8,
  hasBounds: 9,
  least: 10,
  greatest: 12,
} as const

/** The exports of kernel/index.ts, where each is described. */
export interface KernelExports extends Globals {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): number }
  allocate(bytes: number): Address
  mark(): Address
  release(mark: Address): void
  createRule(): Address
  beginTable(columns: number, capacity: number, numeric: Address): void
  setDialect(separator: number, newline: number, quoted: boolean): void
  addHeaderName(name: Address, length: number): void
  mayBeDropped(start: Address, end: Address): number
  appendDelimited(start: Address, end: Address, line: number): Address
  appendFixed(
    start: Address,
    count: number,
    recordLength: number,
    layout: Address,
    deletedFlag: number,
    line: number,
  ): number
  appendValues(start: Address, count: number): void
  appendBlock(records: number): void
  columnAt(index: number): Address
  selectRows(column: Address, rowList: Address, count: number): Address
  constantColumn(start: Address, length: number, count: number): Address
  dictionaryCodes(column: Address): Address
  cellStart(column: Address, row: number): Address
  cellLength(column: Address, row: number): number
  castCell(column: Address, row: number, rule: Address): number
  beginChunk(column: Address, rule: Address): number
  dictionaryPage(): void
  codesPage(): void
  plainPage(): number
  chunkState(): Address
  addToBloom(filter: Address, bytes: number, start: Address, end: Address): void
  nextTotalLabel(column: Address, rule: Address, row: number): number
  profileColumn(column: Address, rule: Address, forFolders: boolean): Address
}

/** What `castCell` returns for a value that does not fit its type. Other negative results are plain nulls. */
export const CAST_FAILED = -3

/** The WebAssembly kernel and its memory. Each thread has one, and uses it without awaiting. */
export class Kernel {
  static #shared: Kernel | undefined
  readonly wasm: KernelExports
  #bytes: Buffer = Buffer.alloc(0)
  #words: Uint32Array = new Uint32Array(0)

  static shared(): Kernel {
    Kernel.#shared ??= new Kernel()
    return Kernel.#shared
  }

  private constructor() {
    const parseFloatExactly = (start: Address, length: number, decimalMark: number, thousandsMark: number): number => {
      const text = this.bytes.toString('latin1', start, start + length)
      return Number(
        text.replaceAll(String.fromCharCode(thousandsMark), '').replace(String.fromCharCode(decimalMark), '.'),
      )
    }
    const tidy = (start: Address, length: number): number => {
      const text = this.bytes.toString('utf8', start, start + length)
      const tidied = tidyText(text)
      return tidied === text ? -1 : this.bytes.write(tidied, start)
    }
    const imports = { numbers: { parseFloatExactly }, tidy: { tidyText: tidy } }
    const module = new WebAssembly.Module(readFileSync(distPath('tables/columnar/kernel.wasm')))
    this.wasm = new WebAssembly.Instance(module, imports).exports as unknown as KernelExports
  }

  /** All the memory. Ask again after any call that may allocate: growing it empties the old view. */
  get bytes(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.wasm.memory.buffer)
    return this.#bytes
  }

  get words(): Uint32Array {
    if (this.#words.length === 0) this.#words = new Uint32Array(this.wasm.memory.buffer)
    return this.#words
  }

  /** Frees whatever `work` allocates. */
  scoped<Result>(work: () => Result): Result {
    const mark = this.wasm.mark()
    try {
      return work()
    } finally {
      this.wasm.release(mark)
    }
  }

  place(source: Uint8Array | Uint32Array): Address {
    const address = this.wasm.allocate(source.byteLength)
    if (source instanceof Uint32Array) this.words.set(source, address >> 2)
    else this.bytes.set(source, address)
    return address
  }

  /** Returns a function that places rules for values of this kind, each distinct rule once. */
  rulePlacer(text: RawText): (rule: ValueRule) => Address {
    const codePage = text.codePage ? this.place(codePageTable(text.codePage, text.isMixed)) : 0
    const placed = new Map<ValueRule, Address>()
    const place = (rule: ValueRule, kind: RawText, native: Address): Address => {
      const fields = [
        ...ruleFields(rule, kind, codePage, (bytes) => this.place(bytes)),
        native,
        rule.unless ? placeOnce(rule.unless) : 0,
      ]
      const address = this.wasm.createRule()
      this.words.set(fields, address >> 2)
      return address
    }
    const placeOnce = (rule: ValueRule): Address => {
      if (!placed.has(rule)) {
        const native = text.marked ? nativeRule(rule) : undefined
        placed.set(rule, place(rule, text, native ? place(native, {}, 0) : 0))
      }
      return placed.get(rule) as Address
    }
    return placeOnce
  }

  cell(column: Address, row: number): Buffer {
    const start = this.wasm.cellStart(column, row)
    return this.bytes.subarray(start, start + this.wasm.cellLength(column, row))
  }

  constant(value: string, rows: number): Address {
    const bytes = Buffer.from(value)
    return this.wasm.constantColumn(this.place(bytes), bytes.length, rows)
  }

  /** How many of these values fail a rule. */
  countFailures(values: readonly string[], rule: ValueRule): number {
    return this.scoped(() => {
      const placed = this.rulePlacer({})(rule)
      return values.filter((value) => this.wasm.castCell(this.constant(value, 1), 0, placed) === CAST_FAILED).length
    })
  }
}
