import type { Block, BlockSupply } from '../../tables/index.js'

const ROWS_PER_BLOCK = 1 << 17
/** More than the longest line and the longest preamble make together. */
const ROW_ROOM = 32 << 10
const NO_MEMORY = Buffer.alloc(0)

/** Rows in the `values` layout, written straight into a block's memory. A block takes the rows of many stations. */
export class RowBuffer {
  bytes: Buffer<ArrayBuffer> = NO_MEMORY
  view: DataView = new DataView(NO_MEMORY.buffer)
  length = 0
  readonly #lines = new Uint32Array(ROWS_PER_BLOCK)
  #rows = 0
  #dropped: Record<string, number> = {}

  constructor(private readonly supply: BlockSupply) {}

  get isFull(): boolean {
    return this.#rows === ROWS_PER_BLOCK || this.length > Math.max(0, this.supply.blockBytes - ROW_ROOM)
  }

  async open(): Promise<void> {
    this.bytes = await this.supply.take(Math.max(this.supply.blockBytes, ROW_ROOM))
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset)
  }

  endRow(end: number, line: number): void {
    this.length = end
    this.#lines[this.#rows++] = line
  }

  drop(rule: string, count = 1): void {
    this.#dropped[rule] = (this.#dropped[rule] ?? 0) + count
  }

  /** Hands over the memory. */
  close(last: boolean): Block {
    const notes = { lines: this.#lines.slice(0, this.#rows), dropped: this.#dropped, rejected: [] }
    const block: Block = {
      bytes: this.bytes.subarray(0, this.length),
      encoding: 'utf-8',
      last,
      rows: this.#rows,
      notes,
    }
    this.bytes = NO_MEMORY
    this.length = this.#rows = 0
    this.#dropped = {}
    return block
  }

  release(): void {
    if (this.bytes !== NO_MEMORY) this.supply.giveBack(this.bytes)
  }
}
