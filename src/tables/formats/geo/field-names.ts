import { errorOf } from '../../../platform/index.js'
import type { Cell } from '../cells.js'
import { MAX_COLUMNS } from '../limits.js'

export type Field = readonly [name: string, value: Cell]

/** The names of the features' fields, in the order that they first appear. One that repeats in a feature has several columns. */
export class FieldNames {
  readonly headers: string[] = []
  readonly #positions = new Map<string, number[]>()

  constructor(private readonly label: string) {}

  #add(name: string, positions: number[]): number {
    if (this.headers.length >= MAX_COLUMNS)
      throw errorOf('limit-exceeded', 'geo.too-many-properties', { file: this.label, limit: MAX_COLUMNS })
    // A slice of the text would keep all of its piece in memory.
    const own = Buffer.from(name).toString()
    this.#positions.set(own, positions)
    positions.push(this.headers.length)
    return this.headers.push(own) - 1
  }

  /** Learns any new names. A field that is absent is undefined. */
  cellsOf(fields: readonly Field[]): Cell[] {
    const cells: Cell[] = []
    for (const [name, value] of fields) {
      const positions = this.#positions.get(name) ?? []
      cells[positions.find((at) => cells[at] === undefined) ?? this.#add(name, positions)] = value ?? null
    }
    return cells
  }
}
