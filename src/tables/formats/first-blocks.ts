import type { OpenedTable } from './open-tables.js'
import type { Table } from './table.js'

export const SAMPLE_BYTES = 1 << 20

/** Each table with its first block alone. Those that had more go into `cut`. */
export async function* firstBlocks(
  tables: AsyncIterable<OpenedTable>,
  cut: Set<Table> = new Set(),
): AsyncGenerator<OpenedTable> {
  for await (const { table, member } of tables) {
    const shortened: Table = Object.create(table)
    shortened.blocks = async function* (supply, asText) {
      for await (const block of table.blocks(supply, asText)) {
        const { last } = block
        yield block
        if (!last) return void cut.add(shortened)
      }
    }
    yield { table: shortened, member }
  }
}
