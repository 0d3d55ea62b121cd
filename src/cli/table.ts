import type { MessageId } from '../platform/index.js'
import { say } from './language.js'
import { printable } from './output.js'

/** A longer cell is shown whole, and pushes the rest of its own row along. */
const MAX_PADDED_WIDTH = 60

export interface TableColumn {
  readonly name: string
  readonly numeric?: boolean
}

type Cells = readonly string[]

const widthOf = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : [...text.replace(/\p{M}/gu, '')].length

/** Takes its widths from a sample of the rows, so that the rest can be printed as they come. */
export class Table {
  readonly #widths: readonly number[]

  constructor(
    private readonly columns: readonly TableColumn[],
    sample: readonly Cells[],
  ) {
    this.#widths = columns.map(({ name }, index) => {
      const widest = sample.reduce((width, row) => Math.max(width, widthOf(printable(row[index] ?? ''))), 0)
      return Math.max(widthOf(printable(name)), Math.min(widest, MAX_PADDED_WIDTH))
    })
  }

  header(): string {
    return `${this.row(this.columns.map(({ name }) => name))}\n${this.#widths.map((width) => '-'.repeat(width)).join('  ')}`
  }

  row(cells: Cells): string {
    const padded = cells.map(printable).map((cell, index) => {
      const padding = ' '.repeat(Math.max(0, (this.#widths[index] ?? 0) - widthOf(cell)))
      return this.columns[index]?.numeric ? padding + cell : cell + padding
    })
    return padded.join('  ').trimEnd()
  }
}

/** A column whose heading is in the user's language. */
export const column = (id: Extract<MessageId, `heading.${string}`>, numeric = false): TableColumn => ({
  name: say(id),
  numeric,
})

export function formatTable(columns: readonly TableColumn[], rows: readonly Cells[]): string {
  const table = new Table(columns, rows)
  return [table.header(), ...rows.map((row) => table.row(row))].join('\n')
}
